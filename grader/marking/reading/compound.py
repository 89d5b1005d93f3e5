"""Answers that hold several numbers: an interval, a list, a fitted equation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import combinations, pairwise
from math import comb

from grader.marking.figures import Figure, Readings
from grader.marking.reading.numbers import read_number
from grader.marking.reading.numerals import NUMERAL, implied_mark, read_together
from grader.marking.reading.text import last_side, normalise, sides
from grader.marking.reading.units import CURRENCY

MOST_SPLITS = 100
"""Ways to cut a list that are tried. With more, its separators are too unclear to read."""

_INTERVAL_LABEL = re.compile(r"^(?:the )?(?:[\d.,]+ ?% ?)?(?:[cp]\.?i\b\.?|(?:confidence |prediction )?interval) ?:?")
_OPENING = re.compile(r"^ ?(?:between|from|c(?=\())")
_CHAIN = re.compile(r"([^<>]+)([<>])[^<>]+\2([^<>]+)")
_ACCOUNTING = re.compile(rf"(?<!\^)\( ?{CURRENCY}?[\d.]+ ?\)")
_BRACKET = re.compile(r"[()\[\]{}]")
_SEPARATOR = re.compile(r"(?:[;|&]|, | ,(?!\d)|(?<!\d),(?!\d)|,(?=[^\d])|\.{2,}|\b(?:to|and)\b|[)\]][ ,]*[(\[])[ ;]*")
# These also occur inside a number. A dash counts only when evenly spaced: in "1 -2" it is a minus sign.
_MAYBE_SEPARATOR = re.compile(r",|(?<![-+]) (?![-+] )")
_MAYBE_SEPARATOR_IN_PAIR = re.compile(rf"(?<=\d) - |(?<=[\d%])-|{_MAYBE_SEPARATOR.pattern}")


def read_numbers(text: str, count: int) -> list[tuple[Figure, ...]]:
    """Each way to read an interval or a list as exactly `count` figures, in the order typed."""
    text = _INTERVAL_LABEL.sub("", normalise(text).lower())
    if count == 2 and (chain := _CHAIN.fullmatch(text)):
        first, direction, last = chain.groups()
        ends = [read_number(first), read_number(last)]
        return read_together(ends if direction == "<" else ends[::-1])
    value = _OPENING.sub("", last_side(text))
    if count == 2 and "±" in value:
        return _read_margin(value)
    # The whole text is tried too, for items with a label each: "lower = 1.2, upper = 3.4".
    return _read_list(value, count) or (_read_list(text, count) if text != value else [])


def _read_margin(text: str) -> list[tuple[Figure, ...]]:
    centre_text, _, margin_text = _BRACKET.sub(" ", text).partition("±")
    ways: list[tuple[Figure, ...]] = []
    for centre, margin in read_together([read_number(centre_text.strip() or "0"), read_number(margin_text)]):
        if margin.value >= 0 and centre.percent == margin.percent and not margin.either_sign:
            end = replace(centre, mark=implied_mark([centre, margin]))
            ways.append((replace(end, value=end.value - margin.value), replace(end, value=end.value + margin.value)))
    return ways


def _read_list(text: str, count: int) -> list[tuple[Figure, ...]]:
    if _ACCOUNTING.search(text):
        return []
    items = (" ".join(_BRACKET.sub(" ", item).split()) for item in _SEPARATOR.split(text))
    text = ";".join(filter(None, items))
    certain = [match.span() for match in re.finditer(";", text)]
    possible = [match.span() for match in (_MAYBE_SEPARATOR_IN_PAIR if count == 2 else _MAYBE_SEPARATOR).finditer(text)]
    missing = count - 1 - len(certain)
    spaces = [(start, end) for start, end in possible if text[start:end] == " "]
    if len(spaces) == missing:
        possible = spaces
    if missing < 0 or comb(len(possible), missing) > MOST_SPLITS:
        return []
    read = cache(read_number)
    ways = []
    for chosen in combinations(possible, missing):
        cuts = [(0, 0), *sorted([*certain, *chosen]), (len(text), 0)]
        pieces = [text[start:end] for (_, start), (end, _) in pairwise(cuts)]
        # Where a bare comma separates, the others do too, unless every number has one: 1,2,3 is not two numbers.
        if any(text[start] == "," for start, _ in chosen) and len({"," in piece for piece in pieces}) > 1:
            continue
        ways += read_together([read(piece) for piece in pieces])
    return list(dict.fromkeys(ways))


# A sign starts a term unless it belongs to an exponent or follows another operator.
_TERM_START = re.compile(r"(?<![-+*^(/])(?<![-+*^(/] )(?<!\de)(?=[-+])")
_COEFFICIENT = rf"\(? ?[-+]? ?{CURRENCY}?{NUMERAL}(?: ?/ ?{NUMERAL})? ?\)?"
_COEFFICIENT_FIRST = re.compile(rf"(?P<coefficient>{_COEFFICIENT})?(?P<name>.*)")
_COEFFICIENT_LAST = re.compile(rf"(?P<name>.*)[*·(] ?(?P<coefficient>{_COEFFICIENT})")
_NOT_IN_NAME = re.compile(r"[ _*·:(){}\[\]]")
_ABSENT = (Figure(Decimal(0)),)


def read_equation(text: str, terms: Sequence[Sequence[str]]) -> list[tuple[Figure, ...]]:
    """Each way to read a fitted equation as its intercept and one coefficient per term; a missing one is 0.

    `terms` holds the accepted names of each term. Case, spaces, underscores, brackets and product signs in a name
    are ignored. The left-hand side is not checked.
    """
    places = {_name(normalise(name).lower()): place for place, names in enumerate(terms, 1) for name in names}
    places[""] = 0
    # A colon between names is R's product, not the end of a label.
    statement = sides(re.sub(r"(?<=\w):(?=[^\W\d](?!.*=))", "*", normalise(text).lower()))
    sums = [found for side in reversed(statement) if (found := _read_sum(side, places))]
    # "ŷ = 2 + 3x = 17" goes on to predict; "2 + 3x = ŷ" is back to front.
    coefficients = next((found for found in sums if any(found.keys())), None)
    if coefficients is None and statement:
        coefficients = _read_sum(statement[-1], places)
    return read_together([coefficients.get(place, _ABSENT) for place in range(len(terms) + 1)]) if coefficients else []


def _name(text: str) -> str:
    return _NOT_IN_NAME.sub("", text)


def _read_sum(text: str, places: dict[str, int]) -> dict[int, Readings]:
    """The readings of each coefficient by its place. Empty if a term is unknown or repeated."""
    coefficients: dict[int, Readings] = {}
    for term in filter(None, map(str.strip, _TERM_START.split(text))):
        place, readings = next(_read_term(term.removeprefix("+").removeprefix("-").strip(), places), (0, ()))
        if not readings or place in coefficients:
            return {}
        if term.removeprefix("+").startswith("-"):
            readings = tuple(replace(figure, value=figure.value.copy_negate()) for figure in readings)
        coefficients[place] = readings
    return coefficients


def _read_term(text: str, places: dict[str, int]) -> Iterator[tuple[int, Readings]]:
    for form in (_COEFFICIENT_FIRST, _COEFFICIENT_LAST):
        if (match := form.fullmatch(text)) and (match["coefficient"] or _name(match["name"])):
            name = match["name"].strip()
            # Also with x for the product sign, and with the subscript i of an observation.
            for spelling in (name, name.removeprefix("x "), re.sub(r"(?<=.)i\b", "", name)):
                if (place := places.get(_name(spelling))) is not None:
                    yield place, read_number(_BRACKET.sub("", match["coefficient"] or "1"))
