import re

import numpy as np
import pytest
from scipy import stats

from grader.documents.pages.worksheet import question
from grader.formula.plain import plain


@pytest.mark.parametrize("form", ["slope-above", "slope-below", "intercept-above", "intercept-below"])
def test_claims_agree_with_scipy(drawn, form):
    one_sided, side = form.split("-")
    for problem in drawn("coefficient-tests", 5, form=form):
        given, key = problem.values, problem.key
        n, mean = given["n"], given["mean_x"]
        cross_products = [[n, n * mean], [n * mean, given["ss_xx"] + n * mean**2]]
        errors = given["s"] * np.sqrt(np.linalg.inv(cross_products).diagonal())
        for j, name in enumerate(("intercept", "slope")):
            # The estimate's confidence distribution: its areas at the null value are the p-values.
            spread, null = stats.t(n - 2, given[f"b{j}"], errors[j]), given[f"b{j}_null"]
            if name == one_sided:
                p = spread.cdf(null) if side == "above" else spread.sf(null)
            else:
                p = 2 * min(spread.cdf(null), spread.sf(null))
            level = 0.90 if name == one_sided else 0.95
            assert (key[f"ci_b{j}_low"], key[f"ci_b{j}_high"]) == pytest.approx(spread.interval(level))
            assert key[f"{name}_p"] == pytest.approx(p)
            assert key[f"{name}_decision"] == (p > 0.05)
            assert key[f"{name}_level"] == np.searchsorted([0.01, 0.05, 0.1], p)
            (by_interval,) = problem.model.quantities[f"{name}_by_interval"].chosen(key[f"{name}_by_interval"])
            assert ("do not reject" in by_interval.text) == (p > 0.05)


def test_mistakes_in_the_tests_of_the_house_prices_are_named(houses, marks):
    problem = houses("coefficient-tests", form="slope-below", given={"b1_null": 0.18, "b0_null": 250})
    assert marks(problem, se_b0=58.03, slope_t=-2.13, t_crit_claim=-1.86) == dict.fromkeys(
        ("se_b0", "slope_t", "t_crit_claim"), "correct"
    )
    assert marks(problem, slope_t=3.329) == {"slope_t": "null-ignored"}
    assert marks(problem, slope_t=1.693) == {"slope_t": "t-of-intercept"}
    for either in (-2.306, 2.306):
        assert marks(problem, t_crit_claim=either) == {"t_crit_claim": "alpha-halved"}
    assert marks(problem, slope_p=0.0658) == {"slope_p": "p-wrong-tails"}
    assert marks(problem, se_b0=56.54, intercept_t=-2.684) == {
        "se_b0": "se-intercept-brackets",
        "intercept_t": "follow_through",
    }


def test_the_interval_of_a_one_sided_test_is_named_and_followed(houses, marks):
    problem = houses("coefficient-tests", form="slope-below", given={"b1_null": 0.18, "b0_null": 250})
    # 0.1098 ± 1.860 · 0.032969, and 0.1098 ± 2.306 · 0.032969.
    right, too_wide = "(0.04848; 0.1711)", "(0.03377; 0.1858)"
    assert marks(problem, ci_b1=too_wide) == {"ci_b1": "alpha-halved"}
    assert marks(problem, t_crit_claim="1.860", ci_b1=right) == {
        "t_crit_claim": "critical-wrong-side",
        "ci_b1": "correct",
    }
    assert marks(problem, t_crit_claim="-2.306", ci_b1=too_wide) == {
        "t_crit_claim": "alpha-halved",
        "ci_b1": "follow_through",
    }


def test_only_the_words_of_a_claim_tell_its_sides(houses):
    def sheet(form):
        problem = houses("coefficient-tests", form=form, given={"b1_null": 0.18, "b0_null": 250})
        for each in (question(part, problem) for part in problem.parts):
            texts = (plain(text) for text in (each.prompt, each.hint, *each.options))
            yield each.wide, {re.sub("differs from|is above|is below", "", text) for text in texts}

    assert list(sheet("slope-above")) == list(sheet("slope-below")) == list(sheet("intercept-above"))


def test_only_a_small_p_value_has_an_exponent_to_overlook(houses, marks):
    problem = houses("coefficient-tests", form="slope-below", given={"b1_null": 0.18, "b0_null": 250})
    assert marks(problem, slope_p="3.292") == {"slope_p": "wrong"}
