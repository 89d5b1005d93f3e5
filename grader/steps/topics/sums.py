"""The table of sums for one predictor, and the means and spreads that come from it."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Quantity, section
from grader.steps.tables import Listing

SQUARED_THE_SUM = Mistake(
    "squared-the-sum",
    "Squared the sum",
    "You added the values and then squared the total. Square each value first, and add the squares.",
)
MULTIPLIED_THE_SUMS = Mistake(
    "multiplied-the-sums",
    "Multiplied the sums",
    "You multiplied the two totals. Multiply the two values in each row first, and add the products.",
)
DROPPED_THE_SIGN = Mistake(
    "sign-dropped",
    "Dropped the minus sign of the sum of products",
    "You dropped a minus sign. Unlike a sum of squares, a sum of products can be negative: its sign is a direction.",
)
NO_CORRECTION = Mistake(
    "no-correction-term",
    "Left out the correction term",
    "You used the raw sum. Subtract the correction term, so that distances count from the mean and not from zero.",
)
CORRECTION_LACKS_N = Mistake(
    "correction-lacks-n",
    "Left n out of the correction term",
    "Your correction term lacks [n]. Divide the product of the sums by [n], or multiply that of the means by [n].",
)
CORRECTION_N_MINUS_1 = Mistake(
    "correction-n-minus-1",
    "Divided the correction term by n − 1",
    "You divided the correction term by $n - 1$. It comes from the mean, so it is divided by [n].",
)
VARIANCE_FOR_SS = Mistake(
    "variance-for-ss",
    "Gave a variance for a sum of squares",
    "You divided by $n - 1$, which makes a variance or a covariance. A sum of squares or products is not divided.",
)
DIVIDED_BY_N = Mistake(
    "population-divisor",
    "Divided by n for a sample",
    "You divided by [n]. These data are a sample, so the divisor is $n - 1$.",
)
VARIANCE_FOR_SD = Mistake(
    "variance-for-sd",
    "Gave a variance for a standard deviation",
    "You stopped at the variance. Take its square root to get back to the units of the data.",
)

_TOTALS = ("sum_x", "sum_y", "sum_xx", "sum_yy", "sum_xy")


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        Listing(
            name="sums",
            caption="Table of sums",
            columns=("x", "y", "x**2", "y**2", "x*y"),
            totals=True,
            before=_TOTALS,
        ),
        *section(
            "Sums and means",
            *(_total(v) for v in "xy"),
            *(_total_of_squares(v) for v in "xy"),
            Quantity(
                "sum_xy",
                "Σx y",
                "Sum of the products",
                ("sum(x * y)",),
                "Multiply within each row, then add.",
                {MULTIPLIED_THE_SUMS: "sum_x * sum_y"},
                Kind.TOTAL,
            ),
            *(_mean(v) for v in "xy"),
        ),
        *section(
            "Sums of squares",
            *(_sum_of_squares(v) for v in "xy"),
            _sum_of_products(),
            *(_standard_deviation(v) for v in "xy"),
        ),
    ]


def _total(v: str) -> Quantity:
    return Quantity(f"sum_{v}", f"Σ{v}", f"Sum of the [{v}] values", (f"sum({v})",), kind=Kind.TOTAL)


def _total_of_squares(v: str) -> Quantity:
    return Quantity(
        f"sum_{v}{v}",
        f"Σ{v}^2",
        f"Sum of the squared [{v}] values",
        (f"sum({v}**2)",),
        "Square each value, then add.",
        {SQUARED_THE_SUM: f"sum_{v}**2"},
        Kind.TOTAL,
        NOT_NEGATIVE,
    )


def _mean(v: str) -> Quantity:
    why = "The two means locate the centre of the data." if v == "y" else ""
    return Quantity(f"mean_{v}", rf"\bar{{{v}}}", f"Mean of {{{v}}}", (f"sum_{v} / n",), why)


def _wrong_corrections(total: str, sums: str, means: str) -> dict[Mistake, str | tuple[str, ...]]:
    return {
        NO_CORRECTION: total,
        CORRECTION_LACKS_N: (f"{total} - {means}", f"{total} - {sums}"),
        CORRECTION_N_MINUS_1: f"{total} - {sums} / (n - 1)",
        VARIANCE_FOR_SS: f"({total} - {sums} / n) / (n - 1)",
    }


def _sum_of_squares(v: str) -> Quantity:
    return Quantity(
        f"ss_{v}{v}",
        f"SS_{{{v}{v}}}",
        f"Sum of squared deviations of [{v}] from its mean",
        (
            f"sum_{v}{v} - sum_{v}**2 / n",
            f"sum_{v}{v} - n * mean_{v}**2",
            f"sum(({v} - mean_{v})**2)",
            f"(n - 1) * sd_{v}**2",
        ),
        rf"This shortcut equals $Σ({v} - [mean_{v}])^2$, the spread of {{{v}}} about its mean.",
        _wrong_corrections(f"sum_{v}{v}", f"sum_{v}**2", f"mean_{v}**2"),
        possible=NOT_NEGATIVE,
    )


def _sum_of_products() -> Quantity:
    return Quantity(
        "ss_xy",
        "SS_{xy}",
        "Sum of products of the deviations of [x] and [y]",
        (
            "sum_xy - sum_x * sum_y / n",
            "sum_xy - n * mean_x * mean_y",
            "sum((x - mean_x) * (y - mean_y))",
            "(n - 1) * cov",
        ),
        "It is {ss_xy?positive|negative}: where [x] is above its mean, [y] tends to be {ss_xy?above|below} its own.",
        {DROPPED_THE_SIGN: "abs(sum_xy - sum_x * sum_y / n)"}
        | _wrong_corrections("sum_xy", "sum_x * sum_y", "mean_x * mean_y"),
    )


def _standard_deviation(v: str) -> Quantity:
    return Quantity(
        f"sd_{v}",
        f"s_{v}",
        f"Sample standard deviation of {{{v}}}",
        (f"sqrt(ss_{v}{v} / (n - 1))",),
        f"It is the typical distance of [{v}] from its mean.",
        {DIVIDED_BY_N: f"sqrt(ss_{v}{v} / n)", VARIANCE_FOR_SD: f"ss_{v}{v} / (n - 1)"},
        possible=NOT_NEGATIVE,
    )
