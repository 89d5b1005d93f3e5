"""The estimators, their means and their variances, as algebra. A wrong formula is carried into the later parts."""

from ..algebra import Formula
from ..catalogue import Mistake
from ..sheet import Sheet, Steps
from ..textbook import choice

FEW = {
    "line": (("first_equation", "intercept", "mean_of_fit"), ("variance_of_fit", "variance_of_miss")),
    "known-intercept": (("second_equation", "slope", "mean_if_wrong"), ("variance_of_fit", "variance_of_miss")),
}
SHARED_MISTAKES = ()
FUNCTIONS = {"formula": Formula}

# {a} is the known intercept, {x} the x to predict at, and {m} the number of new observations.
_LINE = {
    "first_equation": ("n * b0 + b1 * sum_x", "b1 * sum_x + b0 * n", "n * (b0 + b1 * mean_x)"),
    "second_equation": ("b0 * sum_x + b1 * sum_xx", "n * b0 * mean_x + b1 * (ss_xx + n * mean_x^2)"),
    "intercept": ("mean_y - b1 * mean_x", "(sum_y - b1 * sum_x) / n", "sum_y / n - b1 * sum_x / n"),
    "slope": (
        "ss_xy / ss_xx",
        "(n * sum_xy - sum_x * sum_y) / (n * sum_xx - (sum_x)^2)",
        "(sum_xy - n * mean_x * mean_y) / (sum_xx - n * mean_x^2)",
        "(sum_xy - sum_x * sum_y / n) / (sum_xx - (sum_x)^2 / n)",
        "(sum_xy - mean_y * sum_x) / (sum_xx - mean_x * sum_x)",
    ),
    "mean_of_fit": ("beta0 + {x} * beta1", "beta0 + beta1 * {x}", "beta0 + beta1 * mean_x + beta1 * ({x} - mean_x)"),
    "variance_of_slope": (
        "sigma^2 / ss_xx",
        "sigma^2 / (sum_xx - n * mean_x^2)",
        "n * sigma^2 / (n * sum_xx - (sum_x)^2)",
        "(sigma / sqrt(ss_xx))^2",
    ),
    "variance_of_fit": (
        "sigma^2 * (1 / n + ({x} - mean_x)^2 / ss_xx)",
        "sigma^2 / n + (mean_x - {x})^2 * sigma^2 / ss_xx",
        "sigma^2 * [1 / n + ({x} - mean_x)^2 / ss_xx]",
        "sigma^2 * (sum_xx / n - 2 * {x} * mean_x + {x}^2) / ss_xx",
    ),
    "variance_of_miss": (
        "sigma^2 * (1 / {m} + 1 / n + ({x} - mean_x)^2 / ss_xx)",
        "sigma^2 / {m} + sigma^2 * (1 / n + ({x} - mean_x)^2 / ss_xx)",
        "sigma^2 * ((n + {m}) / ({m} * n) + ({x} - mean_x)^2 / ss_xx)",
    ),
}
_KNOWN_INTERCEPT = {
    "second_equation": ("{a} * sum_x + b1 * sum_xx", "b1 * sum_xx + {a} * n * mean_x"),
    "slope": (
        "(sum_xy - {a} * sum_x) / sum_xx",
        "sum_xy / sum_xx - {a} * sum_x / sum_xx",
        "(sum_xy - {a} * n * mean_x) / (ss_xx + n * mean_x^2)",
    ),
    "mean_of_slope": ("beta1", "beta1 * sum_xx / sum_xx"),
    "mean_of_fit": ("{a} + {x} * beta1", "beta1 * {x} + {a}"),
    "mean_if_wrong": (
        "beta1 + (beta0 - {a}) * sum_x / sum_xx",
        "(beta0 * sum_x + beta1 * sum_xx - {a} * sum_x) / sum_xx",
        "beta1 + n * mean_x * (beta0 - {a}) / sum_xx",
    ),
    "variance_of_slope": ("sigma^2 / sum_xx", "sigma^2 * sum_xx / (sum_xx)^2", "sigma^2 / (ss_xx + n * mean_x^2)"),
    "variance_of_fit": ("{x}^2 * sigma^2 / sum_xx", "({x} * sigma)^2 / sum_xx"),
    "variance_of_miss": ("sigma^2 * (1 / {m} + {x}^2 / sum_xx)", "sigma^2 / {m} + {x}^2 * sigma^2 / sum_xx"),
}


