"""Comparisons, and the options that they settle.

One option is its index. Several, or an order, are one number too: each index plus one is a digit in base 16.
"""

from collections.abc import Iterable

import numpy as np

from grader.formula.functions._function import Function, listed, named, unless_undefined
from grader.stats.distributions import Numbers

_BASE = 16


def packed(indices: Iterable[Numbers]) -> Numbers:
    """Negative indices are left out."""
    value: Numbers = 0.0
    for index in indices:
        value = np.where(index < 0, value, value * _BASE + index + 1)[()]
    return value


def unpacked(value: float) -> tuple[int, ...]:
    return tuple(int(digit, _BASE) - 1 for digit in f"{int(value):x}") if value else ()


def _first_true(*conditions: Numbers) -> Numbers:
    index: Numbers = float(len(conditions))
    for position in reversed(range(len(conditions))):
        index = np.where(conditions[position] > 0, position, index)
    return unless_undefined(index, *conditions)


def smallest(*values: Numbers) -> Numbers:
    return unless_undefined(np.argmin(np.broadcast_arrays(*values), axis=0), *values)


def _those(*conditions: Numbers) -> Numbers:
    indices = (np.where(condition > 0, index, -1) for index, condition in enumerate(conditions))
    return unless_undefined(packed(indices), *conditions)


def _ranked(*values: Numbers) -> Numbers:
    return unless_undefined(packed(np.argsort(np.negative(np.broadcast_arrays(*values)), axis=0)), *values)


def _choose(index: Numbers, *branches: Numbers) -> Numbers:
    value: Numbers = np.nan
    for position, branch in enumerate(branches):
        value = np.where(index == position, branch, value)[()]
    return value


FUNCTIONS = {
    "<": Function(lambda a, b: unless_undefined(a < b, a, b), compares=True),
    ">": Function(lambda a, b: unless_undefined(a > b, a, b), compares=True),
    # The first condition that holds, or the option after the last if none does.
    "first": Function(_first_true, listed),
    "smallest": Function(smallest, named("min"), compares=True),
    "largest": Function(lambda *values: smallest(*(-value for value in values)), named("max"), compares=True),
    # Every condition that holds.
    "those": Function(_those, listed),
    # From the largest value to the smallest.
    "ranked": Function(_ranked, listed, compares=True),
    # These options, in this order.
    "in_order": Function(lambda *indices: packed(indices), listed),
    # The branch that an earlier choice points to. A worked step shows only that branch.
    "choose": Function(_choose, named("choose")),
}
