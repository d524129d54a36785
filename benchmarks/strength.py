"""Each bot against three of another kind, with seats rotated; chance is 25%. And how `steady` ends its games.

Usage: strength.py [BOT...]
"""

import sys
import time

import whalekit as wk
from whalekit import analysis

MATCHES = (
    ("greedy", "random", 1000),
    ("steady", "greedy", 1000),
    ("greedy", "steady", 600),
    ("look-ahead", "greedy", 100),
    ("expert", "greedy", 60),
    ("expert", "steady", 100),
)


def thrown(game):
    return {"thrown": game.is_over and game.previous.to_act not in game.winners}


def slowest_move(name, players):
    expert, slowest = wk.bot(name, "expert"), 0

    def timed(view, moves, rng):
        nonlocal slowest
        began, move = time.process_time(), expert(view, moves, rng)
        slowest = max(slowest, time.process_time() - began)
        return move

    for seed in range(3):  # the first game loads the compiled code, and is not counted
        slowest *= seed > 1
        wk.play_out(wk.new_game(name, list("ABCDEF")[:players], seed), [timed, *["steady"] * (players - 1)])
    return slowest


if __name__ == "__main__":
    wanted = sys.argv[1:] or [bot for bot, _, _ in MATCHES]
    for name in ("1830-cardgame", "whale-street"):
        for bot, rival, games in (match for match in MATCHES if match[0] in wanted):
            result = analysis.simulate(name, [bot, *[rival] * 3], games, seed=2026)
            print(
                f"{name}: {bot} against {rival} wins {result.win_rates[0]:.1%} of {games}; "
                f"{result.unfinished} unfinished",
                flush=True,
            )
        if "expert" in wanted:
            print(f"{name}: expert's slowest move, {max(slowest_move(name, n) for n in (3, 4, 6)):.2f} s")
    if "steady" in wanted:
        table = analysis.simulate("1830-cardgame", ["steady"] * 4, 1000, seed=2026, measure=thrown)
        print(f"Four steady: {table.frame['thrown'].mean():.1%} ended by a move that lost for its maker")
        print(table.frame.filter(seat=1)["ending"].value_counts(sort=True).rows(), f"{table.kingmakers:.1%}")
