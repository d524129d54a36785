"""The shape of the figures in `data/rules/whale-street.toml`, and which of them can work together."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Annotated

from whalekit.core import limits, text
from whalekit.core.checking import About, Amount, Checked, Name, between, one_of, several
from whalekit.core.errors import RulesError
from whalekit.core.moves import Move
from whalekit.whalestreet.hands import KINDS, Card

ABILITIES = {
    "none": "no ability",
    "softer falls": "price falls at earnings are smaller by {}",
    "extra profit": "{} more profit at every earnings",
    "steady on sale": "a sale lowers its price by {} step less",
    "cheaper draws": "every draw costs {} less",
    "interest": "between rounds, gains 1 for every {} in its treasury",
    "extra slots": "has {} more slot for cards",
    "extra rise": "rises {} more when it ranks first",
    "wins ties": "wins ties that would go by company number",
}
Number = Annotated[int, between(1, 99)]
_WORDS = "[,;、>]"


@dataclass(frozen=True)
class Charter(Checked):
    name: Name
    price: Annotated[int, between(1), About("start price")]
    steps: Annotated[
        tuple[Annotated[int, between(-limits.RULE_VALUE)], ...],
        several(1, 10),
        About("price steps, 1st to last"),
    ]
    profits: Annotated[tuple[Amount, ...], several(1, 10), About("profits, 1st to last")]


@dataclass(frozen=True)
class Ability(Checked):
    kind: Annotated[str, one_of("ability", *ABILITIES), About(choices=lambda _: list(ABILITIES))]
    amount: Amount = 1

    def __str__(self) -> str:
        return ABILITIES[self.kind].format(self.amount)


@dataclass(frozen=True)
class Track(Checked):
    prices: Annotated[tuple[Annotated[int, between(1)], ...], several(1, 100)]
    trade_steps: Annotated[Amount, About("steps a trade moves it")]


@dataclass(frozen=True)
class Deck(Checked):
    colours: Annotated[tuple[Name, ...], several(1, 8, _WORDS)]
    numbers: Annotated[tuple[Number, ...], several(1, 20)]
    ladder: Annotated[
        tuple[Annotated[str, one_of("hand", *KINDS)], ...], several(6, 6, _WORDS), About("hands, best first")
    ]


@dataclass(frozen=True)
class Research(Checked):
    first_draw: Annotated[Amount, About("cost of the first draw")]
    increase: Annotated[int, between(1), About("each next draw, more by")]
    slots: Annotated[int, between(2, 6), About("slots per company")]
    market: Annotated[int, between(3, 6), About("middle market cards")]


@dataclass(frozen=True)
class Setup(Checked):
    cash: Annotated[tuple[Amount, ...], several(3, 8), About("starting cash, by seat")]
    rounds: Annotated[int, between(1, 8)]
    income: Annotated[Amount, About("income between rounds")]
    shares: Annotated[int, between(1, 20), About("shares per company")]
    companies: Annotated[int, between(2, 10), About("companies in play")]
    chosen: Annotated[tuple[Number, ...], several(0, 10), About("which (blank: at random)")]
    first_sale_round: Annotated[int, between(1), About("first round with selling")]


@dataclass(frozen=True)
class Options(Checked):
    straight_to_market: Annotated[bool, About("a draw may always go to the market")]
    divide_by_all_shares: Annotated[bool, About("dividend cap counts all shares")]
    abilities: Annotated[bool, About("advanced mode: abilities on")]


@dataclass(frozen=True, eq=False)
class Book(Checked):
    """The figures, and tables worked out from them. A company goes by its number."""

    companies: Annotated[
        dict[Number, Charter],
        several(3, 20),
        About(
            "Companies and earnings tables",
            "The back of an unused company is a round's earnings table. Add a company by its number.",
            new_row=lambda last: {**last, "name": "New company"},
        ),
    ]
    track: Annotated[Track, About("Price track", "Every price on the track, lowest first.")]
    deck: Annotated[Deck, About("Deck and hands", "One card of each number in each colour.")]
    abilities: Annotated[
        dict[Number, Ability],
        About(
            "House abilities", "Ours, not the published ones. Used only in advanced mode.", keys="companies"
        ),
    ]
    research: Annotated[Research, About("Research")]
    setup: Annotated[Setup, About("Set-up")]
    options: Annotated[Options, About("Options")]

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(Card(colour, number) for colour in self.deck.colours for number in self.deck.numbers)

    @cached_property
    def powers(self) -> dict[tuple[int, str], int]:
        return {(number, ability.kind): ability.amount for number, ability in self.abilities.items()}

    def power(self, number: int, kind: str) -> int:
        """The amount of a company's ability of this kind: 0 if it has another, or abilities are off."""
        return self.powers.get((number, kind), 0) if self.options.abilities else 0

    def slots(self, number: int) -> int:
        return self.research.slots + self.power(number, "extra slots")

    def draw_cost(self, number: int, drawn: int) -> int:
        """The cost of a company's next draw, when it has drawn this many in the round."""
        return max(
            0, self.research.first_draw + self.research.increase * drawn - self.power(number, "cheaper draws")
        )

    def interest(self, number: int, treasury: int) -> int:
        """What a company's treasury gains between rounds."""
        every = self.power(number, "interest")
        return treasury // every if every else 0

    def moved(self, place: int, steps: int) -> int:
        """A place on the price track after a move, which stops at the ends."""
        place, top = place + steps, len(self.track.prices) - 1
        return 0 if place < 0 else top if place > top else place

    @cached_property
    def trades(self) -> dict[int, tuple[Move, Move, Move]]:
        """For each company: buy from it, buy from the pool, and sell."""
        return {
            n: (Move("buy", str(n)), Move("buy pool", str(n)), Move("sell", str(n))) for n in self.companies
        }


