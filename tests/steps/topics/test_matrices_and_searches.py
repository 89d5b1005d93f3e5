"""Papers worked by hand on fixed numbers, with the verdicts that a teacher would give."""

from collections import Counter
from dataclasses import replace

import pytest

SUMS = {"total": 2200, "1": 1910, "2": 996, "3": 2090, "4": 1570, "12": 565, "13": 1840, "14": 1230, "23": 940}
SUMS |= {"24": 888, "34": 1460, "123": 540, "124": 456, "134": 1170, "234": 827, "1234": 427}


@pytest.fixture
def line(drawn):
    """Σx = 24, Σx² = 92, Σy = 160, Σxy = 360 and Σy² = 4064, so ŷ = 38 − 6x and SSE = 144."""
    (problem,) = drawn("matrix-form", form="inverse")
    data = {"x": "4 3 5 4 0 3 4 1", "y": "23 23 8 8 38 17 11 32"}
    return replace(problem, columns=tuple(replace(c, values=tuple(data[c.role].split())) for c in problem.columns))


@pytest.fixture
def search(drawn):
    def problem(form):
        (other,) = drawn("model-selection", form=form)
        sums = {"ss_total" if name == "total" else f"sse_{name}": str(value) for name, value in SUMS.items()}
        return replace(other, given={**other.given, **sums, "n": "16"})

    return problem


@pytest.mark.parametrize(
    ("part", "value", "mistake"),
    [
        ("c11", 1 / (92 - 24**2 / 7), "correction-n-minus-1"),
        ("b1", (360 - 24 * 160 / 8) / 7 / 20, "variance-for-ss"),
        ("b0", 160 + 6 * 24, "sums-for-means"),
        ("sum_xy", 24 * 160, "multiplied-the-sums"),
    ],
)
def test_a_mistake_in_the_deviations_is_named_in_a_matrix_problem(line, marks, part, value, mistake):
    assert marks(line, **{part: value}) == {part: mistake}


def test_a_slip_in_a_slope_that_was_worked_before_the_intercept_costs_one_mark(line, marks):
    verdicts = marks(line, b1=-6.83, b0=20 + 6.83 * 3)
    assert sorted(verdicts.values()) == ["follow_through", "wrong"]


def test_a_class_does_not_share_one_inverse(drawn):
    inverses = Counter((each.key["sum_x"], each.key["sum_xx"]) for each in drawn("matrix-form", 40, form="inverse"))
    assert max(inverses.values()) <= 12


@pytest.mark.parametrize(
    ("form", "part", "value", "mistake"),
    [
        ("forward", "f_2", (996 - 565) / (565 / 12), "df-counts-y"),
        ("forward", "f_2", (996 - 565) / 565, "f-lacks-df"),
        ("forward", "f_crit_3", 6.554, "alpha-halved"),
        ("forward", "partial_f", (427 / 11) / ((565 - 427) / 2), "f-inverted"),
        ("best-subsets", "s_2", (565 / 14) ** 0.5, "df-n-minus-2"),
    ],
)
def test_a_mistake_in_a_search_is_named(search, marks, form, part, value, mistake):
    assert marks(search(form), **{part: value}) == {part: mistake}


def test_the_size_follows_from_the_students_own_adjusted_r2(search, marks):
    """The key's values are 0.704 for two predictors and 0.741 for three."""
    verdicts = marks(search("best-subsets"), adj_r2_2=0.804, size_by_adj_r2="B")
    assert verdicts == {"adj_r2_2": "wrong", "size_by_adj_r2": "follow_through"}


def test_the_smaller_eigenvalue_is_followed_through(drawn, marks):
    problem = next(each for each in drawn("ridge-and-components", 8) if each.values["r_12"] < 0)
    smaller = 1 + problem.values["r_12"]
    verdicts = marks(problem, eigenvalue=f"{smaller:.4f}", component_share=f"{smaller / 2:.5f}")
    assert verdicts == {"eigenvalue": "negative-correlation-overlooked", "component_share": "follow_through"}
