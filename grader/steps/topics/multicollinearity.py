"""Multicollinearity: correlations, tolerance and VIF, condition indices, and what it does and what to do."""

from dataclasses import replace
from itertools import combinations

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, ZERO_TO_ONE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.tables import Grid
from grader.steps.topics._asking import concept, predictor_options
from grader.steps.topics._overlap import OVERLAP_IGNORED, SIGN_HIDES_SIZE, correlation, correlation_grid
from grader.steps.topics.fit import UNEXPLAINED_SHARE

MAIN_MODEL = Mistake(
    "vif-from-main-model",
    "Took a VIF from the main model's R²",
    "You used the [r2] of the model for [y]. A VIF uses the regression of one predictor on the other predictors.",
)
UNSQUARED = Mistake(
    "vif-unsquared",
    "Did not square the correlation in a VIF",
    "You subtracted a correlation from 1. Subtract its square, which is the share of variation in common.",
)
SQUARED_TWICE = Mistake(
    "vif-squared-twice", "Squared R² again in a VIF", "You squared a value that is already a square. Use it as it is."
)
TOLERANCE_FOR_VIF = Mistake(
    "tolerance-and-vif-confused",
    "Confused the tolerance with the VIF",
    "You gave the reciprocal of what was asked. A tolerance is at most 1, and the VIF is 1 over it.",
)
UNCENTRED = Mistake(
    "auxiliary-uncentred",
    "Used an uncentred auxiliary R²",
    "You divided by the raw sum of squares, as for a fit with no intercept. This regression has one, so variation "
    "is measured from the mean.",
)
VIF_NOT_ROOTED = Mistake(
    "se-inflated-by-vif",
    "Multiplied a standard error by the VIF",
    "You multiplied the standard error by the VIF. That inflates the variance, so multiply by its square root.",
)
INDEX_NOT_ROOTED = Mistake(
    "condition-index-lacks-root",
    "Left out the root in a condition index",
    "You stopped at the ratio of the eigenvalues. A condition index is its square root.",
)


def declare(shape: Shape) -> list[Askable | Exhibit]:
    pairs = list(combinations(shape.slopes, 2))
    components = range(1, shape.k + 2)
    return [
        *(correlation(i, j) for i, j in pairs),
        correlation_grid(list(shape.slopes), "Correlations between the predictors"),
        Quantity("r2", "R^2", "Coefficient of determination of the model for [y]", kind=Kind.PROPORTION),
        Quantity("s", "s", "Standard error of the estimate of the model for [y]"),
        Quantity("ss_11", "SS_{11}", "Sum of squared deviations of [x1] from its mean"),
        Quantity("raw_ss_11", "Σx_1^2", "Sum of the squared values of [x1]"),
        Quantity("auxiliary_sse", "SSE_1", "Residual sum of squares of [x1] on the other predictors"),
        *(Quantity(f"eigenvalue_{j}", f"λ_{j}", f"Eigenvalue {j}", kind=Kind.SETTING) for j in components),
        *section("Correlations", _high_pairs(pairs), _pair_inflation()),
        *section("Tolerance and VIF", *(step for j in shape.slopes for step in _inflation(j)), *_consequences(shape)),
        *section("Condition indices", *map(_condition_index, components[1:]), *_condition_number(shape)),
        *section("Causes and remedies", *_judgements(shape)),
        Grid(
            name="auxiliary",
            caption="Each predictor regressed, with an intercept, on the other predictors",
            header=("Quantity", "Symbol", "Value"),
            rows=(
                ("Sum of the squared values of [x1]", "[raw_ss_11]", "?raw_ss_11"),
                ("Sum of squared deviations of [x1] from its mean", "[ss_11]", "?ss_11"),
                ("Residual sum of squares of [x1] on the others", "[auxiliary_sse]", "?auxiliary_sse"),
                *(
                    (f"[r2] of [x{j}] on the others", f"[auxiliary_r2_{j}]", f"?auxiliary_r2_{j}")
                    for j in shape.slopes[1:]
                ),
            ),
        ),
        Grid(
            name="eigenvalues",
            caption="Eigenvalues of $X′X$, with the column of ones included and each column scaled to length 1",
            header=tuple(f"[eigenvalue_{j}]" for j in components),
            rows=(tuple(f"?eigenvalue_{j}" for j in components),),
        ),
    ]


