"""Covariance and the correlation coefficient."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Scatter
from grader.steps.quantity import MINUS_ONE_TO_ONE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics.line import MIXED_DIVISORS
from grader.steps.topics.sums import DIVIDED_BY_N

NO_ROOT = Mistake(
    "r-lacks-root",
    "Left out the square root in r",
    "You divided by the product of the sums of squares. Take its square root first, so that the units cancel.",
)
BRACKETS_LOST = Mistake(
    "r-brackets-lost",
    "Lost the brackets in r",
    "You divided by one standard deviation and multiplied by the other. On a calculator, put brackets round their "
    "product.",
)
ADDED_UNDER_ROOT = Mistake(
    "r-adds-under-root",
    "Added under the root in r",
    "You added the two sums of squares under the root. Multiply them.",
)
SIGN_LOST = Mistake(
    "r-sign-lost",
    "Lost the sign of r",
    "You lost the sign. A square root is never negative, but a correlation is when the points fall from left to right.",
)
R_AND_R2_CONFUSED = Mistake(
    "r-and-r2-confused",
    "Confused r with R²",
    "You gave the correlation for its square, or the square for the correlation. The share of variation explained "
    "is the square, and the correlation is its root.",
)

_STRENGTHS = {"negligible": 0.1, "weak": 0.3, "moderate": 0.5, "noticeable": 0.7, "high": 0.9}
"""Each name holds below its limit."""


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        *section(
            "Correlation",
            Quantity(
                "cov",
                "s_{xy}",
                "Sample covariance",
                ("ss_xy / (n - 1)",),
                "Its sign gives the direction. Its size depends on the units, so it says nothing yet about strength.",
                {DIVIDED_BY_N: "ss_xy / n"},
            ),
            Quantity(
                "r",
                "r",
                "Correlation coefficient",
                (
                    "ss_xy / sqrt(ss_xx * ss_yy)",
                    "ss_xy / (sqrt(ss_xx) * sqrt(ss_yy))",
                    "cov / (sd_x * sd_y)",
                    "b1 * sd_x / sd_y",
                    "b1 * sqrt(ss_xx / ss_yy)",
                    "sign(b1) * sqrt(r2)",
                    "n_ss_xy / sqrt(n_ss_xx * n_ss_yy)",
                ),
                "It lies between −1 and 1. The nearer it is to {r?1|−1}, the closer the points are to a "
                "{r?rising|falling} line.",
                {
                    NO_ROOT: "ss_xy / (ss_xx * ss_yy)",
                    BRACKETS_LOST: "cov / sd_x * sd_y",
                    MIXED_DIVISORS: "(ss_xy / n) / (sd_x * sd_y)",
                    ADDED_UNDER_ROOT: "ss_xy / sqrt(ss_xx + ss_yy)",
                    SIGN_LOST: ("abs(ss_xy) / sqrt(ss_xx * ss_yy)", "sqrt(r2)"),
                    R_AND_R2_CONFUSED: ("ss_xy**2 / (ss_xx * ss_yy)", "r2"),
                },
                possible=MINUS_ONE_TO_ONE,
            ),
            Quantity(
                "direction",
                label="In which direction does the relationship run?",
                routes=("first(r > 0)",),
                why="The sign of [r] is the direction.",
                kind=Kind.CHOICE,
                options=(
                    Option("positive", "Positive: higher {x} goes with higher {y}."),
                    Option("negative", "Negative: higher {x} goes with lower {y}."),
                ),
            ),
            _strength(),
        ),
        *([] if "line" in shape.topics else [Scatter(name="scatter", caption="The data", x="x", y="y", after=("r",))]),
    ]


def _strength() -> Quantity:
    limits = list(_STRENGTHS.values())
    spans = [f"below {limits[0]}", *map("{} to {}".format, limits, limits[1:]), f"above {limits[-1]}"]
    names = [*_STRENGTHS, "very high"]
    return Quantity(
        "strength",
        label="How strong is the linear relationship?",
        routes=(f"first({', '.join(f'abs(r) < {limit}' for limit in limits)})",),
        why="Strength goes by the size of [r], whatever its sign.",
        kind=Kind.CHOICE,
        options=tuple(Option(name, f"{name.capitalize()} ({span})") for name, span in zip(names, spans, strict=True)),
    )
