"""Buying and selling shares, and who controls a company. Each trade changes a fresh copy of the state."""

from bisect import bisect

from whalekit.core import ledger
from whalekit.core.ledger import BANK, Log
from whalekit.core.moves import Move
from whalekit.core.text import money
from whalekit.core.tuples import add, put
from whalekit.whalestreet.state import State


def trades(state: State, seat: int) -> list[Move]:
    """Every trade with no `obstacle`, found without wording any refusal."""
    book, moves, places, pool = state.book, [], state.places, state.pool
    held, traded, moves_of = state.shares[seat], state.traded[seat], book.trades
    beyond_means = bisect(book.track.prices, state.cash[seat])
    may_sell = state.round >= book.setup.first_sale_round
    for company, number in enumerate(state.numbers):
        if places[company] < beyond_means and traded[company] >= 0:
            if state.unsold[company]:
                moves.append(moves_of[number][0])
            if pool[company]:
                moves.append(moves_of[number][1])
        if held[company] and may_sell and traded[company] <= 0:
            moves.append(moves_of[number][2])
    return moves


def obstacle(state: State, seat: int, verb: str, company: int) -> str:
    """Why a player cannot make a trade; or "" if they can."""
    player, name, traded = state.players[seat], state.name(company), state.traded[seat][company]
    if verb == "sell":
        if state.round < state.book.setup.first_sale_round:
            return f"Nobody sells before round {state.book.setup.first_sale_round}."
        if not state.shares[seat][company]:
            return f"{player} holds no share of {name}."
        return f"{player} bought {name} this round, so cannot sell it." if traded > 0 else ""
    if verb == "buy" and not state.unsold[company]:
        return f"{name} has no shares left to sell."
    if verb == "buy pool" and not state.pool[company]:
        return f"The pool has no share of {name}."
    if traded < 0:
        return f"{player} sold {name} this round, so cannot buy it."
    if state.price(company) > state.cash[seat]:
        return f"{name} costs {money(state.price(company))}, and {player} has {money(state.cash[seat])}."
    return ""


def trade(
    state: State, seat: int, verb: str, company: int, log: Log | None, price: int | None = None
) -> None:
    """Only a purchase from the company funds it. A sold share goes to the pool, never back."""
    book, steps = state.book, state.book.track.trade_steps
    price = state.price(company) if price is None else price
    change = -1 if verb == "sell" else 1
    if verb == "buy":
        state.unsold = add(state.unsold, company, -1)
        state.treasuries = add(state.treasuries, company, price)
    else:
        state.pool = add(state.pool, company, -change)
    if verb == "sell":
        steps = -max(0, steps - book.power(state.numbers[company], "steady on sale"))
    state.cash = add(state.cash, seat, -change * price)
    state.shares = put(state.shares, seat, add(state.shares[seat], company, change))
    if state.traded[seat][company] != change:
        state.traded = put(state.traded, seat, put(state.traded[seat], company, change))
    state.places = put(state.places, company, book.moved(state.places[company], steps))
    if log:
        player, name = ledger.player(state.players[seat]), state.name(company)
        deal = {"buy": f"buys {name} from the company", "buy pool": f"buys {name} from the pool"}
        now = f"its price is now {money(state.price(company))}"
        log.say(f"{player} {deal.get(verb, f'sells {name}')} for {money(price)}; {now}.")
        if verb == "sell":
            log.pay(BANK, player, price, "sale")
        else:
            log.pay(player, state.account(company) if verb == "buy" else BANK, price, "share")
    holder = state.majority[company]
    if verb == "sell" or holder is None or state.shares[seat][company] > state.shares[holder][company]:
        holder = majority_holder([held[company] for held in state.shares], holder)
    if holder != state.majority[company]:
        state.majority = put(state.majority, company, holder)
        if log:
            log.say(
                f"{'Nobody' if holder is None else state.players[holder]} now runs {state.name(company)}."
            )


def majority_holder(holdings: list[int], holder: int | None) -> int | None:
    """On a tie the holder stays; otherwise the first of the leaders clockwise from the holder takes over."""
    most, start = max(holdings), holder or 0
    if not most:
        return None
    return holdings.index(most, start) if most in holdings[start:] else holdings.index(most)
