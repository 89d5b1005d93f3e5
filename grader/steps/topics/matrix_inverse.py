"""The line and its covariance matrix from the inverse of X′X, for one predictor."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Quantity, section
from grader.steps.tables import Matrices
from grader.steps.topics import matrix_form as matrix
from grader.steps.topics._other_topics import quantities_of
from grader.steps.topics.line import INTERCEPT_SIGN, SUMS_FOR_MEANS
from grader.steps.topics.sums import DROPPED_THE_SIGN

ROW_CUT_SHORT = Mistake(
    "matrix-product-one-term",
    "Kept one term of a matrix product",
    "You used only one product. A row times a column is the sum of the products of all their entries.",
)

_INVERSE = (("?c00", "?c01"), ("?c01", "?c11"))
_PRODUCTS = (("?sum_y",), ("?sum_xy",))
_DEVIATIONS = ("mean_x", "mean_y", "ss_xx", "ss_yy", "ss_xy")
"""Books also give each entry in terms of these. They are declared last, so that the key keeps to the matrices."""


def declare(shape: Shape) -> list[Askable | Exhibit]:
    adjugate = (("?sum_xx", "?minus_sum_x"), ("?minus_sum_x", "?n"))
    covariances = (("?var_b0", "?cov_b"), ("?cov_b", "?var_b1"))
    return [
        *section("The inverse", *_inverse()),
        Quantity("minus_sum_x", "-Σx", "Sum of the [x] values, with its sign changed", ("-sum_x",), kind=Kind.TOTAL),
        *section("The coefficients", *_coefficients()),
        *section("Their variances", quantities_of(shape, "anova")["ms_residual"], *_variances(shape)),
        *(quantities_of(shape, "sums")[name] for name in _DEVIATIONS),
        Matrices(
            name="inverse",
            caption="Swap the diagonal, change the other two signs, and divide by the determinant",
            lines=((("(X′X)^{-1}",), ("1/?determinant", adjugate), (_INVERSE,)),),
            after=("c00", "c01", "c11"),
        ),
        Matrices(
            name="solved",
            caption="Each coefficient is a row of the inverse times the column $X′y$",
            lines=((("b",), ("(X′X)^{-1} X′y",), (_INVERSE, _PRODUCTS), ((("?b0",), ("?b1",)),)),),
            after=("b0", "b1"),
        ),
        Matrices(
            name="covariances",
            caption="The estimated covariance matrix of the coefficients",
            lines=((("s^2 (X′X)^{-1}",), ("?ms_residual", _INVERSE), (covariances,)),),
            after=("var_b0", "var_b1", "cov_b"),
        ),
    ]


def _inverse() -> list[Askable]:
    def entry(name: str, top: str, centred: str, own: str, wrong: Mistake, wrong_top: str, why: str) -> Quantity:
        i, j = (int(digit) + 1 for digit in name[1:])
        mistakes = {wrong: f"{wrong_top} / determinant", matrix.INVERTED_BY_ENTRY: f"1 / {own}"}
        label = f"Row {i}, column {j} of $(X′X)^{{-1}}$"
        routes = (f"{top} / determinant", f"{top} * (1 / determinant)", centred)
        return Quantity(name, f"c_{{{name[1:]}}}", label, routes, why, mistakes)

    swapped, unsigned = matrix.DIAGONAL_NOT_SWAPPED, matrix.SIGN_NOT_CHANGED

    return [
        Quantity(
            "determinant",
            "D",
            "Determinant of $X′X$",
            ("n * sum_xx - sum_x**2",),
            "It would be zero, and there would be no inverse, only if every [x] were the same.",
            {matrix.DETERMINANT_ADDED: "n * sum_xx + sum_x**2"},
            possible=NOT_NEGATIVE,
        ),
        entry("c00", "sum_xx", "1 / n + mean_x**2 / ss_xx", "n", swapped, "n", "It goes with [b0], hence the 00."),
        entry("c01", "-sum_x", "-mean_x / ss_xx", "sum_x", unsigned, "sum_x", "Like $X′X$, the inverse is symmetric."),
        entry("c11", "n", "1 / ss_xx", "sum_xx", swapped, "sum_xx", "The more [x] varies, the smaller this is."),
    ]


def _coefficients() -> list[Askable]:
    return [
        Quantity(
            "b0",
            "b_0",
            "Intercept",
            (
                "c00 * sum_y + c01 * sum_xy",
                "(sum_xx * sum_y - sum_x * sum_xy) / determinant",
                "mean_y - b1 * mean_x",
            ),
            "The two products nearly cancel, so keep every digit of the inverse, or divide by [determinant] last.",
            {
                ROW_CUT_SHORT: "c00 * sum_y",
                INTERCEPT_SIGN: "mean_y + b1 * mean_x",
                SUMS_FOR_MEANS: "sum_y - b1 * sum_x",
            },
        ),
        Quantity(
            "b1",
            "b_1",
            "Slope",
            (
                "c01 * sum_y + c11 * sum_xy",
                "(n * sum_xy - sum_x * sum_y) / determinant",
                "ss_xy / ss_xx",
                "(sum_y - n * b0) / sum_x",
            ),
            "When {x} is higher by {x_one}, the predicted {y} is {b1?higher|lower} by {y:b1}.",
            {ROW_CUT_SHORT: "c11 * sum_xy", DROPPED_THE_SIGN: "abs(ss_xy) / ss_xx"},
        ),
    ]


def _variances(shape: Shape) -> list[Askable]:
    return [
        Quantity(
            "ss_residual",
            "SSE",
            "Residual sum of squares",
            ("sum_yy - (b0 * sum_y + b1 * sum_xy)", "ss_yy - b1 * ss_xy", "sum((y - b0 - b1 * x)**2)"),
            "This is $y′y - b′X′y$. It is a small difference of large numbers, so do not round the coefficients.",
            {ROW_CUT_SHORT: ("sum_yy - b1 * sum_xy", "sum_yy - b0 * sum_y")},
            possible=NOT_NEGATIVE,
        ),
        matrix.variance(0, "ms_residual * sum_xx / determinant"),
        matrix.variance(1, "ms_residual * n / determinant", "ms_residual / ss_xx"),
        Quantity(
            "cov_b",
            r"\text{Cov}(b_0, b_1)",
            "Estimated covariance of [b0] and [b1]",
            ("ms_residual * c01", "-ms_residual * sum_x / determinant", "-mean_x * var_b1"),
            "A sample with too steep a slope tends to have too {c01?high|low} an intercept.",
            {matrix.S_FOR_VARIANCE: "s * c01"},
        ),
        matrix.standard_error(0, shape),
        matrix.standard_error(1, shape),
    ]
