"""A line with no intercept: sums are taken about zero, and only one degree of freedom is spent."""

from dataclasses import replace

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Scatter
from grader.steps.quantity import NOT_NEGATIVE, ZERO_TO_ONE, Askable, Kind, Mistake, Quantity, section
from grader.steps.topics import _testing as testing
from grader.steps.topics._asking import concept
from grader.steps.topics._claims import Claim, claim_test
from grader.steps.topics._other_topics import quantities_of
from grader.steps.topics.fit import UNEXPLAINED_SHARE
from grader.steps.topics.line import SLOPE_INVERTED, SWAPPED_X_AND_Y
from grader.steps.topics.sample import DF_N_MINUS_2
from grader.steps.topics.standard_errors import NO_ROOT
from grader.steps.topics.sums import VARIANCE_FOR_SD

CENTRED_SUMS = Mistake(
    "origin-centred-sums",
    "Took deviations from the means in a fit through the origin",
    "You took deviations from the means, as for a line with an intercept. This line is pinned at zero and not at the "
    "means, so use the raw sums with no correction term.",
)
RATIO_OF_SUMS = Mistake(
    "origin-ratio-of-sums",
    "Divided the totals for the slope through the origin",
    "You divided the total of [y] by the total of [x]. Least squares divides [sum_xy] by [sum_xx].",
)

CLAIM = Claim(1, "both")
_SS_XX, _SS_YY, _SS_XY = "(sum_xx - sum_x**2 / n)", "(sum_yy - sum_y**2 / n)", "(sum_xy - sum_x * sum_y / n)"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    test = claim_test(CLAIM, shape)
    (critical,) = (item for item in test if isinstance(item, Quantity) and item.name == "t_crit")
    in_table = {mistake: critical.mistakes[mistake] for mistake in (testing.ALPHA_NOT_HALVED, testing.NORMAL_FOR_T)}
    return [
        replace(quantities_of(shape, "sample")["n"], routes=("count(y)",)),
        Quantity("x_new", "x_0", "Value of {x}", kind=Kind.SETTING),
        Quantity(
            "df_total", r"\text{df}_T", "Total degrees of freedom", ("n",), "No mean is estimated.", kind=Kind.COUNT
        ),
        *section("The line through the origin", *_line()),
        *section("Quality of the fit", *_fit(), *_r_squared()),
        *section("Testing the slope", _standard_error()),
        *test,
        replace(critical, mistakes=in_table | {DF_N_MINUS_2: "t_table(alpha / 2, n - 2)"}),
        Scatter(
            name="scatter",
            caption="The data and the least-squares line through the origin",
            x="x",
            y="y",
            line="b1 * x",
            from_origin=True,
            after=("b1",),
        ),
    ]


def _line() -> list[Askable]:
    return [
        Quantity(
            "b1",
            "b_1",
            "Slope of the least-squares line through the origin",
            ("sum_xy / sum_xx",),
            "It is the usual formula with distances taken from zero. The predicted {y} is proportional to {x}.",
            {
                CENTRED_SUMS: f"{_SS_XY} / {_SS_XX}",
                RATIO_OF_SUMS: "sum_y / sum_x",
                SWAPPED_X_AND_Y: "sum_xy / sum_yy",
                SLOPE_INVERTED: "sum_xx / sum_xy",
            },
        ),
        Quantity(
            "prediction",
            r"\hat{y}_0",
            "Predicted {y} when [x] = [=x_new]",
            ("b1 * x_new",),
            "There is no intercept to add.",
        ),
        concept(
            "origin_reason",
            "When is it right to leave the intercept out?",
            "Forcing the line through zero biases the slope unless the true line goes there too.",
            (
                "known proportion",
                "When [y] must be zero at [x] = 0, and a straight line is believable all the way there.",
            ),
            (
                "higher r2",
                "Whenever leaving it out raises [r2].",
                "Without an intercept [r2] is measured about zero, so it is nearly always higher.",
            ),
            (
                "all positive",
                "Whenever all the values are positive.",
                "Positive data may follow a line that misses the origin by far.",
            ),
            (
                "far from zero",
                "Whenever no observation is near [x] = 0.",
                "The line is then pinned where there are no data to check it.",
            ),
        ),
    ]


def _fit() -> list[Askable]:
    return [
        Quantity(
            "ss_residual",
            "SSE",
            "Residual (unexplained) sum of squares. Do not round before you subtract.",
            ("sum_yy - sum_xy**2 / sum_xx", "sum_yy - b1 * sum_xy", "sum_yy - b1**2 * sum_xx", "sum((y - b1 * x)**2)"),
            "It is a small difference between large numbers: [sum_yy], less the part that the line explains.",
            {CENTRED_SUMS: f"{_SS_YY} - {_SS_XY}**2 / {_SS_XX}"},
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            "df_residual",
            r"\text{df}_E",
            "Residual degrees of freedom",
            ("n - 1",),
            "Each estimated coefficient uses up one observation, and here there is only the slope.",
            {DF_N_MINUS_2: "n - 2"},
            Kind.COUNT,
            NOT_NEGATIVE,
        ),
        Quantity(
            "s",
            "s",
            "Standard error of the estimate",
            ("sqrt(ss_residual / df_residual)",),
            "The line's predictions typically miss by about {y:s}.",
            {VARIANCE_FOR_SD: "ss_residual / df_residual", DF_N_MINUS_2: "sqrt(ss_residual / (n - 2))"},
            possible=NOT_NEGATIVE,
        ),
    ]


def _r_squared() -> list[Askable]:
    return [
        Quantity(
            "r2",
            "R^2",
            "Uncentred coefficient of determination: the share of [sum_yy] that the line explains",
            ("1 - ss_residual / sum_yy", "sum_xy**2 / (sum_xx * sum_yy)", "b1 * sum_xy / sum_yy"),
            "It compares the line with predicting zero, not the mean. Never compare it with that of a fit with an "
            "intercept.",
            {
                CENTRED_SUMS: (f"1 - ss_residual / {_SS_YY}", f"{_SS_XY}**2 / ({_SS_XX} * {_SS_YY})"),
                UNEXPLAINED_SHARE: "ss_residual / sum_yy",
            },
            Kind.PROPORTION,
            ZERO_TO_ONE,
        ),
        concept(
            "origin_residuals",
            "Which of these must hold for any least-squares line through the origin?",
            "Each coefficient gives one normal equation. The intercept's makes the residuals add up to zero, and it "
            "is gone; the slope's remains.",
            ("weighted sum", "The residuals, each multiplied by its [x], add up to zero."),
            ("plain sum", "The residuals add up to zero.", "That holds only when an intercept is fitted."),
            (
                "point of means",
                "The line passes through the point of means.",
                "It takes a free intercept to put the line through the means.",
            ),
            (
                "smaller sse",
                "Its [ss_residual] is smaller than that of the line with an intercept.",
                "A free intercept can always do at least as well as one fixed at zero.",
            ),
        ),
    ]


def _standard_error() -> Quantity:
    return Quantity(
        "se_b1",
        r"\text{se}(b_1)",
        "Standard error of the slope",
        ("s / sqrt(sum_xx)", "sqrt(ss_residual / df_residual / sum_xx)"),
        "The line turns about the origin, so the points furthest from zero pin it down best.",
        {CENTRED_SUMS: f"s / sqrt({_SS_XX})", NO_ROOT: "s / sum_xx"},
        possible=NOT_NEGATIVE,
    )
