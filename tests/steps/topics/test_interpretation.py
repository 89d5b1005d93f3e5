import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from grader.documents.pages.worksheet import worksheet_blocks
from grader.variants.scenarios import bundled_scenarios
from tests.documents.pages.papers import words
from tests.problems import on_file


def test_unit_free_slopes_agree_with_a_fit_on_standard_scores(tmp_path):
    random = np.random.default_rng(1)
    x = np.round(random.normal((10, 0.5), (3, 2), (30, 2)), 1)
    y = np.round(40 + x @ (2, -2.2) + random.normal(0, 3, 30), 1)
    np.savetxt(tmp_path / "own.csv", np.column_stack([x, y]), "%.1f", ",", header="a,b,c", comments="")
    problem = on_file(tmp_path / "own.csv", "interpretation", "c ~ a + b")
    standardized = sm.OLS(stats.zscore(y), stats.zscore(x)).fit().params
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    at_means, higher = fit.predict([[1, *x.mean(axis=0)], [1, *x.mean(axis=0) * (1.01, 1)]])
    expected = {
        "standardized_b1": standardized[0],
        "standardized_b2": standardized[1],
        "most_important": np.abs(standardized).argmax(),
        "elasticity_b1": 100 * (higher / at_means - 1),
        "relative_s": np.sqrt(fit.scale) / y.mean(),
        "intercept_use": 0,
    }
    assert {name: problem.key[name] for name in expected} == pytest.approx(expected, rel=2e-3)


def test_the_implausible_sign_is_the_one_against_the_scenario(drawn):
    effects = {each.label: each.effect for each in bundled_scenarios()["house-prices"].predictors}
    answers = set()
    for problem in drawn("interpretation", 24, form="several-predictors", scenario="house-prices"):
        agree = [(problem.values[f"b{j}"] > 0) == (effects[problem.words[f"x{j}"]] == "rises") for j in (1, 2, 3)]
        assert problem.key["unexpected_sign"] == [*agree, False].index(False)
        answers.add(problem.key["unexpected_sign"])
    assert len(answers) == 4


def test_an_inverted_elasticity_is_named(houses, marks):
    problem = houses("interpretation")
    assert marks(problem, elasticity_b1=0.657) == {"elasticity_b1": "correct"}
    assert marks(problem, elasticity_b1=0.1098 * 286.5 / 1715) == {"elasticity_b1": "elasticity-inverted"}


def test_the_lurking_variable_is_named_beside_the_predictor_that_it_drives(drawn, houses):
    scenario = bundled_scenarios()["house-prices"]
    for problem in drawn("interpretation", 24, form="several-predictors", scenario="house-prices"):
        assert problem.words["x1"] == scenario.predictors[0].label
    assert scenario.lurking in words(worksheet_blocks(problem))
    assert "a third variable" in words(worksheet_blocks(houses("interpretation")))


def test_a_wrong_ratio_is_named_when_it_was_rounded_first(houses, marks):
    # 286.5 / 1715 is cut to 0.167, and 417.7 / 60.19 is rounded to 6.94.
    assert marks(houses("interpretation"), elasticity_b1="0.018337") == {"elasticity_b1": "elasticity-inverted"}
    assert marks(houses("interpretation"), elasticity_b1="0.76201") == {
        "elasticity_b1": "elasticity-and-standardized-confused"
    }
