"""What the instructor must settle before a form's counts can be saved."""

import re
from collections.abc import Iterator, Mapping

from whalekit.classroom.forms.columns import IDENTITIES, Column, FormQuestion
from whalekit.classroom.forms.form import Form
from whalekit.classroom.forms.wordings import LEAVE, Wording
from whalekit.core import text


def doubts(
    form: Form,
    question: FormQuestion,
    picks: Mapping[str, str],
    used: Mapping[str, str],
    answers: Mapping[str, Wording],
    total: int,
    repeats: int,
) -> Iterator[tuple[str, str]]:
    """Each doubt, after the role whose pick would settle it."""
    if picks.get("question") != question.key and (rivals := form.rivals()):
        candidates = "; ".join(text.quoted(each.label) for each in rivals[:12])
        unclear = f"It is not clear which column is the question. It could be {candidates}."
        yield "question", unclear if rivals[1:] else f"It is not clear that {candidates} is the question."
    if doubt := _of_answers(form, question.first, picks, answers, total):
        yield "answers", doubt
    if repeats > max(2, total / 2) and not {"who", "round"} & picks.keys():
        cause = "Check who answered, and whether a column gives the round"
        yield "who", f"{repeats:,} rows would be left out as repeats. {cause}."
    if "count" not in picks and (doubt := _of_count(form, question.first, used["count"], total)):
        yield "count", f"This looks like a summary. {doubt}"


def _of_answers(
    form: Form, column: Column, picks: Mapping[str, str], answers: Mapping[str, Wording], total: int
) -> str:
    choices, chosen = form.answers.choices, {each.pick for each in answers.values()}
    is_checked = answers.keys() & picks.keys()
    has_codes = any(
        each.heading in ("Finished", "Status") and each.is_numeric for each in form.beside(column)
    )
    if has_codes and column.is_numeric and not is_checked:
        return "These are Qualtrics' codes. Export it with labels, or say what each means."
    left = [each.rows for each in answers.values() if each.pick == LEAVE and each.key not in picks]
    is_an_option = set(choices) - chosen and sum(left) > len(left)  # written alike, and a choice has nobody
    if sum(left) > max(2, 0.25 * column.values.total()) or (left and not total) or is_an_option:
        return f"{text.count(sum(left), 'answer')} could not be read as {text.listing(choices, 'or')}."
    read = [each for each in answers.values() if each.pick != LEAVE]
    is_loose = not all(form.answers.exactly(each.shown) for each in read)  # `Buy now` and `Buy next turn`
    if len(chosen - {LEAVE}) == 1 < len(read) and is_loose and not is_checked:
        return f"Answers that are worded differently would all count as {read[0].pick}."
    return ""


def _of_count(form: Form, column: Column, used: str, total: int) -> str:
    beside = form.beside(column)
    is_list = column.values.total() == len(column.values) > 1
    if not is_list or any(each.kind in (*IDENTITIES, "time") for each in beside):
        return ""
    figures = [
        each
        for each in beside
        if each.kind in ("percent", "count")
        or (not each.kind and each.share(re.compile(r"\W?\d").match) > 0.5)
    ]
    whole = [each for each in figures if each.kind != "percent" and each.is_numeric and not each.is_serial]
    if len(whole) > 1 or (figures and not used):
        return "It is not clear which column, if any, says how many chose each."
    if abs(total - 100) <= 1 and any(each.letters == used and each.kind != "count" for each in figures):
        return f"Its figures come to {total}, so they may be percentages."
    return ""
