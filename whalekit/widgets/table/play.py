"""The decision at hand. It is drawn from one player's view, so it cannot show more than they may see."""

from collections import Counter
from typing import Any, NamedTuple

from whalekit.core.errors import IllegalMove
from whalekit.core.game import Game, View
from whalekit.core.moves import Move, Option, Spot
from whalekit.core.rollouts import compiling
from whalekit.core.templates import render
from whalekit.widgets.board import Board
from whalekit.widgets.panel import Panel
from whalekit.widgets.stepper import Stepper
from whalekit.widgets.table.advice import Advice

_LISTED = 7  # a longer run of amounts is shown as chips, and one is picked to see what it does


class Route(NamedTuple):
    """A move, and what is pressed to come to it. One that is `listed` has its own button from the start."""

    option: Option
    presses: tuple[str, ...]
    listed: bool


class Play(Panel):
    """Draws the moves, and makes the board's cards and companies lead to them."""

    def __init__(self, stepper: Stepper, board: Board, advice: Advice) -> None:
        super().__init__("wk-play")
        self.stepper, self.board, self.advice = stepper, board, advice
        self.uncovered: int | None = None  # the seat that last asked to see its cards
        self.picked: tuple[str, ...] = ()
        self.refused = ""  # a typed move, given back to be corrected
        self._game: Game | None = None
        self._routes: list[Route] = []
        board.pressed = lambda spot: self.act("pick", spot)

    def _view(self) -> tuple[View, bool, bool]:
        """Whose view to draw; whether the player to act has cards that are covered; or that are uncovered."""
        line, game = self.stepper.timeline, self.stepper.game
        people, seat = [at for at, bot in enumerate(line.seats) if bot is None], game.state.seat
        if len(people) < 2:  # one person sees their own cards; with none, we follow the bot to act
            viewer = people[0] if people else seat
            return game.view(None if viewer is None else game.players[viewer]), False, False
        own, public = game.view(game.to_act), game.view()
        secret = seat in people and own.state != public.state
        if not secret:
            return own if seat in people else public, False, False
        return (own, False, True) if self.uncovered == seat else (public, True, False)

    def _follow(self, game: Game) -> None:
        """Cards stay uncovered only from one private decision of a player to their next."""
        engine, last = game.rules.engine, self._game
        carries_on = last is not None and game.previous is last and game.to_act == last.to_act
        if not (carries_on and engine.needs_cards(game.state)):
            self.uncovered = None
        if self.advice.remark and not any(each is self.advice.judged for each in game.history()):
            self.advice.let_stand()
        self._game, self.picked, self.refused = game, (), ""
        self.hush()

    def draw(self) -> str:
        line, game = self.stepper.timeline, self.stepper.game
        if game is not self._game:
            self._follow(game)
        engine, (view, covered, showing) = game.rules.engine, self._view()
        in_the_open = covered and not engine.needs_cards(view.state)
        options = (View(game.rules, view.state, game.state.seat) if in_the_open else view).options()
        held = self.advice.holds(game)
        advised = not (covered or held) and sum(not option.blocked for option in options) > 1
        hint, hinted = (advised and self.advice.star(game)) or (None, "")
        self._routes = [] if held else _routes(view, options)
        spots = self._spots(hint)
        self.board.offer(view, spots)
        return render(
            "widgets/table/play.html",
            panel=self,
            line=line,
            game=game,
            prompt="" if game.is_over else engine.prompt(view.state),
            covered=covered,
            showing=showing,
            routes=self._routes,
            more={spot.partition(" ")[0] for spot, it in spots.items() if not it.picked and not it.blocked},
            hint=hint,
            hinted=hinted,
            held=held,
            advice=self.advice,
            notice=compiling.notice,
            example=next((each.move for each in options if not each.blocked), ""),
            waiting=bool(line.bot and line.at_end and None in line.seats and not self.stepper.playing),
        )

    def _under(self, presses: tuple[str, ...]) -> list[Route]:
        return [route for route in self._routes if route.presses[: len(presses)] == presses]

    def _paths(self) -> dict[str, tuple[str, ...]]:
        """Each spot that can be pressed now, and the presses that it would make."""
        return {
            route.presses[depth]: route.presses[: depth + 1]
            for depth in range(len(self.picked) + 1)
            for route in self._under(self.picked[:depth])
            if len(route.presses) > depth
        }

    def _spots(self, hint: Move | None) -> dict[str, Spot]:
        spots = {}
        for name, presses in self._paths().items():
            options = [route.option for route in self._under(presses)]
            blocked, hinted = (
                all(each.blocked for each in options),
                any(each.move == hint for each in options),
            )
            spots[name] = Spot(
                name in self.picked, blocked, hinted, options[0] if len(options) == 1 else None
            )
        return spots

    def on_pick(self, spot: str) -> None:
        """A move that is listed, with its consequence, is made at once. Any other is shown first."""
        if presses := self._paths().get(spot):
            first, *others = self._under(presses)
            if first.listed and not others:
                return self.on_move(str(first.option.move))
            self.picked = presses[:-1] if presses == self.picked else presses

    def on_move(self, move: str) -> None:
        line = self.stepper.timeline
        known = sum(len(branch.games) for branch in line.branches)
        line.play(move)
        if (
            sum(len(branch.games) for branch in line.branches) > known
        ):  # a move made again is not judged again
            self.advice.judge(line.game)
        self.stepper.refresh()

    def on_typed(self, _: str, fields: dict[str, str]) -> None:
        line = self.stepper.timeline
        if self.advice.holds(line.game) and self.advice.work.run:  # typed ahead of the coach
            self.advice.work.run.wait()
            self.on_tick("")
        while (
            line.bot and line.at_end and None in line.seats and not self.advice.holds(line.game)
        ):  # or the bots
            self.on_tick("")
        self.refused = fields["move"]
        if self.advice.holds(line.game):
            raise IllegalMove("First answer the coach: take the last move back, or play on.")
        if not self._routes and not line.game.is_over:
            hidden = "must first show their cards" if line.bot is None else "is a bot"
            raise IllegalMove(f"It is the turn of {line.game.to_act}, who {hidden}.")
        self.on_move(fields["move"])

    def on_uncover(self, _: str) -> None:
        self.uncovered = self.stepper.game.state.seat

    def on_cover(self, _: str) -> None:
        self.uncovered, self.picked = None, ()

    def on_back(self, _: str) -> None:
        before, mistake = self.stepper.game.previous, self.advice.mistake
        assert before and mistake
        self.advice.let_stand()
        self.advice.point_out(before, mistake)
        self.stepper.move = before.length

    def on_stand(self, _: str) -> None:
        self.advice.let_stand()

    def act(self, act: str, value: str = "", entry: Any = None) -> None:
        self.refused = self.refused if act == "tick" else ""
        super().act(act, value, entry)

    def on_tick(self, _: str) -> None:
        if self.advice.holds(self.stepper.game):
            self.advice.listen()
        elif self.stepper.timeline.at_end and self.stepper.timeline.step():
            self.stepper.refresh()


def _routes(view: View, options: list[Option]) -> list[Route]:
    engine, sizes = view.rules.engine, Counter(option.group for option in options)

    def route(option: Option) -> Route:
        if presses := engine.spots(view.state, option.move):
            return Route(option, presses, engine.lists_moves(view.state))
        chip = sizes[option.group] > _LISTED and bool(option.move.target)
        return Route(option, (f"chip {option.move}",) if chip else (), not chip)

    return [route(option) for option in options]
