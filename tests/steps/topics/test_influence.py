from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from grader.documents.pages.exhibits import exhibit_block
from grader.documents.plot_marks import Trace
from tests.documents.pages.papers import marked


def test_measures_agree_with_statsmodels(drawn, houses):
    for problem in (*drawn("residuals", 30), houses("residuals")):
        measures = sm.OLS(problem.values["y"], sm.add_constant(problem.values["x"])).fit().get_influence()
        expected = {
            "residual": measures.resid,
            "leverage": measures.hat_matrix_diag,
            "standardized": measures.resid_studentized_internal,
            "cook": measures.cooks_distance[0],
        }
        for case in "ab":
            row = int(problem.given[f"row_{case}"]) - 1
            for name, column in expected.items():
                # The sheet gives the line to four figures.
                assert problem.key[f"{name}_{case}"] == pytest.approx(column[row], rel=0.03)


def test_every_kind_of_case_is_drawn(drawn):
    kinds = {
        tuple(option.key for option in problem.model.quantities[name].chosen(problem.key[name]))
        for problem in drawn("residuals", 30)
        for name in ("flags_a", "flags_b")
    }
    influential = ("high leverage", "influential")
    assert kinds == {(), ("outlier",), ("high leverage",), influential, ("outlier", *influential)}


def test_the_plotted_line_without_a_case_is_the_refitted_line(drawn):
    problem = drawn("residuals", 30)[0]
    plot = exhibit_block(problem.model.exhibits["refits"], problem, worked=True)
    lines = {mark.name: mark for mark in plot.marks if isinstance(mark, Trace)}
    for case in "ab":
        line, row = lines[f"Without {case.upper()}"], int(problem.given[f"row_{case}"]) - 1
        refit = np.polyfit(*(np.delete(problem.values[name], row) for name in "xy"), 1)
        assert line.y == pytest.approx(np.polyval(refit, line.x), rel=5e-3)


def test_a_reversed_residual_costs_one_mark(drawn):
    problem = drawn("residuals", 30)[0]
    typed = {name: f"{-problem.key[name]:.4g}" for name in ("residual_a", "standardized_a")}
    typed |= {name: f"{problem.key[name]:.4g}" for name in ("fitted_a", "leverage_a", "cook_a")}
    marks = marked(problem, **typed)[0].marks[:5]
    assert [mark.verdict for mark in marks] == ["correct", "wrong", "correct", "follow_through", "correct"]
    assert marks[1].mistake.id == "residual-reversed"


def _case_b(houses, **values):
    """The houses, with case B in row 8: e = −43.18, h = 0.4438, r = −1.401 and D = 0.783 by statsmodels."""
    problem = houses("residuals")
    return replace(problem, given={**problem.given, "row_a": "7", "row_b": "8", **values})


def test_the_action_follows_from_the_students_own_flags(houses, marks):
    problem = _case_b(houses, s="25")
    typed = {"standardized_b": "-2.316", "cook_b": "2.140", "flags_b": "B", "action_b": "keep"}
    assert marks(problem, **typed)["action_b"] == "follow_through"
    assert marks(problem, **typed | {"action_b": "look for a cause"})["action_b"] == "wrong"


def test_a_negative_outlier_that_is_overlooked_is_named_once(drawn, marks):
    problem = next(each for each in drawn("residuals", 30) if each.key["standardized_a"] < -2 < -2 * each.key["cook_a"])
    numbers = {name: problem.key[name] for name in ("leverage_a", "standardized_a", "cook_a")}
    assert marks(problem, **numbers, action_a="keep")["action_a"] == "signed-residual-compared"
    found = marks(problem, **numbers, flags_a="none", action_a="keep")
    assert (found["flags_a"], found["action_a"]) == ("signed-residual-compared", "follow_through")


def test_cooks_distance_from_the_residual_over_s_has_one_name(houses, marks):
    problem = _case_b(houses)
    assert marks(problem, cook_b="0.783") == {"cook_b": "correct"}
    for shown in ({}, {"standardized_b": "-1.401"}):
        assert marks(problem, cook_b="0.4355", **shown)["cook_b"] == "standardized-by-s-alone"


def test_a_slope_copied_with_the_wrong_sign_costs_one_mark(houses, marks):
    # 98.25 − 0.1098 × 2350, and the same at 2450.
    assert marks(_case_b(houses), fitted_a="-159.78", fitted_b="-170.76") == {
        "fitted_a": "wrong",
        "fitted_b": "follow_through",
    }


@pytest.mark.parametrize("cook", ["0.7831", "0.783"])
def test_an_action_against_the_students_own_measures_is_wrong(houses, marks, cook):
    typed = {"fitted_b": "269.01", "standardized_b": "-1.401", "cook_b": cook, "flags_b": "B"}
    assert marks(_case_b(houses), **typed, action_b="report both fits")["action_b"] == "wrong"
