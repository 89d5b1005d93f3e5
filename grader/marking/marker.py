"""Marking a paper: from typed answers to a verdict, a reason and a score for each part."""

import operator
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from grader.marking.entries import Entry
from grader.marking.interpretation import Reading, decimal_convention, read_problem
from grader.marking.judgement import Judgement, surprises, wrong_count
from grader.marking.judging import judge
from grader.marking.marks import Answer, Mark, MarkedProblem, Remark, Verdict
from grader.marking.miscopy import after_miscopy
from grader.marking.misreading import after_misreading
from grader.marking.policy import Policy
from grader.marking.provenance import is_unexplained, is_untraced, right_from_data
from grader.marking.reconstruction import line_followed, reconstruct
from grader.steps.model import Model
from grader.steps.problem import Problem
from grader.steps.quantity import Kind

_WORST_FIRST = (Verdict.WRONG, Verdict.IMPRECISE, Verdict.FOLLOW_THROUGH, Verdict.CORRECT)


def mark_paper(
    problems: Sequence[Problem], answers: Mapping[str, Answer], policy: Policy, borrowed: Collection[int] = ()
) -> tuple[MarkedProblem, ...]:
    """`answers` go by part id. The problems numbered in `borrowed` earn no follow-through."""
    convention = decimal_convention(answers.values())
    with np.errstate(all="ignore"):
        return tuple(
            _mark_problem(
                problem, read_problem(problem, answers, convention, policy), policy, problem.number in borrowed
            )
            for problem in problems
        )


def in_working_order(problem: Problem, readings: Sequence[Reading]) -> list[Entry]:
    """The sheet's order, except that what the key needs for an answer comes before it.

    Choices come last, since it takes a number to reveal an unseen error that may also lie behind a choice.
    """
    entries = [entry for reading in readings for entry in reading.entries]
    entries.sort(key=lambda entry: entry.is_choice)
    position = _positions(problem.model, tuple(entry.name for entry in entries))
    return sorted(entries, key=lambda entry: position.get(entry.name, -1))


@lru_cache(maxsize=1024)
def _positions(model: Model, names: tuple[str, ...]) -> Mapping[str, int]:
    """n and the degrees of freedom have none: they follow from one another in any order, so they keep the sheet's."""
    return {
        name: at
        for at, name in enumerate(model.steps_to(names))
        if any(model.quantities[step].kind is not Kind.COUNT for step in (name, *model.leading_to[name]))
    }


def _mark_problem(problem: Problem, readings: Sequence[Reading], policy: Policy, borrowed: bool) -> MarkedProblem:
    readings, judgements = _judge_likeliest_reading(problem, readings, policy)
    unexpected = len(surprises(judgements))
    accounts = (after(problem, judgements, policy) for after in (after_miscopy, after_misreading))
    if not borrowed and (mended := next(filter(None, accounts), None)):
        # A miscopy can be fitted to borrowed numbers too, but then hardly any are right as they stand.
        if wrong_count(mended) == 1 and right_from_data(problem.model, judgements) > 1:
            unexpected = 1
        judgements = mended
    untraced = borrowed or (unexpected > 1 and is_untraced(problem, judgements))
    marks = [_mark(reading, judgements, problem) for reading in readings]
    return MarkedProblem(
        _scored([_withheld(mark) for mark in marks] if untraced else marks, policy), untraced, unexpected
    )


def _judge_likeliest_reading(
    problem: Problem, readings: Sequence[Reading], policy: Policy
) -> tuple[Sequence[Reading], list[Judgement]]:
    """Some errors give a proportion above 1, or a lower limit above the upper, so wrong answers are read again so."""
    judgements = _judge_in_best_order(problem, in_working_order(problem, readings), policy)
    doubtful = {each.entry.part for each in judgements if is_unexplained(each)}
    literal = [each.literally if each.literally and each.mark.part in doubtful else each for each in readings]
    if any(map(operator.is_not, literal, readings)):
        again = _judge_in_best_order(problem, in_working_order(problem, literal), policy)
        if _misfit(again) < _misfit(judgements):
            return literal, again
    return readings, judgements


