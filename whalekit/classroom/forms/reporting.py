"""A proposal for the command line: picks from what was typed, and the result as words or as data."""

from collections.abc import Mapping, Sequence
from typing import Any

from whalekit.classroom.forms.proposal import ROLES, Proposal, runs
from whalekit.classroom.forms.wordings import LEAVE, pick_key
from whalekit.core import text
from whalekit.core.display import Report, Table
from whalekit.core.errors import FileError, WhalekitError


def column_named(proposal: Proposal, role: str, typed: str) -> str:
    """The key of a column given by its letters, its heading or a part of it; or blank, for `none`."""
    options, wanted = proposal.options[role], text.fold(typed)
    headings = {key: text.fold(label.partition(": ")[2]) for key, label in options.items() if key}
    if role == "who":
        headings = {key: heading for key, heading in headings.items() if "+" not in key}
    for matches in (
        [key for key, heading in headings.items() if heading == wanted],
        [key for key in options if typed.strip().upper() in (key or "NONE", key.lstrip("0123456789"))],
        [key for key, heading in headings.items() if len(wanted) > 2 and wanted in heading],
    ):
        if len(matches) == 1:
            return matches[0]
    choices = "; ".join(text.quoted(label if key else "none") for key, label in options.items())
    raise WhalekitError(f"--{role}: no one column is {text.quoted(typed)}. Choose from {choices}.")


def readings(proposal: Proposal, pairs: Sequence[str]) -> dict[str, str]:
    """Picks from `Annehmen=Accept`."""
    picks, shown = {}, {each.shown: each.key for each in proposal.answers.values()}
    for pair in pairs:
        answer, _, choice = pair.rpartition("=")
        if (key := pick_key("answer", answer.strip())) not in proposal.answers:  # it may be shown masked
            key = shown[text.lookup(answer or choice, shown, "answer")]
        picks[key] = text.lookup(choice, [*proposal.form.answers.choices, LEAVE], "choice")
    return picks


def check_settled(proposal: Proposal) -> None:
    """Refuse a proposal that is in doubt, with the flag that settles it; or one that counts nobody."""
    name, answers = proposal.form.source.name, proposal.answers.values()
    for role, doubt in proposal.doubts.items():
        cure = f"Use --{role} COLUMN"
        if role == "answers":
            unread = [each for each in answers if each.pick == LEAVE] or answers
            cure = f"Use --read ANSWER=CHOICE on {text.listing([text.quoted(a.shown) for a in unread][:12])}"
        elif role != "question":
            cure += f": {'; '.join(proposal.options[role].values())}"
        raise FileError(f"{name}: {doubt} {cure}.")
    if not proposal.total and (left := proposal.left_out()):
        causes = "; ".join(f"{cause} (rows {runs(rows)})" for cause, rows in left.items())
        raise FileError(f"{name}: Nothing would be counted: {causes}.")


def _used(proposal: Proposal) -> dict[str, str | None]:
    return {role: proposal.options[role][key] if key else None for role, key in proposal.used.items()}


def as_data(proposal: Proposal) -> dict[str, Any]:
    def tallies(found: Mapping[Any, Mapping[str, int]]) -> list[dict[str, Any]]:
        return [{**place._asdict(), "counts": dict(counts)} for place, counts in found.items()]

    order = proposal.form.answers.choices
    counts = {place: {c: each[c] for c in order if each[c]} for place, each in proposal.counts.items()}
    return {
        "tallies": tallies(counts),
        "used": _used(proposal),
        "answers": [
            {"answer": each.shown, "rows": each.rows, "counted_as": None if each.pick == LEAVE else each.pick}
            for each in proposal.answers.values()
        ],
        "left_out": [{"cause": cause, "rows": rows} for cause, rows in proposal.left_out().items()],
        "queries": [{"section": each.shown, "proposed": each.pick} for each in proposal.sections.values()],
        "replaces": tallies(proposal.replaces),
    }


def as_report(proposal: Proposal) -> Report:
    choices, old = proposal.form.answers.choices, proposal.replaces
    counts = [
        [
            place.section,
            place.round,
            *(each[choice] for choice in choices),
            old[place].total() if place in old else "",
        ]
        for place, each in proposal.counts.items()
    ]
    tables = [
        Table(["section", "round", *choices, "would replace"], counts),
        Table(
            ["part", "column"],
            [[ROLES[role], label or "none"] for role, label in _used(proposal).items()],
            left=2,
        ),
        Table(
            ["answer", "counted as", "rows"],
            [[a.shown, a.pick, a.rows] for a in proposal.answers.values()],
            left=2,
        ),
        Table(
            ["section to check", "goes to"],
            [[each.shown, each.pick] for each in proposal.sections.values()],
            left=2,
        ),
        Table(
            ["left out", "rows"], [[cause, runs(rows)] for cause, rows in proposal.left_out().items()], left=2
        ),
    ]
    headline = f"This would count {text.count(proposal.total, 'answer')}. Nothing is saved."
    return Report(headline, [table for table in tables if table.rows])
