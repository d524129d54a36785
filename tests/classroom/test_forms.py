"""What is proposed for a form's export. Every export here is made up, in the shape that its tool writes."""

import json
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

import whalekit as wk
from whalekit.classroom.course import FIRST, Course
from whalekit.classroom.forms.form import Form
from whalekit.classroom.forms.reporting import as_data, as_report
from whalekit.classroom.records import Place
from whalekit.cli import commands
from whalekit.files.disk import Source, pasted
from whalekit.files.sheet_writing import write_sheet
from whalekit.files.workbooks import unpacked

TESTS = Path(__file__).parent.parent
INPUTS = TESTS / "inputs"
EXPECTED = {
    name: each
    for name, each in json.loads((INPUTS / "expected.json").read_text("utf-8")).items()
    if "lesson" in each
}
T = "2026-03-02 10:00:0"
STATION, PRICE = "who-builds-the-station", "moving-the-price"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def proposed(cells, lesson="tax-notch", **picks):
    course = Course(lesson, None, "class-data")
    course.reload()
    source = pasted(cells) if isinstance(cells, str) else unpacked(cells)
    return course.propose(Form(source, course.script), FIRST, picks or None)


def counted(cells, lesson="tax-notch", **picks):
    """The counts of a proposal that has no doubt, as `A1: Accept 2, Refuse 1; B1: ...`."""
    proposal = proposed(cells, lesson, **picks)
    assert proposal.doubts == {}
    return "; ".join(
        f"{section}{number}: " + ", ".join(f"{choice} {n}" for choice, n in sorted(counts.items()))
        for (section, number), counts in proposal.counts.items()
    )


def tally(*arguments):
    return CliRunner().invoke(commands, ["tally", *map(str, arguments)], catch_exceptions=False).stdout


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - {"unclosed-quote.csv"}))
def test_each_tools_export_is_counted_rightly_and_nothing_is_saved(name):
    result = json.loads(tally(EXPECTED[name]["lesson"], INPUTS / name, "--json"))
    assert [each["counts"] for each in result["tallies"]] == EXPECTED[name]["tallies"]
    assert list(Path().iterdir()) == []
    printed = json.dumps(result) + tally(EXPECTED[name]["lesson"], INPUTS / name)
    assert not any(identity in printed for identity in ("Quill", "example.edu", "guest0", "9000"))


@pytest.mark.parametrize("rest", ["Bo,No,ok\nCy,No,ok", 'Bo,No,"ok"\nCy,No,ok'])
def test_an_unclosed_quote_is_refused_with_its_row(rest):
    with pytest.raises(wk.FileError, match="row 2 opens a quote that is never closed"):
        proposed(f'Name,Answer,Comment\nAl,Yes,"why\n{rest}')
    assert counted('Name,Answer,Comment\nAl,Yes,"why\nnot"\nBo,No,"ok" ') == "A1: Accept 1, Refuse 1"


@pytest.mark.parametrize(
    ("lesson", "typed", "choice"),
    [
        *(
            ("tax-notch", each, "Accept")
            for each in ("A) Accept", "1. Yes", "Yes, take it", "I would accept the $10", "Tak", "はい")
        ),
        *(
            ("tax-notch", each, "Refuse")
            for each in (
                "No, don't take it",
                "Do not accept",
                "No thanks",
                "I cant accept",
                "(b) refuse",
                "Refuse: it costs me $12",
            )
        ),
        *(
            ("tax-notch", each, None)
            for each in ("No, accept", "No idea", "accept or refuse", "Accept: 12", "maybe accept", "Accept?")
        ),
        *(
            (PRICE, each, "2")
            for each in ("Buy 2", "2 shares", "C) 2", "two", "２", "2.0", "2株", "2, since 3 would cost $15")
        ),
        *((PRICE, each, "0") for each in ("none", "Don't buy any", "No shares")),
        *(
            (PRICE, each, None)
            for each in ("-1", "1.5", "0,4", "2 or 3", "2-3", "9", "guest2", "Round 2", "not 2", "2/3/2026")
        ),
        ("pay-out-or-retain", "Pay $2 a share", "$2"),
        ("the-train-that-rusts", "Don't buy the 4-train", "Wait"),
        ("the-train-that-rusts", "Buy the 4-train now", "Buy"),
        ("cash-or-income", "I would tax cash, not income", "Cash tax"),
        (STATION, "The shared one", "Shared"),
    ],
)
def test_an_answer_is_read_however_it_is_worded(lesson, typed, choice):
    reading = proposed("answer\nx", lesson).form.answers.read(typed)
    assert (reading and reading.choice) == choice


