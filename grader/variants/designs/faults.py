"""A simple regression whose residuals plainly break the chosen assumptions, and plainly keep the others."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

import numpy as np
from numpy.random import Generator

from grader.stats import patterns
from grader.stats.distributions import Numbers
from grader.stats.durbin_watson import durbin_watson
from grader.variants.designs._staging import require_size, settings, unclear
from grader.variants.designs._values import evenly, one_of, placed, unexplained
from grader.variants.designs.linear import cast_story
from grader.variants.sample import Brief, Sample, column_of, story_words

__all__ = ["samples", "settings"]

_SIZES = 45, 300
_MOST_TRIES = 3000
_STRATA = 5
_SKEWING, _SKEWING_IN_A_FAN = 0.62, 0.85
"""The σ of the lognormal distribution that skewed residuals have."""


@dataclass(frozen=True)
class Faults:
    """Each is the index of an option, and 0 where the assumption holds."""

    is_curved: int
    fans_out: int
    skew: int
    is_dependent: int


_SHARES = {
    Faults(1, 0, 0, 1): 0.2,
    Faults(1, 0, 0, 0): 0.05,
    **{Faults(0, fan, skew, 1): 0.06 for fan in (1, 2) for skew in (1, 2)},
    **{Faults(0, fan, skew, 0): 0.055 for fan in (1, 2) for skew in (1, 2)},
    **{Faults(0, fan, 0, dependent): 0.02 for fan in (1, 2) for dependent in (0, 1)},
    **{Faults(0, 0, skew, 0): 0.05 for skew in (1, 2)},
    Faults(0, 0, 0, 1): 0.05,
    Faults(0, 0, 0, 0): 0.06,
}
"""About half of all judgements find a fault. A curve would make a fan or a skew hard to judge, so it has neither."""


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    require_size(brief, *_SIZES)
    scenario, (predictor,) = cast_story(brief, random)
    words = story_words(scenario, {"x": predictor, "y": scenario.response})
    faults = list(_SHARES)[random.choice(len(_SHARES), p=list(_SHARES.values()))]
    facts = {name: str(index) for name, index in asdict(faults).items()} | {"asked_about": str(random.integers(4))}
    for _ in range(_MOST_TRIES):
        fit = patterns.standardized(np.sort(evenly(brief.n, random)))
        errors = _errors(fit, faults, random)
        if not _shows_only(faults, fit, errors):
            continue
        rows = _order(errors, faults, random)
        x = placed(predictor.direction * fit[rows], predictor, random)
        y = placed((1.3 * fit + patterns.standardized(errors))[rows], scenario.response, random)
        residuals = unexplained(y, x)
        if _shows_only(faults, y - residuals, residuals) and _is_in_order(faults, residuals):
            yield Sample((column_of("x", predictor, x), column_of("y", scenario.response, y)), words, facts)
    raise unclear(brief)


def _errors(fit: Numbers, faults: Faults, random: Generator) -> Numbers:
    """The pattern sets the residuals' ranks and the distribution sets their values, so neither disturbs the other."""
    n = len(fit)
    # Each run of neighbours gets one value from each stratum, which leaves little room for chance patterns.
    strata = random.permuted(np.tile(np.arange(_STRATA), (n // _STRATA + 1, 1)), axis=1).ravel()[:n]
    pattern = patterns.standardized(strata + random.random(n))
    if faults.fans_out:
        pattern *= np.exp((0.9 if faults.fans_out == 1 else -0.9) * fit)
    if faults.is_curved:
        pattern += one_of((-1, 1), random) * 1.7 * patterns.standardized(np.abs(fit) ** 1.6)
    values = patterns.normal_scores(n)[patterns.ranks(pattern)] + random.normal(0, 0.09, n)
    if faults.skew:
        values = np.exp((_SKEWING_IN_A_FAN if faults.fans_out else _SKEWING) * values) * (1 if faults.skew == 1 else -1)
    return unexplained(values, fit)


def _order(errors: Numbers, faults: Faults, random: Generator) -> Numbers:
    n = len(errors)
    while True:
        sequence = random.standard_normal(n)
        if faults.is_dependent:
            sequence += 4.5 * np.sin(2 * np.pi * (np.arange(n) * random.uniform(1.2, 3) / n + random.random()))
        rows = np.argsort(errors)[patterns.ranks(sequence)]
        if _is_in_order(faults, errors[rows]):
            return rows


def _is_in_order(faults: Faults, residuals: Numbers) -> bool:
    d, changes = durbin_watson(residuals), np.mean(np.diff(residuals > 0))
    if faults.is_dependent:
        return bool(d < 0.7 and changes < 0.2)
    time = np.arange(len(residuals))
    drifts = (patterns.correlation(time, residuals), patterns.correlation(time, np.abs(residuals)))
    return bool(abs(d - 2) < 0.25 and abs(changes - 0.5) < 0.1 and max(map(abs, drifts)) < 0.18)


def _shows_only(faults: Faults, fit: Numbers, residuals: Numbers) -> bool:
    """A wide gap lies between each limit for a fault and the limit for its absence."""
    bend = abs(patterns.bend(fit, residuals))
    if not (bend > 0.75 if faults.is_curved else bend < 0.12):
        return False
    skew, straightness = patterns.skewness(residuals), patterns.straightness(residuals)
    if faults.skew:
        has_shape = skew * (1 if faults.skew == 1 else -1) > 1.1 and straightness < 0.95
    else:
        has_shape = abs(skew) < 0.25 and straightness > 0.99
    centred = fit - fit.mean()
    low, middle, high = patterns.spreads(fit, unexplained(residuals, np.column_stack([centred, centred**2])))
    if not faults.fans_out:
        # One far point at one end would look like the mouth of a fan.
        ends = [np.ptp(third) for third in np.array_split(residuals[np.argsort(fit)], 3)[::2]]
        return bool(has_shape and max(low, middle, high) < 1.4 * min(low, middle, high) and max(ends) < 1.3 * min(ends))
    narrow, wide = (low, high) if faults.fans_out == 1 else (high, low)
    return bool(has_shape and wide > 3 * narrow and narrow < middle < wide)
