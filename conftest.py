"""nbval compares each cell's text, and no picture, HTML or widget."""

import whalekit as wk
from whalekit import analysis

RICH = ("text/html", "text/markdown", "image/svg+xml", "application/vnd.jupyter.widget-view+json")


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += RICH


def pytest_sessionstart(session):
    """Compile once, before any worker starts, and so that no notebook shows the notice."""
    if not hasattr(session.config, "workerinput"):
        analysis.compare_moves(wk.sample("before-the-rust"), deals=1)
