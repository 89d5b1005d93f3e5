"""The normal equations, the estimators, and their means and variances, as algebra."""

from dataclasses import replace

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Algebraic, Askable, Kind, Mistake, Quantity, section
from grader.steps.topics.sums import SQUARED_THE_SUM

CONSTANT_NOT_SUMMED = Mistake(
    "constant-not-summed",
    "Summed a constant only once",
    "A constant inside a sum is added once for each observation, so it comes out multiplied by [n].",
)
CHAIN_RULE_LOST = Mistake(
    "chain-rule-lost",
    "Lost the x from the chain rule",
    "Differentiating with respect to [b1] brings out a factor [x], which multiplies every term inside the sum.",
)
SIGN_KEPT = Mistake(
    "sign-kept-across-equals",
    "Moved a term without changing its sign",
    "A term changes its sign when it moves to the other side of the equation.",
)
OTHER_MODEL = Mistake(
    "formula-of-other-model",
    "Used the formula of another model",
    "That is the result for a model with another intercept than this one. Start from this model's own equations.",
)
INTERCEPT_LEFT_OUT = Mistake(
    "expectation-lacks-intercept",
    "Left the intercept out of an expectation",
    "The expectation of a sum is the sum of the expectations, and the intercept is one of the terms.",
)
ASSUMED_UNBIASED = Mistake(
    "assumed-unbiased",
    "Assumed that the estimator stays unbiased",
    "An estimator is unbiased only under the model that it was derived from. Put in the true mean of each [y].",
)
FACTOR_NOT_SQUARED = Mistake(
    "variance-factor-unsquared",
    "Did not square a factor of a variance",
    "A constant comes out of a variance squared, since a variance is in squared units.",
)
SD_FOR_VARIANCE = Mistake(
    "sd-for-variance",
    "Gave a standard deviation for a variance",
    "You gave the standard deviation. The variance is its square.",
)
COVARIANCE_IGNORED = Mistake(
    "covariance-ignored",
    "Took the intercept and the slope to be uncorrelated",
    "You added the variances of [b0] and of the slope's term, but the two are correlated. Write the line about "
    "[mean_x], where its two parts are not.",
)
ERROR_NOT_AVERAGED = Mistake(
    "new-errors-not-averaged",
    "Did not average the new errors",
    "You allowed for one new observation. The mean of several has their variance divided by their number.",
)

_SYMBOLS = (
    Quantity("sum_x", "Σx", "Sum of the [x] values"),
    Quantity("sum_y", "Σy", "Sum of the [y] values"),
    Quantity("sum_xx", "Σx^2", "Sum of the squared [x] values", possible=NOT_NEGATIVE),
    Quantity("sum_xy", "Σx y", "Sum of the products"),
    Quantity("mean_x", r"\bar{x}", "Mean of [x]"),
    Quantity("mean_y", r"\bar{y}", "Mean of [y]"),
    Quantity("ss_xx", "SS_{xx}", "Sum of squared deviations of [x] from its mean", possible=NOT_NEGATIVE),
    Quantity("ss_xy", "SS_{xy}", "Sum of products of the deviations of [x] and [y]"),
    Quantity("b0", "b_0", "Estimated intercept"),
    Quantity("b1", "b_1", "Estimated slope"),
    Quantity("beta0", "β_0", "True intercept"),
    Quantity("beta1", "β_1", "True slope"),
    Quantity("sigma", "σ", "Standard deviation of the errors", possible=NOT_NEGATIVE),
    Quantity("known", "c", "The known intercept", kind=Kind.SETTING),
    Quantity("target_x", "x_0", "The [x] to predict at", kind=Kind.SETTING),
    Quantity("new_count", "m", "Number of new observations", kind=Kind.SETTING),
)
_IDENTITIES = {
    "sum_x": "n * mean_x",
    "sum_y": "n * mean_y",
    "sum_xx": "ss_xx + n * mean_x**2",
    "sum_xy": "ss_xy + n * mean_x * mean_y",
}
_OF_X = ("n", "mean_x", "sum_x", "sum_xx", "ss_xx")
_OF_DATA = (*_OF_X, "mean_y", "sum_y", "sum_xy", "ss_xy")
_FIT = r"the fitted value $\hat{y}$ at $x = [=target_x]$"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    is_known = shape.form == "known-intercept"
    groups = {
        "The normal equations": _slope_alone() if is_known else _both_estimators(),
        "Means": _means_with_known_intercept() if is_known else [_mean_of_fit("beta0", "β_0", "b_0")],
        "Variances": [*(_variances_with_known_intercept() if is_known else _variances()), _miss(is_known)],
    }
    parts = (
        section(title, *(replace(each, identities=_IDENTITIES) for each in group)) for title, group in groups.items()
    )
    return [*_SYMBOLS, *(part for group in parts for part in group)]


