"""Take every picture from the real product: the README's, the start page's, and the one that each notebook
shows until it is run. Needs Chromium and the dev extra.
"""

import base64
import io
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))
from browsing import FLAGS, Lab, Presented, offline_page  # noqa: E402
from looks import DARK, press, settle  # noqa: E402

NOTEBOOKS, PICTURES = ROOT / "notebooks", ROOT / "docs/pictures"
MID_GAME = {"play/1830-cardgame": ("railway bots", 150), "play/whale-street": ("whale bots", 55)}
SCORED = {"play/score-1830-cardgame": "before-the-rust", "play/score-whale-street": "earnings-day"}


def packed(picture: Image.Image) -> str:
    out = io.BytesIO()
    picture.convert("RGB").quantize(96, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
        out, "PNG", optimize=True
    )
    return base64.b64encode(out.getvalue()).decode()


def stage(page: Page, name: str) -> None:
    """Put something worth seeing on the screen."""
    if name in MID_GAME:
        press(page, "New, open, save")
        press(page, MID_GAME[name][0])
        page.get_by_label("Move", exact=True).fill(str(MID_GAME[name][1]))
        settle(page)
        for place in ("hand train", "company PRR"):
            if (spot := page.locator(f".wk-spot[data-value='{place}']")).count():
                spot.first.click()
                settle(page)
    elif name in SCORED:
        page.get_by_label("Upload a position").set_input_files(ROOT / f"data/positions/{SCORED[name]}.toml")
    elif name.startswith("tutorial"):
        press(page, "Step 12:", exact=False)
    settle(page)


def screen(page: Page) -> Image.Image:
    output = page.locator(".jp-OutputArea-output:has(.wk-part)").first
    output.evaluate("el => { document.activeElement.blur(); el.scrollIntoView() }")
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)
    box = output.bounding_box()
    return Image.open(io.BytesIO(page.screenshot(clip=box | {"height": min(box["height"], 640)})))


def labelled(picture: Image.Image) -> Image.Image:
    """Nobody should take the picture for the screen, and press it."""
    out = Image.new("RGB", (picture.width, picture.height + 34), "#0072b2")
    out.paste(picture, (0, 34))
    words = "This is a picture. Press Run All Cells, above, to start."
    ImageDraw.Draw(out).text((12, 6), words, "white", ImageFont.load_default(18))
    return out


def store(name: str, picture: Image.Image) -> None:
    path = NOTEBOOKS / f"{name}.ipynb"
    notebook = nbformat.read(path, as_version=4)
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", ()) if "data" in output)
    first = next(
        each for each in outputs if "Run All" in each.data["text/plain"] or "Box(" in each.data["text/plain"]
    )
    first.data["image/png"] = packed(labelled(picture))
    nbformat.write(notebook, path)


def main(page: Page, folder: Path) -> None:
    names = [
        path.relative_to(NOTEBOOKS).with_suffix("").as_posix() for path in sorted(NOTEBOOKS.glob("*/*.ipynb"))
    ]
    start = nbformat.read(NOTEBOOKS / "start.ipynb", as_version=4)
    with Lab(folder) as lab:
        for name in sys.argv[1:] or names:
            lab.open(page, f"{name}.ipynb")
            stage(page, name)
            store(name, picture := screen(page))
            attached = name.replace("/", "-") + ".png"
            for cell in (cell for cell in start.cells if f"attachment:{attached}" in cell.source):
                small = Image.new("RGB", (picture.width, 600), "white")
                small.paste(picture)
                small = small.resize((380, 190), Image.Resampling.LANCZOS)
                cell.setdefault("attachments", {})[attached] = {"image/png": packed(small)}
            if name == "play/1830-cardgame":
                picture.save(PICTURES / "1830-table.png")
            elif name == "play/whale-street":
                page.add_style_tag(content=DARK.read_text("utf-8").replace(":root", ":root:root"))
                screen(page).save(PICTURES / "whale-table.png")
    nbformat.write(start, NOTEBOOKS / "start.ipynb")
    with Presented(folder) as server:
        page.set_viewport_size({"width": 1280, "height": 720})
        server.open(page, "classroom/1-tax-notch.ipynb")
        for step in ("Reveal", "Reveal the answer", "Model"):
            press(page, step)
        page.screenshot(path=PICTURES / "lesson.png")


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        with offline_page(browser) as (opened, _):
            main(opened, Path(scratch))