def check(book: Book) -> None:
    """Refuse figures that cannot be played."""
    setup, deck, prices = book.setup, book.deck, book.track.prices
    if any(low >= high for low, high in pairwise(prices)):
        raise RulesError("each price must be higher than the one before", ("track", "prices"))
    lists = {
        ("deck", "colours"): deck.colours,
        ("deck", "numbers"): deck.numbers,
        ("deck", "ladder"): deck.ladder,
    }
    for path, items in {**lists, ("setup", "chosen"): setup.chosen}.items():
        if twice := text.repeated(map(str, items)):
            raise RulesError(f"{twice} is listed twice", path)
    if any(char.isdigit() or char in "?+/,;、" for colour in deck.colours for char in text.tidy(colour)):
        raise RulesError("a colour is a word, with no digits or punctuation", ("deck", "colours"))
    if twice := text.repeated(charter.name for charter in book.companies.values()):
        raise RulesError(f"two companies are called {text.quoted(twice)}", ("companies",))
    for number, charter in book.companies.items():
        if text.fold(charter.name) in {str(other) for other in book.companies} - {str(number)}:
            raise RulesError("is another company's number", ("companies", str(number), "name"))
        if charter.price not in prices:
            raise RulesError(
                f"{charter.price} is not on the price track", ("companies", str(number), "price")
            )
        for key, column in (("steps", charter.steps), ("profits", charter.profits)):
            if len(column) < setup.companies:
                cause = f"needs a figure for each of {setup.companies} ranks, not {len(column)}"
                raise RulesError(cause, ("companies", str(number), key))
    for number, ability in book.abilities.items():
        if ability.kind == "interest" and ability.amount < 2:
            raise RulesError("interest is 1 for every 2 or more", ("abilities", str(number), "amount"))
        if ability.kind == "extra slots" and ability.amount > 3:
            raise RulesError("a company can have at most 3 extra slots", ("abilities", str(number), "amount"))
    if len(book.companies) < setup.companies + setup.rounds:
        cause = f"{setup.companies} in play and a table for each of {text.count(setup.rounds, 'round')}"
        raise RulesError(f"{len(book.companies)} companies are too few for {cause}", ("setup", "rounds"))
    if setup.chosen and len(setup.chosen) != setup.companies:
        raise RulesError(f"name all {setup.companies} companies in play, or none", ("setup", "chosen"))
    if strangers := set(setup.chosen) - set(book.companies):
        raise RulesError(f"there is no company {min(strangers)}", ("setup", "chosen"))
    needed = sum(sorted(map(book.slots, book.companies))[-setup.companies :]) + book.research.market + 2
    if len(book.cards) < needed:
        cause = (
            f"a deck of {len(book.cards)} cards is too small: the slots, the market and a draw need {needed}"
        )
        raise RulesError(cause, ("deck", "numbers"))
