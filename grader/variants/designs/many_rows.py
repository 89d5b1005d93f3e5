"""Hundreds of rows, in which the first predictor acts as it is, by its logarithm or by its square."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.random import Generator

from grader.errors import InputError
from grader.stats.distributions import t_critical
from grader.variants.designs._values import evenly, one_of, placed, preferably, unexplained, unit_errors
from grader.variants.designs.linear import cast_story, clear_multiple, new_value
from grader.variants.sample import Brief, Sample, column_of, story_words
from grader.variants.scenario import Predictor

_BENDS = (np.positive, np.log, np.square)
_WIDE = 3
"""A logarithm or a square bends visibly only if the greatest value is this many times the least."""
_FURTHEST_ERROR, _PLAIN_ERROR, _OUTLIER = 2.3, (2.55, 2.8), (3.8, 5.0)
_STORIES_TRIED = 20
_PULL = (0.1, 0.35)
_MIDDLE_T = {True: (3.0, 6.0), False: (1.5, 3.0)}
"""The t of a predictor between the first and the last, by whether the model without the first is to be significant."""


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    stories = [cast_story(brief, random) for _ in range(_STORIES_TRIED)]
    scenario, predictors = preferably(stories, lambda story: _can_bend(story[1][0]))[0]
    roles = [brief.shape.x(j) for j in brief.shape.slopes]
    words = story_words(scenario, dict(zip(roles, predictors, strict=True)) | {"y": scenario.response})
    signs = np.array([each.direction for each in predictors])
    bend, worst = one_of(_BENDS, random), one_of((_PLAIN_ERROR, _OUTLIER), random)
    last_matters, others_suffice = random.random(2) < brief.rejects
    n, k = brief.n, len(signs)
    while True:
        x1 = placed(first := evenly(n, random), predictors[0], random)
        term = bend(x1) if x1.min() > 0 else x1
        shared = random.standard_normal(n) * random.uniform(0.15, 0.3)
        raw = (unexplained(evenly(n, random) + sign * shared, term) for sign in signs[1:])
        # The other predictors pass the F test alone chiefly by standing in for the first.
        pull = signs[0] * first * (random.uniform(*_PULL) if others_suffice else 0)
        others = [
            placed(each + sign * pull, p, random) for each, sign, p in zip(raw, signs[1:], predictors[1:], strict=True)
        ]
        x, terms = np.column_stack([x1, *others]), np.column_stack([term, *others])
        t = random.uniform(*_MIDDLE_T[bool(others_suffice)], k)
        t[-1] = clear_multiple(last_matters, random) * t_critical(brief.alpha / 2, n - k - 1)
        slopes = signs * t * np.sqrt(np.linalg.pinv(np.cov(terms.T) * (n - 1), rcond=0).diagonal())
        slopes[0] = signs[0] * random.uniform(2.2, 3.2) / term.std()
        errors = unit_errors(terms, random)
        errors = np.where(np.abs(errors) > _FURTHEST_ERROR, errors * random.uniform(0.4, 0.7, n), errors)
        errors[random.integers(n)] = one_of((-1, 1), random) * random.uniform(*worst)
        y = placed(terms @ slopes + unexplained(errors, terms), scenario.response, random)
        yield Sample((*map(column_of, roles, predictors, x.T), column_of("y", scenario.response, y)), words)


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    first = sample.columns[0]
    if sample.numbers[first.role].min() <= 0 and not sample.words["setting"]:
        raise InputError(
            f"this exercise takes the logarithm of the first predictor, but '{first.name}' is not always above zero. "
            "Put another predictor first in the formula."
        )
    return {f"{column.role}_new": new_value(column, random) for column in sample.columns if column.role != "y"}


def _can_bend(predictor: Predictor) -> bool:
    low, high = predictor.range
    return 0 < low <= high / _WIDE
