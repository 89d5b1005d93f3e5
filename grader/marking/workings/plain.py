"""The plainest workings, followed in single numbers. They settle most answers for a fraction of a sample's cost."""

import math
from collections.abc import Sequence

import numpy as np

from grader.formula.evaluation import evaluate
from grader.formula.expression import inputs
from grader.marking.entries import Entry
from grader.marking.marks import Working
from grader.stats.distributions import Numbers
from grader.steps.problem import Problem
from grader.steps.quantity import Kind


def plain_working(entry: Entry, problem: Problem, earlier: Sequence[Entry], fewest_figures: int) -> Working | None:
    """A route that gives the entry from earlier answers as written. Those that need the least else come first.

    Steps that are not on the paper are either exact, or rounded to as many figures as the entry has.
    """
    if entry.short:
        return None
    written = {each.name: np.float64(math.nan if each.is_nonsense else each.value) for each in earlier}
    shown = written.keys() | problem.given.keys()
    brackets = {each.name for each in earlier if each.is_bracket}
    routes = [route for route in problem.model.routes.get(entry.name, ()) if brackets.isdisjoint(inputs(route))]
    routes.sort(key=lambda route: len(set(inputs(route)) - shown))
    for figures in (None, max(entry.figures, fewest_figures)):
        values = _Values(problem, written, figures)
        for route in routes:
            if entry.hits(evaluate(route, values)):
                return Working(entry.name, route, {name: values[name] for name in inputs(route)})
    return None


class _Values(dict[str, Numbers]):
    """What is written, and the rest worked from it by the key's method."""

    def __init__(self, problem: Problem, written: dict[str, Numbers], figures: int | None) -> None:
        super().__init__(problem.values, **written)
        self._problem, self._written, self._figures = problem, written, figures

    def __missing__(self, name: str) -> Numbers:
        model = self._problem.model
        is_rounded = self._figures and model.quantities[name].kind in (Kind.NUMBER, Kind.PROPORTION)
        if is_rounded or not model.leading_to[name].isdisjoint(self._written):
            value = evaluate(model.method[name], self)
        else:
            value = self._problem.key[name]
        self[name] = np.float64(f"{value:.{self._figures}g}") if is_rounded else value
        return self[name]
