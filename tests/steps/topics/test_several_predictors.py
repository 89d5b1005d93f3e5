"""Software output, matrices, collinearity, selection, shrinkage and data analysis, against outside arithmetic."""

from itertools import combinations

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

from grader.documents.model import Preformatted, Table
from grader.documents.pages.answer_workbook import workbook_content
from grader.documents.pages.worksheet import worksheet_blocks
from grader.errors import InputError
from grader.marking.marks import Verdict
from grader.variants.drawing import draw_problems
from grader.variants.recipe import prepare
from grader.variants.spec import ProblemSpec
from tests.documents.pages.papers import COVER, marked

RANDOM = np.random.default_rng(7)
X = np.round(20 + 3 * RANDOM.standard_normal((30, 4)) + 4 * RANDOM.standard_normal((30, 1)), 1)
Y = np.round(X @ (2, -1, 0.6, 0) + 3 * RANDOM.standard_normal(30), 1)


@pytest.fixture
def own(tmp_path):
    def problem(exercise, k, x=X, **settings):
        np.savetxt(tmp_path / "own.csv", np.column_stack([x, Y]), "%.1f", ",", header="a,b,c,d,y", comments="")
        spec = ProblemSpec(exercise=exercise, data="own.csv", formula=f"y ~ {' + '.join('abcd'[:k])}", **settings)
        return draw_problems([prepare(spec, tmp_path)], "tests", "s1")[0]

    return problem


def ols(y, *x):
    return sm.OLS(y, sm.add_constant(np.column_stack(x))).fit()


def agrees(problem, expected, rel=1e-8):
    assert {name: problem.key[name] for name in expected} == pytest.approx(expected, rel=rel, abs=1e-9)


def picked(problem, name):
    return {
        int(word[1:]) for each in problem.model.quantities[name].chosen(problem.key[name]) for word in each.key.split()
    }


def marks_of(problem, **typed):
    (result,) = marked(problem, **{name: v if isinstance(v, str) else f"{v:.5g}" for name, v in typed.items()})
    return {mark.part.quantity: mark for mark in result.marks}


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


@pytest.mark.parametrize("form", ["inverse", "normal-equations"])
def test_matrices_agree_with_statsmodels_and_give_short_coefficients(drawn, form):
    for problem in drawn("matrix-form", 8, form=form):
        fit = ols(problem.values["y"], *(problem.values[column.role] for column in problem.columns[:-1]))
        expected = {f"b{j}": value for j, value in enumerate(fit.params)}
        expected |= {"var_b1": fit.cov_params()[1, 1], "c11": fit.normalized_cov_params[1, 1], "se_b1": fit.bse[1]}
        agrees(problem, expected | ({"cov_b": fit.cov_params()[0, 1]} if form == "inverse" else {"r2": fit.rsquared}))
        assert fit.params == pytest.approx([float(f"{value:.4g}") for value in fit.params])


def test_collinearity_agrees_with_statsmodels(own):
    design = sm.add_constant(X)
    expected = {f"vif_{j}": variance_inflation_factor(design, j) for j in (1, 2, 3, 4)} | {"se_b1": ols(Y, X).bse[1]}
    problem = own("multicollinearity", 4)
    agrees(problem, expected, 2e-4)
    agrees(problem, {"condition_number": np.linalg.cond(design / np.linalg.norm(design, axis=0))}, 5e-3)


def test_shrinkage_agrees_with_numpy(own):
    for sign in (1, -1):
        x = X * (1, sign, 1, 1)
        problem = own("ridge-and-components", 2, x, given={"penalty": 0.2})
        z, target = stats.zscore(x[:, :2]) / 30**0.5, stats.zscore(Y) / 30**0.5
        ridge = np.linalg.solve(z.T @ z + 0.2 * np.eye(2), z.T @ target)
        slopes = ridge * Y.std() / x[:, :2].std(axis=0)
        weights = np.linalg.eigh(z.T @ z)[1][:, -1]
        first = ols(target, z @ weights)
        expected = {"ridge_1": ridge[0], "ridge_b2": slopes[1], "ridge_b0": Y.mean() - slopes @ x[:, :2].mean(axis=0)}
        expected |= {"pc_2": first.params[1] * weights[1], "pc_r2": first.rsquared, "r2": ols(Y, x[:, :2]).rsquared}
        agrees(problem, expected, 1e-3)


