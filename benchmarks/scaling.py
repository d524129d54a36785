"""How a simulation grows with workers and with games. Memory is read as on Linux."""

import resource
import subprocess
import sys
import time

from whalekit import analysis


def run(games, jobs):
    began = time.perf_counter()
    result = analysis.simulate("whale-street", "greedy,random,random,random", games, jobs=jobs)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return time.perf_counter() - began, peak, result.frame.estimated_size("mb")


def fresh(games, jobs):
    output = subprocess.check_output([sys.executable, __file__, str(games), str(jobs)], text=True)
    return [float(figure) for figure in output.split()]


if __name__ == "__main__" and sys.argv[1:]:
    print(*run(*map(int, sys.argv[1:])))
elif __name__ == "__main__":
    small, large, shared = fresh(2_000, 1), fresh(20_000, 1), fresh(20_000, 2)
    print(
        f"two workers are {large[0] / shared[0]:.2f} times as fast as one, on 20,000 games, start-up included"
    )
    print(f"ten times the games take {large[0] / small[0]:.1f} times the time")
    print(f"peak memory grows by {large[1] - small[1]:.0f} MB; the rows grow by {large[2] - small[2]:.0f} MB")
