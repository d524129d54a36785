"""The score sheet, its file and the session, with no screen."""

import csv
import json
import random
from pathlib import Path

import pytest

import whalekit as wk
from whalekit.analysis.history import ledger
from whalekit.core.resources import DATA
from whalekit.files.disk import Source, pasted
from whalekit.scorekeeping.keeper import Entry
from whalekit.scorekeeping.score_files import read_sheet, sheet_to_json
from whalekit.scorekeeping.session import Session
from whalekit.scorekeeping.sheet import MOST_ENTRIES, Opening, Sheet
from whalekit.scorekeeping.starting import from_file

FORMATS = Path(__file__).parent / "formats"
RAILS, STREET = wk.load_rules("1830-cardgame"), wk.load_rules("whale-street")
NAMES = ["Ann", "Ben", "Cy", "Dee", "Eli", "Flo"]


def entered(sheet, *lines):
    for line in lines:
        sheet = sheet.add(line)
    return sheet


def rails(*lines):
    return entered(Sheet(Opening(RAILS, NAMES[:3])), *lines)


def street(*lines):
    return entered(Sheet(Opening(STREET, NAMES[:3], "12345")), *lines)


def before_the_rust(*lines, rules=RAILS, **trains):
    position = {
        "phase": "Green",
        "trains_left": 0,
        "payouts": 4,
        "companies": {
            "B&O": {"stations": 5, **(trains or {"trains": [2, 2]})},
            "PRR": {"stations": 6, "trains": [3]},
        },
        "players": {
            "Ann": {"cash": 150, "shares": {"B&O": 2}},
            "Ben": {"cash": 160, "shares": {"PRR": 2}},
            "Cy": {"cash": 120, "shares": {"B&O": 1, "PRR": 1}},
        },
    }
    return entered(Sheet(Opening(rules, position=position)), *lines)


def earnings_day(*lines):
    return entered(from_file(DATA / "positions/earnings-day.toml", STREET), *lines)


def cash(sheet):
    return sheet.tally.state.cash


def played(rules, seats, seed):
    """A whole game by the engine, in which the players lean towards doing something."""
    game, rng = wk.new_game(rules.game, NAMES[:seats], seed, rules), random.Random(seed)
    while not game.is_over:
        legal = game.legal_moves()
        eager = [move for move in legal if move.verb not in ("null", "pass", "done")]
        game = game.apply(
            rng.choice(
                legal[:4] if legal[-1].verb == "bid" else eager if eager and rng.random() < 0.7 else legal
            )
        )
    return game


# Whole games


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        (RAILS, 3),
        (RAILS, 6),
        (
            wk.load_rules("1830-cardgame", "video").replace(
                {"phases.Yellow.cards": 2, "phases.Green.cards": 2}
            ),
            4,
        ),
        (wk.load_rules("1830-cardgame", "difference-list").scale("phases.Green.cards", 0.5), 5),
        (RAILS.replace({"phases.Yellow.grace": 2, "tax.base": "income"}), 4),
    ],
)
def test_a_whole_game_of_1830_matches_the_engine_after_every_payout(rules, seats):
    game, sheet, payouts = played(rules, seats, seed=seats), Sheet(Opening(rules, NAMES[:seats])), 0
    for now in game.history()[1:]:
        (verb, target), player = now.last_move, now.previous.to_act
        for paid in now.record().entries:
            if paid.reason == "auction":
                sheet = sheet.add(f"{paid.source} auction {paid.amount}")
        if verb in ("share", "choose"):
            sheet = sheet.add(f"{player} {'share' if verb == 'share' else 'free share'} {target}")
        elif verb in ("station", "train"):
            sheet = sheet.add(f"{verb} {target}")
        elif verb == "dividend":
            sheet, payouts = sheet.add("pay"), payouts + 1
            assert sheet.game.scores == now.scores
    assert payouts >= 5
    assert (sheet.game.scores, sheet.game.winners) == (game.scores, game.winners)
    assert sheet.game.ledger == game.ledger


