"""Each claim of each lesson, against figures worked out apart from the code or by closed forms."""

import re
from fractions import Fraction
from itertools import combinations, product
from random import Random
from statistics import mean

import pytest

import whalekit as wk
from whalekit.charts.lessons import lesson_chart
from whalekit.classroom.course import Course
from whalekit.classroom.plans import lesson_names
from whalekit.core.shuffle import derive

EXACT = [name for name in lesson_names() if name != "cash-or-income"]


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


@pytest.mark.parametrize("name", EXACT)
def test_every_page_can_be_worded_and_charted_under_any_numbers(name):
    for number, script in enumerate(varied(name, 10)):
        assert not re.search(r"\bNone\b(?! is)|\bnan\b|[{}]|\$-", said(script)), script.numbers
        assert script.best and set(script.best) <= set(script.choices)
        for figure in [page.figure for page in pages(script) if page.figure and not number]:
            assert " ".join(lesson_chart(figure).to_dict()["title"]["text"]) == figure.title


@pytest.mark.parametrize("name", lesson_names())
def test_no_slider_leads_from_the_original_numbers_to_an_illegal_position(name):
    course = Course(name, None, "unused")
    for key in {key for page in course.plan.model for key in page.sliders}:
        for value in (course.plan.numbers[key].low, course.plan.numbers[key].high):
            assert course.with_numbers({key: value}).numbers[key] == value


@pytest.mark.parametrize("name", lesson_names())
def test_notes_are_complete_and_plan_fifty_minutes(name):
    notes = Course(name, None, "unused").plan.notes
    assert list(notes) == ["Goals", "Timing", "What to expect", "Discussion", "Unlike a real economy"]
    assert sum(map(int, re.findall(r"(?m)^\| (\d+) \|", notes["Timing"]))) == 50


# The tax notch


def test_both_notches_and_the_cash_that_makes_up_for_them():
    script = lesson("tax-notch")
    assert script.payoffs == {"Accept": 205 - 41, "Refuse": 195 - 19}
    assert not missing(
        script,
        "Refuse: the extra $10 leaves Ann $12 poorer.",
        "$195 keeps $176, but $196 keeps $157. It takes $219 to keep $176 again.",
        "$162 keeps $162, but $163 keeps $147. It takes $179 to keep $162 again.",
        "One dollar more leaves Ann poorer at $162 and $195",
        "$22 on $10, or 220%",
        "She pays $19, an average of 9.7%",
        "From $196 to $218 she keeps less",
    )


def test_brackets_tax_only_the_dollars_in_each_band():
    # $195 owes 10% of 33; $205 owes 10% of 34 and 20% of 9.
    assert not missing(lesson("tax-notch"), "$192 and $200.", "keeps by +$8", "On $205 that raises $5")


def test_people_within_reach_of_a_notch_bunch_below_it():
    script = lesson("tax-notch")
    people = script.model.bunching
    assert (people[162], people[195]) == (16, 16)
    assert [cash for cash in people if not people[cash]] == [*range(163, 178), *range(196, 211)]
    assert not missing(script, "People bunch at $162 and $195", "30 of 92 people")
    assert not missing(lesson("tax-notch", leeway=0), "Nobody bunches", "stay evenly spread")


@pytest.mark.parametrize(
    ("numbers", "best", "claim"),
    [
        ({"offer": 30}, ["Accept"], "Accept: Ann keeps $4 more"),  # 225 - 45
        ({"offer": 24}, ["Accept", "Refuse"], "It makes no difference"),  # 219 - 43
        ({"cash": 170}, ["Accept"], "leaves her rate as it was"),
        ({"richest": 0, "middle": 0}, ["Accept"], "More cash never leaves Ann poorer"),
    ],
)
def test_the_tax_lesson_changes_its_verdict_with_its_numbers(numbers, best, claim):
    script = lesson("tax-notch", **numbers)
    assert (script.best, missing(script, claim)) == (best, [])


