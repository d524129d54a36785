"""Whale Street, as the rest of whalekit sees it."""

from collections.abc import Hashable, Sequence

from whalekit.core import ledger
from whalekit.core.engine import Engine
from whalekit.core.ledger import Account
from whalekit.core.moves import Move
from whalekit.whalestreet import bots, hidden, moves, positions, rounds, table
from whalekit.whalestreet.rulebook import Book, check
from whalekit.whalestreet.state import PHASES, State

_ORDER = list(dict.fromkeys(PHASES.values()))


class WhaleStreet(Engine[Book, State]):
    name = "whale-street"
    title = "Whale Street"
    rulebook = Book
    position = positions.Position
    score_name = "net worth"
    bots = bots.BOTS
    default_bot = "greedy"
    landmarks = ("earnings", "round")
    uncertain = ("companies.*.price", "companies.*.steps", "companies.*.profits")
    sweep = ("research.first_draw", "2, 5, 10")
    stand_in_policy = (
        "a dividend becomes the largest allowed; any other move is left out, "
        "and that player's later moves in the phase each come one turn sooner"
    )

    check_rules = staticmethod(check)
    start = staticmethod(rounds.start)
    resume = staticmethod(positions.resume)
    describe = staticmethod(positions.describe)
    grammar = staticmethod(moves.grammar)
    legal_moves = staticmethod(moves.legal_moves)
    apply = staticmethod(rounds.apply)
    refusal = staticmethod(moves.refusal)
    hide = staticmethod(hidden.hide)
    redeal = staticmethod(hidden.redeal)
    board = staticmethod(table.board)
    prompt = staticmethod(moves.prompt)
    buttons = staticmethod(table.buttons)
    preview = staticmethod(table.preview)

    def player_counts(self, book: Book) -> Sequence[int]:
        return range(3, len(book.setup.cash) + 1)

    def unused(self, book: Book) -> Sequence[str]:
        return () if book.options.abilities else ("abilities",)

    def needs_cards(self, seen: State) -> bool:
        return PHASES[seen.stage] == "operations"

    def scores(self, state: State) -> tuple[int, ...]:
        return state.net_worths()

    def half_done(self, state: State) -> bool:
        return state.stage in ("place", "reveal")

    def ending(self, state: State) -> str:
        return "last round"

    def balances(self, state: State) -> dict[Account, int]:
        accounts = [*map(ledger.player, state.players), *map(state.account, range(len(state.numbers)))]
        return dict(zip(accounts, state.cash + state.treasuries, strict=True))

    def faults(self, state: State) -> list[str]:
        holdings = list(enumerate(zip(*state.shares, strict=True)))
        checks = {
            "money is negative": min(state.cash + state.treasuries) < 0,
            "a count of shares is negative": min(state.unsold + state.pool + sum(state.shares, ())) < 0,
            "shares are lost or doubled": any(sum(held) != state.held(company) for company, held in holdings),
            "cards are lost or doubled": sorted(hidden.placed(state)) != sorted(state.book.cards),
            "a majority holder does not hold the most": any(
                max(held) != (0 if (holder := state.majority[company]) is None else held[holder] or -1)
                for company, held in holdings
            ),
        }
        return [fault for fault, found in checks.items() if found]

    def moment(self, state: State) -> tuple[tuple[int, ...], Hashable]:
        who = (state.numbers[state.queue[0]], state.stage == "place") if state.queue else state.seat
        phase = _ORDER.index(PHASES[state.stage]) if state.seat is not None else len(_ORDER)
        return (state.round, phase), None if state.stage == "earnings" else who

    def stand_in(self, state: State, move: Move) -> Move | None:
        return moves.legal_moves(state)[-1] if move.verb == "dividend" else None

    def forgo(self, move: Move) -> Move | None:
        return Move("dividend", "0") if move.verb == "dividend" and move.target != "0" else None


ENGINE = WhaleStreet()