@pytest.mark.parametrize("by_cards", [True, False])
@pytest.mark.parametrize(("preset", "seats"), [("standard", 3), ("standard", 6), ("advanced", 4)])
def test_a_whole_game_of_whale_street_matches_the_engine_after_every_dividend(preset, seats, by_cards):
    rules = wk.load_rules("whale-street", preset)
    game, dividends = played(rules, seats, seed=seats), 0
    sheet = Sheet(Opening(rules, game.players, list(map(str, game.state.numbers))))
    for now in game.history()[1:]:
        (verb, target), was, lines = now.last_move, now.previous.state, []
        if verb in ("buy", "buy pool", "sell"):
            lines = [f"{now.previous.to_act} {verb} {target}"]
        elif verb == "pass" and now.state.stage != "trade":
            lines = ["end trading"]
        elif verb == "draw":
            lines = [f"draw {was.numbers[was.queue[0]]}"]
        elif verb == "earnings" and by_cards:
            lines = [f"table {was.tables[-1]}", f"market {', '.join(map(str, was.market[:-1]))}"]
            for number, slots in zip(was.numbers, was.slots, strict=True):
                shown = " ".join(str(slot.card) for slot in slots if slot and slot.face_up)
                lines.append(f"cards {number} {shown or 'none'}")
            lines.append("earnings")
        elif verb == "earnings":
            order = " ".join(str(was.numbers[each.company]) for each in now.state.standings)
            lines = [f"table {was.tables[-1]}", f"ranking {order}"]
        elif verb == "dividend":
            lines = [f"dividend {was.numbers[was.queue[0]]} {target}", *["end round"] * (len(was.queue) == 1)]
        sheet = entered(sheet, *lines)
        if verb == "dividend":
            dividends += 1
            for figures in ("cash", "treasuries", "places", "majority"):
                assert getattr(sheet.tally.state, figures) == getattr(now.state, figures)
        if not now.is_over:
            assert sheet.for_analysis().scores == sheet.game.scores
    assert dividends >= 10
    assert (sheet.game.scores, sheet.game.winners) == (game.scores, game.winners)
    assert sheet.game.ledger == game.ledger


# 1830 Cardgame


def test_phase_and_rust_follow_by_themselves():
    assert cash(before_the_rust("pay")) == (159, 177, 162)
    assert cash(before_the_rust("train PRR", "pay")) == (150, 205, 152)


def test_a_train_total_is_enough_to_pay():
    # 2+2+2 or 3+3: five stations at $6. Ann has 150 + 60, less 20%; Ben 196 less 19; Cy 120 + 48.
    sheet = before_the_rust(train_total=6)
    assert cash(sheet.add("pay")) == (168, 177, 168)
    assert sheet.position()["companies"]["B&O"] == {"stations": 5, "train_total": 6}
    assert any("total 6" in note for note in sheet.for_analysis().assumptions)
    assert "Assumed: B&O's trains are two 3-trains" in str(
        wk.cardgame1830.payout(sheet.with_guesses(), "train PRR")
    )


@pytest.mark.parametrize(("answer", "ann"), [("no trains", 150), ("two 3-trains", 207)])
def test_a_rust_that_makes_the_fleet_matter_is_asked_about_not_guessed(answer, ann):
    sheet = before_the_rust("train PRR", train_total=6)
    with pytest.raises(wk.IllegalMove, match="What does B&O have left"):
        sheet.add("pay")
    answers = dict(sheet.keeper.question(sheet.tally)[1])
    assert len(answers) == 2
    # With 3+3, five stations at $8: Ann has 230, between Ben's 256 and Cy's 208, and pays 23.
    assert cash(sheet.add(answers[answer]).add("pay"))[0] == ann


def test_a_fleet_with_no_room_for_the_train_just_bought_is_ruled_out():
    sheet = before_the_rust("train B&O", train_total=6)  # 2+2+2 was at the limit of three
    assert sheet.position()["companies"]["B&O"]["trains"] == [3, 3, 4]


def test_a_grace_is_asked_about_too_and_then_runs_out():
    rules = RAILS.replace({"phases.Yellow.grace": 1})
    sheet = before_the_rust("train PRR", "trains B&O 2+2+2", rules=rules, train_total=6)
    assert wk.cardgame1830.payout(sheet.game).per_share["B&O"] == 40
    assert wk.cardgame1830.payout(sheet.add("pay").game).per_share["B&O"] == 0


def test_an_answer_goes_where_a_correction_raised_the_question():
    sheet = before_the_rust("pay", train_total=6).add("train PRR", before=1)
    assert sheet.faults == [2]
    answered = sheet.add("trains B&O none")
    assert (answered.faults, cash(answered)) == ([], (150, 205, 152))


def test_a_total_can_be_given_in_mid_game():
    sheet = before_the_rust("train total B&O 6", "stations B&O 6")
    assert wk.cardgame1830.payout(sheet.game).per_share["B&O"] == 36
    assert sheet.position()["companies"]["B&O"] == {"stations": 6, "train_total": 6}


def test_only_trains_that_are_surely_in_play_come_off_those_for_sale():
    sheet = before_the_rust("trains left 5")
    assert sheet.add("train total B&O 6").position()["trains_left"] == 5  # it may be 2+2+2
    assert sheet.add("train total B&O 6").for_analysis().state.trains_left(1) == 5
    assert sheet.add("trains B&O 3+3").position()["trains_left"] == 3


