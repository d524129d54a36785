"""The public board, against the sample position as it is typed in data/positions."""

import dataclasses
import random

import pytest

import whalekit as wk
from whalekit.cardgame1830.rules import legality

GAME = wk.sample("before-the-rust")


def test_the_board_gives_the_table_by_name():
    board = GAME.board
    ann, prr = board.players["Ann"], board.companies["PRR"]
    assert (ann.cash, ann.shares["B&O"], ann.shares["NYC"], ann.income, ann.tax) == (150, 2, 0, 48, 39)
    assert (prr.stations, prr.trains, prr.price, prr.per_share, prr.unsold) == (6, (3,), 36, 18, 6)
    assert (board.phase, board.payouts, board.payouts_left, board.trains_for_sale[0]) == ("Green", 4, 8, 4)
    assert board.companies["b and o"] is board.companies["B&O"] and list(board.players) == [
        "Ann",
        "Ben",
        "Cy",
    ]


def test_a_view_lacks_the_hands_that_it_cannot_see():
    hands = [
        [each.hand is not None for each in x.board.players.values()]
        for x in (GAME, GAME.view("Ben"), GAME.view())
    ]
    assert hands == [[True] * 3, [False, True, False], [False] * 3]


def test_the_board_cannot_be_changed_and_a_misspelt_name_gets_a_hint():
    with pytest.raises(dataclasses.FrozenInstanceError):
        GAME.board.players["Ann"].cash = 1
    with pytest.raises(TypeError):
        GAME.board.players["Ann"].shares["PRR"] = 1
    with pytest.raises(KeyError, match=r"^There is no company 'PR'\. Did you mean 'PRR'"):
        GAME.board.companies["PR"]
    assert "Zed" not in GAME.board.players


def test_a_built_in_bot_can_be_wrapped():
    greedy = wk.bot("1830-cardgame", "greedy")
    start = wk.new_game("1830-cardgame", ["A", "B", "C"], 1)
    assert wk.play_out(start, lambda view, moves, rng: greedy(view, moves, rng)) == wk.play_out(
        start, "greedy"
    )
    assert (
        wk.bot(GAME, "greedy")(GAME.view("Ann"), GAME.legal_moves(), random.Random(0)) in GAME.legal_moves()
    )
    with pytest.raises(wk.WhalekitError, match="Did you mean 'greedy'"):
        wk.bot("1830-cardgame", "gredy")


def test_a_refusal_is_a_typed_obstacle():
    assert legality.obstacle(GAME.state, wk.Move("station", "NYC")) is legality.Obstacle.NOT_OPEN
    assert [move for move in GAME.legal_moves() if legality.obstacle(GAME.state, move)] == []
