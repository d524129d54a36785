import os
import shutil

import pytest
from browsing import FLAGS, PATIENCE, Lab, Presented, offline_page
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="session")
def chromium():
    path = os.environ.get("WHALEKIT_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        give_up = pytest.fail if os.environ.get("WHALEKIT_REQUIRE_BROWSER") else pytest.skip
        give_up("no Chromium: put one on PATH, or set WHALEKIT_CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def page(chromium):
    """A page that can reach only this machine. The test fails if it tried to reach anything else."""
    with offline_page(chromium) as (page, outside):
        yield page
    assert outside == []


@pytest.fixture(scope="session")
def lab(chromium, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="session")
def presented(chromium, tmp_path_factory):
    with Presented(tmp_path_factory.mktemp("present")) as server:
        yield server


expect.set_options(timeout=PATIENCE * 300)
