"""Ranking the companies, their price moves and profits, and dividends."""

import operator
from collections.abc import Sequence

from whalekit.core import ledger
from whalekit.core.ledger import BANK, Log
from whalekit.core.text import listing, money, ordinal
from whalekit.core.tuples import add
from whalekit.whalestreet import hands
from whalekit.whalestreet.hands import Hand
from whalekit.whalestreet.state import Standing, State


def hand_of(state: State, company: int) -> Hand:
    """From its face-up cards and the middle of the market. The reserve and the discards do not count."""
    shown = [slot.card for slot in state.slots[company] if slot and slot.face_up]
    return hands.best([*shown, *state.market[:-1]], state.book.deck.ladder)


def standings(state: State, made: Sequence[Hand] = ()) -> tuple[Standing, ...]:
    """Every company, vacant or not, from first to last, with what this round's table gives it."""
    book, companies = state.book, range(len(state.numbers))
    made = made or [hand_of(state, company) for company in companies]
    table, ladder = book.companies[state.tables[-1]], book.deck.ladder
    strengths, result = [hands.strength(hand, ladder) for hand in made], []
    for rank, company in enumerate(sorted(state.precedence, key=strengths.__getitem__, reverse=True)):
        number, steps, profit = state.numbers[company], table.steps[rank], table.profits[rank]
        if book.options.abilities:
            if steps < 0:
                steps = min(0, steps + book.power(number, "softer falls"))
            if rank == 0:
                steps += book.power(number, "extra rise")
            profit += book.power(number, "extra profit")
        result.append(Standing(company, made[company], steps, profit))
    return tuple(result)


def reason(state: State, above: Standing, below: Standing) -> str:
    """Why one company ranks above the next."""
    if why := hands.why(above.hand, below.hand):
        return why
    by = "by its ability" if above.company > below.company else "by its lower number"
    return f"equal hands, so {state.name(above.company)} wins {by}"


def pay_earnings(state: State, log: Log | None, made: Sequence[Hand] = ()) -> None:
    """Each company moves its price and takes its profit from the bank."""
    state.standings = standings(state, made)
    places, treasuries = list(state.places), list(state.treasuries)
    for company, _, steps, profit in state.standings:
        places[company] = state.book.moved(places[company], steps)
        treasuries[company] += profit
    state.places, state.treasuries = tuple(places), tuple(treasuries)
    if log:
        log.say(f"Earnings for round {state.round}.", "earnings", f"earnings {state.round}")
        for rank, (company, hand, _, profit) in enumerate(state.standings, 1):
            result = f"price {money(state.price(company))}, profit {money(profit)}"
            log.say(f"{ordinal(rank)}: {state.name(company)} ({hand}): {result}.")
            log.pay(BANK, state.account(company), profit, "profit")


def dividend_cap(treasury: int, held: int, shares: int, divide_by_all: bool) -> int:
    """The treasury over the shares that players hold (or all shares), rounded down."""
    return treasury // (shares if divide_by_all else held) if held else 0


def max_dividend(state: State, company: int) -> int:
    book = state.book
    held = state.held(company)
    return dividend_cap(state.treasuries[company], held, book.setup.shares, book.options.divide_by_all_shares)


def pay_dividend(state: State, company: int, amount: int, log: Log | None) -> None:
    """The treasury pays on every share that a player holds."""
    paid = [held[company] * amount for held in state.shares]
    if amount:
        state.cash = tuple(map(operator.add, state.cash, paid))
        state.treasuries = add(state.treasuries, company, -sum(paid))
    if log:
        gets = {player: more for player, more in zip(state.players, paid, strict=True) if more}
        who = listing(f"{player} gets {money(more)}" for player, more in gets.items())
        pays = f"{money(amount)} a share: {who}" if amount else "no dividend"
        log.say(f"{state.name(company)} pays {pays}.", "dividend")
        for player, more in gets.items():
            log.pay(state.account(company), ledger.player(player), more, "dividend")
