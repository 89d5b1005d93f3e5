import pytest

from grader.documents.model import Preformatted
from grader.documents.pages.answer_workbook import workbook_content
from grader.documents.pages.worksheet import worksheet_blocks
from tests.documents.pages.papers import COVER
from tests.steps.topics.comparing import X, Y, agrees, ols, picked


@pytest.mark.parametrize("form", ["excel", "minitab", "r"])
def test_software_output_agrees_with_statsmodels_and_has_holes(own, form):
    problem, fit = own("software-output", 3, form=form), ols(Y, X[:, :3])
    expected = {"f": fit.fvalue, "adj_r2": fit.rsquared_adj, "ss_residual": fit.ssr, "ss_total": fit.centered_tss}
    agrees(problem, expected | {"n": 30, "t_b1": fit.tvalues[1], "ci_b2_low": fit.conf_int()[2, 0]}, 2e-3)
    agrees(problem, {"se_b0": fit.bse[0]}, 2e-2)
    assert picked(problem, "significant") == {j for j in (1, 2, 3) if fit.pvalues[j] < 0.05}
    (output,) = (block.text for block in worksheet_blocks(problem) if isinstance(block, Preformatted))
    assert all(f"({problem.asked[name].label})" in output for name in ("f", "adj_r2", "se_b0", "t_b1"))
    assert workbook_content([problem], COVER).problems[0].printout == tuple(output.splitlines())


def test_the_choice_of_significant_predictors_follows_the_students_own_t(drawn, marks):
    problems = drawn("software-output", 4, form="excel")
    problem = next(each for each in problems if each.values["t_p_b1"] > 0.05)
    also = [letter for letter, j in (("B", 2), ("C", 3)) if problem.values[f"t_p_b{j}"] < 0.05]
    typed = marks(problem, t_b1="7.77", significant=", ".join(["A", *also]))
    assert typed == {"t_b1": "wrong", "significant": "follow_through"}


def test_overlooking_a_negative_t_is_named(drawn, marks):
    def significant(problem, sign):
        values = problem.values
        return [j for j in (1, 2, 3) if values[f"t_p_b{j}"] < 0.05 and sign * values[f"b{j}"] > 0]

    problem = next(each for each in drawn("software-output", 12, form="excel") if significant(each, -1))
    typed = ", ".join("ABC"[j - 1] for j in significant(problem, 1)) or "none"
    assert marks(problem, significant=typed) == {"significant": "signed-t-compared"}


def test_an_overlooked_exponent_is_named(drawn, marks):
    problem = next(each for each in drawn("software-output", 12, form="excel") if "e" in each.given["f_p"])
    found = marks(problem, f_p_read=problem.given["f_p"].partition("e")[0], f_decision="B")
    assert found["f_p_read"] == "exponent-ignored"
