"""The variables of a model formula, such as `x`, `log(x + 1)` or `I(x^2)`: their names and their values."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.errors import InputError

Values = NDArray[Any]
"""One number per row: floats, or Decimals where the arithmetic is to be exact."""

Place = Callable[[int], str]
"""Says where the value at an index came from, for a message."""

MOST_MAGNITUDE = 1e100
"""Sums of squares of numbers beyond this, or of a whole column below its reciprocal, would leave a float's range."""

EXACT = Context(prec=200, Emin=-300, traps=[])
"""Wide enough for any real product or power, and a bound on the cost of the others."""

_QUOTIENT = Context(prec=34, Emin=-300, traps=[])

FUNCTIONS: Mapping[str, np.ufunc] = {
    "log": np.log,
    "ln": np.log,
    "log10": np.log10,
    "log2": np.log2,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "abs": np.abs,
}
FACTOR = "factor"

_EXACT_OPERATORS = {"+": np.add, "-": np.subtract, "*": np.multiply, "neg": np.negative, "abs": np.abs}


@dataclass(frozen=True, slots=True)
class Column:
    name: str


@dataclass(frozen=True, slots=True)
class Number:
    text: str


@dataclass(frozen=True, slots=True)
class Call:
    """An operator, a function, or plain brackets (an empty `operator`)."""

    operator: str
    operands: tuple[Variable, ...]


Variable = Column | Number | Call


def label(variable: Variable, spell: Callable[[str], str] = str) -> str:
    """The variable's name, spaced as R spaces it. `spell` writes a column's name."""
    match variable:
        case Column(name):
            return spell(name)
        case Number(text):
            return text
        case Call("neg", (operand,)):
            return f"-{label(operand, spell)}"
        case Call(operator, (left, right)):
            return (operator if operator in "^/" else f" {operator} ").join([label(left, spell), label(right, spell)])
    return f"{variable.operator}({label(variable.operands[0], spell)})"


def column_names(variable: Variable) -> list[str]:
    if isinstance(variable, Call):
        return [name for operand in variable.operands for name in column_names(operand)]
    return [variable.name] if isinstance(variable, Column) else []


def evaluate(variable: Variable, columns: Mapping[str, Values], place: Place) -> Values:
    """Sums, products and whole powers of Decimals are exact; other functions have a float's precision."""
    match variable:
        case Column(name):
            values = columns[name]
        case Number(text):
            like = next(iter(columns.values()))
            values = np.full(len(like), EXACT.create_decimal(text), dtype=like.dtype)
        case Call("" | "I", (operand,)):
            return evaluate(operand, columns, place)
        case Call(operator, operands):
            arguments = [evaluate(operand, columns, place) for operand in operands]
            if operator in ("log", "ln", "log10", "log2", "sqrt"):
                _check_domain(variable, arguments[0], place)
            with np.errstate(all="ignore"), localcontext(EXACT):
                values = _apply(operator, arguments)
    check_range(label(variable), values, place)
    return values


def check_range(name: str, values: Values, place: Place) -> None:
    usable = np.abs(np.asarray(values, dtype=float)) <= MOST_MAGNITUDE
    if not usable.all():
        raise InputError(
            f"{place(int(usable.argmin()))}: {name} is undefined here, or beyond {MOST_MAGNITUDE:g}. "
            "Look for a division by zero or a root of a negative number, or use larger units."
        )


def _check_domain(call: Call, values: Values, place: Place) -> None:
    is_root = call.operator == "sqrt"
    outside = values < 0 if is_root else values <= 0
    if outside.any():
        index, others = int(outside.argmax()), int(outside.sum()) - 1
        raise InputError(
            f"{place(index)}: {label(call)} is undefined, because {label(call.operands[0])} is "
            f"{float(values[index]):g} and must be {'zero or more' if is_root else 'positive'}"
            f"{f' (as in {others} more of the rows)' if others else ''}. Correct the value, or change the formula."
        )


def _apply(operator: str, arguments: list[Values]) -> Values:
    if operator in _EXACT_OPERATORS:
        return np.asarray(_EXACT_OPERATORS[operator](*arguments))
    exact = arguments[0].dtype == object
    if exact and operator == "/":
        return np.array(list(map(_QUOTIENT.divide, *arguments)), dtype=object)
    floats = [np.asarray(argument, dtype=float) for argument in arguments]
    if exact and operator == "^" and (floats[1] > 0).all() and all(power == int(power) for power in arguments[1]):
        return np.asarray(arguments[0] ** arguments[1])
    values = np.asarray({"/": np.divide, "^": np.power, **FUNCTIONS}[operator](*floats))
    return np.array([Decimal(repr(value)) for value in values.tolist()], dtype=object) if exact else values
