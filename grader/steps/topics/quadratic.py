"""A parabola, fitted from its normal equations, and its turning point."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics._moments import centred_sum, mean_of
from grader.steps.topics._overlap import SEPARATE_FITS
from grader.steps.topics.line import INTERCEPT_SIGN
from grader.steps.topics.polynomial import NOT_CENTRED, POWER_LOST, height

SQUARE_LEFT_OUT = Mistake(
    "intercept-lacks-square",
    "Left the squared term out of the intercept",
    "You subtracted only the linear term. The fit passes through the means of all its terms, so subtract "
    "$[b2][mean_v]$ as well.",
)
TURNING_SIGN = Mistake(
    "turning-point-sign",
    "Lost the minus sign in the turning point",
    "You lost a minus sign. Set the slope $[b1] + 2[b2][u]$ to zero, and solve for [u].",
)


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        Quantity("v", "v", "Square of [u]", ("u**2",), kind=Kind.COLUMN),
        *(mean_of(column) for column in "uvy"),
        *(centred_sum(*pair) for pair in ("uu", "vv", "uv", "uy", "vy")),
        *section("Fitting the parabola", *_coefficients()),
        *section("The turning point", *_turning_point(shape)),
    ]


def _coefficients() -> list[Askable]:
    return [
        Quantity(
            "determinant",
            "D",
            "Determinant of the normal equations",
            ("ss_uu * ss_vv - ss_uv**2",),
            "With [u] and [v] as two predictors, the equations are $[ss_uu][b1] + [ss_uv][b2] = [ss_uy]$ and "
            "$[ss_uv][b1] + [ss_vv][b2] = [ss_vy]$.",
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            "b1",
            "b_1",
            "Coefficient of [u]",
            ("(ss_vv * ss_uy - ss_uv * ss_vy) / determinant", "(ss_uy - ss_uv * b2) / ss_uu"),
            "The second product allows for what [u] shares with its square.",
            {SEPARATE_FITS: "ss_uy / ss_uu"},
        ),
        Quantity(
            "b2",
            "b_2",
            "Coefficient of $[u]^2$",
            ("(ss_uu * ss_vy - ss_uv * ss_uy) / determinant", "(ss_vy - ss_uv * b1) / ss_vv"),
            "It sets the bend: the slope changes by twice this for each unit of [x].",
            {SEPARATE_FITS: "ss_vy / ss_vv"},
        ),
        Quantity(
            "b0",
            "b_0",
            "Intercept",
            ("mean_y - b1 * mean_u - b2 * mean_v",),
            "It is the height of the curve at the centre, where [u] = 0.",
            {SQUARE_LEFT_OUT: "mean_y - b1 * mean_u", INTERCEPT_SIGN: "mean_y + b1 * mean_u + b2 * mean_v"},
        ),
    ]


def _turning_point(shape: Shape) -> list[Askable]:
    return [
        Quantity(
            "turning_u",
            "u^*",
            "Value of [u] at which the curve turns",
            ("-b1 / (2 * b2)",),
            "There the slope, $[b1] + 2[b2][u]$, is zero.",
            {POWER_LOST: "-b1 / b2", TURNING_SIGN: "b1 / (2 * b2)"},
        ),
        Quantity(
            "turning_point",
            "x^*",
            "Value of {x} at which the curve turns",
            ("centre + turning_u",),
            "Trust a turning point only if it lies within the range of the data.",
            {NOT_CENTRED: "turning_u"},
        ),
        Quantity(
            "turning_kind",
            label="What happens at the turning point?",
            routes=("first(b2 < 0)",),
            why="A negative [b2] bends the curve down on both sides, and a positive one bends it up.",
            kind=Kind.CHOICE,
            options=(
                Option("maximum", "The predicted {y} is at its highest."),
                Option("minimum", "The predicted {y} is at its lowest."),
                Option("steepest", "The predicted {y} changes fastest.", "The curve is flat there: its slope is zero."),
            ),
        ),
        Quantity(
            "turning_height",
            r"\hat{y}^*",
            "Predicted {y} at the turning point",
            (height("turning_u", shape), "b0 - b1**2 / (4 * b2)"),
            "Put the turning value of [u], and not that of [x], into the equation.",
            {NOT_CENTRED: height("turning_point", shape)},
        ),
    ]
