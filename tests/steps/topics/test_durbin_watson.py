import csv

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.stattools import durbin_watson

from grader.documents.pages.lookup_tables import lookup_tables
from grader.errors import InputError

BOUNDS = (1.046, 1.535)
"""As tables print them for n = 18 and k = 2."""


@pytest.fixture(scope="module")
def problems(drawn):
    return drawn("durbin-watson", 40, n=18)


def test_the_statistic_and_its_zone_agree_with_statsmodels(problems):
    zones = set()
    for problem in problems:
        values = problem.values
        fit = sm.OLS(values["y"], sm.add_constant(np.column_stack([values["x1"], values["x2"]]))).fit()
        assert values["e"] == pytest.approx(fit.resid, abs=0.5001)
        assert problem.key["dw"] == pytest.approx(durbin_watson(values["e"]))
        zone = np.searchsorted([*BOUNDS, 4 - BOUNDS[1], 4 - BOUNDS[0]], durbin_watson(fit.resid))
        assert problem.key["dw_decision"] == zone
        zones.add(zone)
    assert len(zones) == 5


def test_only_the_stated_cause_explains_the_residuals(problems):
    def share(values, *columns):
        return 1 - np.linalg.lstsq(np.column_stack([np.ones(18), *columns]), values)[1][0] / (18 * values.var())

    time = np.arange(18)
    for problem in problems:
        e, values = problem.values["e"], problem.values
        shares = [
            max(share(e, values[x], values[x] ** 2) for x in ("x1", "x2")),
            stats.pearsonr(e, values["omitted"]).statistic ** 2,
            share(e, time),
            max(share(e, np.sin(2 * np.pi * time / p), np.cos(2 * np.pi * time / p)) for p in np.arange(4, 9.1, 0.25)),
        ]
        assert all(each > 0.7 if cause == problem.key["cause"] else each < 0.4 for cause, each in enumerate(shares))
    assert len({int(problem.key["cause"]) for problem in problems}) == 5


def test_the_sheets_table_is_the_published_one_and_does_not_point_to_the_row(drawn, problems, shared):
    (table,) = lookup_tables(problems[:1])
    assert [table] == lookup_tables(drawn("durbin-watson", n=16, k=1))
    with (shared / "reference/tables/dw.csv").open() as file:
        published = {(row["n"], row["k"]): row for row in csv.DictReader(file) if row["alpha"] == "0.05"}
    for n, *cells in table.rows:
        expected = [float(published[n, k][bound]) for k in "1234" for bound in ("dl", "du")]
        assert list(map(float, cells)) == pytest.approx(expected, abs=1.1e-3)


def test_mistakes_in_the_statistic_are_named_and_followed(problems, marks):
    problem = next(each for each in problems if each.key["dw_decision"] == 0 and each.values["e"][0] % 1 == 0)
    e = problem.values["e"]
    steps, squares = round(np.sum(np.diff(e) ** 2), 2), round(e @ e, 2)
    invented = steps + e[0] ** 2
    assert marks(problem, ss_steps=str(invented), sum_ee=str(squares), dw=f"{invented / squares:.4f}") == {
        "ss_steps": "dw-invents-start",
        "sum_ee": "correct",
        "dw": "follow_through",
    }
    assert marks(problem, sum_ee=f"{e[1:] @ e[1:]:.2f}") == {"sum_ee": "dw-skips-first-residual"}
    in_order_of_x = e[np.argsort(problem.values["x1"], kind="stable")]
    assert marks(problem, dw=f"{durbin_watson(in_order_of_x):.4f}") == {"dw": "dw-after-sorting"}
    assert marks(problem, dw=f"{e[1:] @ e[:-1] / squares:.4f}") == {"dw": "autocorrelation-for-dw"}


def test_mistakes_in_the_decision_are_named(problems, marks):
    problem = next(each for each in problems if each.key["dw_decision"] == 1)
    assert marks(problem, dw_lower="0.933") == {"dw_lower": "dw-counts-intercept"}
    assert marks(problem, dw_lower="1.05", dw_upper="1.535", dw_upper_mirror="3.05") == {
        "dw_lower": "correct",
        "dw_upper": "correct",
        "dw_upper_mirror": "dw-adds-two",
    }
    working = {"dw_lower": 1.046, "dw_upper": 1.535, "dw_upper_mirror": 2.465, "dw_lower_mirror": 2.954}
    for letter in "AC":
        found = marks(problem, dw=f"{problem.key['dw']:.3f}", dw_decision=letter, **working)
        assert found["dw_decision"] == "dw-no-inconclusive-zone"


@pytest.mark.parametrize("k", [1, 2])
def test_many_students_meet_an_inconclusive_zone(drawn, problems, k):
    drawn_problems = problems if k == 2 else drawn("durbin-watson", 20, k=1)
    assert np.mean([problem.key["dw_decision"] in (1, 3) for problem in drawn_problems]) >= 0.2


def test_an_instructors_data_gets_its_residuals(houses, marks):
    problem = houses("durbin-watson")
    fit = sm.OLS(problem.values["y"], sm.add_constant(problem.values["x"])).fit()
    assert problem.columns[-1].values == tuple(f"{each:.1f}" for each in fit.resid)
    assert "cause" not in problem.asked
    # The published bounds for n = 10 and k = 1, and a statistic above 4 − dL.
    assert durbin_watson(fit.resid) == pytest.approx(3.22, abs=0.005)
    typed = {"dw": "3.22", "dw_lower": "0.879", "dw_upper": "1.320", "dw_decision": "E"}
    assert set(marks(problem, **typed).values()) == {"correct"}


def test_data_too_short_for_the_table_is_refused(houses):
    with pytest.raises(InputError, match="starts at 6 rows"):
        houses("durbin-watson", sample=5)


def test_a_bound_below_one_may_come_from_a_table_with_two_decimals(drawn, marks):
    assert marks(drawn("durbin-watson", n=17, k=3)[0], dw_lower="0.90") == {"dw_lower": "correct"}
    assert marks(drawn("durbin-watson", n=17, k=2)[0], dw_lower="0.90") == {"dw_lower": "dw-counts-intercept"}
