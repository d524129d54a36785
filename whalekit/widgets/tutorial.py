"""The tutorial: one step at a time, the player aid and the glossary, and a table for the closing game."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

from whalekit.core.game import Game
from whalekit.core.rules import Rules, as_rules, rules_for
from whalekit.core.templates import render
from whalekit.files.loading import RulesChoice, choose_rules
from whalekit.files.saves import SavedTable
from whalekit.games import find_engine
from whalekit.tutorial import glossary, player_aid
from whalekit.tutorial.progress import Progress
from whalekit.tutorial.syllabus import ASSUMED
from whalekit.widgets.editor import RulesEditor
from whalekit.widgets.panel import Panel
from whalekit.widgets.part import Part, show_only, trait
from whalekit.widgets.table.screen import GameTable

TABS = ("Tutorial", "Player aid", "Glossary", "Rules")


class Steps(Panel):
    def __init__(self, rules: Rules, deal: Callable[[Game], None], acted: Callable[[], None]) -> None:
        super().__init__()
        self.progress, self.tab, self._deal, self._acted = Progress(rules), TABS[0], deal, acted
        self.briefing = ""  # of the closing game, once it is dealt
        self.redraw()

    @property
    def playing(self) -> bool:
        return self.progress.at_game and self.tab == "Tutorial"

    def draw(self) -> str:
        rules, aid = self.progress.rules, player_aid(self.progress.rules.game, self.progress.rules)
        return render(
            "widgets/tutorial.html",
            progress=self.progress,
            tabs=TABS,
            tab=self.tab,
            briefing=self.briefing,
            assumed=ASSUMED,
            aid=aid,
            download=b64encode(aid.page().encode()).decode() if self.tab == "Player aid" else "",
            glossary=glossary(rules.game),
        )

    def act(self, act: str, value: str = "", entry: Any = None) -> None:
        super().act(act, value, entry)
        self._acted()

    def on_tab(self, tab: str) -> None:
        self.tab = tab
        self.on_go(str(self.progress.place))

    def on_go(self, place: str) -> None:
        self.progress.go(place)
        if self.playing and not self.briefing:
            self.on_deal("short")

    def on_choose(self, answer: str) -> None:
        self.progress.answer(answer)

    def on_answer(self, _: str, fields: dict[str, str]) -> None:
        self.progress.answer(fields["answer"])

    def on_show(self, _: str) -> None:
        self.progress.show()

    def on_practise(self, place: str) -> None:
        self.progress.go(place)
        self.progress.practise()

    def on_deal(self, length: str) -> None:
        self.briefing, game = self.progress.closing_game(whole=length == "whole")
        self._deal(game)

    def use(self, rules: Rules) -> None:
        """Stay at the same step, but ask everything afresh: the old answers may no longer hold."""
        old, self.progress, self.briefing = self.progress, Progress(rules), ""
        steps = self.progress.steps
        stays = not old.at_game and old.steps[old.place] in steps
        self.progress.go(steps.index(old.steps[old.place]) if stays else len(steps))
        self.redraw()

    def printed(self) -> str:
        fresh = Progress(self.progress.rules)
        pages = [fresh.page(place) for place in range(len(fresh.steps))]
        aid, terms = player_aid(fresh.rules.game, fresh.rules), glossary(fresh.rules.game)
        return render("widgets/tutorial_printed.html", pages=pages, aid=aid, glossary=terms)


class Tutorial(Part):
    """Teaches a game, under its standard rules or those given: a `Rules`, a preset's name or a file."""

    def __init__(self, game: str, rules: RulesChoice = None) -> None:
        self._table: GameTable | None = None  # each is made when the learner first needs it
        self._editor: RulesEditor | None = None
        self._steps = Steps(choose_rules(find_engine(game), rules), self._deal, self._arrange)
        super().__init__([self._steps], "wk-arrive")

    @trait
    def rules(self) -> Rules:
        """Those that are taught. Setting them asks every question afresh."""
        return self._steps.progress.rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self._steps.use(rules_for(self.rules.engine, as_rules(rules)))
        self._steps.act("go", str(self._steps.progress.place))
        if self._editor:
            self._editor.rules = rules

    def _deal(self, game: Game) -> None:
        seats = [None, *[self._steps.progress.syllabus.opponent] * (len(game.players) - 1)]
        if self._table is None:
            self._table = GameTable(game, seats, hints=True)
            self.children += (self._table,)
        else:
            self._table.lay(SavedTable(game, seats))

    def _arrange(self) -> None:
        editing = self._steps.tab == "Rules"
        if editing and self._editor is None:
            self._editor = RulesEditor(self.rules)
            self._editor.observe(lambda change: setattr(self, "rules", change.new), "rules")
            self.children += (self._editor,)
        for part, shown in ((self._table, self._steps.playing), (self._editor, editing)):
            if part is not None:
                show_only([part], [part] if shown else [])

    def printed(self) -> str:
        return self._steps.printed()
