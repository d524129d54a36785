"""The tutorial: one step at a time, the player aid and the glossary, and a table for the closing game."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

from whalekit.core.rules import Rules, as_rules, rules_for
from whalekit.core.templates import render
from whalekit.files.loading import RulesChoice, choose_rules
from whalekit.files.saves import SavedTable, read_table, save_table
from whalekit.games import find_engine
from whalekit.tutorial import glossary, player_aid
from whalekit.tutorial.progress import Progress
from whalekit.tutorial.progress_files import read_progress, write_progress
from whalekit.tutorial.syllabus import ASSUMED
from whalekit.widgets.editor import RulesEditor
from whalekit.widgets.memory import Memory, described
from whalekit.widgets.panel import Panel
from whalekit.widgets.part import Part, show_only, trait
from whalekit.widgets.rules_line import RulesLine
from whalekit.widgets.table.screen import GameTable

TABS = ("Tutorial", "Player aid", "Glossary", "Rules")


class Steps(Panel):
    def __init__(
        self, progress: Progress, deal: Callable[[SavedTable], None], acted: Callable[[], None]
    ) -> None:
        super().__init__()
        self.progress, self.tab, self._deal, self._acted = progress, TABS[0], deal, acted
        self.leaving: Callable[[], object] = str  # may refuse a change of tab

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
            assumed=ASSUMED,
            aid=aid,
            download=b64encode(aid.page().encode()).decode() if self.tab == "Player aid" else "",
            glossary=glossary(rules.game),
        )

    def act(self, act: str, value: str = "", entry: Any = None) -> None:
        super().act(act, value, entry)
        self._acted()

    def on_tab(self, tab: str) -> None:
        self.leaving()
        self.tab = tab
        self.on_go(str(self.progress.place))

    def on_go(self, place: str) -> None:
        self.progress.go(place)
        if self.playing and not self.progress.briefing:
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
        self.progress.briefing, game = self.progress.closing_game(whole=length == "whole")
        self._deal(SavedTable(game, [None, *[self.progress.syllabus.opponent] * (len(game.players) - 1)]))

    def on_print(self, _: str) -> None:
        self.print_page(player_aid(self.progress.rules.game, self.progress.rules).page())

    def on_again(self, _: str) -> None:
        self.progress = Progress(self.progress.rules)

    def use(self, rules: Rules) -> None:
        """Stay at the same step, but ask everything afresh: the old answers may no longer hold."""
        old, self.progress = self.progress, Progress(rules)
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
        engine = find_engine(game)
        self._memory, self._games = (Memory(kind, game, described(rules)) for kind in ("tutorial", "closing"))
        self._table: GameTable | None = None  # made when the learner first needs it
        fresh = Progress(choose_rules(engine, rules))
        resumed = self._memory.recall(lambda data: read_progress(data, engine))
        self._steps, self._editor = (
            Steps(resumed or fresh, self._deal, self._arrange),
            RulesEditor(fresh.rules),
        )
        self._editor.rules = self.rules
        self._steps.leaving = self._editor.settled
        self._line = RulesLine(self._editor.use_box, lambda: self._steps.act("tab", "Rules"))
        super().__init__([self._steps, self._editor, self._line])
        self._editor.observe(lambda change: setattr(self, "rules", change.new), "rules")
        if resumed and resumed.briefing and (closing := self._games.recall(read_table)):
            self._deal(closing)
        elif resumed:
            resumed.briefing = ""
        self._steps.on_go(str(self._steps.progress.place))
        self._steps.error, self._steps.note = (
            self._memory.trouble,
            "Resumed where you left off." * bool(resumed),
        )
        self._steps.redraw()
        self._arrange(keep=False)

    @trait
    def rules(self) -> Rules:
        """Those that are taught. Setting them asks every question afresh."""
        return self._steps.progress.rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self._steps.use(rules_for(self.rules.engine, as_rules(rules)))
        self._steps.act("go", str(self._steps.progress.place))
        self._editor.rules = rules

    def _deal(self, saved: SavedTable) -> None:
        if self._table is None:
            self._table = GameTable(saved.game, saved.seats, hints=True, resume=False)
            self._table.observe(lambda _: self._keep_game(), "game")
            self.children = (self._steps, self._table, self._editor, self._line)
        self._table.lay(saved)
        self._keep_game()

    def _keep_game(self) -> None:
        if table := self._table:
            self._games.keep(lambda path: save_table(table.saved(), path))

    def _arrange(self, keep: bool = True) -> None:
        steps = self._steps
        shown = [self._table] if steps.playing else [self._editor] if steps.tab == "Rules" else [self._line]
        show_only(self.children[1:], shown)
        self._line.show(self.rules)
        if keep:
            self._memory.keep(lambda path: write_progress(steps.progress, path))
        if keep and self._memory.trouble:
            steps.error = self._memory.trouble
            steps.redraw()

    def printed(self) -> str:
        return self._steps.printed()
