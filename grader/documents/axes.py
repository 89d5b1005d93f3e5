"""The range of a plot's axis, and round numbers to mark along it."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from grader.documents.commas import with_commas
from grader.steps.digits import signed

_MARGIN = 0.05
_FLAT = 1e-12
"""Values whose spread is less than this share of their size differ only by rounding."""
_PLAIN_POWERS = range(-5, 7)


class Axis(NamedTuple):
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]

    def with_commas(self) -> "Axis":
        return self._replace(ticks=tuple((at, with_commas(text)) for at, text in self.ticks))


def make_axis(
    values: Iterable[float], room: float, *, names: tuple[tuple[float, str], ...] = (), stands_on_zero: bool = False
) -> Axis:
    """An axis that holds every finite value, with about as many ticks as there is `room` for."""
    finite = list(filter(math.isfinite, values)) or [0.0]
    least, most = float(min(finite)), float(max(finite))
    size = max(abs(least), abs(most))
    margin = (most - least) * _MARGIN if most - least > size * _FLAT else size / 10 or 1
    low, high = 0.0 if stands_on_zero and least >= 0 else least - margin, most + margin
    return Axis(low, high, names or _ticks(low, high, max(room, 2)))


def _ticks(low: float, high: float, room: float) -> tuple[tuple[float, str], ...]:
    power = math.floor(math.log10((high - low) / room))
    steps = [factor * 10.0**power for factor in (0.5, 1, 2, 5, 10)]
    choices = [(step, range(math.ceil(low / step), math.floor(high / step) + 1)) for step in steps]
    return _labelled(*min(choices, key=lambda choice: (len(choice[1]) < 2, abs(len(choice[1]) - room))))


@lru_cache(maxsize=1024)
def _labelled(step: float, multiples: range) -> tuple[tuple[float, str], ...]:
    place = math.floor(math.log10(step * 1.01))
    return tuple((multiple * step, _written(multiple * step, place)) for multiple in multiples)


def _written(value: float, place: int) -> str:
    text = f"{value:.{max(-place, 0)}f}" if place in _PLAIN_POWERS else f"{round(value / 10.0**place)}e{place}"
    return "0" if text.startswith("0e") else signed(text)
