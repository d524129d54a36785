"""Each bot against three of the weaker kind, with seats rotated. Chance is 25%."""

from whalekit import analysis

if __name__ == "__main__":
    for game in ("1830-cardgame", "whale-street"):
        for bot, weaker, games in (("greedy", "random", 1000), ("look-ahead", "greedy", 200)):
            result = analysis.simulate(game, [bot, *[weaker] * 3], games, seed=2026)
            print(
                f"{game}: {bot} against {weaker} wins {result.win_rates[0]:.1%} of {games}; "
                f"{result.unfinished} unfinished"
            )
