"""Variants of the exercises: their keys against sums done here, and the files that carry them."""

import re
from functools import cache
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

import whalekit as wk
from whalekit.classroom.course import Course
from whalekit.classroom.homework import save_homework, variants
from whalekit.classroom.plans import lesson_models
from whalekit.cli import commands

LESSONS = sorted(lesson_models())


@cache
def made(name, count=8, seed=0):
    return variants(Course(name, None, "unused"), count, seed)


def keys(variant):
    return {item.name: item.key for item in variant.items}


@pytest.mark.parametrize("name", LESSONS)
def test_variants_differ_and_a_seed_settles_them(name):
    found = made(name)
    assert len({(str(each.setting), *each.exercises) for each in found}) == 8
    assert len({tuple(keys(each).values()) for each in found}) >= 5
    assert made(name, 2) == found[:2] != made(name, 2, seed=1)
    assert not re.search(r"\bNone\b(?! is)|\bnan\b|[{}]|\$-|Fraction", str([each[2:] for each in found]))


def test_no_choice_is_nearly_always_the_key():
    found = variants(Course("who-builds-the-station", None, "unused"), 15)
    assert [each.number for each in found] == list(range(1, 16))
    assert 4 <= [keys(each)["1b"] for each in found].count("Your own") <= 11


def test_the_tax_keys():
    for each in made("tax-notch"):
        n = each.numbers
        low, high = sorted((n["ben"], n["cy"]))

        def keeps(cash, n=n, low=low, high=high):
            return cash - cash * (n["richest"] if cash >= high else n["middle"] if cash > low else 0) // 100

        more, gain = n["cash"] + n["offer"], keeps(n["cash"] + n["offer"]) - keeps(n["cash"])
        bands = n["middle"] * (min(more, high) - low) + n["richest"] * max(more - high, 0)
        assert gain and float(keys(each)["1a"]) == pytest.approx(100 - 100 * gain / n["offer"], abs=0.5)
        assert list(keys(each).values())[1:] == [
            "Accept" if gain > 0 else "Refuse",
            str(next(cash for cash in range(high, 999) if keeps(cash) >= keeps(high - 1))),
            str(more - bands // 100),
        ]


def test_the_station_price_and_market_keys():
    for each in made("who-builds-the-station"):
        players, shared, own, rate = each.numbers.values()
        expected = (own + (players - 1) * shared) * rate, own + 1, (players - 1) * shared * rate
        assert tuple(int(keys(each)[name]) for name in ("1a", "2", "3")) == expected
    for each in made("moving-the-price"):
        price, steps, fall, bought = each.numbers.values()
        cost = sum(min(price + steps * n, 20) for n in range(bought))
        sold = sum(max(min(price + steps * bought, 20) - fall - steps * n, 1) for n in range(bought))
        assert (int(keys(each)["1"]), int(keys(each)["2"])) == (cost, sold - cost)
    for each in made("what-is-a-share-worth"):
        assert float(keys(each)["1"]) == each.numbers["treasury"] // 5 / 2 * (6 - each.numbers["round"])


@pytest.mark.parametrize("name", LESSONS)
def test_the_bank_has_what_moodles_importer_reads(name, tmp_path):
    """The paths are those of question/format/xml/format.php, where markup must be escaped text."""
    quiz = ElementTree.parse(save_homework(Course(name, None, "unused"), tmp_path / "a.xml", 2)).getroot()
    kinds = [each.get("type") for each in quiz]
    assert quiz.tag == "quiz" and set(kinds[::3]) == {"category"}
    assert set(kinds[1::3]) == {"numerical", "multichoice"} and kinds[1::3] == kinds[2::3]
    assert all(len(each) == 0 and each.text for each in quiz.iter("text"))
    names = [each.text for path in ("*/category/text", "*/name/text") for each in quiz.findall(path)]
    assert len(set(names)) == len(quiz)
    for question in (each for each in quiz if each.get("type") != "category"):
        assert {question.find(tag).get("format") for tag in ("questiontext", "generalfeedback")} == {"html"}
        (right,) = [each for each in question.findall("answer") if each.get("fraction") == "100"]
        words = BeautifulSoup(question.findtext("questiontext/text"), "html.parser")
        assert words.strong.text and "&amp;" not in words.text
        if question.get("type") == "numerical":
            assert float(right.findtext("tolerance")) >= 0 and re.fullmatch(
                r"-?[\d.]+", right.findtext("text")
            )
        else:
            assert question.findtext("single") == "true" and len(question.findall("answer")) > 1


def run(*arguments):
    return CliRunner().invoke(commands, ["homework", *map(str, arguments)], catch_exceptions=False)


def test_the_command_writes_pages_and_then_their_key(tmp_path):
    run("tax-notch", "--variants", 3, "--seed", 7, "--out", out := tmp_path / "week 1.html")
    page = BeautifulSoup(first := out.read_text("utf-8"), "html.parser")
    for sheet, key, each in zip(
        page.select(".wk-variant"), page.select(".wk-key"), made("tax-notch", 3, 7), strict=True
    ):
        assert f"Variant {each.number}" in sheet.text and f"Ann has ${each.numbers['cash']}" in sheet.text
        assert each.solutions[0] in key.text and each.solutions[0] not in sheet.text
    with pytest.raises(wk.FileError, match="--force"):
        run("tax-notch", "--variants", 1, "--out", out)
    run("tax-notch", "--variants", 3, "--seed", 7, "--out", out, "--force")
    assert out.read_text("utf-8") == first


@pytest.mark.parametrize(
    ("name", "count", "out", "cause"),
    [
        ("tax-noch", 1, "a.xml", "Did you mean"),
        ("tax-notch", 0, "a.xml", "from 1 to 500"),
        ("tax-notch", 1, "a.pdf", r"end the name in \.html"),
    ],
)
def test_a_bad_request_writes_nothing(name, count, out, cause, tmp_path):
    with pytest.raises(wk.WhalekitError, match=cause):
        run(name, "--variants", count, "--out", tmp_path / out)
    assert list(tmp_path.iterdir()) == []
