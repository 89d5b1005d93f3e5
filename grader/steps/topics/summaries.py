"""Working from means, standard deviations and r, where the sums of squares are found last and not first."""

from dataclasses import replace

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import Askable, Mistake, section
from grader.steps.topics._other_topics import quantities_of, with_routes
from grader.steps.topics.line import SLOPE_INVERTED
from grader.steps.topics.sums import VARIANCE_FOR_SS

SD_NOT_SQUARED = Mistake(
    "sd-not-squared",
    "Did not square the standard deviation",
    "You multiplied the standard deviation itself. Square it first: a sum of squares is $[n] - 1$ times the variance.",
)
MULTIPLIED_BY_N = Mistake(
    "variance-times-n",
    "Multiplied a sample variance by n",
    "You multiplied the variance by [n]. A sample variance was divided by $[n] - 1$, so that is what undoes it.",
)
R_FOR_SLOPE = Mistake(
    "r-for-slope",
    "Gave the correlation for the slope",
    "You gave the correlation, which has no units. Multiply it by [sd_y] and divide by [sd_x] to get the slope.",
)


def declare(shape: Shape) -> list[Askable | Exhibit]:
    usual = quantities_of(shape, "sums", "line", "anova", "fit", "standard_errors")
    slope = with_routes(usual["b1"], key="r * (sd_y / sd_x)")
    return [
        replace(slope, mistakes={**slope.mistakes, R_FOR_SLOPE: "r", SLOPE_INVERTED: "sd_x / (r * sd_y)"}),
        *section(
            "Analysis of variance",
            *(
                replace(
                    usual[f"ss_{v}{v}"],
                    why=f"The variance $[sd_{v}]^2$ is this sum divided by $[n] - 1$, so multiplying brings it back.",
                    mistakes={
                        SD_NOT_SQUARED: f"(n - 1) * sd_{v}",
                        MULTIPLIED_BY_N: f"n * sd_{v}**2",
                        VARIANCE_FOR_SS: f"sd_{v}**2",
                    },
                )
                for v in "xy"
            ),
            with_routes(usual["ss_xy"], "(n - 1) * (r * sd_x * sd_y)", "b1 * ss_xx"),
        ),
        with_routes(usual["ss_regression"], key="b1**2 * ss_xx"),
        with_routes(usual["s"], "sd_y * sqrt((1 - r**2) * (n - 1) / (n - 2))"),
        with_routes(usual["se_b1"], "(sd_y / sd_x) * sqrt((1 - r**2) / (n - 2))"),
    ]
