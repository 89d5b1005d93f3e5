"""A line whose slope and intercept are both well clear of zero, so that claims about them need other null values."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from numpy.random import Generator

from grader.steps.digits import to_figures
from grader.steps.topics.coefficient_tests import claims
from grader.variants.designs import linear
from grader.variants.designs._claims import null_value
from grader.variants.sample import Brief, Sample

_CLEAR_OF_ZERO = 4
"""In standard errors. A null value is rarely further than this from its estimate, so it keeps the estimate's sign."""
_MOST_TRIES = 12
"""Some stories never have a positive intercept."""
_FIGURES = 3
"""An estimate is close to its null value, so a student who rounded it would move t by several percent."""


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    while True:
        for _ in range(_MOST_TRIES):
            sample = next(linear.samples(replace(brief, rejects=1), random))
            intercept, slope = sample.fit.coef / sample.fit.se
            if min(intercept, abs(slope)) > _CLEAR_OF_ZERO:
                break
        yield replace(sample, values={f"b{j}": to_figures(b, _FIGURES) for j, b in enumerate(sample.fit.coef.tolist())})


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    fit = sample.fit
    estimates = [float(sample.values.get(f"b{j}", exact)) for j, exact in enumerate(fit.coef)]
    return {
        claim.null: null_value(claim, estimates[claim.j], fit.se[claim.j], brief.n - 2, brief, random)
        for claim in claims(brief.shape)
    }
