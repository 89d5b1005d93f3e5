"""A line fitted to logarithms: of x in the form `log-x`, of y in `log-y`, and of both in any other.

The line is always in u and v, which stand for x and y with or without their logarithms.
"""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Scatter
from grader.steps.quantity import NOT_NEGATIVE, ZERO_TO_ONE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics._asking import concept
from grader.steps.topics._moments import centred_sum, mean_of
from grader.steps.topics.correlation import R_AND_R2_CONFUSED
from grader.steps.topics.correlation_tests import WRONG_BASE
from grader.steps.topics.line import INTERCEPT_SIGN, MEANS_SWAPPED, SLOPE_INVERTED, SWAPPED_X_AND_Y
from grader.steps.topics.prediction import INTERCEPT_OMITTED

NOT_LOGGED = Mistake(
    "x-not-logged",
    "Put x into a model of ln x",
    "You put in [x] itself. The line was fitted to its logarithm, so take that first.",
)
NOT_BACK_TRANSFORMED = Mistake(
    "not-back-transformed",
    "Left a prediction on the log scale",
    "You gave the predicted logarithm. Raise $e$ to that power to get back to the units of the data.",
)


def logged(shape: Shape) -> tuple[bool, bool]:
    """Whether the model takes the logarithm of x, and of y."""
    return shape.form != "log-y", shape.form != "log-x"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    log_x, log_y = logged(shape)
    u = "ln(x)" if log_x else "x"
    return [
        Quantity("x_new", "x_0", "Value of {x}", kind=Kind.SETTING),
        Quantity("u", "u", "Logarithm of {x}" if log_x else "{x}", (u,), kind=Kind.COLUMN),
        Quantity("v", "v", "Logarithm of {y}" if log_y else "{y}", ("ln(y)" if log_y else "y",), kind=Kind.COLUMN),
        *map(mean_of, "uv"),
        *(centred_sum(*pair) for pair in ("uu", "vv", "uv")),
        # The advice on a straight line's mistakes names the means so.
        Quantity("mean_x", mean_of("u").symbol),
        Quantity("mean_y", mean_of("v").symbol),
        *section("Fitting the model", *_fit(log_y)),
        *section("Predicting", *_prediction(log_x, log_y)),
        Scatter(
            name="scatter",
            caption="The data and the fitted curve, in the original units",
            x="x",
            y="y",
            line=f"exp(b0 + b1 * {u})" if log_y else f"b0 + b1 * {u}",
            after=("b1", "b0"),
        ),
    ]


def _fit(log_y: bool) -> list[Askable]:
    return [
        Quantity(
            "b1",
            "b_1",
            "Slope of the least-squares line of [v] on [u]",
            ("ss_uv / ss_uu",),
            "After the transformation the relation is a straight line, so the usual formulas hold.",
            {SLOPE_INVERTED: "ss_uu / ss_uv", SWAPPED_X_AND_Y: "ss_uv / ss_vv"},
        ),
        Quantity(
            "b0",
            "b_0",
            "Intercept of that line",
            ("mean_v - b1 * mean_u",),
            "The line passes through the means of the transformed variables.",
            {INTERCEPT_SIGN: "mean_v + b1 * mean_u", MEANS_SWAPPED: "mean_u - b1 * mean_v"},
        ),
        Quantity(
            "r2",
            "R^2",
            "Coefficient of determination of that line",
            ("ss_uv**2 / (ss_uu * ss_vv)", "b1 * ss_uv / ss_vv"),
            "It is the share of the variation in [v] that the line explains."
            + " It cannot be compared with that of a model of [y] itself." * log_y,
            {R_AND_R2_CONFUSED: ("ss_uv / sqrt(ss_uu * ss_vv)", "abs(ss_uv) / sqrt(ss_uu * ss_vv)")},
            kind=Kind.PROPORTION,
            possible=ZERO_TO_ONE,
        ),
        Quantity(
            "r2_comparable",
            label="Can this [r2] be compared with that of a straight line of [y] on [x]?",
            routes=(str(int(log_y)),),
            why="Two shares can be compared only if they are shares of the same total.",
            kind=Kind.CHOICE,
            options=(
                Option("same response", "Yes: both models have the same response."),
                Option("other response", "No: the models have different responses."),
                Option(
                    "other predictor",
                    "No: the models have different predictors.",
                    "The total depends on the response alone.",
                ),
            ),
            shuffled=True,
        ),
    ]


def _prediction(log_x: bool, log_y: bool) -> list[Askable]:
    u = "u_new" if log_x else "x_new"
    label = "Predicted {y} when [x] = [=x_new]"
    logarithm = Quantity(
        "u_new",
        "u_0",
        "Value of [u] when [x] = [=x_new]",
        ("ln(x_new)",),
        "ln is the natural logarithm, with base $e$.",
        {WRONG_BASE: "log10(x_new)", NOT_LOGGED: "x_new"},
    )
    on_line = Quantity(
        "log_prediction" if log_y else "prediction",
        r"\hat{v}_0" if log_y else r"\hat{y}_0",
        "Predicted logarithm of {y} when [x] = [=x_new]" if log_y else label,
        (f"b0 + b1 * {u}",),
        "The line predicts on the scale on which it was fitted."
        if log_y
        else "The response was not transformed, so this is already in its own units.",
        {INTERCEPT_OMITTED: f"b1 * {u}"},
    )
    back = [
        Quantity(
            "prediction",
            r"\hat{y}_0",
            f"{label}, in the original units, by simply undoing the logarithm",
            ("exp(log_prediction)", "exp(b0) * x_new**b1" if log_x else "exp(b0) * exp(b1 * x_new)"),
            "The exponential undoes the natural logarithm.",
            {NOT_BACK_TRANSFORMED: "log_prediction", WRONG_BASE: "10**log_prediction"},
            possible=NOT_NEGATIVE,
        ),
        concept(
            "back_transformed_reading",
            "If the errors are normal on the log scale, what does this prediction estimate?",
            "The exponential keeps the middle value in the middle, but stretches the upper tail, which lifts the mean.",
            ("median", "The median {y} at this [x], which is below the mean."),
            (
                "mean",
                "The mean {y} at this [x], without bias.",
                "The mean of the logarithms is not the logarithm of the mean.",
            ),
            (
                "above mean",
                "The median {y} at this [x], which is above the mean.",
                "The exponential skews the values to the right, so their mean is the larger.",
            ),
            (
                "mean too high",
                "The mean {y} at this [x], but it tends to be too high.",
                "It tends to be below the mean, which the long upper tail lifts.",
            ),
        ),
    ]
    return [*([logarithm] if log_x else []), on_line, *(back if log_y else [])]
