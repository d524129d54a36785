"""Runs many numbered trials: here, on all cores or on a cluster, with progress and a way to stop."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Generic, TypeVar

import joblib
import polars as pl

from whalekit.core import limits, text

R = TypeVar("R", covariant=True)
Rows = list[dict[str, Any]]

_BLOCK = 500  # rows gathered as dicts before they are packed into a frame
_WARM_UP, _WORTH_WORKERS = 0.7, 3.0  # seconds


@dataclass(frozen=True)
class Experiment(Generic[R]):
    """Trial `n` gives rows that depend on nothing but `n`, so any number of workers gives the same frame."""

    trial: Callable[[int], Rows]
    count: int
    summarise: Callable[[pl.DataFrame], R]

    def run(self, jobs: int | None = None, progress: bool = False) -> R:
        """Run to the end. An interrupt stops it and keeps what is done."""
        from tqdm import tqdm

        run = Run(self, jobs)
        with tqdm(total=self.count, disable=not progress, delay=1, leave=False, file=sys.stderr) as bar:
            try:
                run.work(bar.update)
            except KeyboardInterrupt:
                if not run.done:
                    raise
        return run.result()


class Run(Generic[R]):
    """An experiment in progress.

    With no number of `jobs`, workers are started only if the run is long enough to pay.
    """

    def __init__(self, experiment: Experiment[R], jobs: int | None = None) -> None:
        self.experiment, self.done = experiment, 0
        self.jobs = None if jobs is None else text.bounded(jobs, "The number of jobs", -1, 1024) or None
        self.error: Exception | None = None
        self._stopped, self._lock = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._work_quietly, daemon=True)
        self._frames: list[pl.DataFrame] = []
        self._rows: Rows = []

    def start(self) -> "Run[R]":
        """Work in the background."""
        self._thread.start()
        return self

    def stop(self) -> None:
        self._stopped.set()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    @property
    def running(self) -> bool:
        return self._thread.is_alive() and not self._stopped.is_set()

    def result(self) -> R:
        """The answer from the trials done so far. There must be at least one."""
        with self._lock:
            self._pack()
            self._frames = [pl.concat(self._frames, how="diagonal_relaxed", rechunk=False)]
            frame = self._frames[0]
        return self.experiment.summarise(frame)

    def work(self, tick: Callable[[], object] = lambda: None) -> None:
        for rows in self._trials():
            with self._lock:
                self._rows += rows
                self.done += 1
                if len(self._rows) >= _BLOCK:
                    self._pack()
            tick()

    def _work_quietly(self) -> None:
        try:
            self.work()
        except Exception as error:  # whoever polls the run shows it
            self.error = error

    def _pack(self) -> None:
        if self._rows:
            self._frames.append(pl.DataFrame(self._rows, infer_schema_length=None))
            self._rows = []

    def _trials(self) -> Iterator[Rows]:
        trial, count, jobs = self.experiment.trial, self.experiment.count, self.jobs
        numbers = takewhile(lambda _: not self._stopped.is_set(), range(count))
        if jobs is None and joblib.effective_n_jobs(None) == 1:  # no cluster has been chosen
            began, jobs = time.perf_counter(), -1
            for number in numbers:
                yield trial(number)
                spent = time.perf_counter() - began
                if spent > _WARM_UP and spent / (number + 1) * (count - number - 1) > _WORTH_WORKERS:
                    break
            else:
                return
        yield from joblib.Parallel(jobs, return_as="generator")(map(joblib.delayed(trial), numbers))


def how_many(count: object, what: str) -> int:
    return text.bounded(count, f"The number of {what}", 1, limits.GAMES)
