from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm

from grader.errors import InputError
from tests.documents.pages.papers import marked
from tests.problems import on_file


@pytest.mark.parametrize(("form", "groups"), [("two-groups", 2), ("three-groups", 3)])
def test_each_line_is_that_groups_own_fit_and_the_test_agrees_with_statsmodels(drawn, form, groups):
    for problem in drawn("dummy-variables", 6, form=form):
        x, y, category = (problem.values[name] for name in ("x", "y", "category"))
        for group in range(groups):
            slope, intercept = np.polyfit(x[category == group], y[category == group], 1)
            assert problem.key[f"slope_{group}"] == pytest.approx(slope, rel=5e-3)
            assert problem.key[f"intercept_{group}"] == pytest.approx(intercept, rel=5e-3)
        levels = np.eye(groups)[category.astype(int)]
        full, parallel = (sm.OLS(y, np.column_stack([levels, slopes])).fit() for slopes in (levels * x[:, None], x))
        f, p, _ = full.compare_f_test(parallel)
        ours = problem.key["interaction_f"] if groups == 3 else problem.key["interaction_t"] ** 2
        assert ours == pytest.approx(f, rel=0.02)
        assert problem.key["df_residual"] == full.df_resid
        assert problem.key["interaction_decision"] == (p > 0.05)


def test_lines_at_fixed_values_follow_the_whole_equation(drawn):
    for problem in drawn("dummy-variables", 4, form="two-numbers"):
        given, key = problem.values, problem.key
        surface = [[given["b0"], given["b2"]], [given["b1"], given["b3"]]]
        x, z = given["x_new"], given["z_high_value"]
        here, above = (np.polynomial.polynomial.polyval2d(x, each, surface) for each in (z, z + 1))
        assert key["intercept_2"] + key["slope_2"] * x == pytest.approx(here)
        assert key["slope_of_z"] == pytest.approx(above - here)


def test_mistakes_with_dummies_are_named(drawn, marks):
    (problem,) = drawn("dummy-variables", form="two-groups")
    b0, b1, b2, b3 = (problem.values[f"b{j}"] for j in range(4))
    assert marks(problem, line_1=f"y = {b0 + b2:.5g} {b1 + b3:+.5g}x") == {"line_1": "correct"}
    assert marks(problem, line_1=f"y = {b2} {b1 + b3:+.5g}x") == {"line_1": "shift-read-as-level"}
    assert marks(problem, line_1=f"y = {b0 + b2:.5g} {b1:+}x", prediction=b0 + b2 + b1 * problem.values["x_new"]) == {
        "line_1": "interaction-ignored",
        "prediction": "follow_through",
    }
    assert marks(problem, dummies_needed=problem.values["categories"]) == {"dummies_needed": "dummy-for-each-category"}
    assert marks(problem, dummies_needed=1) == {"dummies_needed": "one-dummy-for-all"}


def test_own_data_is_refused(tmp_path):
    (tmp_path / "own.csv").write_text("a,b,c\n1,2,3\n2,5,4\n3,1,9\n4,4,7\n5,3,12\n6,7,11\n")
    with pytest.raises(InputError, match="draws its own groups"):
        on_file(tmp_path / "own.csv", "dummy-variables", "c ~ a * b")


def test_a_gap_may_come_from_two_rounded_predictions(drawn, marks):
    (problem,) = drawn("dummy-variables", form="two-groups")
    printed = {"b0": "24.52", "b1": "-0.3067", "b2": "-3.378", "b3": "-0.1202", "x_new": "10"}
    problem = replace(problem, given=problem.given | printed)
    typed = {"line_0": "y = 24.5 - 0.307x", "line_1": "y = 21.1 - 0.427x", "prediction": "16.8", "gap": "-4.70"}
    assert set(marks(problem, **typed).values()) == {"correct"}
    for without_intercept in ("-7.647", "-4.269"):
        assert marks(problem, prediction=without_intercept) == {"prediction": "intercept-omitted"}


def test_an_interaction_counted_as_one_term_costs_one_mark(drawn, marks):
    (problem,) = drawn("dummy-variables", form="three-groups")
    problem = replace(problem, given=problem.given | {"n": "30", "ss_residual": "120", "ss_residual_parallel": "161"})
    assert marks(problem, interaction_f="4.10", f_crit="3.40") == {"interaction_f": "correct", "f_crit": "correct"}
    assert marks(problem, interaction_f="8.20", f_crit="3.40")["interaction_f"] == "partial-f-omits-q"
    assert marks(problem, f_crit="4.26") == {"f_crit": "interaction-counted-once"}
    assert marks(problem, interaction_f="8.20", f_crit="4.26")["f_crit"] != "wrong"


def test_the_same_mistake_in_two_lines_costs_one_mark(drawn, marks):
    (problem,) = drawn("dummy-variables", form="three-groups")
    printed = {"b0": "64.58", "b1": "0.5609", "b2": "-18.45", "b3": "-26.25", "b4": "-0.09870", "b5": "0.1153"}
    problem = replace(problem, given=problem.given | printed)
    (paper,) = marked(problem, line_1="y = 46.13 - 0.09870x", line_2="y = 38.33 + 0.1153x")
    found = [(mark.verdict, mark.mistake.id) for mark in paper.marks if mark.given]
    assert found == [("wrong", "shift-read-as-level"), ("follow_through", "shift-read-as-level")]

    (problem,) = drawn("dummy-variables", form="two-numbers")
    printed = {"b0": "88.66", "b1": "-14.86", "b2": "1.425", "b3": "1.081", "z_low_value": "5", "z_high_value": "8"}
    problem = replace(problem, given=problem.given | printed)
    assert marks(problem, line_1="y = 95.8 - 14.9x", line_2="y = 100 - 14.9x")["line_1"] == "interaction-ignored"
