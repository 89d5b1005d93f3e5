import numpy as np
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

from tests.steps.topics.comparing import X, Y, agrees, ols


def test_collinearity_agrees_with_statsmodels(own):
    design = sm.add_constant(X)
    expected = {f"vif_{j}": variance_inflation_factor(design, j) for j in (1, 2, 3, 4)} | {"se_b1": ols(Y, X).bse[1]}
    problem = own("multicollinearity", 4)
    agrees(problem, expected, 2e-4)
    agrees(problem, {"condition_number": np.linalg.cond(design / np.linalg.norm(design, axis=0))}, 5e-3)
