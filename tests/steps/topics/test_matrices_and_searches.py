"""Papers worked by hand on fixed numbers, with the verdicts that a teacher would give."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.documents.pages.papers import marked

SUMS = {"total": 2200, "1": 1910, "2": 996, "3": 2090, "4": 1570, "12": 565, "13": 1840, "14": 1230, "23": 940}
SUMS |= {"24": 888, "34": 1460, "123": 540, "124": 456, "134": 1170, "234": 827, "1234": 427}


def losses(problem, **typed):
    """The typed parts that lose credit, each with its named mistake."""
    (result,) = marked(problem, **typed)
    lost = (mark for mark in result.marks if mark.part.quantity in typed and mark.score < mark.part.points)
    return {mark.part.quantity: mark.mistake and mark.mistake.id for mark in lost}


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


def test_swapped_degrees_at_every_step_cost_one_mark(search):
    lost = losses(search("forward"), f_crit_3="243.9", decision_3="B", final="none", partial_f_crit="3.982")
    assert lost == {"f_crit_3": "f-df-swapped"}


def test_a_misread_sum_that_changes_a_pick_costs_one_mark(search):
    """With 288 for 888, x2 and x4 look the best pair."""
    assert list(losses(search("best-subsets"), best_2="E", r2_2="0.8691")) == ["best_2"]


def test_wrong_degrees_are_named_in_an_f_worked_from_r2(search):
    r2_reduced, r2_full = 0.7432, 0.8059
    f = (r2_full - r2_reduced) / 2 / ((1 - r2_full) / 15)
    assert losses(search("forward"), partial_f=f"{f:.4f}") == {"partial_f": "df-n-minus-1"}
