"""The overall F test, for any number of predictors."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Curve
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics import _testing as testing
from grader.steps.topics.anova import SUMS_EXCHANGED
from grader.steps.topics.sample import INTERCEPT_COUNTED, wrong_residual_df

NO_DEGREES_OF_FREEDOM = Mistake(
    "f-lacks-df",
    "Left the degrees of freedom out of F",
    "You compared the explained and the unexplained parts directly. Divide each by its degrees of freedom first.",
)
F_INVERTED = Mistake(
    "f-inverted",
    "Turned F upside down",
    "Your fraction is upside down. The explained part goes on top, so that a useful model gives a large $F$.",
)
DEGREES_SWAPPED = Mistake(
    "f-df-swapped",
    "Swapped the degrees of freedom of F",
    "You swapped the two degrees of freedom. The regression's belong to the numerator, and the residual's to the "
    "denominator.",
)
ALPHA_HALVED = Mistake(
    "alpha-halved",
    "Halved α for one tail",
    "You halved [alpha]. This test rejects in one tail only, so all of [alpha] goes there.",
)
LOWER_TAIL = Mistake(
    "f-lower-tail",
    "Took the lower tail of F",
    "You found the value with [alpha] below it. The test needs [alpha] above it: in Excel, F.INV.RT and not F.INV.",
)

_FROM_R2 = "(r2 / df_regression) / ((1 - r2) / df_residual)"
_REARRANGED = ("r2 / (1 - r2) * (df_residual / df_regression)", "r2 * df_residual / ((1 - r2) * df_regression)")


def declare(shape: Shape) -> list[Askable | Exhibit]:
    statistics = ("f",) if "line" in shape.topics else ("f", "f_from_r2")
    any_predictor = "{x}" if shape.k == 1 else "at least one of the predictors"
    no_predictor = "{x} is of no use" if shape.k == 1 else "none of the predictors is of any use"
    return [
        *section(
            "The F test",
            _hypotheses(shape),
            *_statistics(shape),
            critical_f(shape, "df_regression", {INTERCEPT_COUNTED: "k + 1"}),
            testing.p_value(
                "f_p",
                "p-value of the $F$ test",
                *(f"f_above({f}, df_regression, df_residual)" for f in statistics),
                two_sided=False,
            ),
            testing.decision(
                "f_decision",
                "What is the decision of the $F$ test at [alpha] = [=alpha]?",
                *(f"{f} > f_crit" for f in statistics),
                "f_p < alpha",
            ),
            testing.conclusion(
                "f_conclusion",
                "the $F$ test",
                "f_decision",
                f"{any_predictor} helps to predict {{y}}",
                f"{no_predictor} in predicting {{y}}",
            ),
        ),
        f_curve("f_curve", "df_regression", "f", after=("f_crit", "f_decision")),
    ]


def _hypotheses(shape: Shape) -> Quantity:
    question = "Which hypotheses does the $F$ test compare?"
    if shape.k == 1:
        return testing.hypotheses("f_hypotheses", question, "[beta1]", "[estimate1]")
    return joint_hypotheses("f_hypotheses", question, shape.slopes)


def joint_hypotheses(name: str, question: str, slopes: range) -> Quantity:
    """The hypotheses of the overall test of a model with these slopes."""

    def all_zero(letter: str, *first: int) -> str:
        return "$H_0$: $" + " = ".join(f"[{letter}{j}]" for j in (*first, *slopes)) + " = 0$ against $H_1$: "

    return Quantity(
        name,
        label=question,
        routes=("0",),
        why="The null says that no predictor matters. One slope that is not zero is enough to make it false.",
        kind=Kind.CHOICE,
        options=(
            Option("at least one slope", all_zero("beta") + "at least one of them is not zero"),
            Option(
                "every slope",
                all_zero("beta") + "none of them is zero",
                "The opposite of “all are zero” is “at least one is not”. The test does not say which.",
            ),
            Option(
                "about the estimates",
                all_zero("estimate") + "at least one of them is not zero",
                "The estimates come from the sample and are known. Hypotheses are about the population's slopes.",
            ),
            Option(
                "with the intercept",
                all_zero("beta", 0) + "at least one of them is not zero",
                "The $F$ test is about the slopes. It leaves the intercept free.",
            ),
        ),
        shuffled=True,
    )


def _statistics(shape: Shape) -> list[Askable]:
    return [
        Quantity(
            "f",
            "F",
            "$F$ statistic",
            (
                "ms_regression / ms_residual",
                "(ss_regression / df_regression) / (ss_residual / df_residual)",
                _FROM_R2,
                *_REARRANGED,
                *(["t_b1**2"] if shape.k == 1 else []),
            ),
            "It sets explained against unexplained variation. If $H_0$ is true, it tends to be near 1."
            + (" With one predictor it equals $t^2$." if shape.k == 1 else ""),
            {
                NO_DEGREES_OF_FREEDOM: ("ss_regression / ss_residual", "r2 / (1 - r2)"),
                F_INVERTED: "ms_residual / ms_regression",
                SUMS_EXCHANGED: "(ss_residual / df_regression) / (ss_regression / df_residual)",
                INTERCEPT_COUNTED: "(ss_regression / (k + 1)) / ms_residual",
                **wrong_residual_df(shape, "ms_regression / (ss_residual / {df})"),
            },
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            "f_from_r2",
            "F",
            "$F$ statistic again, this time from [r2]",
            (_FROM_R2, *_REARRANGED, "f"),
            "Dividing both sums of squares by the total changes nothing, so the two formulas agree.",
            {NO_DEGREES_OF_FREEDOM: "r2 / (1 - r2)", F_INVERTED: "((1 - r2) / df_residual) / (r2 / df_regression)"}
            | wrong_residual_df(shape, "(r2 / df_regression) / ((1 - r2) / {df})"),
            possible=NOT_NEGATIVE,
        ),
    ]


def wrong_lookups(numerator: str, denominator: str) -> dict[Mistake, str]:
    """The usual wrong ways to find the critical F for these degrees of freedom."""
    return {
        DEGREES_SWAPPED: f"f_table(alpha, {denominator}, {numerator})",
        ALPHA_HALVED: f"f_table(alpha / 2, {numerator}, {denominator})",
        LOWER_TAIL: f"f_table(1 - alpha, {numerator}, {denominator})",
    }


def critical_f(shape: Shape, numerator: str, miscounts: dict[Mistake, str]) -> Quantity:
    """`miscounts` are wrong formulas for the numerator's degrees of freedom."""
    return Quantity(
        "f_crit",
        r"F_{\text{crit}}",
        "Critical value of $F$ at [alpha] = [=alpha]",
        (f"f_table(alpha, {numerator}, df_residual)",),
        "Reject $H_0$ if $F$ is above this. Only large values speak against it, so [alpha] is all in one tail.",
        wrong_lookups(numerator, "df_residual")
        | {mistake: f"f_table(alpha, {df}, df_residual)" for mistake, df in miscounts.items()}
        | wrong_residual_df(shape, f"f_table(alpha, {numerator}, {{df}})"),
        Kind.CRITICAL,
        NOT_NEGATIVE,
    )


def f_curve(name: str, numerator: str, statistic: str, after: tuple[str, ...]) -> Curve:
    return Curve(
        name=name,
        caption=f"The $F$ distribution with [={numerator}] and [=df_residual] degrees of freedom",
        distribution="F",
        df=(numerator, "df_residual"),
        statistic=statistic,
        critical="f_crit",
        tails="upper",
        after=after,
    )
