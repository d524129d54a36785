"""What a screen keeps unasked, so that it comes back after a reload or a restart."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython

from whalekit.core.errors import WhalekitError, located
from whalekit.core.game import Game
from whalekit.core.rules import Rules
from whalekit.files import disk, documents
from whalekit.files.folders import PRIVATE
from whalekit.widgets.printing import EXPORTS, audience

T = TypeVar("T")


def in_a_notebook() -> bool:
    return hasattr(get_ipython(), "kernel") and audience() not in EXPORTS


def described(given: object) -> object:
    """A game or rules in plain values, which are the same from one kernel to the next."""
    if isinstance(given, Game):
        return given.start.seed, given.start.position, given.players, given.moves, given.rules.to_dict()
    return given.to_dict() if isinstance(given, Rules) else given


class Memory:
    """One hidden file beside the notebook, named by the call that made the screen. A script keeps none."""

    def __init__(self, kind: str, *call: object, wanted: bool = True) -> None:
        notebook = Path(os.environ.get("JPY_SESSION_NAME", "")).name
        key = hashlib.sha256(ascii((notebook, *call)).encode()).hexdigest()[:12]
        self.path = Path(PRIVATE, f"{kind}-{key}.json").absolute() if wanted and in_a_notebook() else None
        self.trouble = ""

    def recall(self, read: Callable[[dict[str, Any]], T]) -> T | None:
        """A file that cannot be used is put aside, and `trouble` says so."""
        if self.path is None or not disk.exists(self.path):
            return None
        try:
            with located(self.path.name):
                return read(documents.parse(disk.read(self.path, "utf-8")))
        except WhalekitError as error:
            aside = self.path.with_suffix(".damaged.json")
            self.trouble = f"Could not resume. {error} It is kept as {PRIVATE}/{aside.name}."
            with suppress(OSError):
                self.path.replace(aside)
            return None

    def keep(self, write: Callable[[Path], object]) -> None:
        self.trouble = ""
        try:
            if self.path:
                disk.make_folder(self.path.parent)
                write(self.path)
        except WhalekitError as error:
            self.trouble = f"Not saved, so a reload would lose this. {error}"
