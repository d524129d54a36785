"""Rules as data: origins, edits, and figures that cannot work."""

import pytest

import whalekit as wk

RAILWAY, WHALE = wk.load_rules("1830-cardgame"), wk.load_rules("whale-street")


def test_each_value_knows_its_origin():
    paths = "prices.PRR.Green", "prices.CP.Yellow", "phases.Brown.rate", "tax.richest", "tax.rounding"
    assert [RAILWAY.origin(path) for path in paths] == [
        "assumed",
        "published",
        "inferred",
        "published",
        "assumed",
    ]
    assert [WHALE.origin(f"companies.{number}.name") for number in (2, 3)] == ["published", "assumed"]


def test_an_edit_is_the_users_until_it_is_undone_and_the_old_rules_stay():
    edited = RAILWAY.replace({"prices.b & o.green": "$30"})
    assert (edited["prices.B&O.Green"], edited.origin("prices.B&O.Green"), RAILWAY["prices.B&O.Green"]) == (
        30,
        "user",
        27,
    )
    assert edited.replace({"prices.B&O.Green": 27}).origins == RAILWAY.origins


def test_the_caveat_goes_once_the_box_is_confirmed():
    assert "share prices, trains and rates, tax" in RAILWAY.caveat()
    assert RAILWAY.confirm("prices", "phases", "tax").caveat() == ""


def test_presets_state_only_what_differs():
    differences = wk.load_rules("1830-cardgame", "difference-list").differences(RAILWAY)
    assert differences == {("phases", "Brown", "limit"): (2, 3), ("tax", "closing"): (True, False)}


def test_scaling_rounds_and_leaves_words_alone():
    assert RAILWAY.scale("prices", 1.5)["prices.CP"] == {
        "Yellow": "not on sale",
        "Green": 32,
        "Blue": 42,
        "Brown": 53,
        "Red": 63,
        "Purple": 74,
    }


def test_companies_and_phases_can_be_added_and_removed_and_kept(tmp_path):
    rules = (
        RAILWAY.add_row("companies", "N. & W.")
        .add_row("phases", "Grey")
        .merge({}, ("companies.CP", "phases.Brown"))
    )
    assert (rules["prices.N. & W..Grey"], rules["phases.Grey.train"], "CP" in rules["prices"]) == (
        84,
        9,
        False,
    )
    assert wk.load_rules("1830-cardgame", wk.save_rules(rules, tmp_path / "box.toml")) == rules
    assert wk.play_out(wk.new_game("1830-cardgame", ["A", "B", "C"], 0, rules)).is_over


def test_a_ninth_company_can_play_whale_street():
    rules = WHALE.add_row("companies", "9").replace(
        {"companies.9.name": "Squid Ink", "setup.chosen": "1 2 3 4 9"}
    )
    assert "Squid Ink" in wk.new_game("whale-street", ["A", "B", "C"], 0, rules).apply("buy squid ink").log[0]


@pytest.mark.parametrize(
    ("rules", "changes", "fault"),
    [
        (RAILWAY, {"prices.PRR.Green": -1}, "prices.PRR.Green: cannot be negative"),
        (RAILWAY, {"prices.PRR.Green": 10**9}, "cannot be more than 1,000"),
        (RAILWAY, {"prices.PRR.Green": 1.5}, "not a whole number"),
        (RAILWAY, {"phases.Blue.rusted_by": 4}, "the 4-train cannot rust itself"),
        (RAILWAY, {"phases.Blue.rusted_by": 3}, "comes before"),
        (RAILWAY, {"phases.Blue.rusted_by": 7}, "no 7-train"),
        (RAILWAY, {"phases.Blue.train": 3}, "two phases have the 3-train"),
        (RAILWAY, {"cards.share": 5}, "too few cards to deal"),
        (RAILWAY, {"setup.payouts": 13}, "13 payouts need as many"),
        (RAILWAY, {"cards.added_dividends": 0}, "can never come"),
        (RAILWAY, {"tax.richest": 101}, "cannot be more than 100"),
        (RAILWAY, {"tax.richets": 1}, "Did you mean 'richest'"),
        (WHALE, {"deck.numbers": [1, 2, 3]}, "a deck of 12 cards is too small"),
        (WHALE, {"deck.numbers": [1, 1, 2, 3, 4, 5, 6]}, "1 is listed twice"),
        (WHALE, {"track.prices": [3, 5, 4]}, "higher than the one before"),
        (WHALE, {"companies.1.price": 21}, "not on the price track"),
        (WHALE, {"companies.1.steps": [1, 2]}, "each of 5 ranks"),
        (WHALE, {"companies.6.name": "2"}, "another company's number"),
        (WHALE, {"setup.rounds": 4}, "too few"),
        (WHALE, {"abilities.1.kind": "extra profits"}, "Did you mean 'extra profit'"),
    ],
)
def test_rules_that_cannot_work_are_refused_by_name(rules, changes, fault):
    with pytest.raises(wk.RulesError, match=fault):
        rules.replace(changes)


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (("1830", ["A", "B", "C"]), "no game '1830'"),
        (("whale-street", ["A", "B"]), "for 3, 4, 5 or 6 players, not 2"),
        (("whale-street", ["Ann", "ann ", "Cy"]), "Two players are called"),
        (("whale-street", "ABC"), "list of names"),
        (("whale-street", ["A", "", "C"]), "cannot be blank"),
        (("whale-street", ["A", "B", "C"], -1), "seed"),
        (("whale-street", ["A", "B", "C"], 1, RAILWAY), "for 1830 Cardgame, not Whale Street"),
        (("1830-cardgame", list("ABCDEF"), 1, RAILWAY.replace({"cards.train": 11})), "6 players need 12"),
    ],
)
def test_a_game_that_cannot_start_says_why(arguments, fault):
    with pytest.raises(wk.WhalekitError, match=fault):
        wk.new_game(*arguments)


def test_a_replay_says_which_move_no_longer_fits_and_what_it_did():
    game = wk.sample("before-the-rust").apply("share PRR")
    again = wk.replay(game, RAILWAY.replace({"prices.PRR.Green": 200}))
    assert again.departures == (
        (1, "Ann", ("share", "PRR"), "PRR costs $200, and Ann has $150.", ("null", "share")),
    )
    assert "null action" in str(again)


def test_a_replay_of_an_unfinished_game_keeps_the_other_players_moves():
    rules = WHALE.replace({"setup.chosen": [1, 2, 3, 4, 5]})
    game = wk.new_game("whale-street", ["A", "B", "C"], 0, rules).play(["buy 1", "buy 3", "buy 4"])
    again = wk.replay(game, rules.replace({"setup.chosen": [2, 3, 4, 5, 6]}))
    assert list(map(str, again.game.moves[1:])) == ["buy 3", "buy 4"]
    assert [each.recorded for each in again.departures] == [("buy", "1"), None]


def test_a_table_with_very_many_rows_is_refused_before_it_is_read():
    with pytest.raises(wk.RulesError, match="limit of 50 entries"):
        RAILWAY.merge({"share_limits": dict.fromkeys(range(3000), 1)})
