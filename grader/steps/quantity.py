"""What a topic declares. The key, the worked step, the marking and the diagnosis all follow from a `Quantity`.

Formulas are strings in Python's syntax over the names of other quantities (see `formula.functions`). Symbols are
markup (`formula.markup`), and sentences are wording (`steps.wording`).
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar, Literal

from grader.formula.expression import Expression, parse
from grader.formula.functions.choices import unpacked

NOT_NEGATIVE = (0.0, math.inf)
ZERO_TO_ONE = (0.0, 1.0)
MINUS_ONE_TO_ONE = (-1.0, 1.0)


class Kind(Enum):
    NUMBER = auto()
    COUNT = auto()
    """Exact, as degrees of freedom are."""
    TOTAL = auto()
    """A sum of the raw data, which is carried without rounding."""
    SETTING = auto()
    """Stated by the problem and used as it stands: α, the x to predict at."""
    PROPORTION = auto()
    """May be answered as a percentage."""
    CRITICAL = auto()
    """Read from a table."""
    P_VALUE = auto()
    CHOICE = auto()
    """Its value stands for one of its options, or for several (see `formula.functions.choices`)."""
    FACT = auto()
    """Decided when the data were drawn and never stated, such as which fault a plot shows."""
    COLUMN = auto()
    """One value for each row of the data. It is shown, but never asked for."""
    WRITTEN = auto()
    """Answered in sentences, which only a person marks. The option that its value stands for is the model answer."""
    ALGEBRA = auto()
    """The kind of every `Algebraic`."""


@dataclass(frozen=True)
class Mistake:
    """One misunderstanding, which may have a wrong formula in several quantities."""

    id: str
    title: str
    """Plain text for lists, such as the class report's."""
    advice: str
    """Wording that tells the student what they did and what to do instead. It never holds an answer."""


@dataclass(frozen=True)
class Option:
    key: str
    text: str
    reason: str = ""
    """Why it is wrong, for an option that is never right."""


@dataclass(frozen=True, eq=False)
class Quantity:
    name: str
    symbol: str = ""
    label: str = ""
    """What it is, spelt out, since the same letters mean different things in different books. A choice's question."""
    routes: tuple[str, ...] = ()
    """The textbook formulas. The first whose inputs the problem has gives the key and the worked step."""
    why: str = ""
    mistakes: Mapping[Mistake, str | tuple[str, ...]] = field(default_factory=dict)
    kind: Kind = Kind.NUMBER
    possible: tuple[float, float] = (-math.inf, math.inf)
    options: tuple[Option, ...] = ()
    picks: Literal["one", "several", "order"] = "one"
    shuffled: bool = False
    """The options have no natural order, so each student gets their own."""
    two_sided: bool = False
    """A critical value or p-value of a two-sided test: ± is accepted, and table areas are doubled."""
    symbol_tells: bool = False
    """The symbol says how to find what the label asks for, so it does not stand beside the answer box."""
    reached: str = "1"
    """A formula that is 0 if a procedure stops before this step, which a solution then works only if asked."""
    unstable_routes: tuple[str, ...] = ()
    """Right formulas that magnify rounding on any data. They count only for an answer, or from numbers on the paper."""
    section: str = ""

    def chosen(self, value: float) -> tuple[Option, ...]:
        """The options that a choice's value stands for."""
        return tuple(self.options[index] for index in ((int(value),) if self.picks == "one" else unpacked(value)))

    @cached_property
    def as_written(self) -> "Quantity":
        """The same question with no options to choose from."""
        return replace(self, kind=Kind.WRITTEN)

    @cached_property
    def formulas(self) -> tuple[Expression, ...]:
        return tuple(map(parse, self.routes))

    @cached_property
    def wrong_formulas(self) -> tuple[tuple[Mistake, Expression], ...]:
        return tuple(
            (mistake, parse(formula))
            for mistake, formulas in self.mistakes.items()
            for formula in ((formulas,) if isinstance(formulas, str) else formulas)
        )


@dataclass(frozen=True, eq=False)
class Compound:
    """One answer made of several quantities: an interval's two ends, a short list, or an equation's coefficients."""

    name: str
    label: str
    members: tuple[str, ...]
    terms: tuple[str, ...] | None = None
    """For an equation, the column that each member after the intercept multiplies."""
    is_interval: bool = True
    """Unless there are terms. An interval's ends may be typed in either order."""
    symbol: str = ""
    why: str = ""
    section: str = ""


@dataclass(frozen=True, eq=False)
class Algebraic:
    """An answer that is a formula, and is right in any equivalent form. It has no value in the key.

    Its formulas read the `allowed` quantities as symbols, and given values as numbers.
    """

    name: str
    symbol: str
    label: str
    formula: str
    allowed: tuple[str, ...]
    """A symbol is taken to be positive unless its quantity's `possible` values start below zero."""
    derivation: tuple[str, ...] = ()
    """The lines before the answer, as markup with = between their sides."""
    why: str = ""
    mistakes: Mapping[Mistake, str] = field(default_factory=dict)
    follows: str = ""
    """The same answer from earlier algebraic parts, for follow-through.

    Here `put(f, a, g)` is f with g in the place of a, and `solve(f, a)` is the a at which a linear f is zero.
    """
    identities: Mapping[str, str] = field(default_factory=dict)
    """Symbols in terms of others."""
    section: str = ""
    kind: ClassVar[Kind] = Kind.ALGEBRA


Askable = Quantity | Compound | Algebraic


def section(title: str, *declared: Askable) -> list[Askable]:
    """Puts declarations under one heading of the worksheet, which is also what feedback tells a student to revise."""
    return [replace(item, section=title) for item in declared]
