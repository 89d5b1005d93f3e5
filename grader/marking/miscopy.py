"""Judging a paper again on data with one value changed, in case the student copied that value wrongly."""

import math
from collections.abc import Sequence
from dataclasses import replace

from grader.marking.diagnosis import chance_of_slip
from grader.marking.entries import Entry
from grader.marking.judgement import Judgement, following_one_error, surprises, wrong_count
from grader.marking.judging import judge
from grader.marking.marks import Miscopy, Verdict
from grader.marking.miscopy_search import likely_miscopies, typing_errors
from grader.marking.policy import Policy
from grader.marking.provenance import is_unexplained, reads_data, right_from_data
from grader.marking.workings.world import NEAR
from grader.steps.problem import Column, Problem

_TRIED = 4
_CLOSE_RIVAL = 0.15
_SLACK = 0.003
"""The value used is found only roughly, since the search does not know how the student rounds."""
_DRIFT_OF_A_MATCH = 0.005
_FAR_OUT = 0.25
"""Beyond the data by this share of its range."""
_COINCIDENCE = 1e-5
"""Thousands of changes are tried, so one is sure only if slips would give the same answers this rarely."""
_ANOTHER_ERROR = 1e-3
"""Each answer that stays wrong frees later ones to fit as well, so the evidence must be so much stronger."""


def after_miscopy(problem: Problem, judgements: Sequence[Judgement], policy: Policy) -> list[Judgement] | None:
    """The judgements under one miscopied value, if that fits the paper better."""
    odd = [
        each
        for each in surprises(judgements)
        if not (each.entry.is_exact or (each.diagnosis and each.diagnosis.is_sure))
    ]
    if len(odd) < 2 or (wrong_count(judgements) < 2 and not any(map(is_unexplained, odd))):
        return None
    entries = [each.entry for each in judgements]
    loose = [entry.loosely(_SLACK) for entry in entries]
    replays = _replays(problem, entries, loose, policy)

    def misfit(miscopy: Miscopy) -> tuple[int, int, bool]:
        not_right = sum(each.verdict is not Verdict.CORRECT for each in replays[miscopy])
        return wrong_count(replays[miscopy]), not_right, not _is_typing_error(miscopy, problem)

    best = min(replays, key=misfit, default=None)
    if best is None or wrong_count(replays[best]) >= wrong_count(judgements):
        return None
    mended = [
        each.entry
        for each, again in zip(judgements, replays[best], strict=True)
        if each in odd and again.verdict is not Verdict.WRONG
    ]
    still_wrong = wrong_count(replays[best])
    is_sure = _is_beyond_chance(best, problem, entries, mended, still_wrong)
    is_plausible = (
        _is_typing_error(best, problem)
        or all(entry.hits(problem.key[entry.name], NEAR) for entry in mended)
        or right_from_data(problem.model, judgements) > 0
    )
    if not (is_sure or (is_plausible and not still_wrong)):
        return None
    copied = _as_copied(problem, best)
    replayed = judge(copied, loose, policy) if still_wrong else replays[best]
    is_alone = all(misfit(other) != misfit(best) for other in replays if other != best)
    return following_one_error(judgements, replayed, problem.key, copied.key, best if is_sure and is_alone else None)


def _is_beyond_chance(
    miscopy: Miscopy, problem: Problem, entries: Sequence[Entry], mended: Sequence[Entry], still_wrong: int
) -> bool:
    written = {entry.name for entry in entries if not entry.is_exact}
    evidence = sum(reads_data(problem.model, entry.name, written) for entry in mended)
    # Some wild value fits nearly any two invented numbers.
    if evidence <= 2 and _is_far_out(miscopy, problem) and not _is_typing_error(miscopy, problem):
        return False
    chances = (chance_of_slip(entry.loosely(_DRIFT_OF_A_MATCH), problem.key[entry.name]) for entry in mended)
    return math.prod(chances) < _COINCIDENCE * _ANOTHER_ERROR**still_wrong


def _replays(
    problem: Problem, entries: Sequence[Entry], loose: Sequence[Entry], policy: Policy
) -> dict[Miscopy, list[Judgement]]:
    """The paper judged under each likely miscopy, until one accounts for all of it and has no close rival.

    Changes of any size are searched only if no typing error does.
    """
    replays: dict[Miscopy, list[Judgement]] = {}
    likely: dict[Miscopy, float] = {}
    for typos in (True, False):
        likely = likely_miscopies(problem, entries, typos=typos) | likely
        enough = math.inf
        for miscopy in sorted(likely, key=likely.__getitem__)[:_TRIED]:
            if likely[miscopy] > enough:
                break
            if miscopy not in replays:
                replays[miscopy] = judge(_as_copied(problem, miscopy), loose, policy, explain=False)
            if not wrong_count(replays[miscopy]):
                enough = min(enough, likely[miscopy] + _CLOSE_RIVAL)
        if math.isfinite(enough):
            break
    return replays


def _is_typing_error(miscopy: Miscopy, problem: Problem) -> bool:
    column = next(column for column in problem.columns if column.role == miscopy.role)
    return float(miscopy.used) in typing_errors(column.values[miscopy.row])


def _is_far_out(miscopy: Miscopy, problem: Problem) -> bool:
    values = problem.values[miscopy.role]
    margin = _FAR_OUT * (values.max() - values.min())
    return not values.min() - margin <= float(miscopy.used) <= values.max() + margin


def _as_copied(problem: Problem, miscopy: Miscopy) -> Problem:
    def copied(column: Column) -> Column:
        values = (*column.values[: miscopy.row], miscopy.used, *column.values[miscopy.row + 1 :])
        return replace(column, values=values) if column.role == miscopy.role else column

    return replace(problem, columns=tuple(map(copied, problem.columns)))
