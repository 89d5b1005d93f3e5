"""Comparing subsets: the best of each size by several criteria, and the two searches by improvement in R²."""

from grader.formula.functions.searches import at
from grader.phrasing import counted
from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics._asking import concept
from grader.steps.topics.fit import ADJUSTED_WITH_N_MINUS_K, HYBRID_ADJUSTMENT, INVERTED_ADJUSTMENT
from grader.steps.topics.subsets import Subset, of_size, r_squared, sse, subset_options, wrong_df
from grader.steps.topics.sums import VARIANCE_FOR_SD

EMPTY_MODEL_COUNTED = Mistake(
    "empty-model-counted",
    "Counted the model with no predictors",
    "You counted the model that has no predictors. Each predictor is in or out, but at least one must be in.",
)
CP_OMITS_INTERCEPT = Mistake(
    "cp-omits-intercept",
    "Left the intercept out of p in Cp",
    "You counted only the predictors in $p$. It counts the coefficients, the intercept included.",
)
CP_OWN_MEAN_SQUARE = Mistake(
    "cp-uses-own-mse",
    "Used the subset's own mean square in Cp",
    "You divided by this subset's own mean square, which always gives $p$. Use that of the model with every predictor.",
)
CHOSE_BY_R2 = Mistake(
    "size-chosen-by-r2",
    "Compared sizes of model by R²",
    "You chose the model with every predictor. It always has the largest $R^2$, but not always the best adjusted fit.",
)


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        *section(
            "The best model of each size", _count(), *(item for size in shape.slopes for item in _best(size, shape))
        ),
        *section("Choosing a size", *_sizes(shape)),
        *section("Greatest improvement in R²", *_greatest_improvement(shape)),
        *section("Least improvement in R²", *_least_improvement(shape)),
        *section("Limits of the method", _limit(shape.form)),
    ]


def _choice(name: str, question: str, formula: str, why: str, subsets: list[Subset]) -> Quantity:
    return Quantity(name, label=question, routes=(formula,), why=why, kind=Kind.CHOICE, options=subset_options(subsets))


def _sum_of(choice: str, symbol: str, model: str, subsets: list[Subset]) -> Quantity:
    formula = f"choose({choice}, {', '.join(map(sse, subsets))})"
    return Quantity(f"sse_{choice}", symbol, f"Residual sum of squares of {model}", (formula,))


def _count() -> Quantity:
    return Quantity(
        "subset_count",
        "N",
        "Number of models that have at least one predictor, if there were three more candidates",
        ("2**(k + 3) - 1",),
        "Each candidate is in or out, so each new one about doubles the work.",
        {EMPTY_MODEL_COUNTED: "2**(k + 3)"},
        Kind.COUNT,
    )


def _best(size: int, shape: Shape) -> list[Askable]:
    subsets, full = of_size(size, shape), sse(shape.slopes)
    best, model = f"best_{size}", f"the best model with {counted(size, 'predictor')}"
    declared: list[Askable] = []
    residual = full
    if size < shape.k:
        # The sums themselves may be close together, where the amounts by which they exceed the least are not.
        losses = ", ".join(f"{sse(each)} - {full}" for each in subsets)
        why = "At one size, every criterion prefers the least residual sum of squares: the nearest to the full model's."
        declared = [
            _choice(best, f"Which is {model}?", f"smallest({losses})", why, subsets),
            _sum_of(best, f"SSE_{{({size})}}", f"the best model of size {size}", subsets),
        ]
        residual = f"sse_{best}"
    return [*declared, *_criteria(size, model, residual, full)]


def _criteria(size: int, model: str, residual: str, full: str) -> list[Askable]:
    mse, df = f"mse_{size}", f"(n - {size} - 1)"
    return [
        r_squared(f"r2_{size}", f"$R^2$ of {model}", residual),
        Quantity(
            mse,
            f"MSE_{{({size})}}",
            f"Residual mean square of {model}",
            (f"{residual} / {df}",),
            mistakes=wrong_df(size, f"{residual} / {{df}}"),
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            f"adj_r2_{size}",
            r"R^2_{\text{adj}}",
            f"Adjusted $R^2$ of {model}",
            (f"1 - {mse} / (ss_total / (n - 1))", f"1 - (1 - r2_{size}) * ((n - 1) / {df})"),
            "Unlike $R^2$, it falls when a predictor adds too little to pay for its degree of freedom.",
            {
                ADJUSTED_WITH_N_MINUS_K: f"1 - (1 - r2_{size}) * ((n - 1) / (n - {size}))",
                HYBRID_ADJUSTMENT: f"r2_{size} - (1 - r2_{size}) * ((n - 1) / {df})",
                INVERTED_ADJUSTMENT: f"1 - (1 - r2_{size}) * ({df} / (n - 1))",
            },
            Kind.PROPORTION,
        ),
        Quantity(
            f"s_{size}",
            "s",
            f"Standard error of the estimate of {model}",
            (f"sqrt({mse})",),
            mistakes={VARIANCE_FOR_SD: mse},
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            f"cp_{size}",
            f"C_{{p({size})}}",
            f"Mallows' $C_p$ of {model}",
            (f"{residual} / mse_full - (n - 2 * {size + 1})",),
            f"Here $p = {size + 1}$ counts the coefficients. A value far above $p$ shows that something is missing.",
            {CP_OMITS_INTERCEPT: f"{residual} / mse_full - (n - 2 * {size})", CP_OWN_MEAN_SQUARE: str(size + 1)},
            unstable_routes=(
                f"{size + 1} + ({mse} - mse_full) * {df} / mse_full",
                f"(1 - r2_{size}) * df_residual / (1 - (ss_total - {full}) / ss_total) - (n - 2 * {size + 1})",
            ),
        ),
    ]


