"""Technology cards, and the three-card poker hands that they make."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from whalekit.core import text
from whalekit.core.errors import WhalekitError

KINDS = ("straight flush", "three of a kind", "flush", "straight", "pair", "high card")
_OTHER_NAMES = {"藍": "blue", "青": "blue", "綠": "green", "緑": "green", "黃": "yellow", "黄": "yellow"}
_OTHER_NAMES |= {"紅": "red", "赤": "red"}


class Card(NamedTuple):
    colour: str
    number: int

    def __str__(self) -> str:
        return f"{self.colour} {self.number}" if self.colour else "?"

    def __repr__(self) -> str:
        return f"Card({str(self)!r})"


UNKNOWN = Card("", 0)


class Hand(NamedTuple):
    """Three cards. Hands of one kind are compared by `number` alone: the other cards never break a tie."""

    kind: str
    number: int  # the highest in the hand, but for a pair the pair's
    cards: tuple[Card, ...]

    def __str__(self) -> str:
        if self.kind in ("pair", "three of a kind"):
            return f"{'pair of' if self.kind == 'pair' else 'three'} {self.number}s"
        return f"{self.number} high" if self.kind == "high card" else f"{self.kind}, {self.number} high"


@lru_cache(maxsize=2**16)
def _rate(cards: tuple[Card, ...], ladder: tuple[str, ...]) -> tuple[int, int]:
    """The best rung that three cards qualify for, counted from the bottom, and their number on it."""
    low, middle, high = sorted(card.number for card in cards)
    flush = cards[0].colour == cards[1].colour == cards[2].colour
    straight = low + 1 == middle == high - 1
    if low == high:
        kind = "three of a kind"
    elif middle in (low, high):
        kind, high = "pair", middle
    else:
        kind = (
            ("straight flush" if straight else "flush") if flush else "straight" if straight else "high card"
        )
    return len(ladder) - ladder.index(kind), high


def best(cards: Sequence[Card], ladder: tuple[str, ...]) -> Hand:
    """The best three of three or more cards. Among equal hands, earlier cards are preferred."""
    ratings = {three: _rate(three, ladder) for three in combinations(cards, 3)}
    three = max(ratings, key=ratings.__getitem__)
    rung, number = ratings[three]
    return Hand(ladder[-rung], number, three)


def strength(hand: Hand, ladder: tuple[str, ...]) -> tuple[int, int]:
    """Greater is better."""
    return -ladder.index(hand.kind), hand.number


def why(better: Hand, worse: Hand) -> str:
    """Why one hand beats another, or "" if they are equal."""
    if better.kind != worse.kind:
        return f"{_article(better.kind)} beats {_article(worse.kind)}"
    if better.number != worse.number:
        return f"each is {_article(better.kind)}, and {better.number} is higher than {worse.number}"
    return ""


def _article(kind: str) -> str:
    return kind if kind == "three of a kind" else f"a {kind}"


def read_card(typed: object, colours: Sequence[str], numbers: Sequence[int]) -> Card:
    """A card from `blue 3`, `Blue3`, `3 blue`, `b3` or `藍3`."""
    words = text.tidy(str(typed))[:60]
    match = re.fullmatch(r"(\D+?)[ -]*(\d+)", words) or re.fullmatch(r"()(\d+)[ -]*(\D+)", words)
    if not match:
        raise WhalekitError(
            f"{text.quoted(str(typed))} is not a card; write a colour and a number, as in 'blue 3'"
        )
    colour, number = match[1] or match[3], int(match[2])
    initials = [each for each in colours if text.fold(each)[0] == text.fold(colour)]
    if colour not in colours:
        colour = initials[0] if len(initials) == 1 else _OTHER_NAMES.get(colour.removesuffix("色"), colour)
    if number not in numbers:
        raise WhalekitError(f"no card has the number {number}; the numbers are {text.listing(numbers)}")
    return Card(text.lookup(colour, colours, "colour"), number)