def _second_equation(intercept: str, written: str, *allowed: str) -> Algebraic:
    return Algebraic(
        "second_equation",
        "Σx y",
        "Set the derivative of $Q$ with respect to [b1] to zero, and complete the normal equation that results.",
        f"{intercept} * sum_x + b1 * sum_xx",
        (*allowed, "b1", *_OF_X),
        (rf"\frac{{∂Q}}{{∂b_1}} = -2Σx(y - {written} - b_1 x) = 0", f"Σx y - {written}Σx - b_1 Σx^2 = 0"),
        "The chain rule gives each term the factor $-x$. Divide by $-2$, and sum term by term.",
        {
            CHAIN_RULE_LOST: f"n * {intercept} + b1 * sum_x",
            SQUARED_THE_SUM: f"{intercept} * sum_x + b1 * sum_x**2",
            SIGN_KEPT: f"-{intercept} * sum_x - b1 * sum_xx",
        },
    )


def _both_estimators() -> list[Algebraic]:
    return [
        Algebraic(
            "first_equation",
            "Σy",
            "Set the derivative of $Q$ with respect to [b0] to zero, and complete the normal equation that results.",
            "n * b0 + b1 * sum_x",
            ("b0", "b1", *_OF_X),
            (r"\frac{∂Q}{∂b_0} = -2Σ(y - b_0 - b_1 x) = 0", "Σy - n b_0 - b_1 Σx = 0"),
            "Divide by $-2$, and sum term by term. The constant [b0] is added [n] times.",
            {CONSTANT_NOT_SUMMED: "b0 + b1 * sum_x", SIGN_KEPT: "-n * b0 - b1 * sum_x"},
        ),
        _second_equation("b0", "b_0", "b0"),
        Algebraic(
            "intercept",
            "b_0",
            "Solve the first normal equation for the intercept, in terms of the slope.",
            "mean_y - b1 * mean_x",
            ("b1", "n", "mean_x", "mean_y", "sum_x", "sum_y"),
            ("n b_0 = Σy - b_1 Σx",),
            "Divide by [n]. The result says that the line passes through the point of means.",
            {SIGN_KEPT: "mean_y + b1 * mean_x", CONSTANT_NOT_SUMMED: "sum_y - b1 * sum_x"},
            "solve(first_equation - sum_y, b0)",
        ),
        Algebraic(
            "slope",
            "b_1",
            "Put that intercept into the second normal equation, and solve for the slope.",
            "ss_xy / ss_xx",
            _OF_DATA,
            (r"Σx y = (\bar{y} - b_1 \bar{x})Σx + b_1 Σx^2", r"Σx y - n \bar{x} \bar{y} = b_1 (Σx^2 - n \bar{x}^2)"),
            r"Use $Σx = n \bar{x}$, and collect the terms in [b1]. The left side is [ss_xy], and the bracket [ss_xx].",
            {OTHER_MODEL: "sum_xy / sum_xx"},
            "solve(put(second_equation, b0, intercept) - sum_xy, b1)",
        ),
    ]


def _slope_alone() -> list[Algebraic]:
    return [
        _second_equation("known", "[=known]"),
        Algebraic(
            "slope",
            "b_1",
            "Solve the normal equation for the slope.",
            "(sum_xy - known * sum_x) / sum_xx",
            _OF_DATA,
            ("b_1 Σx^2 = Σx y - [=known]Σx",),
            "With the intercept known, this line need not pass through the point of means.",
            {OTHER_MODEL: "ss_xy / ss_xx", SIGN_KEPT: "(sum_xy + known * sum_x) / sum_xx"},
            "solve(second_equation - sum_xy, b1)",
        ),
    ]


def _mean_of_fit(intercept: str, true: str, fitted: str) -> Algebraic:
    unbiased = (
        r"\text{E}(b_1) = \frac{Σ(x - \bar{x})(β_0 + β_1 x)}{SS_{xx}} = β_1",
        r"\text{E}(b_0) = \text{E}(\bar{y}) - \bar{x} \text{E}(b_1) = β_0 + β_1 \bar{x} - β_1 \bar{x} = β_0",
    )
    is_known = intercept == "known"
    return Algebraic(
        "mean_of_fit",
        r"\text{E}(\hat{y})",
        f"Find the expectation of {_FIT}.",
        f"{intercept} + target_x * beta1",
        (*(() if is_known else ("beta0",)), "beta1", *_OF_X),
        (*(() if is_known else unbiased), rf"\text{{E}}(\hat{{y}}) = \text{{E}}({fitted} + [=target_x] b_1)"),
        f"Each [y] has the mean ${true} + β_1 x$, and the estimators are linear in the [y] values. So the fitted value "
        "is unbiased for the true line.",
        {INTERCEPT_LEFT_OUT: "target_x * beta1"},
        "known + target_x * mean_of_slope" if is_known else "",
    )


