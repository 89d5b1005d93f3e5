"""Which of an answer's possible readings the student meant."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial

from grader.formula.functions.choices import packed
from grader.formula.plain import plain
from grader.marking.derivation import DerivationMarker
from grader.marking.entries import Entry, bounds_entry, exact_entry, number_entry
from grader.marking.figures import DecimalMark, Figure
from grader.marking.marks import Answer, Mark, Remark, Verdict
from grader.marking.policy import Policy
from grader.marking.reading.choices import read_choice, read_choices
from grader.marking.reading.compound import read_equation, read_numbers
from grader.marking.reading.numbers import is_blank, read_bounds, read_number
from grader.marking.reading.symbols import keyboard_form
from grader.steps.model import members
from grader.steps.problem import Part, Problem
from grader.steps.quantity import Algebraic, Compound, Kind, Option, Quantity
from grader.steps.wording import say, symbol

_SHOWN_DIGITS = 10


@dataclass(frozen=True)
class Reading:
    mark: Mark
    """Complete if there are no entries. Otherwise it says only how the answer was read."""
    entries: tuple[Entry, ...] = ()
    literally: "Reading | None" = None
    """As it stands, where a number was taken for a percentage without a sign, or an interval was turned round."""


def decimal_convention(answers: Iterable[Answer]) -> DecimalMark | None:
    """The decimal mark of the answers that can be read in only one way, unless they disagree evenly."""
    readings = (read_number(answer.text) for answer in answers if not answer.from_cell)
    marks = Counter(only[0].mark for only in readings if len(only) == 1)
    return None if marks["."] == marks[","] else "." if marks["."] > marks[","] else ","


def read_problem(
    problem: Problem, answers: Mapping[str, Answer], convention: DecimalMark | None, policy: Policy
) -> list[Reading]:
    derivation = DerivationMarker(problem)
    return [_interpret(part, answers.get(part.id), problem, convention, policy, derivation) for part in problem.parts]


def _interpret(
    part: Part,
    answer: Answer | None,
    problem: Problem,
    convention: DecimalMark | None,
    policy: Policy,
    derivation: DerivationMarker,
) -> Reading:
    if answer and answer.defect:
        return Reading(Mark(part, answer.text, Verdict.UNREADABLE, answer.defect))
    if answer and answer.text.strip() and problem.is_written(part):
        return Reading(Mark(part, answer.text, Verdict.NEEDS_REVIEW))
    if answer is None or is_blank(answer.text):
        return Reading(Mark(part, answer.text if answer else "", Verdict.BLANK))
    declared = problem.declared(part)
    unread = Mark(part, answer.text, Verdict.UNREADABLE)
    if isinstance(declared, Algebraic):
        return Reading(derivation.mark(unread, declared))
    if isinstance(declared, Quantity) and declared.kind is Kind.CHOICE:
        return _choice(unread, declared, problem)
    if ways := _ways_to_read(answer, declared, problem):
        fitting = [way for way in ways if all(figure.mark in (convention, None) for figure in way)]
        return _nearest_numbers(unread, fitting or ways, problem, policy)
    if isinstance(declared, Compound):
        wanted = "an equation" if declared.terms else f"{len(declared.members)} numbers"
        return Reading(replace(unread, read_as=f"it is not {wanted}"))
    if declared.kind is Kind.P_VALUE and (bounds := read_bounds(answer.text)):
        entry = bounds_entry(part, declared, bounds)
        return Reading(replace(unread, read_as=f"between {entry.low:g} and {entry.high:g}"), (entry,))
    return Reading(replace(unread, read_as="it is not one number"))


def _choice(unread: Mark, quantity: Quantity, problem: Problem) -> Reading:
    part, options = unread.part, problem.options(unread.part)
    chosen = _options_named(unread.given, quantity, options, problem)
    if chosen is None:
        return Reading(replace(unread, read_as="it does not name the options by their letters"))
    indices = [part.order[position] for position in chosen]
    read = replace(unread, read_as=", ".join(options[position].key for position in chosen) or "none")
    if quantity.picks == "one":
        return Reading(replace(read, option=options[chosen[0]]), (exact_entry(part, quantity, indices[0]),))
    value = packed(sorted(indices) if quantity.picks == "several" else indices)
    return Reading(read, (exact_entry(part, quantity, float(value)),))


def _options_named(
    text: str, quantity: Quantity, options: Sequence[Option], problem: Problem
) -> tuple[int, ...] | None:
    keys = [option.key for option in options]
    if text in keys:
        return (keys.index(text),)
    printed = [(option.key, plain(say(option.text, problem))) for option in options]
    if quantity.picks != "one":
        return read_choices(text, printed)
    chosen = read_choice(text, printed)
    return None if chosen is None else (chosen,)


def _ways_to_read(answer: Answer, declared: Quantity | Compound, problem: Problem) -> list[tuple[Figure, ...]]:
    if isinstance(declared, Quantity):
        signless = declared.kind is Kind.CRITICAL and declared.two_sided
        return [
            (replace(figure, value=abs(figure.value)) if signless else figure,)
            for figure in read_number(answer.text)
            if (signless or not figure.either_sign) and not (answer.from_cell and figure.mark == ",")
        ]
    if declared.terms is None:
        return read_numbers(answer.text, len(declared.members))
    printed = {term: plain(symbol(term, problem)) for term in declared.terms}
    taken = {keyboard_form(text).lower() for text in printed.values()}
    # Where an instructor prints x1 as X₂, "x2" must mean what the sheet says it does.
    names = [
        (printed[term], problem.words[f"{term}_name"], problem.words[term], *([] if term in taken else [term]))
        for term in declared.terms
    ]
    return read_equation(answer.text, names)


def _nearest_numbers(unread: Mark, ways: Sequence[Sequence[Figure]], problem: Problem, policy: Policy) -> Reading:
    declared = problem.declared(unread.part)
    quantities = [problem.model.quantities[name] for name in members(declared)]
    is_interval = isinstance(declared, Compound) and declared.terms is None and declared.is_interval
    keys = [float(problem.key[quantity.name]) for quantity in quantities]

    def scaled(way: Sequence[Figure]) -> list[Decimal]:
        return list(map(_nearest_scaling, way, quantities, keys))

    def in_order(way: Sequence[Figure]) -> Sequence[Figure]:
        return sorted(way, key=lambda figure: figure.value) if is_interval else way

    def reading(values: Sequence[Decimal], *remarks: Remark) -> Reading:
        mark = Mark(unread.part, unread.given, unread.verdict, "; ".join(map(_as_text, values)), remarks=remarks)
        return Reading(mark, tuple(map(partial(number_entry, unread.part, policy=policy), quantities, values)))

    typed = ways[0] if len(ways) == 1 else min(ways, key=lambda way: sum(map(_distance, scaled(in_order(way)), keys)))
    way = in_order(typed)
    values = scaled(way)
    if all(figure.percent or value == figure.value for value, figure in zip(values, way, strict=True)):
        is_turned = is_interval and typed[0] is not way[0]
        return replace(reading(values), literally=reading(scaled(typed))) if is_turned else reading(values)
    literally = reading([way[0].value]) if len(way) == 1 else None
    return replace(reading(values, Remark.PERCENTAGE), literally=literally)


def _nearest_scaling(figure: Figure, quantity: Quantity, key: float) -> Decimal:
    """A percent sign may also be the unit of the data, and a proportion may be a percentage without one."""
    if figure.percent and quantity.kind in (Kind.PROPORTION, Kind.P_VALUE):
        return figure.value.scaleb(-2)
    if figure.percent or (quantity.kind is Kind.PROPORTION and 1 < abs(figure.value) <= 100):
        return min(figure.value, figure.value.scaleb(-2), key=lambda value: _distance(value, key))
    return figure.value


def _distance(value: Decimal, key: float) -> float:
    return abs(math.log(abs(float(value)) / abs(key))) if float(value) and key else 0


def _as_text(value: Decimal) -> str:
    plain_enough = len(value.as_tuple().digits) <= _SHOWN_DIGITS and abs(value.adjusted()) < _SHOWN_DIGITS
    return format(value, "f") if plain_enough else f"{float(value):.{_SHOWN_DIGITS}g}"
