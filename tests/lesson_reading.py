"""Reads what a lesson says, under any numbers."""

from contextlib import suppress
from random import Random

import whalekit as wk
from whalekit.classroom.course import Course


def lesson(name, **numbers):
    return Course(name, None, "unused").with_numbers(numbers)


def pages(script):
    return [script.page(page) for page in (script.plan.question, script.plan.reveal, *script.plan.model)]


def said(script):
    """Everything that a lesson states: words, tables, chart titles, the slip, solutions and notes."""
    shown = [f"{page} {page.figure.title if page.figure else ''}" for page in pages(script)]
    rest = [script.line(script.plan.decision.slip), *script.exercises(), *script.solutions(), *script.notes()]
    return " ".join(" ".join([*shown, *map(str, rest)]).split())


def missing(script, *claims):
    words = said(script)
    return [claim for claim in claims if claim not in words]


def at_the_ends(name):
    """The lesson with each number in turn at each end of its range, where the game allows that."""
    course = Course(name, None, "unused")
    for key, each in course.plan.numbers.items():
        for value in (each.low, each.high):
            with suppress(wk.PositionError):
                yield course.with_numbers({key: value})


def varied(name, times):
    """The lesson under seeded numbers, with the ends of each range favoured."""
    course, rng = Course(name, None, "unused"), Random(name)
    while times:
        numbers = {
            key: rng.choice([each.low, each.high, *(rng.randint(each.low, each.high) for _ in range(4))])
            for key, each in course.plan.numbers.items()
        }
        try:
            yield course.with_numbers(numbers)
            times -= 1
        except wk.PositionError:
            pass
