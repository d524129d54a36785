"""Whatever our readers are given, they return a result or raise one of our errors.

For a longer run, set WHALEKIT_FUZZ to a number of cases.
"""

import copy
import json
import os
import random
import tomllib
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import whalekit as wk
from whalekit.files.disk import Source

CASES = int(os.environ.get("WHALEKIT_FUZZ", "250"))
ODD = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    7,
    1000,
    10**30,
    1.5,
    float("nan"),
    "",
    " ",
    "?",
    "x",
    "PRR",
    "1",
    "blue 3",
    "never",
]
ODD += [
    "\0",
    "\ud800",
    "٣",
    "²",
    "9" * 5000,
    [],
    [1],
    [[]],
    ["x"],
    [None],
    {},
    {"x": 1},
    {"1": {}},
    {"": {"": 0}},
]
SCRAPS = [
    b",",
    b"\n",
    b'"',
    b"\0",
    b"\xff",
    b"\x81",
    b"=",
    b"[",
    b"{",
    b"-",
    b"99999",
    b"\t",
    b".",
    b"cash",
    b"?",
]
GAMES = {name: wk.sample(name) for name in ("before-the-rust", "earnings-day", "railway-bots", "whale-bots")}


def places(data):
    for key in list(data) if isinstance(data, dict) else range(min(len(data), 6)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def with_odd_values(data, rng):
    data = copy.deepcopy(data)
    for _ in range(rng.choice([1, 1, 2, 3])):
        top = [(data, key) for key in data]
        holder, key = rng.choice(top if rng.random() < 0.3 else list(places(data)))
        roll, value = rng.random(), copy.deepcopy(rng.choice(ODD))
        if roll < 0.15:
            del holder[key]
        elif roll < 0.25 and isinstance(holder, dict):
            holder[str(value)] = holder.pop(key)
        else:
            holder[key] = value
    return json.dumps(data).encode()


def with_odd_bytes(data, rng):
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        data = (
            data[:at]
            + rng.choice([b"", rng.choice(SCRAPS), rng.randbytes(1)])
            + data[at + rng.choice([0, 1, 4, 30]) :]
        )
    return data


def survives(path, read, mutate, original):
    """Whatever is accepted must also be playable."""
    rng, outcomes = random.Random(path.name), Counter()
    for _ in range(CASES):
        try:
            game = read(Source(path.name, mutate(original, rng)))
        except wk.WhalekitError as error:
            assert str(error).encode("utf-8") and len(str(error)) < 1000
            outcomes["refused"] += 1
        else:
            assert game.view(game.to_act)._repr_html_()
            assert game.rules.engine.faults(wk.play_out(game, "random", turn_cap=40).state) == []
    assert outcomes["refused"]


def fuzz(path, read):
    survives(path, read, with_odd_bytes, path.read_bytes())
    if path.suffix in (".json", ".toml"):
        data = (json.loads if path.suffix == ".json" else tomllib.loads)(path.read_text("utf-8"))
        survives(path.with_suffix(".json"), read, with_odd_values, data)


@pytest.mark.parametrize("name", ["before-the-rust", "earnings-day"])
@pytest.mark.parametrize("suffix", ["toml", "csv", "xlsx"])
def test_positions(tmp_path, name, suffix):
    fuzz(wk.save_position(GAMES[name], tmp_path / f"{name}.{suffix}"), wk.load)


@pytest.mark.parametrize("name", GAMES)
def test_saves(tmp_path, name):
    fuzz(wk.save(GAMES[name].history()[:30][-1], tmp_path / f"{name}.json"), wk.load)


@pytest.mark.parametrize("game", ["1830-cardgame", "whale-street"])
@pytest.mark.parametrize("suffix", ["toml", "csv"])
def test_rules(tmp_path, game, suffix):
    def start(source):
        return wk.new_game(game, ["A", "B", "C"], 0, wk.load_rules(game, source))

    fuzz(wk.save_rules(wk.load_rules(game), tmp_path / f"{game}.{suffix}"), start)


MOMENTS = [moment for game in GAMES.values() for moment in game.history()[::3]]
WORDS = st.sampled_from(
    [*sorted({word for game in GAMES.values() for move in game.moves for word in move}), "-1", "99", "²"]
)


@settings(max_examples=CASES * 2, derandomize=True, deadline=None, database=None)
@given(st.integers(0, len(MOMENTS) - 1), st.lists(WORDS | st.text(max_size=4), max_size=3))
def test_moves(at, words):
    try:
        after = MOMENTS[at].apply(" ".join(words))
    except (wk.UnreadableMove, wk.IllegalMove) as error:
        assert str(error)
    else:
        assert after.last_move in MOMENTS[at].legal_moves()
