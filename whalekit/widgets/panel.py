"""The one custom control: HTML from a template, whose buttons and fields call Python methods."""

from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from whalekit.core import limits
from whalekit.core.display import render, stylesheet
from whalekit.core.errors import WhalekitError
from whalekit.files.disk import Source
from whalekit.widgets.printing import shown_as, without_controls


def script(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


class Panel(anywidget.AnyWidget):
    """Subclasses write `draw`, and an `on_x` method for each `data-act="x"` in what it returns.

    A button calls `on_x(value)`, with its `data-value`. A field calls `on_x(value, entry)` when it changes,
    with its text, its tick or an uploaded `Source`; a form does so with a dict of its fields.
    A `WhalekitError` is shown above the panel, and so is any text that the method returns.
    """

    _esm = script("panel.js")
    _css = stylesheet()
    html = traitlets.Unicode().tag(sync=True)
    clicks = traitlets.Int().tag(sync=True)  # tells a click made before the last was answered
    replies = traitlets.Int().tag(sync=True)
    upload_limit = traitlets.Int(limits.FILE_BYTES).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.error = self.note = ""
        self._last: object = None  # the last click that counted
        self.on_msg(self._receive)

    def draw(self) -> str:
        """The panel as HTML, from `render`."""
        raise NotImplementedError

    def redraw(self) -> None:
        self.html = str(render("widgets/panel.html", error=self.error, note=self.note, body=self.draw()))

    def act(self, act: str, value: str = "", entry: Any = None) -> None:
        """Do what a click or a change does."""
        if act != "tick":
            self.error = self.note = ""
        try:
            note = getattr(self, f"on_{act}")(value, *([] if entry is None else [entry]))
            self.note = note or self.note
        except WhalekitError as error:
            self.error = str(error)
        self.redraw()

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        entry = Source(message["entry"], bytes(buffers[0])) if buffers else message.get("entry")
        with self.hold_sync():
            self.replies += 1
            click, request = message.get("click"), (message["act"], message["value"], entry)
            if click not in (None, self.clicks) and not self._admit_late(request):
                return
            if click is not None:
                self.clicks, self._last = self.clicks + 1, request
            try:
                self.act(message["act"], message["value"], entry)
            except Exception as error:  # Jupyter would hide it in a log
                self.error = f"This is a fault in whalekit, not in what you did: {error!r}"
                self.redraw()
                raise

    def _admit_late(self, request: tuple[str, str, Any]) -> bool:
        """A repeat is a double click. Other typed text means what it says, but a button may have moved."""
        if request != self._last and request[2] is None:
            self.error = "One press came before the screen had caught up, and did not count."
            self.redraw()
        return request != self._last and request[2] is not None

    def printed(self) -> str:
        """The panel in an export."""
        return without_controls(self.html)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        live, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return shown_as(self, live), metadata


class Screen(ipywidgets.VBox):
    """Panels and charts, one above another. A subclass may define `printed`, for exports."""

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return shown_as(self, super()._repr_mimebundle_(**kwargs))
