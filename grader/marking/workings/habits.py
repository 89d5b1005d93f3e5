"""How each working of a sample rounds its results and reads its tables."""

import math
import zlib
from functools import cache
from typing import NamedTuple

import numpy as np

from grader.formula.expression import Apply
from grader.marking.policy import Policy
from grader.stats.distributions import TABLE_ROWS, Numbers

_UNROUNDED = 14
_ANY = 60
_LEADING_ZEROS = np.arange(-_ANY, _ANY + 1)
"""The zeros between the point and a value's first digit: 0 for 0.5, and −2 for 50."""
_NEARLY_A_POWER = 1e-4
"""At a power of ten, a digit too many is safer than one too few."""
_PER_DECADE = np.float32(1 / np.log(10))
_TABLES = (TABLE_ROWS, (*range(1, 31), 35, 40, 45, 50, 60, 70, 80, 90, 100, 120, 200, 500, 1000))
_LAST_ROW = 10**7
"""Stands for the row marked ∞."""


class Precision(NamedTuple):
    """So many significant figures, unless that gives fewer or more decimals than these."""

    figures: int
    fewest_decimals: int = -_ANY
    most_decimals: int = _ANY

    def scales(self) -> Numbers:
        """For each count of leading zeros, the power of ten that brings the last digit kept before the point."""
        return 10.0 ** np.clip(_LEADING_ZEROS + self.figures, self.fewest_decimals, self.most_decimals)


Precisions = tuple[Precision, ...]
"""Each is equally common, so a common one is listed more than once."""

EXACT: Precisions = (Precision(_UNROUNDED),)


@cache
def precisions_for(policy: Policy) -> Precisions:
    """Those that the sheet allows. A fixed tolerance stands in for all rounding."""
    if policy.tolerance:
        return EXACT
    figures = policy.figures
    by_figures = (Precision(figures + extra) for extra in (0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 3))
    return (*by_figures, *(Precision(figures, decimals) for decimals in (0, 1, 2, 2, 3, 4)))


def fixed_decimals(decimals: int) -> Precisions:
    """Some keep one figure of a value that would otherwise vanish."""
    return Precision(1, decimals, decimals), Precision(1, decimals)


def chance(size: int, *topic: object) -> Numbers:
    """A uniform number for each working, always the same for a topic. RandomState's stream never changes."""
    return np.random.RandomState(zlib.crc32(repr(topic).encode())).random_sample(size)


def pick(options: Numbers, chances: Numbers) -> Numbers:
    return np.asarray(options)[(chances * len(options)).astype(int)]


