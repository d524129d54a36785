"""Random play through the public interface, side by side with OpenSpiel. Needs `pip install .[benchmark]`."""

import random
import time

import pyspiel
from open_spiel.python.games import team_dominoes  # noqa: F401 (registers the game)

import whalekit as wk

ROUNDS, SECONDS = 9, 0.4


def ours(name):
    def play(rng):
        game = wk.new_game(name, ["Ann", "Ben", "Cy", "Dee"], seed=rng.randrange(10**9))
        while not game.is_over:
            game = game.apply(rng.choice(game.legal_moves()))
        return game.length

    return play


def theirs(name):
    rules = pyspiel.load_game(name)

    def play(rng):
        state, decisions = rules.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
        return decisions

    return play


def rate(play):
    rng, decisions, began = random.Random(0), 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        decisions += play(rng)
    return decisions / spent


if __name__ == "__main__":
    players = {name: theirs(name) for name in ("python_team_dominoes", "hearts")}
    players |= {name: ours(name) for name in ("1830-cardgame", "whale-street")}
    rounds = [{name: rate(play) for name, play in players.items()} for _ in range(ROUNDS)]  # interleaved
    rates = {name: sorted(each[name] for each in rounds)[ROUNDS // 2] for name in players}
    print("Players' decisions a second; set-up and dealing take time but are not counted as decisions.")
    for name, speed in rates.items():
        ratios = (
            f"{speed / rates['python_team_dominoes']:5.1f} x dominoes  {speed / rates['hearts']:4.2f} "
            "x hearts"
        )
        print(f"{name:22}{speed:10,.0f}  {ratios}")
