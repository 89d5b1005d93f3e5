"""Two closely correlated predictors. For half of the students, least squares gives one of them the wrong sign."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.random import Generator

from grader.variants.designs._moments import Moments, dressed, moments_of, uncorrelated
from grader.variants.designs._story import draw_story
from grader.variants.designs._values import one_of, with_figures
from grader.variants.sample import Brief, Sample

_WEAKER_SLOPE = ((-0.55, -0.2), (0.15, 0.35))
"""Beside a stronger slope of 1."""
_PENALTIES = ("0.1", "0.2", "0.3")


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    story, weaker = draw_story(brief, random), one_of(_WEAKER_SLOPE, random)
    while True:
        first, other, noise = uncorrelated(brief.n, 3, random).T
        r, r2 = random.uniform(0.85, 0.95), random.uniform(0.5, 0.88)
        x = np.column_stack([first, r * first + np.sqrt(1 - r**2) * other])
        explained = x @ random.permutation([1, random.uniform(*weaker)])
        y = explained + noise * np.linalg.norm(explained) * np.sqrt(1 / r2 - 1)
        yield Sample((), story.words, _summaries(dressed(np.column_stack([x, y]), story, random), 2))


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    return {"penalty": one_of(_PENALTIES, random)} | (_summaries(moments_of(sample), 5) if sample.columns else {})


def _summaries(moments: Moments, decimals: int) -> dict[str, str]:
    r = moments.correlations
    texts = {
        name: f"{value:z.{decimals}f}" for name, value in (("r_12", r[0, 1]), ("r_1y", r[0, 2]), ("r_2y", r[1, 2]))
    }
    for role, mean, deviation in zip(("x1", "x2", "y"), moments.means, moments.deviations, strict=True):
        texts |= {f"mean_{role}": with_figures(mean, decimals + 1), f"sd_{role}": with_figures(deviation, decimals + 1)}
    return texts | {"n": str(moments.n)}