@pytest.mark.parametrize(
    "cells",
    [
        "yes\nN\n refuse",
        "Al,yes\nBo,no\nCy,no",
        "I accept the terms,Do you accept the $10?\nI accept,Yes\nI accept,No\nI accept,No",
        "Do you consent?,Take it?\nyes,yes\nyes,no\nyes,no",
        "Do you accept the $30?,Do you accept the $10?\nyes,yes\nyes,no\nno,no",
        "Name,Total,Do you accept?\nAl,5,Accept\nBo,7,Refuse\nCy,1,Refuse",
        # Microsoft Forms, as a quiz
        "ID,Start time,Completion time,Email,Name,Total points,Your name,Do you accept the $10?,Points - Do you accept the $10?\n"
        + "".join(
            f"{n + 7},{T}0,{T}{n},anonymous,,1,{who},{a},1\n"
            for n, (who, a) in enumerate(
                zip(["Al", "Bo", "Cy", "Al"], ["No", "No", "No", "Yes"], strict=True)
            )
        ),
        # Zoom's newer report
        f"Overview\nGenerate Time,Meeting Topic,Meeting/Webinar ID\n{T}0,Econ,812 3456 7890\n\nLaunched Polls\n#,Poll Name,Questions,Responses\n1,Tax,1,3\n\nTax\n"
        f"#,User Name,Email Address,Submitted Date and Time,Do you accept the $10?\n1,Al,,{T}1,Yes\n2,Bo,,{T}2,No\n3,Cy,,{T}3,No",
        "#,User Name,Question,Answer\n1,Al,Do you accept the $10?,Yes\n2,Al,Did you read it?,Yes\n3,Bo,Do you accept the $10?,No\n4,Cy,Do you accept the $10?,No",
        # Poll Everywhere, with its summary
        "Do you accept the $10?\nSummary\nResponse,Count\nYes,1\nNo,2\nTotal,3\n\nIndividual Results\nResponse,Via,Screen name,Created At\n"
        f"Yes,web,guest1,{T}1\nNo,web,guest2,{T}2\nNo,web,guest3,{T}3",
        # Moodle's choice and quiz
        "Last name,First name,ID number,Group,Choice\nLi,Al,,,Accept\nLi,Bo,,,Refuse\nWu,Al,,,Refuse",
        "Surname,First name,Email address,State,Started on,Grade/10.00,Response 1\n"
        + "".join(
            f"X,{who},{who}@x.edu,Finished,2 March 2026 10:01 AM,-,{a}\n"
            for who, a in (("Al", "Accept"), ("Bo", "Refuse"), ("Cy", "Refuse"))
        ),
        # Other languages
        f"タイムスタンプ,氏名,10ドルを受け取りますか？\n{T}1,田中,いいえ\n{T}2,山田,いいえ\n{T}3,佐藤,いいえ\n{T}4,田中,はい",
        f"Aikaleima;Kuka olet;Otatko rahat?\n{T}1;Aino Aho;Ei\n{T}2;Eero Elo;Ei\n{T}3;Ilkka Ilo;Ei\n{T}4;Aino Aho;Kyllä",
        "Nom,Réponse\nInvité,Oui\nInvité,Non\nInvité,Non",
        "Name,Zeit,Antwort\nAl,4. März 2026 10:20,Nein\nAl,4. März 2026 9:05,Ja\nBo,4. März 2026 9:05,Ja\nCy,4. März 2026 9:06,Nein",
        # A form that branches
        "Name,Do you accept?,Do you accept?\nAl,Yes,\nBo,,No\nCy,No,",
        # Summaries
        "Accept,1\nRefuse,2",
        "Accept,Refuse\n1,2",
        "Answer,%,Count\nAccept,33%,1\nRefuse,67%,2\nTotal,100%,3",
        # People
        "Name,Answer\niPhone,yes\niPhone,no\nCy,no",
        "Group members,Answer\nAl and Bo,yes\nAl and Bo,no\nCy and Di,no",
        "Status,Answer\nIP Address,yes\nSpam,yes\nIP Address,no\nIP Address,no",
        "name,id,Answer\nLi,501,yes\nLi,502,no\nWu,503,no",
        "Name,Email,Answer\nLi,a@x.edu,yes\nLi,b@x.edu,no\nWu,,no",
        "Timestamp,Name,Answer\n2026/03/02 1:05:00 PM,Al,no\n2026/03/02 11:59:00 AM,Al,yes\n2026/03/02 1:00:00 PM,Bo,yes\n2026/03/02 1:00:00 PM,Cy,no",
        'Name,When,Answer\nAl,"Mar 02, 2026 10:41:20",no\nAl,"Mar 02, 2026 09:41:20",yes\nBo,"Mar 02, 2026 09:41:20",yes\nCy,"Mar 02, 2026 09:41:20",no',
        "Name,Answer\nAl,yes\nName,Answer\nBo,no\n\nCy,no\nTest Student,yes",
    ],
)
def test_the_first_proposal_is_right(cells):
    assert counted(cells) == "A1: Accept 1, Refuse 2"


