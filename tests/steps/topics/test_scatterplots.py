from dataclasses import replace

import pytest


@pytest.fixture(scope="module")
def problem(drawn):
    (problem,) = drawn("scatterplots")
    rs = {"r_a": "0.54", "r_b": "-0.82", "r_c": "-0.31", "r_d": "0.96"}
    falls = {"a_falls": "0", "b_falls": "1", "c_falls": "1", "d_falls": "0"}
    stated = {"r_first": "0.54", "r_second": "-0.31", "r2_highest": "0.92", "true_plot_r2": "3"}
    return replace(problem, given=problem.given | rs | falls | stated)


def test_a_miscopied_correlation_costs_one_mark(problem, marks):
    assert set(marks(problem, plot_r_second="C", r2_of_second="0.0961").values()) == {"correct"}
    assert marks(problem, plot_r_second="B", r2_of_second="0.504") == {
        "plot_r_second": "follow_through",
        "r2_of_second": "wrong",
    }
    assert set(marks(problem, plot_r_second="D", r2_of_second="0.102").values()) == {"wrong"}


def test_the_sign_of_r_follows_from_the_plot_that_was_chosen(problem, marks):
    assert marks(problem, plot_r2="B", r_of_best="-0.959") == {"plot_r2": "wrong", "r_of_best": "follow_through"}
    assert marks(problem, plot_r2="D", r_of_best="-0.959") == {"plot_r2": "correct", "r_of_best": "wrong"}
    falling = replace(problem, given=problem.given | {"r_d": "-0.96", "d_falls": "1"})
    assert marks(falling, r_of_best="0.959") == {"r_of_best": "r-sign-lost"}


def test_a_named_mistake_in_r_squared_excuses_no_plot(problem, marks):
    assert marks(problem, plot_r_second="B", r2_of_second="0.55678") == {
        "plot_r_second": "wrong",
        "r2_of_second": "r-and-r2-confused",
    }
