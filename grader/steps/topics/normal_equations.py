"""Solving the normal equations for two predictors, in deviations from the means."""

from dataclasses import replace

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, ZERO_TO_ONE, Askable, Kind, Quantity, section
from grader.steps.tables import Matrices
from grader.steps.topics import matrix_form as matrix
from grader.steps.topics._other_topics import quantities_of
from grader.steps.topics._overlap import OVERLAP_IGNORED, SEPARATE_FITS, SQUARED_CORRELATIONS_ADDED
from grader.steps.topics.fit import UNEXPLAINED_SHARE, WRONG_DENOMINATOR
from grader.steps.topics.line import INTERCEPT_SIGN, SUMS_FOR_MEANS
from grader.steps.topics.sums import (
    CORRECTION_LACKS_N,
    CORRECTION_N_MINUS_1,
    DROPPED_THE_SIGN,
    NO_CORRECTION,
    VARIANCE_FOR_SS,
)

_PAIRS = (("x1", "x1"), ("x1", "x2"), ("x2", "x2"), ("x1", "y"), ("x2", "y"))


def declare(shape: Shape) -> list[Askable | Exhibit]:
    slopes, products = (("b_1",), ("b_2",)), (("?ss_1y",), ("?ss_2y",))
    return [
        *section(
            "Solving the equations", *map(_mean, ("x1", "x2", "y")), *(_centred(*pair) for pair in _PAIRS), *_solution()
        ),
        *section(
            "Fit and precision",
            quantities_of(shape, "anova")["ms_residual"],
            _centred("y", "y"),
            *_fit(),
            *_precision(1, 2, shape),
            *_precision(2, 1, shape),
        ),
        Matrices(
            name="centred",
            caption="The first equation gives [b0] in terms of the slopes. Putting that into the others leaves two",
            lines=((((("?ss_11", "?ss_12"), ("?ss_12", "?ss_22")), slopes), (products,)),),
            before=("determinant",),
        ),
    ]


def _mean(column: str) -> Quantity:
    symbol = r"\bar{y}" if column == "y" else rf"\bar{{x}}_{column[1:]}"
    return Quantity(f"mean_{column}", symbol, f"Mean of [{column}]", (f"sum_{column} / n",))


def _centred(first: str, second: str) -> Quantity:
    index, raw = first[-1] + second[-1], matrix.total(first, second)
    sums = f"sum_{first}**2" if first == second else f"sum_{first} * sum_{second}"
    means = f"mean_{first} * mean_{second}"
    what = (
        f"squared deviations of [{first}]" if first == second else f"products of deviations of [{first}] and [{second}]"
    )
    quantity = Quantity(
        f"ss_{index}",
        f"SS_{{{index}}}",
        f"Sum of {what}",
        (f"{raw} - {sums} / n", f"{raw} - n * {means}", f"sum(({first} - mean_{first}) * ({second} - mean_{second}))"),
        "Measuring each variable from its mean takes the intercept out of the equations.",
        {
            NO_CORRECTION: raw,
            CORRECTION_LACKS_N: (f"{raw} - {sums}", f"{raw} - {means}"),
            CORRECTION_N_MINUS_1: f"{raw} - {sums} / (n - 1)",
            VARIANCE_FOR_SS: f"({raw} - {sums} / n) / (n - 1)",
        },
    )
    if first == second:
        return replace(quantity, possible=NOT_NEGATIVE)
    return replace(quantity, mistakes={**quantity.mistakes, DROPPED_THE_SIGN: f"abs({raw} - {sums} / n)"})


