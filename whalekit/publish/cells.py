"""Which parts of a notebook each audience gets."""

import re
from typing import Any

_LEFT_OUT = {"students": {"instructor"}, "instructor": set(), "projector": {"instructor", "python"}}
_HOW_TO_RUN = re.compile(r"(?m)(?:^|(?<=[.!?] ))(?:[^.!?\n]|[.!?](?!\s))*Run All Cells[^.\n]*(?:\.[*_]*)? ?")


def for_audience(notebook: Any, audience: str) -> Any:
    """Drops cells by their tags, and the sentence on how to run a notebook, which is already running."""
    notebook.cells = [
        cell for cell in notebook.cells if not _LEFT_OUT[audience] & set(cell.metadata.get("tags", ()))
    ]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _HOW_TO_RUN.sub("", cell.source)
    return notebook
