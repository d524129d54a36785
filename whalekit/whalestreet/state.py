"""Everything about a game of Whale Street at one moment."""

from dataclasses import dataclass, field
from operator import mul
from typing import NamedTuple

from whalekit.core.ledger import Account
from whalekit.core.tuples import copier
from whalekit.whalestreet.hands import Card, Hand
from whalekit.whalestreet.rulebook import Book

PHASES = {  # each stage of a round, and the phase that it is part of
    "trade": "trading",
    "research": "operations",
    "place": "operations",
    "reveal": "operations",
    "earnings": "earnings",
    "dividend": "dividends",
}


class Slot(NamedTuple):
    card: Card
    face_up: bool


Slots = tuple[Slot | None, ...]


class Standing(NamedTuple):
    """One company's result at earnings."""

    company: int
    hand: Hand
    steps: int
    profit: int


@dataclass(slots=True, unsafe_hash=True)
class State:
    """Each field is immutable. A move copies the state once, changes the copy, and then leaves it alone.

    A `company` is an index into `numbers` and the tuples beside it.
    """

    book: Book = field(compare=False, repr=False)
    players: tuple[str, ...]
    seed: int
    cash: tuple[int, ...]
    shares: tuple[tuple[int, ...], ...]  # by seat, then company
    traded: tuple[tuple[int, ...], ...]  # this round, by seat, then company: 1 bought, -1 sold
    numbers: tuple[int, ...]  # lowest first
    precedence: tuple[int, ...]  # the order that breaks ties: by number, unless an ability says otherwise
    places: tuple[int, ...]  # on the price track
    treasuries: tuple[int, ...]
    unsold: tuple[int, ...]
    pool: tuple[int, ...]
    majority: tuple[int | None, ...]
    slots: tuple[Slots, ...]
    market: tuple[Card, ...]  # the middle cards from the left, then the reserve
    deck: tuple[Card, ...]  # the top card is the last
    tables: tuple[int, ...]  # the earnings tables drawn so far; the last is this round's
    discards: tuple[Card, ...] = ()
    shuffles: int = 1
    seat: int | None = 0
    stage: str = "trade"
    turns: int = 0
    round: int = 1
    first: int = 0
    passed: frozenset[int] = frozenset()
    queue: tuple[int, ...] = ()  # companies yet to operate or pay; the first is acting
    draws: int = 0  # by the acting company
    drawn: Card | None = None  # waiting to be placed
    standings: tuple[Standing, ...] = ()  # from earnings until the round ends

    def price(self, company: int) -> int:
        return self.book.track.prices[self.places[company]]

    def name(self, company: int) -> str:
        return self.book.companies[self.numbers[company]].name

    def account(self, company: int) -> Account:
        return Account("company", self.name(company))

    def held(self, company: int) -> int:
        """Shares in players' hands."""
        return self.book.setup.shares - self.unsold[company] - self.pool[company]

    def net_worths(self) -> tuple[int, ...]:
        """Cash plus shares at their price. Treasuries count for nobody."""
        prices = [self.book.track.prices[place] for place in self.places]
        return tuple(
            [cash + sum(map(mul, held, prices)) for cash, held in zip(self.cash, self.shares, strict=True)]
        )


copy = copier(State)
