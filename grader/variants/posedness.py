"""Whether a drawn problem is fair to mark: rounding must not flip a decision or swamp an answer."""

import math
from functools import cache, lru_cache

import numpy as np

from grader.formula.evaluation import evaluate, functions_in
from grader.marking.policy import Policy
from grader.marking.workings.habits import Habits, precisions_for
from grader.marking.workings.honest import WORKINGS, honest_sample
from grader.marking.workings.sample import Sample
from grader.marking.workings.world import NEAR
from grader.stats.distributions import Numbers
from grader.steps.model import Model
from grader.steps.problem import Problem
from grader.steps.quantity import Kind, Mistake

_USUAL_POLICY = Policy()
_OUTLIERS = 10
"""So many of the workings may drift further: they truncate at every turn of the longest route."""
_MARGIN = 0.015
"""Each side of a comparison may move by this share without changing its outcome."""
_SMALLEST = 0.02
"""Smaller values all but vanish for those who work to two decimals."""


class _Wobbling(Habits):
    def compared(self, value: Numbers, position: int) -> Numbers:
        return value * np.where(self.draw("wobble", str(position)) < 0.5, 1 - _MARGIN, 1 + _MARGIN)


@cache
def _habits() -> Habits:
    return _Wobbling(WORKINGS, precisions_for(_USUAL_POLICY))


@lru_cache(maxsize=256)
def _comparing(model: Model) -> frozenset[str]:
    """The quantities that some route reaches by a comparison."""
    return frozenset(
        name
        for name, routes in model.routes.items()
        if any(function.compares for route in routes for function in functions_in(route))
    )


def is_defined(problem: Problem) -> bool:
    return all(math.isfinite(problem.key[name]) for name in problem.asked)


def has_tiny_values(problem: Problem) -> bool:
    quantities = problem.model.quantities
    names = [*problem.model.steps_to(problem.asked), *problem.given]
    return any(
        abs(problem.key[name]) < _SMALLEST for name in names if quantities[name].kind in (Kind.NUMBER, Kind.PROPORTION)
    )


def drift(problem: Problem, enough: float = math.inf) -> float:
    """The largest share by which honest rounding moves an answer, or infinity if it can change a choice.

    The search stops at the first share above `enough`.
    """
    sample = Sample(problem, _habits(), base=honest_sample(problem, _USUAL_POLICY), anew=_comparing(problem.model))
    largest = 0.0
    with np.errstate(all="ignore"):
        for name in problem.asked:
            kind, key = problem.model.quantities[name].kind, problem.key[name]
            if kind is Kind.CHOICE and not (sample.results(name) == key).all():
                return math.inf
            if kind in (Kind.NUMBER, Kind.PROPORTION):
                shares = np.sort(np.abs(sample.results(name) / key - 1))
                largest = max(largest, shares[-1 - _OUTLIERS] if np.isfinite(shares[-1]) else math.inf)
            if largest > enough:
                break
    return largest


def mistake_effects(problem: Problem) -> list[tuple[str, Mistake, float]]:
    """Each mistake in an asked quantity, with the share by which it moves the answer."""
    effects = []
    with np.errstate(all="ignore"):
        for name in problem.asked:
            key = float(problem.key[name])
            is_exact = problem.model.quantities[name].kind in (Kind.CHOICE, Kind.COUNT)
            for mistake, formula in problem.model.wrong_routes.get(name, ()):
                miss = abs(float(evaluate(formula, problem.key)) - key)
                effects.append((name, mistake, float(miss > 0) if is_exact or not key else miss / abs(key)))
    return effects


def blurred_mistakes(problem: Problem) -> set[tuple[str, float]]:
    """Where a mistake gives nearly the right answer, and how nearly. One that gives it exactly cannot be helped."""
    return {(name, round(effect, 9)) for name, _, effect in mistake_effects(problem) if 1e-9 < effect < NEAR}
