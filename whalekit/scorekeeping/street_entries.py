"""What each entry does to a Whale Street score sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from whalekit.core import limits, text
from whalekit.core.errors import IllegalMove
from whalekit.core.ledger import Log
from whalekit.core.moves import Move, numbered, spread
from whalekit.core.text import listing, money, ordinal
from whalekit.core.tuples import add, put
from whalekit.scorekeeping.keeper import Entry, Tally, amount, correct_money
from whalekit.whalestreet import research, results, rounds, table, trading
from whalekit.whalestreet.hands import UNKNOWN, Card, Hand, read_card
from whalekit.whalestreet.moves import company_in_play, company_number
from whalekit.whalestreet.state import Slot, State, copy

TRADES = ("buy", "buy pool", "sell")


@dataclass
class StreetTally(Tally):
    """In the state, a card that nobody has entered is unknown, and `queue` has the dividends still to pay."""

    state: State
    draws: tuple[int, ...]  # this round, by company
    table: int | None = None  # this round's, once entered
    shown: frozenset[int] = frozenset()  # companies whose face-up cards are entered
    dividends: tuple[tuple[int, int], ...] = ()  # this round: each company that has paid, and how much


# Trading and operations


def _trade(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    state, seat = tally.state, tally.state.players.index(entry.player)
    ours = state.price(company)
    price, supposed = amount(entry, "The price") if entry.value else ours, copy(state)
    if entry.value:  # what matters is whether the player can pay the table's price
        supposed.cash = put(state.cash, seat, ours)
    if reason := trading.obstacle(supposed, seat, entry.verb, company):
        raise IllegalMove(reason)
    if entry.verb != "sell" and price > state.cash[seat]:
        raise IllegalMove(f"{entry.player} has only {money(state.cash[seat])}.")
    trading.trade(state, seat, entry.verb, company, log, price)
    if price != ours:
        log.say(f"The track said {money(ours)}.")


def trade_button(state: State, seat: int, verb: str, company: int) -> tuple[Entry, str, str]:
    reason = trading.obstacle(state, seat, verb, company)
    entry = Entry(verb, state.players[seat], str(state.numbers[company]))
    return entry, reason, "" if reason else table.consequence(state, seat, verb, company)


def _end_trading(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    tally.state.stage = "research"
    log.say("Trading ends.")


def draw_cost(tally: StreetTally, company: int) -> int:
    return tally.state.book.draw_cost(tally.state.numbers[company], tally.draws[company])


def draw_obstacle(state: State, company: int, cost: int) -> str:
    name, treasury = state.name(company), state.treasuries[company]
    if state.majority[company] is None:
        return f"Nobody runs {name}, so it does nothing."
    return f"The draw costs {money(cost)}, and {name} has {money(treasury)}." if cost > treasury else ""


def _draw(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    cost = amount(entry, "The cost") if entry.value else draw_cost(tally, company)
    if reason := draw_obstacle(tally.state, company, cost):
        raise IllegalMove(reason)
    research.pay_for_draw(tally.state, company, cost, log)
    tally.draws = add(tally.draws, company, 1)


# Cards and earnings


def face_up(state: State, company: int) -> list[Card]:
    return [slot.card for slot in state.slots[company] if slot and slot.face_up]


def _read_cards(state: State, typed: str, own: Sequence[Card]) -> list[Card]:
    """Cards from `blue 3, red 7`, `b3 r7` or `3b 7r`, none of which is already somewhere else."""
    words = re.sub(r"[,;+/、]", " ", text.tidy(typed)).strip()
    if text.fold(words) == "none":
        return []
    names = re.findall(r"\d+\D*" if words[:1].isdigit() else r"\D+\d*", words) or [typed]
    cards = [read_card(name.strip(), state.book.deck.colours, state.book.deck.numbers) for name in names]
    places = {card: state.name(c) for c in range(len(state.numbers)) for card in face_up(state, c)}
    places |= dict.fromkeys(state.market, "the market")
    for card in cards:
        if cards.count(card) > 1:
            raise IllegalMove(f"The {card} is there twice.")
        if card in places and card not in own:
            raise IllegalMove(f"The {card} is already entered for {places[card]}.")
    return cards


def _market(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    state, size = tally.state, tally.state.book.research.market
    cards = _read_cards(state, entry.value, state.market)
    if len(cards) not in (0, size):
        raise IllegalMove(f"Give the {size} middle cards, not {len(cards)}. The reserve does not count.")
    state.market = (*(cards or [UNKNOWN] * size), UNKNOWN)
    log.say(f"The market shows {listing(cards)}." if cards else "The market's cards are cleared.")


def _cards(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    state, name = tally.state, tally.state.name(company)
    cards, room = _read_cards(state, entry.value, face_up(state, company)), len(state.slots[company])
    if len(cards) > room:
        raise IllegalMove(f"{name} has only {room} slots, so cannot show {len(cards)} cards.")
    slots = (*(Slot(card, True) for card in cards), *[None] * (room - len(cards)))
    state.slots, tally.shown = put(state.slots, company, slots), tally.shown | {company}
    log.say(f"{name} shows {listing(cards) or 'no cards'}.")


def _table(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    state, number = tally.state, company_number(tally.state.book, entry.value)
    if state.stage == "dividend":
        raise IllegalMove("This round's earnings are paid. Correct the earlier entry instead.")
    state.tables = state.tables[:-1] if tally.table else state.tables
    if number not in rounds.unused_tables(state):
        raise IllegalMove(f"Company {number} is in play or was used before, so cannot be the table.")
    state.tables, tally.table = (*state.tables, number), number
    log.say(f"The earnings table is the back of {number}, {state.book.companies[number].name}.")


def still_missing(tally: StreetTally) -> list[str]:
    """What the ranking by cards still needs."""
    state = tally.state
    names = [state.name(company) for company in range(len(state.numbers)) if company not in tally.shown]
    needs = {
        "the earnings table": tally.table is None,
        "the market": UNKNOWN in state.market[:-1],
        f"the cards of {listing(names)}": bool(names),
    }
    return [what for what, lacking in needs.items() if lacking]


def _earnings(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    if missing := still_missing(tally):
        raise IllegalMove(f"First enter {listing(missing)}; or give your own ranking.")
    results.pay_earnings(tally.state, log)
    _begin_dividends(tally.state)


def _ranking(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    state, every, words = tally.state, range(len(tally.state.numbers)), text.tidy(entry.value)
    if tally.table is None:
        raise IllegalMove("First enter the earnings table.")
    names = re.findall(r"\d+", words) if re.fullmatch(r"[\d\W]+", words) else re.split("[,;>、]", words)
    order = [company_in_play(state, name.strip()) for name in names]
    if sorted(order) != list(every):
        raise IllegalMove(f"Rank each of {listing(state.numbers)} once, best first.")
    # Hands that differ only in their number put the companies in the order given.
    results.pay_earnings(state, log, [Hand("high card", -order.index(each), ()) for each in every])
    del log.events[1:]
    for rank, (each, _, _, profit) in enumerate(state.standings, 1):
        log.say(
            f"{ordinal(rank)}: {state.name(each)}: price {money(state.price(each))}, profit {money(profit)}."
        )
    _begin_dividends(state)


# Dividends and the end of a round


def _begin_dividends(state: State) -> None:
    state.stage, state.queue = "dividend", rounds.acting_order(state)


def who_gets(state: State, company: int, each: int) -> str:
    log = Log()
    results.pay_dividend(copy(state), company, each, log)
    return ", ".join(f"{paid.target} {money(paid.amount)}" for paid in log.entries)


def dividend_buttons(state: State, company: int) -> list[tuple[Entry, str]]:
    offered: list[Move] = spread(numbered("dividend", 0, results.max_dividend(state, company)))
    number = str(state.numbers[company])
    return [(Entry("dividend", "", number, each), who_gets(state, company, int(each))) for _, each in offered]


def _dividend(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    """In any order, since the order changes nobody's money; but only once a round."""
    state, name = tally.state, tally.state.name(company)
    if company not in state.queue:
        vacant = state.majority[company] is None
        raise IllegalMove(f"Nobody runs {name}." if vacant else f"{name} has named its dividend this round.")
    each = amount(entry, f"The dividend of {name}", results.max_dividend(state, company))
    results.pay_dividend(state, company, each, log)
    state.queue = tuple(other for other in state.queue if other != company)
    tally.dividends = (*tally.dividends, (company, each))


