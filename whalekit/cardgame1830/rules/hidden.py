"""Hands and the deck are hidden; cash, shares, the row and the discards are open."""

from collections import Counter
from itertools import chain

from whalekit.cardgame1830.rules.rulebook import CARDS, DEALT_CARDS
from whalekit.cardgame1830.rules.state import HIDDEN, SETUP_STAGES, State, copy
from whalekit.core.shuffle import derive, shuffled


def hide(state: State, seat: int | None) -> State:
    seen = copy(state)
    seen.seed = 0
    seen.deck = (HIDDEN,) * len(state.deck)
    seen.hands = tuple(
        [hand if own == seat else (HIDDEN,) * len(hand) for own, hand in enumerate(state.hands)]
    )
    return seen


def unaccounted(state: State) -> Counter[str]:
    """The cards that are in play but not known to be anywhere. A negative count is one too many."""
    cards = Counter({card: state.book.copies(card) for card in CARDS})
    cards["dividend"] -= state.reserve + state.payouts
    cards.subtract(
        card for card in chain(state.row, state.deck, state.discards, *state.hands) if card != HIDDEN
    )
    return cards


def redeal(seen: State, seed: int) -> State:
    """Deals the unseen cards at random. It does not remember which cards a player took from the row."""
    state = copy(seen)
    state.seed = seed
    if state.stage in SETUP_STAGES:  # nobody can hold a dividend card yet
        kept, dealt = state.book.starting_hands, tuple(sorted(DEALT_CARDS * state.book.setup.dealt))
        state.hands = tuple(
            hand
            if HIDDEN not in hand
            else kept[derive(seed, seat) % len(kept)]
            if len(hand) < len(dealt)
            else dealt
            for seat, hand in enumerate(state.hands)
        )
    cards = list(shuffled(sorted(unaccounted(state).elements()), seed, "unseen"))
    state.hands = tuple(
        tuple(sorted(cards.pop() if card == HIDDEN else card for card in hand)) for hand in state.hands
    )
    state.deck = tuple(cards[: len(state.deck)])
    return state
