"""The flow of play: set-up, then trading, operations, earnings and dividends in each round."""

from whalekit.core import ledger
from whalekit.core.ledger import BANK, Log
from whalekit.core.moves import Move
from whalekit.core.shuffle import shuffled
from whalekit.core.text import money
from whalekit.core.tuples import add
from whalekit.whalestreet import research, results, trading
from whalekit.whalestreet.rulebook import Book
from whalekit.whalestreet.state import Slot, State, copy


def start(book: Book, players: tuple[str, ...], seed: int, chosen: tuple[int, ...] = ()) -> State:
    """Each company has one card face up and one face down, and the market is full."""
    setup, deck = book.setup, list(shuffled(book.cards, seed, 0))
    chosen = chosen or setup.chosen or shuffled(sorted(book.companies), seed, "companies")[: setup.companies]
    numbers, nothing = tuple(sorted(chosen)), (0,) * setup.companies
    state = State(
        book,
        players,
        seed,
        cash=setup.cash[: len(players)],
        shares=(nothing,) * len(players),
        traded=(nothing,) * len(players),
        numbers=numbers,
        precedence=tuple(sorted(range(len(numbers)), key=lambda c: -book.power(numbers[c], "wins ties"))),
        places=tuple([book.track.prices.index(book.companies[number].price) for number in numbers]),
        treasuries=nothing,
        unsold=(setup.shares,) * setup.companies,
        pool=nothing,
        majority=(None,) * setup.companies,
        slots=tuple(
            [
                (Slot(deck.pop(), True), Slot(deck.pop(), False), *[None] * (book.slots(n) - 2))
                for n in numbers
            ]
        ),
        market=tuple([deck.pop() for _ in range(book.research.market + 1)]),
        deck=tuple(deck),
        tables=(),
    )
    draw_table(state)
    return state


def unused_tables(state: State) -> list[int]:
    return sorted(set(state.book.companies).difference(state.numbers, state.tables))


def draw_table(state: State) -> None:
    state.tables = (*state.tables, shuffled(unused_tables(state), state.seed, f"table {state.round}")[0])


def apply(before: State, move: Move, log: Log | None) -> State:
    state, seat, (verb, target) = copy(before), before.seat, move
    assert seat is not None
    if state.stage == "trade":
        _trade(state, seat, move, log)
    elif verb == "earnings":
        results.pay_earnings(state, log)
        begin_phase(state, "dividend", log)
    elif verb == "dividend":
        results.pay_dividend(state, state.queue[0], int(target), log)
        _next_company(state, "dividend", state.queue[1:], log)
    elif verb == "done":
        if log:
            log.say(f"{state.players[seat]} ends the operations of {state.name(state.queue[0])}.")
        _next_company(state, "research", state.queue[1:], log)
    else:
        _operate(state, state.queue[0], move, log)
    state.turns += 1
    return state


def _trade(state: State, seat: int, move: Move, log: Log | None) -> None:
    """A pass is final for the phase, which ends when all have passed."""
    seats, (verb, target) = len(state.players), move
    if verb == "pass":
        state.passed |= {seat}
        if log:
            log.say(f"{state.players[seat]} passes.")
    else:
        trading.trade(state, seat, verb, state.numbers.index(int(target)), log)
    if len(state.passed) == seats:
        begin_phase(state, "research", log)
        return
    seat = (seat + 1) % seats
    while seat in state.passed:
        seat = (seat + 1) % seats
    state.seat = seat


def _operate(state: State, company: int, move: Move, log: Log | None) -> None:
    if move.verb == "reveal":
        research.reveal(state, company, int(move.target) - 1, log)
        state.stage = "reveal"
    elif move.verb == "draw":
        research.pay_for_draw(state, company, research.next_cost(state, company), log)
        state.draws += 1
        card, (index, *others) = research.top_card(state), research.placings(state, company)
        if others or index is None:
            state.stage, state.drawn = "place", card
        else:
            research.place(state, company, card, index, log)
    else:
        assert state.drawn
        slots = state.slots[company]
        index = None if move.verb == "market" else int(move.target) - 1 if move.target else slots.index(None)
        research.place(state, company, state.drawn, index, log)
        state.stage, state.drawn = "research", None


def acting_order(state: State) -> tuple[int, ...]:
    """From the highest price down. A vacant company does nothing."""
    run = [company for company in state.precedence if state.majority[company] is not None]
    run.sort(key=state.places.__getitem__, reverse=True)
    return tuple(run)


def begin_phase(state: State, stage: str, log: Log | None) -> None:
    _next_company(state, stage, acting_order(state), log)


def _next_company(state: State, stage: str, queue: tuple[int, ...], log: Log | None) -> None:
    state.queue, state.draws = queue, 0
    if queue:
        state.stage, state.seat = stage, state.majority[queue[0]]
    elif stage == "research":
        state.stage, state.seat = "earnings", state.first
    elif state.round < state.book.setup.rounds:
        turn_round(state, log)
        _renew_cards(state)
        draw_table(state)
    else:
        state.stage, state.seat = "dividend", None
        if log:
            log.say("The game ends. Shares count at their final price, and treasuries for nobody.")


def turn_round(state: State, log: Log | None) -> None:
    """Everything between rounds that needs no cards: income, interest, the locks and the start player."""
    income = state.book.setup.income
    state.round += 1
    state.cash = tuple([cash + income for cash in state.cash])
    state.traded = ((0,) * len(state.numbers),) * len(state.players)
    state.first = next((holder for holder in state.majority if holder is not None), state.first)
    state.stage, state.seat, state.passed, state.standings = "trade", state.first, frozenset(), ()
    if log:
        changes = f"face-up cards are replaced, and each player receives {money(income)}"
        log.say(f"Round {state.round} begins: {changes}.", "round", f"round {state.round}")
        for player in state.players:
            log.pay(BANK, ledger.player(player), income, "income")
    for company, number in enumerate(state.numbers if state.book.options.abilities else ()):
        if interest := state.book.interest(number, state.treasuries[company]):
            state.treasuries = add(state.treasuries, company, interest)
            if log:
                log.say(f"{state.name(company)} gains {money(interest)} in interest.")
                log.pay(BANK, state.account(company), interest, "interest")


def _renew_cards(state: State) -> None:
    """Revealed cards are lost. Each company gets one new card, face up, in its leftmost empty slot."""
    state.discards += tuple([slot.card for slots in state.slots for slot in slots if slot and slot.face_up])
    renewed = []
    for slots in state.slots:
        kept = [None if slot and slot.face_up else slot for slot in slots]
        if None in kept:
            kept[kept.index(None)] = Slot(research.top_card(state), True)
        renewed.append(tuple(kept))
    state.slots = tuple(renewed)
