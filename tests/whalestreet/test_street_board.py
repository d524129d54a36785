"""The public board, against the sample position as it is typed in data/positions; and the published names."""

import whalekit as wk
from whalekit.core.resources import DATA

GAME = wk.sample("earnings-day")


def test_the_board_gives_the_table_by_name():
    board = GAME.apply("earnings").board
    firm = board.companies["Wangbucks"]
    assert (firm.price, firm.treasury, firm.majority, firm.face_up) == (14, 22, "Ben", ("blue 3", "blue 4"))
    assert (board.phase, board.acting, board.ranking[0]) == ("dividends", "Wangbucks", "Wangbucks")
    assert (board.market, board.players["Ben"].shares[2]) == (("blue 1", "red 6", "yellow 7"), 3)


def test_only_the_majority_holder_sees_face_down_cards():
    holder = GAME.board.companies[4].majority
    seen = {name: GAME.view(name).board.companies[4].face_down for name in GAME.players}
    assert "blue 8" in seen.pop(holder) and set(seen.values()) == {(None, None)}


def test_published_names_are_taken_wherever_ours_are():
    game = wk.new_game(
        "鯨融街", ["A", "B", "C"], 0, wk.load_rules("鯨融街").replace({"setup.chosen": [1, 2, 3, 4, 5]})
    )
    assert game.play(["buy 王巴克", "buy 鯊樂玩具"]) == game.play(["buy Wangbucks", "buy 1"])
    assert game.board.companies["王巴克"].number == 2
    assert wk.whalestreet.draw_odds(GAME, "王巴克").name == "Wangbucks"
    typed = (DATA / "positions/earnings-day.toml").read_text("utf-8")
    theirs = typed.replace('"whale-street"', '"鯨融街"').replace("2 = ", '"王巴克" = ')
    assert theirs.count("王巴克") > 1 and wk.from_position(theirs).board == GAME.board
