r"""Symbols written in a small part of TeX: SS_{xy}, \bar{x}, R^2_{\text{adj}}, \frac{a}{b}, \sqrt{n}, β_1 ≠ 0."""

import re
from dataclasses import replace
from functools import lru_cache

from grader.errors import InputError
from grader.formula.maths import Accent, Digits, Fenced, Fraction, Letter, Maths, Root, Script, Sign, Upright, row

MOST_CHARACTERS = 400
_TOKEN = re.compile(r"\\text\{[^{}]*\}|\\[a-z]+|\d+(?:\.\d+)?|[^\W\d_Σ]+|\S")
_BETWEEN_OPERANDS = set("+−×·=≠<>≤≥≈±~→")
_CLOSING = {"(": ")", "|": "|"}


@lru_cache(maxsize=4096)
def parse_markup(markup: str) -> Maths:
    if len(markup) > MOST_CHARACTERS:
        raise InputError(f"The formula '{markup[:30]}…' is longer than {MOST_CHARACTERS} characters. Split it.")
    tokens = _TOKEN.findall(markup.replace("-", "−"))[::-1]
    try:
        return _sequence(tokens, None)
    except (IndexError, RecursionError):
        raise InputError(f"The formula '{markup}' has a bracket or a script that is not finished.") from None


def _sequence(tokens: list[str], closing: str | None) -> Maths:
    items: list[Maths] = []
    while (tokens or closing) and (token := tokens.pop()) != closing:
        if token in ("_", "^"):
            base = items.pop()
            script = base if isinstance(base, Script) else Script(base)
            index = _atom(tokens.pop(), tokens)
            items.append(replace(script, sub=index) if token == "_" else replace(script, sup=index))
        elif token in _BETWEEN_OPERANDS:
            follows_operand = bool(items) and not isinstance(items[-1], Sign)
            items.append(Sign(token, spaced=follows_operand or token not in "+−±"))
        else:
            items.append(_atom(token, tokens))
    return row(*items)


def _atom(token: str, tokens: list[str]) -> Maths:
    if token == "{":
        return _sequence(tokens, "}")
    if token in _CLOSING:
        return Fenced(_sequence(tokens, _CLOSING[token]), token, _CLOSING[token])
    if token.startswith("\\"):
        return _command(token, tokens)
    if token[0].isdigit():
        return Digits(token)
    return Letter(token) if token.isalpha() and token != "Σ" else Sign(token, spaced=False)


def _command(token: str, tokens: list[str]) -> Maths:
    if token.startswith("\\text{"):
        return Upright(token[6:-1])
    argument = _atom(tokens.pop(), tokens)
    match token:
        case "\\bar":
            return Accent(argument, "bar")
        case "\\hat":
            return Accent(argument, "hat")
        case "\\sqrt":
            return Root(argument)
        case "\\frac":
            return Fraction(argument, _atom(tokens.pop(), tokens))
    raise InputError(
        rf"'{token}' is not known in formulas. Use \bar, \hat, \sqrt, \frac or \text, and type Greek as is."
    )