@pytest.mark.parametrize(
    ("cells", "role"),
    [
        ("First?,Second?\nyes,no\nno,no\nno,yes", "question"),
        (
            "Schon gespielt?,Nimmst du sie an?\nJa,Annehmen\nNein,Ablehnen\nJa,Ablehnen\nJa,Annehmen",
            "question",
        ),
        ("Name,Can you hear me?\nAl,Yes\nBo,Yes\nCy,Yes", "question"),
        ("Datenschutz,Nimmst du sie an?\n" + "Accept,Annehmen\nAccept,Ablehnen\n" * 2, "question"),
        (
            "And the class?,And you?\nAccept,Take the $10\nRefuse,Turn it down\nAccept,Turn it down",
            "question",
        ),
        ("Answer\n" + "Take the $10\n" * 7 + "Turn it down\n" * 2, "answers"),
        ("Answer\nTake it\nTake it\nLet Ben take it", "answers"),
        ("Accept,60% (18)\nRefuse,40% (12)", "count"),
        ("Antwort;Prozent\nJa;60\nNein;40", "count"),
        ("Answer,Share\nAccept,40%\nRefuse,60%", "count"),
        ("Answer,Tuesday,Thursday\nAccept,12,3\nRefuse,18,9", "count"),
        ("Answer\nAccept: 12\nRefuse - 18", "answers"),
        ("Name,Answer\n" + "Al,yes\nBo,no\nCy,no\n" * 3, "who"),
    ],
)
def test_real_doubt_is_put_to_the_instructor(cells, role):
    assert role in proposed(cells).doubts


def test_qualtrics_codes_are_not_taken_for_amounts():
    cells = f"StartDate,Finished,Q1\nStart Date,Finished,How many shares?\n{T}1,1,3\n{T}2,1,1"
    assert "codes" in proposed(cells, PRICE).doubts["answers"]
    cells = (
        f"StartDate,Status,Finished,Q1\nStart Date,Status,Finished,How many?\n{T}1,0,True,3\n{T}2,0,True,1"
    )
    assert "codes" in proposed(cells, PRICE).doubts["answers"]


def test_answers_keep_their_places_while_they_are_picked():
    cells = "Answer\nja\nja\nja\nAnnehmen\nAnnehmen\nAblehnen"
    keys = list(proposed(cells).answers)
    assert list(proposed(cells, **{keys[0]: "Accept"}).answers) == keys


