"""Unsigned numerals: digits with their decimal mark, thousands marks and power of ten."""

import re
from collections.abc import Sequence
from decimal import Decimal

from grader.marking.figures import DecimalMark, Figure, Readings

LARGEST_EXPONENT = 300
"""Values beyond 10 to this power, either way, are unreadable: they would not survive as floats."""

_DIGITS = r"[.,]?[0-9]+(?:[.,' ·][0-9]+(?!\^|[0-9]))*"
_TEN_TO = r"10 ?\^ ?"
_POWER = r"(?:[-+]? ?[0-9]+|[({][-+]?[0-9]+[)}])"
NUMERAL = rf"(?>{_TEN_TO}{_POWER}|{_DIGITS}(?:\.?(?: ?[eE]{{1,2}}| ?[*xX·] ?{_TEN_TO}){_POWER})?)"
"""A pattern for what may be a numeral in lower or upper case; `read_numeral` decides."""

_PARTS = re.compile(rf"(?P<digits>{_DIGITS})?(?:\.? ?(?:e+|[*x·]? ?{_TEN_TO})(?P<power>{_POWER}))?", re.IGNORECASE)


def _convention(mark: str, thousands: str) -> re.Pattern[str]:
    western = rf"[1-9]\d{{0,2}}(?P<gap>[{thousands}' ])\d{{3}}(?:(?P=gap)\d{{3}})*"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if thousands == "," else ""
    return re.compile(rf"(?P<whole>\d*|{western}{indian})(?:[{mark}](?P<decimals>\d+|(?:\d{{3}} )+\d{{1,3}}))?")


# A raised dot is the older British decimal point.
_CONVENTIONS: dict[DecimalMark, re.Pattern[str]] = {".": _convention(".·", ","), ",": _convention(",", ".")}
_NO_GAPS = str.maketrans("", "", ".,' (){}")


def read_numeral(numeral: str) -> Readings:
    """The readings of text that matches `NUMERAL`, the one with a decimal point first."""
    if not (parts := _PARTS.fullmatch(numeral)):
        return ()
    power = int((parts["power"] or "0").translate(_NO_GAPS))
    if abs(power) > LARGEST_EXPONENT:
        return ()
    digits = parts["digits"] or "1"
    is_marked = any(mark in digits for mark in ".,·")
    readings = []
    for mark, convention in _CONVENTIONS.items():
        match = convention.fullmatch(digits)
        # Nobody groups thousands before a power of ten, so 3.167e-5 has one reading.
        if match and not (parts["power"] and is_marked and not match["decimals"]):
            whole, decimals = (part.translate(_NO_GAPS) for part in (match["whole"], match["decimals"] or ""))
            readings.append(Figure(Decimal(f"{whole}.{decimals}e{power}"), mark if is_marked else None))
    return tuple(figure for figure in dict.fromkeys(readings) if is_in_range(figure.value))


def is_in_range(value: Decimal) -> bool:
    return abs(value.adjusted()) <= LARGEST_EXPONENT


def read_together(numbers: Sequence[Readings]) -> list[tuple[Figure, ...]]:
    """Each way to read several numbers with one decimal mark throughout: at most two."""
    ways = (
        tuple(figure for readings in numbers for figure in readings if figure.mark in (mark, None))
        for mark in _CONVENTIONS
    )
    return [way for way in dict.fromkeys(ways) if len(way) == len(numbers)]


def implied_mark(figures: Sequence[Figure]) -> DecimalMark | None:
    """The decimal mark of figures that were read together."""
    return next((figure.mark for figure in figures if figure.mark), None)
