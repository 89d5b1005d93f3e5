"""Trying an assignment on many variants before it is issued: what `regrader check` reports."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path
from statistics import median

from grader.course.assignment_file import AssignmentFile, read_assignment
from grader.errors import InputError
from grader.jobs import Progress
from grader.jobs.workers import run_each
from grader.marking.entries import number_entry
from grader.marking.judgement import wrong_count
from grader.marking.judging import judge
from grader.marking.policy import Policy
from grader.marking.workings.world import NEAR
from grader.steps.problem import Problem
from grader.steps.quantity import Algebraic, Kind, Mistake
from grader.variants import posedness

MOST_DRAWS = 10_000
_NOISE = 1e-9
"""A smaller share of an answer is the computer's own rounding."""


@dataclass(frozen=True)
class PartCheck:
    id: str
    """An interval or an equation is listed by its members."""
    asked: float
    """The share of variants that ask it."""
    spread: tuple[float, float, float] | None
    """A number's lowest, median and highest answer."""
    outcomes: Mapping[str, float]
    """The share of variants in which each option of a choice is right."""
    note: str = ""
    """What kind of part it is, if it has neither a spread nor outcomes."""


@dataclass(frozen=True)
class HiddenMistake:
    title: str
    parts: tuple[str, ...]
    share: float
    """Of the variants, those in which it moves no answer far enough to show."""


@dataclass(frozen=True)
class ProblemCheck:
    number: int
    title: str
    parts: tuple[PartCheck, ...]
    drift: tuple[float, float] | None
    """The share by which honest rounding moves the most sensitive answer, in the median variant and in the worst.
    None if it moves no answer, as with choices, counts and formulas."""
    fragile: float
    """The share of variants in which rounding could change a choice. Only your own data can be like that."""
    hidden: tuple[HiddenMistake, ...]


@dataclass(frozen=True)
class Checked:
    problems: tuple[ProblemCheck, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Trial:
    title: str
    answers: Mapping[str, float | str]
    notes: Mapping[str, str]
    drift: float
    hidden: Mapping[str, Sequence[str]]
    """The titles of mistakes, each with the parts in which it does not show."""


def check(assignment: Path | str, *, count: int = 200, progress: Progress | None = None) -> Checked:
    if not 1 <= count <= MOST_DRAWS:
        raise InputError(f"--count must be from 1 to {MOST_DRAWS:,}, not {count:,}.")
    file = read_assignment(assignment)
    variants = run_each(partial(_try_variant, file), range(count), "Drawing variants", progress)
    by_problem = enumerate(zip(*variants, strict=True), 1)
    return Checked(tuple(_summary(number, trials) for number, trials in by_problem), file.notes)


def _try_variant(file: AssignmentFile, index: int) -> list[_Trial]:
    return [_trial(problem, file.assignment.marking) for problem in file.draw("check", str(index))]


def _trial(problem: Problem, policy: Policy) -> _Trial:
    answers: dict[str, float | str] = {}
    for name in problem.asked:
        quantity, value = problem.model.quantities[name], float(problem.key[name])
        keys = (", ".join(each.key for each in quantity.chosen(value)) or "none") if quantity.options else None
        answers[f"{problem.number}.{name}"] = value if keys is None else keys
    questions = {question.name for question in problem.shape.questions}
    notes = {}
    for part in problem.parts:
        if problem.is_written(part):
            notes[part.id] = "written, for you to mark"
        elif part.quantity in questions or isinstance(problem.declared(part), Algebraic):
            notes[part.id] = "multiple choice" if part.order else "a formula"
    drift = posedness.drift(problem)
    return _Trial(problem.title, answers | notes, notes, drift, _hidden(problem, policy))


def _hidden(problem: Problem, policy: Policy) -> dict[str, list[str]]:
    """Mistakes that show in none of the parts where they can be made."""
    effects = posedness.mistake_effects(problem)
    plain = {mistake for _, mistake, effect in effects if not effect < NEAR}
    faint = dict.fromkeys((name, mistake) for name, mistake, _ in effects if mistake not in plain)
    caught = {mistake for name, mistake in faint if _is_caught_exactly(problem, name, mistake, policy)}
    hidden: defaultdict[str, list[str]] = defaultdict(list)
    for name, mistake in faint:
        if mistake not in caught:
            hidden[mistake.title].append(problem.asked[name].id)
    return hidden


def _is_caught_exactly(problem: Problem, name: str, mistake: Mistake, policy: Policy) -> bool:
    """Counts, totals and table values have no rounding to hide in, so marking may tell even a small miss."""
    quantity = problem.model.quantities[name]
    if quantity.kind not in (Kind.COUNT, Kind.TOTAL, Kind.CRITICAL):
        return False
    digits = f".{policy.figures}f" if quantity.kind is Kind.CRITICAL else ".12g"
    values = (problem.key.of(formula) for each, formula in problem.model.wrong_routes[name] if each == mistake)
    entries = (number_entry(problem.asked[name], quantity, Decimal(f"{value:{digits}}"), policy) for value in values)
    return any(wrong_count(judge(problem, [entry], policy, explain=False)) for entry in entries)


def _summary(number: int, trials: Sequence[_Trial]) -> ProblemCheck:
    ids = dict.fromkeys(part for trial in trials for part in trial.answers)
    drifts = [trial.drift for trial in trials if _NOISE < trial.drift < math.inf]
    hidden = []
    for title, times in Counter(title for trial in trials for title in trial.hidden).most_common():
        parts = dict.fromkeys(part for trial in trials for part in trial.hidden.get(title, ()))
        hidden.append(HiddenMistake(title, tuple(parts), times / len(trials)))
    return ProblemCheck(
        number=number,
        title=" or ".join(sorted({trial.title for trial in trials})),
        parts=tuple(_part(part, trials) for part in ids),
        drift=(median(drifts), max(drifts)) if drifts else None,
        fragile=sum(not math.isfinite(trial.drift) for trial in trials) / len(trials),
        hidden=tuple(hidden),
    )


def _part(part: str, trials: Sequence[_Trial]) -> PartCheck:
    answers = [trial.answers[part] for trial in trials if part in trial.answers]
    asked = len(answers) / len(trials)
    if note := next((trial.notes[part] for trial in trials if part in trial.notes), ""):
        return PartCheck(part, asked, None, {}, note)
    numbers = [answer for answer in answers if not isinstance(answer, str)]
    options = Counter(answer for answer in answers if isinstance(answer, str))
    spread = (min(numbers), median(numbers), max(numbers)) if numbers else None
    outcomes = {key: times / len(answers) for key, times in options.most_common()}
    return PartCheck(part, asked, spread, outcomes)