def test_correcting_the_trains_for_sale_moves_the_next_phase():
    assert before_the_rust("trains left 1", "train PRR").position()["phase"] == "Green"
    assert before_the_rust("trains left 1", "train PRR", "train PRR").position()["phase"] == "Blue"


def test_the_table_is_the_authority_on_prices_and_cash():
    sheet = rails("Ann share PRR 20 # our box", "Ben cash $75 # found a note")
    assert cash(sheet) == (40, 75, 60)
    assert "The price table says $24." in sheet.lines[1].story
    assert ledger(sheet.game).select("from", "to", "amount", "reason").rows() == [
        ("Ann", "the bank", 20, "share"),
        ("the bank", "Ben", 15, "correction"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("station NYC", "NYC is not open"),
        ("Ann share Erie 1", "Erie is not on sale"),
        ("Ann share PRR 61", "Ann has .60"),
        ("Anne share PRR", "Did you mean 'Ann'"),
        ("share PRR", "needs the player"),
        ("trian PRR", "Did you mean 'train'"),
        ("train PRR 3", "takes no value"),
        ("Ann cash -5", "from 0"),
        ("Ann cash - 5", "from 0"),
        ("trains PRR 3", "no 3-train has been bought"),
        ("stations PRR 10", "at most 9 stations"),
        ("trains left 9", "at most 8"),
    ],
)
def test_an_impossible_entry_is_refused_with_its_cause(line, cause):
    with pytest.raises(wk.WhalekitError, match=cause):
        rails("Ann free share PRR", line)


def test_typed_names_may_have_spaces_or_look_like_entries():
    sheet = Sheet(Opening(RAILS, ["Mary Ann", "Train", "小明"]))
    sheet = entered(sheet, "mary ann: share b & o", "Train share BO", "train bo", "小明 cash １５０")
    assert [entry[:3] for entry in sheet.entries] == [
        ("share", "Mary Ann", "B&O"),
        ("share", "Train", "B&O"),
        ("train", "", "B&O"),
        ("cash", "小明", ""),
    ]
    assert cash(sheet) == (42, 42, 150)


# Whale Street


def test_the_cards_shown_give_the_ranking_and_the_dividend():
    sheet = earnings_day("earnings", "dividend Wangbucks 4")
    state = sheet.tally.state
    assert [state.numbers[each.company] for each in state.standings] == [2, 1, 5, 3, 4]
    assert (state.price(1), state.treasuries[1], state.cash) == (14, 2, (6, 12, 9))
    with pytest.raises(wk.IllegalMove, match="has named its dividend"):
        sheet.add("dividend 2 0")


def test_a_trade_at_the_tables_price_funds_the_company_and_a_tie_can_be_settled():
    sheet = street("Ann buy 1 9", "Ben buy 1", "Ben control 1", "price 1 10", "treasury 2 7")
    state = sheet.tally.state
    assert (state.cash, state.treasuries[:2], state.majority[0], state.price(0)) == (
        (11, 15, 22),
        (15, 7),
        1,
        10,
    )


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["Ann sell 1"], "Nobody sells before round 2"),
        (["Ben buy 1 22"], "Ben has only .21"),
        (["Ben buy 6"], "no company '6'"),
        (["Cy control 1"], "does not hold the most"),
        (["draw 1"], "belongs to operations"),
        (["end trading", "draw 1", "draw 1"], "costs .10, and Shark Toys has .0"),
        (["end trading", "draw 2"], "Nobody runs Wangbucks"),
        (["end trading", "cards 1 b3", "market 3b 4b 5b"], "blue 3 is already entered for Shark Toys"),
        (["end trading", "market b1 b2 b3 b4"], "reserve does not count"),
        (["end trading", "table 5"], "in play"),
        (["end trading", "earnings"], "First enter the earnings table, the market and the cards"),
        (["end trading", "table 6", "ranking 1 2 3 4 4"], "once"),
        (["end trading", "table 6", "ranking 1 2 3 4 5", "dividend 1 20"], "from 0 to 19"),
        (["end trading", "table 6", "ranking 1 2 3 4 5", "end round"], "First name a dividend"),
    ],
)
def test_an_impossible_whale_street_entry_is_refused_with_its_cause(lines, cause):
    sheet = street("Ann buy 1", *lines[:-1])
    with pytest.raises(wk.WhalekitError, match=cause):
        sheet.add(lines[-1])


