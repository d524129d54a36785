"""Changed copies of tuples, of which every game state is made."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """The items with one replaced."""
    changed = [*items]
    changed[index] = value
    return tuple(changed)


def add(numbers: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    """The numbers with one increased."""
    changed = [*numbers]
    changed[index] += amount
    return tuple(changed)


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The items less the first that equals `item`."""
    changed = [*items]
    changed.remove(item)
    return tuple(changed)


def copier(shape: type[T]) -> Callable[[T], T]:
    """A shallow copy function for a slotted dataclass.

    Every move copies a state, so the function is written out field by field, as `dataclasses` writes
    `__init__`. That is about ten times quicker than `dataclasses.replace`.
    """
    names: dict[str, Any] = {"shape": shape, "blank": object.__new__}
    fields = "".join(f"    new.{field} = old.{field}\n" for field in names["shape"].__slots__)
    exec(f"def copy(old):\n    new = blank(shape)\n{fields}    return new", names)
    copy: Callable[[T], T] = names["copy"]
    return copy
