"""Scatterplots to be read by eye: four shapes, four strengths, and a response with three predictors."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.random import Generator

from grader.stats.distributions import Numbers
from grader.stats.patterns import bend, correlation, standardized
from grader.steps.problem import Column
from grader.steps.topics.scatterplots import LETTERS, NUMBERS
from grader.variants.designs._staging import require_size, settings, unclear
from grader.variants.designs._values import evenly, one_of, placed, unexplained
from grader.variants.designs.linear import cast_story
from grader.variants.sample import Brief, Sample, column_of, story_words

__all__ = ["samples", "settings"]

_SIZES = 25, 200
_RISING_LINE, _FALLING_LINE, _RISING_CURVE, _FALLING_CURVE, _U, _NONE = range(6)
_STRENGTHS = ((0.96, 0.98), (0.51, 0.58), (-0.84, -0.81), (-0.34, -0.31))
"""Two of each sign, so far apart that the eye cannot confuse them. Half of the students get the signs reversed.

None is a whole tenth, since an answer with one figure shows no mistake.
"""
_SPREADS = ((1, 1, 0.85, 0.58), (1, 0.65, 0.9, 1))
"""Standard deviations of v, under which either of the two weak relationships has by far the largest s."""
_CORRELATIONS = (
    ((1, 0.92, 0.5, 0.15), (0.92, 1, 0.76, 0.12), (0.5, 0.76, 1, 0.03), (0.15, 0.12, 0.03, 1)),
    ((1, 0.9, 0.3, 0.2), (0.9, 1, 0.12, 0.05), (0.3, 0.12, 1, 0.86), (0.2, 0.05, 0.86, 1)),
)
"""Of y and the predictors, from the best to the worst."""
_LEAD = 0.3
"""By this much, the correlation that answers a question exceeds its rivals."""
_MOST_TRIES = 500

_Drawn = tuple[list[Column], dict[str, object]]


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    require_size(brief, *_SIZES)
    scenario, predictors = cast_story(brief, random)
    variables = {"y": scenario.response} | dict(zip(map(brief.shape.x, brief.shape.slopes), predictors, strict=True))
    signs = [1, *(each.direction for each in predictors)]
    for _ in range(_MOST_TRIES):
        raw = _correlated(brief.n, random) * signs
        data = [placed(column, each, random) for column, each in zip(raw.T, variables.values(), strict=True)]
        if (matrix := _matrix_facts(data)) and (shapes := _shapes(brief.n, random)):
            strengths = _strengths(brief.n, random)
            columns = (*map(column_of, variables, variables.values(), data), *shapes[0], *strengths[0])
            values = {name: str(value) for name, value in (matrix | shapes[1] | strengths[1]).items()}
            yield Sample(columns, story_words(scenario, variables), values)
    raise unclear(brief)


def _column(role: str, values: Numbers) -> Column:
    return Column(role, role, tuple(f"{value:z.1f}" for value in values.tolist()))


def _axis(n: int, random: Generator) -> Numbers:
    """From about −1.8 to 1.8."""
    return standardized(evenly(n, random))


def _noise(u: Numbers, random: Generator) -> Numbers:
    """With no slope or bend of its own."""
    return standardized(unexplained(_axis(len(u), random), np.column_stack([u, u**2, u**3])))


def _shapes(n: int, random: Generator) -> _Drawn | None:
    u = _axis(n, random)
    columns, facts = [_column("u_shapes", 50 + 24 * u)], dict[str, object]()
    for number, shape in zip(NUMBERS, random.permutation(6).tolist(), strict=False):
        side = one_of((-1, 1), random)
        curve = side * np.exp(1.15 * side * u)
        mean = (u, -u, curve, -curve, u * u, _noise(u, random))[shape]
        v = standardized(mean) + (0.25 if shape in (_RISING_LINE, _FALLING_LINE, _U) else 0.13) * _noise(u, random)
        v = np.round(10 + 80 * (v - v.min()) / np.ptp(v), 1)
        if _plain_shape(u, v) != shape:
            return None
        columns.append(_column(f"v_{number}", v))
        facts[f"true_shape_{number}"] = shape
    return columns, facts


def _plain_shape(u: Numbers, v: Numbers) -> int | None:
    r, curve = correlation(u, v), bend(u, v)
    if abs(curve) < 0.1:
        return _NONE if abs(r) < 0.1 else _RISING_LINE if r > 0.9 else _FALLING_LINE if r < -0.9 else None
    if abs(curve) > 0.85:
        return _U if abs(r) < 0.2 < curve else _RISING_CURVE if r > 0.75 else _FALLING_CURVE if r < -0.75 else None
    return None


def _strengths(n: int, random: Generator) -> _Drawn:
    """The noise is uncorrelated with u, so each plot has just the correlation that it is given."""
    u, sign = _axis(n, random), one_of((-1, 1), random)
    rs = np.array([sign * round(random.uniform(*limits), 2) for limits in _STRENGTHS])
    spreads = np.array(one_of(_SPREADS, random)) * random.uniform(17, 21)
    ss = spreads * np.sqrt((1 - rs**2) * n / (n - 2))
    places = random.permutation(len(rs))
    columns = [_column("u_strengths", 50 + 24 * u)]
    for place, r, spread in zip(places, rs, spreads, strict=True):
        columns.append(_column(f"v_{LETTERS[place]}", 50 + spread * (r * u + np.sqrt(1 - r * r) * _noise(u, random))))
    first, second = 1 + random.permutation(3)[:2]
    return sorted(columns, key=lambda column: column.role), {
        "r_first": f"{rs[first]:.2f}",
        "r_second": f"{rs[second]:.2f}",
        "r2_highest": f"{rs[0] ** 2:.2f}",
        "s_highest": f"{ss.max():.0f}",
        **{f"r_{LETTERS[place]}": f"{r:.2f}" for place, r in zip(places, rs, strict=True)},
        **{f"{LETTERS[place]}_falls": int(r < 0) for place, r in zip(places, rs, strict=True)},
        "true_plot_r2": places[0],
        "true_plot_s": places[ss.argmax()],
    }


def _correlated(n: int, random: Generator) -> Numbers:
    """Columns for y and the predictors, which come in any order."""
    wanted = np.array(one_of(_CORRELATIONS, random))
    independent, _ = np.linalg.qr(np.column_stack([_axis(n, random) for _ in wanted]))
    return (independent @ np.linalg.cholesky(wanted).T)[:, [0, *(1 + random.permutation(len(wanted) - 1))]]


def _matrix_facts(data: list[Numbers]) -> dict[str, object] | None:
    rs = np.corrcoef(data)
    with_y, pairs = rs[0, 1:], np.array([rs[pair] for pair in combinations(range(1, len(data)), 2)])
    if any(np.diff(np.sort(np.abs(rivals)))[-1] < _LEAD for rivals in (with_y, pairs)):
        return None
    return {
        "true_best_predictor": np.abs(with_y).argmax(),
        "true_related_pair": np.abs(pairs).argmax(),
        **{f"pair_{number}_falls": int(r < 0) for number, r in enumerate(pairs, 1)},
    }
