"""Presentation mode: the notebooks served by Voila, with no code and in large type."""

import os
from pathlib import Path
from typing import Any

from whalekit.publish.cells import for_audience
from whalekit.publish.lab import START
from whalekit.widgets.printing import AUDIENCE

_LARGE = """<style>
body, body.jp-Notebook { --wk-size: 20px; --jp-content-font-size1: 20px; --jp-code-font-size: 18px;
--jp-widgets-font-size: 18px; }
.jp-RenderedHTMLCommon h1 { font-size: 1.7em; }
.jp-RenderedHTMLCommon h1:first-child { margin-top: 0; }
.jp-InputPrompt, .jp-OutputPrompt, .jp-Collapser, .anchor-link { display: none !important; }
.widget-tab > .lm-TabBar .lm-TabBar-tab { flex-basis: 11em !important; }
</style>"""
# Voila's pages link to icon fonts on the internet. With no network that request can stall the page,
# so forbid it.
_POLICY = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline' blob: data:; font-src 'self' data:"


def _projected(request: object, notebook: Any, cwd: str) -> Any:
    import nbformat

    notebook = for_audience(notebook, "projector")
    style = f"from IPython.display import HTML\nHTML({_LARGE!r})"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(style))  # type: ignore[no-untyped-call]
    return notebook


def present(folder: Path, host: str, port: int, browser: bool) -> None:
    """Serve until interrupted.

    Beyond this machine, visitors need the token in the address that is printed.
    """
    from tornado.web import RedirectHandler
    from voila.app import Voila

    os.environ |= {AUDIENCE: "projector", "JUPYTER_PREFER_ENV_PATH": "1"}
    options = [
        str(folder.resolve()),
        f"--Voila.ip={host}",
        f"--port={port}",
        *["--no-browser"] * (not browser),
    ]
    local = host in ("127.0.0.1", "localhost", "::1")

    class Presenter(Voila):  # type: ignore[misc]
        def init_handlers(self) -> list[Any]:
            return [
                (r"/", RedirectHandler, {"url": f"/voila/render/{START}", "permanent": False}),
                *super().init_handlers(),
            ]

    app = Presenter(tornado_settings={"headers": {"Content-Security-Policy": _POLICY}})
    app.initialize(options if local else [*options, "--token"])
    app.voila_configuration.prelaunch_hook = _projected
    app.start()
