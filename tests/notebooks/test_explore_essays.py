"""With other inputs, each essay's conclusion follows its new figures, and its controls move its chart."""

import re

import essays
import polars as pl
import pytest

NO_TAX = {"richest": 0, "middle": 0, "poorest": 0}


def prices(**inputs):
    return essays.run("explore/price-tables", **{"bot": "greedy", "games": 32} | inputs)


def rusts(**inputs):
    return essays.run("explore/rust-timings", jobs=1, **inputs)


def swings(**inputs):
    return essays.run("explore/cash-and-tax-swings", jobs=1, **inputs)


def redraws(live, control, trait, value):
    before = live.datasets
    setattr(control, trait, value)
    return live.datasets != before


@pytest.fixture(scope="module")
def dear_prr():
    return prices(edits={"prices.PRR.Yellow": 900, "prices.C&O.Yellow": 900})


@pytest.fixture(scope="module")
def long_grace():
    return rusts(rusts={2: 4, 3: 6, 4: 8}, graces={2: 12, 3: 12, 4: 12}, deals={"greedy": 45})


@pytest.fixture(scope="module")
def heavy_tax():
    return swings(tax={"richest": 60, "middle": 30}, games=30, deals=4)


def test_a_share_that_costs_too_much_never_pays_and_another_is_the_best_buy(dear_prr):
    shop = dear_prr.names["shop"]
    assert shop.filter(company="PRR")["high"].item() < 0
    assert shop["low"][0] > shop["high"][1:].max()
    assert f"In Yellow, **the best buy is {shop['company'][0]}**" in dear_prr.said
    assert f"{shop['company'][0]} after {shop['wait'][0]:.0f}" in dear_prr.said
    assert "PRR" not in re.search(r"\*\*Yellow\*\*: .*", dear_prr.said)[0]
    assert "44 of the 46 prices" in dear_prr.said


def test_no_best_buy_is_named_when_two_are_level_or_all_lose(dear_prr):
    appraise, best_buy, rules, shop = (
        dear_prr.names[each] for each in ("appraise", "best_buy", "rules", "shop")
    )
    level = shop["price"][0] + round(shop["gain"][0] - shop["gain"][1])
    tied = rules.replace({f"prices.{shop['company'][0]}.Yellow": level})
    assert "the best buy is not clear" in best_buy(appraise(tied), "Yellow")
    assert "no share clearly gains" in best_buy(appraise(rules, 100), "Yellow")


def test_a_few_games_name_no_best_buy():
    said = prices(games=2, phase="blue", scale=2).said
    assert "46 of the 46 prices" in said
    assert "Bought in Blue, a share of a fully built company pays for itself in 1.3 to 2.5 payouts" in said
    assert said.count("**too few games**") == 6 and "best buy is" not in said


def test_the_price_editor_and_the_slider_move_the_chart(dear_prr):
    live, editor, times = (dear_prr.names[each] for each in ("live", "editor", "times"))
    assert redraws(live, times, "value", 3)
    assert redraws(live, editor, "rules", editor.rules.replace({"prices.NYC.Yellow": 5}))
    (rows,) = live.datasets.values()
    assert [row["price"] for row in rows if (row["company"], row["phase"]) == ("NYC", "Yellow")] == [15]


def test_a_long_grace_keeps_the_record_and_makes_greedy_richer(long_grace):
    cash = long_grace.names["changes"].filter(measure="cash").row(0, named=True)
    assert cash["low"] > 0 and "**These timings make `greedy` richer**" in long_grace.said
    assert f"{cash['change']:+,.0f} ({cash['low']:+,.0f} to {cash['high']:+,.0f})" in long_grace.said
    assert "Every recorded move is still allowed." in long_grace.said


def test_trains_that_never_rust_block_the_record_and_a_few_deals_settle_nothing():
    essay = rusts(rusts=dict.fromkeys((2, 3, 4), "never"), deals={"greedy": 2, "rushes-trains": 1})
    assert f"replaced or dropped: {len(essay.names['replay'].departures)} of" in essay.said
    assert "**It is not clear**" in essay.said and essay.said.count("too few games") == 8
    assert "No train ever rusts" in essay.said
    assert "6 games, or 3 deals" in essay.said


def test_every_rust_and_grace_moves_the_chart(long_grace):
    live, rust, grace, note = (long_grace.names[each] for each in ("live", "rust", "grace", "note"))
    for slider in grace.values():
        assert redraws(live, slider, "value", 0)
    assert "Every recorded move is still allowed." in note.value
    for slider in reversed(rust.values()):
        assert redraws(live, slider, "value", "never")
    assert "had to be replaced" in note.value


def test_a_heavy_tax_costs_the_richest_money_and_the_lead(heavy_tax):
    richest = heavy_tax.names["paid"].filter(place=1)
    first = heavy_tax.names["losing"][0]
    assert richest.filter(payout=first)["swing"].mean() < 0
    assert f"first clearly loses money at payout {first}**" in heavy_tax.said
    assert (richest["new_place"] > 1).mean() > 0.5 and "**Usually not.**" in heavy_tax.said
    assert "**It is not clear** from these deals" in heavy_tax.said


def test_without_a_tax_nobody_loses_money_or_the_lead():
    said = swings(tax=NO_TAX, games=30, deals=2).said
    assert "**At no payout does the richest player clearly lose money**" in said
    assert "**Usually, yes.** The tax takes the lead from the richest player at 0% (0% to 0%)" in said


def test_each_button_moves_the_linked_chart_which_counts_every_payout(heavy_tax):
    live, shown, paid = (heavy_tax.names[each] for each in ("live", "shown", "paid"))
    for column in ("income", "tax", "after", "swing"):
        assert redraws(live, shown, "value", column)
        counts = [pl.DataFrame(rows) for rows in live.datasets.values() if "count" in rows[0]]
        assert [each["count"].sum() for each in counts] == [paid.height] * 2
        assert heavy_tax.names["counted"](column)["low"].n_unique() <= 41
