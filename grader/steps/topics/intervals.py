"""Intervals for the mean response and for one new case, with one predictor."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Bands, Line
from grader.steps.quantity import NOT_NEGATIVE, Askable, Compound, Kind, Mistake, Option, Quantity, section
from grader.steps.topics._testing import critical_t
from grader.steps.topics.t_tests import NO_MULTIPLIER

SINGLE_CASE_FOR_MEAN = Mistake(
    "prediction-interval-for-mean",
    "Used the prediction interval for a mean",
    "You added 1 under the root, which allows for the scatter of one {subject}. A mean has no such scatter.",
)
MEAN_FOR_SINGLE_CASE = Mistake(
    "mean-interval-for-prediction",
    "Used the interval for a mean to predict one case",
    "You allowed only for the error in the line. One {subject} also scatters about the line, so add 1 under the root.",
)
LEVERAGE_IGNORED = Mistake(
    "interval-ignores-leverage",
    "Used s alone as the standard error",
    "You used [s] alone. The line is itself an estimate, and [leverage_new] under the root allows for its error.",
)
AS_A_SAMPLE_MEAN = Mistake(
    "interval-as-sample-mean",
    "Treated a fitted value as a sample mean",
    "You used $1/n$ for [leverage_new], which is right only at [mean_x]. Add the term for the distance from the mean.",
)
DISTANCE_UNSQUARED = Mistake(
    "leverage-distance-unsquared",
    "Did not square the distance from the mean",
    "You did not square the distance from [mean_x]. Square it before you divide by [ss_xx].",
)
ROOT_LEFT_OUT = Mistake(
    "interval-lacks-root",
    "Left out the root in an interval's standard error",
    "You multiplied [s] by the factor itself. Take the factor's square root first.",
)


def leverage(name: str, symbol: str, label: str, x: str, why: str) -> Quantity:
    """The leverage at the value of the quantity `x`."""
    return Quantity(
        name,
        symbol,
        label,
        (f"1 / n + ({x} - mean_x)**2 / ss_xx",),
        why,
        {DISTANCE_UNSQUARED: (f"1 / n + ({x} - mean_x) / ss_xx", f"1 / n + abs({x} - mean_x) / ss_xx")},
        possible=NOT_NEGATIVE,
    )


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        Quantity("x_min", r"x_{\text{min}}", "Smallest [x] in the data", kind=Kind.TOTAL),
        Quantity("x_max", r"x_{\text{max}}", "Largest [x] in the data", kind=Kind.TOTAL),
        Quantity("x_other", "x_1", "Another value of {x}", kind=Kind.SETTING),
        Quantity("about_one", kind=Kind.FACT),
        *section(
            "What both intervals need",
            leverage(
                "leverage_new",
                "h_0",
                "Leverage (distance value) at [x] = [=x_new]",
                "x_new",
                "It is least at [mean_x], where the line's height is best known, and grows to either side.",
            ),
            critical_t(shape),
        ),
        *section("The mean response", *_for_the_mean()),
        *section("One new case", *_for_one_case()),
        Bands(
            name="bands",
            caption="Both intervals at every [x], with {level} confidence",
            x="x_new",
            between=("x_min", "x_max"),
            centre="prediction",
            inner=Line("margin_mean", "Interval for the mean"),
            outer=Line("margin_one", "Prediction interval"),
            after=("ci_mean", "prediction_interval"),
        ),
        *section("Using the intervals", _which_interval(), _why_wider(), *_elsewhere()),
    ]


def _for_the_mean() -> list[Askable]:
    return [
        Quantity(
            "se_mean",
            r"s_{\text{mean}}",
            "Standard error of the estimated mean {y} at [x] = [=x_new]",
            ("s * sqrt(leverage_new)", "sqrt(s**2 * leverage_new)"),
            "It is how much the line's height there would vary from sample to sample.",
            {
                SINGLE_CASE_FOR_MEAN: "s * sqrt(1 + leverage_new)",
                LEVERAGE_IGNORED: "s",
                AS_A_SAMPLE_MEAN: "s / sqrt(n)",
                ROOT_LEFT_OUT: "s * leverage_new",
            },
            possible=NOT_NEGATIVE,
        ),
        *_interval(
            "ci_mean",
            "mean",
            "{level} confidence interval for the mean {y} of all {subjects} with [x] = [=x_new]",
            "It locates the population's line. Many single {subjects} lie outside it.",
            "sqrt(leverage_new)",
        ),
    ]


def _for_one_case() -> list[Askable]:
    return [
        Quantity(
            "se_one",
            r"s_{\text{one}}",
            "Standard error of the prediction for one {subject} at [x] = [=x_new]",
            ("s * sqrt(1 + leverage_new)", "sqrt(s**2 + se_mean**2)", "sqrt(s**2 * (1 + leverage_new))"),
            "The 1 is for the scatter of one {subject} about the line, and [leverage_new] for the line's own error.",
            {
                MEAN_FOR_SINGLE_CASE: "s * sqrt(leverage_new)",
                LEVERAGE_IGNORED: "s",
                AS_A_SAMPLE_MEAN: ("s / sqrt(n)", "s * sqrt(1 + 1 / n)"),
                ROOT_LEFT_OUT: "s * (1 + leverage_new)",
            },
            possible=NOT_NEGATIVE,
        ),
        *_interval(
            "prediction_interval",
            "one",
            "{level} prediction interval for the {y} of one new {subject} with [x] = [=x_new]",
            "It has the same centre as the interval for the mean, and is always wider.",
            "sqrt(1 + leverage_new)",
        ),
    ]


def _interval(name: str, of: str, label: str, why: str, root: str) -> list[Askable]:
    subject = "the mean" if of == "mean" else "one {subject}"
    return [
        Quantity(
            f"margin_{of}",
            rf"m_{{\text{{{of}}}}}",
            f"Margin of error for {subject}",
            (f"t_crit * se_{of}", f"t_crit * s * {root}"),
            mistakes={NO_MULTIPLIER: f"se_{of}"},
            possible=NOT_NEGATIVE,
        ),
        *(
            Quantity(
                f"{name}_{end}",
                rf"{word[0]}_{{\text{{{of}}}}}",
                f"{word} limit for {subject}",
                (f"prediction {sign} margin_{of}",),
            )
            for end, word, sign in (("low", "Lower", "-"), ("high", "Upper", "+"))
        ),
        Compound(name, label, (f"{name}_low", f"{name}_high"), why=why),
    ]


def _which_interval() -> Quantity:
    return Quantity(
        "which_interval",
        label="Someone who studies {subjects} with [x] = [=x_new] wants limits for {about_one?the height of the "
        "population's line there|the usual range of their values, outside which a record would be checked}. "
        "Which interval should they use?",
        routes=("about_one",),
        why="The population's line gives the mean of many {subjects}. Single ones scatter about it, and only the "
        "prediction interval allows for that.",
        kind=Kind.CHOICE,
        options=(
            Option("mean", "The confidence interval for the mean"),
            Option("prediction", "The prediction interval"),
            Option(
                "slope", "The confidence interval for the slope", "That bounds a rate of change, not a value of [y]."
            ),
        ),
        shuffled=True,
    )


def _why_wider() -> Quantity:
    return Quantity(
        "why_wider",
        label="Why do the two intervals differ in width?",
        routes=("0",),
        why="More data would shrink the error in the line towards zero, but never the scatter about it.",
        kind=Kind.CHOICE,
        options=(
            Option("scatter", "Only one of them allows for the scatter of a single {subject} about the line."),
            Option("confidence", "They have different levels of confidence.", "Both use the same level."),
            Option(
                "line",
                "Only one of them allows for the error in the estimated line.",
                "Both allow for that error, through [leverage_new].",
            ),
            Option(
                "degrees of freedom",
                "They have different degrees of freedom.",
                "Both use [s], and so its $n - 2$ degrees of freedom.",
            ),
        ),
        shuffled=True,
    )


def _elsewhere() -> list[Askable]:
    return [
        Quantity(
            "width_elsewhere",
            label="How would the intervals at [x] = [=x_other] compare with those at [x] = [=x_new]?",
            routes=("first(abs(x_other - mean_x) > abs(x_new - mean_x))",),
            why="Only the distance from [mean_x] matters, not the side.",
            kind=Kind.CHOICE,
            options=(
                Option("wider", "Both would be wider."),
                Option("narrower", "Both would be narrower."),
                Option("same", "Both would be just as wide.", "The width depends on [x], through the leverage."),
            ),
        ),
        Quantity(
            "why_widen",
            label="Why does the width of the intervals depend on [x]?",
            routes=("0",),
            why="The line pivots about the point of means, so an error in its tilt matters more further out.",
            kind=Kind.CHOICE,
            options=(
                Option("slope", "An error in the slope is multiplied by the distance from [mean_x]."),
                Option(
                    "variance",
                    "The errors have a larger variance far from [mean_x].",
                    "The model assumes that the errors have the same variance at every [x].",
                ),
                Option(
                    "size",
                    "A larger prediction always has a larger margin of error.",
                    "The intervals widen on both sides of [mean_x], where the line is lower as well as higher.",
                ),
                Option(
                    "critical value",
                    "The critical value of $t$ changes with [x].",
                    "It depends only on the level and the degrees of freedom.",
                ),
            ),
            shuffled=True,
        ),
        Quantity(
            "extrapolation",
            label="What kind of prediction would one at [x] = [=x_other] be?",
            routes=("first(x_other < x_min, x_other < x_max)",),
            why="Outside the data nothing shows that the line still holds, and neither interval allows for that risk.",
            kind=Kind.CHOICE,
            options=(
                Option("below", "Extrapolation to low values of [x]"),
                Option("interpolation", "Interpolation"),
                Option("above", "Extrapolation to high values of [x]"),
            ),
        ),
    ]
