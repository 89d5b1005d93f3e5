"""X′X and X′y, and then a 2 × 2 inverse or the normal equations of two predictors."""

from .. import textbook
from ..catalogue import Mistake
from ..sheet import Form, Sheet, Step, Steps
from ..textbook import always, count, positive

FEW = {
    "inverse": (("b0", "b1", "se_b1"), ("determinant", "c00", "c01", "b1", "ms_residual", "var_b0", "cov_b")),
    "normal-equations": (("b1", "b2", "b0"), ("ss_12", "determinant", "b1", "b2", "b0", "r2", "se_b1")),
}
SHARED_MISTAKES = (29, 30, 37, 38, 39)

_COLUMNS = {"1": "x1", "2": "x2", "x": "x", "y": "y"}


def _pairs(sheet: Sheet) -> dict[str, tuple[str, str]]:
    names = ("xx", "xy", "yy") if sheet.k == 1 else ("11", "12", "22", "1y", "2y", "yy")
    return {f"ss_{name}": (_COLUMNS[name[0]], _COLUMNS[name[1]]) for name in names}


def steps(sheet: Sheet) -> Steps:
    known = {
        **textbook.DEGREES,
        "estimator": always("normal equations"),
        "n": count("len(y)"),
        "ms_residual": positive("ss_residual / df_residual"),
        "s": positive("sqrt(ms_residual)"),
        "se_b1": positive("sqrt(var_b1)", "s * w(sqrt(c11))"),
    }
    for a in sheet.columns:
        known |= {f"sum_{a}": Step(f"total({a})", form=Form.TOTAL), f"mean_{a}": Step(f"sum_{a} / n")}
    for name, (a, b) in _pairs(sheet).items():
        known[f"sum_{a}{b}"] = Step(f"total({a} * {b})", form=Form.TOTAL)
        known[name] = (positive if a == b else Step)(*textbook.deviations(a, b))
    return known | (_INVERSE if sheet.k == 1 else _NORMAL_EQUATIONS)


_INVERSE: Steps = {
    "determinant": positive("w(n * sum_xx) - w(sum_x ** 2)"),
    "c00": positive("sum_xx / determinant", "w(1 / determinant) * sum_xx", "w(1 / n) + w(mean_x ** 2 / ss_xx)"),
    "c01": Step("-sum_x / determinant", "-w(1 / determinant) * sum_x", "-mean_x / ss_xx"),
    "c11": positive("n / determinant", "w(1 / determinant) * n", "1 / ss_xx"),
    "b0": Step(
        "w(c00 * sum_y) + w(c01 * sum_xy)",
        "(sum_xx * sum_y - sum_x * sum_xy) / determinant",
        "mean_y - w(b1 * mean_x)",
    ),
    "b1": Step("w(c01 * sum_y) + w(c11 * sum_xy)", "(n * sum_xy - sum_x * sum_y) / determinant", "ss_xy / ss_xx"),
    "ss_residual": positive(
        "sum_yy - w(b0 * sum_y) - w(b1 * sum_xy)", "ss_yy - w(b1 * ss_xy)", "total((y - b0 - b1 * x) ** 2)"
    ),
    "var_b0": positive("ms_residual * c00", "ms_residual * sum_xx / determinant"),
    "var_b1": positive("ms_residual * c11", "ms_residual * n / determinant", "ms_residual / ss_xx"),
    "cov_b": Step("ms_residual * c01", "-ms_residual * sum_x / determinant", "-mean_x * var_b1"),
}

_NORMAL_EQUATIONS: Steps = {
    "determinant": positive("w(ss_11 * ss_22) - w(ss_12 ** 2)"),
    "b1": Step("(w(ss_22 * ss_1y) - w(ss_12 * ss_2y)) / determinant", "(ss_1y - w(b2 * ss_12)) / ss_11"),
    "b2": Step("(w(ss_11 * ss_2y) - w(ss_12 * ss_1y)) / determinant", "(ss_2y - w(b1 * ss_12)) / ss_22"),
    "b0": Step("mean_y - w(b1 * mean_x1) - w(b2 * mean_x2)", "(sum_y - w(b1 * sum_x1) - w(b2 * sum_x2)) / n"),
    "ss_total": positive("ss_yy"),
    "ss_regression": positive("w(b1 * ss_1y) + w(b2 * ss_2y)", "ss_total - ss_residual"),
    "ss_residual": positive(
        "ss_total - ss_regression",
        "sum_yy - w(b0 * sum_y) - w(b1 * sum_x1y) - w(b2 * sum_x2y)",
        "total((y - b0 - b1 * x1 - b2 * x2) ** 2)",
    ),
    "r2": textbook.r_squared(),
    "c11": positive("ss_22 / determinant", "1 / w(ss_11 * (1 - w(ss_12 ** 2 / (ss_11 * ss_22))))"),
    "var_b1": positive("ms_residual * c11", "ms_residual * ss_22 / determinant"),
}


