"""1830 Cardgame, as the rest of whalekit sees it."""

from collections.abc import Hashable, Sequence

from whalekit.cardgame1830 import bots, hidden, moves, positions, table, turns
from whalekit.cardgame1830.rulebook import Book, check
from whalekit.cardgame1830.state import SETUP_STAGES, State
from whalekit.core.engine import Engine
from whalekit.core.moves import Move


class Cardgame1830(Engine[Book, State]):
    name = "1830-cardgame"
    title = "1830 Cardgame"
    rulebook = Book
    position = positions.Position
    score_name = "cash"
    bots = bots.BOTS
    default_bot = "greedy"
    landmarks = ("payout", "rust")
    uncertain = ("prices.*", "phases.*.rate")
    sweep = ("tax.richest", "10, 20, 30")
    stand_in_policy = "the same card is played as a null action, and a bid becomes a pass"

    check_rules = staticmethod(check)
    start = staticmethod(turns.start)
    resume = staticmethod(positions.resume)
    describe = staticmethod(positions.describe)
    grammar = staticmethod(moves.grammar)
    legal_moves = staticmethod(moves.legal_moves)
    apply = staticmethod(turns.apply)
    refusal = staticmethod(moves.refusal)
    hide = staticmethod(hidden.hide)
    redeal = staticmethod(hidden.redeal)
    board = staticmethod(table.board)
    buttons = staticmethod(table.buttons)
    preview = staticmethod(table.preview)

    def player_counts(self, book: Book) -> Sequence[int]:
        return sorted(book.share_limits)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.cash

    def half_done(self, state: State) -> bool:
        return state.stage in SETUP_STAGES

    def ending(self, state: State) -> str:
        return state.ending

    def prompt(self, seen: State) -> str:
        return moves.PROMPTS[seen.stage]

    def faults(self, state: State) -> list[str]:
        book, fleets = state.book, state.companies
        charters = list(zip(book.charters, fleets, state.sold, strict=True))
        checks = {
            "cash is negative": min(state.cash) < 0,
            "cards are lost or doubled": state.stage != "keep" and any(hidden.unaccounted(state).values()),
            "shares are lost or doubled": tuple(map(sum, zip(*state.shares, strict=True))) != state.sold,
            "trains are lost or doubled": sum(len(has.running) for has in fleets) + state.scrapped
            != state.bought,
            "a company is oversold": any(sold > most.shares for most, _, sold in charters),
            "a company has too many stations": any(has.stations > most.stations for most, has, _ in charters),
            "a company has too many trains": any(len(has.trains) > state.phase.limit for has in fleets),
            "a player has too many shares": max(map(sum, state.shares)) > state.share_limit,
            "a rusted train is still held": any(
                book.has_rusted(phase, state.era) and phase.train in has.trains
                for has in fleets
                for phase in book.eras
            ),
        }
        return [fault for fault, found in checks.items() if found]

    def moment(self, state: State) -> tuple[tuple[int, ...], Hashable]:
        if state.stage in SETUP_STAGES:
            return (SETUP_STAGES.index(state.stage),), state.seat
        return (len(SETUP_STAGES), state.turns // len(state.players)), (state.seat, state.stage)

    def stand_in(self, state: State, move: Move) -> Move | None:
        return moves.PASS if move.verb == "bid" else self.forgo(move)

    def forgo(self, move: Move) -> Move | None:
        return moves.NULL.get(move.verb)


ENGINE = Cardgame1830()
