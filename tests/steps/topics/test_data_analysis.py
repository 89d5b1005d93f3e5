import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

from grader.documents.model import Table
from grader.documents.pages.answer_workbook import workbook_content
from grader.documents.pages.worksheet import worksheet_blocks
from grader.errors import InputError
from tests.documents.pages.papers import COVER
from tests.steps.topics.comparing import X, agrees, losses, ols

BENDS = (np.positive, np.log, np.square)


def fitted(problem, bend=None):
    """With no bend, the first predictor is left out."""
    x1, *others = (problem.values[f"x{j}"] for j in (1, 2, 3))
    return ols(problem.values["y"], *([bend(x1), *others] if bend else others))


def best_first(problem):
    return sorted((fitted(problem, bend) for bend in BENDS), key=lambda fit: fit.ssr)


def test_the_f_test_without_the_first_predictor_goes_both_ways(drawn):
    decisions = set()
    for problem in drawn("data-analysis", 8):
        fit = fitted(problem)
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


def test_data_analysis_agrees_with_statsmodels(drawn):
    for problem in drawn("data-analysis", 4):
        bend = min(BENDS, key=lambda bend: fitted(problem, bend).ssr)
        fit, new = fitted(problem, bend), [problem.values[f"x{j}_new"] for j in (1, 2, 3)]
        expected = {f"b{j}": value for j, value in enumerate(fit.params)}
        expected |= {"f": fit.fvalue, "t_p_b3": fit.pvalues[3], "worst_row": np.abs(fit.resid).argmax() + 1}
        expected["prediction"] = fit.params @ [1, bend(new[0]), *new[1:]]
        expected["largest_vif"] = max(variance_inflation_factor(fit.model.exog, j) for j in (1, 2, 3))
        agrees(problem, expected | {"r_x1": stats.pearsonr(problem.values["x1"], problem.values["y"]).statistic})


def test_an_analysis_of_the_wrong_form_costs_one_mark(drawn):
    (problem,) = drawn("data-analysis")
    wrong = (int(problem.key["form"]) + 1) % 3
    fit = fitted(problem, BENDS[wrong])
    numbers = {"b0": fit.params[0], "b1": fit.params[1], "r2": fit.rsquared, "f": fit.fvalue}
    typed = {name: f"{value:.5g}" for name, value in numbers.items()}
    assert list(losses(problem, form="ABC"[wrong], **typed)) == ["form"]


@pytest.mark.parametrize("typed", ["< 2.2e-16", "0", "0.000"])
def test_a_tiny_p_value_may_be_copied_as_programs_print_it(drawn, marks, typed):
    assert marks(drawn("data-analysis", ask=("f_p",))[0], f_p=typed) == {"f_p": "correct"}


def test_long_data_is_in_the_workbook_and_not_on_the_worksheet(drawn):
    (problem,) = drawn("data-analysis")
    (table,) = (block for block in worksheet_blocks(problem) if isinstance(block, Table))
    data = workbook_content([problem], COVER).problems[0].data
    assert len(table.rows) == 6
    assert data.header == tuple(column.name for column in problem.columns)
    assert tuple(zip(*data.rows, strict=True)) == tuple(column.values for column in problem.columns)


def test_a_first_predictor_with_no_logarithm_is_refused(own):
    with pytest.raises(InputError, match="'a' is not always above zero"):
        own("data-analysis", 3, X - 20)
