"""The four actions, apart from the cards that allow them. Each changes a fresh copy of the state."""

from collections import Counter
from collections.abc import Iterable

from whalekit.cardgame1830.dividends import settle, taxes
from whalekit.cardgame1830.state import Company, State
from whalekit.core import ledger
from whalekit.core.ledger import BANK, Log
from whalekit.core.moves import Move
from whalekit.core.text import count, listing, money
from whalekit.core.tuples import add, put


def obstacle(state: State, seat: int, move: Move) -> str:
    """Why an action cannot be taken, whatever cards are held; or "" if it can."""
    if state.ending:
        return f"The game has ended with the {state.ending}."
    if move.verb == "dividend":
        return ""
    name, company = move.target, state.book.index[move.target]
    if move.verb in ("share", "choose"):
        price = state.prices[company]
        return share_obstacle(state, seat, company, 0 if move.verb == "choose" and price else price)
    stations, trains, _ = state.companies[company]
    if not state.sold[company]:
        return f"{name} is not open: nobody holds a share of it."
    if move.verb == "station" and stations >= state.book.charters[company].stations:
        return f"{name} already has {count(stations, 'station')}, its limit."
    if move.verb == "train" and len(trains) >= state.phase.limit and not state.next_phase.replaces:
        return f"{name} already has {count(len(trains), 'train')}, the limit in this phase."
    return ""


def share_obstacle(state: State, seat: int, company: int, price: int | None) -> str:
    """Why a player cannot buy a share at this price; or "" if they can."""
    name, player = state.book.names[company], state.players[seat]
    if price is None:
        return f"{name} is not on sale in the {state.book.era_names[state.era]} phase."
    if state.sold[company] >= state.book.charters[company].shares:
        return f"All {count(state.sold[company], 'share')} of {name} are sold."
    if sum(state.shares[seat]) >= state.share_limit:
        return f"{player} already holds {count(state.share_limit, 'share')}, the limit."
    if price > state.cash[seat]:
        return f"{name} costs {money(price)}, and {player} has {money(state.cash[seat])}."
    return ""


def perform(state: State, seat: int, move: Move, log: Log | None) -> None:
    """Carry out an action that has no obstacle."""
    verb, target = move
    if verb == "dividend":
        pay_dividends(state, seat, log)
    elif verb == "station":
        build_station(state, seat, state.book.index[target], log)
    elif verb == "train":
        buy_train(state, seat, state.book.index[target], log)
    else:
        company = state.book.index[target]
        buy_share(state, seat, company, (state.prices[company] or 0) if verb == "share" else 0, log)


def buy_share(state: State, seat: int, company: int, price: int, log: Log | None) -> None:
    """The money goes to the bank: companies have no treasury."""
    state.cash = add(state.cash, seat, -price)
    state.shares = put(state.shares, seat, add(state.shares[seat], company, 1))
    state.sold = add(state.sold, company, 1)
    if log:
        player, name = state.players[seat], state.book.names[company]
        deal = f"buys a share of {name} for {money(price)}" if price else f"takes a free share of {name}"
        log.say(f"{player} {deal}.")
        log.pay(ledger.player(player), BANK, price, "share")
    if sum(state.sold) == state.book.total_shares:
        _close(state, "last share", log)


def build_station(state: State, seat: int, company: int, log: Log | None) -> None:
    """Free, and for any open company, whoever holds its shares."""
    stations, trains, rusting = state.companies[company]
    state.companies = put(state.companies, company, Company(stations + 1, trains, rusting))
    if log:
        log.say(
            f"{state.players[seat]} builds a station for {state.book.names[company]}: it has {stations + 1}."
        )


def buy_train(state: State, seat: int, company: int, log: Log | None) -> None:
    """Free, and for any open company. The first train of a new type changes the phase."""
    book = state.book
    era = book.train_deck[state.bought]
    phase = book.eras[era]
    stations, trains, rusting = state.companies[company]
    if log:
        replaced = (
            f", in place of {trains_named(rusting + trains)}" if phase.replaces and rusting + trains else ""
        )
        train = trains_named([phase.train])
        log.say(f"{state.players[seat]} buys {train} for {book.names[company]}{replaced}.")
    if phase.replaces:
        state.scrapped += len(rusting + trains)
        trains = rusting = ()
    state.companies = put(state.companies, company, Company(stations, (*trains, phase.train), rusting))
    state.bought += 1
    if era != state.era:
        state.era = era
        if log:
            rate = f"a station now earns {money(phase.rate)}"
            log.say(f"The {book.era_names[era]} phase begins: {rate}.", "phase", book.era_names[era])
        _rust(state, log)
        _trim_to_limit(state, log)
    if state.bought == len(book.train_deck):
        _close(state, "last train", log)


