"""Controls for getting a file in or out, shared by every panel that needs them."""

from collections.abc import Callable
from pathlib import Path

from whalekit.core.engine import AnyEngine
from whalekit.core.errors import FileError
from whalekit.core.game import Game
from whalekit.core.templates import render
from whalekit.files import disk
from whalekit.files.disk import Source
from whalekit.files.encodings import CHOICES
from whalekit.files.loading import open_table, samples
from whalekit.files.saves import SavedTable
from whalekit.widgets.panel import Panel


class Saver(Panel):
    """Asks before it replaces a file, unless that holds an earlier save of the same thing."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes)
        self._may_replace: dict[str, object] = {}

    def write(self, path: str, writer: Callable[[str], Path], subject: object) -> str:
        agreed = self._may_replace.get(path) == subject
        self._may_replace[path] = subject
        if disk.exists(path) and not agreed:
            raise FileError(f"{path} already exists. Press again to replace it, or choose another name.")
        return f"Saved {writer(path)}."


class FilePanel(Saver):
    """Takes a file by name, by upload or by paste. Subclasses write `read`."""

    def __init__(self, classes: str = "") -> None:
        super().__init__(classes)
        self.encoding: str | None = None  # for one file
        self._refused: Source | None = None  # tried again when an encoding is named

    def read(self, source: Source) -> str | None:
        raise NotImplementedError

    def file_controls(self, what: str) -> str:
        return render("widgets/opening.html", what=what, encodings=CHOICES, encoding=self.encoding)

    def on_upload(self, _: str, source: Source) -> str | None:
        self._refused = source
        note = self.read(source)
        self._refused = self.encoding = None
        return note

    def on_path(self, _: str, fields: dict[str, str]) -> str | None:
        return self.on_upload("", disk.read(fields["path"].strip().strip('"')))

    def on_paste(self, _: str, fields: dict[str, str]) -> str | None:
        self.encoding = None
        return self.read(disk.pasted(fields["text"]))

    def on_encoding(self, _: str, encoding: str) -> str | None:
        self.encoding = encoding or None
        return self.on_upload("", self._refused) if self._refused else None


class Opener(FilePanel):
    """Opens games and positions.

    A position gets the rules of the `current` game, if they are for its game.
    """

    @property
    def current(self) -> Game:
        raise NotImplementedError

    def opened(self, saved: SavedTable) -> None:
        raise NotImplementedError

    def opening_controls(self, engine: AnyEngine | None = None) -> str:
        names = samples(engine)
        return render("widgets/samples.html", names=names, files=self.file_controls("saved game or position"))

    def read(self, source: Source) -> None:
        self.opened(open_table(source, encoding=self.encoding, at_hand=self.current.rules))

    def on_sample(self, name: str) -> None:
        self.opened(open_table(samples()[name]))
