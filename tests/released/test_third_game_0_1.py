"""A game written against release 0.1, with its imports and its `log.say`. It is never edited."""

from dataclasses import dataclass, field, replace
from typing import Annotated

import pytest
from conformance import Conformance

import whalekit as wk
from whalekit import analysis, games, widgets
from whalekit.core import ledger
from whalekit.core.checking import Amount, Checked, between
from whalekit.core.engine import Engine
from whalekit.core.moves import number, numbered


@dataclass(frozen=True)
class Pile(Checked):
    coins: Annotated[int, between(1)]
    most: Annotated[int, between(1)]
    prize: Amount


@dataclass(frozen=True)
class Book(Checked):
    pile: Pile


@dataclass(frozen=True)
class State:
    book: Book = field(compare=False)
    players: tuple
    cash: tuple
    left: int
    seat: int | None = 0
    turns: int = 0


class LastCoin(Engine):
    """Take coins from a pile in turn. Whoever takes the last gets a prize."""

    name, title, rulebook = "last-coin", "Last Coin", Book

    def rule_data(self):
        return {"pile": {"coins": 10, "most": 3, "prize": 20}, "origins": {"*": "assumed"}}

    def player_counts(self, book):
        return [2, 3]

    def start(self, book, players, seed):
        return State(book, players, (0,) * len(players), book.pile.coins)

    def grammar(self, state):
        return {"take": number}

    def legal_moves(self, state):
        return numbered("take", 1, min(state.book.pile.most, state.left))

    def apply(self, state, move, log):
        left, name = state.left - int(move.target), state.players[state.seat]
        gain = int(move.target) + (0 if left else state.book.pile.prize)
        if log:
            log.say(f"{name} takes {move.target}.")
            log.pay(ledger.BANK, ledger.player(name), gain, "coins")
        cash = tuple(held + gain * (seat == state.seat) for seat, held in enumerate(state.cash))
        seat = (state.seat + 1) % len(cash) if left else None
        return replace(state, cash=cash, left=left, seat=seat, turns=state.turns + 1)

    def scores(self, state):
        return state.cash


@pytest.fixture(scope="module", autouse=True)
def registered():
    games.register(LastCoin())
    yield
    del games.ENGINES["last-coin"]


class TestLastCoin(Conformance):
    name = "last-coin"


def test_the_solver_finds_the_known_strategy_of_leaving_a_multiple_of_four():
    solution = analysis.solve(wk.new_game("last-coin", ["Ann", "Ben"], 0), turns=10)
    assert (str(solution.best), solution.winners) == ("take 2", ("Ann",))


def test_the_solver_flags_a_kingmaker():
    """Of 4 coins, at most 2 a turn: if Ann takes 2 Ben wins, and if she takes 1 Cy does."""
    rules = wk.load_rules("last-coin").replace({"pile.coins": 4, "pile.most": 2})
    kingmaker = analysis.solve(wk.new_game("last-coin", ["Ann", "Ben", "Cy"], 0, rules), turns=9).kingmakers[
        0
    ]
    assert kingmaker == ("Ann", 1, {"take 1": ("Cy",), "take 2": ("Ben",)})


def test_simulation_finds_a_known_chance():
    """From 3 coins, random play gives the first player the last: 1/3 + 1/3 x 0 + 1/3 x 1/2 = 1/2."""
    rules = wk.load_rules("last-coin").replace({"pile.coins": 3})
    frame = analysis.simulate("last-coin", "random,random", 2000, rules=rules, jobs=1).frame
    assert frame.filter(seat=1)["win"].mean() == pytest.approx(1 / 2, abs=0.035)


def test_what_it_says_and_pays_is_the_log_and_the_ledger():
    game = wk.new_game("last-coin", ["Ann", "Ben"], 0).play(["take 3", "take 1"])
    assert game.log == ("Ann takes 3.", "Ben takes 1.")
    assert analysis.ledger(game).select("to", "amount", "reason").rows() == [
        ("Ann", 3, "coins"),
        ("Ben", 1, "coins"),
    ]


def test_it_gets_a_table():
    table = widgets.GameTable("last-coin", [None, "random"])
    assert table.game.players == ("Ann", "Ben")
    assert widgets.GameTable(
        table.game.apply("take 3"), rules=table.game.rules.replace({"pile.coins": 3})
    ).game.scores == {"Ann": 23, "Ben": 0}
