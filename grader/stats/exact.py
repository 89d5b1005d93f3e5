"""Least squares in whole numbers, on decimal data as it was written, so that no digit is lost to cancellation."""

from collections.abc import Sequence
from decimal import Decimal
from math import isqrt, lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.stats.fit import Fit, Floats
from grader.stats.least_squares import ROUNDING, collinearity, least_squares, refuse_collinear

MOST_EXACT_ROWS = 5_000
MOST_EXACT_PREDICTORS = 20
MOST_EXACT_DIGITS = 1_500
"""The most digits that the widest values of all columns may have together. A tenth-degree polynomial has about 550."""

_GUARD_BITS = 128
"""Binary places kept in a whole-number square root, well beyond the 53 of a float."""

Integers = NDArray[Any]
"""An array of Python's unbounded integers."""


def fits_exactly(n: int, k: int) -> bool:
    return n <= MOST_EXACT_ROWS and k <= MOST_EXACT_PREDICTORS


def exact_least_squares(columns: Sequence[Sequence[Decimal]], y: Sequence[Decimal], *, intercept: bool = True) -> Fit:
    """Fit y on the columns: exactly within the limits above, and by QR beyond them. Raises `CollinearError`."""
    x, response = np.array(columns, dtype=float).T, np.array(y, dtype=float)
    n, size = len(y), len(columns) + intercept
    if n > size and fits_exactly(n, len(columns)):
        scaled = [_whole_numbers(column) for column in [[Decimal(1)] * n] * intercept + [*columns, y]]
        data = np.array([values for values, _ in scaled], dtype=object)
        if sum(value.bit_length() for value in np.abs(data).max(axis=1)) * np.log10(2) <= MOST_EXACT_DIGITS:
            return _fit(x, response, intercept, data, np.array([scale for _, scale in scaled], dtype=object))
    return least_squares(x, response, intercept=intercept)


def _whole_numbers(column: Sequence[Decimal]) -> tuple[list[int], int]:
    """The column times the least number that makes it whole, and that number."""
    fractions = [value.as_integer_ratio() for value in column]
    scale = lcm(*{denominator for _, denominator in fractions})
    return [numerator * (scale // denominator) for numerator, denominator in fractions], scale


def _fit(x: Floats, y: Floats, intercept: bool, data: Integers, scales: Integers) -> Fit:
    """`data` has a row for the ones, each predictor and, last, the response; each is multiplied by its scale."""
    size, y_scale = len(data) - 1, scales[-1]
    gram = data @ data.T
    reduced, weights = _orthogonalise(gram, intercept)

    lengths = np.array([isqrt((reduced[j, j] * weights[j, j]) << 2 * _GUARD_BITS) for j in range(size)], dtype=object)
    guard, lengths = 1 << _GUARD_BITS, lengths[:, None]
    triangle = _divide(reduced[:size] * guard, lengths * scales)
    inverse = _divide(weights[:size, :size] * scales[:size] * guard, lengths).T
    refuse_collinear(np.linalg.norm(triangle[:, :size], axis=0), inverse, intercept)

    # The response's own weights are the coefficients, negated, over the determinant of X′X.
    determinant = weights[size, size]
    total, divisor = (gram[-1, -1] * len(y) - gram[0, -1] ** 2, len(y)) if intercept else (gram[-1, -1], 1)
    unexplained = reduced[size, size]
    residuals = _divide(weights[size] @ data, determinant * y_scale)
    if np.linalg.norm(residuals) <= ROUNDING * np.linalg.norm(y):
        residuals, unexplained = np.zeros(len(y)), 0
    return Fit(
        x=x,
        y=y,
        intercept=intercept,
        exact=True,
        coef=_divide(-weights[size, :size] * scales[:size], determinant * y_scale),
        residuals=residuals,
        ss_regression=(total * determinant - unexplained * divisor) / (divisor * determinant * y_scale**2),
        ss_residual=unexplained / (determinant * y_scale**2),
        ss_total=total / (divisor * y_scale**2),
        basis=np.array([_divide(weights[j, : j + 1] @ data[: j + 1] * guard, lengths[j]) for j in range(size)]).T,
        triangle=triangle[:, :size],
        inverse_triangle=inverse,
        effects=triangle[:, size],
    )


def _orthogonalise(gram: Integers, intercept: bool) -> tuple[Integers, Integers]:
    """Bareiss's fraction-free elimination, which is Gram–Schmidt in whole numbers.

    Row j of the weights combines columns 0 to j into a vector orthogonal to those before j. Row j of the reduced
    matrix holds that vector's products with the columns, so its squared length is reduced[j, j] × weights[j, j].
    """
    size = len(gram)
    rows = np.hstack([gram, np.identity(size, dtype=int).astype(object)])
    previous = 1
    for j in range(size - 1):
        pivot = rows[j, j]
        if pivot == 0:
            shares = np.abs(rows[j, size : size + j + 1]) * [isqrt(square) for square in gram.diagonal()[: j + 1]]
            raise collinearity(_divide(shares, shares.max() or 1), intercept)
        rows[j + 1 :] = (rows[j + 1 :] * pivot - np.outer(rows[j + 1 :, j], rows[j])) // previous
        previous = pivot
    return rows[:, :size], rows[:, size:]


def _divide(numerators: Integers, denominators: Integers | int) -> Floats:
    # Python rounds the quotient of two integers correctly, however long they are.
    return np.asarray(numerators / np.asarray(denominators, dtype=object), dtype=float)
