"""The table in real JupyterLab, with outside requests blocked."""

import pytest
from playwright.sync_api import expect

from whalekit.core.resources import DATA

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def open_tab(page, title):
    page.locator(".jupyter-widget-tab .lm-TabBar-tab", has_text=title).click()


def play_until(page, words):
    """Ann takes her first choice each time, and the bots answer by themselves."""
    log, mine = page.get_by_label("Log", exact=True), page.locator("button[data-act=move]:enabled")
    while words not in log.inner_text():
        counter = page.locator(".wk-stepper .wk-quiet")
        before = counter.inner_text()
        if mine.count():
            mine.first.click()
        expect(counter).not_to_have_text(before)


def start_game(page, seed):
    open_tab(page, "New, open, save")
    page.get_by_label("Seed").fill(seed)
    press(page, "Start game")
    expect(page.get_by_label("Log", exact=True)).to_be_visible()


def test_play_to_a_payout_then_edit_a_rust_and_see_the_chart_change(lab, page):
    lab.open(page, "play/1830-cardgame.ipynb")
    open_tab(page, "New, open, save")
    position = (DATA / "positions/before-the-rust.toml").read_text()
    page.get_by_label("Paste a saved game").fill(
        position.replace("cash = 160", 'cash = 160, hand = ["dividend", "share", "train"]')
    )
    press(page, "Read pasted cells")
    press(page, "I am Ann")
    page.locator('[data-value="train PRR"]').click()
    press(page, "I am Ben")
    page.locator('[data-value^="take"]').first.click()
    page.get_by_role("button", name="Pay now").dblclick()
    expect(page.get_by_label("Log", exact=True)).to_contain_text("Ben earns $96 and is taxed $51")
    chart = page.locator(".wk-charts svg").first
    expect(chart).to_contain_text("2s rust")
    lines = chart.locator(".mark-line path")
    expect(lines).to_have_count(3)
    drawn = [line.get_attribute("d") for line in lines.all()]

    open_tab(page, "Rules")
    page.get_by_label("Yellow: rusted by first").select_option("6")
    expect(lines).to_have_count(6)
    expect(chart).not_to_contain_text("2s rust")
    assert [
        line.get_attribute("d") for line in chart.locator(".mark-line path:not([stroke-dasharray])").all()
    ] != drawn
    page.get_by_label("PRR: Green").fill("-5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="cannot be negative")).to_be_visible()


def test_play_a_round_of_whale_street_to_its_dividends(lab, page):
    lab.open(page, "play/whale-street.ipynb")
    expect(page.locator(".wk-stepper")).to_be_in_viewport()
    start_game(page, "3")
    play_until(page, "a share:")
    expect(page.locator(".wk-used").first).to_be_visible()
    expect(page.locator(".wk-charts svg").first).to_contain_text("earnings 1")


def test_a_simulated_answer_narrows_while_the_notebook_stays_usable(lab, page):
    lab.open(page, "analysis/pay-before-the-rust.ipynb")
    press(page, "Best move")
    page.get_by_label("Deals").fill("100000")
    page.locator("button[data-act=ask]").click()
    expect(page.get_by_text("may still move")).to_be_visible()
    expect(page.locator(".wk-charts svg")).to_contain_text("chance of winning")
    page.locator("button[data-act=stop]").click()
    expect(page.get_by_text("; stopped")).to_be_visible()
