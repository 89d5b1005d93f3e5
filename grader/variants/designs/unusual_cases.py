"""A line with two cases to examine: one far out in x, which may be influential, and one that may be an outlier."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.random import Generator

from grader.stats.diagnostics import influence
from grader.stats.distributions import Numbers
from grader.stats.patterns import standardized
from grader.variants.designs._staging import require_size
from grader.variants.designs._values import evenly, one_of, placed
from grader.variants.designs.linear import cast_story
from grader.variants.sample import Brief, Sample, column_of, story_words

_SIZES = 12, 200
_FAR, _CENTRAL = 0, 1
"""Rows, before they are shuffled."""
_OUTLYING, _ORDINARY = (2.35, 2.6), (1.35, 1.65)
"""Sizes of standardized residuals."""
_FAR_CASES = (((0.4, 0.48), (2.3, 2.5)), ((0.56, 0.62), (1.55, 1.7)), *[((0.37, 0.41), (1.1, 1.35))] * 2)
"""Leverage and residual: an influential outlier, an influential point that hides its residual, and a harmless one."""
_ADJUSTMENTS = 12


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    require_size(brief, *_SIZES)
    scenario, (predictor,) = cast_story(brief, random)
    words = story_words(scenario, {"x": predictor, "y": scenario.response})
    leverages, far_sizes = one_of(_FAR_CASES, random)
    central_sizes = _OUTLYING if random.random() < 0.65 else _ORDINARY
    while True:
        x = placed(_with_far_case(brief.n, random.uniform(*leverages), random), predictor, random)
        wanted = [one_of((-1, 1), random) * random.uniform(*sizes) for sizes in (far_sizes, central_sizes)]
        slope = random.uniform(0.9, 1.3) * predictor.direction
        y = placed(slope * standardized(x) + _residuals(x, np.array(wanted), random), scenario.response, random)
        rows = random.permutation(brief.n)
        yield Sample((column_of("x", predictor, x[rows]), column_of("y", scenario.response, y[rows])), words)


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    """The case with most leverage, and the worst fitted of the others, in either order."""
    measures = influence(sample.fit)
    far = int(measures.leverage.argmax())
    sizes = np.nan_to_num(np.abs(measures.standardized_residuals))
    sizes[far] = -1
    rows = random.permutation([far, int(sizes.argmax())]) + 1
    return {"row_a": str(rows[0]), "row_b": str(rows[1])}


def _with_far_case(n: int, leverage: float, random: Generator) -> Numbers:
    others = standardized(evenly(n - 1, random))
    others = others[np.argsort(np.abs(np.abs(others) - 0.5))]
    # Against the others alone, whose sum of squares is n − 1, the case has the leverage h / (1 − h).
    distance = np.sqrt((n - 1) * leverage / (1 - leverage) - 1)
    return np.append(distance, others) * (1 if random.random() < 0.7 else -1)


def _residuals(x: Numbers, wanted: Numbers, random: Generator) -> Numbers:
    """With s = 1, and with the wanted standardized residuals in the far and the central row."""
    n, z, rows = len(x), standardized(x), [_FAR, _CENTRAL]
    slack = 1 - (1 + z[rows] ** 2) / n
    errors = standardized(evenly(n, random))
    for _ in range(_ADJUSTMENTS):
        errors[rows] += (wanted * np.sqrt(slack) - errors[rows]) / slack
        errors -= errors.mean() + z * (z @ errors) / n
        errors *= np.sqrt((n - 2) / (errors @ errors))
    return errors
