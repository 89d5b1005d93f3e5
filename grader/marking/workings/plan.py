"""Which route each working of a sample takes to each quantity.

Routes form cycles: r comes from R² and R² from r. So a quantity has up to two slots. Its first uses only quantities
that the key works earlier. Its final slot may also use the first slot of a later one, in workings where that does not
depend on the quantity itself.
"""

from __future__ import annotations

import operator
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from functools import lru_cache, reduce

import numpy as np

from grader.formula.evaluation import needs_data
from grader.formula.expression import Expression, inputs
from grader.marking.workings.habits import chance
from grader.stats.distributions import Numbers
from grader.steps.model import Model
from grader.steps.quantity import Quantity


@dataclass(frozen=True, eq=False)
class Slot:
    quantity: Quantity
    final: bool
    routes: Mapping[Expression, Numbers] = field(default_factory=dict)
    """Each route with a mask of the workings that take it. A given value has none."""
    sources: Mapping[str, Slot] = field(default_factory=dict)
    upstream: frozenset[str] = frozenset()
    """Every quantity that it depends on in any working, and itself."""
    uses: Numbers = False
    """For each quantity that lies on a cycle, a mask of the workings in which this slot depends on it."""


class Plan:
    def __init__(self, model: Model, size: int, by_rows: bool) -> None:
        self.model = model
        self.size = size
        self._position = {name: at for at, name in enumerate(model.method)}
        self._routes = {
            name: [route for route in routes if by_rows or route is model.method[name] or not needs_data(route)]
            for name, routes in model.routes.items()
        }
        self._revisited = sorted(
            {
                end
                for name, routes in self._routes.items()
                for route in (*routes, *(formula for _, formula in model.wrong_routes[name]))
                for needed in inputs(route)
                if not self._is_earlier(needed, name)
                for end in (name, needed)
            }
        )
        self._slots: dict[tuple[str, bool], Slot] = {}

    def slot(self, name: str, final: bool = True) -> Slot:
        if (name, final) not in self._slots:
            self._slots[name, final] = self._build(name, final)
        return self._slots[name, final]

    def source(self, name: str, final: bool, needed: str) -> Slot:
        """The slot from which a formula for `name` reads an input."""
        return self.slot(needed, final and self._is_earlier(needed, name))

    def steps_behind(self, name: str, written: Set[str]) -> tuple[str, ...]:
        slots = {self.slot(name): None}
        waiting = list(slots)
        for slot in waiting:
            new = [source for needed, source in slot.sources.items() if needed not in written and source not in slots]
            slots |= dict.fromkeys(new)
            waiting += new
        return tuple(dict.fromkeys(slot.quantity.name for slot in slots))

    def looks_back(self, name: str, formula: Expression) -> bool:
        return all(self._is_earlier(needed, name) for needed in inputs(formula))

    def goes_round(self, slot: Slot, formula: Expression) -> Numbers:
        """A mask of the workings in which the formula's inputs already depend on the slot's own quantity."""
        name = slot.quantity.name
        if name not in self._revisited or not inputs(formula):
            return np.False_
        row = self._revisited.index(name)
        return reduce(operator.or_, (self.source(name, slot.final, needed).uses[row] for needed in inputs(formula)))

    def _is_earlier(self, name: str, other: str) -> bool:
        return self._position.get(name, -1) < self._position[other]

    def _build(self, name: str, final: bool) -> Slot:
        quantity = self.model.quantities[name]
        itself = np.array([other == name for other in self._revisited], dtype=bool)[:, None]
        if name in self.model.given:
            return self.slot(name, False) if final else Slot(quantity, False, upstream=frozenset([name]), uses=itself)
        candidates = [route for route in self._routes[name] if final or self.looks_back(name, route)]
        uses = np.zeros((len(candidates), len(self._revisited), self.size), dtype=bool)
        for route_uses, route in zip(uses, candidates, strict=True):
            for needed in inputs(route):
                route_uses |= self.source(name, final, needed).uses
        circular = (uses & itself).any(axis=1)
        usual = np.array([route is self.model.method[name] for route in candidates])[:, None]
        liking = np.array([chance(self.size, name, route) for route in candidates]) ** np.where(usual, 0.5, 1)
        taken = np.where(circular, np.where(usual, -1, -2), liking).argmax(axis=0)
        routes = {route: taken == index for index, route in enumerate(candidates) if (taken == index).any()}
        sources = {needed: self.source(name, final, needed) for route in routes for needed in inputs(route)}
        if final and self._adds_nothing(name, routes, sources):
            return self.slot(name, False)
        upstream = frozenset([name]).union(*(source.upstream for source in sources.values()))
        return Slot(quantity, final, routes, sources, upstream, uses[taken, :, np.arange(self.size)].T | itself)

    def _adds_nothing(self, name: str, routes: Mapping[Expression, Numbers], sources: Mapping[str, Slot]) -> bool:
        first = self.slot(name, False)
        wrong_ones_look_back = all(self.looks_back(name, formula) for _, formula in self.model.wrong_routes[name])
        return wrong_ones_look_back and routes.keys() == first.routes.keys() and sources == first.sources


@lru_cache(maxsize=256)
def plan_of(model: Model, size: int, by_rows: bool) -> Plan:
    """Without `by_rows`, nobody takes an optional route that needs a calculation for every row of the data."""
    return Plan(model, size, by_rows)