def _solution() -> list[Askable]:
    def slope(j: int, other: int) -> Quantity:
        return Quantity(
            f"b{j}",
            f"b_{j}",
            f"Slope for {{x{j}}}",
            (
                f"(ss_{other}{other} * ss_{j}y - ss_12 * ss_{other}y) / determinant",
                f"(ss_{j}y - ss_12 * b{other}) / ss_{j}{j}",
            ),
            "This is Cramer's rule. The second product takes out what the other predictor accounts for.",
            {
                SEPARATE_FITS: f"ss_{j}y / ss_{j}{j}",
                matrix.DIAGONAL_NOT_SWAPPED: f"(ss_{j}{j} * ss_{j}y - ss_12 * ss_{other}y) / determinant",
                matrix.SIGN_NOT_CHANGED: f"(ss_{other}{other} * ss_{j}y + ss_12 * ss_{other}y) / determinant",
            },
        )

    return [
        Quantity(
            "determinant",
            "D",
            "Determinant of the 2 × 2 matrix of sums of squared deviations and their products",
            ("ss_11 * ss_22 - ss_12**2",),
            "It would be zero, and there would be no single solution, if the predictors were perfectly correlated.",
            {matrix.DETERMINANT_ADDED: "ss_11 * ss_22 + ss_12**2"},
            possible=NOT_NEGATIVE,
        ),
        slope(1, 2),
        slope(2, 1),
        Quantity(
            "b0",
            "b_0",
            "Intercept",
            ("(sum_y - b1 * sum_x1 - b2 * sum_x2) / n", "mean_y - b1 * mean_x1 - b2 * mean_x2"),
            "This is the first normal equation: the fitted plane passes through the point of means.",
            {
                SUMS_FOR_MEANS: "sum_y - b1 * sum_x1 - b2 * sum_x2",
                INTERCEPT_SIGN: "(sum_y + b1 * sum_x1 + b2 * sum_x2) / n",
            },
        ),
    ]


def _fit() -> list[Askable]:
    alone = "ss_1y**2 / ss_11 + ss_2y**2 / ss_22"
    return [
        Quantity(
            "ss_regression",
            "SSR",
            "Regression (explained) sum of squares",
            ("b1 * ss_1y + b2 * ss_2y",),
            "Each slope multiplies its own sum of products with [y].",
            {SQUARED_CORRELATIONS_ADDED: alone},
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            "ss_residual",
            "SSE",
            "Residual (unexplained) sum of squares",
            (
                "ss_yy - ss_regression",
                "sum_yy - (b0 * sum_y + b1 * sum_x1y + b2 * sum_x2y)",
                "sum((y - b0 - b1 * x1 - b2 * x2)**2)",
            ),
            "The matrix formula $y′y - b′X′y$ and the difference $[ss_yy] - [ss_regression]$ give the same value.",
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            "r2",
            "R^2",
            "Coefficient of determination",
            ("ss_regression / ss_yy", "1 - ss_residual / ss_yy"),
            "It is the share of the variation in {y} that the two predictors explain together.",
            {
                SQUARED_CORRELATIONS_ADDED: f"({alone}) / ss_yy",
                UNEXPLAINED_SHARE: "ss_residual / ss_yy",
                WRONG_DENOMINATOR: "ss_regression / ss_residual",
            },
            Kind.PROPORTION,
            ZERO_TO_ONE,
        ),
    ]


def _precision(j: int, other: int, shape: Shape) -> list[Askable]:
    entry, own = f"c{j}{j}", f"ss_{j}{j}"
    variance = matrix.variance(j, f"ms_residual * ss_{other}{other} / determinant")
    error = matrix.standard_error(j, shape)
    return [
        Quantity(
            entry,
            f"c_{{{j}{j}}}",
            f"Diagonal entry of $(X′X)^{{-1}}$ for [b{j}]",
            (
                f"ss_{other}{other} / determinant",
                f"ss_{other}{other} * (1 / determinant)",
                f"1 / ({own} * (1 - ss_12**2 / (ss_11 * ss_22)))",
            ),
            "The slopes' corner of that inverse is the inverse of the 2 × 2 matrix: swap its diagonal, and divide.",
            {OVERLAP_IGNORED: f"1 / {own}", matrix.DIAGONAL_NOT_SWAPPED: f"{own} / determinant"},
            possible=NOT_NEGATIVE,
        ),
        replace(variance, mistakes={OVERLAP_IGNORED: f"ms_residual / {own}", **variance.mistakes}),
        replace(error, mistakes={OVERLAP_IGNORED: f"s / sqrt({own})", **error.mistakes}),
    ]
