"""The declarations of some topics, resolved for what a problem gives: what can be worked out, and in which order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from importlib import import_module
from pkgutil import iter_modules

import numpy as np

from grader.formula.evaluation import evaluate
from grader.formula.expression import Apply, Expression, Name, inputs, parse
from grader.stats.distributions import Numbers
from grader.steps import topics
from grader.steps.exhibit import Exhibit
from grader.steps.quantity import Algebraic, Askable, Compound, Kind, Mistake, Quantity
from grader.steps.rewording import Edit, Question, Rewording

_NOISE, _MAYBE_NOISE = 1e-11, 1e-3
"""As a share of the terms, and as a size."""
_REMEMBERED = 256
"""Shapes and models. Students who draw their own questions each have their own."""


@dataclass(frozen=True)
class Shape:
    """Which declarations a problem uses. A later topic replaces an earlier one's declaration of the same name."""

    topics: tuple[str, ...]
    k: int = 1
    form: str = ""
    """The name of the exercise's form, for topics whose declarations depend on it."""
    wording: tuple[Edit, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def slopes(self) -> range:
        return range(1, self.k + 1)

    def x(self, j: int) -> str:
        """The name of the j-th predictor's column."""
        return "x" if self.k == 1 else f"x{j}"


def topic_names() -> list[str]:
    return [module.name for module in iter_modules(topics.__path__) if not module.name.startswith("_")]


@lru_cache(maxsize=_REMEMBERED)
def declarations(shape: Shape) -> Mapping[str, Askable | Exhibit]:
    if shape.questions:
        questions = {question.name: question.as_quantity() for question in shape.questions}
        return {**declarations(replace(shape, questions=())), **questions}
    if shape.wording:
        reworded, usual = Rewording(shape.wording).applied, declarations(replace(shape, wording=()))
        return {name: item if isinstance(item, Exhibit) else reworded(item) for name, item in usual.items()}
    modules = [import_module(f"{topics.__name__}.{topic}") for topic in shape.topics]
    return {item.name: item for module in modules for item in module.declare(shape)}


class Model:
    def __init__(self, shape: Shape, given: frozenset[str]) -> None:
        declared = declarations(shape)
        self.shape = shape
        self.given = given
        self.in_notation = Rewording(shape.wording).in_notation
        self.quantities = {name: item for name, item in declared.items() if isinstance(item, Quantity)}
        self.exhibits = {name: item for name, item in declared.items() if not isinstance(item, Askable)}
        self.method = _first_workable_routes(self.quantities.values(), given)
        """The route that gives the key, for each quantity that can be worked out. Inputs come before their uses."""
        self.askable: dict[str, Askable] = {
            name: item
            for name, item in declared.items()
            if isinstance(item, Algebraic)
            or (isinstance(item, Compound) and self.has(item.members))
            or (isinstance(item, Quantity) and name in self.method and item.kind is not Kind.COLUMN)
        }

    def has(self, names: Iterable[str]) -> bool:
        return all(name in self.given or name in self.method for name in names)

    def is_read_off(self, name: str) -> bool:
        """Whether a quantity is a given value as it stands, such as a printout's p-value."""
        route = self.method[name]
        return isinstance(route, Name) and route.name in self.given

    @cached_property
    def routes(self) -> Mapping[str, tuple[Expression, ...]]:
        return {
            name: tuple(route for route in self.quantities[name].formulas if self.has(inputs(route)))
            for name in self.method
        }

    @cached_property
    def unstable_routes(self) -> Sequence[tuple[str, Expression]]:
        routes = ((name, parse(route)) for name in self.method for route in self.quantities[name].unstable_routes)
        return [(name, route) for name, route in routes if self.has(inputs(route))]

    @cached_property
    def wrong_routes(self) -> Mapping[str, tuple[tuple[Mistake, Expression], ...]]:
        return {
            name: tuple(wrong for wrong in self.quantities[name].wrong_formulas if self.has(inputs(wrong[1])))
            for name in self.method
        }

    @cached_property
    def leading_to(self) -> Mapping[str, frozenset[str]]:
        """For each quantity, those that the key works out on the way to it."""
        steps = dict.fromkeys(self.given, frozenset[str]())
        for name, route in self.method.items():
            steps[name] = frozenset(inputs(route)).union(*map(steps.__getitem__, inputs(route))) - self.given
        return steps

    def steps_to(self, names: Iterable[str]) -> list[str]:
        """The quantities to work out for these, each after its inputs and otherwise in the order given."""
        steps: dict[str, None] = {}

        def add(name: str) -> None:
            if name not in steps and name in self.method:
                for needed in inputs(self.method[name]):
                    add(needed)
                steps[name] = None

        for name in names:
            add(name)
        return list(steps)


@lru_cache(maxsize=_REMEMBERED)
def model_of(shape: Shape, given: frozenset[str]) -> Model:
    return Model(shape, given)


def members(item: Askable) -> tuple[str, ...]:
    """The quantities of the key that an answer holds."""
    if isinstance(item, Algebraic):
        return ()
    return item.members if isinstance(item, Compound) else (item.name,)


def _first_workable_routes(quantities: Iterable[Quantity], given: frozenset[str]) -> dict[str, Expression]:
    method: dict[str, Expression] = {}
    waiting = [quantity for quantity in quantities if quantity.routes and quantity.name not in given]
    known = set(given)
    while step := next(
        ((each, route) for each in waiting for route in each.formulas if known >= set(inputs(route))), None
    ):
        quantity, route = step
        method[quantity.name] = route
        known.add(quantity.name)
        waiting.remove(quantity)
    return method


class Key(dict[str, Numbers]):
    """The exact value of each quantity, worked out when it is first wanted. Undefined values are NaN."""

    def __init__(self, model: Model, given: Mapping[str, Numbers]) -> None:
        super().__init__(given)
        self.model = model

    def __missing__(self, name: str) -> Numbers:
        route = self.model.method[name]
        value = self.of(route)
        if isinstance(value, float) and 0 < abs(value) < _MAYBE_NOISE and self._has_cancelled(route, value):
            value = np.float64(0)
        self[name] = value
        return value

    def _has_cancelled(self, route: Expression, value: float) -> bool:
        """What is left of a difference that is truly zero, such as an intercept, is the noise of floats."""
        if not (isinstance(route, Apply) and route.operator in ("+", "-")):
            return False
        return bool(abs(value) < _NOISE * abs(self.of(route.operands[-1])))

    @np.errstate(all="ignore")
    def of(self, expression: Expression) -> Numbers:
        return evaluate(expression, self)
