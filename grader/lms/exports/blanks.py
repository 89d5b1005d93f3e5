"""A problem's parts as blanks that any quiz engine can mark: numbers in bands, and choices among options."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Literal

import numpy as np

from grader.documents.commas import with_commas
from grader.documents.model import Text, option_letter
from grader.documents.pages.worksheet import answer_symbol
from grader.formula.functions.choices import unpacked
from grader.formula.maths import Maths
from grader.lms.exports.bands import Band, Bands
from grader.marking.policy import Policy
from grader.stats.distributions import TABLE_AREAS, Numbers
from grader.steps.problem import Part, Problem
from grader.steps.quantity import Askable, Compound, Kind, Quantity
from grader.steps.wording import say, symbol

_SEPARATORS = (", ", ",", " ", "", "; ", ";")
_COMMON = 0.1
"""An option besides the key is right if this share of honest workings reach it. Rarer ones would pay guessers."""
NONE = "none"
"""What is typed when no option applies."""


@dataclass(frozen=True, slots=True)
class NumberBlank:
    symbol: Maths | None
    key: float
    is_exact: bool
    right: tuple[Band, ...]
    mistakes: tuple[tuple[Band, Text], ...]
    """Each with its advice. No two bands meet, here or in `right`."""


@dataclass(frozen=True, slots=True)
class ChoiceBlank:
    options: tuple[Text, ...]
    picks: Literal["one", "several", "order"]
    right: tuple[tuple[int, ...], ...]
    """The key as positions in `options`, and then any other answer that honest rounding reaches."""
    feedback: dict[int, Text]
    """By position, for wrong options."""

    def spellings(self) -> list[str]:
        """The ways to type a right answer as letters. The first is the plainest."""
        letters = ([*map(option_letter, answer)] for answer in self.right)
        return list(dict.fromkeys(between.join(each) or NONE for each in letters for between in _SEPARATORS))


Blank = NumberBlank | ChoiceBlank


@dataclass(frozen=True, slots=True)
class QuizPart:
    part: Part
    prompt: Text
    hint: str
    blanks: tuple[Blank, ...]
    """An interval, a list or an equation has one for each number."""


def markable(problem: Problem) -> tuple[Problem, list[Part]]:
    """The problem without the parts that need a person or algebra to mark, and those parts."""
    left_out = [part for part in problem.parts if not _is_markable(problem.declared(part))]
    kept = tuple(part for part in problem.parts if part not in left_out)
    return replace(problem, parts=kept) if left_out else problem, left_out


def quiz_parts(problem: Problem, policy: Policy, *, advise: bool, decimal_comma: bool = False) -> list[QuizPart]:
    """For a `markable` problem. Without `advise`, no mistakes are looked for."""
    with np.errstate(all="ignore"):
        maker = _Maker(problem, Bands(problem, policy), advise)
        parts = [maker.part(part) for part in problem.parts]
    return list(map(_with_commas, parts)) if decimal_comma else parts


def _with_commas(each: QuizPart) -> QuizPart:
    """In all that a student reads. The numbers that answers are compared with stay as they are."""

    def converted(blank: Blank) -> Blank:
        if isinstance(blank, NumberBlank):
            return with_commas(blank)
        return replace(with_commas(blank), feedback={at: with_commas(text) for at, text in blank.feedback.items()})

    return QuizPart(each.part, with_commas(each.prompt), each.hint, tuple(map(converted, each.blanks)))


def _is_markable(declared: Askable) -> bool:
    return isinstance(declared, Compound) or declared.kind not in (Kind.WRITTEN, Kind.ALGEBRA)


@dataclass(frozen=True)
class _Maker:
    problem: Problem
    bands: Bands
    advise: bool

    def part(self, part: Part) -> QuizPart:
        declared = self.problem.declared(part)
        assert isinstance(declared, Quantity | Compound)
        blanks: tuple[Blank, ...]
        hint = ""
        if isinstance(declared, Compound):
            blanks = tuple(self._number(name, self._member_symbol(name)) for name in declared.members)
            if declared.terms is not None:
                hint = "Give each coefficient, with its sign."
            else:
                hint = "Give the lower end first." if declared.is_interval else "Give the numbers in order."
        elif declared.kind is Kind.CHOICE:
            blanks = (self._choice(part, declared),)
        elif declared.kind is Kind.P_VALUE:
            blanks, hint = (self._bracket(declared),), "Choose the range in which it lies."
        else:
            blanks = (self._number(declared.name, answer_symbol(declared, self.problem)),)
            if declared.kind is Kind.PROPORTION:
                hint = "Give a decimal, not a percentage."
            elif declared.two_sided:
                hint = "Give the upper value, without ±."
        return QuizPart(part, say(declared.label, self.problem), hint, blanks)

    def _member_symbol(self, name: str) -> Maths | None:
        return symbol(name, self.problem) if self.problem.model.quantities[name].symbol else None

    def _number(self, name: str, shown_as: Maths | None) -> NumberBlank:
        right = self.bands.right(name)
        mistaken = self.bands.mistaken(name, right) if self.advise else ()
        mistakes = tuple((band, say(mistake.advice, self.problem)) for band, mistake in mistaken)
        is_exact = self.problem.model.quantities[name].kind is Kind.COUNT
        return NumberBlank(shown_as, self.bands.key(name), is_exact, tuple(right), mistakes)

    def _choice(self, part: Part, declared: Quantity) -> ChoiceBlank:
        def positions(value: float) -> tuple[int, ...]:
            found = [*map(part.order.index, (int(value),) if declared.picks == "one" else unpacked(value))]
            return tuple(sorted(found) if declared.picks == "several" else found)

        values = [self.bands.key(declared.name), *_common(self.bands.honest(declared.name))]
        right = tuple(dict.fromkeys(map(positions, values)))
        feedback: dict[int, Text] = {}
        if self.advise:
            reasons = enumerate(option.reason for option in self.problem.options(part))
            feedback = {at: say(reason, self.problem) for at, reason in reasons if reason}
        if self.advise and declared.picks == "one":
            for value, mistake in self.bands.wrong_values(declared.name):
                if value in part.order and (at := positions(value)[0]) not in feedback:
                    feedback[at] = self._possible_cause(mistake.advice)
        options = tuple(say(option.text, self.problem) for option in self.problem.options(part))
        return ChoiceBlank(options, declared.picks, right, _of_wrong_options(feedback, right))

    def _bracket(self, p_value: Quantity) -> ChoiceBlank:
        """A student who has only the table cannot give a number, and a blank cannot take bounds."""
        columns, options = _brackets(p_value.two_sided)
        key = float(np.searchsorted(columns, self.bands.key(p_value.name)))
        reached = _common(np.searchsorted(columns, self.bands.honest(p_value.name)))
        right = tuple((int(at),) for at in dict.fromkeys((key, *reached)))
        feedback: dict[int, Text] = {}
        for value, mistake in self.bands.wrong_values(p_value.name) if self.advise else ():
            feedback.setdefault(int(np.searchsorted(columns, value)), self._possible_cause(mistake.advice))
        return ChoiceBlank(options, "one", right, _of_wrong_options(feedback, right))

    def _possible_cause(self, advice: str) -> Text:
        """Any earlier error can lead to a wrong option too, and a quiz cannot see which it was."""
        return ("One possible cause: ", *say(advice, self.problem))


def _common(outcomes: Numbers) -> list[float]:
    return sorted(value for value, count in Counter(outcomes.tolist()).items() if count >= _COMMON * len(outcomes))


def _of_wrong_options(feedback: dict[int, Text], right: tuple[tuple[int, ...], ...]) -> dict[int, Text]:
    return {at: text for at, text in feedback.items() if not any(at in answer for answer in right)}


@cache
def _brackets(two_sided: bool) -> tuple[list[float], tuple[str, ...]]:
    columns = sorted(area * (2 if two_sided else 1) for area in TABLE_AREAS)
    between = (f"{low:g} < p < {high:g}" for low, high in pairwise(columns))
    return columns, (f"p < {columns[0]:g}", *between, f"p > {columns[-1]:g}")
