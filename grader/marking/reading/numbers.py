"""One typed number, or the bounds on a p-value."""

import re
from decimal import Context, Decimal

from grader.marking.figures import Bounds, Figure, Readings
from grader.marking.reading.numerals import NUMERAL, implied_mark, is_in_range, read_numeral, read_together
from grader.marking.reading.text import INVISIBLE, last_side, normalise
from grader.marking.reading.units import CURRENCY, is_unit, without_note

QUOTIENT_DIGITS = 28

_BLANK = re.compile(rf"[\s{INVISIBLE}_.…?\-–—−]*")
_PLAIN = re.compile(r"-?([0-9]{1,20})(?:\.([0-9]{1,20}))?")
_SIGNED_IN_BRACKETS = re.compile(rf"\( ?([-+±] ?{NUMERAL}) ?\)(?! ?\d)")
_SIGNS = {"-": "-", "minus": "-", "negative": "-", "+": "+", "±": "±", "∓": "±", "+-": "±", "-/+": "±", "-+": "±"}
_SIGN = "|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True)))
_NUMBER = re.compile(
    rf"(?:(?:about|around|roughly|approx(?:imately|\.)?|ca\.) ?)?"
    rf"(?:{CURRENCY} ?)?(?P<sign>{_SIGN})? ?(?:{CURRENCY} ?)?(?P<numeral>{NUMERAL})"
    rf"(?: ?/ ?(?P<divisor_sign>[-+])? ?(?P<divisor>{NUMERAL}))?"
    r"(?P<percent> ?(?:%|per ?cent\b|pct\b))?(?P<unit>.*)"
)


def is_blank(text: str) -> bool:
    """Whether nothing was given: spaces, or only the dashes, dots or question mark that stand for a gap."""
    return _BLANK.fullmatch(text) is not None


def read_number(text: str) -> Readings:
    """Every legitimate reading of the text, or none if it is not exactly one number."""
    if plain := _PLAIN.fullmatch(text):
        whole, decimals = plain.groups()
        figure = Figure(Decimal(text), "." if decimals else None)
        if decimals and len(decimals) == 3 and len(whole) <= 3 and whole[0] != "0":
            return figure, Figure(Decimal(text.replace(".", "")), ",")
        return (figure,)
    # Brackets round an unsigned number stay, and make it unreadable: to an accountant they are a minus sign.
    value = _SIGNED_IN_BRACKETS.sub(r"\1", last_side(without_note(normalise(text).lower())))
    match = _NUMBER.fullmatch(value)
    if not match or (match["unit"] and not is_unit(match["unit"])):
        return ()
    readings = read_numeral(match["numeral"])
    if match["divisor"]:
        readings = _quotients(readings, read_numeral(match["divisor"]))
    sign = _SIGNS.get(match["sign"])
    is_negative = (sign == "-") != (match["divisor_sign"] == "-")
    return tuple(
        Figure(
            figure.value.copy_negate() if is_negative else figure.value,
            figure.mark,
            bool(match["percent"]),
            sign == "±",
        )
        for figure in readings
    )


def _quotients(dividends: Readings, divisors: Readings) -> Readings:
    context = Context(prec=QUOTIENT_DIGITS)
    quotients = []
    for dividend, divisor in read_together([dividends, divisors]):
        if divisor.value and is_in_range(value := context.divide(dividend.value, divisor.value)):
            # Padded with zeros, since 1/2 is exact and not a value rounded to one figure.
            padded = context.quantize(value, Decimal(f"1e{value.adjusted() + 1 - QUOTIENT_DIGITS}"))
            quotients.append(Figure(padded, implied_mark([dividend, divisor])))
    return tuple(quotients)


_P_VALUE = re.compile(r"(?:the )?(?<![a-z])(?:p|prob|sig)\.?(?:[- _]?val(?:ue)?)?(?![a-z])")
_FILLER = re.compile(r"\b(?:is|lies|much|or equal to)\b|(?:α|alpha) ?=|[=:]")
_LESS = re.compile(r"\b(?:(?:less|smaller|lower) than|below|under|at most)\b|<+|≪")
_GREATER = re.compile(r"\b(?:(?:greater|more|larger|bigger|higher) than|above|over|at least|exceeds)\b|>+|≫")
_BOUND = rf"{NUMERAL}(?: ?(?:%|per ?cent))?"
_LOW, _HIGH = rf" ?(?P<low>{_BOUND}) ?", rf" ?(?P<high>{_BOUND}) ?"
_BOTH = r"(?:,|;|and|but|&) ?"
# Few answers are bounds, so `re` is left to compile these when they are first used.
_ORDERED_BOUNDS = (
    rf"(?:p ?)?<{_HIGH}",
    rf"(?:p ?)?>{_LOW}",
    rf"{_HIGH}> ?p",
    rf"{_LOW}< ?p(?: ?<{_HIGH})?",
    rf"{_HIGH}> ?p ?>{_LOW}",
    rf"(?:p ?)?>{_LOW}{_BOTH}(?:p ?)?<{_HIGH}",
    rf"(?:p ?)?<{_HIGH}{_BOTH}(?:p ?)?>{_LOW}",
)
_RANGE = rf"(?:p ?)?(?:between|from|in)? ?[(\[]?{_LOW}(?:and|to|[-,;&]){_HIGH}[)\]]?"


def read_bounds(text: str) -> Bounds | None:
    """The bounds in `p < .001` or `between 1% and 2.5%`, as proportions. None unless they leave room for a p-value."""
    text = _FILLER.sub(" ", _P_VALUE.sub("p", normalise(text).lower()))
    text = " ".join(_GREATER.sub(">", _LESS.sub("<", " ".join(text.split()))).split())
    match = next(filter(None, (re.fullmatch(form, text) for form in (*_ORDERED_BOUNDS, _RANGE))), None)
    if not match:
        return None
    ends = {side: _probability(typed) for side, typed in match.groupdict().items() if typed}
    if None in ends.values():
        return None
    low, high = ends.get("low"), ends.get("high")
    if low is None or high is None or low < high:
        return Bounds(low, high)
    return Bounds(high, low) if match.re.pattern == _RANGE and high < low else None


def _probability(text: str) -> Decimal | None:
    values = (figure.value.scaleb(-2) if figure.percent else figure.value for figure in read_number(text))
    return next((value for value in values if value <= 1), None)