def _high_pairs(pairs: list[tuple[int, int]]) -> Quantity:
    def above(size: str) -> str:
        return f"those({', '.join(size.format(f'r_{i}{j}') + ' > 0.7' for i, j in pairs)})"

    return Quantity(
        "high_pairs",
        label="Which pairs of predictors are highly correlated, by the 0.7 rule?",
        routes=(above("abs({})"),),
        why="Only the size counts. A predictor can also be close to a combination of several others while no one pair "
        "stands out, so go on to the VIFs.",
        mistakes={SIGN_HIDES_SIZE: above("{}")},
        kind=Kind.CHOICE,
        options=tuple(Option(f"x{i} and x{j}", f"[x{i}] and [x{j}]") for i, j in pairs),
        picks="several",
    )


def _pair_inflation() -> Quantity:
    return Quantity(
        "vif_pair",
        r"\text{VIF}",
        "Variance inflation factor if [x1] and [x2] were the only predictors",
        ("1 / (1 - r_12**2)",),
        "With two predictors, the [r2] of one on the other is their squared correlation, and they share one VIF.",
        {
            UNSQUARED: ("1 / (1 - r_12)", "1 / (1 - abs(r_12))"),
            TOLERANCE_FOR_VIF: "1 - r_12**2",
            MAIN_MODEL: "1 / (1 - r2)",
        },
        possible=(1.0, float("inf")),
    )


def _inflation(j: int) -> list[Askable]:
    share = f"auxiliary_r2_{j}"
    by_sums = ("auxiliary_sse / ss_11",) if j == 1 else ()
    return [
        Quantity(
            share,
            f"R^2_{j}",
            f"Share of the variation in [x{j}] that the other predictors explain",
            tuple(f"1 - {ratio}" for ratio in by_sums),
            "It comes from a regression in which [y] plays no part.",
            {UNCENTRED: "1 - auxiliary_sse / raw_ss_11", UNEXPLAINED_SHARE: by_sums} if j == 1 else {},
            Kind.PROPORTION,
            ZERO_TO_ONE,
        ),
        Quantity(
            f"tolerance_{j}",
            rf"\text{{Tol}}_{j}",
            f"Tolerance of {{x{j}}}",
            (f"1 - {share}", *by_sums),
            "It is the share of the predictor's variation that is its own.",
            {MAIN_MODEL: "1 - r2", TOLERANCE_FOR_VIF: f"1 / (1 - {share})", SQUARED_TWICE: f"1 - {share}**2"},
            Kind.PROPORTION,
            ZERO_TO_ONE,
        ),
        Quantity(
            f"vif_{j}",
            rf"\text{{VIF}}_{j}",
            f"Variance inflation factor of {{x{j}}}",
            (f"1 / tolerance_{j}", f"1 / (1 - {share})"),
            "The slope's variance is this many times what it would be if the predictors were uncorrelated.",
            {
                MAIN_MODEL: "1 / (1 - r2)",
                TOLERANCE_FOR_VIF: f"tolerance_{j}",
                UNSQUARED: f"1 / (1 - sqrt({share}))",
                SQUARED_TWICE: f"1 / (1 - {share}**2)",
            },
            possible=(1.0, float("inf")),
        ),
    ]


