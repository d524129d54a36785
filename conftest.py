"""nbval compares each cell's text, and no picture, HTML or widget."""

RICH = ("text/html", "text/markdown", "image/svg+xml", "application/vnd.jupyter.widget-view+json")


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += RICH
