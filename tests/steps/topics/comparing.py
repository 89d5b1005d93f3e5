"""Fixed, made-up data with several predictors, and ways to set a key or its marks beside outside arithmetic."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from tests.documents.pages.papers import marked
from tests.problems import drawn

RANDOM = np.random.default_rng(7)
X = np.round(20 + 3 * RANDOM.standard_normal((30, 4)) + 4 * RANDOM.standard_normal((30, 1)), 1)
Y = np.round(X @ (2, -1, 0.6, 0) + 3 * RANDOM.standard_normal(30), 1)
SUMS = {"total": 2200, "1": 1910, "2": 996, "3": 2090, "4": 1570, "12": 565, "13": 1840, "14": 1230, "23": 940}
SUMS |= {"24": 888, "34": 1460, "123": 540, "124": 456, "134": 1170, "234": 827, "1234": 427}


def search(form):
    """Model selection on 16 cases with these sums of squares."""
    other = drawn("model-selection", form=form)
    sums = {"ss_total" if name == "total" else f"sse_{name}": str(value) for name, value in SUMS.items()}
    return replace(other, given={**other.given, **sums, "n": "16"})


def ols(y, *x):
    return sm.OLS(y, sm.add_constant(np.column_stack(x))).fit()


def agrees(problem, expected, rel=1e-8):
    assert {name: problem.key[name] for name in expected} == pytest.approx(expected, rel=rel, abs=1e-9)


def picked(problem, name):
    return {
        int(word[1:]) for each in problem.model.quantities[name].chosen(problem.key[name]) for word in each.key.split()
    }


def losses(problem, **typed):
    """The typed parts that lose credit, each with its named mistake."""
    (result,) = marked(problem, **typed)
    lost = (mark for mark in result.marks if mark.part.quantity in typed and mark.score < mark.part.points)
    return {mark.part.quantity: mark.mistake and mark.mistake.id for mark in lost}
