"""The ranges of typed numbers that are right, and those that point to a mistake, for systems that only compare."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from grader.formula.evaluation import evaluate
from grader.formula.expression import Expression, inputs
from grader.marking.policy import Policy
from grader.marking.workings.honest import honest_sample
from grader.marking.workings.world import TAIL
from grader.stats.distributions import Numbers
from grader.steps.digits import magnitude
from grader.steps.model import Key, Model
from grader.steps.problem import Problem
from grader.steps.quantity import Kind, Mistake

_BRIDGED = 0.005
"""Honest results closer than this share of the key lie in one band: a larger sample would fill the gap."""
_MISTAKE_DRIFT = 0.005
"""The share by which a mistake's value may have drifted and still be named."""
_ROUNDS_UP = 0.445
"""Of the last place: 0.1445 becomes 0.145 and then 0.15."""
_NOISE = 1e-9


@dataclass(frozen=True, slots=True)
class Band:
    low: float
    high: float

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def meets(self, other: "Band") -> bool:
        return self.low <= other.high and other.low <= self.high


class Bands:
    """One problem's bands. Callers silence NumPy's warnings about undefined values."""

    def __init__(self, problem: Problem, policy: Policy) -> None:
        self._problem = problem
        self._policy = policy
        self._sample = honest_sample(problem, policy)
        self._asked = frozenset(problem.asked)

    def key(self, name: str) -> float:
        key = float(self._problem.key[name])
        return key if abs(key) > _NOISE**1.5 or self._kind(name) is Kind.P_VALUE else 0.0

    def honest(self, name: str) -> Numbers:
        """The key and what each honest working reaches, in rising order."""
        results = np.append(self._sample.results(name), self.key(name))
        return np.sort(results[np.isfinite(results)])

    def right(self, name: str) -> list[Band]:
        """A route that magnifies rounding gets a band of its own, so that the slips in between stay wrong."""
        key = self.key(name)
        if self._kind(name) is Kind.COUNT or not key:
            return [Band(key, key)]
        if tolerance := self._policy.tolerance:
            written = self._as_written(key, key)
            return [Band(min(key - tolerance * abs(key), written.low), max(key + tolerance * abs(key), written.high))]
        results = self.honest(name)
        ends = (results[1:] - results[:-1] > _BRIDGED * abs(key)).nonzero()[0].tolist()
        bands: list[Band] = []
        for first, last in zip([0, *(end + 1 for end in ends)], [*ends, -1], strict=True):
            low, high = float(results[first]), float(results[last])
            band = self._as_written(low - TAIL * (high - low), high + TAIL * (high - low))
            while bands and bands[-1].meets(band):
                before = bands.pop()
                band = Band(min(before.low, band.low), max(before.high, band.high))
            bands.append(band)
        return bands

    def mistaken(self, name: str, right: Sequence[Band]) -> list[tuple[Band, Mistake]]:
        """A mistake is left out if its band would meet a right one, or that of a mistake nearer to the answer."""
        taken, found = list(right), []
        is_count = self._kind(name) is Kind.COUNT
        for value, mistake in self.wrong_values(name):
            drift = _MISTAKE_DRIFT * abs(value)
            band = Band(value, value) if is_count else self._as_written(value - drift, value + drift)
            if not any(map(band.meets, taken)):
                taken.append(band)
                found.append((band, mistake))
        return found

    def wrong_values(self, name: str) -> Iterator[tuple[float, Mistake]]:
        """What each mistake gives, whether it is made in this step or in an unasked one that leads to it."""
        problem = self._problem
        for mistake, site, formula, untouched in _suspects(problem.model, name, self._asked):
            value = evaluate(formula, problem.key)
            if site != name:
                value = Key(problem.model, {each: problem.key[each] for each in untouched} | {site: value})[name]
            if math.isfinite(value):
                yield float(value), mistake

    def _kind(self, name: str) -> Kind:
        return self._problem.model.quantities[name].kind

    def _as_written(self, low: float, high: float) -> Band:
        """Widened to hold whatever these values become when they are rounded or cut to enough figures."""
        return Band(self._written(low)[0], self._written(high)[1])

    def _written(self, value: float) -> tuple[float, float]:
        if not value:
            return 0.0, 0.0
        place = 10.0 ** (magnitude(value) - self._policy.figures + 1)
        units = abs(value) / place
        cut = math.floor(units + _NOISE)
        least, most = cut * place, (cut + 1 if units - cut >= _ROUNDS_UP else units + 0.1) * place
        return (least, most) if value > 0 else (-most, -least)


@lru_cache(maxsize=4096)
def _suspects(model: Model, name: str, asked: frozenset[str]) -> list[tuple[Mistake, str, Expression, set[str]]]:
    """Each wrong formula on the way to `name`, the nearest first, with the inputs that it leaves as they are."""
    steps = [name]
    for step in steps:
        needed = inputs(model.method[step]) if step in model.method else ()
        steps += [each for each in needed if each in model.method and each not in asked and each not in steps]
    suspects = []
    for site in steps:
        spoiled = {step for step in steps if site in model.steps_to([step])}
        untouched = {each for step in spoiled - {site} for each in inputs(model.method[step])} - spoiled
        suspects += [(mistake, site, formula, untouched) for mistake, formula in model.wrong_routes.get(site, ())]
    return suspects
