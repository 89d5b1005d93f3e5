import numpy as np
import pytest

from tests.documents.pages.papers import marked
from tests.problems import on_file
from tests.steps.topics.comparing import X, Y


@pytest.fixture(scope="session")
def marks():
    """`marks(problem, **typed)` gives each typed part's named mistake, or else its verdict."""

    def mark(problem, **typed):
        texts = {name: value if isinstance(value, str) else f"{value:.4g}" for name, value in typed.items()}
        (result,) = marked(problem, **texts)
        given = (each for each in result.marks if each.part.quantity in typed)
        return {each.part.quantity: each.mistake.id if each.mistake else each.verdict.value for each in given}

    return mark


@pytest.fixture
def own(tmp_path):
    """`own(exercise, k)` sets it on the first k columns of the shared sample."""

    def problem(exercise, k, x=X, **settings):
        np.savetxt(tmp_path / "own.csv", np.column_stack([x, Y]), "%.1f", ",", header="a,b,c,d,y", comments="")
        return on_file(tmp_path / "own.csv", exercise, f"y ~ {' + '.join('abcd'[:k])}", **settings)

    return problem
