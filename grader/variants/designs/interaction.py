"""Lines whose slope depends, clearly or not, on a group or on a second number."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

import numpy as np
from numpy.random import Generator

from grader.errors import InputError
from grader.stats.distributions import Numbers, f_critical
from grader.steps.problem import Column
from grader.variants.designs._values import (
    evenly,
    one_of,
    placed,
    preferably,
    round_step,
    span,
    unexplained,
    unit_errors,
    with_figures,
)
from grader.variants.designs.linear import clear_multiple, new_value
from grader.variants.sample import Brief, Sample, column_of, story_words
from grader.variants.scenario import Predictor, Scenario

_CATEGORIES = 3
_SMALLEST_SCALE = 0.3
"""Of the response's range to the product of the predictors' ranges. Below it, coefficients are mostly zeros."""


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    is_numeric = "numeric_interaction" in brief.shape.topics
    scenario, predictors = _cast(brief.scenarios, 1 + is_numeric, random)
    words = story_words(scenario, dict(zip(("x", "x2"), predictors, strict=False)) | {"y": scenario.response})
    asked = int(random.integers(_CATEGORIES))
    words |= _category_words(scenario, asked, random)
    values = {"category_asked": str(asked), "categories": str(random.integers(4, 10))}
    rejects = random.random() < brief.rejects
    signs = [each.direction for each in predictors]
    count = brief.shape.k // 2
    while True:
        x, *second = (placed(evenly(brief.n, random), predictor, random) for predictor in predictors)
        category = random.permutation(brief.n) % (count + 1)
        others = np.column_stack(second or [category == d for d in range(1, count + 1)]).astype(float)
        main = np.column_stack([x, others])
        effects = random.uniform(0.5, 1, count + 1) * [*signs, *random.choice((-0.8, 0.8), count + 1 - len(signs))]
        y = placed(_response(main, effects, rejects, brief, random), scenario.response, random)
        terms = np.column_stack([others, x[:, None] * others]).T
        columns = (
            column_of("x", predictors[0], x),
            *(_computed(f"x{j}", term) for j, term in enumerate(terms, 2)),
            _computed("category", category),
            column_of("y", scenario.response, y),
        )
        yield Sample(columns, words, values)


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    """An x to predict at, two values of a numeric second predictor, and the fit without the products."""
    if "categories" not in sample.values:
        raise InputError("an exercise on dummies and interactions draws its own groups. Take out 'data' and 'formula'.")
    z = sample.numbers["x2"]
    step = round_step(np.ptp(z) / 10)
    low, high = np.round((z.min() + np.ptp(z) * np.array([0.2, 0.8])) / step) * step
    count = brief.shape.k // 2
    residuals = unexplained(sample.numbers["y"], sample.fit.x[:, : count + 1])
    # Where the lines cross, their gap is lost in the rounding of the two predictions.
    shift, tilt = sample.fit.coef[[2, count + 2]]
    candidates = [new_value(sample.columns[0], random) for _ in range(3)]
    return {
        "x_new": max(candidates, key=lambda text: abs(shift + tilt * float(text))),
        "z_low_value": with_figures(low, 4),
        "z_high_value": with_figures(high, 4),
        "ss_residual_parallel": with_figures(residuals @ residuals, 4),
    }


def _cast(scenarios: Sequence[Scenario], count: int, random: Generator) -> tuple[Scenario, tuple[Predictor, ...]]:
    casts: Sequence[tuple[Scenario, tuple[Predictor, ...]]] = [
        (scenario, predictors)
        for scenario in scenarios
        if scenario.group and len(scenario.group.levels) >= _CATEGORIES
        for predictors in permutations(scenario.predictors, count)
    ]
    if not casts:
        raise InputError(f"none of these scenarios has a group with {_CATEGORIES} levels. Take out 'scenario'.")
    casts = preferably(casts, lambda cast: not cast[0].zero_at_zero)
    return one_of(
        preferably(casts, lambda cast: span(cast[0].response) > _SMALLEST_SCALE * math.prod(map(span, cast[1]))), random
    )


def _category_words(scenario: Scenario, asked: int, random: Generator) -> dict[str, str]:
    assert scenario.group
    levels = [scenario.group.levels[index] for index in random.permutation(len(scenario.group.levels))]
    words = {f"category{index}": level for index, level in enumerate(levels)}
    return words | {"group": scenario.group.label, "category_asked": levels[asked]}


def _computed(role: str, values: Numbers) -> Column:
    return Column(role, role, tuple(f"{value:.10g}" for value in values.tolist()))


def _response(main: Numbers, effects: Numbers, rejects: bool, brief: Brief, random: Generator) -> Numbers:
    """With s = 1, the products are scaled so that their test gives exactly the F that is wanted."""
    standard = (main - main.mean(axis=0)) / main.std(axis=0)
    products = standard[:, :1] * standard[:, 1:]
    count = products.shape[1]
    bend = products @ (random.uniform(0.5, 1, count) * random.choice((-1, 1), count))
    beyond_main = unexplained(bend, main)
    f = clear_multiple(rejects, random) ** 2 * f_critical(brief.alpha, count, brief.n - brief.shape.k - 1)
    errors = unit_errors(np.column_stack([main, products]), random)
    return 2.5 * standard @ effects + bend * np.sqrt(count * f / (beyond_main @ beyond_main)) + errors
