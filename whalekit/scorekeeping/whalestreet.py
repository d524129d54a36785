"""Keeping score at Whale Street. Only cards that are shown are recorded, and even those need not be."""

from collections.abc import Mapping, Sequence
from copy import copy as shallow
from itertools import pairwise
from typing import Any

from whalekit.core.errors import IllegalMove, PositionError
from whalekit.core.game import Game, assumed_about, ranks
from whalekit.core.ledger import Log
from whalekit.core.rules import Rules
from whalekit.core.text import listing
from whalekit.core.tuples import put
from whalekit.scorekeeping import street_entries as entries
from whalekit.scorekeeping.keeper import CASH, Entry, Field, Keeper, Kind
from whalekit.scorekeeping.street_entries import StreetTally
from whalekit.whalestreet import hidden, positions, results, rounds
from whalekit.whalestreet.hands import UNKNOWN
from whalekit.whalestreet.moves import company_number
from whalekit.whalestreet.state import PHASES, copy

_STAGES = {  # of the entries that belong to one
    **dict.fromkeys((*entries.TRADES, "end trading"), "trade"),
    **dict.fromkeys(("draw", "market", "cards", "earnings", "ranking"), "research"),
    **dict.fromkeys(("dividend", "end round"), "dividend"),
}


class StreetKeeper(Keeper[StreetTally]):
    name = "whalestreet"
    examples = "Ann buy 2, draw 2, cards 2 b3 r7 or dividend 2 4"
    kinds: Mapping[str, Kind] = {
        **CASH,
        "treasury": Kind("Correct a treasury", company=True, value="money on the table"),
        "price": Kind("Correct a share price", company=True, value="price on the track"),
        "control": Kind("Say who runs a company, on a tie", True, True),
        "buy": Kind("Buy from the company, at any price", True, True, "price paid", optional=True),
        "buy pool": Kind("Buy from the pool, at any price", True, True, "price paid", optional=True),
        "sell": Kind("Sell, at any price", True, True, "price received", optional=True),
        "end trading": Kind("End trading"),
        "draw": Kind("Draw a card, at any cost", company=True, value="cost", optional=True),
        "table": Kind("Name the earnings table", value="unused company's number"),
        "market": Kind("Show the market", value="middle cards"),
        "cards": Kind("Show a company's cards", company=True, value="face-up cards, or none"),
        "earnings": Kind("Pay earnings by the cards"),
        "ranking": Kind("Pay earnings by your own ranking", value="company numbers, best first"),
        "dividend": Kind("Pay a dividend", company=True, value="amount a share"),
        "end round": Kind("End the round"),
    }

    def company_choices(self, rules: Rules) -> tuple[dict[str, str], list[str]]:
        book = rules.book
        usual = book.setup.chosen or sorted(book.companies)[: book.setup.companies]
        return {str(number): each.name for number, each in book.companies.items()}, [*map(str, usual)]

    def set_up(self, rules: Rules, players: tuple[str, ...], companies: Sequence[str]) -> StreetTally:
        book = rules.book
        numbers = {company_number(book, typed) for typed in companies}
        if len(numbers) != book.setup.companies:
            raise PositionError(f"Choose the {book.setup.companies} companies in play, not {len(numbers)}.")
        tally = StreetTally(rounds.start(book, players, 0, tuple(numbers)), ())
        tally.state.tables = ()
        entries.forget_round(tally)
        return tally

    def resume(self, game: Game) -> tuple[StreetTally, list[str]]:
        state, typed = hidden.hide(game.state, None), game.start.position or {}
        middle = state.market[:-1] if "market" in typed else (UNKNOWN,) * state.book.research.market
        state.market, state.discards, state.standings = (*middle, UNKNOWN), (), ()
        tally = StreetTally(state, (0,) * len(state.numbers))
        tally.shown = frozenset(c for c in range(len(state.numbers)) if entries.face_up(state, c))
        if "table" in typed:
            tally.table = state.tables[-1]
        else:
            state.tables = state.tables[:-1]
        if state.stage == "research":
            tally.draws = put(tally.draws, state.queue[0], state.draws)
        if state.stage in ("research", "earnings"):
            state.stage, state.queue, state.draws = "research", (), 0
        state.passed = frozenset()
        return tally, assumed_about(game, "players", "round", "majority")

    def companies(self, tally: StreetTally) -> dict[str, str]:
        return {str(number): tally.state.name(c) for c, number in enumerate(tally.state.numbers)}

    def fields(self, tally: StreetTally) -> tuple[list[Field], list[Field]]:
        state = tally.state
        general = [
            Field("round", "Round", [str(number + 1) for number in range(state.book.setup.rounds)]),
            Field("phase", "Phase", ["trading", "operations", "dividends"]),
        ]
        own = [Field("price", "price"), Field("treasury", "treasury"), Field("pool", "in the pool")]
        return general, [*own, Field("majority", "run by, if tied", ["", *state.players])]

    def apply(self, tally: StreetTally, entry: Entry, log: Log) -> None:
        state = tally.state
        company = state.numbers.index(int(entry.company)) if entry.company else 0
        if state.seat is None and entry.verb != "price":
            raise IllegalMove("The game is over.")
        if (stage := _STAGES.get(entry.verb, state.stage)) != state.stage:
            raise IllegalMove(f"That belongs to {PHASES[stage]}, and the round is at {PHASES[state.stage]}.")
        entries.HANDLERS[entry.verb](tally, entry, company, log)

    def position(self, tally: StreetTally) -> dict[str, Any]:
        if tally.state.stage == "dividend" and not tally.state.queue:  # nothing is left of this round
            tally = shallow(tally)
            tally.state = copy(tally.state)
            entries.end_round(tally, Entry("end round"), 0, Log())
            if tally.state.seat is None:
                raise PositionError("Only the final count is left, so the game has no position.")
        state = copy(tally.state)
        state.tables += () if tally.table else (0,)
        if state.stage == "research":  # the companies before the last to draw have had their turn
            order = rounds.acting_order(state)
            state.queue = tuple(company for company in order if tally.draws[company])[-1:]
            state.draws = sum(tally.draws[company] for company in state.queue)
            state.stage = "research" if entries.still_missing(tally) else "earnings"
        position = positions.describe(state)
        unknown = ["to_act", "reserve", "discards", *["table"] * (tally.table is None)]
        for key in unknown + ["market"] * (UNKNOWN in state.market[:-1]):
            position.pop(key, None)
        return position

    def for_analysis(self, tally: StreetTally) -> tuple[dict[str, Any], list[str]]:
        position, assumed, state = self.position(tally), [], tally.state
        blank = [each for each in position["companies"].values() if not each["face_up"] + each["face_down"]]
        for each in blank:
            each["face_down"] = ["?", "?"]
        if blank:
            assumed.append("A company whose cards are not entered has two, face down.")
        if len(blank) < len(position["companies"]):
            assumed.append("A company has no cards but those entered.")
        if position["phase"] == "trading":
            assumed.append("Nobody has passed.")
        if state.queue and state.queue != rounds.acting_order(state)[-len(state.queue) :]:
            assumed.append(f"Every company from {state.name(state.queue[0])} on may still pay a dividend.")
        return position, assumed

    def pad(self, tally: StreetTally, seat: int) -> dict[str, Any]:
        state, every = tally.state, range(len(tally.state.numbers))
        worths, missing = state.net_worths(), entries.still_missing(tally)
        standings = results.standings(state) if state.stage == "research" and not missing else state.standings
        return {
            "phases": PHASES,
            "worths": worths,
            "holdings": [worth - cash for worth, cash in zip(worths, state.cash, strict=True)],
            "ranks": ranks(worths),
            "order": list(dict.fromkeys((*rounds.acting_order(state), *every))),
            "trades": [
                [entries.trade_button(state, seat, verb, company) for verb in entries.TRADES]
                for company in every
            ],
            "draws": [
                (entries.draw_cost(tally, c), entries.draw_obstacle(state, c, entries.draw_cost(tally, c)))
                for c in every
            ],
            "cards": [entries.face_up(state, company) for company in every],
            "market": [card for card in state.market[:-1] if card != UNKNOWN],
            "tables": sorted([*rounds.unused_tables(state), *filter(None, [tally.table])]),
            "missing": listing(missing),
            "standings": standings,
            "ties": [
                f"{state.name(above.company)} over {state.name(below.company)}: "
                f"{results.reason(state, above, below)}."
                for above, below in pairwise(standings)
                if above.hand.cards and above.hand.kind == below.hand.kind
            ],
            "options": {company: entries.dividend_buttons(state, company) for company in state.queue},
            "paid": {
                company: (each, entries.who_gets(state, company, each)) for company, each in tally.dividends
            },
            "caveat": ("companies.*", "track.*", "deck.ladder"),
        }


KEEPER = StreetKeeper()
