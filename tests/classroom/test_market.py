"""The call market against a slow search, its accounts, and its screen without phones."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from driving import click, shown, soup, submit
from lesson_reading import lesson, missing

from whalekit.classroom.market import Market, Order, Terms, clear, simulated
from whalekit.widgets import Lesson

NAME = "what-is-a-share-worth"
TERMS = Terms(30, 2, (0, 1, 2, 3, 4), 5)


def book(bids, offers):
    return {f"b{n}": Order(bid=b) for n, b in enumerate(bids)} | {
        f"s{n}": Order(offer=s) for n, s in enumerate(offers)
    }


@pytest.mark.parametrize(
    ("bids", "offers", "traded", "price"),
    [
        ([12, 10, 9, 6], [5, 8, 9, 11], 3, 9),
        ([12], [5], 1, 8),
        ([12, 11], [5], 1, 11),
        ([12], [5, 6], 1, 5),
        ([4], [5], 0, 0),
        ([], [5], 0, 0),
    ],
)
def test_the_price_is_the_middle_of_those_that_clear(bids, offers, traded, price):
    done = clear(book(bids, offers), 0)
    assert (done.traded, done.price) == (traded, price)


def test_any_book_clears_as_a_search_over_prices_says():
    rng = Random(0)
    for lot in range(500):
        bids, offers = ([rng.randint(1, 12) for _ in range(rng.randint(0, 7))] for _ in range(2))
        orders = book(bids, offers)
        done = clear(orders, lot)
        volume = {p: min(sum(b >= p for b in bids), sum(s <= p for s in offers)) for p in range(1, 13)}
        assert done.traded == len(done.sellers) == max(volume.values())
        if done.traded:  # nobody who would strictly gain is left out
            keen = {p: max(sum(b > p for b in bids), sum(s < p for s in offers)) for p in volume}
            clearing = [p for p in volume if keen[p] <= volume[p] == done.traded]
            assert done.price == (min(clearing) + max(clearing)) // 2
            assert all(orders[who].bid >= done.price for who in done.buyers)
            assert all(orders[who].offer <= done.price for who in done.sellers)


def test_ties_and_dividends_go_fairly_by_lot():
    calls = [Market(TERMS).after(book([9, 9], [5]), lot).calls[0] for lot in range(2000)]
    assert 900 < sum("b0" in call.clearing.buyers for call in calls) < 1100
    assert all(330 < Counter(call.dividend for call in calls)[each] < 470 for each in range(5))


@pytest.mark.parametrize("anchoring", [0, 50, 100])
def test_trading_only_moves_money_and_each_gain_is_trading_plus_luck(anchoring):
    market = simulated(TERMS, anchoring)
    accounts = [market.account(who) for who in market.traders]
    assert sum(each.cash for each in accounts) == 30 * (30 + 2 * sum(call.dividend for call in market.calls))
    assert (sum(each.shares for each in accounts), sum(each.trading for each in accounts)) == (60, 0)
    assert all(each.cash - 50 == each.trading + each.luck and min(each[:2]) >= 0 for each in accounts)


def test_the_lessons_figures():
    script = lesson(NAME)
    assert list(script.model.worths.values()) == [10, 8, 6, 4, 2] and script.model.terms == TERMS
    assert not missing(script, "3 pairs cross. Only $9", "worth $10 at first, and $2 less", "Wangbucks")
    assert lesson(NAME, round=4).model.chance_of_loss == pytest.approx(10 / 25)


@pytest.fixture
def panel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    click(panel := Lesson(NAME).panel, "Trade")
    return panel


@pytest.mark.parametrize(
    "cells",
    [
        "12,\n10,\n9,\n6,\n,5\n,8\n,9\n,11",
        "12\t\n10\t\n9\t\n6\t11\n\t5\n\t8\n\t9\n",
        "$12 -\n10 -\n9 11\n6\n- 5\n- $ 8\n- 9",
        "Name;Your offer;Your bid\nAnn;;12\nBen;11;10\nCy;;9\nDee;5;\nEve;8;6\nFlo;9;",
    ],
)
def test_a_round_is_run_from_slips_however_they_are_typed(panel, cells):
    submit(panel, "slips", cells=cells)
    kept, lines = panel.polling.last.answers, soup(panel).textarea.text
    assert lines.startswith("slip, bid, offer\n1, 12,\n")
    submit(panel, "slips", cells=lines)
    assert panel.polling.last.answers == kept
    click(panel, "Close round 1")
    assert "Round 1: 3 shares traded at $9" in soup(panel).select_one(".wk-figure")["aria-label"]
    assert b"Ann" not in Path(f"class-data/{NAME}-room.sqlite").read_bytes()
    click(panel, "Open round 2")
    submit(panel, "slips", cells="5,")
    assert "slip, bid, offer" in panel.error
    submit(panel, "slips", cells="slip,bid,offer\n1,,7")
    click(panel, "Close round 2")
    assert "nothing traded" in shown(panel) and "slip 1 3 $" in shown(panel)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("5,7\n31,", "line 2: A bid of $31 is more than the $30"),
        ("8,8", "line 1: The bid ($8) must be below"),
        ("5,7\n\nten,", "line 3: The bid must be whole dollars"),
        ("5,0", "or blank"),
        ("1,5,7", "give a header"),
        ("slip,bid,offer\n2,5,\n2,6,", "slip 2 is given twice"),
        ("bid\n5", "another headed offer"),
    ],
)
def test_a_bad_slip_is_named_and_none_is_kept(panel, cells, cause):
    submit(panel, "slips", cells=cells)
    assert cause in panel.error and Lesson(NAME).tallies.is_empty()


def test_a_round_does_not_close_on_refused_slips_nor_on_none_unasked(panel):
    submit(panel, "slips", cells="5,7")
    submit(panel, "slips", cells="5,7\nten,")
    click(panel, "Close round 1")
    assert "First correct" in panel.error and panel.polling.last.is_open
    submit(panel, "slips", cells="")
    click(panel, "Close round 1")
    assert "Nobody has answered round 1" in panel.note and panel.polling.last.is_open
    click(panel, "Close it with no answers")
    assert not panel.polling.last.is_open


def test_a_market_cut_short_says_so_and_shows_the_shares(panel):
    submit(panel, "slips", cells="15,\n,6\n,6")
    click(panel, "Close round 1")
    assert list(panel.supply_and_demand().data["demand (bids)"].values()) == [15, 15, 6]
    assert [each.text for each in soup(panel).select(".wk-figure text")][:3] == ["0", "1", "2"]
    click(panel, "Reveal")
    assert "4 rounds of 5 would never be played" in shown(panel)
    click(panel, "Reveal the answer")
    assert "trader cash shares gain" in shown(panel)


def test_simulated_traders_stand_in_and_say_so(panel):
    click(panel, "Try it with simulated traders")
    for _ in range(4):
        click(panel, "Next round")
    assert "Round 5:" in shown(panel) and "Simulated sample data" in shown(panel)
    click(panel, "Go to the reveal")
    click(panel, "Reveal the answer")
    assert "Simulated sample data" in shown(panel) and list(Path().iterdir()) == []