def test_notches_are_exactly_where_a_dollar_more_keeps_less():
    for script in varied("tax-notch", 25):
        n = script.numbers
        low, high = sorted((n["ben"], n["cy"]))
        rates = [0 if c <= low else n["richest"] if c >= high else n["middle"] for c in range(700)]
        keeps = [cash - cash * rate // 100 for cash, rate in enumerate(rates)]
        falls = [cash for cash in range(699) if keeps[cash + 1] < keeps[cash]]
        again = [next(c for c in range(edge + 1, 700) if keeps[c] >= keeps[edge]) for edge in falls]
        assert script.model.notches == list(zip(falls, again, strict=True))
        brackets = list(script.model.curve(bracket=True).values())
        assert brackets == sorted(brackets)


# Pay out or retain


def test_cash_plus_claim_is_three_fifths_of_22_at_every_dividend():
    script = lesson("pay-out-or-retain")
    assert script.payoffs == dict.fromkeys(["$0", "$1", "$2", "$3", "$4"], Fraction(66, 5))
    assert script.best == script.choices
    assert not missing(
        script, "Cash plus claim is $13.20", "$4 $12 $2 $1.20 $13.20", "$4 and a claim of $0.40"
    )


def test_a_dividend_that_leaves_less_than_15_crowds_out_research():
    # Projects gain 12 - 5 and 12 - 10. The treasury keeps 22, 17, 12, 7 or 2.
    script = lesson("pay-out-or-retain")
    assert [float(each.with_research) for each in script.model.options] == [18.6, 18.6, 17.4, 17.4, 13.2]
    assert not missing(script, "A dividend above $1 starves research", "Paying the most costs Ann $5.40")
    assert not missing(lesson("pay-out-or-retain", payback=5), "The dividend is still irrelevant")


def test_a_fixed_price_and_a_lost_treasury_both_favour_paying_out():
    claims = "rises from $42 to $54", "stay at $42", "adds $3 to Ann's", "$2 is lost", "ends with $12 more"
    assert not missing(lesson("pay-out-or-retain"), *claims)
    for script in varied("pay-out-or-retain", 20):
        n = script.numbers
        held = n["ann"] + n["ben"] + n["cy"]
        worths = [n["ann"] * (n["price"] + paid) for paid in range(n["treasury"] // held + 1)]
        assert [(each.net_worth, each.final) for each in script.model.options] == [(w, w) for w in worths]
        assert set(script.payoffs.values()) == {Fraction(n["ann"] * n["treasury"], held)}


# Who builds the station


def test_building_ones_own_dominates_although_all_gain_from_sharing():
    script = lesson("who-builds-the-station")
    assert (script.payoffs, script.best) == ({"Shared": 10, "Own": 20}, ["Own"])
    assert not missing(
        script,
        "and then all are worse off",
        "each gets $20. If all build the shared one, each gets $40.",
        "keeps only 25%",
        "Building her own pays Ann $10 more",
        "at least 3 of its 4 shares",
        "You earn $50. Each of them earns $30.",
        "$30, the part that spills over to others. But $10 is enough",
    )
    assert script.model.expected(0.5) == (25, 35)


@pytest.mark.parametrize(
    ("numbers", "claim"),
    [
        ({"shared": 2, "own": 1}, "build the shared station, and so does the group"),
        ({"shared": 2, "own": 2}, "Each earns the same either way"),
        ({"own": 4}, "the group can do no better"),
        ({"own": 5, "players": 3}, "No stake makes Ann prefer"),
    ],
)
def test_there_is_no_dilemma_when_the_stakes_are_otherwise(numbers, claim):
    assert not missing(lesson("who-builds-the-station", **numbers), claim)


def test_each_shared_station_pays_every_holder():
    for script in varied("who-builds-the-station", 10):
        n = script.numbers
        each, own, others = n["shared"] * n["rate"], n["own"] * n["rate"], range(n["players"])
        assert script.model.by_others(True) == {k: (k + 1) * each for k in others}
        assert script.model.by_others(False) == {k: k * each + own for k in others}
        assert script.model.social == n["players"] * each


def test_numbers_that_need_a_tenth_share_are_refused():
    with pytest.raises(wk.PositionError, match="cannot have these numbers: PRR has only 9 shares"):
        lesson("who-builds-the-station", players=5, shared=2)


# Whose company is it


def test_holding_more_of_the_rival_makes_losing_pay():
    # First: price 8 + 4, and 15 pays 3 a share. Second: 8 + 1, and 7 pays 1.
    script = lesson("whose-company")
    assert script.payoffs == {"Reveal": 2 * 15 + 3 * 10, "Hide": 2 * 10 + 3 * 15}
    assert not missing(
        script,
        "Ann gains $5 by making her own company lose.",
        "With 3 or more of the rival's shares",
        "takes $15 from Ann's partners",
        "+$10, +$5, $0, -$5, -$10 and -$15",
        "Any payment above $5",
    )
    assert not missing(lesson("whose-company", rival=2), "nothing to gain")
    assert not missing(lesson("whose-company", rival=1), "gains $5 by letting her company win")
    assert not missing(lesson("whose-company", rival=5), "no payment leaves both sides better off")


def test_the_tipping_point_depends_only_on_holdings_and_the_harm_is_a_transfer():
    for script in varied("whose-company", 15):
        n, gain = script.numbers, script.model.gain
        prize = n["first_steps"] - n["second_steps"] + n["first_profit"] // 5 - n["second_profit"] // 5
        assert (gain.firm, gain.rival, gain.ann) == (prize, -prize, (n["own"] - n["rival"]) * prize)
        assert (gain.partners, gain.ann + gain.partners + gain.outsider) == ((5 - n["own"]) * prize, 0)
        assert script.model.threshold == n["own"] + 1


# Buying the train that rusts yours


def test_the_incumbent_buys_a_train_that_cuts_her_dividend():
    # Nobody: B&O 4 x 6, NYNH 2 x 6, PRR 3 x 6. B&O: 4 x 8, 0, 3 x 8. PRR: 0, 0, 6 x 8. Then 20%, 10% and 0.
    script = lesson("the-train-that-rusts")
    assert (script.payoffs, script.best) == ({"Buy": 234 - 46, "Wait": 170 - 17}, ["Buy"])
    assert not missing(
        script,
        "nobody $194 $168 $102 B&O $188 $179 $116 PRR $153 $197 $108",
        "Buy, although it cuts her dividend by $8.",
        "by -$8, and a newcomer's by +$64",
        "Old trains cut Ann's gain from the new one by $72",
        "With best play B&O gets the train, and the win goes to Ann",
        "Cy has $14 at stake, and decides who wins",
    )


@pytest.mark.parametrize(
    ("numbers", "claim"),
    [
        ({"old": 0, "nynh": 0}, "there is no replacement effect"),
        ({"blue": 2}, "Ben and Cy do best to wait too"),
        ({"cy": 300}, "Cy can win, so he is no kingmaker"),
        ({"ann": 300}, "Cy cannot change the winner"),
    ],
)
def test_the_train_lesson_changes_its_verdict_with_its_numbers(numbers, claim):
    assert not missing(lesson("the-train-that-rusts", **numbers), claim)


def test_backward_induction_finds_a_plan_from_which_nobody_would_depart_at_any_turn():
    for script in varied("the-train-that-rusts", 25):
        endings, names = script.model.endings, ("Ann", "Ben", "Cy")
        moves = (["", "B&O"], ["", "PRR"], ["", "B&O", "PRR"])

        def liking(turn, plan, endings=endings, names=names):
            cash = endings[next((move for move in plan if move), "")].cash
            mine, top = cash[names[turn]], max(cash.values())
            return (mine == top) / list(cash.values()).count(top), mine

        perfect = [
            plan
            for plan in product(*moves)
            if all(
                liking(turn, plan[turn:]) >= liking(turn, (other, *plan[turn + 1 :]))
                for turn in range(3)
                for other in moves[turn]
            )
        ]
        assert tuple(step.move for step in script.model.steps) in perfect
        n, model = script.numbers, script.model
        assert model.entrant_gain - model.incumbent_gain == (4 * n["old"] + 2 * n["nynh"]) * n["green"]


# Moving the price


def test_five_shares_cost_30_are_marked_at_45_and_sell_for_35():
    script = lesson("moving-the-price")
    assert (list(script.payoffs.values()), script.best) == ([0, -1, -2, -3, -4, -5], ["0"])
    assert not missing(
        script,
        "5 shares cost $30 and are marked at $45, but would sell for $35.",
        "After the fall they are marked at $35, and sell for $25.",
        "paper profit $0 -$1 -$1 $0 +$2 +$5",
        "$10 of Ann's paper wealth cannot be cashed",
        "the round trip makes +$5",
        "marked at $9, but only one can be sold for that",
        "5 + 4 + 3 = $12, for a profit of -$3",
    )
    assert lesson("moving-the-price", fall=0).best == ["5"]
    assert not missing(lesson("moving-the-price", steps=0), "All of Ann's paper wealth can be cashed")


def test_prices_stop_at_the_ends_of_the_track():
    for script in varied("moving-the-price", 15):
        price, steps, fall = script.numbers.values()
        for shares, trip in enumerate(script.model.trips):
            later = max(min(price + shares * steps, 20) - fall, 1)
            assert trip.paid == [min(price + k * steps, 20) for k in range(shares)]
            assert trip.fetched == [max(later - k * steps, 1) for k in range(shares)]
            assert trip.marked_later == shares * later


# Taxing cash or income


@pytest.fixture(scope="module")
def taxes():
    return lesson("cash-or-income", games=30)


def test_one_payout_under_each_tax(taxes):
    # 464, 260 and 124 after dividends of 64, 160 and 64. The gaps sum to 680 of 560, and then 496 of 730.
    assert not missing(
        taxes,
        "Ann pays $92 on her cash or $0 on her income; Ben pays $26 or $64",
        "Ann pays $92, or 144%. Ben pays $26, or 16%.",
        "0.405 before, and 0.226 after.",
        "The most cash is with Ann; the most income, with Ben",
    )


def test_the_two_taxes_raise_nearly_the_same(taxes):
    revenue = taxes.model.mean("revenue")
    assert revenue["No tax"].value == 0
    assert revenue["Income tax"].value == pytest.approx(revenue["Cash tax"].value, rel=0.04)


def test_the_simulated_claims_agree_with_games_played_and_measured_separately(taxes):
    model, start = taxes.model, taxes.model.game.start
    on_income = {"tax.base": "income", "tax.richest": model.match.richest, "tax.middle": model.match.middle}
    finals = {}
    for tax, changes in (("Cash tax", {}), ("Income tax", on_income)):
        rules = wk.load_rules("1830-cardgame").replace(changes)
        deals = [wk.from_position(start.position, rules, derive(0, "deal", n)) for n in range(30)]
        games = [wk.play_out(deal, "greedy", seed=derive(0, "bots", n)) for n, deal in enumerate(deals)]
        cash = finals[tax] = [list(game.scores.values()) for game in games]
        gini = mean(sum(abs(a - b) for a, b in combinations(each, 2)) / (3 * sum(each)) for each in cash)
        paid = mean(sum(entry.amount for entry in game.ledger if entry.reason == "tax") for game in games)
        assert model.mean("gini")[tax].value == pytest.approx(gini)
        assert model.mean("revenue")[tax].value == pytest.approx(paid)
        assert model.mean("caught_up")[tax].value == pytest.approx(mean(each[2] / max(each) for each in cash))
        _, third, two_thirds, _ = model.lorenz[tax].values()
        assert third == pytest.approx(mean(min(each) / sum(each) for each in cash))
        assert 1 - 2 * (third + two_thirds + 0.5) / 3 == pytest.approx(gini)  # twice the area
    gaps = [min(a) - min(b) for a, b in zip(*finals.values(), strict=True)]
    half = (
        2.045 * (sum((gap - mean(gaps)) ** 2 for gap in gaps) / 29 / 30) ** 0.5
    )  # Student's t, from a table
    assert model.gap("poorest") == pytest.approx((mean(gaps), mean(gaps) - half, mean(gaps) + half), abs=0.05)
    better = f"the {'cash' if mean(gaps) > 0 else 'income'} tax is better"
    called = better if abs(mean(gaps)) > half else "it is too close to call"
    assert f"poorest, {called}" in taxes.page(taxes.plan.reveal).words.headline


def test_every_simulated_page_says_so(taxes):
    simulated = [page.words.kind.startswith("Simulated: 30 games a tax") for page in pages(taxes)]
    assert simulated == [False, True, False, True, True, True]