def _means_with_known_intercept() -> list[Algebraic]:
    return [
        Algebraic(
            "mean_of_slope",
            r"\text{E}(b_1)",
            "Find the expectation of the estimated slope.",
            "beta1",
            ("beta1", *_OF_X),
            (r"\text{E}(b_1) = \frac{Σx([=known] + β_1 x) - [=known]Σx}{Σx^2} = \frac{β_1 Σx^2}{Σx^2}",),
            "The [x] values are fixed, so put each [y]'s mean in its place. The estimator is unbiased.",
            {INTERCEPT_LEFT_OUT: "beta1 - known * sum_x / sum_xx"},
        ),
        _mean_of_fit("known", "[=known]", "[=known]"),
        Algebraic(
            "mean_if_wrong",
            r"\text{E}(b_1)",
            "Find the expectation of the same estimated slope if the true intercept is [beta0] instead of [=known].",
            "beta1 + (beta0 - known) * sum_x / sum_xx",
            ("beta0", "beta1", *_OF_X),
            (r"\text{E}(b_1) = \frac{Σx(β_0 + β_1 x) - [=known]Σx}{Σx^2}",),
            "The intercepts no longer cancel. Forcing a line through a wrong point biases its slope, unless $Σx = 0$.",
            {ASSUMED_UNBIASED: "beta1"},
        ),
    ]


def _variance_of_slope(weight: str, spread: str, written: str, other_spread: str) -> Algebraic:
    return Algebraic(
        "variance_of_slope",
        r"\text{Var}(b_1)",
        "Find the variance of the estimated slope.",
        f"sigma**2 / {spread}",
        ("sigma", *_OF_X),
        (
            rf"\text{{Var}}(b_1) = \text{{Var}}(\frac{{Σ{weight} y}}{{{written}}}) "
            rf"= \frac{{σ^2 Σ{weight}^2}}{{({written})^2}}",
        ),
        "Apart from a constant, the slope is a weighted sum of independent [y] values. Each adds $σ^2$ times the "
        "square of its weight.",
        {SD_FOR_VARIANCE: f"sigma / sqrt({spread})", OTHER_MODEL: f"sigma**2 / {other_spread}"},
    )


def _variances() -> list[Algebraic]:
    return [
        _variance_of_slope(r"(x - \bar{x})", "ss_xx", "SS_{xx}", "sum_xx"),
        Algebraic(
            "variance_of_fit",
            r"\text{Var}(\hat{y})",
            f"Find the variance of {_FIT}.",
            "sigma**2 * (1 / n + (target_x - mean_x)**2 / ss_xx)",
            ("sigma", *_OF_X),
            (
                r"\hat{y} = \bar{y} + b_1 ([=target_x] - \bar{x})",
                r"\text{Var}(\hat{y}) = \text{Var}(\bar{y}) + ([=target_x] - \bar{x})^2 \text{Var}(b_1)",
            ),
            "[mean_y] and [b1] are uncorrelated, because the slope's weights add up to zero. So their variances add.",
            {
                FACTOR_NOT_SQUARED: "sigma**2 / n + (target_x - mean_x) * variance_of_slope",
                COVARIANCE_IGNORED: "sigma**2 / n + (target_x**2 + mean_x**2) * variance_of_slope",
            },
            "sigma**2 / n + (target_x - mean_x)**2 * variance_of_slope",
        ),
    ]


def _variances_with_known_intercept() -> list[Algebraic]:
    return [
        _variance_of_slope("x", "sum_xx", "Σx^2", "ss_xx"),
        Algebraic(
            "variance_of_fit",
            r"\text{Var}(\hat{y})",
            f"Find the variance of {_FIT}.",
            "target_x**2 * sigma**2 / sum_xx",
            ("sigma", *_OF_X),
            (r"\text{Var}(\hat{y}) = \text{Var}([=known] + [=target_x] b_1) = [=target_x]^2 \text{Var}(b_1)",),
            "The known intercept does not vary, and a factor comes out of a variance squared.",
            {
                FACTOR_NOT_SQUARED: "target_x * variance_of_slope",
                OTHER_MODEL: "sigma**2 * (1 / n + (target_x - mean_x)**2 / ss_xx)",
            },
            "target_x**2 * variance_of_slope",
        ),
    ]


def _miss(is_known: bool) -> Algebraic:
    leverage = "target_x**2 / sum_xx" if is_known else "1 / n + (target_x - mean_x)**2 / ss_xx"
    return Algebraic(
        "variance_of_miss",
        r"\text{Var}(d)",
        r"There will be [=new_count] new observations at $x = [=target_x]$. Find the variance of $d$, their mean minus "
        r"the fitted value $\hat{y}$.",
        f"sigma**2 * (1 / new_count + {leverage})",
        ("sigma", *_OF_X),
        (r"\text{Var}(d) = \frac{σ^2}{[=new_count]} + \text{Var}(\hat{y})",),
        "The new errors are independent of the sample, and variances add for a difference as they do for a sum.",
        {ERROR_NOT_AVERAGED: "sigma**2 + variance_of_fit"},
        "sigma**2 / new_count + variance_of_fit",
    )
