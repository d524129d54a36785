"""The rules of Whale Street, each with figures worked out apart from the code."""

import copy
import random
import tomllib
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

import whalekit as wk
from whalekit import whalestreet as ws
from whalekit.core.resources import DATA

GAME = "whale-street"
STANDARD, ADVANCED = wk.load_rules(GAME), wk.load_rules(GAME, "advanced")
DAY = tomllib.loads((DATA / "positions/earnings-day.toml").read_text())
DECK = list(product(["blue", "green", "yellow", "red"], range(1, 10)))


def day(rules=None, edits=(), **changes):
    """Earnings day, with top-level `changes` and `edits` by dotted path."""
    data = copy.deepcopy(DAY) | changes
    for path, value in dict(edits).items():
        table, name, key = path.split(".")
        data[table][name][key] = value
    return wk.from_position(data, STANDARD.replace(rules) if isinstance(rules, dict) else rules)


def trading(rules=None, edits=(), **changes):
    rich = {f"players.{name}.cash": 50 for name in DAY["players"]}
    return day(rules, rich | dict(edits), **{"phase": "trading", "round": 2} | changes)


def operating(number, treasury, rules=None):
    return day(rules, {f"companies.{number}.treasury": treasury}, phase="operations", acting=number)


def ability(number, kind, amount):
    """Rules in which only this company has an ability."""
    none = {f"abilities.{each}.kind": "none" for each in range(1, 9)}
    return ADVANCED.replace(none | {f"abilities.{number}.kind": kind, f"abilities.{number}.amount": amount})


def cards(game, company):
    return [slot and f"{slot.card}{'' if slot.face_up else ' down'}" for slot in game.state.slots[company]]


def brute_force(held, ladder):
    """Written apart from the engine: try each kind from the best down, by its definition."""
    found = {kind: [] for kind in ladder}
    for three in combinations(held, 3):
        numbers, colours = Counter(number for _, number in three), {colour for colour, _ in three}
        run = len(numbers) == 3 and max(numbers) - min(numbers) == 2
        kinds = {
            "straight flush": run and len(colours) == 1,
            "three of a kind": len(numbers) == 1,
            "flush": len(colours) == 1,
        }
        kinds |= {"straight": run, "pair": len(numbers) == 2, "high card": True}
        kind = next(kind for kind, fits in kinds.items() if fits)
        found[kind].append(numbers.most_common(1)[0][0] if kind == "pair" else max(numbers))
    return next((kind, max(found[kind])) for kind in ladder if found[kind])


def test_a_flush_beats_a_straight():
    assert (
        ws.compare_hands("blue 1, blue 3, blue 4", "green 5, blue 6, yellow 7")
        == "The first wins: a flush beats a straight."
    )


def test_between_flushes_the_higher_number_wins():
    verdict = ws.compare_hands("blue 1, blue 3, blue 4", "yellow 1, yellow 3, yellow 7")
    assert verdict == "The second wins: each is a flush, and 7 is higher than 4."


def test_a_pair_goes_by_its_own_number_and_other_cards_never_break_a_tie():
    assert ws.compare_hands("b2, g2, r9", "b3, g3, r1").startswith("The second wins")
    assert ws.compare_hands("b3, g3, r9", "y3, r3, r1").startswith("They are equal")
    assert ws.best_hand("b9, g1, r2").kind == "high card"  # no wrap


def test_the_counts_of_all_three_card_hands():
    counts = Counter(ws.best_hand([f"{c} {n}" for c, n in three]).kind for three in combinations(DECK, 3))
    assert [counts[kind] for kind in STANDARD["deck.ladder"]] == [28, 36, 308, 420, 1728, 4620]


def test_best_hands_agree_with_brute_force_under_any_ladder():
    rng = random.Random(0)
    for ladder in [STANDARD["deck.ladder"], *(rng.sample(STANDARD["deck.ladder"], 6) for _ in range(3))]:
        rules = STANDARD.replace({"deck.ladder": ladder})
        for _ in range(300):
            held = rng.sample(DECK, rng.randint(3, 7))
            assert ws.best_hand([f"{c} {n}" for c, n in held], rules)[:2] == brute_force(held, ladder)


def test_a_treasury_of_22_pays_up_to_4():
    options = ws.dividend_options(22, {"Ben": 3, "Ann": 1, "Cy": 1}).options
    assert [(each.per_share, each.retained, each.draws) for each in options] == [
        (0, 22, 2),
        (1, 17, 2),
        (2, 12, 1),
        (3, 7, 1),
        (4, 2, 0),
    ]
    assert options[-1].paid == {"Ben": 12, "Ann": 4, "Cy": 4}


