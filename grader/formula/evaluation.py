"""The value of an expression, worked exactly or as a person would work it."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, Protocol

from grader.formula.expression import Apply, Constant, Expression, Name, walk
from grader.formula.functions import FUNCTIONS
from grader.formula.functions._function import Function
from grader.stats.distributions import Numbers


class Hand(Protocol):
    """The ways in which work by hand departs from exact arithmetic inside one formula."""

    def noted(self, value: Numbers, step: Apply, running: bool) -> Numbers:
        """A result on the way, as it is written down. A `running` one is multiplied or divided straight away."""

    def table_row(self, df: Numbers) -> Numbers:
        """The row that is read for these degrees of freedom."""

    def compared(self, value: Numbers, position: int) -> Numbers:
        """One side of a comparison."""


_Evaluator = Callable[[Mapping[str, Numbers], Any], Numbers]


def evaluate(expression: Expression, values: Mapping[str, Numbers], hand: Hand | None = None) -> Numbers:
    """Undefined results are NaN or infinite; callers silence NumPy's warnings about them."""
    return _evaluator(expression, hand is not None)(values, hand)


def functions_in(expression: Expression) -> Iterator[Function]:
    return (FUNCTIONS[node.operator] for node in walk(expression) if isinstance(node, Apply))


@lru_cache(maxsize=4096)
def needs_data(expression: Expression) -> bool:
    """Whether it reads whole columns."""
    return any(function.needs_data for function in functions_in(expression))


@lru_cache(maxsize=20_000)
def _evaluator(expression: Expression, by_hand: bool) -> _Evaluator:
    """The tree as nested closures, since walking it each time would cost more than the arithmetic."""
    if isinstance(expression, Name):
        name = expression.name
        return lambda values, _: values[name]
    if not isinstance(expression, Apply):
        constant = expression.value
        return lambda *_: constant
    compute = FUNCTIONS[expression.operator].compute
    operands = [_operand(expression, position, by_hand) for position in range(len(expression.operands))]
    if len(operands) == 1:
        (only,) = operands
        return lambda values, hand: compute(only(values, hand))
    if len(operands) == 2:
        left, right = operands
        return lambda values, hand: compute(left(values, hand), right(values, hand))
    return lambda values, hand: compute(*[operand(values, hand) for operand in operands])


def _operand(expression: Apply, position: int, by_hand: bool) -> _Evaluator:
    function, operand = FUNCTIONS[expression.operator], expression.operands[position]
    inner = _evaluator(operand, by_hand)
    if not by_hand:
        return inner
    if position in function.table_rows:
        return lambda values, hand: hand.table_row(inner(values, hand))
    if function.compares:
        return lambda values, hand: hand.compared(inner(values, hand), position)
    if isinstance(operand, Apply) and _is_written_down(operand):
        running = position == 0 and expression.operator in ("*", "/")
        return lambda values, hand: hand.noted(inner(values, hand), operand, running)
    return inner


def _is_written_down(step: Apply) -> bool:
    """A sum seldom has more figures than its terms, but 1 − 0.0784 does."""
    first = step.operands[0] if step.operator in ("+", "-") else None
    return FUNCTIONS[step.operator].written_down or (isinstance(first, Constant) and first.value == 1)
