"""Means, spreads and correlations for problems that start from a program's results, and so need no rows of data."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from grader.stats.distributions import Numbers
from grader.variants.designs._story import Story
from grader.variants.designs._values import span
from grader.variants.sample import Sample


@dataclass(frozen=True)
class Moments:
    """All that a linear fit takes from the data. Arrays run over the predictors and then the response."""

    n: int
    means: Numbers
    deviations: Numbers
    correlations: Numbers

    @property
    def squares(self) -> Numbers:
        return (self.n - 1) * self.deviations**2


def dressed(columns: Numbers, story: Story, random: Generator, *, skewed: bool = False) -> Moments:
    """The columns' correlations, in the story's directions, with means and spreads that suit its ranges.

    `skewed` variables are mostly near the bottom of their ranges.
    """
    middle, spread = ((0.22, 0.32), (0.23, 0.29)) if skewed else ((0.4, 0.6), (0.16, 0.26))
    lows, spans = np.array([(each.range[0], span(each)) for each in story.variables]).T
    means, deviations = (
        lows + spans * random.uniform(*middle, len(lows)),
        spans * random.uniform(*spread, len(lows)),
    )
    return Moments(len(columns), means, deviations, np.corrcoef(columns * story.signs, rowvar=False))


def moments_of(sample: Sample) -> Moments:
    columns = np.column_stack([sample.fit.x, sample.fit.y])
    with np.errstate(all="ignore"):
        return Moments(len(columns), columns.mean(axis=0), columns.std(axis=0, ddof=1), np.corrcoef(columns.T))


def uncorrelated(n: int, count: int, random: Generator) -> Numbers:
    """Columns with mean 0 and length 1, which have exactly no correlation where n allows it."""
    noise = random.standard_normal((max(n, count + 1), count))
    return np.linalg.qr(noise - noise.mean(axis=0))[0][:n]
