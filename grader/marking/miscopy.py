"""Judging a paper again on data with one value changed, in case the student copied that value wrongly."""

import math
from collections.abc import Sequence
from dataclasses import replace

from grader.marking.diagnosis import chance_of_slip
from grader.marking.entries import Entry
from grader.marking.judgement import Judgement, surprises, wrong_count
from grader.marking.judging import judge
from grader.marking.marks import Miscopy, Verdict
from grader.marking.miscopy_search import likely_miscopies, typing_errors
from grader.marking.policy import Policy
from grader.marking.provenance import is_unexplained, reads_data, right_from_data
from grader.marking.workings.world import NEAR
from grader.steps.model import Key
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
    is_sure = math.prod(
        chance_of_slip(entry.loosely(_DRIFT_OF_A_MATCH), problem.key[entry.name]) for entry in mended
    ) < _COINCIDENCE * _ANOTHER_ERROR ** wrong_count(replays[best])
    # Two invented numbers can nearly always be fitted, so they need something else in their favour.
    is_typo, written = _is_typing_error(best, problem), {entry.name for entry in entries if not entry.is_exact}
    is_thin = not is_typo and sum(reads_data(problem.model, entry.name, written) for entry in mended) <= 2
    is_small = all(entry.hits(problem.key[entry.name], NEAR) for entry in mended)
    is_plausible = is_small or is_typo or right_from_data(problem.model, judgements) > 0
    is_sure = is_sure and not (is_thin and _is_far_out(best, problem))
    if not (is_sure or (is_plausible and not wrong_count(replays[best]))):
        return None
    copied = _as_copied(problem, best)
    replayed = judge(copied, loose, policy) if wrong_count(replays[best]) else replays[best]
    is_alone = all(misfit(other) != misfit(best) for other in replays if other != best)
    return following_one_error(judgements, replayed, problem.key, copied.key, best if is_sure and is_alone else None)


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


def following_one_error(
    original: Sequence[Judgement], replayed: Sequence[Judgement], true: Key, used: Key, named: Miscopy | None = None
) -> list[Judgement]:
    """The error costs the first answer that it spoils, and the rest follow from that one."""
    merged: list[Judgement] = []
    spoiled = None
    for before, after in zip(original, replayed, strict=True):
        is_untouched = true[before.entry.name] == used[before.entry.name] and before.verdict is not Verdict.WRONG
        follows_another = before.verdict is Verdict.FOLLOW_THROUGH and not (before.cause or spoiled)
        if before.verdict is Verdict.CORRECT or is_untouched or follows_another:
            merged.append(before)
        elif after.verdict in (Verdict.WRONG, Verdict.IMPRECISE):
            merged.append(
                replace(after, entry=before.entry, rests_on_error=after.rests_on_error or spoiled is not None)
            )
        elif spoiled:
            merged.append(Judgement(before.entry, Verdict.FOLLOW_THROUGH, cause=spoiled))
        else:
            spoiled = before.entry
            merged.append(Judgement(spoiled, Verdict.WRONG, explained=True, miscopy=named))
    return merged
