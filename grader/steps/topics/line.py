"""The least-squares line for one predictor."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Scatter
from grader.steps.quantity import Askable, Mistake, Quantity, section

SWAPPED_X_AND_Y = Mistake(
    "x-and-y-swapped",
    "Swapped x and y in the slope",
    "You found the slope for predicting [x] from [y]. The spread of the predictor, [x], goes underneath.",
)
SLOPE_INVERTED = Mistake(
    "slope-inverted",
    "Turned the slope upside down",
    "Your fraction is upside down. A slope is in units of the response for each unit of the predictor, so the "
    "predictor's spread alone goes underneath.",
)
MIXED_DIVISORS = Mistake(
    "mixed-divisors",
    "Mixed the divisors n and n − 1",
    "You divided one sum by [n] and another by $n - 1$. Use the same divisor throughout, so that it cancels.",
)
INTERCEPT_SIGN = Mistake(
    "intercept-sign",
    "Added instead of subtracting for the intercept",
    "You added to the mean of the response. The intercept lies back at zero, so subtract each slope times its "
    "predictor's mean, and keep the slope's own sign.",
)
MEANS_SWAPPED = Mistake(
    "means-swapped",
    "Swapped the means in the intercept",
    "You swapped the two means. The intercept is a value of the response, so start from [mean_y].",
)
SUMS_FOR_MEANS = Mistake(
    "sums-for-means",
    "Used sums for means in the intercept",
    "You used the totals of the variables. The fit passes through their means, so divide each total by [n].",
)


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        *section(
            "The fitted line",
            Quantity(
                "b1",
                "b_1",
                "Slope of the least-squares line",
                ("ss_xy / ss_xx", "r * (sd_y / sd_x)", "r * sd_y / sd_x", "cov / sd_x**2", "n_ss_xy / n_ss_xx"),
                "When {x} is higher by {x_one}, the predicted {y} is {b1?higher|lower} by {y:b1}.",
                {
                    SLOPE_INVERTED: "ss_xx / ss_xy",
                    SWAPPED_X_AND_Y: ("ss_xy / ss_yy", "r * sd_x / sd_y"),
                    MIXED_DIVISORS: "(ss_xy / n) / (ss_xx / (n - 1))",
                },
            ),
            Quantity(
                "b0",
                "b_0",
                "Intercept of the least-squares line",
                ("mean_y - b1 * mean_x", "(sum_y - b1 * sum_x) / n", "intercept_numerator / n_ss_xx"),
                "The line passes through the point of means. The intercept is its height at $x = 0$.",
                {
                    INTERCEPT_SIGN: "mean_y + b1 * mean_x",
                    MEANS_SWAPPED: "mean_x - b1 * mean_y",
                    SUMS_FOR_MEANS: "sum_y - b1 * sum_x",
                },
            ),
        ),
        Scatter(
            name="scatter",
            caption="The data and the least-squares line",
            x="x",
            y="y",
            line="b0 + b1 * x",
            after=("b1", "b0", "equation"),
        ),
    ]
