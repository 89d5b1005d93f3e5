"""Whether to believe that an answer came from one of the workings that give it."""

import numpy as np

from grader.marking.diagnosis import chance_of_slip
from grader.marking.entries import Entry
from grader.marking.workings.sample import Errors
from grader.marking.workings.world import NEAR, SMALL, TAIL, World
from grader.steps.quantity import Kind

_COMMON = 0.03
"""A result that this share of workings gives needs no second thought."""
_SLIP_PRIOR, _MISTAKE_PRIOR = 0.06, 0.02
"""Against honest work on one part. They are set low, so that doubt favours the student."""
_OVERWHELMING = 30
_MOST_SLIPS_PASSED = 0.06
_NARROWEST = 0.004
_NARROW_GAP = 0.005


def is_believable(entry: Entry, world: World) -> bool:
    return _is_in_a_narrow_gap(entry, world) or any(_is_likely(entry, each) for each in world.by_any_route(entry))


def is_common(entry: Entry, world: World) -> bool:
    return bool(np.count_nonzero(entry.hits(world.sample(SMALL).results(entry.name))) >= _COMMON * SMALL)


def is_far_likelier(entry: Entry, world: World, rival: World) -> bool:
    """Whether the answer is usual in one world and rare in its rival."""
    return rival.support(entry) < _COMMON and world.support(entry) > 10 * _COMMON


def _is_in_a_narrow_gap(entry: Entry, world: World) -> bool:
    """Books rearrange formulas in more ways than can be listed, and each way rounds a little differently."""
    if entry.quantity.kind not in (Kind.NUMBER, Kind.PROPORTION) or entry.short > 1:
        return False
    results = world.sample(SMALL).results(entry.name)
    close = results[entry.hits(results, _NARROW_GAP)]
    if not (len(close) and entry.hits(world.usual_result(entry.name), NEAR / 2)):
        return False
    tail = TAIL * np.ptp(results[entry.hits(results, NEAR)])
    return bool(close.min() - tail <= entry.high and close.max() + tail >= entry.low)


def _is_likely(entry: Entry, world: World) -> bool:
    """Far from the usual result, one freak working is less likely than a slip or a mistake that gives the same."""
    support = world.support(entry)
    if not support or support >= _COMMON:
        return support > 0
    usual = world.usual_result(entry.name)
    if entry.short > 1 or entry.hits(usual, NEAR):
        return entry.short <= 1
    against_slip = support / chance_of_slip(entry, usual)
    if against_slip < _SLIP_PRIOR or (against_slip < _OVERWHELMING and _is_in_a_crowd(entry, world, usual)):
        return False
    wrong = world.problem.model.wrong_routes.get(entry.name, ())
    mistaken = (world.supposing(Errors([(entry.name, formula, True)])) for _, formula in wrong)
    return not any(each.support(entry) * _MISTAKE_PRIOR > support for each in mistaken)


def _is_in_a_crowd(entry: Entry, world: World, usual: float) -> bool:
    """On data that magnifies rounding, some working gives almost any answer. Only the commonest results then count."""
    if not (entry.place and entry.value and usual):
        return False
    width = max((entry.high - entry.low) / abs(entry.value), _NARROWEST)
    misses = np.log(world.sample(SMALL).results(entry.name) / entry.value)
    far = misses[np.isfinite(misses) & (np.abs(misses - np.log(abs(np.divide(usual, entry.value)))) > NEAR)]
    bins, counts = np.unique(np.round(far / width), return_counts=True)
    as_common = np.count_nonzero(counts >= counts[bins == 0].sum())
    chance_per_bin = chance_of_slip(entry, usual) * width * abs(entry.value) / (entry.high - entry.low)
    return bool(as_common * chance_per_bin > _MOST_SLIPS_PASSED)
