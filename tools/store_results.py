"""Run notebooks and store their text results, which nbval then compares.

A screen's picture, which tools/pictures.py takes, stays. Nothing else is kept.

Usage: python tools/store_results.py [NOTEBOOK...]
"""

import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def store(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    pictures = {
        cell.id: out.data["image/png"]
        for cell in notebook.cells
        for out in cell.get("outputs", ())
        if "image/png" in out.get("data", ())
    }
    with tempfile.TemporaryDirectory() as empty:  # so that no saved game or class data is read or left behind
        client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
        client.execute(cwd=empty)
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if "data" in output:
                output.data, output.metadata = {"text/plain": output.data["text/plain"]}, {}
                output.data |= {"image/png": pictures[cell.id]} if cell.id in pictures else {}
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook.metadata.update(kernelspec=kernel, language_info={"name": "python"})
    nbformat.write(notebook, path)


if __name__ == "__main__":
    everything = (Path(__file__).parent.parent / "notebooks").glob("*/*.ipynb")
    for each in map(Path, sys.argv[1:] or [path for path in everything if path.parent.name[0] != "."]):
        store(each)
        print(each)
