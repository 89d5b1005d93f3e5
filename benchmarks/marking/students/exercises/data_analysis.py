"""A long data set in software. Some results are read off the output, and some are worked by hand from it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .. import textbook
from ..catalogue import Mistake
from ..sheet import CORRELATION, SHARE, Form, Sheet, Step, Steps
from ..textbook import also, always, choice, count, critical, decision, positive
from . import anova_table

FEW = (
    ("form", "prediction", "t_decision_b3", "outlier"),
    ("sd_y", "b1", "b3", "adj_r2", "s", "f", "t_p_b3", "largest_vif"),
)
SHARED_MISTAKES = (29, 30, 31, 32, 33, 34, 37, 38, 39, 40, 41, 42, 43, 54, 57, 58, 59, 60, 61, 62, 63, 70)

Column = NDArray[np.float64]


def _term(form: str, x: Column) -> Column:
    return np.log(x) if form == "log" else x**2 if form == "square" else x


def _design(xs: Sequence[Column]) -> Column:
    return np.column_stack([np.ones_like(xs[0]), *xs])


def _coefficients(y: Column, *xs: Column) -> Column:
    return np.asarray(np.linalg.lstsq(_design(xs), y)[0], dtype=float)


def _residuals(y: Column, *xs: Column) -> Column:
    return y - _design(xs) @ _coefficients(y, *xs)


def _sse(y: Column, *xs: Column) -> float:
    return float(np.sum(_residuals(y, *xs) ** 2))


def _standard_errors(y: Column, *xs: Column) -> Column:
    variance = _sse(y, *xs) / (len(y) - len(xs) - 1)
    return np.asarray(np.sqrt(variance * np.sum(np.linalg.pinv(_design(xs)) ** 2, axis=1)))


FUNCTIONS = {
    "term": _term,
    "coefficients": _coefficients,
    "residuals": _residuals,
    "sse": _sse,
    "standard_errors": _standard_errors,
    "average": np.mean,
    "argmax": np.argmax,
    "dot": np.dot,
    "devsq": lambda x: np.var(x) * len(x),
    "correl": lambda x, y: np.corrcoef(x, y)[0, 1],
    "vifs": lambda *xs: np.diag(np.linalg.inv(np.corrcoef(xs))),
}

_FORMS = ("plain", "log", "square")
_XS = ("term(form, x1)", "x2", "x3")
_MODEL = f"y, {', '.join(_XS)}"
_R2 = f"(1 - sse({_MODEL}) / devsq(y))"
_P = "2 * t_tail(t_b3, df_residual)"
_OTHERS_P = "f_tail(others_f, 2, n - 3)"


def _slopes_at(first: str) -> str:
    return f"w(b1 * w({first})) + w(b2 * x2_new) + w(b3 * x3_new)"


def steps(sheet: Sheet) -> Steps:
    table = anova_table.steps(sheet)
    df = "(len(y) - k - 1)"
    return {
        **table,
        **textbook.T_CRITICAL,
        **{f"sse_{form}": positive(f"sse(y, term({form!r}, x1), x2, x3)") for form in _FORMS},
        **{f"b{j}": Step(f"coefficients({_MODEL})[{j}]") for j in range(4)},
        "n": count("len(y)"),
        "mean_y": Step("average(y)"),
        "sd_y": positive("sqrt(devsq(y) / (len(y) - 1))"),
        "r_x1": Step("correl(x1, y)", possible=CORRELATION),
        "form": choice("min(" + ", ".join(f"(sse_{form}, {form!r})" for form in _FORMS) + ")[1]"),
        "prediction": Step(
            "b0 + " + _slopes_at("term(form, x1_new)"),
            f"dot(coefficients({_MODEL}), (1, term(form, x1_new), x2_new, x3_new))",
        ),
        "ss_total": positive("devsq(y)"),
        "ss_residual": positive(
            f"sse({_MODEL})", "sse_log if form == 'log' else sse_square if form == 'square' else sse_plain"
        ),
        "r2": also(table["r2"], _R2),
        "adj_r2": also(table["adj_r2"], f"1 - (1 - {_R2}) * (len(y) - 1) / {df}"),
        "s": also(table["s"], f"sqrt(sse({_MODEL}) / {df})"),
        "f": also(table["f"], f"{_R2} / k / ((1 - {_R2}) / {df})"),
        "se_b3": positive(f"standard_errors({_MODEL})[3]"),
        "t_b3": Step("b3 / se_b3", f"coefficients({_MODEL})[3] / standard_errors({_MODEL})[3]"),
        "t_p_b3": Step(_P, form=Form.P_VALUE, possible=SHARE, two_sided=True),
        "t_decision_b3": decision("t_p_b3 < alpha", "abs(t_b3) > t_crit"),
        "t_hypotheses": always("two-sided"),
        "others_hypotheses": always("at least one slope"),
        "others_f": positive("(devsq(y) / sse(y, x2, x3) - 1) * (len(y) - 3) / 2"),
        "others_crit": critical("f_table(alpha, 2, n - 3)"),
        "others_p": Step(_OTHERS_P, form=Form.P_VALUE, possible=SHARE),
        "others_decision": decision("others_f > others_crit", "others_p < alpha"),
        "worst_row": count(f"argmax(abs(residuals({_MODEL}))) + 1"),
        "largest_residual": positive(f"max(abs(residuals({_MODEL})))"),
        "outlier": choice("'yes' if largest_residual > 3 * s else 'no'"),
        "largest_vif": positive(f"max(vifs({', '.join(_XS)}))"),
    }


def mistakes(sheet: Sheet) -> list[Mistake]:
    explained = {f"sse_{form}": f"devsq(y) - sse(y, term({form!r}, x1), x2, x3)" for form in _FORMS}
    alone = {f"b{j}": f"coefficients(y, {x})[1]" for j, x in enumerate(_XS, 1)}
    p_values = {"t_p_b3": _P, "others_p": _OTHERS_P}
    misread = {name: f"{p} / 10 ** floor(log10({p})) if {p} < 1e-4 else {p}" for name, p in p_values.items()}
    return [
        Mistake(19, "intercept-omitted", prediction=_slopes_at("term(form, x1_new)")),
        Mistake(24, "population-divisor", sd_y="sqrt(devsq(y) / len(y))"),
        Mistake(27, "r-and-r2-confused", r_x1="correl(x1, y) ** 2", r2=f"sqrt({_R2})"),
        Mistake(26, "r-sign-lost", r_x1="abs(correl(x1, y))"),
        Mistake(34, "ssr-and-sse-exchanged", 1, **explained),
        Mistake(43, "variance-for-sd", sd_y="devsq(y) / (len(y) - 1)"),
        Mistake(49, "t-extra-root-n", t_b3="b3 / w(se_b3 / w(sqrt(n)))"),
        Mistake(50, "t-divides-by-s", t_b3="b3 / s"),
        Mistake(52, "t-of-intercept", t_b3=f"coefficients({_MODEL})[0] / standard_errors({_MODEL})[0]"),
        Mistake(57, "f-df-swapped", others_crit="f_table(alpha, n - 3, 2)"),
        Mistake(58, "alpha-halved", others_crit="f_table(alpha / 2, 2, n - 3)"),
        Mistake(59, "f-lower-tail", others_crit="f_table(1 - alpha, 2, n - 3)"),
        *(
            Mistake(60, "p-wrong-tails", 0, **{name: wrong.format(p) for name, p in p_values.items()})
            for wrong in ("{} / 2", "2 * {}", "1 - {}")
        ),
        Mistake(61, "decision-reversed", others_decision=decision("others_f < others_crit").routes[0]),
        Mistake(63, "exponent-ignored", 0, **misread),
        Mistake(73, "separate-simple-fits", 1, **alone),
        Mistake(75, "vif-from-main-model", largest_vif="1 / (1 - r2)"),
        Mistake(93, "log-base-10", b1=f"coefficients({_MODEL})[1] * (ln(10) if form == 'log' else 1)"),
        Mistake(0, "new-value-not-transformed", prediction="b0 + " + _slopes_at("x1_new")),
        *(Mistake(0, "form-not-the-best", form=repr(form)) for form in _FORMS),
        Mistake(0, "f-of-full-model", 0.5, others_f="f", others_crit="f_table(alpha, 3, n - 4)"),
        Mistake(0, "heading-row-counted", worst_row=f"argmax(abs(residuals({_MODEL}))) + 2"),
    ]
