"""What every search for a model starts from: each subset's residual sum of squares, and the partial F test."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, ZERO_TO_ONE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.tables import Grid
from grader.steps.topics import _testing as testing
from grader.steps.topics._asking import concept
from grader.steps.topics.f_test import ALPHA_HALVED, DEGREES_SWAPPED, F_INVERTED, LOWER_TAIL, NO_DEGREES_OF_FREEDOM
from grader.steps.topics.fit import UNEXPLAINED_SHARE, WRONG_DENOMINATOR
from grader.steps.topics.sample import DF_N_MINUS_1, DF_N_MINUS_2, Y_COUNTED_IN_K

Subset = frozenset[int]

Q_OMITTED = Mistake(
    "partial-f-omits-q",
    "Left the number of added predictors out of a partial F",
    "You did not divide the fall in the residual sum of squares by the number of predictors that are tested.",
)
REDUCED_DENOMINATOR = Mistake(
    "partial-f-reduced-denominator",
    "Divided a partial F by the smaller model's mean square",
    "You divided by the residual mean square of the smaller model. Use the larger model's, which estimates the "
    "error variance whether or not $H_0$ is true.",
)


def sse(subset: Iterable[int]) -> str:
    """The name of a model's residual sum of squares. With no predictors, that is the total."""
    digits = "".join(map(str, sorted(subset)))
    return f"sse_{digits}" if digits else "ss_total"


def of_size(size: int, shape: Shape) -> list[Subset]:
    return [frozenset(each) for each in combinations(shape.slopes, size)]


def named(subset: Subset, between: str = ", ") -> str:
    return between.join(f"[x{j}]" for j in sorted(subset))


def subset_options(subsets: Sequence[Subset]) -> tuple[Option, ...]:
    return tuple(Option(" ".join(f"x{j}" for j in sorted(each)), named(each)) for each in subsets)


def after(picks: Sequence[str], shape: Shape, formula: Callable[[Subset], str], picked: Subset = frozenset()) -> str:
    """A formula that depends on which predictors these earlier choices picked, with a branch for each way."""
    if not picks:
        return formula(picked)
    return f"choose({picks[0]}, {', '.join(after(picks[1:], shape, formula, picked | {j}) for j in shape.slopes)})"


def wrong_df(size: int, formula: str = "{df}") -> dict[Mistake, str]:
    """The usual wrong degrees of freedom for a model with so many predictors, each put for {df} in a formula."""
    spent = {DF_N_MINUS_1: "1", Y_COUNTED_IN_K: f"{size} - 2"} | ({DF_N_MINUS_2: "2"} if size > 1 else {})
    return {mistake: formula.format(df=f"(n - {each})") for mistake, each in spent.items()}


def r_squared(name: str, label: str, residual: str) -> Quantity:
    return Quantity(
        name,
        "R^2",
        label,
        (f"1 - {residual} / ss_total", f"(ss_total - {residual}) / ss_total"),
        "The total is the same for every model, so a smaller residual sum of squares means a larger $R^2$.",
        {UNEXPLAINED_SHARE: f"{residual} / ss_total", WRONG_DENOMINATOR: f"(ss_total - {residual}) / {residual}"},
        Kind.PROPORTION,
        ZERO_TO_ONE,
    )


def from_r_squared(smaller: str, larger: str, tested: str, df: str) -> str:
    """A partial F from the two models' R², given their residual sums of squares."""
    before, now = (f"((ss_total - {each}) / ss_total)" for each in (smaller, larger))
    return f"(({now} - {before}) / {tested}) / ((1 - {now}) / {df})"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    subsets = [each for size in shape.slopes for each in of_size(size, shape)]
    cells = [(named(each) or "None (total)", f"?{sse(each)}") for each in (frozenset[int](), *subsets)]
    half = len(cells) // 2
    return [
        Quantity("r2", "R^2", "Coefficient of determination"),
        Quantity("ss_total", "SST", "Total sum of squares"),
        Quantity("alpha_remove", r"α_{\text{out}}", "Removal level", kind=Kind.SETTING),
        *(
            Quantity(sse(each), f"SSE_{{{sse(each)[4:]}}}", f"Residual sum of squares with {named(each)}")
            for each in subsets
        ),
        Grid(
            name="subsets",
            caption="Residual sum of squares of each model. All have an intercept.",
            header=("Predictors", "$SSE$") * 2,
            rows=tuple((*left, *right) for left, right in zip(cells[:half], cells[half:], strict=True)),
        ),
        *section("The partial F test", *_partial_test(shape)),
        *section("Limits of the method", _inference_after_selection()),
    ]


def _partial_test(shape: Shape) -> list[Askable]:
    kept = frozenset({1, 2})
    tested = frozenset(shape.slopes) - kept
    full, reduced = sse(shape.slopes), sse(kept)
    fall = f"({reduced} - {full})"
    added, held = named(tested, " and "), named(kept, " and ")
    return [
        Quantity("q", "q", "Number of predictors tested", (str(len(tested)),), kind=Kind.COUNT),
        Quantity(
            "mse_full",
            "MSE",
            "Residual mean square of the model with all the predictors",
            (f"{full} / df_residual",),
            "It estimates the variance of the errors.",
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            "partial_f",
            "F",
            f"Partial $F$ for adding {added} together to the model with {held}",
            (f"({fall} / q) / mse_full", f"{fall} / (q * mse_full)", f"{fall} / {full} * (df_residual / q)"),
            "It sets the fall in the residual sum of squares, for each added predictor, against the error variance.",
            {
                Q_OMITTED: f"{fall} / mse_full",
                REDUCED_DENOMINATOR: f"({fall} / q) / ({reduced} / (df_residual + q))",
                NO_DEGREES_OF_FREEDOM: f"{fall} / {full}",
                F_INVERTED: f"mse_full / ({fall} / q)",
            },
            possible=NOT_NEGATIVE,
            unstable_routes=(from_r_squared(reduced, full, "q", "df_residual"),),
        ),
        Quantity(
            "partial_f_crit",
            r"F_{\text{crit}}",
            "Critical value of that test at [alpha] = [=alpha]",
            ("f_table(alpha, q, df_residual)",),
            "The numerator has a degree of freedom for each predictor tested; the denominator has the larger model's.",
            {
                DEGREES_SWAPPED: "f_table(alpha, df_residual, q)",
                ALPHA_HALVED: "f_table(alpha / 2, q, df_residual)",
                LOWER_TAIL: "f_table(1 - alpha, q, df_residual)",
            },
            Kind.CRITICAL,
            NOT_NEGATIVE,
        ),
        testing.decision(
            "partial_decision",
            f"$H_0$ says that the slopes of {added} are both zero. What is the decision?",
            "partial_f > partial_f_crit",
        ),
    ]


def _inference_after_selection() -> Quantity:
    return concept(
        "after_selection",
        "A model is chosen by a search, and then tested on the same data. What is true of its p-values?",
        "The search keeps whatever looks strong, by luck or not. Check the chosen model on new data.",
        ("too small", "They tend to be too small."),
        ("too large", "They tend to be too large.", "The search favours predictors whose p-values are small."),
        ("exact", "They are as valid as ever.", "They assume that the model was fixed before the data were seen."),
    )
