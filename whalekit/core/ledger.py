"""The record of what a move did: sentences that anyone may read, and every movement of money."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Account(NamedTuple):
    """Who holds money. The kind keeps a player called Bank apart from the bank."""

    kind: str  # "bank", "player" or "company"
    name: str

    def __str__(self) -> str:
        return self.name


BANK = Account("bank", "the bank")


def player(name: str) -> Account:
    """A player's account."""
    return Account("player", name)


class Entry(NamedTuple):
    """One movement of money."""

    source: Account
    target: Account
    amount: int
    reason: str


class Event(NamedTuple):
    """One public sentence. A `kind` other than "move" is a landmark, which charts mark with `label`."""

    text: str
    kind: str = "move"
    label: str = ""


@dataclass(slots=True)
class Log:
    """Collects one move's events and entries. Rules take `None` instead when nobody will read them."""

    events: list[Event] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    def say(self, text: str, kind: str = "move", label: str = "") -> None:
        self.events.append(Event(text, kind, label))

    def pay(self, source: Account, target: Account, amount: int, reason: str) -> None:
        if amount:
            self.entries.append(Entry(source, target, amount, reason))
