"""Keeping score at 1830 Cardgame.

A company may be known only by its train total. Every fleet with that total is then followed through each
entry, and the table is asked which it is only when they come to differ.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import sub
from typing import Any

from whalekit.cardgame1830 import actions, positions, table, turns
from whalekit.cardgame1830.actions import trains_named
from whalekit.cardgame1830.dividends import settle
from whalekit.cardgame1830.state import Company, State, copy
from whalekit.core import ledger, limits, text
from whalekit.core.checking import checked
from whalekit.core.engine import Assumption
from whalekit.core.errors import IllegalMove, PositionError
from whalekit.core.game import Game, assumed_about
from whalekit.core.ledger import BANK, Event, Log
from whalekit.core.moves import Move
from whalekit.core.rules import Rules
from whalekit.core.text import count, money
from whalekit.core.tuples import add, put
from whalekit.scorekeeping.keeper import CASH, Entry, Field, Keeper, Kind, Tally, amount

SETTING_UP, PLAYING = "choose", "take"


@dataclass
class RailTally(Tally):
    """`doubts` has each fleet that a company may hold, where there are several. The state holds the first."""

    state: State
    doubts: Mapping[int, tuple[Company, ...]] = field(default_factory=dict)
    handed: tuple[int, ...] = ()  # the net amounts of the last payout, by seat


class RailKeeper(Keeper[RailTally]):
    name = "cardgame1830"
    examples = "Ann share PRR, station B&O, train PRR or pay"
    kinds: Mapping[str, Kind] = {
        **CASH,
        "share": Kind("Buy a share, at any price", True, True, "price paid", optional=True),
        "station": Kind("Build a station", company=True),
        "train": Kind("Buy a train", company=True),
        "pay": Kind("Pay dividends"),
        "free share": Kind("Take a free share", True, True),
        "auction": Kind("Pay for the first turn", player=True, value="winning bid"),
        "stations": Kind("Correct a company's stations", company=True, value="number of stations"),
        "trains": Kind("Correct a company's trains", company=True, value="trains, as 2+3 or none"),
        "train total": Kind("Give only a company's train total", company=True, value="total"),
        "trains left": Kind("Correct the trains for sale", value="number left of this phase's type"),
    }

    def set_up(self, rules: Rules, players: tuple[str, ...], companies: Sequence[str]) -> RailTally:
        state = turns.start(rules.book, players, 0)
        state.stage = SETTING_UP if rules.book.setup.free_shares else PLAYING
        return RailTally(state)

    def resume(self, game: Game) -> tuple[RailTally, list[str]]:
        tally, typed = RailTally(copy(game.state)), game.start.position or {}
        state = tally.state
        state.stage, state.seat, state.bid = PLAYING, 0, 0
        totals = {
            state.book.index[text.lookup(name, state.book.names, "company")]: entry["train_total"]
            for name, entry in typed["companies"].items()
            if "train_total" in entry and not entry["trains"]
        }
        for company, total in totals.items():
            _hold(tally, company, _fleets(state, company, total, unsure=list(totals)))
        return tally, assumed_about(game, "payouts", "trains_left", "grace_left")

    def companies(self, tally: RailTally) -> dict[str, str]:
        return {name: name for name in tally.state.book.names}

    def fields(self, tally: RailTally) -> tuple[list[Field], list[Field]]:
        general = [
            Field("phase", "Phase", tally.state.book.era_names),
            Field("trains_left", "Trains of that phase still for sale"),
            Field("payouts", "Payouts made"),
        ]
        own = [Field("stations", "stations"), Field("trains", "trains", example="2+3")]
        return general, [*own, Field("train_total", "or their total")]

    def apply(self, tally: RailTally, entry: Entry, log: Log) -> None:
        state = tally.state
        if state.ending:
            raise IllegalMove(actions.obstacle(state, 0, Move("dividend")))
        if entry.verb in ("share", "free share"):
            _share(state, entry, log)
        elif entry.verb == "auction":
            _auction(state, entry, log)
        elif entry.verb in ("station", "train", "pay"):
            _act(tally, Move("dividend" if entry.verb == "pay" else entry.verb, entry.company), log)
        else:
            _correct(tally, entry, log)

    def position(self, tally: RailTally) -> dict[str, Any]:
        position = positions.describe(tally.state)
        del position["to_act"]
        for company, (first, *_) in tally.doubts.items():
            if not first.rusting:  # a total cannot say that some of it is in its grace
                name = tally.state.book.names[company]
                position["companies"][name] = {"stations": first.stations, "train_total": sum(first.trains)}
        return position

    def guesses(self, tally: RailTally) -> list[Assumption]:
        names = tally.state.book.names
        return [
            Assumption("train_total", f"{names[company]}'s trains are {trains_named(first.running)}.")
            for company, (first, *_) in tally.doubts.items()
        ]

    def question(self, tally: RailTally) -> tuple[str, list[tuple[str, Entry]]] | None:
        for company, fleets in tally.doubts.items():
            if len({(sum(each.trains), sum(each.rusting)) for each in fleets}) > 1:
                name = tally.state.book.names[company]
                answers = [
                    (
                        trains_named(each.running) or "no trains",
                        Entry("trains", "", name, "+".join(map(str, each.running)) or "none"),
                    )
                    for each in fleets
                ]
                lead = f"Only the total of {name}'s trains was known, and now it matters which they were."
                return f"{lead} What does {name} have left?", answers
        return None

    def pad(self, tally: RailTally, seat: int) -> dict[str, Any]:
        state = tally.state
        free = [
            state.stage == SETTING_UP and sum(held) < state.book.setup.free_shares for held in state.shares
        ]
        rows = [
            {
                "name": name,
                "total": sum(state.companies[company].running) if company in tally.doubts else None,
                "shares": [
                    (
                        Entry("free share" if is_free else "share", player, name),
                        actions.obstacle(state, buyer, Move("choose" if is_free else "share", name)),
                    )
                    for buyer, (player, is_free) in enumerate(zip(state.players, free, strict=True))
                ],
                **{
                    verb: (Entry(verb, "", name), *_preview(tally, Move(verb, name)))
                    for verb in ("station", "train")
                },
            }
            for company, name in enumerate(state.book.names)
        ]
        paid = settle(state)
        return {
            "rows": rows,
            "paid": paid,
            "net": list(map(sub, paid.after, state.cash)),
            "choosing": [player for player, is_free in zip(state.players, free, strict=True) if is_free],
            "auction": state.bid < 0 and (any(free) or not state.turns),
            "pay": Entry("pay"),
            "caveat": ("prices.*", "phases.*.rate", "tax.*"),
        }


def _share(state: State, entry: Entry, log: Log) -> None:
    seat, company = state.players.index(entry.player), state.book.index[entry.company]
    price = ours = state.prices[company]
    if ours is not None and (entry.value or entry.verb == "free share"):
        price = amount(entry, "The price") if entry.value else 0
    if reason := actions.share_obstacle(state, seat, company, price):
        raise IllegalMove(reason)
    actions.buy_share(state, seat, company, price or 0, log)
    if entry.value and price != ours:
        log.say(f"The price table says {money(ours or 0)}.")
    if min(map(sum, state.shares)) >= state.book.setup.free_shares:
        state.stage = PLAYING


def _auction(state: State, entry: Entry, log: Log) -> None:
    if state.bid >= 0:
        raise IllegalMove("The auction is over.")
    state.first = state.players.index(entry.player)
    state.bid = amount(entry, f"{entry.player}'s bid", state.cash[state.first])
    state.cash = add(state.cash, state.first, -state.bid)
    log.say(f"{entry.player} pays {money(state.bid)} to go first.")
    log.pay(ledger.player(entry.player), BANK, state.bid, "auction")


def _supposing(state: State, company: int, has: Company) -> State:
    supposed = copy(state)
    supposed.companies = put(state.companies, company, has)
    return supposed


def _hold(tally: RailTally, company: int, fleets: Sequence[Company]) -> None:
    """Record each fleet that the company may hold."""
    fleets = tuple(dict.fromkeys(fleets))
    tally.state.companies = put(tally.state.companies, company, fleets[0])
    others = {each: doubt for each, doubt in tally.doubts.items() if each != company}
    tally.doubts = {**others, company: fleets} if len(fleets) > 1 else others


def _act(tally: RailTally, move: Move, log: Log) -> None:
    """Do the action, and do it to each doubtful fleet. One that leaves no room for a train is ruled out."""
    state, before = tally.state, copy(tally.state)
    if reason := actions.obstacle(state, 0, move):  # the first fleet has the fewest trains
        raise IllegalMove(reason)
    actions.perform(state, 0, move, log)
    if move.verb == "dividend":
        tally.handed = tuple(map(sub, state.cash, before.cash))
    _reword(before, state, move, bool(tally.doubts), log)
    for company, fleets in tally.doubts.items():
        supposed = [_supposing(before, company, has) for has in fleets]
        possible = [each for each in supposed if not actions.obstacle(each, 0, move)]
        for each in possible:
            actions.perform(each, 0, move, None)
        _hold(
            tally,
            company,
            sorted((each.companies[company] for each in possible), key=lambda has: len(has.trains)),
        )
        state.grace = tuple(sorted({*state.grace, *(left for each in possible for left in each.grace)}))


def _reword(before: State, after: State, move: Move, unsure: bool, log: Log) -> None:
    """Nobody records who played the card; and trains that are in doubt cannot be counted."""
    first, *rest = log.events
    if move.verb == "dividend":
        paid = settle(before)
        results = [
            f"{player} {money(earned - tax, sign=True)} (earns {money(earned)}, tax {money(tax)})"
            for player, earned, tax in zip(before.players, paid.income, paid.tax, strict=True)
        ]
        sentence = f"Payout {after.payouts}: {'; '.join(results)}."
    elif move.verb == "station":
        stations = after.companies[after.book.index[move.target]].stations
        sentence = f"{move.target} builds a station: it has {stations}."
    else:
        sentence = f"{move.target} gets {trains_named([after.phase.train])}."
    if unsure and after.era != before.era:
        rest = [event for event in rest if event.kind == "phase"] + [
            Event(f"That rusts the {old.train}-trains.", "rust", f"{old.train}s rust")
            for old in after.book.rusts(after.era)
        ]
    log.events = [first._replace(text=sentence), *rest]


def _preview(tally: RailTally, move: Move) -> tuple[str, str]:
    """Why an action is blocked, and otherwise what it would do, if that is certain."""
    reason = actions.obstacle(tally.state, 0, move)
    return reason, "" if reason or tally.doubts else table.consequence(tally.state, 0, move)


def _fleets(state: State, company: int, total: int, unsure: Sequence[int]) -> list[Company]:
    """Each fleet with this total, for which the companies whose trains are known leave enough cards."""
    known = [train for each, has in enumerate(state.companies) if each not in unsure for train in has.running]
    spare = {phase.train: phase.cards - known.count(phase.train) for phase in state.book.eras}
    return [
        Company(state.companies[company].stations, way)
        for way in positions.fleets(state, total)
        if all(way.count(train) <= spare[train] for train in way)
    ]


def _correct(tally: RailTally, entry: Entry, log: Log) -> None:
    """The corrected figure is checked as a position's would be."""
    state, name = tally.state, entry.company
    position: dict[str, Any] = {**positions.describe(state), "grace_left": None}
    for company in tally.doubts:
        position["companies"][state.book.names[company]]["trains"] = []
    if entry.verb == "trains left":
        position["trains_left"] = left = amount(entry, "The number left", limits.RULE_VALUE)
        state.bought = _checked(state, position).bought
        log.say(f"Corrected: {count(left, f'{state.phase.train}-train', words=True)} still for sale.")
    elif entry.verb == "stations":
        stations, company = amount(entry, "Stations", limits.RULE_VALUE), state.book.index[name]
        position["companies"].setdefault(name, {})["stations"] = stations
        _checked(state, position)
        fleets = tally.doubts.get(company, [state.companies[company]])
        _hold(tally, company, [has._replace(stations=stations) for has in fleets])
        log.say(f"Corrected: {name} has {count(stations, 'station')}.")
    else:
        _correct_trains(tally, entry, position, log)
    state.scrapped = state.bought - sum(len(has.running) for has in state.companies)