def test_an_answers_signature_is_masked():
    assert "Wong" not in as_report(proposed("Answer\nAccept - Alice Wong\nRefuse")).body()


def test_the_command_says_why_nothing_would_be_counted():
    Path("f.csv").write_text("Name,Round,Answer\nAl,First,Own\nBo,First,Shared")
    with pytest.raises(wk.FileError, match=r"Nothing would be counted: the round is not .*rows 2–3"):
        tally(STATION, "f.csv")


def test_a_summary_may_have_a_row_for_each_section():
    cells = "Section,Accept,Refuse,Total\nA,12,18,30\nB,3,,3\nC,1,1,2\nTotal,16,19,35"
    assert counted(cells) == "A1: Accept 12, Refuse 18; B1: Accept 3; C1: Accept 1, Refuse 1"


def test_a_bad_count_in_a_summary_is_left_out_with_its_row():
    proposal = proposed("Section,Accept,Refuse\nA,12,18\nB,n/a,9")
    assert proposal.total == 39 and list(proposal.left_out().values()) == [[3]]


def test_a_form_that_nobody_has_answered_counts_no_heading():
    with pytest.raises(wk.FileError, match="has no answers"):
        proposed("Timestamp,Name,Do you accept the $10? Take it or leave it")


def test_a_section_number_is_not_an_amount():
    cells = "Section number,What do you do?\n1,Buy 2\n1,Buy 2\n2,Buy 5\n2,Buy 5"
    assert counted(cells, PRICE) == "11: 2 2; 21: 5 2"


@pytest.mark.parametrize(
    "cells",
    [
        "Name,Round 1,Round 2: and now?\nAl,S,O\nBo,S,",
        "Name,Which railway? [Round 1],Which railway? [Round 2],Your guess [Round 1],Your guess [Round 2]\nAl,S,O,O,O\nBo,S,,O,O",
        "Name,Mikä? [Kierros 1],Mikä? [Kierros 2]\nAl,Shared,Own\nBo,Shared,",
        "Name,Kierros,Mikä?\nAl,1,Shared\nBo,1,Shared\nAl,2,Own\nBo,2,",
        "Name,Runde,Antwort\nAl,Runde 1,Shared\nBo,1,Shared\nAl,2,Own\nBo,soon,Own",
        "Round 1\nResponse,Screen name\nShared,guest1\nShared,guest2\n\nRound 2\nResponse,Screen name\nOwn,guest1",
    ],
)
def test_rounds_come_from_a_column_a_heading_or_a_title(cells):
    assert counted(cells, STATION) == "A1: Shared 2; A2: Own 1"


def test_a_repeat_that_corrects_its_section_counts_once():
    cells = "Name,Section,Answer\nAl,A,yes\nBo,A,no\nCy,Section B,no\nAl,b,yes"
    assert counted(cells) == "A1: Refuse 1; Section B1: Accept 1, Refuse 1"


def test_a_blank_section_never_replaces_another_classs_tally():
    Course("tax-notch", None, "class-data").count(FIRST, "Accept", 40)
    one = "Name,Section,Answer\nAl,B,yes\nBo,B,no\nCy,,no\n"
    assert counted(one) == "B1: Accept 1, Refuse 2" and not proposed(one).replaces
    two = proposed(one + "Di,C,no\nEd,C,no")
    assert two.left_out() == {"no section": [4]} and not two.replaces


def test_a_lone_section_is_queried_unshown_and_can_be_moved():
    cells = "Email,Section,Answer\na@x.edu,Tue,yes\nb@x.edu,Tue,no\nc@x.edu,Priya Nair,no"
    proposal = proposed(cells)
    assert proposal.left_out() == {"its section may be a name": [4]}
    assert "Priya" not in json.dumps(as_data(proposal)) + as_report(proposal).body()
    assert counted(cells, **dict.fromkeys(proposal.sections, "Tue")) == "Tue1: Accept 1, Refuse 2"


