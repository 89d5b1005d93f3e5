"""Predictors that overlap a little, in one pair, or all together in a way that no pair shows."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np
from numpy.random import Generator

from grader.stats.distributions import Numbers
from grader.variants.designs._moments import Moments, dressed, moments_of, uncorrelated
from grader.variants.designs._story import Story, draw_story
from grader.variants.designs._values import span, with_figures
from grader.variants.sample import Brief, Sample

_OVERLAPS = {"slight": (0.2, 0.4), "pair": (0.62, 0.8), "close pair": (0.915, 0.965), "hidden": (0.915, 0.965)}
"""The share of one predictor's variation that the others explain."""
_SHARES = (0.3, 0.25, 0.225, 0.225)
_DRAWN_FIGURES, _OWN_FIGURES = 3, 5
_STORIES_COMPARED = 8


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    overlap, k = str(random.choice(list(_OVERLAPS), p=_SHARES)), brief.shape.k
    # The condition number counts the column of ones, so it is weak only if predictors vary widely beside their means.
    skewed = overlap in ("slight", "pair")
    story = min((draw_story(brief, random) for _ in range(_STORIES_COMPARED if skewed else 1)), key=_distance_from_zero)
    while True:
        basis = uncorrelated(brief.n, k + 2, random)
        # A VIF of almost 1 would be hard to tell from its tolerance, but more in common would show a hidden overlap.
        common = random.uniform(*((0.25, 0.35) if overlap == "hidden" else (0.4, 0.55)), k)
        x = basis[:, :k] + np.outer(basis[:, k], common)
        weights = (
            random.uniform(0.85, 1, k - 1) if overlap == "hidden" else np.append(1, random.uniform(0, 0.25, k - 2))
        )
        x[:, 0] = _mixed(x[:, 1:] @ weights, basis[:, 0], random.uniform(*_OVERLAPS[overlap]))
        x = x[:, random.permutation(k)]
        y = _mixed(x @ random.uniform(0.3, 1, k), basis[:, -1], random.uniform(0.55, 0.88))
        moments = dressed(np.column_stack([x, y]), story, random, skewed=skewed)
        yield Sample((), story.words, _results(moments, _DRAWN_FIGURES))


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    return _results(moments_of(sample), _OWN_FIGURES) if sample.columns else {}


def _distance_from_zero(story: Story) -> float:
    return sum((predictor.range[0] / span(predictor)) ** 2 for predictor in story.variables[:-1])


def _mixed(signal: Numbers, noise: Numbers, share: float) -> Numbers:
    return signal / np.linalg.norm(signal) * np.sqrt(share) + noise * np.sqrt(1 - share)


def _results(moments: Moments, figures: int) -> dict[str, str]:
    n, r, k = moments.n, moments.correlations, len(moments.means) - 1
    inverse = np.linalg.pinv(r[:k, :k])
    tolerances = 1 / inverse.diagonal()
    r2 = r[k, :k] @ inverse @ r[k, :k]
    # X′X with its column of ones, each column scaled to length 1.
    means, spreads = np.append(1, moments.means[:k]), np.sqrt(moments.squares[:k])
    gram = n * np.outer(means, means) + np.pad(r[:k, :k] * np.outer(spreads, spreads), (1, 0))
    eigenvalues = np.linalg.eigvalsh(gram / np.sqrt(np.outer(gram.diagonal(), gram.diagonal())))[::-1]
    sizes = {
        "s": np.sqrt(max(1 - r2, 0) * moments.squares[k] / (n - k - 1)),
        "ss_11": moments.squares[0],
        "raw_ss_11": gram[1, 1],
        "auxiliary_sse": tolerances[0] * moments.squares[0],
    }
    shares = {"r2": r2} | {f"auxiliary_r2_{j}": 1 - value for j, value in enumerate(tolerances, 1)}
    shares |= {f"r_{i + 1}{j + 1}": r[i, j] for i, j in combinations(range(k), 2)}
    del shares["auxiliary_r2_1"]
    return (
        {"n": str(n)}
        | {f"eigenvalue_{j}": with_figures(value, _DRAWN_FIGURES) for j, value in enumerate(eigenvalues, 1)}
        | {name: with_figures(value, figures) for name, value in sizes.items()}
        | {name: f"{value:z.{figures}f}" for name, value in shares.items()}
    )