def test_the_cap_divides_by_shares_held_or_as_an_option_by_all():
    by_all = STANDARD.replace({"options.divide_by_all_shares": True})
    assert [ws.dividend_options(22, {"Ann": 2}, rules).options[-1].per_share for rules in (None, by_all)] == [
        11,
        4,
    ]
    assert [ws.earnings(day(rules)).ranking[1].max_dividend for rules in (None, by_all)] == [8, 3]


def test_plain_calculators():
    assert ws.draw_cost(3) == 5 + 10 + 15
    assert ws.net_worth(10, [(3, 7), (1, 14)]) == 45
    assert ws.control_cost(price=7, mine=1, theirs=2) == 7 + 8
    assert ws.control_cost(price=20, mine=0, theirs=1) == 20 + 20
    assert ws.control_cost(price=7, mine=3, theirs=2) == 0
    with pytest.raises(wk.WhalekitError, match="nobody can hold 4 beside 3"):
        ws.control_cost(7, 0, 3)


def test_earnings_day_ignores_face_down_cards_and_the_reserve():
    ranking = ws.earnings(wk.sample("earnings-day")).ranking
    assert [(each.company, each.hand) for each in ranking] == [
        (2, "flush"),
        (1, "straight"),
        (5, "pair"),
        (3, "pair"),
        (4, "pair"),
    ]
    assert (ranking[0].price, ranking[0].treasury, ranking[0].max_dividend) == (14, 22, 4)
    assert "lower number" in ranking[3].why
    after = day().apply("earnings").state
    assert ([after.price(c) for c in range(5)], after.treasuries) == ([10, 14, 3, 3, 3], (16, 22, 5, 4, 3))


def test_prices_stop_at_the_ends_of_the_track_and_move_by_its_steps():
    after = day(None, {"companies.2.price": 19, "companies.3.price": 2}).apply("earnings").state
    assert (after.price(1), after.price(2)) == (20, 1)
    assert day({"track.prices": [3, 4, 5, 7, 10, 15, 20, 30, 50, 80]}).apply("earnings").state.price(1) == 50


def test_set_up():
    state = wk.new_game(GAME, "ABCDEF".replace("", " ").split(), 3).state
    assert (state.cash, len(state.market), len(state.deck)) == ((20, 21, 22, 23, 24, 25), 4, 36 - 10 - 4)
    assert {tuple(slot and slot.face_up for slot in slots) for slots in state.slots} == {(True, False, None)}
    assert len(state.numbers) == 5 and state.tables[0] not in state.numbers


def test_buying_from_the_company_funds_it_but_buying_from_the_pool_does_not():
    game = trading(None, {"companies.3.pool": 1})
    for move, treasury in (("buy 3", 9), ("buy pool Orca Air", 4)):
        after = game.apply(move).state
        assert (after.cash[0], after.price(2), after.treasuries[2]) == (45, 6, treasury)


def test_a_sale_pays_first_then_falls_and_the_share_goes_to_the_pool():
    after = trading().apply("sell 1").state
    assert (after.cash[0], after.price(0), after.pool[0], after.unsold[0], after.treasuries[0]) == (
        57,
        6,
        1,
        3,
        6,
    )


@pytest.mark.parametrize(
    ("changes", "moves", "reason"),
    [
        ({"round": 1}, ["sell 1"], "Nobody sells before round 2"),
        ({}, ["sell 3"], "Ann holds no share of Orca Air"),
        ({}, ["buy 1", "pass", "pass", "sell 1"], "bought Shark Toys this round"),
        ({}, ["sell 1", "pass", "pass", "buy pool 1"], "sold Shark Toys this round"),
        ({}, ["buy 2"], "no shares left"),
        ({}, ["buy pool 1"], "The pool has no share"),
        ({}, ["buy 8"], "Pearl Media is not in this game"),
        ({"edits": {"players.Ann.cash": 6}}, ["buy 1"], r"costs \$7, and Ann has \$6"),
    ],
)
def test_a_refused_trade_says_why(changes, moves, reason):
    with pytest.raises(wk.IllegalMove, match=reason):
        trading(**changes).play(moves)


def test_a_pass_is_final_and_the_last_dollar_can_be_spent():
    assert trading().play(["pass", "buy 5", "buy 5"]).to_act == "Ben"
    assert trading(None, {"players.Ann.cash": 7}).apply("buy 1").state.cash[0] == 0


def test_control_changes_at_once_but_not_on_a_tie():
    tied = trading().apply("buy 4")
    taken = tied.play(["pass", "pass", "buy 4"])
    assert (tied.state.majority[3], taken.state.majority[3]) == (2, 0)
    assert "blue 8" in tied.view("Cy")._repr_html_() and "blue 8" not in tied.view("Ann")._repr_html_()
    assert "blue 8" in taken.view("Ann")._repr_html_() and "blue 8" not in taken.view("Cy")._repr_html_()


