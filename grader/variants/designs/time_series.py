"""A regression on successive periods, whose residuals have a chosen Durbin–Watson zone and one plain cause, or none."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import IntEnum
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from grader.errors import InputError
from grader.stats.distributions import Numbers
from grader.stats.durbin_watson import durbin_watson, durbin_watson_bounds
from grader.stats.patterns import bend, correlation, cycle_strength, ranks, standardized
from grader.variants.designs._staging import require_size, unclear
from grader.variants.designs._values import evenly, one_of, placed, preferably, unexplained
from grader.variants.designs.linear import cast_story
from grader.variants.sample import Brief, Sample, column_of, story_words


class Cause(IntEnum):
    CURVE, OMITTED, TREND, CYCLE, NOTHING = range(5)


_CAUSES_BY_ZONE = (
    (Cause.CURVE, Cause.TREND, Cause.TREND, Cause.CYCLE, Cause.OMITTED),
    (Cause.CURVE, Cause.CYCLE, Cause.OMITTED),
    (Cause.NOTHING,) * 3,
    (Cause.OMITTED,) * 2,
    (Cause.OMITTED,),
)
"""Each entry is equally likely."""
_SIZES = 15, 100
_FEWEST_SPARE_ROWS = 5
_NARROWEST_ZONE = 0.1
_CLEAR = 0.035
"""The share by which d keeps away from each limit."""
_PLAIN, _FAINT = 0.88, 0.55
"""The correlation of the residuals with their cause is above the first, and with any other cause below the second."""
_UNSEEN = 0.5
"""Where there is no cause, nothing clearer draws the eye from a chance pattern, so these must be fainter."""
_NOISE = 0.22
_TRIES_PER_OUTCOME = 600


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    require_size(brief, *_SIZES)
    shape = brief.shape
    stories = preferably(brief.scenarios, lambda scenario: scenario.in_time_order)
    scenario, variables = cast_story(replace(brief, shape=replace(shape, k=shape.k + 1), scenarios=stories), random)
    roles = [*map(shape.x, shape.slopes), "omitted"]
    words = story_words(scenario, dict(zip(roles, variables, strict=True)) | {"y": scenario.response})
    signs = np.array([each.direction for each in variables])
    outcomes = _outcomes(brief)
    # With few rows and a small α, some causes cannot reach their zone, and another outcome takes the place.
    for zone, cause in (outcomes[index] for index in random.permutation(len(outcomes))):
        for _ in range(_TRIES_PER_OUTCOME):
            raw, errors = _series(cause, sum(zone) / 2, brief, random)
            if not _is_plain(errors, raw, zone, cause):
                continue
            x = np.column_stack([placed(column, each, random) for column, each in zip(raw.T, variables, strict=True)])
            y = placed(raw[:, :-1] @ signs[:-1] + signs[-1] * errors, scenario.response, random)
            residuals: Numbers = np.round(unexplained(y, x[:, :-1]), scenario.response.decimals)
            # A first residual of zero would hide the mistakes that are made with it.
            if residuals[0] and _is_plain(residuals, x, zone, cause):
                residual = replace(column_of("e", scenario.response, residuals), name="residual")
                columns = (*map(column_of, roles, variables, x.T), column_of("y", scenario.response, y), residual)
                yield Sample(columns, words, {"true_cause": str(int(cause))})
    raise unclear(brief)


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    """There are none, but an instructor's data may be too short for the table."""
    if brief.n < (fewest := brief.shape.k + _FEWEST_SPARE_ROWS):
        raise InputError(f"the Durbin–Watson table starts at {fewest} rows for this model. Use more data.")
    return {}


def _outcomes(brief: Brief) -> list[tuple[tuple[float, float], Cause]]:
    """Ranges of d with their causes, leaving out any zone that is too narrow to land in clearly."""
    lower, upper = durbin_watson_bounds(brief.n, brief.shape.k, brief.alpha)
    limits = (0.1, lower, upper, 4 - upper, 4 - lower, 3.9)
    zones = [(low * (1 + _CLEAR), high * (1 - _CLEAR)) for low, high in pairwise(limits)]
    return [
        (zone, cause)
        for zone, causes in zip(zones, _CAUSES_BY_ZONE, strict=True)
        for cause in causes
        if zone[1] - zone[0] > _NARROWEST_ZONE
    ]


def _series(cause: Cause, d: float, brief: Brief, random: Generator) -> tuple[Numbers, Numbers]:
    """The predictors with the omitted variable last, and residuals whose statistic is roughly d."""
    n, time = brief.n, np.arange(brief.n)
    x = np.column_stack([standardized(evenly(n, random)) for _ in range(brief.shape.k + 1)])
    likeness = min(1 - d / 2 + 0.1, 0.95)
    match cause:
        case Cause.CURVE:
            x[:, 0] = _arranged(x[:, 0], np.sqrt(max(likeness, 0)), random)
            pattern = one_of((-1, 1), random) * x[:, 0] ** 2
        case Cause.OMITTED:
            pattern = x[:, -1] = _arranged(x[:, -1], likeness, random)
        case Cause.TREND:
            pattern = one_of((-1, 1), random) * time
        case Cause.CYCLE:
            # Neighbours on a wave correlate as the cosine of its step. It must come round at least twice.
            step = max(np.arccos(likeness), 4 * np.pi / n) * random.uniform(1, 1.1)
            pattern = np.sin(step * time + 2 * np.pi * random.random())
        case Cause.NOTHING:
            pattern = evenly(n, random)
    errors = standardized(pattern) + _NOISE * random.standard_normal(n)
    # The innocent variables are made to owe nothing to the pattern, so that fitting them leaves it whole.
    guilty = {Cause.CURVE: 0, Cause.OMITTED: brief.shape.k}.get(cause)
    for j in range(x.shape[1]):
        if j != guilty:
            x[:, j] -= standardized(errors) * correlation(errors, x[:, j])
    return x, unexplained(errors, x[:, :-1])


def _arranged(values: Numbers, likeness: float, random: Generator) -> Numbers:
    """The values in an order that gives neighbours about this correlation."""
    steps = random.standard_normal(len(values))
    for period in range(1, len(steps)):
        steps[period] += likeness * steps[period - 1]
    return np.sort(values)[ranks(steps)]


def _is_plain(residuals: Numbers, x: Numbers, zone: tuple[float, float], cause: Cause) -> bool:
    if not zone[0] < durbin_watson(residuals) < zone[1]:
        return False
    time = np.arange(len(x))
    strengths = (
        max(abs(bend(column, residuals)) for column in x.T[:-1]),
        abs(correlation(x[:, -1], residuals)),
        abs(correlation(time, residuals)),
        cycle_strength(residuals),
    )
    if cause is Cause.NOTHING:
        return max(strengths) < _UNSEEN and abs(bend(time, residuals)) < _UNSEEN / 2
    return all(strength > _PLAIN if each == cause else strength < _FAINT for each, strength in enumerate(strengths))
