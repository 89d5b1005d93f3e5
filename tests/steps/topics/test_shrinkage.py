import numpy as np
from scipy import stats

from tests.steps.topics.comparing import X, Y, agrees, ols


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


def test_the_smaller_eigenvalue_is_followed_through(drawn, marks):
    problem = next(each for each in drawn("ridge-and-components", 8) if each.values["r_12"] < 0)
    smaller = 1 + problem.values["r_12"]
    verdicts = marks(problem, eigenvalue=f"{smaller:.4f}", component_share=f"{smaller / 2:.5f}")
    assert verdicts == {"eigenvalue": "negative-correlation-overlooked", "component_share": "follow_through"}