def test_a_holder_who_falls_behind_is_followed_clockwise_or_by_nobody():
    level = trading(None, {"players.Ben.shares": {"2": 1}}, to_act="Ben")
    assert level.apply("sell 2").state.majority[1] == 2
    assert trading(to_act="Cy").apply("sell 3").state.majority[2] is None


def test_companies_operate_by_price_then_number_and_vacant_ones_not_at_all():
    game = trading().play(["pass"] * 3)
    assert [game.state.numbers[company] for company in game.state.queue] == [2, 1, 3, 4]


def test_draws_cost_more_each_time_from_the_treasury_and_anew_for_each_company():
    game = operating(1, 15).play(["draw", "draw"])
    assert (game.state.treasuries[0], game.state.cash[0]) == (0, 2)
    assert [slot.face_up for slot in game.state.slots[0]] == [True, False, False]
    with pytest.raises(wk.IllegalMove, match=r"next draw costs \$15"):
        game.apply("draw")
    with pytest.raises(wk.IllegalMove, match=r"next draw costs \$5, and Orca Air has \$4"):
        game.play(["done", "draw"])


def test_with_no_empty_slot_a_card_replaces_a_face_down_one_or_enters_the_market():
    game = operating(4, 5).apply("draw")
    drawn = str(game.state.drawn)
    assert list(map(str, game.legal_moves())) == ["replace 2", "replace 3", "market"]
    assert list(map(str, game.apply("market").state.market)) == ["red 6", "yellow 7", "green 7", drawn]
    replaced = game.apply("replace 2")
    assert cards(replaced, 3) == ["blue 7", f"{drawn} down", "blue 9 down"]
    assert (str(replaced.state.market[-1]), str(replaced.state.discards[-1])) == ("blue 8", "blue 1")
    assert drawn in game.view("Cy")._repr_html_()
    assert drawn not in game.view("Ann")._repr_html_() + " ".join(replaced.log)


def test_as_an_option_any_draw_may_go_straight_to_the_market():
    game = operating(1, 5, {"options.straight_to_market": True}).apply("draw")
    assert list(map(str, game.legal_moves())) == ["keep", "market"]
    assert cards(game.apply("keep"), 0) == ["green 5", f"{game.state.drawn} down", None]


def test_revealing_ends_drawing_and_changes_the_hand():
    game = operating(4, 30).play(["reveal 2", "reveal 3"])
    assert list(map(str, game.legal_moves())) == ["done"]
    assert ws.earnings(game).ranking[0][:3] == (4, "Narwhal Labs", "straight flush")


def test_an_empty_deck_is_made_again_from_the_discards():
    known = {str(card) for slots in day().state.slots for slot in slots if slot for card in slot[:1]}
    rest = [f"{c} {n}" for c, n in DECK if f"{c} {n}" not in {*known, *DAY["market"], DAY["reserve"]}]
    game = day(phase="operations", discards=rest).apply("draw")
    assert (str(game.state.slots[1][2].card) in rest, len(game.state.deck), game.state.discards) == (
        True,
        len(rest) - 1,
        (),
    )


def test_between_rounds_revealed_cards_are_lost_and_everyone_gets_5():
    game = day().play(["earnings", "dividend 4", "dividend 1", "dividend 0", "dividend 0"])
    assert (game.state.round, game.to_act, game.state.cash) == (2, "Ann", (2 + 4 + 2 + 5, 12 + 5, 5 + 4 + 5))
    assert cards(game, 3)[1:] == ["blue 8 down", "blue 9 down"]
    assert game.state.slots[3][0].face_up and cards(game, 1)[1:] == [None, None]
    assert {"blue 3", "blue 7"} <= set(map(str, game.state.discards))
    assert game.state.tables[-1] in (7, 8)


def test_the_lock_lasts_one_round_and_the_lowest_run_company_starts():
    game = trading(None, {"players.Ann.shares": {"1": 1}}).play(
        ["sell 1", "pass", "pass", "pass", *["done"] * 3, "earnings", *["dividend 0"] * 3]
    )
    assert (game.state.round, game.to_act) == (3, "Ben")
    assert game.play(["pass", "pass", "buy pool 1"]).state.majority[0] == 0


def test_at_the_end_shares_count_at_their_price_and_treasuries_for_nobody():
    game = day(round=3).play(["earnings", *["dividend 0"] * 4])
    assert (game.is_over, game.scores) == (True, {"Ann": 2 + 20 + 14, "Ben": 42, "Cy": 5 + 14 + 3 + 3})