def _fit(variance: str) -> dict[str, str]:
    return {"variance_of_fit": variance, "variance_of_miss": "sigma^2 / {m} + " + variance}


_WRONG_LINE = (
    (
        "constant-not-summed",
        {
            "first_equation": "b0 + b1 * sum_x",
            "intercept": "sum_y - b1 * sum_x",
            "slope": "(sum_xy - sum_x * sum_y) / (sum_xx - (sum_x)^2)",
        },
    ),
    (
        "sign-kept-across-equals",
        {"intercept": "mean_y + b1 * mean_x", "slope": "(sum_xy - mean_y * sum_x) / (sum_xx + mean_x * sum_x)"},
    ),
    (
        "squared-the-sum",
        {"second_equation": "b0 * sum_x + b1 * (sum_x)^2", "slope": "ss_xy / ((sum_x)^2 - mean_x * sum_x)"},
    ),
    ("formula-of-other-model", {"slope": "sum_xy / sum_xx"}),
    ("expectation-lacks-intercept", {"mean_of_fit": "{x} * beta1"}),
    ("sd-for-variance", {"variance_of_slope": "sigma / sqrt(ss_xx)"}),
    (
        "formula-of-other-model",
        {"variance_of_slope": "sigma^2 / sum_xx", **_fit("sigma^2 / n + ({x} - mean_x)^2 * sigma^2 / sum_xx")},
    ),
    ("variance-factor-unsquared", _fit("sigma^2 * (1 / n + ({x} - mean_x) / ss_xx)")),
    ("covariance-ignored", _fit("sigma^2 * (1 / n + mean_x^2 / ss_xx) + {x}^2 * sigma^2 / ss_xx")),
    ("new-errors-not-averaged", {"variance_of_miss": "sigma^2 * (1 + 1 / n + ({x} - mean_x)^2 / ss_xx)"}),
)
_WRONG_KNOWN_INTERCEPT = (
    ("chain-rule-lost", {"second_equation": "{a} * n + b1 * sum_x", "slope": "(sum_xy - {a} * n) / sum_x"}),
    (
        "squared-the-sum",
        {"second_equation": "{a} * sum_x + b1 * (sum_x)^2", "slope": "(sum_xy - {a} * sum_x) / (sum_x)^2"},
    ),
    ("sign-kept-across-equals", {"slope": "(sum_xy + {a} * sum_x) / sum_xx"}),
    ("formula-of-other-model", {"slope": "ss_xy / ss_xx"}),
    ("expectation-lacks-intercept", {"mean_of_fit": "{x} * beta1"}),
    ("assumed-unbiased", {"mean_if_wrong": "beta1"}),
    ("sd-for-variance", {"variance_of_slope": "sigma / sqrt(sum_xx)"}),
    ("formula-of-other-model", {"variance_of_slope": "sigma^2 / ss_xx", **_fit("{x}^2 * sigma^2 / ss_xx")}),
    ("variance-factor-unsquared", _fit("{x} * sigma^2 / sum_xx")),
    ("new-errors-not-averaged", {"variance_of_miss": "sigma^2 * (1 + {x}^2 / sum_xx)"}),
)


def _route(sheet: Sheet, *forms: str) -> str:
    numbers = {"a": sheet.given["known"], "x": sheet.given["target_x"], "m": sheet.given["new_count"]}
    return f"formula{tuple(form.format(**numbers) for form in forms)!r}"


def steps(sheet: Sheet) -> Steps:
    answers = _LINE if sheet.form == "line" else _KNOWN_INTERCEPT
    return {name: choice(_route(sheet, *forms)) for name, forms in answers.items()}


def mistakes(sheet: Sheet) -> list[Mistake]:
    """Those whose first step is asked."""
    return [
        Mistake(0, id, 1, **{name: _route(sheet, formula) for name, formula in formulas.items()})
        for id, formulas in (_WRONG_LINE if sheet.form == "line" else _WRONG_KNOWN_INTERCEPT)
        if next(iter(formulas)) in sheet.asked
    ]
