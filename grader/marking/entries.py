"""An answer as the range of values that it stands for."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from grader.marking.figures import Bounds
from grader.marking.policy import Policy
from grader.stats.distributions import TABLE_AREAS, Numbers
from grader.steps.problem import Part
from grader.steps.quantity import Kind, Quantity

_MOST_FIGURES = 6
"""Digits past these differ between calculators, and say nothing about the method."""
_MOST_FIGURES_OF_A_TOTAL = 12
_ROUNDED_TWICE = 0.555
"""Of the last place: 0.1445 becomes 0.145 and then 0.15."""
_NOISE = 1e-12
_TABLE_FIGURES = 3
_P_VALUE_PLACE = -3
_PLACES_PRINTED = {Kind.P_VALUE: _P_VALUE_PLACE, Kind.CRITICAL: -2}
"""Software and tables give so many decimals, however few figures that leaves."""
_SMALLEST_COLUMN = 0.001
_TABLES = (
    TABLE_AREAS,
    (0.10, 0.05, 0.025, 0.01, 0.001),
    (0.25, 0.10, 0.05, 0.025, 0.01, 0.005, 0.0005),
    (0.25, 0.20, 0.15, 0.10, 0.05, 0.025, 0.02, 0.01, 0.005, 0.0025, 0.001, 0.0005),
)
"""The upper-tail areas of common printed tables."""


@dataclass(frozen=True, eq=False)
class Entry:
    """One quantity's value on the paper. An interval or an equation holds several."""

    part: Part
    quantity: Quantity
    value: float
    low: float
    high: float
    """Any result from `low` to `high` could have been written down as `value`."""
    place: float = 0
    """The value of one in the last digit that counts."""
    decimals: int = 0
    figures: int = _MOST_FIGURES
    """The significant figures shown, without any zeros that end an integer."""
    short: int = 0
    """How many fewer figures it has than were asked for. `low` and `high` take them for zeros."""
    coarse_place: float = 0
    """Its last place if it is a rounding to too few figures, though at least two, or to two decimals."""
    admissible: bool = True
    """False for bounds that are too wide to count."""

    @property
    def name(self) -> str:
        return self.quantity.name

    @property
    def is_exact(self) -> bool:
        return self.quantity.kind in (Kind.COUNT, Kind.CHOICE)

    @property
    def is_choice(self) -> bool:
        return self.quantity.kind is Kind.CHOICE

    @property
    def is_bracket(self) -> bool:
        return self.quantity.kind is Kind.P_VALUE and not self.place

    @property
    def is_possible(self) -> bool:
        least, most = self.quantity.possible
        return least <= self.value <= most

    @property
    def is_nonsense(self) -> bool:
        """Nothing follows from an impossible value, or from a zero that is wrong."""
        return not self.is_possible or not (self.value or self.quantity.kind in (Kind.CHOICE, Kind.P_VALUE))

    def hits(self, results: Numbers, slack: float = 0) -> Numbers:
        """Which results would be written as this entry, give or take a share `slack` of it."""
        margin = 0 if self.is_exact else slack * abs(self.value)
        return (results >= self.low - margin) & (results <= self.high + margin)

    def is_rounding_of(self, result: float) -> bool:
        return abs(result - self.value) <= _ROUNDED_TWICE * self.place if self.place else bool(self.hits(result))

    def loosely(self, slack: float) -> "Entry":
        """The same entry, give or take a share of it, unless it is exact or a total."""
        margin = 0 if self.is_exact or self.quantity.kind is Kind.TOTAL else slack * abs(self.value)
        return replace(self, low=self.low - margin, high=self.high + margin, short=0)

    def coarsely(self, *, truncated: bool) -> "Entry":
        """The same entry, taken to have no more digits than it shows."""
        low, high = _span(self.value, self.coarse_place, truncated=truncated)
        return replace(self, low=low, high=high, place=self.coarse_place, short=0)


def exact_entry(part: Part, quantity: Quantity, value: float) -> Entry:
    return Entry(part, quantity, value, value - _NOISE, value + _NOISE)


def number_entry(part: Part, quantity: Quantity, typed: Decimal, policy: Policy) -> Entry:
    """Digits are told by their powers of ten: the last digit of 0.110 is at −3."""
    value = float(typed)
    if quantity.kind is Kind.COUNT or not (value or quantity.kind is Kind.P_VALUE):
        return exact_entry(part, quantity, value)
    first = typed.adjusted() if value else _P_VALUE_PLACE
    last_typed, last_nonzero = (int(each.as_tuple().exponent) for each in (typed, typed.normalize()))
    last_shown = last_typed if last_typed < 0 else last_nonzero
    last_asked = _last_digit_asked(quantity, first, last_typed if value else 0, policy)
    most_figures = _MOST_FIGURES_OF_A_TOTAL if quantity.kind is Kind.TOTAL else max(_MOST_FIGURES, policy.figures)
    # Zeros at the end may be padding, as in a formatted cell, or placeholders, as in 1230.
    place = 10.0 ** max(min(last_nonzero, last_asked), first - most_figures + 1)
    low, high = _span(value, place, truncated=True)
    entry = Entry(part, quantity, value, low, high, place, max(-last_typed, 0), first - last_shown + 1)
    if policy.tolerance:
        low, high = sorted((value / (1 + policy.tolerance), value / (1 - policy.tolerance)))
        return replace(entry, low=min(low, value - place / 2), high=max(high, value + place / 2))
    if not value or last_shown <= last_asked:
        return entry
    # A table's 2.000 loses its zeros in a spreadsheet, and is no less the table's value.
    short = 0 if quantity.kind is Kind.CRITICAL else max(last_typed - last_asked, 0)
    return replace(
        entry,
        short=short,
        coarse_place=10.0 ** (-2 if last_shown == -2 else max(last_asked + 1, min(last_shown, first - 1))),
    )


def _last_digit_asked(quantity: Quantity, first: int, last_typed: int, policy: Policy) -> int:
    figures = min(policy.figures, _TABLE_FIGURES) if quantity.kind is Kind.CRITICAL else policy.figures
    last = first - figures + 1
    return max(last, min(_PLACES_PRINTED[quantity.kind], last_typed)) if quantity.kind in _PLACES_PRINTED else last


def bounds_entry(part: Part, quantity: Quantity, bounds: Bounds) -> Entry:
    low, high = float(bounds.low or 0), float(bounds.high or 1)
    tails = 2 if quantity.two_sided else 1
    brackets = [(0.0, tails * _SMALLEST_COLUMN)]
    for areas in _TABLES:
        brackets += pairwise([*(tails * area for area in reversed(areas)), 1])
    admissible = any(low >= left - _NOISE and high <= right + _NOISE for left, right in brackets)
    return Entry(part, quantity, (low + high) / 2, low, high, admissible=admissible)


def _span(value: float, place: float, *, truncated: bool) -> tuple[float, float]:
    towards_zero = value - math.copysign(_ROUNDED_TWICE * place, value)
    away = value + math.copysign(place * (1 - 1e-6 if truncated else _ROUNDED_TWICE), value)
    return min(towards_zero, away), max(towards_zero, away)