def test_cards_and_a_table_that_a_position_leaves_out_are_not_made_up():
    position = Sheet(Opening(STREET, position=street("Ann buy 1").position())).position()
    assert not {"table", "market", "reserve", "to_act"} & set(position)
    assert [each["face_up"] for each in position["companies"].values()] == [[]] * 5


# Corrections


def test_a_correction_recomputes_everything_after_it():
    sheet = before_the_rust("station B&O", "pay")
    assert cash(sheet) == (159, 177, 162)
    assert cash(sheet.correct(1, "train PRR")) == cash(sheet.add("train PRR", before=2)) == (150, 205, 152)
    assert cash(sheet.correct(1, "train PRR").delete(1)) == cash(sheet)


def test_an_entry_that_a_correction_makes_impossible_is_kept_and_marked():
    sheet = rails("Ann share PRR", "station PRR", "Ben share NYC").delete(1)
    assert (sheet.faults, cash(sheet)) == ([1], (60, 38, 60))
    assert "PRR is not open" in sheet.history()[2][6]
    assert sheet.add("Cy share PRR", before=1).faults == []


def test_a_sheet_has_a_limit():
    with pytest.raises(wk.LimitError):
        Sheet(rails().opening, [Entry("pay")] * (MOST_ENTRIES + 1))


# Saving


@pytest.fixture
def session(tmp_path):
    session = Session(RAILS.engine, tmp_path / "score.json")
    session.start(before_the_rust())
    return session


def record(session, line):
    session.change(session.sheet.add(line))


def test_every_entry_is_saved_and_can_be_undone_after_resuming(session):
    record(session, "pay")
    again = Session(RAILS.engine, session.file.path)
    assert cash(again.sheet) == (159, 177, 162)
    again.undo()
    assert cash(Session(RAILS.engine, session.file.path).sheet) == (150, 160, 120)
    again.redo()
    assert cash(again.sheet) == (159, 177, 162)


@pytest.mark.parametrize(("choice", "on_file"), [("keep_mine", "train"), ("take_theirs", "pay")])
def test_two_open_copies_do_not_overwrite_each_other(session, choice, on_file):
    other = Session(RAILS.engine, session.file.path)
    record(session, "pay")
    record(other, "train PRR")
    assert other.in_conflict
    assert read_sheet(session.file.path, RAILS.engine).entries == [Entry("pay")]
    kept = getattr(other, choice)()
    verbs = [read_sheet(path, RAILS.engine).entries[0].verb for path in (session.file.path, kept)]
    assert (verbs[0], set(verbs), other.trouble) == (on_file, {"pay", "train"}, None)


def test_a_failed_save_keeps_the_entry_and_can_be_tried_again(tmp_path):
    session = Session(RAILS.engine, tmp_path / "unplugged/score.json")
    session.start(before_the_rust("pay"))
    assert "cannot be written" in str(session.trouble)
    (tmp_path / "unplugged").mkdir()
    session.save()
    assert cash(Session(RAILS.engine, session.file.path).sheet) == (159, 177, 162)


def test_a_new_game_keeps_the_earlier_one(session):
    record(session, "pay")
    (kept,) = session.start(rails())
    assert (kept.name, cash(read_sheet(kept, RAILS.engine))) == ("score-1.json", (159, 177, 162))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (sheet_to_json(rails())[:-40], "damaged"),
        (sheet_to_json(rails()).replace('"version": 1', '"version": 2'), "newer whalekit"),
        (sheet_to_json(rails("pay")).replace('"verb"', '"vreb"'), "Did you mean 'verb'"),
        (sheet_to_json(street()), "score sheet of Whale Street"),
    ],
    ids=["cut", "newer", "misspelt", "other game"],
)
def test_a_file_that_cannot_be_resumed_is_named_and_left_alone(tmp_path, content, cause):
    (path := tmp_path / "score.json").write_text(content)
    session = Session(RAILS.engine, path)
    assert cause in str(session.trouble)
    session.start(rails())
    assert (session.in_conflict, path.read_text()) == (True, content)


def test_version_1_score_sheets_still_open():
    assert cash(read_sheet(FORMATS / "score-1830-cardgame-v1.json", RAILS.engine)) == (140, 205, 152)
    assert cash(read_sheet(FORMATS / "score-whale-street-v1.json", STREET.engine)) == (23, 22, 27)


def test_seats_do_not_depend_on_the_order_of_keys():
    data = json.loads(sheet_to_json(before_the_rust("pay")))
    data["position"]["players"] = dict(reversed(data["position"]["players"].items()))
    assert cash(read_sheet(pasted(json.dumps(data)), RAILS.engine)) == (159, 177, 162)


# Files in and out


