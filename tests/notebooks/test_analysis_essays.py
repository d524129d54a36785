"""Four essays, run with other inputs: what each says must follow its new figures."""

import essays
import polars as pl
import pytest

import whalekit as wk

NO_TAX = {"tax.richest": 0, "tax.middle": 0}


def test_without_the_tax_a_large_bid_is_called_worse():
    essay = essays.run(
        "analysis/going-first", players=4, bids=[55], bots=["greedy"], changes=NO_TAX, tables=30, deals=4
    )
    bid = essay.names["bidding"].row(0, named=True)
    assert bid["high"] < 0
    assert f"Going first for \\$55 is a handicap:** {bid['gain']:+.1f} points" in essay.said
    assert "Clearly worse than passing: **bid 55**" in essay.said
    assert "fair share of the wins is 25%" in essay.said
    assert "not clear that the tax matters" in essay.said
    assert "No other bot was asked" in essay.said
    assert ("No free share is clearly better" in essay.said) == (essay.names["picking"]["low"].max() <= 0)

    essay.names["bots"].append("other")
    for other, said in [((-9, -1), "agree"), ((1, 9), "bots contradict"), ((-1, 1), "not every finding")]:
        frame = pl.DataFrame([("greedy", -9, -1), ("other", *other)], ["bot", "low", "high"], orient="row")
        assert said in essay.names["agreement"](frame)


@pytest.mark.parametrize(
    ("cash", "said"),
    [
        ({"Ann": 310, "Ben": 300, "Cy": 150}, "to Ben, and the train gives it to Ann. **Cy is a kingmaker"),
        ({"Ann": 300, "Ben": 500, "Cy": 150}, "no kingmaker,** because the result is the same"),
        ({"Ann": 300, "Ben": 310, "Cy": 320}, "no kingmaker,** because Cy can win"),
    ],
)
def test_the_kingmaker_follows_the_cash_and_three_games_settle_nothing(cash, said):
    taxes = {"a tax on income": {"tax.base": "income"}, "no tax": NO_TAX}
    essay = essays.run("analysis/who-decides-the-game", cash=cash, games={"greedy": 3}, taxes=taxes, jobs=1)
    rate = essay.names["studies"]["greedy", "a tax on income"].kingmakers
    assert said in essay.said
    assert f"Under a tax on income, a kingmaker decided {rate:.0%} of the greedy" in essay.said
    assert essay.said.count("It is not clear from these games") == 2

    wilson, compare = essay.names["wilson"], essay.names["compare"]
    assert wilson(10, 100) == pytest.approx((0.1, 0.0552, 0.1744), abs=1e-4)
    assert compare(wilson(30, 100), wilson(10, 100)) == "more often"
    assert compare(wilson(10, 100), wilson(30, 100)) == "less often"


def test_a_bad_teacher_is_said_to_hurt():
    everything = ["trading", "operations", "dividends"]
    essay = essays.run(
        "analysis/your-own-bot", rivals=["random"], players=3, teacher="random", borrowed=everything, games=30
    )
    rates = essay.names["rates"]
    assert rates["bargain_hunter", "random"].low > rates["apprentice", "random"].high
    assert "A fair share is 33%" in essay.said
    assert f"`bargain_hunter` **beats** random: it wins {rates['bargain_hunter', 'random']:.0%}" in essay.said
    assert "`apprentice` **is not clearly better or worse than** random" in essay.said
    assert "from random hurts against every rival tried" in essay.said


@pytest.fixture(scope="module")
def dividends():
    """With draws that no company can afford."""
    dear = {"research.first_draw": 500}
    return essays.run(
        "explore/whale-street-dividends", bots=["steady"], players=3, changes=dear, games=50, deals=30
    )


def test_no_dollar_buys_research_that_nobody_can_afford(dividends):
    cents = dict(dividends.names["cents"].select("fate", "value").rows())
    assert sum(cents.values()) == pytest.approx(100)
    assert f"Among steady bots, {cents['back to the buyer']:.0f} (" in dividends.said
    assert "0 (0 to 0) buy research" in dividends.said
    assert "keep some" not in dividends.said
    assert "In round 1, the verdict is **lean to paying**" in dividends.said


def test_a_round_with_too_few_decisions_gets_no_verdict(dividends):
    assert dividends.names["by_round"].filter(round=3)["high"].is_infinite().all()
    assert "In round 3, the verdict is **not clear**" in dividends.said


def test_the_only_buyers_dollar_is_still_in_the_treasury(dividends):
    game = wk.new_game("whale-street", ["Ann", "Ben", "Cy"], seed=7).apply("buy 1")
    assert dividends.names["follow"](game)["left in a treasury"] == 100


@pytest.mark.parametrize(
    ("intervals", "verdict"),
    [
        ([(1, 3), (-5, -1)], "keep some"),
        ([(-3, -1), (-5, -1)], "pay it all"),
        ([(-1, 1), (-5, -1)], "lean to paying"),
        ([(-1, 1), (-5, 1)], "not clear"),
    ],
)
def test_a_dividend_verdict_follows_its_intervals(dividends, intervals, verdict):
    assert dividends.names["verdict"]([{"low": low, "high": high} for low, high in intervals]) == verdict


@pytest.mark.parametrize(("treasury", "held"), [(0, 1), (60, 5), (22, 2)])
def test_the_sliders_redraw_the_chart(dividends, treasury, held):
    names = dividends.names
    names["treasury"].value, names["held"].value = treasury, held
    rows = names["live"].chart.data.filter(to="you")
    assert rows["dollars"].to_list() == [held * each for each in range(treasury // 5 + 1)]
