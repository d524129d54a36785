"""Install whalekit into an empty environment, and check that `whalekit lab` serves notebooks that run.

Usage: python tools/check_install.py WHEEL|SDIST|git+URL [MORE PIP ARGUMENTS]
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
from pathlib import Path

NOTEBOOKS = (
    "play/whale-street",
    "play/score-1830-cardgame",
    "tutorial/1830-cardgame",
    "classroom/1-tax-notch",
)


def served_start_page(whalekit: str, home: Path) -> dict:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port, token = probe.getsockname()[1], secrets.token_hex(16)
    command = [whalekit, "lab", "my notebooks", "--", "--no-browser", f"--port={port}"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    environment = {**os.environ, "JUPYTER_TOKEN": token}
    with subprocess.Popen(command, cwd=home, env=environment, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(240):
                try:
                    return json.load(
                        direct.open(f"http://127.0.0.1:{port}/api/contents/start.ipynb?token={token}")
                    )
                except OSError:
                    time.sleep(0.5)
            sys.exit("whalekit lab did not serve its start page")
        finally:
            server.terminate()


def main(requirements: list[str]) -> None:
    with tempfile.TemporaryDirectory(prefix="鯨融街 install ") as folder:
        home = Path(folder)
        venv.create(home / "env", with_pip=not shutil.which("uv"))
        scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
        whalekit = str(scripts / "whalekit")
        pip = [scripts / "python", "-m", "pip", "install", "--quiet", "--no-compile"]
        if uv := shutil.which("uv"):
            pip = [uv, "pip", "install", "--quiet", "--python", scripts / "python"]
        subprocess.run([*pip, *requirements], check=True)
        if uv:  # as the launcher does, since it slows every start
            subprocess.run(
                [uv, "pip", "uninstall", "-q", "-p", scripts / "python", "rfc3987-syntax"], check=True
            )
        assert "tutorial" in str(served_start_page(whalekit, home)["content"])
        for name in NOTEBOOKS:
            subprocess.run(
                [whalekit, "export", f"my notebooks/{name}.ipynb", "--out", "page.html"], cwd=home, check=True
            )
            assert 'class="wk' in (home / "page.html").read_text(encoding="utf-8"), name
    print("The install works.")


if __name__ == "__main__":
    main(sys.argv[1:])