def test_a_pasted_position_starts_under_the_users_prices():
    cells = (DATA / "positions/before-the-rust.csv").read_text().replace(",", "\t")
    sheet = from_file(pasted(cells), RAILS.replace({"prices.PRR.Green": 7}))
    assert cash(sheet.add("Ann share PRR"))[0] == 143
    assert "Five 3-trains are still for sale." in sheet.game.assumptions


def test_a_saved_game_is_taken_up_where_it_stands(tmp_path):
    game = played(RAILS, 3, seed=1).history()[60]
    assert from_file(wk.save(game, tmp_path / "game.json"), RAILS).game.scores == game.scores
    with pytest.raises(wk.FileError, match="not Whale Street"):
        from_file(tmp_path / "game.json", STREET)


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "toml"])
@pytest.mark.parametrize(
    "sheet", [before_the_rust("pay", train_total=6), street("Ann buy 1"), earnings_day()]
)
def test_the_position_is_written_back_with_only_what_is_known(session, sheet, suffix):
    session.start(sheet)
    assert (
        from_file(session.export_position(f"now.{suffix}"), sheet.opening.rules).position()
        == sheet.position()
    )
    with pytest.raises(wk.FileError, match="the score sheet itself"):
        session.export_position("score.json")


def test_the_history_exports_with_names_and_notes_as_text(session):
    session.start(entered(Sheet(Opening(RAILS, ["=1+1", "<b>Al</b>", "Cy"])), "=1+1 share PRR 20 # @once"))
    with session.export_history("history.csv").open(encoding="utf-8-sig", newline="") as file:
        header, start, row = csv.reader(file)
    assert (header[7:], start[7:]) == (["'=1+1 cash", "<b>Al</b> cash", "Cy cash"], ["60"] * 3)
    assert row[:6] + row[7:] == ["1", "share", "'=1+1", "PRR", "20", "'@once", "40", "60", "60"]


# Bad input

ODD = [
    "",
    "0",
    "1",
    "2",
    "3",
    "6",
    "-1",
    "1e9",
    "9" * 30,
    "2+2",
    "3 3",
    "none",
    "b3 r7 g1",
    "y2",
    "1 2 3 4 5",
    "²",
    "\0",
]


@pytest.mark.parametrize(
    "first", [rails(), before_the_rust(train_total=6), street(), earnings_day()], ids=["a", "b", "c", "d"]
)
def test_any_entry_is_taken_or_refused_and_the_money_still_balances(first):
    rng, sheet, engine = random.Random(5), first, first.opening.rules.engine
    for _ in range(700):
        verb, kind = rng.choice(list(sheet.keeper.kinds.items()))
        words = [
            rng.choice(NAMES[:3]) * kind.player,
            verb,
            rng.choice([*sheet.keeper.companies(sheet.tally)]) * kind.company,
        ]
        line = " ".join([*words, rng.choice(ODD) * bool(kind.value)][rng.random() < 0.05 :])
        try:
            sheet = sheet.add(line, max(1, len(sheet.entries) - 3) if rng.random() < 0.1 else None)
        except wk.WhalekitError:
            continue
        sheet.keeper.pad(sheet.tally, 0)
        if not sheet.game.is_over and not sheet.keeper.question(sheet.tally):
            assert sheet.for_analysis().legal_moves()
    assert len(sheet.entries) > 30
    assert read_sheet(Source("x", sheet_to_json(sheet).encode()), engine).history() == sheet.history()
    balances = engine.balances(first.tally.state)
    for source, target, amount, _ in sheet.game.ledger:
        balances |= {source: balances.get(source, 0) - amount, target: balances.get(target, 0) + amount}
    assert engine.balances(sheet.tally.state).items() <= balances.items()


@pytest.mark.parametrize("rules", [RAILS, STREET], ids=["1830", "whale"])
def test_a_mangled_score_sheet_opens_or_is_refused(rules):
    rng, refused = random.Random(1), 0
    for _ in range(150):
        data = table = json.loads((FORMATS / f"score-{rules.game}-v1.json").read_text(encoding="utf-8"))
        while True:
            key = rng.choice(list(table) if isinstance(table, dict) else range(len(table)))
            if not (isinstance(table[key], dict | list) and table[key] and rng.random() < 0.8):
                break
            table = table[key]
        table[key] = rng.choice([*ODD, None, -3, 2.5, True, [], {}, [[]], {"a": 1}, "\ud800"])
        try:
            sheet_to_json(read_sheet(Source("x.json", json.dumps(data).encode()), rules.engine)).encode()
        except wk.WhalekitError:
            refused += 1
    assert 75 < refused < 150
