"""The flow of play: set-up, then take a card, play a card, and refill the row."""

from whalekit.cardgame1830.actions import perform
from whalekit.cardgame1830.moves import TITLES
from whalekit.cardgame1830.rulebook import DEALT_CARDS, Book, check_deal
from whalekit.cardgame1830.state import Company, State, copy
from whalekit.core import ledger
from whalekit.core.ledger import BANK, Log
from whalekit.core.moves import Move
from whalekit.core.shuffle import shuffled
from whalekit.core.text import count, listing, money
from whalekit.core.tuples import add, put, without


def start(book: Book, players: tuple[str, ...], seed: int) -> State:
    """Everyone has their cash and the cards to choose a hand from."""
    seats, companies = len(players), len(book.names)
    check_deal(book, seats)
    return State(
        book,
        players,
        seed,
        cash=(book.setup.cash,) * seats,
        shares=((0,) * companies,) * seats,
        sold=(0,) * companies,
        companies=(Company(),) * companies,
        hands=(tuple(sorted(DEALT_CARDS * book.setup.dealt)),) * seats,
        reserve=book.cards.dividend,
    )


def apply(before: State, move: Move, log: Log | None) -> State:
    state, seat = copy(before), before.seat
    assert seat is not None
    _STAGES[state.stage](state, seat, move, log)
    return state


def _keep(state: State, seat: int, move: Move, log: Log | None) -> None:
    book = state.book
    state.hands = put(state.hands, seat, tuple(move.target.split()))
    if log:
        log.say(f"{state.players[seat]} keeps {count(book.setup.hand, 'card', words=True)}.")
    state.seat = (seat + 1) % len(state.players)
    if state.seat == 0:
        kept = [card for hand in state.hands for card in hand]
        cards = [card for card in DEALT_CARDS for _ in range(getattr(book.cards, card) - kept.count(card))]
        _shuffle(state, tuple(cards), book.cards.first_dividends)
        state.row, state.deck = state.deck[-book.setup.row :], state.deck[: -book.setup.row]
        state.stage = "bid"
        if log:
            log.say(f"The row is {listing(TITLES[card] for card in state.row)}.")


def _bid(state: State, seat: int, move: Move, log: Log | None) -> None:
    seats = len(state.players)
    if move.verb == "pass":
        state.passed |= {seat}
    else:
        state.bid, state.first = int(move.target), seat
    if log:
        log.say(f"{state.players[seat]} {'passes' if move.verb == 'pass' else f'bids {money(state.bid)}'}.")
    for step in range(1, seats):
        rival = (seat + step) % seats
        if rival not in state.passed and (state.bid < 0 or rival != state.first):
            state.seat = rival
            return
    price = max(state.bid, 0)
    state.cash = add(state.cash, state.first, -price)
    if log:
        winner = state.players[state.first]
        log.say(
            f"{winner} pays {money(price)} to go first."
            if state.bid >= 0
            else f"Nobody bids: {winner} starts."
        )
        log.pay(ledger.player(winner), BANK, price, "auction")
    state.passed = frozenset()
    _next_chooser(state, state.first)


def _choose(state: State, seat: int, move: Move, log: Log | None) -> None:
    perform(state, seat, move, log)
    _next_chooser(state, seat)


def _next_chooser(state: State, seat: int) -> None:
    """Free shares go anticlockwise from the start player's right, so the start player chooses last."""
    seats = len(state.players)
    if sum(state.sold) < state.book.setup.free_shares * seats:
        state.stage, state.seat = "choose", (seat - 1) % seats
    else:
        state.stage, state.seat = "take", state.first


def _take(state: State, seat: int, move: Move, log: Log | None) -> None:
    state.row = without(state.row, move.target)
    state.hands = put(state.hands, seat, tuple(sorted([*state.hands[seat], move.target])))
    state.stage = "play"
    if log:
        log.say(f"{state.players[seat]} takes {TITLES[move.target]} from the row.")


def _play(state: State, seat: int, move: Move, log: Log | None) -> None:
    """A dividend card that was paid leaves the game. Every other card is discarded, null or not."""
    verb, target = move
    card = target if verb == "null" else verb
    state.hands = put(state.hands, seat, without(state.hands[seat], card))
    if verb != "dividend":
        state.discards = (*state.discards, card)
    if verb != "null":
        perform(state, seat, move, log)
    elif log:
        log.say(f"{state.players[seat]} plays {TITLES[card]} with no effect.")
    state.turns += 1
    if state.ending:
        return
    if not state.deck:
        added = min(state.reserve, state.book.cards.added_dividends)
        _shuffle(state, state.discards, added)
        if log:
            log.say(f"The discards are shuffled into a new deck, with {count(added, 'more dividend card')}.")
    state.row, state.deck = (*state.row, state.deck[-1]), state.deck[:-1]
    state.stage, state.seat = "take", (seat + 1) % len(state.players)


def _shuffle(state: State, cards: tuple[str, ...], dividends: int) -> None:
    state.deck = shuffled(sorted(cards + ("dividend",) * dividends), state.seed, state.shuffles)
    state.discards = ()
    state.reserve -= dividends
    state.shuffles += 1


_STAGES = {"keep": _keep, "bid": _bid, "choose": _choose, "take": _take, "play": _play}