def _sizes(shape: Shape) -> list[Askable]:
    def least(name: str, criteria: tuple[str, ...], question: str, why: str) -> Quantity:
        return Quantity(
            name,
            label=f"How many predictors has the model with {question}?",
            routes=tuple(f"smallest({', '.join(f'{each}_{size}' for size in shape.slopes)})" for each in criteria),
            why=why,
            mistakes={CHOSE_BY_R2: str(shape.k - 1)},
            kind=Kind.CHOICE,
            options=tuple(Option(word.lower(), word) for word in ("One", "Two", "Three", "Four")),
        )

    return [
        least(
            "size_by_adj_r2",
            ("mse", "1 - adj_r2"),
            "the largest adjusted $R^2$",
            "The least residual mean square gives both the largest adjusted $R^2$ and the smallest $s$.",
        ),
        least(
            "size_by_cp", ("cp",), "the smallest $C_p$", "$C_p$ asks more of an extra predictor than adjusted $R^2$."
        ),
    ]


def _added(extreme: str, start: str, shape: Shape) -> str:
    """The pair that comes from adding a predictor to the single one chosen in `start`."""
    pairs = list(enumerate(of_size(2, shape)))
    branches = (
        at(extreme, ((index, f"{sse(one)} - {sse(pair)}") for index, pair in pairs if one < pair))
        for one in of_size(1, shape)
    )
    return f"choose({start}, {', '.join(branches)})"


def _greatest_improvement(shape: Shape) -> list[Askable]:
    pairs, full = of_size(2, shape), sse(shape.slopes)
    swaps = (
        at("smallest", ((index, f"{sse(other)} - {full}") for index, other in enumerate(pairs) if other & pair))
        for pair in pairs
    )
    return [
        _choice(
            "maxr_first",
            "The method of greatest improvement (MAXR) starts with which predictor?",
            f"largest({', '.join(f'ss_total - {sse([j])}' for j in shape.slopes)})",
            "It takes the predictor that explains most.",
            of_size(1, shape),
        ),
        _choice(
            "maxr_added",
            "Which model does MAXR have on adding a second predictor?",
            _added("largest", "maxr_first", shape),
            "It adds the predictor that raises $R^2$ most.",
            pairs,
        ),
        _sum_of("maxr_added", r"SSE_{\text{added}}", "MAXR's first pair", pairs),
        r_squared("r2_added", "$R^2$ after MAXR adds the second predictor", "sse_maxr_added"),
        _choice(
            "maxr_swapped",
            "MAXR now makes the one swap of a predictor that raises $R^2$ most, if any does. Which model has it then?",
            f"choose(maxr_added, {', '.join(swaps)})",
            "Compare the model with each that differs from it in one predictor, and take the nearest to the full "
            "model's fit. Swapping goes on until none helps.",
            pairs,
        ),
        _sum_of("maxr_swapped", r"SSE_{\text{swapped}}", "MAXR's pair after the chance to swap", pairs),
        r_squared("r2_swapped", "$R^2$ after that chance to swap", "sse_maxr_swapped"),
    ]


def _least_improvement(shape: Shape) -> list[Askable]:
    singles, pairs = of_size(1, shape), of_size(2, shape)
    swaps = (
        at("smallest", ((j - 1, f"{sse(one)} - {sse([j])}") for j in shape.slopes if j not in one)) for one in singles
    )
    return [
        _choice(
            "minr_first",
            "The method of least improvement (MINR) starts with which predictor?",
            f"smallest({', '.join(f'ss_total - {sse([j])}' for j in shape.slopes)})",
            "It takes the predictor that explains least.",
            singles,
        ),
        _choice(
            "minr_swapped",
            "Which predictor does MINR's first swap bring in?",
            f"choose(minr_first, {', '.join(swaps)})",
            "Of the swaps that raise $R^2$, it makes the one that raises it least, and so it sees more models.",
            singles,
        ),
        _choice(
            "minr_added",
            "When no swap helps any more, MINR adds a second predictor. Which model does that give?",
            _added("smallest", "maxr_first", shape),
            "Its swaps end at the best single predictor. To that it adds the one that raises $R^2$ least.",
            pairs,
        ),
        _sum_of("minr_added", r"SSE_{\text{added}}", "MINR's first pair", pairs),
        r_squared("r2_minr", "$R^2$ after MINR adds the second predictor", "sse_minr_added"),
    ]


def _limit(form: str) -> Quantity:
    stuck = ("one swap", "They can miss a better model that is two swaps away.")
    doubling = ("doubling", "There are soon too many models to fit.")
    units = ("units", "The result depends on the predictors' units.", "A change of units changes no sum of squares.")
    levels = (
        "levels",
        "The result depends on the entry level that is chosen.",
        "No test is made, so there is no such level.",
    )
    if form == "r2-improvement":
        question = "Which is a weakness of the two methods of improvement in $R^2$?"
        why = "They also leave the choice among sizes to you, since $R^2$ rises with every predictor."
        return concept("limit", question, why, stuck, units, levels)
    why = "It finds the best model of each size for certain, but 30 candidates give over a thousand million models."
    return concept("limit", "Which is a weakness of trying every subset?", why, doubling, units, levels)
