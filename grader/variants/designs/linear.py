"""A linear relationship with any number of predictors, built to have chosen t statistics."""

from collections.abc import Iterator, Mapping, Sequence
from string import ascii_uppercase

import numpy as np
from numpy.random import Generator

from grader.stats.distributions import Numbers, f_critical, t_critical
from grader.steps.problem import Column
from grader.variants.designs._centring import centred_kindly
from grader.variants.designs._values import evenly, one_of, placed, preferably, unit_errors
from grader.variants.sample import Brief, Sample, column_of, story_words
from grader.variants.scenario import Predictor, Scenario

_SLOPES_SIGNIFICANT = 0.6
_HIGHEST_R2 = 0.78
"""Above it, the residual sum of squares is so small a difference that three figures seldom give it."""
MISSED, CLEARED = (0.5, 0.87), (1.15, 1.7)
"""Multiples of the critical t that leave a test clearly on one side, but not absurdly so."""


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    return samples_of(*cast_story(brief, random), brief, random)


def samples_of(
    scenario: Scenario,
    predictors: Sequence[Predictor],
    brief: Brief,
    random: Generator,
    multiples: Sequence[float] = (),
) -> Iterator[Sample]:
    """If two `multiples` of the critical value are given, the size of each t lies between them."""
    shape = brief.shape
    roles = [shape.x(j) for j in shape.slopes]
    words = story_words(scenario, dict(zip(roles, predictors, strict=True)) | {"y": scenario.response})
    signs = np.array([each.direction for each in predictors])
    rejects = random.random() < brief.rejects
    significant = (random.random(shape.k) < _SLOPES_SIGNIFICANT) & rejects
    significant[random.integers(shape.k)] = rejects
    while True:
        shared = random.standard_normal(brief.n) * (0.15 if shape.k > 1 else 0)
        spread = [evenly(brief.n, random) for _ in predictors]
        x = np.column_stack([placed(raw + shared, each, random) for raw, each in zip(spread, predictors, strict=True)])
        y = placed(
            _response(x, signs * _t_sizes(significant, multiples, brief, random), rejects, brief, random),
            scenario.response,
            random,
        )
        if shape.k == 1:
            x[:, 0], y = centred_kindly(x[:, 0], y, predictors[0], scenario.response)
        columns = (*map(column_of, roles, predictors, x.T), column_of("y", scenario.response, y))
        yield Sample(columns, words)


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    """A new case within the data's range."""
    columns = {column.role: column for column in sample.columns}
    predictors, response = [columns[brief.shape.x(j)] for j in brief.shape.slopes], columns["y"]
    case = {f"{column.role}_new": new_value(column, random) for column in predictors}
    fit = sample.fit
    miss = one_of((-1, 1), random) * random.uniform(0.8, 1.8) * fit.s
    observed = fit.coef @ [1, *map(float, case.values())] + miss
    return case | {"y_new": f"{observed:z.{response.decimals}f}"}


def new_value(column: Column, random: Generator) -> str:
    """A value within the column's range, written as the column is."""
    values = np.array(column.values, dtype=float)
    low, high = np.sort(values)[[len(values) // 10, -1 - len(values) // 10]]
    choice = one_of(values.tolist(), random) if len(set(column.values)) <= 2 else random.uniform(low, high)
    return f"{choice:z.{column.decimals}f}"


def clear_multiple(rejects: bool, random: Generator) -> float:
    """The size of a t statistic with this outcome, as a multiple of its critical value."""
    return random.uniform(*(CLEARED if rejects else MISSED))


def cast_story(brief: Brief, random: Generator) -> tuple[Scenario, list[Predictor]]:
    """A scenario and its predictors. The first one's direction is an even chance."""
    k = brief.shape.k
    usable = preferably(brief.scenarios, lambda scenario: len(scenario.predictors) >= k)
    # A story that starts from zero would be at odds with the intercept.
    usable = preferably(usable, lambda scenario: not scenario.zero_at_zero)
    scenario, effect = one_of(usable, random), one_of(("rises", "falls"), random)
    shuffled = [scenario.predictors[index] for index in random.permutation(len(scenario.predictors))]
    first = next((predictor for predictor in shuffled if predictor.effect == effect), shuffled[0])
    controls = (_control(letter, random) for letter in ascii_uppercase[: max(k - len(shuffled), 0)])
    return scenario, [first, *(predictor for predictor in shuffled if predictor is not first), *controls][:k]


def _control(letter: str, random: Generator) -> Predictor:
    """A predictor that suits any story, for a model with more predictors than its scenario has."""
    return Predictor(
        name=f"control_{letter.lower()}",
        label=f"control variable {letter}",
        unit="coded units",
        amount="{} units",
        one="one unit",
        range=(1, 20),
        effect="rises" if random.random() < 0.5 else "falls",
    )


def _t_sizes(significant: Numbers, multiples: Sequence[float], brief: Brief, random: Generator) -> Numbers:
    k = brief.shape.k
    df = brief.n - k - 1
    critical = t_critical(brief.alpha / 2, df)
    if multiples:
        return critical * random.uniform(multiples[0], multiples[1], k)
    highest = max(CLEARED[1] * critical, np.sqrt(df / k * _HIGHEST_R2 / (1 - _HIGHEST_R2)))
    lowest = max(CLEARED[0] * critical, 0.3 * highest)
    return np.where(significant, lowest * (highest / lowest) ** random.random(k), critical * random.uniform(*MISSED, k))


def _response(x: Numbers, t: Numbers, rejects: bool, brief: Brief, random: Generator) -> Numbers:
    """Errors are made orthogonal to the predictors, with s = 1, so that each t is exactly what it is set to."""
    n, k = x.shape
    centred = x - x.mean(axis=0)
    inverse = np.linalg.pinv(centred.T @ centred)
    errors = unit_errors(x, random)
    explained = centred @ (t * np.sqrt(inverse.diagonal()))
    root_ratio = np.sqrt(explained @ explained / k / f_critical(brief.alpha, k, n - k - 1))
    wanted = max(root_ratio, CLEARED[0]) if rejects else min(root_ratio, MISSED[1] * random.uniform(0.9, 1))
    return explained * wanted / root_ratio + errors
