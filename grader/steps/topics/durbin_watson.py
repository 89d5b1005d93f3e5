"""The Durbin–Watson test on residuals in time order, and the causes of autocorrelation."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Cloud, Panels
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.tables import Listing

SORTED_FIRST = Mistake(
    "dw-after-sorting",
    "Sorted the residuals before taking differences",
    "You put the rows in order of a predictor. The test is about neighbours in time, so keep the order of the table.",
)
FIRST_SKIPPED = Mistake(
    "dw-skips-first-residual",
    "Left the first residual out of the denominator",
    "You started from the second row. Only the differences start there: the denominator has every residual.",
)
START_INVENTED = Mistake(
    "dw-invents-start",
    "Took a difference for the first row",
    "You took the first residual's difference from zero. Nothing comes before it, so there are $n - 1$ differences.",
)
AUTOCORRELATION_FOR_D = Mistake(
    "autocorrelation-for-dw",
    "Gave the autocorrelation for d",
    "You multiplied neighbouring residuals, which gives their autocorrelation. [dw] uses their squared differences.",
)
D_INVERTED = Mistake(
    "dw-inverted", "Turned d upside down", "Your fraction is upside down. The squared differences go on top."
)
WRONG_COLUMN = Mistake(
    "dw-counts-intercept",
    "Counted the intercept in the Durbin–Watson table",
    "You read the column for $k + 1$. This table counts the predictors only, not the intercept.",
)
WRONG_MIRROR = Mistake(
    "dw-adds-two",
    "Added 2 to a bound instead of taking it from 4",
    "You added 2 to a bound. The zones are mirror images about 2, so subtract each bound from 4.",
)
NO_DOUBT = Mistake(
    "dw-no-inconclusive-zone",
    "Decided inside an inconclusive zone",
    "You used one bound as a critical value. The true one lies between the bounds, so there the table cannot decide.",
)

_STEP = "e - previous(e)"
_D_RANGE = (0.0, 4.0)


def declare(shape: Shape) -> list[Askable | Exhibit]:
    predictors = [shape.x(j) for j in shape.slopes]
    fitted = " + ".join(["b0", *(f"b{j} * {shape.x(j)}" for j in shape.slopes)])
    return [
        Quantity("e", "e_t", "Residual", (f"y - ({fitted})",), kind=Kind.COLUMN),
        Quantity("omitted", "z", "{omitted}", kind=Kind.COLUMN),
        Quantity("period", "t", "Time", ("row_numbers(e)",), kind=Kind.COLUMN),
        Quantity("true_cause", kind=Kind.FACT),
        Listing(
            name="differences",
            caption="The residuals in time order. Row 1 has no row before it, so it adds 0 to the differences",
            columns=(*predictors, "y", "e", _STEP, f"({_STEP})**2", "e**2"),
            totals=True,
            before=("ss_steps", "sum_ee"),
        ),
        Panels(
            name="causes",
            caption="The residuals against time, the model's predictors, and [omitted], which the model leaves out",
            cells=tuple(
                Cloud(name=x, caption="", x=x, y="e", about_zero=True, joined=x == "period")
                for x in ("period", *predictors, "omitted")
            ),
            columns=2,
            serves=("cause",),
        ),
        *section("The statistic", _hypotheses(), *_statistic(predictors)),
        *section("The decision", *_bounds(), _decision()),
        *section("The cause", _cause(shape)),
    ]


def _hypotheses() -> Quantity:
    return Quantity(
        "dw_hypotheses",
        label="What is the null hypothesis of the Durbin–Watson test?",
        routes=("0",),
        why="The usual standard errors and tests assume independent errors. This test looks for evidence against that.",
        kind=Kind.CHOICE,
        options=(
            Option("uncorrelated", "Each error is uncorrelated with the one before it."),
            Option(
                "correlated",
                "Each error is correlated with the one before it.",
                "That is the alternative. The null hypothesis says that the assumption holds.",
            ),
            Option(
                "equal variance", "Each error has the same variance.", "That is another assumption, with other tests."
            ),
            Option("no slope", "Each slope in the population is zero.", "That is the null hypothesis of the $F$ test."),
        ),
        shuffled=True,
    )


def _statistic(predictors: list[str]) -> list[Askable]:
    first_squared = "in_row(e, 1)**2"
    return [
        Quantity(
            "ss_steps",
            "SSD",
            "Sum of the squared differences between successive residuals",
            (f"sum(({_STEP})**2)",),
            "It is small when each residual is like the one before it.",
            {
                START_INVENTED: f"sum(({_STEP})**2) + {first_squared}",
                SORTED_FIRST: tuple(f"sum((sorted_by(e, {x}) - previous(sorted_by(e, {x})))**2)" for x in predictors),
            },
            Kind.TOTAL,
            NOT_NEGATIVE,
        ),
        Quantity(
            "sum_ee",
            "SS_e",
            "Sum of the squared residuals",
            ("sum(e**2)",),
            mistakes={FIRST_SKIPPED: f"sum(e**2) - {first_squared}"},
            kind=Kind.TOTAL,
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            "dw",
            "d",
            "Durbin–Watson statistic",
            ("ss_steps / sum_ee",),
            "It is near 2 for independent errors, near 0 if neighbours are alike, and near 4 if they alternate.",
            {
                AUTOCORRELATION_FOR_D: f"(sum(e * previous(e)) - {first_squared}) / sum_ee",
                D_INVERTED: "sum_ee / ss_steps",
            },
            possible=_D_RANGE,
        ),
    ]


def _bounds() -> list[Askable]:
    sides = (("lower", "L", "upper"), ("upper", "U", "lower"))
    return [
        *(
            Quantity(
                f"dw_{side}",
                f"d_{letter}",
                f"{side.title()} bound from the table, at [alpha] = [=alpha]",
                (f"dw_{side}_table(alpha, n, k)",),
                "The exact critical value depends on the predictors' values. The table gives its least and greatest.",
                {WRONG_COLUMN: f"dw_{side}_table(alpha, n, k + 1)"},
                Kind.CRITICAL,
                _D_RANGE,
            )
            for side, letter, _ in sides
        ),
        *(
            Quantity(
                f"dw_{side}_mirror",
                f"d_{{{letter}}}^{{*}}",
                f"{other.title()} end of the inconclusive zone for negative autocorrelation",
                (f"4 - dw_{side}",),
                "The zones for negative autocorrelation mirror those for positive autocorrelation, about 2.",
                {WRONG_MIRROR: (f"2 + dw_{other}", f"2 + dw_{side}")},
                possible=_D_RANGE,
            )
            for side, letter, other in reversed(sides)
        ),
    ]


def _decision() -> Quantity:
    def zones(*limits: str) -> str:
        return f"first({', '.join(f'dw < dw_{limit}' for limit in limits)})"

    return Quantity(
        "dw_decision",
        label="What does the test find, at [alpha] = [=alpha] in each direction?",
        routes=(zones("lower", "upper", "upper_mirror", "lower_mirror"),),
        why="The four limits cut the scale from 0 to 4 into five zones: positive, inconclusive, no evidence, "
        "inconclusive, negative.",
        mistakes={
            NO_DOUBT: tuple(zones(side, side, f"{side}_mirror", f"{side}_mirror") for side in ("lower", "upper"))
        },
        kind=Kind.CHOICE,
        options=(
            Option("positive", "Evidence of positive autocorrelation"),
            Option("perhaps positive", "It is inconclusive about positive autocorrelation"),
            Option("no evidence", "No evidence of autocorrelation"),
            Option("perhaps negative", "It is inconclusive about negative autocorrelation"),
            Option("negative", "Evidence of negative autocorrelation"),
        ),
    )


def _cause(shape: Shape) -> Quantity:
    return Quantity(
        "cause",
        label="Go by the plot with the clearest pattern. What, if anything, does the model lack?",
        routes=("true_cause",),
        why="{true_cause?The residuals bend against a predictor. As it moves over time, so do they: add its "
        "square|The residuals follow the omitted variable, and so share its pattern in time: add it to the model|The "
        "residuals drift steadily with time: add time as a predictor|The residuals rise and fall at regular intervals: "
        "add seasonal terms|No plot shows a pattern, so none suggests a change to the model}.",
        kind=Kind.CHOICE,
        options=(
            Option("curvature", f"A curve in {'[x]' if shape.k == 1 else 'one of its predictors'}"),
            Option("missing variable", "The variable [omitted]"),
            Option("trend", "A steady trend over time"),
            Option("cycle", "A regular cycle over time"),
            Option("nothing", "Nothing: no plot shows a pattern"),
        ),
    )
