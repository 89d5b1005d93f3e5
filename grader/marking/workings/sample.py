"""The values that each working of a sample reaches, given what the student wrote and any supposed errors."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

import numpy as np

from grader.formula.evaluation import evaluate
from grader.formula.expression import Expression, inputs
from grader.marking.entries import Entry
from grader.marking.workings.habits import Habits, pick
from grader.marking.workings.plan import Slot, plan_of
from grader.stats.distributions import Numbers
from grader.steps.problem import Problem
from grader.steps.quantity import Kind

_FIVE_FIGURES = 2e-5
_NEVER_ROUNDED = (Kind.COUNT, Kind.TOTAL, Kind.SETTING, Kind.CHOICE, Kind.FACT)
_AS_WRITTEN, _SHORTENED, _IN_MEMORY = 0.35, 0.45, 0.92
"""Cumulative shares of the ways to carry an answer forward. The rest work the quantity out afresh."""


@dataclass(frozen=True)
class Errors:
    """What is supposed to have gone wrong. Masks and shifts may differ from one working to the next."""

    formulas: Sequence[tuple[str, Expression, Numbers]] = ()
    """A quantity, a wrong formula for it, and a mask of the workings that use it."""
    shifts: Mapping[str, Numbers] = field(default_factory=dict)
    """Amounts added to quantities."""

    @property
    def sites(self) -> set[str]:
        return {name for name, _, _ in self.formulas} | self.shifts.keys()

    def __or__(self, other: Errors) -> Errors:
        return Errors((*self.formulas, *other.formulas), {**self.shifts, **other.shifts})


NO_ERRORS = Errors()


class Sample:
    """Works lazily. `written` may grow between calls. Callers silence NumPy's warnings about undefined values."""

    def __init__(
        self,
        problem: Problem,
        habits: Habits,
        written: Sequence[Entry] = (),
        errors: Errors = NO_ERRORS,
        base: Sample | None = None,
        anew: Set[str] = frozenset(),
    ) -> None:
        """`base` lends the values that owe nothing to `errors`, entries that it lacks, or what is worked `anew`."""
        self.problem = problem
        self.habits = habits
        self.plan = plan_of(problem.model, habits.size, not problem.is_for_software)
        self._written = written
        self._errors = errors
        self._base = base
        self._differs = errors.sites | anew
        self._pins: dict[str, Entry] = {}
        self._seen = 0
        self._reached: dict[Slot, Numbers] = {}
        self._carried: dict[Slot, Numbers] = {}

    def results(self, name: str, *, afresh: bool = False) -> Numbers:
        """What each working would write for a quantity. Unless `afresh`, one already written may be copied."""
        self._catch_up()
        slot = self.plan.slot(name)
        values = self._carry(slot) if name in self._pins and not afresh else self._reach(slot)
        return values if _varies(values) else np.full(self.habits.size, values)

    def inputs_of(self, name: str, formula: Expression) -> dict[str, Numbers]:
        """What each working would put into a formula for `name`."""
        self._catch_up()
        return self._inputs(self.plan.slot(name), formula)

    def _catch_up(self) -> None:
        if self._base:
            self._base._catch_up()
        if new := self._written[self._seen :]:
            self._seen = len(self._written)
            names = {entry.name for entry in new}
            self._differs |= {entry.name for entry in new if self._base and entry not in self._base._written}
            for slot in list(self._reached):
                name = slot.quantity.name
                if name not in self._pins and (slot.upstream & names) - {name}:
                    del self._reached[slot]
                if name in names or slot not in self._reached:
                    self._carried.pop(slot, None)
            self._pins |= {entry.name: entry for entry in new}

    def _inputs(self, slot: Slot, formula: Expression) -> dict[str, Numbers]:
        name = slot.quantity.name
        return {needed: self._carry(self.plan.source(name, slot.final, needed)) for needed in inputs(formula)}

    def _reach(self, slot: Slot) -> Numbers:
        if self._base and self._differs.isdisjoint(slot.upstream):
            return self._base._reach(slot)
        if slot not in self._reached:
            self._reached[slot] = self._work(slot)
        return self._reached[slot]

    def _work(self, slot: Slot) -> Numbers:
        name = slot.quantity.name
        values = self.problem.values.get(name)
        if values is not None and slot.quantity.kind is Kind.COLUMN:
            return values[:, None]
        carried = {needed: self._carry(source) for needed, source in slot.sources.items()}
        for route, mask in slot.routes.items():
            values = _merged(values, self._evaluate(slot, route, carried), mask)
        if name not in self._differs:
            return values
        for site, formula, mask in self._errors.formulas:
            if site == name and (slot.final or self.plan.looks_back(name, formula)):
                # Where an input was worked from this quantity, the mistake has been made once already.
                again = self.plan.goes_round(slot, formula) & self.plan.looks_back(name, formula)
                result = self._evaluate(slot, formula, self._inputs(slot, formula))
                values = _merged(values, result, mask & ~again if again.any() else mask)
        return values + self._errors.shifts[name] if name in self._errors.shifts else values

    def _evaluate(self, slot: Slot, formula: Expression, carried: Mapping[str, Numbers]) -> Numbers:
        result = evaluate(formula, carried, None if slot.quantity.kind is Kind.TOTAL else self.habits)
        return result[0] if type(result) is np.ndarray and result.shape == (1,) else result

    def _carry(self, slot: Slot) -> Numbers:
        if (carried := self._carried.get(slot)) is None:
            if self._base and self._differs.isdisjoint(slot.upstream):
                return self._base._carry(slot)
            pin = self._pins.get(slot.quantity.name)
            reached = self.problem.key[pin.name] if pin and self._is_surely_exact(pin) else self._reach(slot)
            carried = self._from_paper(slot, pin, reached) if pin else self._rounded(slot, reached)
            self._carried[slot] = carried
        return carried

    def _is_surely_exact(self, entry: Entry) -> bool:
        """An answer that has the key's first five figures leaves nothing to learn from the steps before it."""
        key = self.problem.key[entry.name]
        return not (self._base or self._differs) and bool(abs(entry.value - key) <= _FIVE_FIGURES * abs(key))

    def _rounded(self, slot: Slot, values: Numbers) -> Numbers:
        if slot.quantity.kind in _NEVER_ROUNDED or (slot.quantity.kind is Kind.COLUMN and not slot.routes):
            return values
        return self.habits.carried(values, slot.quantity.name, given=not slot.routes)

    def _from_paper(self, slot: Slot, entry: Entry, reached: Numbers) -> Numbers:
        """The student goes on from the answer as written, or from a longer value that would be written so."""
        is_single = not _varies(reached)
        if is_single and entry.quantity.kind in _NEVER_ROUNDED and abs(reached - entry.value) <= 1e-12 * abs(reached):
            return reached
        way, which = self.habits.draw("way", entry.name), self.habits.draw("which", entry.name)
        if entry.is_nonsense and not entry.hits(self.problem.key[entry.name]):
            return np.where(way < _IN_MEMORY, np.nan, self._rounded(slot, reached))
        if entry.is_exact:
            longer: Numbers = entry.value
        elif not np.count_nonzero(hits := entry.hits(reached)):
            longer = entry.low + which * (entry.high - entry.low)
        else:
            longer = reached if is_single else np.where(hits, reached, pick(reached[hits], which))
        unrounded = np.where(way < _SHORTENED, entry.value, np.where(way < _IN_MEMORY, longer, reached))
        return np.where(way < _AS_WRITTEN, entry.value, self._rounded(slot, unrounded))


def _varies(values: Numbers) -> bool:
    return type(values) is np.ndarray and values.ndim > 0


def _merged(values: Numbers, result: Numbers, mask: Numbers) -> Numbers:
    """`result` in the masked workings. Single numbers that agree stay single, which keeps later steps quick."""
    if values is None or mask is True:
        return result
    if type(values) is not np.ndarray and type(result) is not np.ndarray and result == values:
        return values
    return np.where(mask, result, values)
