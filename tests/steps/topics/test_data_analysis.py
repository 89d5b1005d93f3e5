import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

BENDS = (np.positive, np.log, np.square)


def ols(problem, bend=None):
    """With no bend, the first predictor is left out."""
    x1, *others = (problem.values[f"x{j}"] for j in (1, 2, 3))
    return sm.OLS(problem.values["y"], sm.add_constant(np.column_stack([bend(x1), *others] if bend else others))).fit()


def best_first(problem):
    return sorted((ols(problem, bend) for bend in BENDS), key=lambda fit: fit.ssr)


def test_the_f_test_without_the_first_predictor_goes_both_ways(drawn):
    decisions = set()
    for problem in drawn("data-analysis", 8):
        fit = ols(problem)
        expected = (fit.fvalue, fit.f_pvalue, stats.f.isf(0.05, fit.df_model, fit.df_resid), int(fit.f_pvalue > 0.05))
        assert [problem.key[f"others_{name}"] for name in ("f", "p", "crit", "decision")] == pytest.approx(expected)
        decisions.add(int(problem.key["others_decision"]))
    assert decisions == {0, 1}


def test_misread_output_is_named(drawn, marks):
    problem = next(each for each in drawn("data-analysis", 8) if each.key["r_x1"] < 0)
    fit = best_first(problem)[0]
    r = stats.pearsonr(problem.values["x1"], problem.values["y"]).statistic
    assert marks(problem, r_x1=-r) == {"r_x1": "r-sign-lost"}
    assert marks(problem, t_b3=fit.tvalues[0]) == {"t_b3": "t-of-intercept"}
    assert marks(problem, others_f=fit.fvalue) == {"others_f": "f-of-full-model"}


def test_a_wrong_form_costs_one_mark_where_the_form_is_not_asked_for(drawn, marks):
    (problem,) = drawn("data-analysis", ask=("b1", "s", "f"))
    fit = best_first(problem)[1]
    assert marks(problem, b1=fit.params[1], s=fit.scale**0.5, f=fit.fvalue) == {
        "b1": "form-not-the-best",
        "s": "follow_through",
        "f": "follow_through",
    }


def test_r_squared_may_come_from_truncated_sums(drawn, marks):
    def cut(value):
        place = 10 ** (np.floor(np.log10(value)) - 2)
        return np.floor(value / place) * place

    for problem in drawn("data-analysis", 8):
        fit = best_first(problem)[0]
        total = cut(fit.centered_tss)
        assert marks(problem, r2=f"{cut(cut(total - cut(fit.ssr)) / total):.3f}") == {"r2": "correct"}
