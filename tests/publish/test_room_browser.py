"""A projector and several phones, in Chromium, through the lessons that need the most of the room."""

from contextlib import ExitStack

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from browsing import offline_page
from looks import AXE, Looks, press
from phones import Phone
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.fixture
def in_class(chromium, presented, page):
    """Opens a lesson's room on the projector, and joins it with phones."""
    looks = Looks(page)
    with ExitStack() as stack:

        def begin(notebook, count):
            presented.forget()
            page.set_viewport_size({"width": 1280, "height": 720})
            presented.open(page, f"classroom/{notebook}.ipynb")
            looks.check(f"{notebook} question", quick=True)
            press(page, "Open the room")
            stack.callback(
                lambda: (press(page, "Tally" if count > 2 else "Trade"), press(page, "Close the room"))
            )
            looks.check(f"{notebook} room")
            port_and_code = page.locator(".wk-address").get_attribute("href").rpartition(":")[2]
            url = f"http://127.0.0.1:{port_and_code}"
            phones = [
                stack.enter_context(offline_page(chromium, 390, 844, has_touch=True))[0] for _ in range(count)
            ]
            for phone in phones:
                phone.goto(url)
            return url, phones, looks

        yield begin
    assert not looks.faults, "\n".join(looks.faults)


def tap(phone, label, then):
    phone.get_by_role("button", name=label).tap()
    expect(phone.get_by_role("status")).to_contain_text(then)


def check_phone(phone, moment):
    Looks(phone).picture(moment)
    phone.evaluate(AXE_SCRIPT)
    assert phone.evaluate(AXE.replace('".wk-part > .wk"', "document")) == []
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_station_lesson_through_sleep_and_reloads(in_class, page):
    url, (ann, ben, cy), looks = in_class("3-who-builds-the-station", 3)
    tap(ann, "Own", "Received: Own")
    tap(ann, "Shared", "Received: Shared")
    ann.reload()
    expect(ann.get_by_role("button", name="Shared")).to_have_attribute("aria-pressed", "true")
    check_phone(ann, "phone question")
    ben.get_by_role("button", name="Shared").wait_for()
    ben.context.set_offline(True)
    tap(ben, "Shared", "Not received yet")
    page.get_by_text("1 has answered").wait_for()

    page.reload()  # a new kernel
    page.get_by_text("1 has answered").wait_for()
    assert page.locator(".wk-address").get_attribute("href").endswith(url.rpartition(":")[2])
    ben.context.set_offline(False)
    expect(ben.get_by_role("status")).to_contain_text("Received: Shared")
    tap(cy, "Own", "Received: Own")
    Phone(url).answer("Own")
    page.get_by_text("4 have answered").wait_for()
    press(page, "Close round 1")
    ann.get_by_text("You earned $20 in round 1").wait_for()
    cy.get_by_text("You earned $40 in round 1").wait_for()

    page.keyboard.press("Enter")  # the focus is on the next thing to press
    ann.get_by_text("Round 2 of 5").wait_for()
    check_phone(ann, "phone round 2")
    page.get_by_text("Answers on paper").click()
    page.get_by_label("Count for Own").fill("12")
    press(page, "Next round, on phones too")
    ann.get_by_text("Round 3 of 5").wait_for()
    looks.check("room and paper")
    press(page, "Reveal")
    press(page, "Reveal the answer")
    page.get_by_text("went from 50% to 0%").first.wait_for(state="attached")
    ann.get_by_text("Each does best to build their own").wait_for()


def test_the_market(in_class, page):
    url, (ann, ben), looks = in_class("8-what-is-a-share-worth", 2)
    ann.get_by_label("Bid").fill("40")
    tap(ann, "Send", "more than the $30")
    ann.get_by_label("Bid").fill("12")
    tap(ann, "Send", "Received: bid $12.")
    ben.get_by_label("Offer").fill("5")
    tap(ben, "Send", "Received: offer $5.")
    for order in ([10, None], [9, 11], [6, 8]):
        Phone(url).answer(order)
    page.get_by_text("Orders from paper slips").click()
    page.get_by_label("Orders from slips").fill(",9")
    looks.check("market slips")
    press(page, "Close round 1")  # the slip is only typed
    page.get_by_text("6 have answered").wait_for()
    ann.get_by_text("bought at $9").wait_for()
    page.get_by_text("slip 1").wait_for()
    looks.check("market cleared")
    press(page, "Open round 2")
    ann.get_by_text("Round 2 of 5").wait_for()
    check_phone(ann, "phone market")
    press(page, "Reveal")
    press(page, "Reveal the answer")
    ben.get_by_text("-$1 from trading").wait_for()
    check_phone(ben, "phone gain")
    looks.check("market reveal")
    press(page, "Model")
    press(page, "Luck")
    looks.check("market model", quick=True)
