"""Works a sheet in order, noting each named step. Errors enter here, by the name of their step."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from random import Random
from types import CodeType
from typing import Any

import numpy as np
from scipy import special

from . import student_of
from .habit import Habit, displayed, to_place
from .sheet import Chosen, Form, Sheet, Steps

_FUNCTIONS = {
    "abs": abs,
    "len": len,
    "min": min,
    "max": max,
    "frozenset": frozenset,
    "total": np.sum,
    "sqrt": np.sqrt,
    "ln": np.log,
    "log10": np.log10,
    "exp": np.exp,
    "tanh": np.tanh,
    "atanh": np.arctanh,
    "floor": np.floor,
    "f_tail": lambda f, df1, df2: special.fdtrc(df1, df2, f),
    "t_tail": lambda t, df: special.stdtr(df, -abs(t)),
}
_HABITUAL = ("w", "t_table", "f_table", "z_table", "tabled")


class NoRouteError(Exception):
    """A step, or a wrong formula, needs something that the sheet does not give."""


@dataclass(frozen=True)
class Errors:
    factors: Mapping[str, float] = field(default_factory=dict)
    """A step's result is multiplied by this as it is written down."""
    formulas: Mapping[str, str] = field(default_factory=dict)
    """A step is worked by this wrong formula."""


@dataclass(frozen=True)
class Line:
    route: str
    inputs: tuple[str, ...]
    written: Decimal | Chosen | None
    """None where the result is undefined."""


@cache
def _functions(exercise: str) -> dict[str, Any]:
    return {**_FUNCTIONS, **getattr(student_of(exercise), "FUNCTIONS", {})}


@cache
def _parse(route: str, exercise: str) -> tuple[CodeType, tuple[str, ...]]:
    code = compile(route, "<route>", "eval")
    return code, tuple(name for name in code.co_names if name not in _functions(exercise) and name not in _HABITUAL)


class Pencil:
    """One student's finished work. With the same seed, the same routes are taken."""

    def __init__(self, sheet: Sheet, habit: Habit, seed: str, errors: Errors | None = None) -> None:
        self.sheet, self.habit, self.seed, self.errors = sheet, habit, seed, errors or Errors()
        self.steps: Steps = student_of(sheet.exercise).steps(sheet)
        self.lines: dict[str, Line] = {}
        self._asked = sheet.asked
        self._held: dict[str, Any] = {name: np.array(values, dtype=float) for name, values in sheet.columns.items()}
        self._held |= {name: np.float64(text) for name, text in {**sheet.given, **sheet.facts}.items()}
        self._held["k"] = np.float64(sheet.k)
        self._tools = _functions(sheet.exercise) | {name: getattr(habit, name) for name in _HABITUAL[1:]}
        self._tools["w"] = self._inner
        with np.errstate(all="ignore"):
            for members in sheet.parts.values():
                for name in members:
                    self._work(name, frozenset())

    def written(self, name: str) -> Decimal | Chosen | None:
        return self.lines[name].written if name in self.lines else Decimal(self.sheet.given[name])

    def form(self, name: str) -> Form:
        return self.steps[name].form if name in self.steps else Form.NUMBER

    def sources(self, name: str, stop_at: frozenset[str] = frozenset()) -> set[str]:
        """Everything that went into a step, not looking behind the steps in `stop_at`."""
        inputs = self.lines[name].inputs if name in self.lines else ()
        return set(inputs).union(*(self.sources(source, stop_at) for source in inputs if source not in stop_at))

    @property
    def impossible(self) -> bool:
        """Some result is undefined or out of its range, or a sum of squares or the like is zero."""
        for name, line in self.lines.items():
            low, high = self.steps[name].possible
            if line.written is None:
                return True
            if isinstance(line.written, Decimal):
                vanished = line.written == low and self.form(name) is not Form.P_VALUE
                if vanished or not low <= line.written <= high:
                    return True
        return False

    def _work(self, name: str, waiting: frozenset[str]) -> None:
        if name in self._held:
            return
        waiting |= {name}
        route = self._route(name, waiting)
        code, inputs = _parse(route, self.sheet.exercise)
        for source in inputs:
            self._work(source, waiting)
        value = math.nan
        if not any(source in self.lines and self.lines[source].written is None for source in inputs):
            value = eval(code, self._tools | {source: self._read(source, name) for source in inputs})
        if isinstance(value, str | frozenset | tuple):
            self.lines[name], self._held[name] = Line(route, inputs, value), value
        elif not math.isfinite(value):
            self.lines[name], self._held[name] = Line(route, inputs, None), math.nan
        else:
            self._note(name, route, float(value))

    def _read(self, source: str, user: str) -> Any:
        """A student decides by the numbers on the page, whatever the calculator holds."""
        if self.form(user) is Form.CHOICE and source in self.lines and source in self._asked:
            written = self.lines[source].written
            if isinstance(written, Decimal) and self.form(source) is not Form.P_VALUE:
                return np.float64(written)
        return self._held[source]

    def _note(self, name: str, route: str, value: float) -> None:
        form, habit = self.form(name), self.habit
        if form in (Form.COUNT, Form.TOTAL) or (form is Form.CRITICAL and habit.table_decimals):
            written = displayed(value)
            if form is Form.CRITICAL:
                written = to_place(written, min(-2, int(written.as_tuple().exponent)))
        elif form is Form.P_VALUE and habit.p_values == "three decimals":
            written = to_place(displayed(value), -3)
        elif form is Form.P_VALUE and habit.p_values == "bracketed":
            # A bracket comes from setting the statistic against the table, so no rounded p-value enters it.
            written = displayed(value)
        else:
            written = habit.write(value)
        if name in self.errors.factors:
            exponent = int(written.as_tuple().exponent)
            slipped = displayed(float(written) * self.errors.factors[name])
            written = to_place(slipped, min(exponent, int(slipped.as_tuple().exponent)))
            value = float(written)
        elif habit.carries in ("results", "inner") or (habit.carries == "answers" and name in self._asked):
            value = value if form is Form.P_VALUE else float(written)
        self.lines[name], self._held[name] = Line(route, self._inputs(route), written), np.float64(value)

    def _inner(self, value: Any) -> Any:
        """A number, or a column of them."""
        if self.habit.carries != "inner" or not np.isfinite(value).all():
            return value
        return (
            np.array([self._inner(each) for each in value]) if np.ndim(value) else np.float64(self.habit.write(value))
        )

    def _inputs(self, route: str) -> tuple[str, ...]:
        return _parse(route, self.sheet.exercise)[1]

    def _route(self, name: str, waiting: frozenset[str]) -> str:
        """Any route that needs no later part, the shorter ones more often. Failing that, the student works ahead."""
        wrong = self.errors.formulas.get(name)
        routes = (wrong,) if wrong else self.steps[name].routes
        missing = {route: set(self._inputs(route)) - self._held.keys() for route in routes}
        for barred in (waiting | self._asked, waiting):
            within_reach = self._within_reach(barred) if any(missing.values()) else set()
            if open_routes := [route for route in routes if missing[route] <= within_reach]:
                weights = [1 / (1 + len(missing[route])) for route in open_routes]
                return Random(f"{self.seed} {name}").choices(open_routes, weights)[0]
        raise NoRouteError(name)

    def _within_reach(self, barred: frozenset[str]) -> set[str]:
        reached = set(self._held)
        while found := [
            name
            for name, step in self.steps.items()
            if name not in reached
            and name not in barred
            and any(reached.issuperset(self._inputs(route)) for route in step.routes)
        ]:
            reached.update(found)
        return reached
