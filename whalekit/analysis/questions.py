"""A question as a form: its fields, and the analysis that answers it. `whalekit.widgets` draws them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from whalekit.analysis.running import Experiment
from whalekit.core import text
from whalekit.core.display import Result
from whalekit.core.engine import Bot
from whalekit.core.rules import Rules

Values = Mapping[str, str]


class Field(NamedTuple):
    name: str
    label: str
    default: object = ""
    choices: Sequence[object] = ()  # typed, if there are none


class Shortcut(NamedTuple):
    """A button that gives a field a new value."""

    group: str
    label: str
    field: str
    value: str


@dataclass(frozen=True)
class Question:
    """`ask` gives an answer at once or, if the question is `slow`, an experiment or an answer when Run is
    pressed.
    """

    title: str
    help: str
    fields: Callable[[Any], Sequence[Field]]  # from the subject
    ask: Callable[[Any, Values], Result | Experiment[Any] | str]
    python: str  # the same answer in code
    slow: bool = False
    shortcuts: Callable[[Any, Values], Sequence[Shortcut]] = lambda subject, values: ()


def items(typed: str) -> list[str]:
    """A list typed with commas."""
    return [item.strip() for item in typed.replace("，", ",").split(",") if item.strip()]


@dataclass(frozen=True)
class GameQuestions:
    """A game's own questions, by what they are asked of: a `Game`, `LabRules`, or `Rules`."""

    about_a_game: Sequence[Question] = ()
    about_rules: Sequence[Question] = ()
    calculators: Sequence[Question] = ()


class LabRules(NamedTuple):
    """The subject of the rule lab."""

    before: Rules
    after: Rules
    bots: Mapping[str, Bot]  # the user's own


def sampling(rules: Rules, count: int, what: str = "Deals") -> list[Field]:
    """The fields of every simulated question."""
    bots = Field("bots", "Bots", rules.engine.default_bot, list(rules.engine.bots))
    return [Field("count", what, count), bots, Field("seed", "Seed", 0)]


def sampled(values: Values) -> tuple[int, str, int]:
    return text.whole(values["count"]), values["bots"], text.whole(values["seed"])
