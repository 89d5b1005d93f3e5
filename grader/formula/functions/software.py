"""What a program finds from whole columns. A fit's operands are the response and then the predictors."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from grader.formula.functions import arithmetic
from grader.formula.functions._function import Function, listed, named
from grader.formula.maths import Digits, Fenced, Maths, Script, Upright, row
from grader.formula.plain import plain
from grader.stats.diagnostics import variance_inflation
from grader.stats.distributions import Numbers
from grader.stats.fit import Fit
from grader.stats.least_squares import least_squares


@lru_cache(maxsize=32)
def _fit(data: bytes, count: int) -> Fit | None:
    columns = np.frombuffer(data).reshape(count, -1)
    try:
        return least_squares(columns[1:].T, columns[0]) if np.isfinite(columns).all() else None
    except ValueError:
        return None


def _of_fit(read: Callable[[Fit], Numbers], *columns: Numbers) -> Numbers:
    """One result for each working whose columns differ."""
    if any(column.size > len(column) for column in columns):
        workings = zip(*(column.T for column in np.broadcast_arrays(*columns)), strict=True)
        return np.array([_of_fit(read, *each) for each in workings])
    fit = _fit(b"".join(column.tobytes() for column in columns), len(columns))
    return np.float64(read(fit) if fit else np.nan)


def _on(name: str) -> Callable[..., Maths]:
    return lambda y, *x: row(Upright(name), Fenced(row(y, Upright(" on "), listed(*x))))


def _result(name: str, read: Callable[[Fit], Numbers]) -> Function:
    return Function(lambda *columns: _of_fit(read, *columns), _on(name), needs_data=True)


def _for_term(name: str, read: Callable[[Fit], Numbers]) -> Function:
    """A result for one predictor, whose number is an operand before the others."""

    def write(number: Maths, y: Maths, *x: Maths) -> Maths:
        return row(Upright(f"{name} of "), x[int(plain(number)) - 1], _on(" in ")(y, *x))

    return Function(lambda j, *columns: _of_fit(lambda fit: read(fit)[int(j)], *columns), write, needs_data=True)


def _correlation(x: Numbers, y: Numbers) -> Numbers:
    return ((x - x.mean(axis=0)) * (y - y.mean(axis=0))).mean(axis=0) / (x.std(axis=0) * y.std(axis=0))


FUNCTIONS = {
    "fit_intercept": _result("intercept", lambda fit: fit.coef[0]),
    "fit_intercept_error": _result("standard error of the intercept", lambda fit: fit.se[0]),
    "fit_slope": _for_term("slope", lambda fit: fit.coef),
    "fit_slope_error": _for_term("standard error", lambda fit: fit.se),
    "fit_slope_t": _for_term("t", lambda fit: fit.t),
    "fit_r2": _result("R Square", lambda fit: fit.r2),
    "fit_adj_r2": _result("adjusted R Square", lambda fit: fit.adj_r2),
    "fit_s": _result("residual standard error", lambda fit: fit.s),
    "fit_f": _result("F", lambda fit: fit.f),
    "fit_ss_regression": _result("regression SS", lambda fit: fit.ss_regression),
    "fit_ss_residual": _result("residual SS", lambda fit: fit.ss_residual),
    "fit_largest_residual": _result("largest residual", lambda fit: np.abs(fit.residuals).max()),
    "fit_worst_row": _result("row of largest residual", lambda fit: np.abs(fit.residuals).argmax() + 1),
    "fit_largest_vif": _result("largest VIF", lambda fit: variance_inflation(fit).max()),
    "correl": Function(_correlation, named("CORREL"), needs_data=True),
    "average": Function(lambda column: column.mean(axis=0), named("AVERAGE"), needs_data=True),
    "devsq": Function(lambda column: column.var(axis=0) * len(column), named("DEVSQ"), needs_data=True),
    "stdev_s": Function(lambda column: column.std(axis=0, ddof=1), named("STDEV.S"), needs_data=True),
    "stdev_p": Function(lambda column: column.std(axis=0), named("STDEV.P"), needs_data=True),
    # A program keeps every digit of a new column, where a person would round each entry.
    "ln_column": Function(np.log, arithmetic.FUNCTIONS["ln"].write),
    "log10_column": Function(np.log10, arithmetic.FUNCTIONS["log10"].write),
    "square_column": Function(np.square, lambda column: Script(Fenced(column), sup=Digits("2"))),
}
