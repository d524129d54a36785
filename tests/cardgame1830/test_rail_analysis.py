"""Pay now or later: the exact answers."""

import random

import whalekit as wk
from whalekit import analysis
from whalekit.cardgame1830 import payout

RUST, RULES = wk.sample("before-the-rust"), wk.load_rules("1830-cardgame")


def test_waiting_for_the_rust_is_split_into_parts():
    """Ben's 2 PRR shares go from 3 to 6 stations run at $6 (+36), then from $6 to $8 on those 6 (+24)."""
    timing = analysis.compare_timing(RUST, "train PRR")
    assert timing.parts == {
        "Ann": (-48, 0, 0, 0, 39),
        "Ben": (0, 36, 24, 0, -32),
        "Cy": (-24, 18, 12, 0, -16),
    }
    assert analysis.compare_timing(RUST, "Cy: share PRR").parts["Cy"] == (0, 0, 0, 18 - 36, 0)


def test_the_parts_always_sum_to_the_difference():
    rng, checked = random.Random(0), 0
    for game in wk.sample("railway-bots").history()[20:-1:3]:
        line = []
        for _ in range(12):
            action = (
                f"{rng.choice(game.players)}: "
                f"{rng.choice(['train', 'train', 'station', 'share'])} {rng.choice(game.rules.book.names)}"
            )
            try:
                payout(game, [*line, action])
            except wk.IllegalMove:
                continue
            line.append(action)
        if line:
            frame = analysis.compare_timing(game, line).frame
            assert frame["difference"].to_list() == (frame["later"] - frame["now"]).to_list()
            checked += 1
    assert checked > 40


def test_tax_cliffs():
    """With $198, $196 and $162: Ann drops to 10% at $195, and Ben joins her at $198 or Cy at $162."""
    cliffs = analysis.compare_timing(RUST, "train PRR").cliffs_now
    assert cliffs["Ann"] == (20, None, (3, 10, 19 - 39))
    assert cliffs["Ben"] == (10, (2, 20, 39 - 19), (34, 0, -19))


def test_the_timing_curve_is_the_payout_after_each_train():
    frame = analysis.timing_curve(RUST, ["PRR", "B&O"]).frame
    assert frame.filter(trains=0)["after"].to_list() == [159, 177, 162]
    assert frame.filter(trains=1)["after"].to_list() == [150, 205, 152]
    assert frame.filter(trains=2)["income"].to_list() == [64, 96, 80]
    assert frame["trains"].max() == 5  # then both are full