def _rust(state: State, log: Log | None) -> None:
    for old in state.book.rusts(state.era):
        companies, rusted = [], 0
        for stations, trains, rusting in state.companies:
            lost = (old.train,) * trains.count(old.train)
            kept = tuple([train for train in trains if train != old.train])
            companies.append(Company(stations, kept, tuple(sorted(rusting + lost)) if old.grace else rusting))
            rusted += len(lost)
        state.companies = tuple(companies)
        if not old.grace:
            state.scrapped += rusted
        elif rusted:
            state.grace = tuple(sorted((*state.grace, (old.train, old.grace))))
        if log and rusted:
            delay = f", after {count(old.grace, 'more payout')}" if old.grace else ""
            log.say(f"That rusts {trains_named([old.train] * rusted)}{delay}.", "rust", f"{old.train}s rust")


def _trim_to_limit(state: State, log: Log | None) -> None:
    limit = state.phase.limit
    for company, (stations, trains, rusting) in enumerate(state.companies):
        if lost := trains[:-limit]:
            state.companies = put(state.companies, company, Company(stations, trains[-limit:], rusting))
            state.scrapped += len(lost)
            if log:
                log.say(
                    f"{state.book.names[company]} is over the limit of {limit}, "
                    f"and loses {trains_named(lost)}."
                )


def pay_dividends(state: State, seat: int, log: Log | None) -> None:
    """A payout counts, and is taxed, even if nobody earns anything."""
    _, income, owed, state.cash = settle(state)
    state.payouts += 1
    if log:
        results = [
            f"{player} earns {money(earned)} and is taxed {money(tax)}"
            for player, earned, tax in zip(state.players, income, owed, strict=True)
        ]
        sentence = f"{state.players[seat]} calls payout {state.payouts}: {'; '.join(results)}."
        log.say(sentence, "payout", str(state.payouts))
        for player, earned, tax in zip(state.players, income, owed, strict=True):
            log.pay(BANK, ledger.player(player), earned, "dividend")
            log.pay(ledger.player(player), BANK, tax, "tax")
    if state.grace:
        _use_grace(state, log)
    if state.payouts == state.book.setup.payouts:
        _end(state, "last payout", log)


def _use_grace(state: State, log: Log | None) -> None:
    over = [train for train, left in state.grace if left == 1]
    state.grace = tuple((train, left - 1) for train, left in state.grace if left > 1)
    lost = [train for company in state.companies for train in company.rusting if train in over]
    state.scrapped += len(lost)
    state.companies = tuple(
        company._replace(rusting=tuple(train for train in company.rusting if train not in over))
        for company in state.companies
    )
    if log and lost:
        log.say(f"Grace is over for {trains_named(lost)}.", "rust", f"{listing(over)}s leave")


def _close(state: State, ending: str, log: Log | None) -> None:
    if state.book.tax.closing:
        owed = taxes(state.cash, [0] * len(state.cash), state.book.tax)
        state.cash = tuple(cash - tax for cash, tax in zip(state.cash, owed, strict=True))
        if log:
            paid = [f"{player} pays {money(tax)}" for player, tax in zip(state.players, owed, strict=True)]
            log.say(f"Closing tax: {listing(paid)}.")
            for player, tax in zip(state.players, owed, strict=True):
                log.pay(ledger.player(player), BANK, tax, "closing tax")
    _end(state, ending, log)


def _end(state: State, ending: str, log: Log | None) -> None:
    state.seat, state.ending = None, ending
    if log:
        log.say(f"That was the {ending}, so the game ends. Shares are worth nothing now.")


def trains_named(trains: Iterable[int]) -> str:
    """`a 2-train`, `an 8-train`, `three 2-trains and a 3-train`."""
    return listing(
        count(copies, f"{train}-train", words=True)
        if copies > 1
        else f"a{'n' * (train in (8, 11, 18))} {train}-train"
        for train, copies in Counter(trains).items()
    )
