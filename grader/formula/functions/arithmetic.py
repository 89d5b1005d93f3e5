"""The keys of a calculator."""

import operator

import numpy as np

from grader.formula.functions._function import Function, named
from grader.formula.maths import Digits, Fenced, Letter, Root, Script, Sign, Upright, row
from grader.stats.distributions import Numbers


def _power(base: Numbers, exponent: Numbers) -> Numbers:
    # Squares are most of the powers, and NumPy's general power is many times slower.
    return base * base if isinstance(exponent, float) and exponent == 2 else np.power(base, exponent)


FUNCTIONS = {
    "+": Function(operator.add),
    "-": Function(operator.sub),
    "neg": Function(operator.neg),
    "*": Function(operator.mul, written_down=True),
    "/": Function(np.divide, written_down=True),
    "**": Function(_power, written_down=True),
    "sqrt": Function(np.sqrt, Root, written_down=True),
    "abs": Function(np.abs, lambda value: Fenced(value, "|", "|")),
    "sign": Function(np.sign, named("sign")),
    "ln": Function(np.log, named("ln"), written_down=True),
    "log10": Function(np.log10, lambda x: row(Script(Upright("log"), Digits("10")), Fenced(x)), written_down=True),
    "exp": Function(np.exp, lambda power: Script(Letter("e"), sup=power), written_down=True),
    "tanh": Function(np.tanh, named("tanh")),
    "min": Function(lambda *values: np.min(np.broadcast_arrays(*values), axis=0), named("min")),
    "max": Function(lambda *values: np.max(np.broadcast_arrays(*values), axis=0), named("max")),
    "sum": Function(lambda column: column.sum(axis=0), lambda term: row(Sign("Σ", False), term), needs_data=True),
    "count": Function(lambda column: np.float64(len(column)), lambda _: Upright("number of rows"), needs_data=True),
}
