"""The tutorial: one step at a time, the player aid and the glossary, and a table for the closing game."""

from base64 import b64encode
from typing import Any

from whalekit.core.display import render
from whalekit.core.game import Game
from whalekit.core.rules import Rules
from whalekit.files.loading import RulesChoice, choose_rules
from whalekit.files.saves import Sitting
from whalekit.games import find_engine
from whalekit.tutorial import glossary, player_aid
from whalekit.tutorial.course import Course
from whalekit.tutorial.scripts import ASSUMED
from whalekit.widgets.editor import RulesEditor
from whalekit.widgets.panel import Panel, Screen
from whalekit.widgets.table.screen import GameTable

TABS = ("Tutorial", "Player aid", "Glossary", "Rules")


class Steps(Panel):
    def __init__(self, screen: "Tutorial", rules: Rules) -> None:
        super().__init__()
        self.screen, self.course, self.tab = screen, Course(rules), TABS[0]
        self.briefing = ""  # of the closing game, once it is dealt
        self.redraw()

    @property
    def playing(self) -> bool:
        return self.course.at_game and self.tab == "Tutorial"

    def draw(self) -> str:
        rules, aid = self.course.rules, player_aid(self.course.rules.game, self.course.rules)
        return render(
            "widgets/tutorial.html",
            course=self.course,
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
        self.screen._arrange()

    def on_tab(self, tab: str) -> None:
        self.tab = tab
        self.on_go(str(self.course.place))

    def on_go(self, place: str) -> None:
        self.course.go(place)
        if self.playing and not self.briefing:
            self.on_deal("short")

    def on_choose(self, answer: str) -> None:
        self.course.answer(answer)

    def on_answer(self, _: str, fields: dict[str, str]) -> None:
        self.course.answer(fields["answer"])

    def on_show(self, _: str) -> None:
        self.course.show()

    def on_practise(self, place: str) -> None:
        self.course.go(place)
        self.course.practise()

    def on_deal(self, length: str) -> None:
        self.briefing, game = self.course.closing_game(whole=length == "whole")
        self.screen._deal(game)

    def use(self, rules: Rules) -> None:
        """Stay at the same step, but ask everything afresh: the old answers may no longer hold."""
        old, self.course, self.briefing = self.course, Course(rules), ""
        steps = self.course.steps
        stays = not old.at_game and old.steps[old.place] in steps
        self.course.go(steps.index(old.steps[old.place]) if stays else len(steps))
        self.redraw()

    def printed(self) -> str:
        fresh = Course(self.course.rules)
        pages = [fresh.page(place) for place in range(len(fresh.steps))]
        aid, terms = player_aid(fresh.rules.game, fresh.rules), glossary(fresh.rules.game)
        return render("widgets/tutorial_printed.html", pages=pages, aid=aid, glossary=terms)


class Tutorial(Screen):
    """Teaches a game, under its standard rules or those given: a `Rules`, a preset's name or a file."""

    def __init__(self, game: str, rules: RulesChoice = None) -> None:
        self._table: GameTable | None = None  # each is made when the learner first needs it
        self._editor: RulesEditor | None = None
        self._steps = Steps(self, choose_rules(find_engine(game), rules))
        super().__init__([self._steps])

    def _deal(self, game: Game) -> None:
        seats = [None, *[self._steps.course.script.opponent] * (len(game.players) - 1)]
        if self._table is None:
            self._table = GameTable(game, seats, hints=True)
            self.children += (self._table,)
        else:
            self._table._open(Sitting(game, seats))

    def _arrange(self) -> None:
        editing = self._steps.tab == "Rules"
        if editing and self._editor is None:
            self._editor = RulesEditor(self._steps.course.rules, self._steps.use, replays=False)
            self._editor.redraw()
            self.children += (self._editor,)
        for part, shown in ((self._table, self._steps.playing), (self._editor, editing)):
            if part is not None:
                part.layout.display = None if shown else "none"

    def printed(self) -> str:
        return self._steps.printed()
