"""Least squares with matrices: the inverse of X′X for one predictor, and the normal equations for two."""

from dataclasses import replace

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Quantity, section
from grader.steps.tables import DataMatrix, Matrices
from grader.steps.topics._asking import concept
from grader.steps.topics._other_topics import quantities_of
from grader.steps.topics.sample import wrong_residual_df
from grader.steps.topics.sums import MULTIPLIED_THE_SUMS, SQUARED_THE_SUM, VARIANCE_FOR_SD

DETERMINANT_ADDED = Mistake(
    "determinant-added",
    "Added the products in a determinant",
    "You added the two products. A determinant is the product of the diagonal minus that of the other two entries.",
)
DIAGONAL_NOT_SWAPPED = Mistake(
    "inverse-diagonal-not-swapped",
    "Did not swap the diagonal of an inverse",
    "You left the diagonal entries where they were. To invert a 2 × 2 matrix, swap them.",
)
SIGN_NOT_CHANGED = Mistake(
    "inverse-sign-not-changed",
    "Did not change the signs in an inverse",
    "You kept the sign of the entries off the diagonal. To invert a 2 × 2 matrix, change it.",
)
INVERTED_BY_ENTRY = Mistake(
    "inverted-entry-by-entry",
    "Inverted a matrix entry by entry",
    "You took the reciprocal of one entry. Each entry of an inverse depends on the whole matrix.",
)
S_FOR_VARIANCE = Mistake(
    "variance-uses-s",
    "Multiplied the inverse by s",
    "You multiplied by [s]. Variances and covariances need its square, the residual mean square.",
)


def declare(shape: Shape) -> list[Askable | Exhibit]:
    """The sums and the formula. `matrix_inverse` or `normal_equations` goes on from them."""
    columns = ("1", *map(shape.x, shape.slopes))
    gram = tuple(tuple(f"?{total(a, b)}" for b in columns) for a in columns)
    products = tuple((f"?{total(a, 'y')}",) for a in columns)
    places = {
        total(a, b): (a, b, f"Row {i}, column {j} of $X′X$" if b != "y" else f"Row {i} of $X′y$")
        for i, a in enumerate(columns, 1)
        for j, b in enumerate((*columns, "y"), 1)
        if j >= i and (a, b) != ("1", "1")
    }
    count = quantities_of(shape, "sample")["n"]
    entries = (
        replace(count, label="Row 1, column 1 of $X′X$", why="The column of ones times itself counts the rows."),
        *(_total(name, *place) for name, place in places.items()),
    )
    return [
        Matrices(
            name="design",
            caption="The design matrix has a column of ones for the intercept",
            lines=((("X",), (DataMatrix(columns), r"\text{  and  }", "y"), (DataMatrix(("y",)),)),),
            before=("n", *places),
        ),
        *section(
            "The matrices",
            _estimator(),
            *(replace(entry, symbol_tells=True) for entry in entries),
        ),
        *section("Their variances", replace(_total(total("y", "y"), "y", "y", "The product $y′y$"), symbol_tells=True)),
        Matrices(
            name="normal_equations",
            caption="The normal equations, $X′X b = X′y$",
            lines=(((gram, tuple((f"b_{j}",) for j in range(shape.k + 1))), (products,)),),
            after=tuple(places),
        ),
    ]


def total(first: str, second: str) -> str:
    """The name of the sum of products of two columns, where 1 is the column of ones."""
    factors = sorted(column for column in (first, second) if column != "1")
    return f"sum_{''.join(factors)}" if factors else "n"


def variance(j: int, *routes: str) -> Quantity:
    return Quantity(
        f"var_b{j}",
        rf"\text{{Var}}(b_{j})",
        f"Estimated variance of [b{j}]",
        (f"ms_residual * c{j}{j}", *routes),
        "The covariance matrix of the coefficients is the residual mean square times the inverse of $X′X$.",
        {S_FOR_VARIANCE: f"s * c{j}{j}"},
        possible=NOT_NEGATIVE,
    )


def standard_error(j: int, shape: Shape) -> Quantity:
    return Quantity(
        f"se_b{j}",
        rf"\text{{se}}(b_{j})",
        f"Standard error of [b{j}]",
        (f"sqrt(var_b{j})", f"s * sqrt(c{j}{j})"),
        "The standard errors are the square roots of the diagonal of the covariance matrix.",
        {VARIANCE_FOR_SD: f"var_b{j}"} | wrong_residual_df(shape, f"sqrt(ss_residual / {{df}} * c{j}{j})"),
        possible=NOT_NEGATIVE,
    )


def _total(name: str, first: str, second: str, label: str) -> Quantity:
    a, b = (column if len(column) == 1 else f"x_{column[1:]}" for column in (first, second))
    if first == "1":
        why = "The column of ones times another column adds that column up."
        return Quantity(name, f"Σ{b}", label, (f"sum({second})",), why, kind=Kind.TOTAL)
    why = "Each entry is one column times another: multiply within each row, then add."
    if first == second:
        mistakes = {SQUARED_THE_SUM: f"sum_{first}**2"}
        return Quantity(name, f"Σ{a}^2", label, (f"sum({first}**2)",), why, mistakes, Kind.TOTAL, NOT_NEGATIVE)
    mistakes = {MULTIPLIED_THE_SUMS: f"sum_{first} * sum_{second}"}
    return Quantity(name, f"Σ{a} {b}", label, (f"sum({first} * {second})",), why, mistakes, Kind.TOTAL)


def _estimator() -> Quantity:
    return concept(
        "estimator",
        "Which formula gives the vector $b$ of least-squares coefficients?",
        "Least squares leads to the normal equations $X′X b = X′y$. Multiply both sides by the inverse of $X′X$.",
        ("normal equations", "$(X′X)^{-1} X′y$"),
        ("inverse of X", "$X^{-1} y$", "$X$ has more rows than columns, so it has no inverse."),
        ("other order", "$X′y (X′X)^{-1}$", "The order of matrices matters: these sizes do not even fit."),
        ("fitted values", "$X (X′X)^{-1} X′y$", "That is $X b$, the vector of fitted values."),
    )
