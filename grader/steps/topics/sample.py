"""What every problem has: its variables, its size and its degrees of freedom."""

from collections.abc import Iterable

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Quantity
from grader.steps.tables import Listing

COUNTED_BOTH_COLUMNS = Mistake(
    "n-doubled",
    "Counted both columns for n",
    "You counted the values in both columns. [n] is the number of pairs: one for each row of the table.",
)
DF_N_MINUS_1 = Mistake(
    "df-n-minus-1",
    "Used n − 1 degrees of freedom",
    "You used $n - 1$ degrees of freedom, as for a single sample. A regression spends one on the intercept and one on "
    "each slope, which leaves $[n] - [k] - 1$.",
)
DF_N_MINUS_2 = Mistake(
    "df-n-minus-2",
    "Kept n − 2 outside simple regression",
    "You used $n - 2$ degrees of freedom, which holds only for one slope and an intercept. Take one from [n] for each "
    "coefficient that this model estimates.",
)
Y_COUNTED_IN_K = Mistake(
    "df-counts-y",
    "Counted y among the predictors",
    "Your degrees of freedom are one too few. [k] counts the predictors only, not the response or the intercept.",
)
INTERCEPT_COUNTED = Mistake(
    "df-counts-intercept",
    "Counted the intercept in the regression df",
    "You used $[k] + 1$ degrees of freedom for the regression. It has one for each slope, none for the intercept.",
)


def wrong_residual_df(shape: Shape, formula: str = "{df}") -> dict[Mistake, str]:
    """The usual wrong degrees of freedom, each put for {df} in a formula."""
    wrong = {DF_N_MINUS_1: "(n - 1)", Y_COUNTED_IN_K: "(n - k - 2)"}
    if shape.k > 1:
        wrong[DF_N_MINUS_2] = "(n - 2)"
    return {mistake: formula.format(df=df) for mistake, df in wrong.items()}


def coefficient_symbols(indices: Iterable[int | str]) -> list[Quantity]:
    """For wording only: the population's coefficients, and their estimates in problems that never find them."""
    letters = {"beta": "β", "estimate": "b"}
    return [Quantity(f"{name}{j}", f"{letter}_{j}") for j in indices for name, letter in letters.items()]


def declare(shape: Shape) -> list[Askable | Exhibit]:
    predictors = [shape.x(j) for j in shape.slopes]
    return [
        Quantity("y", "y", "{y}", kind=Kind.COLUMN),
        *(
            Quantity(x, "x" if shape.k == 1 else f"x_{j}", f"{{{x}}}", kind=Kind.COLUMN)
            for j, x in enumerate(predictors, 1)
        ),
        *coefficient_symbols((0, *shape.slopes, "j")),
        Listing(name="data", caption="The data", columns=(*predictors, "y")),
        Quantity("alpha", "α", "Significance level", kind=Kind.SETTING),
        Quantity("k", "k", "Number of predictors", (str(shape.k),), "The intercept is not counted.", kind=Kind.COUNT),
        Quantity(
            "n",
            "n",
            "Number of observations",
            ("count(y)", "df_total + 1"),
            "Each {subject} is one observation, however many values it has.",
            {COUNTED_BOTH_COLUMNS: "2 * count(y)"},
            Kind.COUNT,
            NOT_NEGATIVE,
        ),
        Quantity(
            "df_regression",
            r"\text{df}_R",
            "Regression degrees of freedom",
            ("k", "df_total - df_residual"),
            "There is one for each slope.",
            {INTERCEPT_COUNTED: "k + 1"},
            Kind.COUNT,
            NOT_NEGATIVE,
            section="Analysis of variance",
        ),
        Quantity(
            "df_residual",
            r"\text{df}_E",
            "Residual degrees of freedom",
            ("n - k - 1", "df_total - df_regression"),
            "Each estimated coefficient uses up one observation: a slope for each predictor, and the intercept.",
            wrong_residual_df(shape),
            Kind.COUNT,
            NOT_NEGATIVE,
        ),
        Quantity(
            "df_total",
            r"\text{df}_T",
            "Total degrees of freedom",
            ("n - 1", "df_regression + df_residual"),
            "Estimating the mean of [y] uses up one observation. The other two rows add up to this.",
            kind=Kind.COUNT,
            possible=NOT_NEGATIVE,
        ),
    ]
