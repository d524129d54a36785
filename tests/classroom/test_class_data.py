"""Reading a form's export, and keeping the counts."""

import json
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import whalekit as wk
from whalekit.classroom import results
from whalekit.classroom.course import FIRST, Course
from whalekit.classroom.responses import Place
from whalekit.files.disk import Source, pasted
from whalekit.files.sheets import write_sheet

FORMATS = Path(__file__).parent.parent / "formats"
FORM = FORMATS / "class-form.csv"  # made up
UNUSED = {
    "no answer": "5",
    "the answer is not Accept or Refuse": "7",
    "the same person answered again later": "2",
}


@pytest.fixture
def course(tmp_path):
    return Course("tax-notch", None, tmp_path / "kept")


def reopened(course):
    again = Course(course.name, None, course.folder)
    again.reload()
    return again


def counted(course, cells, **options):
    return dict(course.read(pasted(cells), FIRST, **options).counts)


def test_a_form_export_is_counted_and_its_unusable_rows_are_listed(course):
    read = course.read(FORM, FIRST)
    assert (read.counts, read.left_out()) == ({FIRST: {"Accept": 3, "Refuse": 3}}, UNUSED)


@pytest.mark.parametrize("suffix", [".tsv", ".xlsx"])
def test_other_sheets_give_the_same_counts(course, tmp_path, suffix):
    rows = [["Week 3"], [], ["ID", "Email", "Name", "Take it?"], [1, "anonymous", "小明", "Y"]]
    rows += [[2, "anonymous", "Zoë", "no"], [3, "anonymous", "ZOË", "Accept"]]
    assert course.read(write_sheet(tmp_path / f"form{suffix}", rows), FIRST).counts == {FIRST: {"Accept": 2}}


def test_the_latest_answer_counts_even_if_the_rows_were_sorted(course):
    cells = "Timestamp,Name,Answer\n2026/03/02 1:05:00 PM,Al,no\n2026/03/02 11:59:00 AM,Al,yes"
    assert counted(course, cells) == {FIRST: {"Refuse": 1}}


def test_two_people_of_one_name_are_told_apart_by_their_email(course):
    assert counted(course, "Name,Email,Answer\nLi,a@x,yes\nLi,b@x,yes") == {FIRST: {"Accept": 2}}


def test_a_bare_column_loses_no_first_row(course):
    assert counted(course, "yes\nN\n refuse") == {FIRST: {"Accept": 1, "Refuse": 2}}


def test_sections_and_rounds_come_from_columns(course):
    long = "Name,Section,Round,Answer\nAl,Tue,1,y\nAl,tue,Round 2,n\nBo,,,y\nCy,Tue,soon,y"
    wide = "Name,Round 1,Round 2: and now?\nAl,y,n\nBo,y,"
    accept, refuse = {"Accept": 1}, {"Refuse": 1}
    assert counted(course, long) == {("Tue", 1): accept, ("Tue", 2): refuse, FIRST: accept}
    assert counted(course, wide) == {FIRST: {"Accept": 2}, ("A", 2): refuse}


def test_amounts_are_matched_by_value_and_never_by_their_digits(tmp_path):
    course = Course("pay-out-or-retain", None, tmp_path)
    cells = "ID\tWhich?\n" + "\n".join(
        f"{n}\t{answer}"
        for n, answer in enumerate(
            ["2", "$2", "2.0", "２", "two", "$2 a share", "-1", "1.5", "0,4", "2 or 3", "9"]
        )
    )
    read = course.read(pasted(cells), FIRST)
    assert (read.counts, list(read.left_out().values())) == ({FIRST: {"$2": 6}}, ["8–12"])


def test_a_remark_may_follow_an_answer_unless_it_names_the_other(course):
    read = course.read(pasted('Answer\n"Yes, free money"\n"No, accept"\nNo idea'), FIRST)
    assert (read.total, list(read.left_out().values())) == (1, ["3–4"])


def test_two_likely_columns_are_not_guessed_between(course):
    cells = "Do you consent?,Do you take it?\nyes,no\nyes,no"
    with pytest.raises(wk.FileError, match="columns A and B could each be the answers"):
        counted(course, cells)
    assert counted(course, cells, column="b") == {FIRST: {"Refuse": 2}}


def test_a_tally_is_not_misread_as_two_students(course):
    with pytest.raises(wk.FileError, match="may be a tally"):
        counted(course, "Accept,12\nRefuse,18")
    with pytest.raises(wk.FileError, match="cannot find answers"):
        counted(course, "Accept: 12\nRefuse - 18")
    assert counted(course, "Answer,Count\nAccept,12\nRefuse,18") == {FIRST: {"Accept": 12, "Refuse": 18}}


def test_an_unknown_encoding_is_reported_without_quoting_a_name(course):
    source = Source("form.csv", "name,answer\nMinsu김민수,yes\n".encode("euc-kr"))
    with pytest.raises(wk.FileError, match="cannot tell the encoding") as refusal:
        course.read(source, FIRST)
    assert "Minsu" not in str(refusal.value)
    assert course.read(source, FIRST, encoding="euc-kr").total == 1


def test_three_thousand_answers_are_kept_as_two_counts_and_no_names(course):
    rows = "".join(f"Student {n},{'yes' if n % 3 else 'no'}\n" for n in range(3000))
    course.enter(counted(course, "Name,Answer\n" + rows))
    saved = course.path.read_text(encoding="utf-8")
    assert [tally["counts"] for tally in json.loads(saved)["tallies"]] == [{"Accept": 2000, "Refuse": 1000}]
    assert "Student" not in saved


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
                course.read(Source("form.csv", mangled(FORM.read_bytes(), rng)), FIRST)
            else:
                course.path.write_bytes(mangled((FORMATS / "class-v1.json").read_bytes(), rng))
                course.reload()
            outcomes["read"] += 1
        except wk.WhalekitError:
            outcomes["refused"] += 1
    assert min(outcomes["read"], outcomes["refused"]) > 50


def test_a_total_beside_each_persons_answer_does_not_multiply_it(course):
    assert counted(course, "Name,Total,Do you accept?\nAl,5,Accept\nBo,7,Refuse") == counted(
        course, "Accept\nRefuse"
    )
