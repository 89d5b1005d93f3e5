import math
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.polynomial import Polynomial

from grader.errors import InputError
from tests.problems import on_file

GIVEN_ROUNDED = 5e-3
"""The key starts from summaries with four figures, and the references from the data."""


def assert_key(problem, **expected):
    assert {name: problem.key[name] for name in expected} == pytest.approx(expected, rel=GIVEN_ROUNDED)


def test_the_parabola_agrees_with_numpy(drawn):
    for problem in drawn("curves", 8, form="quadratic"):
        x, y, at = (problem.values[name] for name in ("x", "y", "x_new"))
        curve = Polynomial.fit(x, y, 2)
        (turn,) = curve.deriv().roots()
        assert x.min() < turn < x.max()
        assert_key(problem, prediction=curve(at), local_slope=curve.deriv()(at), turning_point=turn)
        assert_key(problem, turning_height=curve(turn), turning_kind=int(curve(turn) < curve(turn + 1)))


def test_the_cubic_agrees_with_numpy_and_statsmodels(drawn):
    for problem in drawn("curves", 8, form="cubic"):
        x, y, at = (problem.values[name] for name in ("x", "y", "x_new"))
        curve, fit = Polynomial.fit(x, y, 3), sm.OLS(y, np.vander(x, 4)).fit()
        assert_key(problem, prediction=curve(at), local_slope=curve.deriv()(at), inflection=curve.deriv(2).roots()[0])
        assert_key(problem, cubic_t=fit.tvalues[0], df_residual=fit.df_resid, cubic_decision=int(fit.pvalues[0] > 0.05))


@pytest.mark.parametrize("form", ["log-x", "log-y", "log-log"])
def test_effects_are_differences_between_predictions(drawn, form):
    into_x = np.asarray if form == "log-y" else np.log
    into_y, back = (np.asarray, np.asarray) if form == "log-x" else (np.log, np.exp)
    for problem in drawn("curves", 6, form=form):
        given = problem.values
        line = Polynomial.fit(into_x(given["x"]), into_y(given["y"]), 1)
        at = given["x_new"]
        later = at + given["x_step"] if form == "log-y" else at * (1 + given["percent_step"] / 100)
        before, after = back(line(into_x([at, later])))
        change = after - before if form == "log-x" else 100 * (after / before - 1)
        assert_key(problem, prediction=before, exact_effect=change)


def test_mistakes_with_logarithms_are_named(drawn, marks):
    (problem,) = drawn("curves", form="log-y")
    slope, step, logarithm = problem.key["b1"], problem.values["x_step"], problem.key["log_prediction"]
    assert marks(problem, exact_effect=f"{100 * math.expm1(slope * step):.3g}%") == {"exact_effect": "correct"}
    assert marks(problem, exact_effect=100 * slope * step) == {"exact_effect": "percent-approximated"}
    assert marks(problem, small_effect=slope) == {"small_effect": "percent-factor-of-100"}
    assert marks(problem, prediction=f"{logarithm:.4f}") == {"prediction": "not-back-transformed"}
    assert marks(problem, prediction=10**logarithm) == {"prediction": "log-base-10"}


def test_a_turning_point_without_the_two_is_named_and_followed(drawn, marks):
    (problem,) = drawn("curves", form="quadratic")
    turn = -problem.key["b1"] / problem.key["b2"]
    assert marks(problem, turning_u=turn, turning_point=problem.values["centre"] + turn) == {
        "turning_u": "derivative-lacks-factor",
        "turning_point": "follow_through",
    }


@pytest.mark.parametrize(("form", "message"), [("log-x", "a has a value of zero or less"), ("cubic", "needs 5 rows")])
def test_own_data_that_the_model_cannot_take_is_refused(tmp_path, form, message):
    (tmp_path / "own.csv").write_text("a,b\n0,2\n1,5\n2,6\n3,9\n")
    with pytest.raises(InputError, match=message):
        on_file(tmp_path / "own.csv", "curves", "b ~ a", form=form)


def test_a_cubic_through_four_points_is_refused(drawn):
    with pytest.raises(InputError, match="needs 5 rows"):
        drawn("curves", form="cubic", n=4)


def test_a_line_in_logarithms_has_the_mistakes_of_any_line(drawn, marks):
    (problem,) = drawn("curves", form="log-log")
    summaries = {"mean_u": "2.5", "mean_v": "4.1", "ss_uu": "8", "ss_uv": "3", "ss_vv": "1.3"}
    problem = replace(problem, given=problem.given | summaries)
    assert marks(problem, b1="2.667") == {"b1": "slope-inverted"}
    assert marks(problem, b1="0.375", b0="5.0375")["b0"] == "intercept-sign"
    assert marks(problem, b1="0.375", b0="0.9625")["b0"] == "means-swapped"
