"""Real JupyterLab in real Chromium, with no network."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from urllib.parse import urlparse

from whalekit.core.resources import NOTEBOOKS

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 120  # seconds; a busy two-core machine can be very slow


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_server(url, process):
    deadline, direct = (
        time.monotonic() + PATIENCE,
        urllib.request.build_opener(urllib.request.ProxyHandler({})),
    )
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return direct.open(url, timeout=5).close()
        except OSError:
            time.sleep(0.2)
    raise RuntimeError(f"the server did not answer at {url}")


@contextmanager
def offline_page(browser, width=1400, height=1000):
    """A page, and the list of outside addresses that it was stopped from fetching."""
    context, outside = browser.new_context(viewport={"width": width, "height": height}), []

    def block(route):
        outside.append(route.request.url)
        route.abort()

    context.route(lambda url: urlparse(url).hostname not in ("127.0.0.1", "localhost", None), block)
    context.set_default_timeout(PATIENCE * 1000)
    try:
        yield context.new_page(), outside
    finally:
        context.close()


class Jupyter:
    """JupyterLab on a copy of the notebooks in `folder`, with settings of its own."""

    def __init__(self, folder, dark=False):
        self.home, self.folder = folder / "home", folder / "notebooks"
        self.token, self.port = secrets.token_hex(16), free_port()
        shutil.copytree(NOTEBOOKS, self.folder, dirs_exist_ok=True)
        settings = {
            "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
            "apputils-extension/themes": {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"},
            "notebook-extension/tracker": {"windowingMode": "none"},
        }
        for name, values in settings.items():
            path = self.home / "lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))

    def __enter__(self):
        private = dict.fromkeys(
            ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"), str(self.home)
        )
        options = [
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={self.port}",
            "--expose-app-in-browser",
        ]
        with (self.home / "server.log").open("w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "jupyterlab", *options, "--LabApp.extension_manager=readonly"],
                cwd=self.folder,
                env={**os.environ, **private, "JUPYTER_TOKEN": self.token},
                stdout=log,
                stderr=log,
            )
        wait_for_server(f"http://127.0.0.1:{self.port}/api", self.process)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def open(self, page, notebook, run=True):
        """Open a notebook alone in a fresh workspace, and run all of its cells."""
        workspace = secrets.token_hex(4)
        page.goto(
            f"http://127.0.0.1:{self.port}/lab/workspaces/{workspace}/tree/{notebook}?token={self.token}"
        )
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
        )
        page.evaluate("jupyterapp.shell.collapseLeft()")
        if run:
            self.run_all(page)

    def run_all(self, page):
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []

    def restart(self, page):
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.run_all(page)
