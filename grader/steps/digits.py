"""How many digits a value is printed with."""

import math
from collections.abc import Sequence
from functools import lru_cache

from grader.steps.quantity import Kind

SHOWN_FIGURES = 5
"""Two more than students are asked for, so that they can see which way to round."""
TABLE_DECIMALS = 3
_EXACT_FIGURES = 13
"""Beyond these, the digits of a computed float are noise."""
_SMALLEST_PLAIN, _LARGEST_PLAIN = 1e-5, 1e10


def magnitude(value: float) -> int:
    """The power of ten of the leading digit."""
    return math.floor(math.log10(abs(value))) if value else 0


@lru_cache(maxsize=1024)
def shown(value: float, kind: Kind = Kind.NUMBER, extra: int = 0) -> str:
    """Decimal text: all of a value that ends soon, and otherwise the usual number of digits and `extra` more."""
    if not math.isfinite(value):
        return "undefined"
    figures = (3 if kind is Kind.P_VALUE else SHOWN_FIGURES) + extra
    unrounded = kind in (Kind.TOTAL, Kind.SETTING)
    if 0 < abs(value) < _SMALLEST_PLAIN or (abs(value) >= _LARGEST_PLAIN and not unrounded):
        return f"{value:.{figures - 1}e}"
    if kind is Kind.CRITICAL:
        return f"{value:z.{TABLE_DECIMALS + extra}f}"
    power = magnitude(value)
    decimals = max(figures - 1 - power, extra + (abs(value) < 1e5))
    whole_decimals = 8 if unrounded else decimals + 1
    exact = f"{value:.{max(_EXACT_FIGURES - 1 - power, 0)}f}"
    integer, _, fraction = exact.partition(".")
    fraction = fraction.rstrip("0")
    if len(fraction) <= whole_decimals:
        return f"{integer}.{fraction}" if fraction else integer.replace("-0", "0")
    return f"{value:.{decimals}f}"


def to_figures(value: float, figures: int) -> str:
    """Decimal text that keeps its last zeros, and every digit before the point."""
    return f"{value:z.{max(figures - 1 - magnitude(value), 0)}f}"


def column_decimals(values: Sequence[float], *, raw: bool) -> tuple[int, bool]:
    """The decimals to print a column with, and whether they are all that it has. `raw` products lose none."""
    size = sum(map(abs, filter(math.isfinite, values)))
    most = max(_EXACT_FIGURES - 1 - magnitude(size), 0)
    style = f".{most}f"
    needed = max([len(format(value, style).partition(".")[2].rstrip("0")) for value in values])
    if needed < most or (size < 2**53 and all(float(value).is_integer() for value in values)):
        return needed, True
    if raw:
        return most, False
    return max(SHOWN_FIGURES - 1 - magnitude(size / len(values)), 0), False


def signed(text: str) -> str:
    """With a true minus sign."""
    return text.replace("-", "−")


def last_place(text: str) -> float:
    """The value of one in the last printed digit."""
    digits, _, exponent = text.partition("e")
    return float(10.0 ** (int(exponent or 0) - len(digits.partition(".")[2])))
