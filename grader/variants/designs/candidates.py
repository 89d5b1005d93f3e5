"""Four overlapping candidates, kept only if the search that the form sets takes a course chosen beforehand."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import combinations

import numpy as np
from numpy.random import Generator

from grader.stats.distributions import Numbers, f_critical
from grader.stats.subsets import Submodels
from grader.steps.topics.subsets import Subset, sse
from grader.variants.designs._story import draw_story
from grader.variants.designs._values import preferably, span, with_figures
from grader.variants.sample import Brief, Sample

Sums = Mapping[Subset, float]

_K = 4
_ALL = frozenset(range(1, _K + 1))
_SUBSETS = [frozenset(each) for size in range(_K + 1) for each in combinations(sorted(_ALL), size)]
_BATCH = 400
_DRAWN_FIGURES, _OWN_FIGURES = 3, 6
"""Three figures leave nothing for a student to round before subtracting two close sums."""
_LEAST_F = 0.4
_CLEAR = 1.12


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    story, longer, rejects = draw_story(brief, random), random.random() < 0.5, random.random() < 0.4
    course = _COURSES.get(brief.shape.form, _forward)
    while True:
        total = (brief.n - 1) * (span(story.variables[-1]) * random.uniform(0.16, 0.26)) ** 2
        exact = total * _shares_left(brief.n, random)
        place = 10 ** (np.floor(np.log10(exact)) + 1 - _DRAWN_FIGURES)
        # Two equal sums would leave a pick with two right answers.
        rows = preferably((np.round(exact / place) * place).tolist(), lambda row: len(set(row)) == len(row))
        batch = [dict(zip(_SUBSETS, row, strict=True)) for row in rows]
        # With an unusual n the course may be out of reach, and then any will do.
        on_course = preferably(batch, lambda sums: course(sums, brief) is longer)
        for sums in preferably(on_course, lambda sums: _partial_test_rejects(sums, brief) is rejects):
            texts = {sse(subset): with_figures(value, _DRAWN_FIGURES) for subset, value in sums.items()}
            yield Sample((), story.words, texts | {"n": str(brief.n)})


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    stated = {"alpha_remove": f"{_removal_level(brief):g}"}
    if sample.columns:
        models = Submodels(sample.fit, [str(j) for j in sorted(_ALL)])
        for subset in _SUBSETS:
            stated[sse(subset)] = with_figures(models.ss_residual(models.model(map(str, subset))), _OWN_FIGURES)
    return stated


def _removal_level(brief: Brief) -> float:
    return 2 * brief.alpha


def _shares_left(n: int, random: Generator) -> Numbers:
    """For many samples, the share of the total that each subset leaves unexplained."""
    x = random.standard_normal((_BATCH, n, _K))
    # The first predictor may stand in for the next two, so that it enters early and is later not needed.
    x[..., 0] += random.uniform(0, 1.6, (_BATCH, 1)) * (x[..., 1] + x[..., 2])
    slopes = random.uniform(0.4, 1.2, (_BATCH, 1, _K)) * (random.random((_BATCH, 1, _K)) < (0.2, 0.9, 0.9, 0.35))
    y = (x * slopes).sum(axis=2) + random.standard_normal((_BATCH, n)) * np.sqrt(n / 25)
    columns = np.dstack([y, np.take_along_axis(x, random.random((_BATCH, 1, _K)).argsort(), axis=2)])
    columns -= columns.mean(axis=1, keepdims=True)
    swept = {frozenset[int](): columns.transpose(0, 2, 1) @ columns}
    for subset in _SUBSETS[1:]:
        j = max(subset)
        left = swept[subset - {j}]
        swept[subset] = left - left[:, :, j, None] * left[:, None, j] / left[:, j, j, None, None]
    sums = np.column_stack([swept[subset][:, 0, 0] for subset in _SUBSETS])
    return sums / sums[:, :1]


@cache
def _critical(level: float, tested: int, df: int) -> float:
    return float(f_critical(level, tested, df))


def _matters(sums: Sums, larger: Subset, tested: set[int], level: float, brief: Brief) -> bool | None:
    """Whether the partial F of these predictors is significant; None if it is near the limit, or near zero."""
    df = brief.n - len(larger) - 1
    f, critical = (sums[larger - tested] / sums[larger] - 1) * df / len(tested), _critical(level, len(tested), df)
    return None if f < _LEAST_F or 1 / _CLEAR < f / critical < _CLEAR else f > critical


def _partial_test_rejects(sums: Sums, brief: Brief) -> bool | None:
    return _matters(sums, _ALL, {3, 4}, brief.alpha, brief)


def _grown(sums: Sums, held: Subset, brief: Brief) -> tuple[Subset, bool | None]:
    j = min(_ALL - held, key=lambda j: sums[held | {j}])
    return held | {j}, _matters(sums, held | {j}, {j}, brief.alpha, brief)


def _shrunk(sums: Sums, held: Subset, brief: Brief) -> tuple[Subset, bool | None]:
    j = min(held, key=lambda j: sums[held - {j}])
    return held - {j}, _matters(sums, held, {j}, _removal_level(brief), brief)


def _third_entry(sums: Sums, brief: Brief) -> tuple[Subset, bool | None]:
    held = frozenset[int]()
    for _ in range(2):
        held, enters = _grown(sums, held, brief)
        if not enters:
            return held, None
    return _grown(sums, held, brief)


def _forward(sums: Sums, brief: Brief) -> bool | None:
    return _third_entry(sums, brief)[1]


def _backward(sums: Sums, brief: Brief) -> bool | None:
    held, stays = _shrunk(sums, _ALL, brief)
    return _shrunk(sums, held, brief)[1] if stays is False else None


def _stepwise(sums: Sums, brief: Brief) -> bool | None:
    held, enters = _third_entry(sums, brief)
    return _shrunk(sums, held, brief)[1] if enters else None


def _best_subsets(sums: Sums, brief: Brief) -> bool | None:
    """Whether the best three predictors have a smaller Cp than the best two."""
    two, three = (min(sums[each] for each in _SUBSETS if len(each) == size) for size in (2, 3))
    gain = (two - three) / sums[_ALL] * (brief.n - _K - 1)
    return None if 1.5 < gain < 2.5 else gain > 2


def _improvement(sums: Sums, brief: Brief) -> bool | None:
    """Whether a swap improves on the first two predictors."""
    pair = _grown(sums, _grown(sums, frozenset(), brief)[0], brief)[0]
    return any(sums[other] < sums[pair] for other in _SUBSETS if len(other) == 2 and other & pair)


_COURSES: dict[str, Callable[[Sums, Brief], bool | None]] = {
    "backward": _backward,
    "stepwise": _stepwise,
    "best-subsets": _best_subsets,
    "r2-improvement": _improvement,
}
"""Each tells which of two courses a search takes, or None if it takes neither clearly."""
