"""The notebook that builds a table from public parts, in real JupyterLab with no network."""

import json

import pytest
from playwright.sync_api import expect

from whalekit.core.resources import NOTEBOOKS

NOTEBOOK = "explore/build-your-own-table.ipynb"


def test_the_table_takes_twenty_lines():
    code = json.loads((NOTEBOOKS / NOTEBOOK).read_bytes())["cells"][1]["source"]
    assert len([line for line in code if line.strip()]) <= 20


@pytest.mark.browser
def test_the_users_chart_follows_every_control_and_keeps_its_tooltips_and_selection(lab, page):
    lab.open(page, NOTEBOOK)
    lines = page.locator(".wk-chart .mark-line path")
    expect(lines).to_have_count(8)  # cash and tax, for four players

    def redrawn_by(action):
        before = lines.first.get_attribute("d")
        action()
        expect(lines.first).not_to_have_attribute("d", before)

    page.locator(".wk-chart .role-legend-symbol path").first.click(force=True)
    expect(page.locator(".wk-chart .mark-line path[opacity='0.15']")).to_have_count(6)
    redrawn_by(lambda: page.locator(".noUi-handle").press("ArrowLeft"))
    page.get_by_label("PRR: Yellow").fill("2")
    redrawn_by(lambda: page.keyboard.press("Enter"))
    redrawn_by(lambda: page.get_by_label("Move", exact=True).fill("120"))
    expect(page.locator(".wk-chart .mark-line path[opacity='0.15']")).to_have_count(6)
    page.locator(".wk-chart .mark-symbol.role-mark path").last.hover(force=True)
    expect(page.locator("#vg-tooltip-element")).to_contain_text("cash")
