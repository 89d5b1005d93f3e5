"""Judging a paper again with one given number changed, where a slip in it may have spoiled a choice.

Where such a slip first spoils a number, `slips` works back from that number. A choice tells too little for that.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from grader.marking.judgement import Judgement, following_one_error, wrong_count
from grader.marking.judging import judge
from grader.marking.marks import Verdict
from grader.marking.miscopy_search import typing_errors
from grader.marking.policy import Policy
from grader.marking.provenance import is_unexplained
from grader.steps.model import Key
from grader.steps.problem import Problem
from grader.steps.quantity import Kind

_FACTORS = np.geomspace(0.5, 2, 240)
_SLACK, _LONE_SLACK = 0.01, 0.003
_TRIED = 4


def after_misreading(problem: Problem, judgements: Sequence[Judgement], policy: Policy) -> list[Judgement] | None:
    """The judgements under one misread number, if that accounts for every wrong answer."""
    wrong = [each.entry for each in judgements if each.verdict is Verdict.WRONG]
    names = [name for name in problem.given if problem.model.quantities[name].kind in (Kind.NUMBER, Kind.PROPORTION)]
    if not (names and any(entry.is_choice for entry in wrong) and any(map(is_unexplained, judgements))):
        return None
    trials = [(name, value) for name in names for value in sorted(typing_errors(problem.given[name]))]
    # A change of any size can be fitted to one number, and a loose fit to a typing error often can.
    is_lone = sum(not entry.is_exact for entry in wrong) < 2
    slack = _LONE_SLACK if is_lone else _SLACK
    if not is_lone:
        trials += [(name, value) for name in names for value in (problem.values[name] * _FACTORS).tolist()]
    whose, values = map(np.array, zip(*trials, strict=True))
    key = Key(problem.model, {**problem.values, **{n: np.where(whose == n, values, problem.values[n]) for n in names}})
    entries = [each.entry for each in judgements]
    fits = np.ones(len(trials), dtype=bool)
    for entry in entries:
        fits &= entry.hits(key[entry.name], slack if entry in wrong else 3 * _SLACK)
    misses = np.zeros(len(trials)) + sum(np.abs(key[each.name] / each.value - 1) for each in wrong if each.place)
    for name, value in (trials[at] for at in sorted(np.flatnonzero(fits), key=misses.__getitem__)[:_TRIED]):
        misread = replace(problem, given={**problem.given, name: repr(value)})
        replayed = judge(misread, [entry.loosely(slack / 2) for entry in entries], policy, explain=False)
        if not wrong_count(replayed):
            return following_one_error(judgements, replayed, problem.key, misread.key)
    return None
