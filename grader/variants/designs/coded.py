"""A few rows with every variable coded as small whole numbers, so that the coefficients come out whole.

Matrix formulas take small differences of large numbers, which only short products survive by hand.
"""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.random import Generator

from grader.stats.distributions import Numbers
from grader.steps.digits import shown
from grader.variants.designs._centring import lost_by_truncating
from grader.variants.designs._values import one_of, round_step, span
from grader.variants.designs.linear import cast_story
from grader.variants.sample import Brief, Sample, column_of, story_words
from grader.variants.scenario import Variable

_HIGHEST_CODE = 9
_TRIES, _CODE_TRIES, _RESIDUAL_TRIES = 600, 1000, 4
_NEGLIGIBLE = 0.002
_CORRELATION = (0.3, 0.7)
"""Enough for it to matter that two predictors are fitted together, but not enough to magnify rounding."""
_R2 = (0.45, 0.85)


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    scenario, predictors = cast_story(brief, random)
    roles = [*map(brief.shape.x, brief.shape.slopes), "y"]
    signs = np.array([each.direction for each in predictors])
    while True:
        x = _codes(brief.n, brief.shape.k, random)
        y = _response(x, signs, random)
        coded = [*(_coded(predictor, _HIGHEST_CODE) for predictor in predictors), _coded(scenario.response, y.max())]
        words = story_words(scenario, dict(zip(roles, coded, strict=True)))
        yield Sample(tuple(map(column_of, roles, coded, (*x.T, y))), words)


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    return {}


def _coded(variable: Variable, highest: float) -> Variable:
    # Rounding can lengthen a step by half, and the last one should stay in range.
    step = round_step(span(variable) / highest / 1.5)
    size = variable.one if step == 1 else variable.amount.replace("{}", shown(step))
    coding = {
        "unit": f"steps of {size} above a baseline",
        "amount": "{} steps",
        "one": "one step",
        "decimals": 0,
    }
    return variable.model_copy(update=coding)


def _codes(n: int, k: int, random: Generator) -> Numbers:
    """One of many tries with whole means, and an inverse with short entries or predictors that overlap."""
    ends = np.sort(random.integers(0, _HIGHEST_CODE, (4, _CODE_TRIES, 1, k), endpoint=True), axis=0)
    x = random.integers(ends[0], ends[-1], (_CODE_TRIES, n, k), endpoint=True)
    x[:, 0] -= x.sum(axis=1) % n
    x[:, 0] += n * (x[:, 0] < 0)
    means = x.mean(axis=1)
    centred = x - means[:, None]
    squares = (centred**2).sum(axis=1).clip(min=1e-9)
    if k == 1:
        inverse = np.hstack([1 / n + means**2 / squares, means / squares, 1 / squares])
        suits = (lost_by_truncating(inverse) < 1e-9).all(axis=1)
    else:
        products = np.abs((centred[..., 0] * centred[..., 1]).sum(axis=1))
        size = products / np.sqrt(squares.prod(axis=1))
        # If one predictor's slope on the other is a half, wrong formulas give numbers as short as the right ones.
        halves = (2 * products[:, None] % squares == 0).any(axis=1)
        suits = (_CORRELATION[0] < size) & (size < _CORRELATION[1]) & ~halves
    # With a mean of 1, wrong formulas give the right numbers.
    usable = (x.max(axis=(1, 2)) <= _HIGHEST_CODE) & (squares.min(axis=1) >= n) & (means.min(axis=1) > 1)
    merit = 2 * usable + suits
    best = np.flatnonzero(merit == merit.max())
    # Each X′X is as likely as any other, or half the class would have the commonest.
    _, distinct = np.unique(np.hstack([means, squares])[best], axis=0, return_index=True)
    return random.permutation(x[best[random.choice(distinct)]]).astype(float)


def _whole_residuals(x: Numbers, random: Generator) -> Numbers:
    """Small whole numbers that sum to zero against every column, so that they leave the coefficients as they are."""
    n, k = x.shape
    design = np.column_stack([np.ones(n), x])
    # The signed minors of any k + 2 rows cancel those rows.
    rows = random.random((_TRIES // 10, n)).argsort(axis=1)[:, : k + 2]
    minors = [(-1) ** at * np.linalg.det(design[np.delete(rows, at, axis=1)]) for at in range(k + 2)]
    weights = np.rint(np.column_stack(minors)).astype(int)
    rows, weights = rows[weights.any(axis=1)], weights[weights.any(axis=1)]
    weights //= np.gcd.reduce(weights, axis=1, keepdims=True)
    errors = np.zeros(n)
    for at in np.abs(weights).max(axis=1).argsort(kind="stable")[:n]:
        errors[rows[at]] += weights[at] * one_of((-1, 1), random)
    return errors


def _response(x: Numbers, signs: Numbers, random: Generator) -> Numbers:
    """The best of many tries: a middling fit, and a sum b′X′y that loses nothing when cut to three figures."""
    design = np.column_stack([np.ones(len(x)), x])
    residuals = np.array([_whole_residuals(x, random) for _ in range(_RESIDUAL_TRIES)])
    errors = residuals[random.integers(_RESIDUAL_TRIES, size=_TRIES)] * random.integers(1, 5, (_TRIES, 1))
    # A coefficient of 0 or 1 could be guessed, and would hide a missing multiplication.
    slopes = signs * random.integers(2, 7, (_TRIES, len(signs)))
    y = slopes @ x.T + errors
    intercepts = random.integers(1, 10, (_TRIES, 1)) - y.min(axis=1, keepdims=True)
    y += intercepts
    terms = np.hstack([intercepts, slopes]) * (y @ design)
    left = (errors**2).sum(axis=1).clip(min=1e-9)
    lost = lost_by_truncating(np.hstack([terms, terms.cumsum(axis=1)])).sum(axis=1) / left
    r2 = 1 - left / (len(x) * y.var(axis=1)).clip(min=1e-9)
    faults = (
        (lost > _NEGLIGIBLE) * (1 + lost) + 2 * (np.abs(r2 - r2.clip(*_R2)) > 0) + 4 * (np.abs(intercepts[:, 0]) < 2)
    )
    # Nothing follows from a wrong zero, which an intercept with its terms added, or a slope with n doubled, could be.
    faults += np.isclose(intercepts[:, 0], 2 * y.mean(axis=1))
    faults += np.isclose(y @ x, np.outer(y.mean(axis=1), x.sum(axis=0)) / 2).any(axis=1)
    if len(signs) > 1:
        # Slopes that were wrongly fitted one at a time can be told from a guess only if they are not whole.
        centred = x - x.mean(axis=0)
        separate = y @ centred / (centred**2).sum(axis=0).clip(min=1e-9)
        faults += 0.5 * np.isclose(separate, separate.round()).any(axis=1)
    chosen: Numbers = y[faults.argmin()]
    return chosen
