"""What must hold of every lesson."""

import re

import pytest
from lesson_reading import pages, said, varied

from whalekit.charts.lessons import lesson_chart
from whalekit.classroom.course import Course
from whalekit.classroom.plans import lesson_models


@pytest.mark.parametrize("name", sorted(lesson_models()))
def test_every_page_can_be_worded_and_charted_under_any_numbers(name):
    for number, script in enumerate(varied(name, 10)):
        assert not re.search(r"\bNone\b(?! is)|\bnan\b|[{}]|\$-", said(script)), script.numbers
        assert script.plan.decision.market or (script.best and set(script.best) <= set(script.choices))
        for figure in [page.figure for page in pages(script) if page.figure and not number]:
            assert " ".join(lesson_chart(figure).to_dict()["title"]["text"]) == figure.title


@pytest.mark.parametrize("name", sorted(lesson_models()))
def test_no_slider_leads_from_the_original_numbers_to_an_illegal_position(name):
    course = Course(name, None, "unused")
    for key in {key for page in course.plan.model for key in page.sliders}:
        for value in (course.plan.numbers[key].low, course.plan.numbers[key].high):
            assert course.with_numbers({key: value}).numbers[key] == value


@pytest.mark.parametrize("name", sorted(lesson_models()))
def test_notes_are_complete_and_plan_fifty_minutes(name):
    notes = Course(name, None, "unused").plan.notes
    assert list(notes) == ["Goals", "Timing", "What to expect", "Discussion", "Unlike a real economy"]
    assert sum(map(int, re.findall(r"(?m)^\| (\d+) \|", notes["Timing"]))) == 50
