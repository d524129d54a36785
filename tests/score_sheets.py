"""Score sheets to start from."""

import random

import whalekit as wk
from whalekit.core.resources import DATA
from whalekit.scorekeeping.sheet import Opening, Sheet
from whalekit.scorekeeping.starting import from_file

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
    return sheet.known.state.cash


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
