"""Sentences with places for a problem's own words, symbols and numbers.

    {y}                a word of the story          [b1]    a quantity's symbol
    {y:b1}             the size of b1 in y's units  [=b1]   a quantity's value
    {b1?rises|falls}   by the sign of b1            $x^2$   mathematics; [b1] and [=b1] work inside it too
    {drop?a|b|c}       by a choice or a fact

Only the sentence is read for these. What fills a place is plain text, whatever it holds. Write \\$, \\[ or \\{ for
the character itself.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from grader.errors import InputError
from grader.formula.expression import Expression
from grader.formula.markup import parse_markup
from grader.formula.maths import Maths, Prose
from grader.formula.printing import write, write_number
from grader.steps.digits import shown
from grader.steps.model import Model
from grader.steps.problem import Problem
from grader.steps.quantity import Kind

_PLACE = re.compile(r"(\\[$\[{]|\$[^$]+\$|\[=?\w+\]|\{\w+(?::\w+|\?[^{}|]*(?:\|[^{}|]*)+)?\})")
_VALUE = re.compile(r"\[=(\w+)\]|\{\w+:(\w+)\}|\{(\w+)\?.*", re.DOTALL)
_UNLESS_NAMED = {"lurking": "a third variable"}
"""Words that only some stories have."""
_IN_MATHS = re.compile(r"\[=?\w+\]")
_SYMBOL_IN_MATHS, _VALUE_IN_MATHS = re.compile(r"\[(\w+)\]"), re.compile(r"\[=(\w+)\]")


def say(wording: str, problem: Problem) -> Prose:
    opening, rest = _prepared(wording, problem.model)
    if not rest:
        return opening
    pieces = list(opening)
    for place, following in rest:
        pieces += (_fill(place, problem), *following)
    return _joined(pieces)


def places(wording: str) -> Iterator[str]:
    """Each place as it is written, those inside mathematics included."""
    for place in _split(wording)[1::2]:
        yield place
        if place.startswith("$"):
            yield from _IN_MATHS.findall(place)


def outside_places(wording: str) -> tuple[str, ...]:
    return _split(wording)[::2]


@lru_cache(maxsize=4096)
def values_in(wording: str, *, signs: bool = True) -> tuple[str, ...]:
    """The quantities whose values a sentence states. With `signs`, also those whose sign or size it tells."""
    found = (_VALUE.fullmatch(place) for place in places(wording))
    return tuple(each[1] or each[2] or each[3] for each in found if each and (signs or each[1]))


def symbol(name: str, problem: Problem) -> Maths:
    return parse_markup(problem.model.quantities[name].symbol)


def markup(text: str, problem: Problem) -> Maths:
    """Mathematics with the problem's own symbols and values in its places."""
    return _with_symbols(_VALUE_IN_MATHS.sub(lambda place: f"{{{value_text(place[1], problem)}}}", text), problem.model)


def maths(text: str, problem: Problem) -> Maths:
    """As `markup`, for text that is written in the usual symbols whatever the problem's notation is."""
    return markup(problem.model.in_notation(text), problem)


def in_symbols(formula: Expression, problem: Problem, times: str = "·") -> Maths:
    return _in_symbols(formula, problem.model, times)


def algebra(formula: Expression, problem: Problem) -> Maths:
    """A formula in symbols, with the problem's constants as numbers."""
    given = problem.given
    return write(formula, lambda name: write_number(given[name]) if name in given else symbol(name, problem))


def value_text(name: str, problem: Problem) -> str:
    """A given value as it was issued, or the key's value with the usual digits."""
    if name in problem.given:
        return problem.given[name]
    return shown(float(problem.key[name]), problem.model.quantities[name].kind)


@lru_cache(maxsize=4096)
def _split(wording: str) -> tuple[str, ...]:
    return tuple(_PLACE.split(wording))


@lru_cache(maxsize=4096)
def _with_symbols(text: str, model: Model) -> Maths:
    return parse_markup(_SYMBOL_IN_MATHS.sub(lambda place: f"{{{model.quantities[place[1]].symbol}}}", text))


@lru_cache(maxsize=4096)
def _in_symbols(formula: Expression, model: Model, times: str) -> Maths:
    return write(formula, lambda name: parse_markup(model.quantities[name].symbol), times)


@lru_cache(maxsize=8192)
def _prepared(wording: str, model: Model) -> tuple[Prose, tuple[tuple[str, Prose], ...]]:
    """The sentence as far as it is the same for everyone: its opening, then each open place and what follows it."""
    runs: list[list[str | Maths]] = [[]]
    open_places = []
    for position, text in enumerate(_split(wording)):
        if (piece := _settled(text, model) if position % 2 else text) is None:
            open_places.append(text)
            runs.append([])
        else:
            runs[-1].append(piece)
    opening, *following = map(_joined, runs)
    return opening, tuple(zip(open_places, following, strict=True))


def _joined(pieces: Iterable[str | Maths]) -> Prose:
    joined: list[str | Maths] = []
    for piece in pieces:
        if isinstance(piece, str) and joined and isinstance(joined[-1], str):
            joined[-1] += piece
        elif piece:
            joined.append(piece)
    return tuple(joined)


def _settled(place: str, model: Model) -> str | Maths | None:
    """What fills a place, unless that depends on the student's story or numbers."""
    if place[0] == "\\":
        return place[1]
    if place[0] == "{" or _VALUE_IN_MATHS.search(place):
        return None
    if place[0] == "$":
        return _with_symbols(model.in_notation(place[1:-1]), model)
    return parse_markup(model.quantities[place[1:-1]].symbol)


def _fill(place: str, problem: Problem) -> str | Maths:
    inner = place[1:-1]
    if place[0] == "$":
        return maths(inner, problem)
    if place[0] == "[":
        text = value_text(inner[1:], problem)
        return text if problem.model.quantities[inner[1:]].kind is Kind.COUNT else write_number(text)
    if "?" in inner:
        name, _, words = inner.partition("?")
        is_index = problem.model.quantities[name].kind in (Kind.CHOICE, Kind.FACT)
        texts, index = words.split("|"), int(problem.key[name] if is_index else problem.key[name] < 0)
        if index >= len(texts):
            raise InputError(f"{place} needs at least {index + 1} texts, with | between them.")
        return texts[index]
    if ":" in inner:
        role, _, name = inner.partition(":")
        return problem.words[f"{role}_amount"].replace("{}", value_text(name, problem).lstrip("-"))
    return problem.words[inner] if inner in problem.words else _UNLESS_NAMED[inner]