def end_round(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    state = tally.state
    if state.queue:
        raise IllegalMove(f"First name a dividend, if only $0, for {listing(map(state.name, state.queue))}.")
    if state.round < state.book.setup.rounds:
        rounds.turn_round(state, log)
        forget_round(tally)
    else:
        state.seat = None
        worths = zip(state.players, state.net_worths(), strict=True)
        log.say(f"The final count: {listing(f'{name} {money(worth)}' for name, worth in worths)}.", "end")


def forget_round(tally: StreetTally) -> None:
    state = tally.state
    state.market = (UNKNOWN,) * len(state.market)
    state.slots = tuple((None,) * len(slots) for slots in state.slots)
    tally.draws, tally.table, tally.shown, tally.dividends = (0,) * len(state.numbers), None, frozenset(), ()


# Corrections


def _treasury(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    state, now = tally.state, amount(entry, "The treasury", 10 * limits.RULE_VALUE)
    what = f"The treasury of {state.name(company)}"
    correct_money(state.account(company), state.treasuries[company], now, what, log)
    state.treasuries = put(state.treasuries, company, now)


def _price(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    state, price = tally.state, amount(entry, "The price")
    if price not in state.book.track.prices:
        raise IllegalMove(
            f"{money(price)} is not on the price track. Load your own rules to change the track."
        )
    change = f"from {money(state.price(company))} to {money(price)}"
    log.say(f"The price of {state.name(company)} is corrected {change}.", "correction")
    state.places = put(state.places, company, state.book.track.prices.index(price))


def _control(tally: StreetTally, entry: Entry, company: int, log: Log) -> None:
    state, seat = tally.state, tally.state.players.index(entry.player)
    if trading.majority_holder([held[company] for held in state.shares], seat) != seat:
        raise IllegalMove(f"{entry.player} does not hold the most shares of {state.name(company)}.")
    state.majority = put(state.majority, company, seat)
    log.say(f"Corrected: {entry.player} runs {state.name(company)}.")


HANDLERS = {
    **dict.fromkeys(TRADES, _trade),
    "end trading": _end_trading,
    "draw": _draw,
    "table": _table,
    "market": _market,
    "cards": _cards,
    "earnings": _earnings,
    "ranking": _ranking,
    "dividend": _dividend,
    "end round": end_round,
    "treasury": _treasury,
    "price": _price,
    "control": _control,
}
