"""Two variables whose correlation has a strength that is chosen first, from weak to very high."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from grader.stats.distributions import t_critical, z_critical
from grader.variants.designs import linear
from grader.variants.designs._values import one_of
from grader.variants.designs.linear import CLEARED, MISSED, cast_story, samples_of
from grader.variants.sample import Brief, Sample

_STRENGTHS = np.array([(0.18, 0.28), (0.33, 0.47), (0.515, 0.68), (0.72, 0.87), (0.92, 0.95)])
"""Sizes of r that are clear of the limits between the names for strength."""


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    df, rejects = brief.n - 2, random.random() < brief.rejects
    multiples = _STRENGTHS * np.sqrt(df / (1 - _STRENGTHS**2)) / t_critical(brief.alpha / 2, df)
    clear = multiples.clip(min=CLEARED[0]) if rejects else multiples.clip(max=MISSED[1])
    # With an unusual n, no named strength may give this decision.
    possible = [(low, high) for low, high in clear.tolist() if low < high] or [CLEARED if rejects else MISSED]
    decided = replace(brief, rejects=float(rejects))
    return samples_of(*cast_story(brief, random), decided, random, one_of(possible, random))


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    return {**linear.settings(sample, brief, random), "rho_null": _claimed_correlation(sample, brief, random)}


def _claimed_correlation(sample: Sample, brief: Brief, random: Generator) -> str:
    r = np.clip(np.sign(sample.fit.coef[1]) * np.sqrt(sample.fit.r2), -0.999, 0.999)
    distance = random.uniform(*one_of((MISSED, CLEARED), random)) * z_critical(brief.alpha / 2)
    claims = np.round(np.tanh(np.arctanh(r) + np.array([-1, 1]) * distance / np.sqrt(max(brief.n - 3, 1))) * 20) / 20
    sensible = [claim for claim in claims if 0.1 <= abs(claim) <= 0.9 and claim * r > 0]
    return f"{one_of(sensible, random) if sensible else np.copysign(0.9 if abs(r) < 0.7 else 0.5, r):g}"
