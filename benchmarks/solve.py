"""Time `regrader solve` on a large made-up file, beside a statsmodels script that writes the values of `--json`.

    python -m benchmarks.solve [--rows 100000] [--predictors 10] [--runs 3]

Each run is a whole process: start, imports, reading, fitting and writing. The two JSON outputs are compared.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

# Statsmodels' own studentized residuals and VIFs refit the model for each row and column, which would flatter
# Regrader, so closed forms stand in for them. Statsmodels has no p-value for Durbin–Watson.
STATSMODELS = """
import json, sys
import numpy as np, pandas as pd
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.stattools import durbin_watson
x = pd.read_csv(sys.argv[1])
y, x = x.pop("y").to_numpy(), x.to_numpy()
design = np.column_stack([np.ones(len(y)), x])
fit = OLS(y, design).fit()
rows, df = fit.get_influence(), fit.df_resid
standardized = rows.resid_studentized_internal
singular = np.linalg.svd(design / np.linalg.norm(design, axis=0), compute_uv=False)
low, high = fit.conf_int().T
values = dict(
    coef=fit.params, se=fit.bse, t=fit.tvalues, p=fit.pvalues, ci_low=low, ci_high=high, ss_total=fit.centered_tss,
    ss_regression=fit.ess, ss_residual=fit.ssr, r2=fit.rsquared, adj_r2=fit.rsquared_adj, f=fit.fvalue,
    f_p=fit.f_pvalue, fitted=fit.fittedvalues, residuals=fit.resid, leverage=rows.hat_matrix_diag,
    standardized_residuals=standardized, cooks_d=rows.cooks_distance[0], dw=durbin_watson(fit.resid),
    studentized_residuals=standardized * np.sqrt((df - 1) / (df - standardized**2)),
    vif=np.linalg.inv(np.atleast_2d(np.corrcoef(x.T))).diagonal(), condition_indices=singular[0] / singular,
    std_coef=fit.params[1:] * x.std(axis=0) / y.std(), elasticity=fit.params[1:] * x.mean(axis=0) / y.mean(),
)
print(json.dumps({key: np.asarray(value).tolist() for key, value in values.items()}))
"""


def write_data(path: Path, rows: int, predictors: int) -> str:
    """Write the file, and return the formula for it."""
    rng = np.random.default_rng(0)
    x = rng.normal(50, 10, (rows, predictors))
    y = x @ rng.normal(size=predictors) + rng.normal(100, 20, rows)
    names = [f"x{j + 1}" for j in range(predictors)]
    np.savetxt(path, np.column_stack([y, x]), fmt="%.4f", delimiter=",", header=",".join(["y", *names]), comments="")
    return f"y ~ {' + '.join(names)}"


def children_cpu() -> float:
    """Windows reports zero."""
    times = os.times()
    return times.children_user + times.children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--predictors", type=int, default=10)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    runs: dict[str, list[tuple[float, float]]] = {}
    outputs = {}
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder) / "data.csv"
        solve = ["-m", "grader", "solve", str(data), "--formula", write_data(data, options.rows, options.predictors)]
        commands = {
            "solve --json": [*solve, "--json"],
            "statsmodels": ["-c", STATSMODELS, str(data)],
            "solve": solve,
            "solve --pdf": [*solve, "--pdf", str(data.with_suffix(".pdf"))],
        }
        for _ in range(options.runs):
            for name, arguments in commands.items():
                start, used = time.perf_counter(), children_cpu()
                outputs[name] = subprocess.check_output([sys.executable, *arguments])
                runs.setdefault(name, []).append((time.perf_counter() - start, children_cpu() - used))

    ours = json.loads(outputs["solve --json"])
    for key, value in json.loads(outputs["statsmodels"]).items():
        np.testing.assert_allclose(ours[key], value, rtol=1e-7, atol=1e-8, err_msg=key)
    for name, times in runs.items():
        elapsed, cpu = map(median, zip(*times, strict=True))
        print(f"{name:13} median {elapsed:.2f} s, {cpu:.2f} s of CPU")


if __name__ == "__main__":
    main()