def sse(problem, subset):
    return problem.values[f"sse_{''.join(map(str, sorted(subset)))}" if subset else "ss_total"]


def p_of(problem, larger, j):
    df = problem.values["n"] - len(larger) - 1
    return stats.f.sf((sse(problem, larger - {j}) / sse(problem, larger) - 1) * df, 1, df)


def searched(problem, held, enter, remove, moves=9):
    for _ in range(moves):
        leaving = [(p, j) for j in held if (p := p_of(problem, held, j)) > remove]
        entering = [(p, j) for j in {1, 2, 3, 4} - held if (p := p_of(problem, held | {j}, j)) < enter]
        if leaving or entering:
            held = held ^ {max(leaving)[1] if leaving else min(entering)[1]}
    return held


@pytest.mark.parametrize(
    ("form", "start", "enter", "remove"),
    [("forward", set(), 0.05, 1), ("backward", {1, 2, 3, 4}, 0, 0.1), ("stepwise", set(), 0.05, 0.1)],
)
def test_searches_end_where_p_values_lead(drawn, form, start, enter, remove):
    sizes = set()
    for problem in drawn("model-selection", 10, form=form):
        end = searched(problem, start, enter, remove, 4 if form == "stepwise" else 9)
        if form == "stepwise" and len(end) == 4:
            end = searched(problem, start, enter, remove, 3)
        assert picked(problem, "final") == end
        sizes.add(len(end))
    assert len(sizes) > 1


def test_best_subsets_and_the_partial_test_agree_with_statsmodels(own):
    problem, full = own("model-selection", 4, form="best-subsets"), ols(Y, X)
    pair = min(combinations(range(4), 2), key=lambda pair: ols(Y, X[:, pair]).ssr)
    best = ols(Y, X[:, pair])
    assert picked(problem, "best_2") == {j + 1 for j in pair}
    expected = {"adj_r2_2": best.rsquared_adj, "s_2": best.scale**0.5, "cp_2": best.ssr / full.scale - 30 + 6}
    agrees(problem, expected | {"partial_f": full.compare_f_test(ols(Y, X[:, :2]))[0]}, 1e-4)


def test_searches_by_improvement_take_the_greatest_and_the_least_gain(drawn):
    for problem in drawn("model-selection", 8, form="r2-improvement"):
        best, _, next_worst, worst = sorted((1, 2, 3, 4), key=lambda j: sse(problem, {j}))
        added = sorted(({best, j} for j in (1, 2, 3, 4) if j != best), key=lambda pair: sse(problem, pair))
        near = (set(pair) for pair in combinations((1, 2, 3, 4), 2) if added[0] & set(pair))
        expected = {"maxr_added": added[0], "maxr_swapped": min(near, key=lambda pair: sse(problem, pair))}
        expected |= {"minr_first": {worst}, "minr_swapped": {next_worst}, "minr_added": added[-1]}
        assert {name: picked(problem, name) for name in expected} == expected


def test_a_search_is_followed_from_a_wrong_first_pick(drawn):
    (problem,) = drawn("model-selection", form="forward")
    first = max((1, 2, 3, 4), key=lambda j: sse(problem, {j}))
    second = min({1, 2, 3, 4} - {first}, key=lambda j: sse(problem, {first, j}))
    f = (sse(problem, {first}) / sse(problem, {first, second}) - 1) * (problem.values["n"] - 3)
    marks = marks_of(problem, pick_1="ABCD"[first - 1], pick_2="ABCD"[second - 1], f_2=f)
    assert (marks["pick_1"].score, marks["pick_2"].score, marks["f_2"].verdict) == (0, 1, Verdict.FOLLOW_THROUGH)


def analysed(problem, bend):
    return ols(problem.values["y"], bend(problem.values["x1"]), problem.values["x2"], problem.values["x3"])


