"""Drawing, placing and revealing technology cards. Each step changes a fresh copy of the state."""

from whalekit.core.ledger import BANK, Log
from whalekit.core.shuffle import shuffled
from whalekit.core.text import money
from whalekit.core.tuples import add, put
from whalekit.whalestreet.hands import Card
from whalekit.whalestreet.state import Slot, State


def next_cost(state: State, company: int) -> int:
    return state.book.draw_cost(state.numbers[company], state.draws)


def face_down(state: State, company: int) -> list[int]:
    """The slots that hold a face-down card."""
    return [index for index, slot in enumerate(state.slots[company]) if slot and not slot.face_up]


def top_card(state: State) -> Card:
    """Takes a card from the deck. When that runs out, the discards are shuffled."""
    if not state.deck:
        state.deck, state.discards = shuffled(sorted(state.discards), state.seed, state.shuffles), ()
        state.shuffles += 1
    card, state.deck = state.deck[-1], state.deck[:-1]
    return card


def pay_for_draw(state: State, company: int, cost: int, log: Log | None) -> None:
    """With the company's money, never the player's."""
    state.treasuries = add(state.treasuries, company, -cost)
    if log:
        log.say(f"{state.name(company)} pays {money(cost)} to draw a card.")
        log.pay(state.account(company), BANK, cost, "research")


def placings(state: State, company: int) -> list[int | None]:
    """Where a drawn card may go: into a slot, or (None) to the market."""
    slots = state.slots[company]
    if None not in slots:
        return [*face_down(state, company), None]
    return [slots.index(None), None] if state.book.options.straight_to_market else [slots.index(None)]


def place(state: State, company: int, card: Card, index: int | None, log: Log | None) -> None:
    """A card goes face down into a slot, and any card that was there enters the market."""
    if index is not None:
        old = state.slots[company][index]
        state.slots = put(state.slots, company, put(state.slots[company], index, Slot(card, False)))
        if log:
            log.say(f"It goes face down into slot {index + 1}{', in place of another' if old else ''}.")
        if old is None:
            return
        card = old.card
    enter_market(state, card, log)


def enter_market(state: State, card: Card, log: Log | None) -> None:
    """The leftmost card is discarded, the rest slide left, and the new card is the reserve."""
    if log:
        log.say(
            f"The {card} enters the reserve; {state.market[-1]} slides in and {state.market[0]} is discarded."
        )
    state.discards = (*state.discards, state.market[0])
    state.market = (*state.market[1:], card)


def reveal(state: State, company: int, index: int, log: Log | None) -> None:
    slot = state.slots[company][index]
    assert slot
    state.slots = put(state.slots, company, put(state.slots[company], index, Slot(slot.card, True)))
    if log:
        log.say(f"{state.name(company)} reveals {slot.card}.")
