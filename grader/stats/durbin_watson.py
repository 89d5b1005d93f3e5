"""The Durbin–Watson statistic, its p-value and the bounds dL and dU.

With independent normal errors, d is distributed as Σλz² / Σz², where the z are standard normal and the λ depend on
the predictors alone. The bounds come from the least and the greatest λ that any predictors can have.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import inf, nan

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from grader.stats.fit import Fit, Floats, ratio

MOST_EXACT_DW_ROWS = 1_000
"""Above this, d/4 is taken to have a beta distribution with the right mean and variance."""

_STEP = 0.1
_NODES = np.arange(_STEP / 2, 36, _STEP)
_HEIGHTS, _WIDTHS = np.sinh(_NODES), np.cosh(_NODES) * _STEP
"""The midpoint rule after a sinh substitution, which reaches far enough for the slowest tail (two λ)."""

_SHIFTS = special.expit(np.linspace(-8, 8, 65))
_QUANTILE_TOLERANCE = 1e-9


@dataclass(frozen=True, slots=True)
class DurbinWatson:
    dw: float
    dw_p: float
    dw_exact: bool
    dw_lower: float
    dw_upper: float


def durbin_watson_test(fit: Fit, alpha: float) -> DurbinWatson:
    """The bounds are NaN without an intercept, where they do not apply."""
    lower, upper = durbin_watson_bounds(fit.n, fit.k, alpha) if fit.intercept else (nan, nan)
    return DurbinWatson(durbin_watson(fit.residuals), durbin_watson_p(fit), fit.n <= MOST_EXACT_DW_ROWS, lower, upper)


def durbin_watson(residuals: ArrayLike) -> float:
    values = np.asarray(residuals, dtype=float)
    return float(ratio(np.sum(np.diff(values) ** 2), values @ values))


def durbin_watson_p(fit: Fit) -> float:
    """The chance of a d this small: the p-value against positive autocorrelation."""
    d = durbin_watson(fit.residuals)
    if np.isnan(d) or fit.df_residual < 2:  # With one degree of freedom, d does not depend on y.
        return nan
    # d = |De|² / |e|², where D takes differences; the λ are the eigenvalues of D(I − H)D′ that belong to residuals.
    steps = np.diff(fit.basis, axis=0)
    if fit.n <= MOST_EXACT_DW_ROWS:
        size = fit.n - 1
        matrix = 2 * np.eye(size) - np.eye(size, k=1) - np.eye(size, k=-1) - steps @ steps.T
        return _chance_negative(np.linalg.eigvalsh(matrix)[-fit.df_residual :] - d)
    bends = np.diff(steps, axis=0, prepend=0, append=0)
    total = 2 * (fit.n - 1) - np.sum(steps**2)
    squares = 6 * fit.n - 8 - 2 * np.sum(bends**2) + np.sum((steps.T @ steps) ** 2)
    return float(special.betainc(*_beta_shape(total, squares, fit.df_residual), d / 4))


@lru_cache(maxsize=4096)
def durbin_watson_bounds(n: int, k: int, alpha: float) -> tuple[float, float]:
    """dL and dU of the one-sided test, for a model with an intercept and k predictors."""
    if n - k - 1 < 2:
        return nan, nan
    roots = 2 - 2 * np.cos(np.pi * np.arange(1, n) / n)
    return _quantile(roots[: n - k - 1], alpha, n), _quantile(roots[k:], alpha, n)


def _beta_shape(total: float, squares: float, count: int) -> tuple[float, float]:
    """The beta distribution with the mean and variance of d/4, from Σλ and Σλ²."""
    mean = total / count / 4
    variance = (squares - total**2 / count) / (8 * count * (count + 2))
    size = mean * (1 - mean) / variance - 1
    return mean * size, (1 - mean) * size


def _quantile(roots: Floats, area: float, n: int) -> float:
    """Secant steps on the normal scale from the beta approximation, halving the bracket when a step leaves it."""
    d = 4 * float(special.betaincinv(*_beta_shape(roots.sum(), np.sum(roots**2), len(roots)), area))
    if n > MOST_EXACT_DW_ROWS:
        return d
    low, high = float(roots[0]), float(roots[-1])
    last_d, last_miss = nan, inf
    while high - low > _QUANTILE_TOLERANCE:
        if not low < d < high:
            d = (low + high) / 2
        miss = float(special.ndtri(_chance_negative(roots - d)) - special.ndtri(area))
        if abs(miss) < _QUANTILE_TOLERANCE:
            return d
        low, high = (d, high) if miss < 0 else (low, d)
        slope = n**0.5 / 2 if last_miss == inf else (miss - last_miss) / (d - last_d)
        last_d, last_miss, d = d, miss, d - float(ratio(miss, slope))
    return (low + high) / 2


def _chance_negative(weights: Floats) -> float:
    """P(Σwz² < 0), by inverting the moment generating function.

    The path of integration passes near the saddle point, so that small chances keep their significant digits.
    """
    if weights.sum() < 0:
        return 1 - _chance_negative(-weights)
    if weights.min() >= 0:
        return 0.0
    shifts = _SHIFTS / (2 * weights.min())
    log_generating = -0.5 * np.log1p(-2 * np.outer(shifts, weights)).sum(axis=1)
    best = np.argmin(log_generating - np.log(-shifts))
    shift = shifts[best]
    tilted = weights / (1 - 2 * shift * weights)
    scale = (2 * tilted @ tilted + shift**-2) ** -0.5
    slopes = np.outer(2 * scale * _HEIGHTS, tilted)
    characteristic = np.exp(0.5j * np.arctan(slopes).sum(axis=1) - 0.25 * np.log1p(slopes**2).sum(axis=1))
    integral = scale * _WIDTHS @ (characteristic / (-shift - 1j * scale * _HEIGHTS)).real
    return max(0.0, float(np.exp(log_generating[best]) * integral / np.pi))
