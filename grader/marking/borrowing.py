"""Noticing that a paper's answers fit another student's variant, at a cost that grows only with the class."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from grader.marking.entries import Entry
from grader.marking.interpretation import decimal_convention, read_problem
from grader.marking.judgement import surprises
from grader.marking.judging import judge
from grader.marking.marker import in_working_order
from grader.marking.marks import Answer, MarkedProblem, Verdict
from grader.marking.policy import Policy
from grader.marking.provenance import reads_data
from grader.steps.model import Key
from grader.steps.problem import Problem
from grader.steps.quantity import Kind

_FEWEST_MATCHES = 4
"""Parts, since an interval's ends go together. Three may fix only two numbers, which some key has by chance."""
_SURE_SURPRISES = 3
_TOGETHER = 3
"""Answers are looked up this many at a time, so that one that was changed spoils only its own group."""
_NEAREST = 4
_CLOSE = 0.04


@dataclass(frozen=True)
class Match:
    part: str
    given: str
    own_key: float
    other_key: float


@dataclass(frozen=True)
class Borrowing:
    """For the instructor only. It is evidence of whose numbers were used, and not of why."""

    problem: int
    student: str
    matches: tuple[Match, ...]
    """The answers that are right for that student and not for this one."""


class ClassKeys:
    """The keys of a class. They are read only when some paper does not fit its own."""

    def __init__(self, students: Sequence[str], problems_of: Callable[[str], Sequence[Problem]]) -> None:
        self._students = students
        self._problems_of = problems_of
        self._trees: dict[tuple[int, tuple[str, ...]], tuple[Any, Any]] = {}

    def borrowings(
        self,
        problems: Sequence[Problem],
        answers: Mapping[str, Answer],
        marked: Sequence[MarkedProblem],
        policy: Policy,
    ) -> list[Borrowing]:
        """`marked` is the paper as marked against its own problems."""
        with np.errstate(all="ignore"):
            found = (
                self._borrowing(problem, answers, marks, policy)
                for problem, marks in zip(problems, marked, strict=True)
                if marks.surprises > 1
            )
            return [borrowing for borrowing in found if borrowing]

    def _borrowing(
        self, problem: Problem, answers: Mapping[str, Answer], marked: MarkedProblem, policy: Policy
    ) -> Borrowing | None:
        # With two surprises, one slip may explain both, and in a large class somebody's key will too.
        if marked.surprises < _SURE_SURPRISES and not marked.untraced:
            return None
        right = {mark.part.id for mark in marked.marks if mark.verdict is Verdict.CORRECT}
        telling = [entry for entry in _entries(problem, answers, policy) if _is_telling(entry, problem)]
        foreign = [entry for entry in telling if entry.part.id not in right]
        if len({entry.part for entry in foreign}) < _FEWEST_MATCHES:
            return None
        # One unseen slip can land near somebody's key, so then most answers must be that key to their last digit.
        is_one_error = sum(mark.verdict is Verdict.WRONG for mark in marked.marks) == 1
        for student in self._lookalikes(problem.number, foreign, telling):
            other = self._problems_of(student)[problem.number - 1]
            judgements = judge(other, _entries(other, answers, policy), policy, explain=False)
            fitting = {each.entry.name for each in judgements if each.verdict in (Verdict.CORRECT, Verdict.IMPRECISE)}
            matches = [entry for entry in foreign if entry.name in fitting]
            misfits = len(surprises(judgements))
            fits_better = misfits <= (marked.surprises - _SURE_SURPRISES) // 2 or not misfits
            if is_one_error and 2 * sum(entry.hits(other.key[entry.name]) for entry in matches) < len(matches):
                continue
            if len({entry.part for entry in matches}) >= _FEWEST_MATCHES and fits_better:
                return Borrowing(
                    problem.number, student, tuple(_match(entry, answers, problem, other) for entry in matches)
                )
        return None

    def _lookalikes(self, number: int, foreign: Sequence[Entry], entries: Sequence[Entry]) -> list[str]:
        """Students whose keys are close to some group of the foreign entries, those close to the most entries first."""
        typed = {entry.name: entry.value for entry in entries}
        names = list(dict.fromkeys(entry.name for entry in foreign))
        starts = range(0, len(names) - _TOGETHER + 1, 1 if len(names) < 3 * _TOGETHER else _TOGETHER)
        found: list[int] = []
        for group in (tuple(names[start : start + _TOGETHER]) for start in starts):
            tree, rows = self._tree(number, group)
            point = _coordinates([typed[name] for name in group])
            _, nearest = tree.query(point, k=_NEAREST, p=np.inf, distance_upper_bound=_CLOSE)
            found += [rows[at] for at in nearest if at < len(rows)]
        keys = self._keys[number]
        target = _coordinates(list(typed.values()))

        def closeness(row: int) -> tuple[int, float]:
            distances = np.abs(_coordinates([_value(keys[row], name) for name in typed]) - target)
            return -int(np.count_nonzero(distances < _CLOSE)), np.nansum(np.minimum(distances, _CLOSE))

        ranked = sorted((closeness(row), row) for row in set(found))
        return [self._students[row] for (close, _), row in ranked[:2] if -close >= _FEWEST_MATCHES]

    def _tree(self, number: int, names: tuple[str, ...]) -> tuple[Any, Any]:
        from scipy.spatial import KDTree

        if (number, names) not in self._trees:
            points = _coordinates([[_value(key, name) for name in names] for key in self._keys[number]])
            rows = np.flatnonzero(np.isfinite(points).all(axis=1))
            self._trees[number, names] = KDTree(points[rows]), rows
        return self._trees[number, names]

    @cached_property
    def _keys(self) -> Mapping[int, list[Key | None]]:
        """By problem and student. Another form of a problem may give what this one asks, so whole keys are kept."""
        keys: dict[int, list[Key | None]] = defaultdict(lambda: [None] * len(self._students))
        for row, student in enumerate(self._students):
            for problem in self._problems_of(student):
                keys[problem.number][row] = problem.key
        return keys


def _value(key: Key | None, name: str) -> float:
    return float(key[name]) if key is not None and key.model.has([name]) else np.nan


def _entries(problem: Problem, answers: Mapping[str, Answer], policy: Policy) -> list[Entry]:
    return in_working_order(problem, read_problem(problem, answers, decimal_convention(answers.values()), policy))


def _is_telling(entry: Entry, problem: Problem) -> bool:
    is_number = not entry.is_exact and entry.quantity.kind is not Kind.P_VALUE
    return is_number and reads_data(problem.model, entry.name)


def _match(entry: Entry, answers: Mapping[str, Answer], own: Problem, other: Problem) -> Match:
    return Match(entry.part.id, answers[entry.part.id].text, float(own.key[entry.name]), float(other.key[entry.name]))


def _coordinates(values: Any) -> Any:
    """A logarithm that keeps the sign, so that distance is relative difference."""
    return np.arcsinh(np.asarray(values, dtype=float) * 1e6)
