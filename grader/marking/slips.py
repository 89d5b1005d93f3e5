"""A slip in a step that was not asked for: a wrong answer implies a value for that step, and later answers follow."""

from collections.abc import Sequence

import numpy as np

from grader.marking.entries import Entry
from grader.marking.workings.habits import pick
from grader.marking.workings.sample import Errors
from grader.marking.workings.world import LARGE, NEAR, SMALL, World, likeness, share_giving
from grader.stats.distributions import Numbers
from grader.steps.quantity import Kind

_NEVER_SLIPPED = (Kind.CHOICE, Kind.FACT, Kind.COLUMN, Kind.P_VALUE)
_FEWEST_WORKINGS_EACH = 32
"""For the small sample to be tried first."""
_SECANT_STEPS = 6
_LEFT_UNFITTED = 0.02
_WILDEST = 2.5
"""The logarithm of the largest factor by which a first trial changes a step."""
_COMMON_FACTORS = (-1, 0.1, 10, *[np.nan] * 9)
"""Some first trials lose a sign or move the point instead, which the secant method seldom finds by itself."""
_MOST_MISCOUNTED = 90
_FITTED_WITHIN = 0.004
"""Rounding makes a result jump as the slip grows, so a working may not be able to land on the answer itself."""


class UnseenSlip:
    """Whether a slip in one of the steps behind a wrong answer would also give a later one."""

    def __init__(self, entry: Entry, world: World) -> None:
        self.entry = entry
        self._world = world
        self._before = World(world.problem, world.precisions, world.written[: world.written.index(entry)], world.errors)
        quantities = world.problem.model.quantities
        self._sites = [
            name
            for name in self._before.unseen_steps(entry.name)[1:]
            if quantities[name].kind not in _NEVER_SLIPPED and name != "alpha"
        ]
        self._fits: dict[int, _Fit] = {}

    def support(self, later: Entry, credited: Sequence[Entry]) -> float:
        """The share of the fitted workings that give a later answer. `credited` must not contradict the slip."""
        if not self._sites:
            return 0
        if len(self._sites) * _FEWEST_WORKINGS_EACH <= SMALL:
            results, weights = self._fit(SMALL).results(later, credited)
            if later.hits(results).any() or not later.hits(results, NEAR / 2).any():
                return share_giving(later, results, weights)
        return share_giving(later, *self._fit(LARGE).results(later, credited))

    def _fit(self, size: int) -> "_Fit":
        if size not in self._fits:
            self._fits[size] = _Fit(self.entry, self._sites, self._before, self._world, size)
        return self._fits[size]


class _Fit:
    """Each working of a sample is given one unseen step, and the slip in it that leads to the wrong answer."""

    def __init__(self, entry: Entry, sites: Sequence[str], before: World, world: World, size: int) -> None:
        self._sites = sites
        self._whose = np.arange(size) % len(sites)
        slips, self._fitted = self._solve(entry, before, size)
        self._sample = world.supposing(self._errors(np.where(self._fitted, slips, 0))).sample(size)
        self._checked: set[Entry] = set()

    def results(self, later: Entry, credited: Sequence[Entry]) -> tuple[Numbers, Numbers]:
        """What the fitted workings give for a later answer, and their weights."""
        for entry in credited:
            if entry not in self._checked and self._fitted.any():
                self._checked.add(entry)
                self._keep_sites_that_give(entry)
        if not self._fitted.any():
            return np.empty(0), np.empty(0)
        return self._sample.results(later.name)[self._fitted], likeness(later, self._sample.habits)[self._fitted]

    def _keep_sites_that_give(self, entry: Entry) -> None:
        near = entry.hits(self._sample.results(entry.name, afresh=True), NEAR / 2)
        self._fitted &= np.bincount(self._whose, self._fitted & near)[self._whose] > 0

    def _errors(self, slips: Numbers) -> Errors:
        return Errors(shifts={name: np.where(self._whose == at, slips, 0) for at, name in enumerate(self._sites)})

    def _solve(self, entry: Entry, before: World, size: int) -> tuple[Numbers, Numbers]:
        problem, habits = before.problem, before.sample(size).habits
        target = entry.low + habits.draw("target", entry.name) * (entry.high - entry.low)
        scale = max(abs(entry.value), entry.place, 1e-300)
        width, aim = (entry.high - entry.low) / scale, np.arcsinh(target / scale)

        def miss(slips: Numbers) -> Numbers:
            results = before.supposing(self._errors(slips)).sample(size).results(entry.name)
            # On this scale sums and powers are both close to straight lines, and a change of sign is no obstacle.
            return np.arcsinh(results / scale) - aim

        sizes = np.array([problem.key[name] for name in self._sites])[self._whose]
        is_count = np.array([problem.model.quantities[name].kind is Kind.COUNT for name in self._sites])[self._whose]
        best = np.zeros(size)
        best_miss = miss(best)
        trial = sizes * np.expm1(_WILDEST * (2 * habits.draw("first trial", entry.name) - 1) ** 3)
        factor = pick(_COMMON_FACTORS, habits.draw("factor", entry.name))
        trial = np.where(np.isnan(factor) | is_count, trial, (factor - 1) * sizes)
        for _ in range(_SECANT_STEPS):
            trial = np.where(is_count, np.clip(np.round(trial), -_MOST_MISCOUNTED, _MOST_MISCOUNTED), trial)
            trial_miss = miss(trial)
            root = trial - trial_miss * (trial - best) / (trial_miss - best_miss)
            halfway = (trial + best) / 2
            better = np.abs(trial_miss) < np.abs(best_miss)
            best, best_miss = np.where(better, trial, best), np.where(better, trial_miss, best_miss)
            trial = np.where(np.isfinite(root), root, halfway)
            unsettled = np.where(is_count, np.round(trial) != best, np.abs(best_miss) > width)
            if np.count_nonzero(unsettled) < _LEFT_UNFITTED * size:
                break
        return best, (np.abs(best_miss) < _FITTED_WITHIN + width / 2) & (best != 0)