def test_data_analysis_agrees_with_statsmodels(drawn):
    for problem in drawn("data-analysis", 4):
        bend = min((np.positive, np.log, np.square), key=lambda bend: analysed(problem, bend).ssr)
        fit, new = analysed(problem, bend), [problem.values[f"x{j}_new"] for j in (1, 2, 3)]
        expected = {f"b{j}": value for j, value in enumerate(fit.params)}
        expected |= {"f": fit.fvalue, "t_p_b3": fit.pvalues[3], "worst_row": np.abs(fit.resid).argmax() + 1}
        expected["prediction"] = fit.params @ [1, bend(new[0]), *new[1:]]
        expected["largest_vif"] = max(variance_inflation_factor(fit.model.exog, j) for j in (1, 2, 3))
        agrees(problem, expected | {"r_x1": stats.pearsonr(problem.values["x1"], problem.values["y"]).statistic})


def test_an_analysis_of_the_wrong_form_costs_one_mark(drawn):
    (problem,) = drawn("data-analysis")
    wrong = (int(problem.key["form"]) + 1) % 3
    fit = analysed(problem, (np.positive, np.log, np.square)[wrong])
    marks = marks_of(problem, form="ABC"[wrong], b0=fit.params[0], b1=fit.params[1], r2=fit.rsquared, f=fit.fvalue)
    assert [marks[name].score for name in ("form", "b0", "b1", "r2", "f")] == [0, 1, 1, 1, 1]


@pytest.mark.parametrize("typed", ["< 2.2e-16", "0", "0.000"])
def test_a_tiny_p_value_may_be_copied_as_programs_print_it(drawn, typed):
    assert marks_of(drawn("data-analysis", ask=("f_p",))[0], f_p=typed)["f_p"].verdict is Verdict.CORRECT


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


@pytest.mark.parametrize(
    ("exercise", "form", "part", "slip", "mistake"),
    [
        ("software-output", "excel", "ms_residual", lambda v: v["ss_residual"] / (v["n"] - 2), "df-n-minus-2"),
        ("software-output", "excel", "df_residual", lambda v: v["n"] - 5, "df-counts-y"),
        ("software-output", "excel", "ms_regression", lambda v: v["ss_regression"] / 4, "df-counts-intercept"),
        ("software-output", "r", "slope_read", lambda v: v["b0"], "t-of-intercept"),
        ("software-output", "r", "t_b1", lambda v: v["t_b0"], "t-of-intercept"),
        ("matrix-form", "normal-equations", "b1", lambda v: v["ss_1y"] / v["ss_11"], "separate-simple-fits"),
        ("matrix-form", "normal-equations", "se_b1", lambda v: v["s"] / v["ss_11"] ** 0.5, "se-ignores-collinearity"),
        ("ridge-and-components", (), "r2", lambda v: v["r_1y"] ** 2 + v["r_2y"] ** 2, "squared-correlations-added"),
        ("multicollinearity", (), "vif_2", lambda v: 1 / (1 - v["r2"]), "vif-from-main-model"),
        ("multicollinearity", (), "vif_pair", lambda v: 1 / (1 - v["r_12"]), "vif-unsquared"),
        ("multicollinearity", (), "vif_2", lambda v: 1 - v["auxiliary_r2_2"], "tolerance-and-vif-confused"),
        (
            "multicollinearity",
            (),
            "auxiliary_r2_1",
            lambda v: 1 - v["auxiliary_sse"] / v["raw_ss_11"],
            "auxiliary-uncentred",
        ),
        ("model-selection", "forward", "partial_f", lambda v: 2 * v["partial_f"], "partial-f-omits-q"),
        (
            "model-selection",
            "forward",
            "partial_f",
            lambda v: (1 - v["sse_1234"] / v["sse_12"]) * (v["n"] - 3) / 2,
            "partial-f-reduced-denominator",
        ),
    ],
)
def test_mistakes_are_named(drawn, exercise, form, part, slip, mistake):
    (problem,) = drawn(exercise, form=form)
    assert marks_of(problem, **{part: slip(problem.key)})[part].mistake.id == mistake


def test_an_overlooked_exponent_is_named(drawn):
    problem = next(each for each in drawn("software-output", 12, form="excel") if "e" in each.given["f_p"])
    marks = marks_of(problem, f_p_read=problem.given["f_p"].partition("e")[0], f_decision="B")
    assert marks["f_p_read"].mistake.id == "exponent-ignored"
