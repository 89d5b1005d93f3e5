"""Tail areas and critical values of t, F and the normal distribution. Arguments may be numbers or arrays."""

from typing import Any

import numpy as np
from scipy import special

Numbers = Any
"""A float or an array of floats; NumPy's own types cannot say that the result follows the arguments."""

TABLE_ROWS = (*range(1, 31), 40, 60, 120)
"""The degrees of freedom that every printed table has."""

TABLE_AREAS = (0.10, 0.05, 0.025, 0.01, 0.005, 0.001)
"""The upper-tail areas that head the columns of our tables."""


def t_above(t: Numbers, df: Numbers) -> Numbers:
    return special.stdtr(df, -t)


def f_above(f: Numbers, df1: Numbers, df2: Numbers) -> Numbers:
    return special.fdtrc(df1, df2, f)


def z_above(z: Numbers) -> Numbers:
    return special.ndtr(-z)


def t_critical(area: Numbers, df: Numbers) -> Numbers:
    """The t that leaves `area` in the upper tail."""
    return -special.stdtrit(df, area)


def f_critical(area: Numbers, df1: Numbers, df2: Numbers) -> Numbers:
    """The F that leaves `area` in the upper tail."""
    return special.fdtri(df1, df2, 1 - area)


def z_critical(area: Numbers) -> Numbers:
    return -special.ndtri(area)


def z_density(z: Numbers) -> Numbers:
    return np.exp(-z * z / 2) / np.sqrt(2 * np.pi)


def t_density(t: Numbers, df: float) -> Numbers:
    return np.exp(-special.betaln(0.5, df / 2) - (df + 1) / 2 * np.log1p(t * t / df)) / np.sqrt(df)


def f_density(f: Numbers, df1: float, df2: float) -> Numbers:
    log_kernel = special.xlogy(df1 / 2 - 1, f) - (df1 + df2) / 2 * np.log1p(df1 * f / df2)
    return np.exp(log_kernel + df1 / 2 * np.log(df1 / df2) - special.betaln(df1 / 2, df2 / 2))
