"""Take the README's pictures from the real product. Needs Chromium and the test extra."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
from browsing import FLAGS, Jupyter, free_port, offline_page, wait_for_server  # noqa: E402

PICTURES = ROOT / "docs/pictures"


def table(page: Page, sample: str, move: int, height: int, name: str) -> None:
    page.locator(".lm-TabBar-tab", has_text="New, open, save").click()
    page.get_by_role("button", name=sample).click()
    page.get_by_label("Log", exact=True).wait_for()
    page.get_by_label("Move", exact=True).fill(str(move))
    page.wait_for_timeout(3000)
    page.evaluate("document.querySelector('.jp-Cell').scrollIntoView(); document.activeElement.blur()")
    box = page.locator(".wk-stepper").bounding_box()
    area = {"x": box["x"] - 8, "y": box["y"] - 4, "width": box["width"] + 16, "height": height}
    page.screenshot(path=PICTURES / name, clip=area)


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        with Jupyter(Path(folder, "light")) as lab, offline_page(browser, 1400, 1700) as (page, _):
            lab.open(page, "play/1830-cardgame.ipynb")
            table(page, "railway bots", 149, 1240, "1830-table.png")
        with Jupyter(Path(folder, "dark"), dark=True) as lab, offline_page(browser, 1400, 1700) as (page, _):
            lab.open(page, "play/whale-street.ipynb")
            table(page, "whale bots", 55, 760, "whale-table.png")
        port = free_port()
        command = [sys.executable, "-m", "whalekit", "present", folder, "--no-browser", f"--port={port}"]
        with subprocess.Popen(command) as server, offline_page(browser, 1280, 720) as (page, _):
            try:
                wait_for_server(f"http://127.0.0.1:{port}/voila/tree", server)
                page.goto(f"http://127.0.0.1:{port}/voila/render/classroom/1-tax-notch.ipynb")
                for step in ("Reveal", "Reveal the answer", "Model"):
                    page.get_by_role("button", name=step, exact=True).click()
                    page.wait_for_timeout(3000)
                page.screenshot(path=PICTURES / "lesson.png")
            finally:
                server.terminate()
