"""`whalekit present` as a server."""

import re
import sys
import time
import urllib.error
import urllib.request

import psutil
import pytest
from browsing import DIRECT, PATIENCE, Presented
from looks import press, type_in
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def status(url, **headers):
    try:
        return DIRECT.open(urllib.request.Request(url, headers=headers)).status
    except urllib.error.HTTPError as error:
        return error.code


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.3)


def kernels(server):
    return [each for each in psutil.Process(server.process.pid).children() if each.status() != "zombie"]


@pytest.mark.thorough
def test_visits_leave_no_kernels_and_an_abandoned_one_is_culled(page, tmp_path):
    with Presented(tmp_path) as server:
        server.write("light.ipynb", "print('here')")
        DIRECT.open(f"{server.url}/voila/render/light.ipynb").read()  # never connects, and never says goodbye
        (abandoned,) = kernels(server)
        for _ in range(20):
            page.goto(f"{server.url}/voila/render/light.ipynb")
            page.get_by_text("here", exact=True).wait_for()
        wait_until(lambda: len(kernels(server)) <= 2)
        assert (server.home / "server.log").read_text().count("Culling 'idle'") <= 1
        wait_until(lambda: not abandoned.is_running())


def test_with_no_token_only_this_machines_own_names_are_answered(presented):
    (presented.folder / "chart.png").write_bytes(b"chart")
    for path in ("voila/files/chart.png", "voila/tree", "voila/api/contents"):
        url = f"{presented.url}/{path}"
        assert (
            status(url),
            status(url, Host=f"localhost:{presented.port}"),
            status(url, Host="example.org"),
        ) == (200, 200, 403)


def test_with_a_token_saved_charts_need_it_and_the_browser_is_given_it(page, tmp_path, monkeypatch):
    opened = tmp_path / "opened.txt"
    browser = tmp_path / "browser.py"
    browser.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    monkeypatch.setenv("BROWSER", f"{sys.executable} {browser} %s")
    server = Presented(tmp_path, "--host=127.0.0.2")  # loopback, but not one of the names that need no token
    server.url = server.url.replace("127.0.0.1", "127.0.0.2")
    server.command.remove("--no-browser")
    with server:
        (server.folder / "chart.png").write_bytes(b"chart")
        wait_until(lambda: opened.exists() and opened.read_text())
        token = re.fullmatch(rf"{server.url}/\?token=(\w+)", opened.read_text())[1]
        assert DIRECT.open(f"{server.url}/voila/files/chart.png?token={token}").read() == b"chart"
        assert "/login" in page.request.get(f"{server.url}/voila/files/chart.png").url
        page.goto(opened.read_text())
        expect(page.get_by_role("heading", name="whalekit")).to_be_visible()


def test_a_reload_resumes_the_table_and_the_tutorial_and_the_aid_prints_on_one_page(presented, page):
    presented.forget()
    presented.open(page, "play/whale-street.ipynb")
    type_in(page, "Type a move", "pass")
    page.reload()
    expect(page.get_by_label("Log", exact=True)).to_contain_text("Ann passes.")
    presented.open(page, "tutorial/whale-street.ipynb")
    press(page, "Step 5:", exact=False)
    page.reload()
    expect(page.locator(".wk-step h3")).to_contain_text("5 of 16")
    press(page, "Player aid")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    press(page, "Print on one page")
    expect(page.frame_locator(".wk-printer").locator(".wk-aid")).to_be_attached()


def test_two_views_of_a_lesson_print_once(presented, page):
    presented.write(
        "twice.ipynb", "from whalekit.widgets import Lesson\nlesson = Lesson('tax-notch')\nlesson", "lesson"
    )
    presented.open(page, "twice.ipynb")
    frames = []
    page.on("frameattached", lambda frame: frames.append(frame))
    press(page, "Prepare")
    page.locator("[name=offer]").first.fill("25")  # typed, and not entered
    press(page, "Print slips")
    expect(page.frame_locator(".wk-printer").locator(".wk-slip").first).to_contain_text("$25")
    assert len(frames) == 1
