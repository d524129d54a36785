"""Reads one student's answer, however it was typed."""

import re
from collections.abc import Sequence

from whalekit.classroom.plans import Decision
from whalekit.core import text

_YES = ("yes", "y", "true", "ja", "oui", "sí", "はい", "是")
_NO = ("no", "n", "false", "nein", "non", "いいえ", "否")
_AMOUNT = re.compile(r"\$? ?(\d{1,6})(?:[.,]0{1,2})? ?(?:\$|dollars?|shares?)? ?(?:(?:a|per) share)?\.?")
_SPELT = {"none": 0} | {word: n for n, word in enumerate(("zero", "one", "two", "three", "four", "five"))}


def _key(typed: str) -> str | int:
    """An amount is matched by its value, since folding would make `-1` of `1` and `10` of `1.0`."""
    plain = text.tidy(typed).casefold()
    if amount := _AMOUNT.fullmatch(plain):
        return int(amount[1])
    return _SPELT.get(plain, text.fold(plain))


class Answers:
    """Knows the ways to write each of a lesson's choices."""

    def __init__(self, choices: Sequence[str], decision: Decision) -> None:
        self.choices = choices
        names = {choice: [choice, *decision.aliases.get(choice, ())] for choice in choices}
        for choice, words in zip(choices, (_YES, _NO) if decision.yes_no else (), strict=False):
            names[choice] += words
        self._known = {_key(name): choice for choice in choices for name in names[choice]}
        self._seen: dict[str, str | None] = {}

    def read(self, typed: str) -> str | None:
        """The choice that the text names, or None."""
        if typed not in self._seen:
            self._seen[typed] = self._known.get(_key(typed[:200])) or self._with_remark(typed[:200])
        return self._seen[typed]

    def _with_remark(self, typed: str) -> str | None:
        """`Yes, take the money` counts, unless the remark names another choice. `Yes: 12` is a tally."""
        first, *remark = re.split(r"(?:[,:(] ?| [-–—] )(?=[^\d ])", text.tidy(typed), maxsplit=1)
        choice = self._known.get(_key(first))
        others = {self._known.get(_key(word)) for rest in remark for word in rest.split()}
        return choice if others <= {choice, None} else None
