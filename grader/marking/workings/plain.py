"""The plainest workings, followed in single numbers. They settle most answers for a fraction of a sample's cost."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from grader.formula.evaluation import evaluate
from grader.formula.expression import Expression, inputs
from grader.marking.entries import Entry
from grader.marking.marks import Working
from grader.stats.distributions import Numbers
from grader.steps.problem import Problem
from grader.steps.quantity import Kind


def plain_working(entry: Entry, problem: Problem, earlier: Sequence[Entry], fewest_figures: int) -> Working | None:
    """A route that gives the entry from earlier answers as written. Those that need the least else come first.

    Steps that are not on the paper are either exact, or rounded to as many figures as the entry has.
    """
    written = {each.name: np.float64(math.nan if each.is_nonsense else each.value) for each in earlier}
    shown = written.keys() | problem.given.keys()
    brackets = {each.name for each in earlier if each.is_bracket}
    routes = [route for route in problem.model.routes.get(entry.name, ()) if brackets.isdisjoint(inputs(route))]
    routes.sort(key=lambda route: len(set(inputs(route)) - shown))
    detours: list[dict[str, Expression]] = [{}]
    for name, route in unstable_routes(entry, problem, earlier):
        if name == entry.name:
            routes.append(route)
        elif name in problem.model.leading_to.get(entry.name, ()):
            detours.append({name: route})
    for instead, figures in product(detours, (None, max(entry.figures, fewest_figures))):
        values = _Values(problem, written, figures, instead)
        for route in routes:
            if entry.hits(evaluate(route, values)):
                return Working(entry.name, route, {name: values[name] for name in inputs(route)})
    return None


def unstable_routes(entry: Entry, problem: Problem, earlier: Sequence[Entry]) -> list[tuple[str, Expression]]:
    """Those that count for an entry: its own, and those to an unseen step from numbers that are written or exact."""
    model = problem.model
    shown = model.given.union(each.name for each in earlier)

    def is_at_hand(name: str) -> bool:
        return name in shown or model.quantities[name].kind in (Kind.TOTAL, Kind.COUNT)

    def is_unseen(name: str) -> bool:
        """An answer that was worked from a step shows what value that had."""
        return name not in shown and not any(name in model.leading_to[each.name] for each in earlier)

    return [
        (name, route)
        for name, route in model.unstable_routes
        if name == entry.name or (is_unseen(name) and all(map(is_at_hand, inputs(route))))
    ]


class _Values(dict[str, Numbers]):
    """What is written, and the rest worked from it by the key's method, or by a route taken `instead`."""

    def __init__(
        self, problem: Problem, written: Mapping[str, Numbers], figures: int | None, instead: Mapping[str, Expression]
    ) -> None:
        super().__init__(problem.values, **written)
        self._problem, self._figures, self._instead = problem, figures, instead
        self._changed = written.keys() | instead.keys()

    def __missing__(self, name: str) -> Numbers:
        model = self._problem.model
        is_rounded = self._figures and model.quantities[name].kind in (Kind.NUMBER, Kind.PROPORTION)
        if is_rounded or name in self._instead or not self._changed.isdisjoint(model.leading_to[name]):
            value = evaluate(self._instead.get(name) or model.method[name], self)
        else:
            value = self._problem.key[name]
        self[name] = np.float64(f"{value:.{self._figures}g}") if is_rounded else value
        return self[name]
