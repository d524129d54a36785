"""The game as it is drawn, and each move as a button with its consequence."""

from itertools import pairwise

from whalekit.core.display import render
from whalekit.core.moves import Move, spread
from whalekit.core.text import listing, money, ordinal
from whalekit.whalestreet import moves, outlook, research, results, trading
from whalekit.whalestreet.hands import UNKNOWN
from whalekit.whalestreet.state import PHASES, State, copy


def board(seen: State, seat: int | None, *, cards: bool = True) -> str:
    """The board. Without `cards` there is no deck or turn, as when keeping score."""
    known = seen.tables and UNKNOWN not in seen.market[:-1]
    standings = seen.standings or (results.standings(seen) if known else ())
    ties = [
        f"{seen.name(above.company)} and {seen.name(below.company)}: {results.reason(seen, above, below)}."
        for above, below in pairwise(standings)
        if above.hand.kind == below.hand.kind
    ]
    ranked = {each.company: (rank, each) for rank, each in enumerate(standings, 1)}
    return render(
        "whalestreet/board.html", s=seen, seat=seat, ranked=ranked, ties=ties, phases=PHASES, cards=cards
    )


def buttons(seen: State) -> list[tuple[str, str, Move]]:
    legal = moves.legal_moves(seen)
    if seen.stage == "trade":
        rows = [(seen.name(c), c, *seen.book.trades[number]) for c, number in enumerate(seen.numbers)]
        return [
            *(("Buy from the company", name, buy) for name, _, buy, _, _ in rows),
            *(("Buy from the pool", name, buy) for name, c, _, buy, _ in rows if seen.pool[c]),
            *(("Sell", name, sell) for name, c, _, _, sell in rows if seen.shares[seen.seat or 0][c]),
            ("Or", "Pass", moves.PASS),
        ]
    if seen.stage == "earnings":
        return [("Earnings", "Rank the companies", moves.EARNINGS)]
    if seen.stage == "dividend":
        return [("Dividend", f"{money(int(move.target))} a share", move) for move in spread(legal)]

    def label(move: Move) -> str:
        if move.target:
            slot = seen.slots[seen.queue[0]][int(move.target) - 1]
            return f"{move.verb.capitalize()} {slot.card if slot else ''}"
        return {"draw": "Draw a card", "keep": "Keep it", "market": "To the market", "done": "Finish"}[
            move.verb
        ]

    shown = legal if seen.stage == "place" else dict.fromkeys((moves.DRAW, *legal))
    return [(f"You drew {seen.drawn}" if seen.drawn else "Research", label(move), move) for move in shown]


def preview(seen: State, move: Move) -> str:
    verb, target = move
    if verb == "pass":
        return "no more trades for you this round"
    if seen.stage == "trade":
        return consequence(seen, seen.seat or 0, verb, seen.numbers.index(int(target)))
    if verb == "earnings":
        return f"order: {', '.join(seen.name(each.company) for each in results.standings(seen))}"
    company, after = seen.queue[0], copy(seen)
    if verb == "dividend":
        results.pay_dividend(after, company, int(target), None)
        changes = zip(seen.players, seen.cash, after.cash, strict=True)
        gets = listing(f"{player} gets {money(new - old)}" for player, old, new in changes if new > old)
        return f"{gets or 'nobody is paid'}; leaves {money(after.treasuries[company])}"
    if verb == "draw":
        now, cards = (
            outlook.prospect(outlook.showing_all(seen, company), company).rank,
            outlook.next_cards(seen),
        )
        helpful = sum(outlook.best_use(seen, company, card).rank < now for card in cards)
        return (
            f"costs {money(research.next_cost(seen, company))}; {helpful} of {len(cards)} cards lift its rank"
        )
    if seen.drawn:
        index = dict(zip(moves.legal_moves(seen), research.placings(seen, company), strict=True))[move]
        return f"with all revealed: {_standing(outlook.with_card(seen, company, seen.drawn, index))}"
    if verb == "reveal":
        research.reveal(after, company, int(target) - 1, None)
        return f"{_standing(outlook.prospect(after, company))}; the card is lost after this round"
    return _standing(outlook.prospect(seen, company))


def consequence(before: State, seat: int, verb: str, company: int) -> str:
    """What a trade would do, found by doing it."""
    after = copy(before)
    trading.trade(after, seat, verb, company, None)
    parts = [f"{'get' if verb == 'sell' else 'pay'} {money(before.price(company))}"]
    parts.append(f"price goes to {money(after.price(company))}")
    if (holder := after.majority[company]) != before.majority[company]:
        parts.append(f"{'nobody' if holder is None else after.players[holder]} then runs it")
    return "; ".join(parts)


def _standing(prospect: outlook.Prospect) -> str:
    return f"{ordinal(prospect.rank)} as things stand ({prospect.hand})"
