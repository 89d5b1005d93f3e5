"""Placing paired data so that rounding a term such as ΣxΣy/n hardly changes a sum of squares or the intercept."""

import numpy as np

from grader.stats.distributions import Numbers
from grader.variants.scenario import Variable

_MOST_SHIFTS = 60
_LOST_FROM_A_RISE, _SAFE_CANCELLATION = 0.01, 2
"""Rounding takes this share from b₁x̄, which harms the intercept once it is so many times the intercept's size."""


def centred_kindly(x: Numbers, y: Numbers, predictor: Variable, response: Variable) -> tuple[Numbers, Numbers]:
    """Each variable moves by whole units within its range, which leaves the spreads and the slope as they are."""
    shifts_x, shifts_y = _shifts(x, predictor), _shifts(y, response)
    means_x, means_y = x.mean() + shifts_x[:, None], y.mean() + shifts_y
    deviations = np.array([x - x.mean(), y - y.mean()])
    (ss_xx, ss_xy), (_, ss_yy) = deviations @ deviations.T
    rises = ss_xy / ss_xx * means_x
    harm = (
        lost_by_truncating(len(x) * means_x**2) / ss_xx
        + lost_by_truncating(len(x) * means_y**2) / ss_yy
        + 2 * lost_by_truncating(len(x) * means_x * means_y) / (abs(ss_xy) or 1)
        + _LOST_FROM_A_RISE * np.maximum(np.abs(rises) / (np.abs(means_y - rises) + 1e-300) - _SAFE_CANCELLATION, 0)
    )
    row, column = np.unravel_index(harm.argmin(), harm.shape)
    return x + shifts_x[row], y + shifts_y[column]


def _shifts(values: Numbers, variable: Variable) -> Numbers:
    scale = 10**variable.decimals
    down, up = round((variable.range[0] - values.min()) * scale), round((variable.range[1] - values.max()) * scale)
    return np.arange(max(min(down, 0), -_MOST_SHIFTS // 2), min(max(up, 0), _MOST_SHIFTS // 2) + 1) / scale


def lost_by_truncating(terms: Numbers) -> Numbers:
    """To three figures. Where that loses little, rounding does too."""
    sizes = np.abs(terms) * (1 + 1e-12) + 1e-300
    places = np.exp((np.floor(np.log10(sizes)) - 2) * np.log(10))
    return sizes - np.floor(sizes / places) * places
