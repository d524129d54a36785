"""The board, the moves and the log. It is drawn from one player's view, so it cannot show more."""

from collections.abc import Iterator
from itertools import groupby, islice
from random import Random
from typing import TYPE_CHECKING

from whalekit.core.display import render
from whalekit.core.game import Game, View
from whalekit.core.ledger import Event
from whalekit.widgets.panel import Panel

if TYPE_CHECKING:
    from whalekit.widgets.table.screen import GameTable

LOG_LINES = 40


def _latest_events(game: Game) -> Iterator[tuple[int, Event]]:
    while game.previous is not None:
        yield from ((game.length, event) for event in game.record().events)
        game = game.previous


class Play(Panel):
    def __init__(self, table: "GameTable", hints: bool) -> None:
        super().__init__()
        self.table, self.hints = table, hints
        self.uncovered: int | None = None  # the seat that last asked to see its cards

    def _view(self) -> tuple[View, bool]:
        """Whose view to draw, and whether the player to act is behind the curtain."""
        line, game = self.table._timeline, self.table.game
        people, seat = [at for at, bot in enumerate(line.seats) if bot is None], game.state.seat
        if len(people) < 2:  # one person sees their own cards; with none, we follow the bot to act
            viewer = people[0] if people else seat
            return game.view(None if viewer is None else game.players[viewer]), False
        if self.uncovered != seat:
            self.uncovered = None
        if seat not in people:
            return game.view(), False
        own, public = game.view(game.to_act), game.view()
        covered = self.uncovered is None and own.state != public.state
        return public if covered else own, covered

    def draw(self) -> str:
        line, game = self.table._timeline, self.table.game
        engine, (view, covered) = game.rules.engine, self._view()
        in_the_open = covered and not engine.needs_cards(view.state)
        options = (View(game.rules, view.state, game.state.seat) if in_the_open else view).options()
        legal = [option.move for option in options if not option.blocked]
        advised = self.hints and not covered and len(legal) > 1
        return render(
            "widgets/table/play.html",
            line=line,
            game=game,
            board=engine.board(view.state, view.seat),
            prompt="" if game.is_over else engine.prompt(view.state),
            covered=covered,
            groups=[(name, list(group)) for name, group in groupby(options, lambda option: option.group)],
            hint=engine.bots[engine.default_bot](view, game.legal_moves(), Random(0)) if advised else None,
            log=list(islice(_latest_events(game), LOG_LINES)),
            waiting=bool(line.bot and line.at_end and None in line.seats and not self.table._stepper.playing),
        )

    def on_move(self, move: str) -> None:
        self.table._timeline.play(move)
        self.table._stepper.playing = False
        self.table._refresh()

    def on_typed(self, _: str, fields: dict[str, str]) -> None:
        self.on_move(fields["move"])

    def on_uncover(self, _: str) -> None:
        self.uncovered = self.table.game.state.seat

    def on_tick(self, _: str) -> None:
        if self.table._timeline.at_end:
            self.table._timeline.step()
            self.table._refresh()