def _correct_trains(tally: RailTally, entry: Entry, position: dict[str, Any], log: Log) -> None:
    state, name, company = tally.state, entry.company, tally.state.book.index[entry.company]
    typed = [] if text.fold(entry.value) in ("none", "0") else entry.value
    stated = {"trains": typed} if entry.verb == "trains" else {"train_total": entry.value}
    position["companies"][name] = {"stations": state.companies[company].stations, **stated}
    found = _checked(state, {**position, "trains_left": None})
    has = found.companies[company]
    if entry.verb == "trains":
        _hold(tally, company, [has])
        log.say(f"{name} has {trains_named(has.running) or 'no trains'}.")
    else:
        _hold(tally, company, _fleets(state, company, sum(has.trains), unsure=[company, *tally.doubts]))
        log.say(f"{name}'s trains total {sum(has.trains)}.")
    state.grace = tuple(sorted({**dict(found.grace), **dict(state.grace)}.items()))
    # Trains that are surely in play cannot be for sale too.
    fleets = tally.doubts.get(company, [has])
    spared = has.trains.count(state.phase.train) - min(
        each.trains.count(state.phase.train) for each in fleets
    )
    if found.bought - spared > state.bought:
        state.bought = found.bought - spared
        log.say(f"That leaves {state.trains_left(state.era)} of the {state.phase.train}-trains for sale.")


def _checked(state: State, position: dict[str, Any]) -> State:
    try:
        return positions.resume(state.book, checked(positions.Position, position, PositionError), 0)[0]
    except PositionError as error:
        raise IllegalMove(f"That cannot be: {error.cause}.") from None


KEEPER = RailKeeper()