class Habits:
    """Most people keep to one precision, and round every result or only some. A few change precision as they go."""

    def __init__(self, size: int, precisions: Precisions) -> None:
        self.size = size
        self._scales = np.array([each.scales() for each in (*precisions, *EXACT)])
        """By precision and leading zeros. The last precision is for what is left unrounded."""
        self._signed_scales: dict[tuple[int, bool] | None, Numbers] = {
            (zeros, sign > 0): sign * scales
            for zeros, scales in zip(_LEADING_ZEROS.tolist(), self._scales.T, strict=True)
            for sign in (1, -1)
        }
        self._usual = chance(size, "precision")
        self._truncates = chance(size, "truncation") < 0.3
        self._varies = chance(size, "variation") < 0.15
        self._share_of_results = pick([1, 1, 1, 1, 1, 1, 1, 0.8, 0.5, 0.5, 0.2, 0], chance(size, "results"))
        self._share_of_inner = self._share_of_results * pick([0, 0, 0, 1, 1, 1, 0.5], chance(size, "inner"))
        self._share_of_running = self._share_of_inner * pick([0, 0.5, 1], chance(size, "running"))
        self._share_of_given = self._share_of_results * pick([0, 0, 1], chance(size, "given"))
        self._table = chance(size, "table")
        self._ways: dict[object, tuple[Numbers, Numbers, Numbers]] = {}
        self._rows: dict[float, Numbers] = {}
        self._draws: dict[tuple[str, str], Numbers] = {}

    def draw(self, purpose: str, name: str) -> Numbers:
        if (purpose, name) not in self._draws:
            self._draws[purpose, name] = chance(self.size, purpose, name)
        return self._draws[purpose, name]

    def carried(self, value: Numbers, name: str, *, given: bool = False) -> Numbers:
        """A quantity's value as it goes into later steps."""
        return self._rounded(value, (name, given), self._share_of_given if given else self._share_of_results)

    def noted(self, value: Numbers, step: Apply, running: bool) -> Numbers:
        return self._rounded(value, step, self._share_of_running if running else self._share_of_inner)

    def compared(self, value: Numbers, position: int) -> Numbers:
        return value

    def table_row(self, df: Numbers) -> Numbers:
        if np.ndim(df):
            rows = np.full(self.size, np.nan)
            for each in np.unique(df[np.isfinite(df)]):
                rows = np.where(df == each, self.table_row(each), rows)
            return rows
        if not df > TABLE_ROWS[29]:
            return df
        if df not in self._rows:
            self._rows[df] = pick(_readable_rows(min(df, _LAST_ROW)), self._table)
        return self._rows[df]

    def _rounded(self, value: Numbers, site: object, share: Numbers) -> Numbers:
        precision, row_middle, nudge = self._ways.get(site) or self._way(site, share)
        if (scales := self._signed_scales.get(_shared_decade(value))) is not None:
            scale = scales[precision]
        else:
            # Single precision is twice as quick, and a logarithm only has to say where the leading digit is.
            at = row_middle - np.log(np.abs(value), dtype=np.float32) * _PER_DECADE
            scale = self._scales.take(at.astype(np.intp), mode="clip")
            np.copysign(scale, value, out=scale)
        result = value * scale
        result += nudge
        np.floor(result, out=result)
        result /= scale
        return result

    def _way(self, site: object, share: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """Each working's precision, the middle of its row of scales, and what it adds before cutting."""
        which, rounds, half, truncation = chance(4 * self.size, site).reshape(4, -1)
        unrounded = len(self._scales) - 1
        precision = pick(np.arange(unrounded), np.where(self._varies, which, self._usual))
        precision[rounds >= share] = unrounded
        row_middle = (precision * len(_LEADING_ZEROS) + _ANY + _NEARLY_A_POWER).astype(np.float32)
        truncates = np.where(self._varies, truncation < 0.3, self._truncates)
        # An exact half may go either way, and float noise must not turn 0.3 into 0.299.
        nudge = np.where(truncates, 1e-7, np.where(half < 0.7, 0.5 + 1e-7, 0.5 - 1e-7))
        self._ways[site] = precision, row_middle, nudge
        return self._ways[site]


def _shared_decade(value: Numbers) -> tuple[int, bool] | None:
    """The leading zeros of all the values and whether they are positive, if they agree, as they usually do."""
    if type(value) is not np.ndarray:
        least = most = float(value)
    elif value.ndim < 2:
        least, most = value.item(value.argmin()), value.item(value.argmax())
    else:
        return None
    if not 0 < least * most < math.inf:
        return None
    zeros = math.floor(_NEARLY_A_POWER - math.log10(abs(least)))
    return (zeros, least > 0) if zeros == math.floor(_NEARLY_A_POWER - math.log10(abs(most))) else None


@cache
def habits_of(size: int, precisions: Precisions) -> Habits:
    return Habits(size, precisions)


def _readable_rows(df: float) -> list[float]:
    """The row itself, each table's neighbours, and the row that linear interpolation between them amounts to."""
    rows = [df, df]
    for table in _TABLES:
        below = max(row for row in table if row <= df)
        above = min(row for row in (*table, _LAST_ROW) if row >= df)
        weight = (df - below) / (above - below or 1)
        rows += [below, above, 1 / ((1 - weight) / below + weight / above)]
    return rows
