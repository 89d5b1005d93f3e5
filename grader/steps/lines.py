"""A formula as a line of working: symbols, the numbers put in, the result. It checks from the digits that it shows."""

import math
from collections.abc import Mapping

import numpy as np

from grader.formula.evaluation import evaluate, needs_data
from grader.formula.expression import Apply, Expression, Name, inputs
from grader.formula.functions import FUNCTIONS
from grader.formula.maths import Maths, Sign, row
from grader.formula.printing import write, write_number
from grader.stats.distributions import Numbers
from grader.steps.digits import last_place, shown
from grader.steps.problem import Problem
from grader.steps.quantity import Kind
from grader.steps.wording import in_symbols, symbol

Line = tuple[Maths, ...]
"""Sides that are equal to one another."""

_MOST_EXTRA_DIGITS = 9
_CLEAR_OF_A_HALF = 0.499
"""Of the last place: nearer to a half than this, two calculators could round differently."""
_OPPOSITE = {"<": "≥", ">": "≤"}


def work_lines(name: str, route: Expression, values: Mapping[str, Numbers], problem: Problem) -> tuple[Line, ...]:
    """A formula for `name` worked on these values, which may be a student's own."""
    quantity = problem.model.quantities[name]
    with np.errstate(all="ignore"):
        route = _branch_taken(route, values)
        if quantity.kind in (Kind.CHOICE, Kind.WRITTEN):
            return _comparisons(route, values, problem)
        symbols = (symbol(name, problem), in_symbols(route, problem))
        if quantity.kind is Kind.COLUMN:
            return (symbols,)
        texts, result = _digits_that_check(route, quantity.kind, values, problem)
    numbers = (_in_numbers(route, texts),) if texts else ()
    return (_distinct(*symbols, *numbers, write_number(result)),)


def _branch_taken(route: Expression, values: Mapping[str, Numbers]) -> Expression:
    """A formula that depends on an earlier choice is printed as it stands for the option chosen."""
    if isinstance(route, Apply) and route.operator == "choose":
        index = evaluate(route.operands[0], values)
        if 0 <= index < len(route.operands) - 1:
            return _branch_taken(route.operands[int(index) + 1], values)
    return route


def _distinct(*sides: Maths) -> Line:
    """A side that repeats an earlier one says nothing."""
    return tuple([side for at, side in enumerate(sides) if side not in sides[:at]])


def _in_numbers(expression: Expression, texts: Mapping[str, str]) -> Maths:
    return write(expression, lambda name: write_number(texts[name]), times="×")


def _input_texts(route: Expression, values: Mapping[str, Numbers], problem: Problem, extra: int) -> dict[str, str]:
    return {
        name: problem.given[name]
        if name in problem.given and values[name] == problem.values[name]
        else shown(float(values[name]), problem.model.quantities[name].kind, extra)
        for name in inputs(route)
    }


def _from_texts(route: Expression, texts: Mapping[str, str]) -> float:
    return float(evaluate(route, {name: np.float64(text) for name, text in texts.items()}))


def _digits_that_check(
    route: Expression, kind: Kind, values: Mapping[str, Numbers], problem: Problem
) -> tuple[dict[str, str], str]:
    """The inputs with as few digits as give the printed result, which is itself the exact value rightly rounded."""
    exact = float(evaluate(route, values))
    if needs_data(route) or not math.isfinite(exact):
        return {}, shown(exact, kind)
    # A result that lies on a half cannot be reached from rounded inputs, so it gets one more digit.
    for extra_in_result in range(3):
        result = shown(exact, kind, extra_in_result)
        for extra in range(_MOST_EXTRA_DIGITS + 1):
            texts = _input_texts(route, values, problem, extra)
            if abs(_from_texts(route, texts) - float(result)) < _CLEAR_OF_A_HALF * last_place(result):
                return texts, result
    return {}, shown(exact, kind)


def _comparisons(route: Expression, values: Mapping[str, Numbers], problem: Problem) -> tuple[Line, ...]:
    if not isinstance(route, Apply):
        return ()
    if route.operator == "those":
        return tuple(_comparison(test, values, problem) for test in route.operands if isinstance(test, Apply))
    if route.operator != "first":
        compared = route.operands if FUNCTIONS[route.operator].compares else ()
        return tuple(_sides(operand, values, problem, 0) for operand in compared)
    index = int(evaluate(route, values))
    # The condition that holds, and the one before it that fails, bracket the value.
    decisive = (_branch_taken(test, values) for test in route.operands[max(index - 1, 0) : index + 1])
    return tuple(_comparison(test, values, problem) for test in decisive if isinstance(test, Apply))


def _comparison(test: Apply, values: Mapping[str, Numbers], problem: Problem) -> Line:
    holds = evaluate(test, values)
    for extra in range(_MOST_EXTRA_DIGITS):
        left, right = (_sides(side, values, problem, extra) for side in test.operands)
        if left[-1] != right[-1] and _from_texts(test, _input_texts(test, values, problem, extra)) == holds:
            break
    relation = Sign(test.operator if holds else _OPPOSITE[test.operator])
    return (*left[:-1], row(left[-1], relation, right[0]), *right[1:])


def _sides(expression: Expression, values: Mapping[str, Numbers], problem: Problem, extra: int) -> Line:
    """An operand of a comparison, as symbols and as a value."""
    expression = _branch_taken(expression, values)
    names = inputs(expression)
    kind = problem.model.quantities[names[0]].kind if names else Kind.SETTING
    if isinstance(expression, Name):
        text = _input_texts(expression, values, problem, extra)[expression.name]
    else:
        text = shown(float(evaluate(expression, values)), kind, extra)
    return _distinct(in_symbols(expression, problem), write_number(text))
