"""p-values as programs print them."""

import numpy as np

from grader.formula.functions._function import Function, named
from grader.stats.distributions import Numbers

_SMALLEST_PLAIN = 1e-4
_SMALLEST_PLAIN_ON_A_CALCULATOR = 0.01


def p_text(p: float, program: str) -> str:
    """Minitab rounds to three decimals. Excel and R turn to an exponent for small values."""
    if program == "minitab":
        return f"{p:.3f}"
    return f"{p:.2e}" if p < _SMALLEST_PLAIN else f"{p:#.3g}"


def _as_misread(p: Numbers, smallest_plain: float = _SMALLEST_PLAIN) -> Numbers:
    """What is left of a printed p-value when its exponent, if it has one, is overlooked."""
    return np.where(p < smallest_plain, p / 10 ** np.floor(np.log10(p)), p)[()]


FUNCTIONS = {
    "as_misread": Function(_as_misread, named("digits")),
    "mantissa": Function(lambda p: _as_misread(p, _SMALLEST_PLAIN_ON_A_CALCULATOR), named("digits")),
}
