import csv

import numpy as np
import pytest

from grader.stats.distributions import f_above, f_critical, t_critical
from grader.stats.durbin_watson import _chance_negative, durbin_watson, durbin_watson_bounds, durbin_watson_p
from grader.stats.least_squares import least_squares


def table(shared, name):
    with (shared / "reference" / "tables" / name).open() as file:
        return list(csv.DictReader(file))


def test_bounds_match_the_published_tables(shared):
    for row in table(shared, "dw.csv"):
        n, k, alpha = int(row["n"]), int(row["k"]), float(row["alpha"])
        # Savin and White's 1.049 is a misprint.
        lower = 1.04795 if (n, k, alpha) == (40, 5, 0.01) else float(row["dl"])
        accuracy = 1e-4 if row["source"] == "gretl" else 6e-4
        assert durbin_watson_bounds(n, k, alpha) == pytest.approx((lower, float(row["du"])), abs=accuracy), row


def test_critical_values_match_r(shared):
    for row in table(shared, "t.csv"):
        assert t_critical(float(row["alpha"]), int(row["df"])) == pytest.approx(float(row["t"]), rel=1e-9)
    for row in table(shared, "f.csv"):
        ours = f_critical(float(row["alpha"]), int(row["df1"]), int(row["df2"]))
        assert ours == pytest.approx(float(row["f"]), rel=1e-9)


@pytest.mark.parametrize(("n", "k", "bounds"), [(15, 1, (1.08, 1.36)), (20, 2, (1.10, 1.54)), (100, 5, (1.57, 1.78))])
def test_textbook_bounds(n, k, bounds):
    assert durbin_watson_bounds(n, k, 0.05) == pytest.approx(bounds, abs=0.005)


@pytest.mark.parametrize(("df1", "df2"), [(1, 1), (1, 9), (9, 1), (5, 20), (300, 600)])
@pytest.mark.parametrize("f", [0.01, 0.9, 1.2, 8])
def test_two_distinct_weights_give_the_f_distribution(df1, df2, f):
    weights = np.array([-1 / df1] * df1 + [f / df2] * df2)
    assert _chance_negative(weights) == pytest.approx(f_above(f, df1, df2), rel=1e-6, abs=0)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_p_matches_a_simulation(seed, intercept):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(9, 2)).cumsum(axis=0)
    fit = least_squares(x, rng.normal(size=9), intercept=intercept)
    design = np.column_stack([np.ones(9), x]) if intercept else x
    residuals = rng.normal(size=(100_000, 9)) @ (np.eye(9) - design @ np.linalg.pinv(design))
    simulated = (np.diff(residuals) ** 2).sum(axis=1) / (residuals**2).sum(axis=1)
    assert durbin_watson_p(fit) == pytest.approx(np.mean(simulated < durbin_watson(fit.residuals)), abs=0.006)


def test_the_approximation_continues_the_exact_values(monkeypatch):
    rng = np.random.default_rng(4)
    fit = least_squares(rng.normal(size=(400, 3)).cumsum(axis=0), rng.normal(size=400))
    exact = durbin_watson_p(fit), *durbin_watson_bounds(400, 3, 0.05)
    monkeypatch.setattr("grader.stats.durbin_watson.MOST_EXACT_DW_ROWS", 100)
    assert (durbin_watson_p(fit), *durbin_watson_bounds.__wrapped__(400, 3, 0.05)) == pytest.approx(exact, abs=1e-4)


def test_one_degree_of_freedom_leaves_nothing_to_test():
    assert np.isnan([durbin_watson_p(least_squares([1, 2, 4], [1, 3, 2])), *durbin_watson_bounds(3, 1, 0.05)]).all()
