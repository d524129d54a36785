"""Which moves are allowed, how they are written, and why the others are not."""

from whalekit.core import text
from whalekit.core.errors import Path, PositionError, WhalekitError
from whalekit.core.moves import Grammar, Move, number, numbered
from whalekit.core.text import money
from whalekit.whalestreet import research, results, trading
from whalekit.whalestreet.rulebook import Book
from whalekit.whalestreet.state import State

PASS, DRAW, KEEP, MARKET, DONE, EARNINGS = map(Move, ("pass", "draw", "keep", "market", "done", "earnings"))
_REVEALS, _REPLACES = numbered("reveal", 1, 9), numbered("replace", 1, 9)
_VERBS = {
    "trade": ("buy", "buy pool", "sell", "pass"),
    "research": ("draw", "reveal", "done"),
    "place": ("keep", "replace", "market"),
    "reveal": ("reveal", "done"),
    "earnings": ("earnings",),
    "dividend": ("dividend",),
}


def company_number(book: Book, typed: object, path: Path = ()) -> int:
    """A company's number, from that or its name."""
    numbers = {label: n for n, charter in book.companies.items() for label in (charter.name, str(n))}
    return numbers[text.lookup(typed, numbers, "company", PositionError if path else WhalekitError, path)]


def company_in_play(state: State, typed: object) -> int:
    """A company's index, from its number or name."""
    found = company_number(state.book, typed)
    if found not in state.numbers:
        raise WhalekitError(f"{state.book.companies[found].name} is not in this game.")
    return state.numbers.index(found)


def grammar(state: State) -> Grammar:
    def company(target: str) -> str:
        return str(company_number(state.book, target))

    readers = dict.fromkeys(("buy", "buy pool", "sell"), company)
    readers |= dict.fromkeys(("replace", "reveal", "dividend"), number)
    return {verb: readers.get(verb) for verbs in _VERBS.values() for verb in verbs}


def legal_moves(state: State) -> tuple[Move, ...]:
    stage = state.stage
    if stage == "trade":
        return (*trading.trades(state, state.seat or 0), PASS)
    if stage == "earnings":
        return (EARNINGS,)
    company = state.queue[0]
    if stage == "dividend":
        return numbered("dividend", 0, results.max_dividend(state, company))
    if stage == "place":
        return tuple([placing_move(state, company, index) for index in research.placings(state, company)])
    moves = (
        [DRAW]
        if stage == "research" and research.next_cost(state, company) <= state.treasuries[company]
        else []
    )
    for index, slot in enumerate(state.slots[company]):
        if slot and not slot.face_up:
            moves.append(_REVEALS[index])
    return (*moves, DONE)


def placing_move(state: State, company: int, index: int | None) -> Move:
    return MARKET if index is None else _REPLACES[index] if state.slots[company][index] else KEEP


def prompt(state: State) -> str:
    name = state.name(state.queue[0]) if state.queue else ""
    return {
        "trade": "buy a share, sell one or pass",
        "research": f"draw or reveal cards for {name}",
        "place": f"place the card that {name} drew",
        "reveal": f"reveal more cards for {name}, or finish",
        "earnings": "call the earnings",
        "dividend": f"name the dividend of {name}",
    }[state.stage]


def refusal(state: State, move: Move) -> str:
    seat, (verb, target) = state.seat or 0, move
    if verb == "draw" and state.stage == "reveal":
        return "Drawing comes before revealing, and a card has been revealed."
    if verb not in _VERBS[state.stage]:
        return f"Not now: {state.players[seat]} must {prompt(state)}."
    if state.stage == "trade":
        if int(target) not in state.numbers:
            return f"{state.book.companies[int(target)].name} is not in this game."
        return trading.obstacle(state, seat, verb, state.numbers.index(int(target)))
    company = state.queue[0]
    name, treasury = state.name(company), money(state.treasuries[company])
    if verb == "draw":
        return f"The next draw costs {money(research.next_cost(state, company))}, and {name} has {treasury}."
    if verb == "dividend":
        return (
            f"With {treasury}, {name} can pay at most {money(results.max_dividend(state, company))} a share."
        )
    if verb == "keep":
        return f"{name} has no empty slot."
    if verb == "replace" and None in state.slots[company]:
        return f"{name} has an empty slot, so nothing is replaced."
    return f"{name} has no face-down card in slot {target}."