def _misfit(judgements: Sequence[Judgement]) -> tuple[int, int]:
    return wrong_count(judgements), sum(map(is_unexplained, judgements))


def _judge_in_best_order(problem: Problem, entries: list[Entry], policy: Policy) -> list[Judgement]:
    """A mistake that turns out to lie in a later answer means that the student worked that one first."""
    judgements = judge(problem, entries, policy)
    for at, judgement in enumerate(judgements):
        sites = {name for name, _ in judgement.diagnosis.sites} if judgement.diagnosis else set()
        moved = [
            each.entry
            for each in judgements[at + 1 :]
            if each.entry.name in sites and each.verdict is not Verdict.CORRECT
        ]
        if moved and judgement.entry.name not in sites:
            again = judge(
                problem, [*entries[:at], *moved, *(entry for entry in entries[at:] if entry not in moved)], policy
            )
            return again if wrong_count(again) <= wrong_count(judgements) else judgements
    return judgements


def _mark(reading: Reading, judgements: Sequence[Judgement], problem: Problem) -> Mark:
    own = [each for each in judgements if each.entry in reading.entries]
    if not own:
        return reading.mark
    worst = min(own, key=lambda each: (_WORST_FIRST.index(each.verdict), each.diagnosis is None))
    entry, diagnosis = worst.entry, worst.diagnosis
    mark = replace(reading.mark, verdict=worst.verdict, remarks=(*reading.mark.remarks, *filter(None, [worst.remark])))
    if worst.miscopy:
        return replace(mark, miscopy=worst.miscopy)
    if diagnosis:
        name, formula = diagnosis.sites[-1]
        return replace(mark, mistake=diagnosis.mistake, working=reconstruct(entry, diagnosis.world, name, [formula]))
    if any(each.rests_on_error for each in own) and worst.verdict is Verdict.IMPRECISE:
        return replace(mark, follows=_sources(worst, judgements, problem))
    if worst.verdict is not Verdict.FOLLOW_THROUGH:
        return mark
    working = line_followed(worst, problem)
    return replace(mark, working=working, follows=_sources(worst, judgements, problem))


def _sources(judgement: Judgement, judgements: Sequence[Judgement], problem: Problem) -> tuple[str, ...]:
    """The earlier errors that an answer carries: those on the key's way to it, or else any."""
    if judgement.cause:
        return (judgement.cause.part.label,)
    earlier = judgements[: judgements.index(judgement)]
    errors = [each.entry for each in earlier if each.verdict in (Verdict.WRONG, Verdict.IMPRECISE)]
    steps = problem.model.steps_to([judgement.entry.name])
    return tuple(dict.fromkeys(entry.part.label for entry in [each for each in errors if each.name in steps] or errors))


def _withheld(mark: Mark) -> Mark:
    if mark.verdict is not Verdict.FOLLOW_THROUGH and not mark.follows:
        return mark
    of_reading = (remark for remark in mark.remarks if remark is Remark.PERCENTAGE)
    return replace(mark, verdict=Verdict.WRONG, working=None, follows=(), remarks=(*of_reading, Remark.WITHHELD))


def _scored(marks: Sequence[Mark], policy: Policy) -> tuple[Mark, ...]:
    credit = {Verdict.CORRECT: 1, Verdict.FOLLOW_THROUGH: policy.follow_through, Verdict.IMPRECISE: policy.imprecise}
    scored = []
    was_imprecise = False
    for mark in marks:
        again = was_imprecise and mark.verdict is Verdict.IMPRECISE
        share = policy.imprecise_again if again else credit.get(mark.verdict, 0)
        if mark.verdict is Verdict.IMPRECISE and mark.follows:
            share *= policy.follow_through
        remarks = (*mark.remarks, Remark.IMPRECISE_AGAIN) if again and share == 1 else mark.remarks
        scored.append(replace(mark, score=share * mark.part.points, remarks=remarks))
        was_imprecise |= mark.verdict is Verdict.IMPRECISE and mark.part.points > 0
    return tuple(scored)