def mistakes(sheet: Sheet) -> list[Mistake]:
    pairs = _pairs(sheet)

    def in_deviations(number: int, id: str, formula: str) -> Mistake:
        return Mistake(number, id, 0.5, **{name: formula.format(a=a, b=b) for name, (a, b) in pairs.items()})

    products = {f"sum_{a}{b}": f"sum_{a} * sum_{b}" for a, b in pairs.values() if a != b}
    unsigned = {name: f"abs({textbook.deviations(a, b)[0]})" for name, (a, b) in pairs.items() if a != b}
    return [
        Mistake(1, "squared-the-sum", 0.5, **{f"sum_{a}{a}": f"sum_{a} ** 2" for a in sheet.columns}),
        Mistake(2, "multiplied-the-sums", 0.5, **products),
        Mistake(3, "n-doubled", n="2 * len(y)"),
        Mistake(4, "sign-dropped", 0, **unsigned),
        in_deviations(7, "no-correction-term", "sum_{a}{b}"),
        in_deviations(8, "correction-lacks-n", "sum_{a}{b} - w(mean_{a} * mean_{b})"),
        in_deviations(8, "correction-lacks-n", "sum_{a}{b} - w(sum_{a} * sum_{b})"),
        in_deviations(9, "correction-n-minus-1", "sum_{a}{b} - w(sum_{a} * sum_{b} / (n - 1))"),
        in_deviations(10, "variance-for-ss", "(sum_{a}{b} - w(sum_{a} * sum_{b} / n)) / (n - 1)"),
        Mistake(35, "sse-divided-by-n", ms_residual="ss_residual / n"),
        Mistake(43, "variance-for-sd", se_b1="var_b1"),
        Mistake(0, "variance-uses-s", 0.5, var_b0="s * c00", var_b1="s * c11", cov_b="s * c01"),
        *(_INVERSE_MISTAKES if sheet.k == 1 else _NORMAL_MISTAKES),
    ]


_INVERSE_MISTAKES = (
    Mistake(0, "determinant-added", determinant="w(n * sum_xx) + w(sum_x ** 2)"),
    Mistake(0, "inverse-diagonal-not-swapped", 1, c00="n / determinant", c11="sum_xx / determinant"),
    Mistake(0, "inverse-sign-not-changed", c01="sum_x / determinant"),
    Mistake(0, "inverted-entry-by-entry", 1, c00="1 / n", c01="1 / sum_x", c11="1 / sum_xx"),
    Mistake(0, "matrix-product-one-term", 0.5, b0="c00 * sum_y", b1="c11 * sum_xy"),
    Mistake(15, "intercept-sign", b0="mean_y + w(b1 * mean_x)"),
)

_NORMAL_MISTAKES = (
    Mistake(0, "determinant-added", determinant="w(ss_11 * ss_22) + w(ss_12 ** 2)"),
    Mistake(
        0,
        "inverse-diagonal-not-swapped",
        1,
        b1="(w(ss_11 * ss_1y) - w(ss_12 * ss_2y)) / determinant",
        b2="(w(ss_22 * ss_2y) - w(ss_12 * ss_1y)) / determinant",
    ),
    Mistake(
        0,
        "inverse-sign-not-changed",
        1,
        b1="(w(ss_22 * ss_1y) + w(ss_12 * ss_2y)) / determinant",
        b2="(w(ss_11 * ss_2y) + w(ss_12 * ss_1y)) / determinant",
    ),
    Mistake(15, "intercept-sign", b0="mean_y + w(b1 * mean_x1) + w(b2 * mean_x2)"),
    Mistake(17, "sums-for-means", b0="sum_y - w(b1 * sum_x1) - w(b2 * sum_x2)"),
    Mistake(48, "se-ignores-collinearity", var_b1="ms_residual / ss_11", se_b1="s / w(sqrt(ss_11))"),
    Mistake(73, "separate-simple-fits", 1, b1="ss_1y / ss_11", b2="ss_2y / ss_22"),
    Mistake(74, "squared-correlations-added", r2="w(ss_1y ** 2 / (ss_11 * ss_yy)) + w(ss_2y ** 2 / (ss_22 * ss_yy))"),
)
