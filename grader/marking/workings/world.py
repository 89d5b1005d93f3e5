"""One supposition about a paper, and how well it accounts for an answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from grader.marking.entries import Entry
from grader.marking.workings.habits import Habits, Precisions, habits_of
from grader.marking.workings.plain import unstable_routes
from grader.marking.workings.sample import NO_ERRORS, Errors, Sample
from grader.stats.distributions import Numbers
from grader.steps.problem import Problem
from grader.steps.quantity import Kind

SMALL, LARGE = 320, 2560
"""The sizes of the first sample, and of the second that settles near misses."""
NEAR = 0.03
"""Rounding usually moves an answer by less than this share, and errors that matter by more."""
TAIL = 0.15
"""Workings rarer than the sample's reach beyond its results by this share of their range."""
_GAP = 0.002
_GAP_PER_SPREAD = 0.05
_RARE_NEIGHBOURS = 2
_WRITES_MORE_THAN_CARRIED = 0.05


class World:
    def __init__(
        self,
        problem: Problem,
        precisions: Precisions,
        written: Sequence[Entry],
        errors: Errors = NO_ERRORS,
        base: World | None = None,
    ) -> None:
        self.problem = problem
        self.precisions = precisions
        self.written = written
        self.errors = errors
        self._base = base
        self._samples: dict[int, Sample] = {}

    def supposing(self, errors: Errors) -> World:
        return World(self.problem, self.precisions, self.written, self.errors | errors, self)

    def by_any_route(self, entry: Entry) -> Iterator[World]:
        """The world as it is, and then with an unstable route taken."""
        yield self
        for name, route in unstable_routes(entry, self.problem, self.written):
            if name in self.unseen_steps(entry.name):
                yield self.supposing(Errors([(name, route, True)]))

    def unseen_steps(self, name: str) -> tuple[str, ...]:
        """A quantity, and those that lead to it without passing through anything written."""
        return self.sample(SMALL).plan.steps_behind(name, frozenset(each.name for each in self.written))

    def sample(self, size: int) -> Sample:
        if size not in self._samples:
            base = self._base.sample(size) if self._base else None
            self._samples[size] = Sample(
                self.problem, habits_of(size, self.precisions), self.written, self.errors, base
            )
        return self._samples[size]

    def usual_result(self, name: str) -> float:
        """The median of the workings that have a result."""
        results = np.sort(self.sample(SMALL).results(name))
        return float(results[np.count_nonzero(results == results) // 2 - 1])

    def support(self, entry: Entry) -> float:
        """The share of workings that give this answer."""
        results = self.sample(SMALL).results(entry.name)
        if (hits := entry.hits(results)).any():
            return _share(hits, likeness(entry, self.sample(SMALL).habits))
        if entry.is_exact or not entry.hits(results, NEAR / 2 + _spread(results, entry)).any():
            return 0
        return share_giving(entry, self.sample(LARGE).results(entry.name), likeness(entry, self.sample(LARGE).habits))


@lru_cache(maxsize=64)
def likeness(entry: Entry, habits: Habits) -> Numbers:
    """A weight for each working: someone who rounds on the way seldom writes an answer with more digits than that."""
    if not entry.place or entry.quantity.kind in (Kind.TOTAL, Kind.CRITICAL):
        return np.ones(habits.size)
    kept = np.abs(habits.carried(entry.value, entry.name) - entry.value) < entry.place / 2
    return np.where(kept, 1, _WRITES_MORE_THAN_CARRIED)


def share_giving(entry: Entry, results: Numbers, weights: Numbers) -> float:
    """Results that only one working reached stand for others close by that the sample happened to miss."""
    if (hits := entry.hits(results)).any():
        return _share(hits, weights)
    gap = max(_GAP, _GAP_PER_SPREAD * _spread(results, entry))
    nearby = np.flatnonzero(entry.hits(results, gap))
    _, first, counts = np.unique(results[nearby].astype(np.float32), return_index=True, return_counts=True)
    rare = nearby[first[counts == 1]]
    if len(rare) < _RARE_NEIGHBOURS:
        return 0
    width = entry.high - entry.low
    return _share(rare, weights) * width / (width + 2 * gap * abs(entry.value))


def _share(chosen: Numbers, weights: Numbers) -> float:
    return float(weights[chosen].sum() / weights.sum())


def _spread(results: Numbers, entry: Entry) -> float:
    """How widely the results scatter within a factor of about two of the answer, as a share of it."""
    comparable = results[entry.hits(results, 0.5)]
    return float(comparable.std() / abs(entry.value)) if len(comparable) and entry.value else 0
