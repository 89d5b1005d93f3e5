import pytest
import statsmodels.api as sm

from grader.errors import InputError


def test_the_key_agrees_with_statsmodels(drawn):
    for problem in drawn("through-origin", 12):
        fit = sm.OLS(problem.values["y"], problem.values["x"]).fit()
        test = fit.t_test(([1], problem.values["b1_null"]))
        expected = {
            "b1": fit.params[0],
            "se_b1": fit.bse[0],
            "ss_residual": fit.ssr,
            "df_residual": fit.df_resid,
            "r2": fit.rsquared,
            "slope_t": test.tvalue.item(),
            "slope_decision": int(test.pvalue > 0.05),
            **dict(zip(("ci_b1_low", "ci_b1_high"), fit.conf_int()[0], strict=True)),
        }
        assert {name: problem.key[name] for name in expected} == pytest.approx(expected)


def test_habits_from_the_line_with_an_intercept_are_named(drawn, marks):
    (problem,) = drawn("through-origin")
    x, y = problem.values["x"], problem.values["y"]
    slope = sm.OLS(y, sm.add_constant(x)).fit().params[1]
    assert marks(problem, b1=slope, prediction=slope * problem.values["x_new"]) == {
        "b1": "origin-centred-sums",
        "prediction": "follow_through",
    }
    assert marks(problem, df_residual=6, t_crit=2.447) == {
        "df_residual": "df-n-minus-2",
        "t_crit": "follow_through",
    }


def test_a_story_that_does_not_start_from_zero_is_refused(drawn):
    with pytest.raises(InputError, match="starts from zero"):
        drawn("through-origin", scenario="house-prices")
