"""The one Jinja environment. Files make HTML and escape all text; text from data stays plain until then."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, select_autoescape
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from whalekit.core import text

# Okabe and Ito's colours, which colour-blind readers can tell apart. A seat always has its symbol too.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#999999", "#B8A800")
SYMBOLS = ("●", "■", "▲", "◆", "▼", "✚", "◀", "▶")


class _Misspelt(StrictUndefined):
    """Names itself when a filter tries to round it, too."""

    __round__ = __abs__ = StrictUndefined._fail_with_undefined_error


_JINJA = SandboxedEnvironment(  # a lesson's plan may come from anyone
    loader=FileSystemLoader(Path(__file__).resolve().parent.parent),
    autoescape=select_autoescape(default_for_string=False),
    undefined=_Misspelt,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_JINJA.globals.update(COLOURS=COLOURS, SYMBOLS=SYMBOLS, zip=zip)
_JINJA.filters.update(
    money=text.money,
    signed=partial(text.money, sign=True),
    cents=text.cents,
    count=text.count,
    listing=text.listing,
    ordinal=text.ordinal,
    percent=lambda part, places=0: f"{float(part):.{places}%}",
    rate="{}%".format,
    named=lambda key, names: names[key],
)


def render(template: str, /, **values: Any) -> str:
    """Fill a template, named from the package's root. All text is escaped unless it is itself rendered."""
    return Markup(_JINJA.get_template(template).render(values))


@cache
def prose(source: str) -> Callable[..., str]:
    """A template of plain text. A line break counts after words, but not after a tag alone on its line."""
    lines = (
        line
        if line.lstrip().startswith("{%") and line.count("%}") == 1 and line.endswith("%}")
        else f"{line} "
        for line in source.split("\n")
    )
    return _JINJA.from_string("\n".join(lines)).render


@cache
def expression(source: str) -> Callable[..., Any]:
    return _JINJA.compile_expression(source, undefined_to_none=False)