@pytest.mark.parametrize(
    ("number", "kind", "amount", "outcome", "without", "with_it"),
    [
        (3, "softer falls", 1, lambda r: day(r).apply("earnings").state.price(2), 3, 4),
        (3, "softer falls", 5, lambda r: day(r).apply("earnings").state.price(2), 3, 5),
        (2, "extra profit", 2, lambda r: day(r).apply("earnings").state.treasuries[1], 22, 24),
        (1, "steady on sale", 1, lambda r: trading(r).apply("sell 1").state.price(0), 6, 7),
        (1, "cheaper draws", 2, lambda r: operating(1, 15, r).play(["draw"] * 2).state.treasuries[0], 0, 4),
        (
            2,
            "interest",
            4,
            lambda r: day(r).play(["earnings", *["dividend 0"] * 4]).state.treasuries[1],
            22,
            27,
        ),
        (4, "extra slots", 1, lambda r: operating(4, 5, r).apply("draw").state.stage, "place", "research"),
        (2, "extra rise", 1, lambda r: day(r).apply("earnings").state.price(1), 14, 15),
        (1, "extra rise", 1, lambda r: day(r).apply("earnings").state.price(0), 10, 10),  # it is not first
        (4, "wins ties", 1, lambda r: ws.earnings(day(r)).ranking[3].company, 3, 4),
    ],
)
def test_each_ability_changes_an_outcome(number, kind, amount, outcome, without, with_it):
    rules = ability(number, kind, amount)
    assert (outcome(rules.replace({"options.abilities": False})), outcome(rules)) == (without, with_it)


def test_the_odds_of_a_draw_count_only_unseen_cards():
    """Wangbucks shows blue 3 and 4. Ben sees 11 cards, and of the other 25 only blue 2 and 5 make a run."""
    odds = ws.draw_odds(day(), 2)
    assert (odds.cards, odds.hands["straight flush"], odds.hands["flush"], odds.ranks[1]) == (
        25,
        Fraction(2, 25),
        Fraction(23, 25),
        1,
    )
    assert ws.draw_odds(day().view("Cy"), 2).cards == 23  # Cy also sees blue 8 and 9
    assert ws.draw_odds(day(), 4).hands["straight flush"] == 1
    assert ws.draw_odds(day().view("Ann"), 4).hands["straight flush"] == 0


@pytest.mark.parametrize(
    ("edits", "changes", "fault"),
    [
        (
            {"companies.3.face_up": ["blue 1"]},
            {},
            "companies.3.face_up: blue 1 is there twice: it is also in market",
        ),
        ({"players.Cy.shares": {"2": 2}}, {}, "Wangbucks has only 5 shares, and this makes 6"),
        ({"companies.2.majority": "Ann"}, {}, "Ann does not hold the most shares"),
        ({"companies.4.face_up": ["red 1", "red 2"]}, {}, "4 cards, but only 3 slots"),
        ({"companies.1.price": 21}, {}, "21 is not on the price track"),
        ({"companies.1.pool": 1}, {}, "nobody can have sold"),
        ({"companies.1.face_up": ["bleu 2"]}, {}, "Did you mean 'blue'"),
        ({}, {"table": 2}, "is in play"),
        ({}, {"round": 4}, "only 3 rounds"),
        ({}, {"market": ["blue 1"]}, "needs the 3 middle cards"),
    ],
)
def test_an_impossible_position_is_refused_by_name(edits, changes, fault):
    with pytest.raises(wk.PositionError, match=fault):
        day(None, edits, **changes)


def test_cards_that_we_dealt_are_never_ranked_as_if_they_were_known():
    with pytest.raises(wk.PositionError, match="needs the market"):
        ws.earnings(day(phase="trading", market=None))
    unknown = day(None, {"companies.4.face_down": ["?", "?"]})
    assert ws.draw_odds(unknown, 4) == ws.draw_odds(unknown.view("Ann"), 4)


@pytest.mark.parametrize("edits", [{"players.Ann.sold": [1]}, {"players.Ann.bought": [3]}])
def test_a_lock_that_cannot_have_arisen_is_refused(edits):
    with pytest.raises(wk.PositionError, match="Ann cannot have"):
        day(None, edits)


def test_a_refusal_gives_the_right_one_of_several_reasons():
    with pytest.raises(wk.IllegalMove, match="Drawing comes before revealing"):
        operating(4, 30).play(["reveal 2", "draw"])
    with pytest.raises(wk.IllegalMove, match=r"costs \$8, and Ann has \$0"):
        trading(None, {"players.Ann.cash": 7}).play(["buy 1", "pass", "pass", "buy 1"])


def test_money_comes_from_and_goes_to_the_right_account():
    assert str(trading().apply("buy 1").ledger[0].target) == "Shark Toys"
    assert day().play(["earnings", "dividend 4"]).state.treasuries[1] == 2


def test_the_log_says_how_the_market_slid():
    assert (
        operating(4, 5).play(["draw", "replace 2"]).log[-1]
        == "The blue 8 enters the reserve; green 7 slides in and blue 1 is discarded."
    )


def test_a_card_may_be_written_in_any_usual_way():
    assert ws.best_hand("3 blue, BLUE4, 藍5")[:2] == ("straight flush", 5)
