"""Runs an essay in this process, with other inputs."""

import ast
import contextlib
import io
import re
from types import SimpleNamespace

import altair as alt
import nbformat
from IPython.display import Markdown

from whalekit.core.resources import NOTEBOOKS


def run(name, **inputs):
    """Its `names` at the end, and all that it `said` in Markdown that it computed.

    `inputs` replace values of the cell tagged "inputs". The folded solutions run last, each on a copy.
    """
    cells, names, said = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4).cells, {}, []

    def execute(source, names):
        *body, last = ast.parse(source).body
        shows = isinstance(last, ast.Expr)
        exec(compile(ast.Module(body if shows else [*body, last], []), name, "exec"), names)
        value = eval(compile(ast.Expression(last.value), name, "eval"), names) if shows else None
        if isinstance(value, alt.TopLevelMixin):
            value.to_dict()
        return value

    with contextlib.redirect_stdout(io.StringIO()):
        for cell in (cell for cell in cells if cell.cell_type == "code"):
            if isinstance(value := execute(cell.source, names), Markdown):
                said.append(value.data)
            if "inputs" in cell.metadata.get("tags", ()):
                assert inputs.keys() <= names.keys()
                names |= inputs
        for cell in (cell for cell in cells if cell.cell_type == "markdown"):
            for solution in re.findall(r"```python\n(.*?)```", cell.source, re.S):
                execute(solution, dict(names))
    return SimpleNamespace(names=names, said="\n\n".join(said))
