"""Mathematics as it is laid out on a page. PDF, MathML and plain text are all written from these nodes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Letter:
    """A variable, set in italics: x, SSE, β."""

    text: str


@dataclass(frozen=True, slots=True)
class Upright:
    """Words or a function's name, set upright: ln, adj."""

    text: str


@dataclass(frozen=True, slots=True)
class Digits:
    """A number as it is printed, with its sign."""

    text: str


@dataclass(frozen=True, slots=True)
class Sign:
    """An operator or relation. One that is `spaced` stands between two operands (+, =); Σ and a leading − do not."""

    text: str
    spaced: bool = True


@dataclass(frozen=True, slots=True)
class Row:
    items: tuple[Maths, ...]


@dataclass(frozen=True, slots=True)
class Fraction:
    top: Maths
    bottom: Maths


@dataclass(frozen=True, slots=True)
class Root:
    inner: Maths


@dataclass(frozen=True, slots=True)
class Script:
    base: Maths
    sub: Maths | None = None
    sup: Maths | None = None


@dataclass(frozen=True, slots=True)
class Accent:
    base: Maths
    mark: Literal["bar", "hat"]


@dataclass(frozen=True, slots=True)
class Fenced:
    """Brackets, or the bars of an absolute value, that grow with what they hold."""

    inner: Maths
    left: str = "("
    right: str = ")"


@dataclass(frozen=True, slots=True)
class Matrix:
    """Rows of cells between square brackets."""

    rows: tuple[tuple[Maths, ...], ...]


Maths = Letter | Upright | Digits | Sign | Row | Fraction | Root | Script | Accent | Fenced | Matrix

Prose = tuple[str | Maths, ...]
"""A sentence with mathematics in it. The strings are plain text and are never read as markup."""


def row(*items: Maths) -> Maths:
    """The items side by side, with nested rows opened so that a long line can break between any two."""
    flat: list[Maths] = []
    for item in items:
        flat += item.items if isinstance(item, Row) else (item,)
    return flat[0] if len(flat) == 1 else Row(tuple(flat))