def test_rows_left_out_are_listed_and_a_name_in_an_answer_is_masked():
    proposal = proposed(TESTS / "formats/class-form.csv")
    assert proposal.counts == {FIRST: {"Accept": 3, "Refuse": 3}}
    assert proposal.left_out() == {
        "no answer": [5],
        "the answer is not Accept or Refuse": [7],
        "the same person answered again later": [2],
    }
    assert "Farid" not in as_report(proposal).body()
    assert set(proposal.options["question"]) == {"D"}


def test_picks_are_remembered_for_that_form_alone_and_hold_no_cell():
    cells = "Name,Schon gespielt?,Nimmst du sie an?\nAl,Ja,Annehmen\nBo,Nein,Ablehnen\nCy,Ja,Ablehnen\nDi,Ja,Annehmen"
    keys = {each.shown: each.key for each in proposed(cells, question="C").answers.values()}
    picks = {"question": "C", keys["Annehmen"]: "Accept", keys["Ablehnen"]: "Refuse"}
    Course("tax-notch", None, "class-data").confirm(proposed(cells, **picks))
    assert counted(cells + "\nEd,Ja,Ablehnen") == "A1: Accept 2, Refuse 3"
    assert proposed(cells.replace("Schon", "Oft")).doubts
    kept = "".join(path.read_text("utf-8") for path in Path("class-data").glob("*.json"))
    assert "nehmen" not in kept and "Bo" not in kept


def test_remembered_picks_of_version_1_open():
    Path("class-data").mkdir()
    shutil.copy(TESTS / "formats/forms-v1.json", "class-data/tax-notch-forms.json")
    assert counted("First?,Second?\nyes,no\nno,no") == "A1: Refuse 2"


def test_confirming_is_refused_if_it_would_replace_more_than_was_shown():
    course, proposal = Course("tax-notch", None, "class-data"), proposed("yes\nno")
    Course("tax-notch", None, "class-data").count(Place("a", 1), "Accept", 40)
    with pytest.raises(wk.WhalekitError, match="another window"):
        course.confirm(proposal)
    assert course.tallies() == {("a", 1): Counter(Accept=40)}


def test_the_command_names_the_candidates_and_takes_a_column_by_heading_or_letter():
    Path("f.csv").write_text("Name,First?,Second?\nAl,yes,nope\nAl,no,hm\nCy,no,yes")
    with pytest.raises(wk.FileError, match=r"could be 'B: First\?'; 'C: Second\?'.*--question"):
        tally("tax-notch", "f.csv")
    result = tally(
        "tax-notch", "f.csv", "--question", "second", "--who", "none", "--read", "hm=refuse", "--json"
    )
    assert json.loads(result)["tallies"] == [
        {"section": "A", "round": 1, "counts": {"Accept": 1, "Refuse": 2}}
    ]
    with pytest.raises(wk.WhalekitError, match="--question: no one column is 'A'"):
        tally("tax-notch", "f.csv", "--question", "A")


@pytest.mark.parametrize("suffix", [".tsv", ".xlsx"])
def test_other_sheets_give_the_same_counts(suffix):
    rows = [["Week 3"], [], ["ID", "Email", "Name", "Take it?"], [1, "anonymous", "小明", "Y"]]
    rows += [[2, "anonymous", "Zoë", "no"], [3, "anonymous", "ZOË", "Accept"]]
    assert counted(write_sheet(f"form{suffix}", rows)) == "A1: Accept 2"


def test_a_guessed_encoding_is_named():
    proposal = proposed(Source("form.csv", "이름,답\n김민수,예\n이서연,아니요\n".encode("cp949")))
    assert proposal.total == 2 and "read as CP949" in proposal.form.encoding_note


def test_a_zip_file_keeps_the_limits():
    with zipfile.ZipFile("big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", "yes\n" * 1_500_000)
    with pytest.raises(wk.LimitError, match="larger than the limit of 5,000,000"):
        proposed(Path("big.zip"))
    with zipfile.ZipFile("big.zip", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("b.csv", "yes\n" * 1_500_000)
    with pytest.raises(wk.LimitError, match="unpacks to more than"):
        proposed(Path("big.zip"))
