from collections import Counter
from dataclasses import replace

import pytest

from tests.steps.topics.comparing import agrees, losses, ols


@pytest.fixture
def line(drawn):
    """Σx = 24, Σx² = 92, Σy = 160, Σxy = 360 and Σy² = 4064, so ŷ = 38 − 6x and SSE = 144."""
    (problem,) = drawn("matrix-form", form="inverse")
    data = {"x": "4 3 5 4 0 3 4 1", "y": "23 23 8 8 38 17 11 32"}
    return replace(problem, columns=tuple(replace(c, values=tuple(data[c.role].split())) for c in problem.columns))


@pytest.mark.parametrize("form", ["inverse", "normal-equations"])
def test_matrices_agree_with_statsmodels_and_give_short_coefficients(drawn, form):
    for problem in drawn("matrix-form", 8, form=form):
        fit = ols(problem.values["y"], *(problem.values[column.role] for column in problem.columns[:-1]))
        expected = {f"b{j}": value for j, value in enumerate(fit.params)}
        expected |= {"var_b1": fit.cov_params()[1, 1], "c11": fit.normalized_cov_params[1, 1], "se_b1": fit.bse[1]}
        agrees(problem, expected | ({"cov_b": fit.cov_params()[0, 1]} if form == "inverse" else {"r2": fit.rsquared}))
        assert fit.params == pytest.approx([float(f"{value:.4g}") for value in fit.params])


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


def test_a_swapped_diagonal_costs_one_mark_even_where_it_gives_one_figure(line):
    lost = losses(line, determinant="160", c00="0.05", c01="-0.15", c11="0.575")
    assert lost == {"c00": "inverse-diagonal-not-swapped"}


def test_a_whole_number_that_follows_exactly_is_not_imprecise(line):
    assert len(losses(line, b0="74", b1="-18")) == 1


def test_a_miscopied_x_costs_one_mark_however_far_the_later_answers_drift(line):
    """The first x is read as 5, and every product is rounded to three figures."""
    totals = {"sum_x": "25", "sum_xx": "101", "sum_y": "160", "sum_xy": "383", "sum_yy": "4064", "determinant": "183"}
    inverse = {"c00": "0.552", "c01": "-0.137", "c11": "0.0437", "b0": "35.8", "b1": "-5.20"}
    assert list(losses(line, **totals, **inverse, ss_residual="324", ms_residual="54.0", var_b1="2.36")) == ["sum_x"]
