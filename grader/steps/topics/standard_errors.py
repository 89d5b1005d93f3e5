"""Standard errors of the slope and the intercept, for one predictor."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Mistake, Quantity, section

SPREAD_OF_Y = Mistake(
    "se-uses-sd-of-y",
    "Used the spread of y for s",
    "You used the spread of [y] about its mean. The slope's error comes from [s], the spread about the line.",
)
SD_OF_X = Mistake(
    "se-uses-sd-of-x",
    "Divided by the standard deviation of x",
    r"You divided by the standard deviation of [x]. Divide by $\sqrt{[ss_xx]}$, which also grows with the sample.",
)
NO_ROOT = Mistake(
    "se-lacks-root",
    "Left out the root in the slope's standard error",
    "You divided by the sum of squares of [x] itself. Divide by its square root.",
)
BRACKETS_MISPLACED = Mistake(
    "se-intercept-brackets",
    "Misplaced the brackets in the intercept's standard error",
    "You divided both terms under the root by [ss_xx]. Only the squared mean is divided by it.",
)


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        *section(
            "Testing the slope",
            Quantity(
                "se_b1",
                r"\text{se}(b_1)",
                "Standard error of the slope",
                ("s / sqrt(ss_xx)", "sqrt(ms_residual / ss_xx)", "s / (sd_x * sqrt(n - 1))"),
                "It is how much the slope would vary from sample to sample: less when the [x] values are spread out.",
                {SPREAD_OF_Y: "sd_y / sqrt(ss_xx)", SD_OF_X: "s / sd_x", NO_ROOT: "s / ss_xx"},
                possible=NOT_NEGATIVE,
            ),
        ),
        Quantity(
            "se_b0",
            r"\text{se}(b_0)",
            "Standard error of the intercept",
            (
                "s * sqrt(1 / n + mean_x**2 / ss_xx)",
                "s * sqrt(sum_xx / (n * ss_xx))",
                "se_b1 * sqrt(ss_xx / n + mean_x**2)",
            ),
            "The further the data lie from $x = 0$, the less sure the line's height is there.",
            {BRACKETS_MISPLACED: "s * sqrt((1 + n * mean_x**2) / (n * ss_xx))"},
            possible=NOT_NEGATIVE,
        ),
    ]
