"""Technology cards, and the three-card poker hands that they make."""

import re
from collections.abc import Sequence
from functools import cache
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


def _kind(low: int, middle: int, high: int, flush: bool) -> tuple[str, int]:
    if low == high:
        return "three of a kind", high
    if middle in (low, high):
        return "pair", middle
    if low + 1 == middle == high - 1:
        return "straight flush" if flush else "straight", high
    return "flush" if flush else "high card", high


class _Ratings(dict[tuple[int, int, int, bool], int]):
    """For three numbers and whether they are of one colour, 100 x rung + number. Worked out on first use."""

    def __init__(self, ladder: tuple[str, ...]) -> None:
        self.ladder = ladder

    def __missing__(self, key: tuple[int, int, int, bool]) -> int:
        low, middle, high = sorted(key[:3])
        kind, number = _kind(low, middle, high, key[3])
        self[key] = rating = 100 * (len(self.ladder) - self.ladder.index(kind)) + number
        return rating


_ratings = cache(_Ratings)


def best(cards: Sequence[Card], ladder: tuple[str, ...]) -> Hand:
    """The best three of three or more cards. Among equal hands, earlier cards are preferred."""
    ratings, top = _ratings(ladder), 0
    for three in combinations(cards, 3):
        a, b, c = three
        if (rating := ratings[a[1], b[1], c[1], a[0] == b[0] == c[0]]) > top:
            top, chosen = rating, three
    return Hand(ladder[-(top // 100)], top % 100, chosen)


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