def _consequences(shape: Shape) -> list[Askable]:
    return [
        Quantity(
            "inflated",
            label="Which predictors have a VIF above 10?",
            routes=(f"those({', '.join(f'vif_{j} > 10' for j in shape.slopes)})",),
            why="A VIF above 10, which is a tolerance below 0.1, is the usual sign of serious multicollinearity.",
            kind=Kind.CHOICE,
            options=predictor_options(shape),
            picks="several",
        ),
        Quantity(
            "se_b1",
            r"\text{se}(b_1)",
            "Standard error of the slope for {x1} in the model for [y]",
            (
                "s * sqrt(vif_1 / ss_11)",
                "s / sqrt(ss_11 * tolerance_1)",
                "s / sqrt(auxiliary_sse)",
                "s / sqrt(ss_11) * sqrt(vif_1)",
            ),
            "It is the formula for one predictor, multiplied by the square root of the VIF.",
            {OVERLAP_IGNORED: "s / sqrt(ss_11)", VIF_NOT_ROOTED: "s / sqrt(ss_11) * vif_1"},
            possible=NOT_NEGATIVE,
        ),
    ]


def _condition_index(j: int) -> Quantity:
    ratio = f"eigenvalue_1 / eigenvalue_{j}"
    why = "An eigenvalue near zero means that some combination of the columns nearly cancels."
    return Quantity(
        f"condition_index_{j}",
        f"κ_{j}",
        f"Condition index of [eigenvalue_{j}]",
        (f"sqrt({ratio})", f"sqrt(eigenvalue_1) / sqrt(eigenvalue_{j})"),
        why,
        {INDEX_NOT_ROOTED: ratio},
        possible=(1.0, float("inf")),
    )


def _condition_number(shape: Shape) -> list[Askable]:
    last = _condition_index(shape.k + 1)
    return [
        replace(last, name="condition_number", symbol="κ", label="Condition number: the largest condition index"),
        Quantity(
            "conditioning",
            label="How strong is the dependence among the columns, by the limits 10 and 30?",
            routes=("first(condition_number < 10, condition_number < 30)",),
            why="Below 10 it is weak, and above 30 severe. Unlike a VIF, this also counts the column of ones, so a "
            "predictor that varies little beside its mean raises it too.",
            kind=Kind.CHOICE,
            options=(Option("weak", "Weak"), Option("moderate", "Moderate"), Option("severe", "Severe")),
        ),
    ]


def _judgements(shape: Shape) -> list[Askable]:
    return [
        concept(
            "cause",
            "Which of these can cause multicollinearity?",
            "It also comes from sampling only cases in which the predictors move together, and from powers of one "
            "predictor.",
            ("same thing", "Two predictors measure nearly the same thing."),
            ("strong predictor", "A predictor is strongly correlated with [y].", "It concerns the predictors alone."),
            ("units", "The predictors have very different units.", "A change of units changes no correlation."),
            ("errors", "The errors are correlated with one another.", "That is autocorrelation."),
        ),
        concept(
            "consequence",
            "What does strong multicollinearity do?",
            "The $F$ test may then reject while no $t$ test does, and a slope may even have an implausible sign.",
            ("unstable", "It makes the separate slopes imprecise."),
            ("biased", "It makes the slopes biased.", "Least squares stays unbiased. Only its variance grows."),
            ("lower fit", "It makes [r2] low.", "The fit as a whole can be very good."),
            ("larger t", "It makes the $t$ statistics too large.", "Larger standard errors make them smaller."),
        ),
        Quantity(
            "remedy",
            label="The aim is to interpret each slope. Judging by the VIFs and the limit of 10, what should be done?",
            routes=(f"first(max({', '.join(f'vif_{j}' for j in shape.slopes)}) > 10)",),
            why="Only a VIF above the limit calls for a remedy. Dropping one of the overlapping predictors then lowers "
            "the other VIFs too. Combining them, collecting more varied data and ridge regression are other ways.",
            kind=Kind.CHOICE,
            options=(
                Option("drop one", "Drop one of the overlapping predictors, or combine them, and fit again."),
                Option("keep", "Keep the model as it is, since the predictors overlap little."),
                Option(
                    "drop all",
                    "Drop all the overlapping predictors at once, and fit again.",
                    "That loses the information that they share. One of them can stand for the rest.",
                ),
                Option(
                    "rescale",
                    "Standardize the predictors, so that they share one scale, and fit again.",
                    "A change of scale leaves every VIF as it was.",
                ),
            ),
            shuffled=True,
        ),
    ]
