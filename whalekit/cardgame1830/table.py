"""The game as it is drawn, and each move as a button with its consequence."""

from whalekit.cardgame1830 import actions, moves
from whalekit.cardgame1830.dividends import per_share, settle
from whalekit.cardgame1830.moves import NULL, TITLES
from whalekit.cardgame1830.rulebook import CARDS
from whalekit.cardgame1830.state import State, copy
from whalekit.core.display import render
from whalekit.core.moves import Move, spread
from whalekit.core.text import count, listing, money


def board(seen: State, seat: int | None, *, cards: bool = True) -> str:
    """The board. Without `cards` there is no row, hand or turn, as when keeping score."""
    return render("cardgame1830/board.html", s=seen, seat=seat, paid=settle(seen), titles=TITLES, cards=cards)


def buttons(seen: State) -> list[tuple[str, str, Move]]:
    book, legal = seen.book, moves.legal_moves(seen)
    if seen.stage == "keep":
        return [
            ("Keep these; the rest go into the deck", move.target.title().replace(" ", ", "), move)
            for move in legal
        ]
    if seen.stage == "bid":
        bids = [("Auction", f"Bid {money(int(move.target))}", move) for move in spread(legal[1:])]
        return [("Auction", "Pass", moves.PASS), *bids]
    if seen.stage == "choose":
        return [("Free share", move.target, move) for move in book.moves["choose"]]
    if seen.stage == "take":
        return [("Take from the row", TITLES[move.target], move) for move in legal]
    held = [card for card in CARDS if card in seen.hands[seen.seat or 0]]
    plays = [(TITLES[card], move.target, move) for card in held for move in book.moves.get(card, ())]
    pay = [(TITLES["dividend"], "Pay now", moves.DIVIDEND)] * ("dividend" in held)
    return [
        *pay,
        *plays,
        *(("Null action: discard with no effect", TITLES[card], NULL[card]) for card in held),
    ]


def preview(seen: State, move: Move) -> str:
    seat, (verb, target) = seen.seat or 0, move
    if verb == "keep":
        return ""
    if verb in ("pass", "bid"):
        left = money(seen.cash[seat] - int(target or 0))
        return f"leaves {left} if it wins" if target else "out of the auction for good"
    if verb == "take":
        uses = moves.plays(seen, seat, target)
        if target == "dividend":
            return f"if played now: {consequence(seen, seat, uses[0])}"
        return (
            f"could be used on {listing((use.target for use in uses), 'or')}" if uses else "no use just now"
        )
    if verb == "null":
        return "no payout and no tax" if target == "dividend" else "nothing happens"
    return consequence(seen, seat, move)


def consequence(before: State, seat: int, move: Move) -> str:
    """What an action would do, found by doing it."""
    after = copy(before)
    actions.perform(after, seat, move, None)
    book, parts = before.book, []
    if move.verb == "dividend":
        changes = zip(before.players, before.cash, after.cash, strict=True)
        parts.append(", ".join(f"{player} {money(new - old, sign=True)}" for player, old, new in changes))
        parts[0] += " after tax"
    elif move.verb in ("share", "choose"):
        company = book.index[move.target]
        price = f"costs {money(before.prices[company] or 0)}"
        pays = f"pays {money(per_share(before.companies[company], before.phase.rate))} now"
        room = f"room for {count(book.charters[company].stations, 'station')}"
        parts += [room] if move.verb == "choose" else [price, pays]
    else:
        if after.era != before.era:
            parts.append(f"starts {book.era_names[after.era]}")
        for old in book.rusts(after.era) if after.era != before.era else ():
            if lost := [train for has in before.companies for train in has.trains if train == old.train]:
                delay = f" after {count(old.grace, 'more payout')}" if old.grace else ""
                parts.append(f"rusts {actions.trains_named(lost)}{delay}")
        parts += _dividend_changes(before, after) or [_no_gain(after, book.index[move.target])]
    return "; ".join([*parts, *["ends the game"] * bool(after.ending)])


def _dividend_changes(before: State, after: State) -> list[str]:
    changes = zip(before.book.names, settle(before).per_share, settle(after).per_share, strict=True)
    return [
        f"{name} {'rises' if new > old else 'falls'} from {money(old)} to {money(new)} a share"
        for name, old, new in sorted(changes, key=lambda change: change[2] - change[1])
        if old != new
    ]


def _no_gain(state: State, company: int) -> str:
    has = state.companies[company]
    lacks = "trains" if has.stations > sum(has.running) else "stations"
    return f"still {money(per_share(has, state.phase.rate))} a share: too few {lacks}"
