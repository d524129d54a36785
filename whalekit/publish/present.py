"""Presentation mode: the notebooks served by Voila, with no code and in large type."""

import os
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Any

from whalekit.files.folders import CONFINED_TO
from whalekit.publish.cells import for_audience
from whalekit.publish.lab import START
from whalekit.widgets.printing import AUDIENCE

_LARGE = """<style>
body, body.jp-Notebook { --wk-size: 20px; --jp-content-font-size1: 20px; --jp-code-font-size: 18px;
--jp-widgets-font-size: 18px; }
.jp-RenderedHTMLCommon h1 { font-size: 1.7em; }
.jp-RenderedHTMLCommon h1:first-child { margin-top: 0; }
.jp-InputPrompt, .jp-OutputPrompt, .jp-Collapser, .anchor-link { display: none !important; }
@media (width < 700px) {
body, body.jp-Notebook { --wk-size: 16px; --jp-content-font-size1: 16px; padding: 0 !important; }
#rendered_cells, .jp-Cell, .jp-RenderedHTMLCommon { padding-inline: 3px !important; }
.jp-RenderedHTMLCommon h1 { font-size: 1.25em; }
}
</style>"""
# Voila says goodbye too, but only once its own scripts have loaded, and a visitor may leave before that.
_GOODBYE = """<script>
addEventListener("beforeunload", (event) => {
const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const xsrf = new URLSearchParams({ _xsrf: document.cookie.match(/_xsrf=([^;]*)/)[1] });
navigator.sendBeacon(`/voila/api/shutdown/${kernelId}`, xsrf);
event.stopImmediatePropagation();
});
</script>"""
# Voila's pages link to icon fonts on the internet. With no network that request can stall the page,
# so forbid it.
_POLICY = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline' blob: data:; font-src 'self' data:"
# A page that is still open keeps its kernel, however long the lecture. One that went without a word loses it.
_CULLING = ("--MappingKernelManager.cull_idle_timeout=60", "--MappingKernelManager.cull_interval=10")


def _projected(request: Any, notebook: Any, cwd: str) -> Any:
    import nbformat

    _ = request.xsrf_token  # sets the cookie without which a closing page cannot shut its kernel down
    notebook = for_audience(notebook, "projector")
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell(f"{_LARGE}\n\n{_GOODBYE}"))  # type: ignore[no-untyped-call]
    return notebook


def present(folder: Path, host: str, port: int, browser: bool) -> None:
    """Serve until interrupted.

    Beyond this machine, visitors need the token in the address that is printed.
    """
    from jupyter_server.base.handlers import JupyterHandler
    from tornado import web
    from tornado.routing import HostMatches, Rule
    from voila.app import Voila
    from voila.static_file_handler import AllowListFileHandler

    os.environ |= {AUDIENCE: "projector", CONFINED_TO: str(folder.resolve()), "JUPYTER_PREFER_ENV_PATH": "1"}
    local = host in ("127.0.0.1", "localhost", "::1")
    options = [str(folder.resolve()), f"--Voila.ip={host}", f"--port={port}", "--no-browser", *_CULLING]

    class Start(web.RequestHandler):
        def get(self) -> None:  # the token is in the query
            self.redirect(f"/voila/render/{START}?{self.request.query}".rstrip("?"))

    class Files(JupyterHandler, AllowListFileHandler):  # type: ignore[misc]
        @web.authenticated
        async def get(self, path: str, include_body: bool = True) -> None:
            await AllowListFileHandler.get(self, path, include_body)

    class Presenter(Voila):  # type: ignore[misc]
        def init_handlers(self) -> list[Any]:
            own = [
                (url, Files if handler is AllowListFileHandler else handler, *rest)
                for url, handler, *rest in super().init_handlers()
            ]
            handlers = [(r"/", Start), *own]
            if not local:
                return handlers
            # With no token, a web page that points its own name at this machine must get nothing.
            refused = (r".*", web.ErrorHandler, {"status_code": 403})
            return [Rule(HostMatches(r"(localhost|127\.0\.0\.1|\[::1\])"), handlers), refused]

        def launch_browser(self) -> None:
            name = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(host, host)
            token = "" if local else f"?token={self.identity_provider.token}"
            Thread(target=webbrowser.open, args=[f"http://{name}:{self.port}/{token}"], daemon=True).start()

    app = Presenter(tornado_settings={"headers": {"Content-Security-Policy": _POLICY}})
    app.initialize(options if local else [*options, "--token"])
    app.open_browser, app.voila_configuration.prelaunch_hook = browser, _projected
    app.start()
