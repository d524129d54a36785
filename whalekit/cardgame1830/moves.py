"""Which moves are allowed, how they are written, and why the others are not."""

from functools import cache

from whalekit.cardgame1830.actions import obstacle
from whalekit.cardgame1830.rulebook import CARDS, DEALT_CARDS
from whalekit.cardgame1830.state import State
from whalekit.core import text
from whalekit.core.moves import Grammar, Move, number, numbered

PASS, DIVIDEND = Move("pass"), Move("dividend")
NULL = {card: Move("null", card) for card in CARDS}
TITLES = {"share": "Buy Share", "station": "Build Station", "train": "Buy Train", "dividend": "Pay Dividends"}
PROMPTS = {
    "keep": "choose which cards to keep",
    "bid": "bid for the first turn, or pass",
    "choose": "choose a free share",
    "take": "take a card from the row",
    "play": "play a card",
}
_STAGE_OF = {"keep": "keep", "bid": "bid", "pass": "bid", "choose": "choose", "take": "take"}


def read_card(typed: object) -> str:
    """A card by its short name or its title."""
    by_title = {text.fold(title): card for card, title in TITLES.items()}
    return by_title.get(text.fold(str(typed))) or text.lookup(typed, CARDS, "card")


def grammar(state: State) -> Grammar:
    def company(typed: str) -> str:
        return text.lookup(typed, state.book.names, "company")

    def hand(typed: str) -> str:
        return " ".join(sorted(map(read_card, typed.replace(",", " ").split())))

    actions = {"share": company, "station": company, "train": company, "dividend": None}
    setup = {"keep": hand, "bid": number, "pass": None, "choose": company}
    return {**actions, "take": read_card, "null": read_card, **setup}


def legal_moves(state: State) -> tuple[Move, ...]:
    seat, stage = state.seat, state.stage
    assert seat is not None
    if stage == "take":
        return _takes(state.row)
    if stage == "play":
        moves, hand = [], state.hands[seat]
        for card in CARDS:
            if card in hand:
                moves += plays(state, seat, card)
                moves.append(NULL[card])
        return tuple(moves)
    if stage == "bid":
        return (PASS, *numbered("bid", state.bid + 1, state.cash[seat]))
    if stage == "choose":
        return tuple([move for move in state.book.moves["choose"] if not obstacle(state, seat, move)])
    return tuple([Move("keep", " ".join(hand)) for hand in state.book.starting_hands])


@cache
def _takes(row: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(Move("take", card) for card in dict.fromkeys(row))


def plays(state: State, seat: int, card: str) -> list[Move]:
    """Every action that one card allows: those with no `obstacle`, found without wording any refusal."""
    if card == "dividend":
        return [DIVIDEND]
    book, sold, companies, found = state.book, state.sold, state.companies, []
    if card == "share":
        cash, prices = state.cash[seat], book.price[state.era]
        if sum(state.shares[seat]) < state.share_limit:
            for company, move, shares, _ in book.targets[card]:
                if sold[company] < shares and (price := prices[company]) is not None and price <= cash:
                    found.append(move)
    elif card == "station":
        for company, move, _, stations in book.targets[card]:
            if sold[company] and companies[company].stations < stations:
                found.append(move)
    else:
        limit, replaces = state.phase.limit, state.next_phase.replaces
        for company, move, _, _ in book.targets[card]:
            if sold[company] and (len(companies[company].trains) < limit or replaces):
                found.append(move)
    return found


def refusal(state: State, move: Move) -> str:
    seat, (verb, target) = state.seat, move
    assert seat is not None
    player = state.players[seat]
    if _STAGE_OF.get(verb, "play") != state.stage:
        return f"Not now: {player} must {PROMPTS[state.stage]}."
    if verb == "keep":
        setup = state.book.setup
        return f"Keep {setup.hand} of the cards dealt: {setup.dealt} each of {text.listing(DEALT_CARDS)}."
    if verb == "bid" and int(target) <= state.bid:
        return f"The bid stands at {text.money(state.bid)}, so {player} must bid more or pass."
    if verb == "bid":
        return f"{player} has only {text.money(state.cash[seat])}."
    if verb == "take":
        return f"The row has no {TITLES[target]} card."
    card = target if verb == "null" else verb
    if verb != "choose" and card not in state.hands[seat]:
        return f"{player} holds no {TITLES[card]} card."
    return obstacle(state, seat, move)
