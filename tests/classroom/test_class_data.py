"""Keeping a class's counts."""

import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import whalekit as wk
from whalekit.classroom import results
from whalekit.classroom.course import FIRST, Course
from whalekit.classroom.forms.form import Form
from whalekit.classroom.records import Place
from whalekit.files.disk import Source

FORMATS = Path(__file__).parent.parent / "formats"
FORM = FORMATS / "class-form.csv"  # made up


@pytest.fixture
def course(tmp_path):
    return Course("tax-notch", None, tmp_path / "kept")


def reopened(course):
    again = Course(course.name, None, course.folder)
    again.reload()
    return again


def test_two_open_copies_keep_each_others_counts(course):
    other = reopened(course)
    course.count(FIRST, "Accept", "12")
    other.count(FIRST, "Refuse", "18")
    course.count(Place("B", 2), "Accept", "1")
    assert reopened(course).tallies() == {FIRST: {"Accept": 12, "Refuse": 18}, ("B", 2): Counter(Accept=1)}


def test_a_count_is_refused_if_another_copy_has_changed_the_question(course):
    reopened(course).set_numbers({"offer": 30})
    with pytest.raises(wk.WhalekitError, match="changed in another window"):
        course.count(FIRST, "Accept", "12")


def test_answers_stay_with_the_numbers_that_they_were_given_under(course):
    course.count(FIRST, "Accept", "12")
    course.set_numbers({"offer": 30})
    assert (course.tallies(), [each["offer"] for each in course.other_numbers()]) == ({}, [10])
    course.reset_numbers()
    assert course.tallies() == {FIRST: Counter(Accept=12)}


def test_a_version_1_file_opens(course):
    course.folder.mkdir()
    shutil.copy(FORMATS / "class-v1.json", course.path)
    course.reload()
    assert course.script.payoffs == {"Accept": 215 - 43, "Refuse": 176}
    assert course.rounds(None) == {1: {"Accept": 17, "Refuse": 27}, 2: {"Accept": 3, "Refuse": 27}}


def test_answers_to_the_simulated_tax_lesson_open_in_the_exact_one(tmp_path):
    shutil.copy(FORMATS / "class-cash-or-income-v1.json", tmp_path / "cash-or-income.json")
    course = Course("cash-or-income", None, tmp_path)
    course.reload()
    assert course.script.numbers["ann"] == 440 and course.rounds(None) == {1: {"Cash tax": 3}}
    course.set_numbers({"ann": 400})
    assert course.rounds(None) == {1: {"Cash tax": 14, "Income tax": 9}}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer whalekit"),
        ('"tax-notch"', '"other"', "is for the lesson 'other'"),
        ('"Accept": 12', '"Accept": -12', "Accept: cannot be negative"),
        ('"Accept": 12', '"Maybe": 12', "'Maybe' is not one of the choices"),
        ('"offer": 20', '"offer": 2000', "must be from 1 to 80"),
        ('"tallies": [', '"tallies": ', "is damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_never_overwritten(course, old, new, cause):
    content = (FORMATS / "class-v1.json").read_text(encoding="utf-8").replace(old, new)
    course.folder.mkdir()
    course.path.write_text(content, encoding="utf-8")
    with pytest.raises(wk.WhalekitError, match=f"tax-notch.json: .*{cause}"):
        course.count(FIRST, "Accept", "1")
    assert course.path.read_text(encoding="utf-8") == content


def test_the_sample_class_is_labelled_repeatable_and_never_saved(course):
    assert course.reveal("A").figure.subtitle == "Simulated sample data, not a real class"
    assert results.sample_class(course.script) == results.sample_class(reopened(course).script)
    assert not course.folder.exists()


def test_several_rounds_are_a_trend_beside_the_prediction(tmp_path):
    course = Course("who-builds-the-station", None, tmp_path)
    course.enter({Place("A", 1): Counter(Shared=15, Own=5), Place("A", 2): Counter(Shared=4, Own=12)})
    figure = course.reveal("A").figure
    assert figure.data == {"the class": {1: 0.75, 2: 0.25}, "the model": {1: 0, 2: 0}}
    assert figure.title == "“Shared” went from 75% to 25% of the class; the model predicts 0%"


def mangled(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data))
        data[at : at + rng.randint(0, 8)] = rng.choice(
            [
                b"",
                b",",
                b"\n",
                b'"',
                b"\0",
                b"\xff",
                b"9",
                b"-",
                b"[]",
                b"null",
                b"Round 0",
                b",count,",
                b"section",
            ]
        )
    return bytes(data)


def test_damaged_sheets_and_records_give_a_result_or_one_of_our_errors(course):
    rng, outcomes = Random(6), Counter()
    course.folder.mkdir()
    for trial in range(600):
        try:
            if trial % 3:
                course.propose(
                    Form(Source("form.csv", mangled(FORM.read_bytes(), rng)), course.script), FIRST
                )
            else:
                course.path.write_bytes(mangled((FORMATS / "class-v1.json").read_bytes(), rng))
                course.reload()
            outcomes["read"] += 1
        except wk.WhalekitError:
            outcomes["refused"] += 1
    assert min(outcomes["read"], outcomes["refused"]) > 50


def test_two_processes_entering_tallies_keep_them_all(course):
    script = """import sys
from whalekit.classroom.course import Course, Place
course = Course("tax-notch", None, sys.argv[1])
print(flush=True), input()
for n in range(20):
    course.count(Place(f"{sys.argv[2]}{n}", 1), "Accept", "1")"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    both = [subprocess.Popen([sys.executable, "-c", script, course.folder, each], **pipes) for each in "AB"]
    assert all(each.stdout.readline() for each in both)
    for each in both:
        each.stdin.write(b"\n")
        each.stdin.flush()
    assert [(each.communicate(), each.returncode)[1] for each in both] == [0, 0]
    assert len(reopened(course).tallies()) == 40
