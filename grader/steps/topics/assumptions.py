"""Judging the four assumptions of a simple regression from plots of its residuals."""

from dataclasses import replace

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Cloud, Distribution, Panels
from grader.steps.quantity import Askable, Kind, Option, Quantity, section

_JUDGEMENTS = ("linearity", "independence", "equal_variance", "normality")
_FACTS = ("is_curved", "is_dependent", "fans_out", "skew", "asked_about")


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        *(Quantity(name, kind=Kind.FACT) for name in _FACTS),
        Quantity("e", "e", "Residual", ("y - fitted",), kind=Kind.COLUMN),
        Quantity("period", "t", "Order of collection", ("row_numbers(y)",), kind=Kind.COLUMN),
        Panels(
            name="residual_plots",
            caption="Plots of the residuals",
            cells=_plots(),
            columns=2,
            serves=_JUDGEMENTS,
        ),
        Distribution(
            name="stem_and_leaf", caption="Stem-and-leaf display of the residuals", column="e", display="stem and leaf"
        ),
        *section("Checking the assumptions", _plot_to_use(), *_judgements()),
        *section("Remedies", _remedy()),
    ]


def _plots() -> tuple[Cloud | Distribution, ...]:
    by_fit = Cloud(
        name="by_fit",
        caption="Against the fitted values",
        x="fitted",
        y="e",
        about_zero=True,
        decides=("linearity", "equal_variance"),
    )
    histogram = Distribution(
        name="histogram", caption="Histogram", column="e", display="histogram", decides=("normality",)
    )
    return (
        by_fit,
        replace(by_fit, name="by_x", caption="Against {x}", x="x"),
        replace(
            by_fit,
            name="by_order",
            caption="In order of collection",
            x="period",
            joined=True,
            decides=("independence",),
        ),
        replace(histogram, name="normal_plot", caption="Normal probability plot", display="normal plot"),
        histogram,
        replace(histogram, name="boxplot", caption="Boxplot", display="boxplot", decides=()),
    )


def _plot_to_use() -> Quantity:
    return Quantity(
        "plot_to_use",
        label="Which plot is best for checking that the errors "
        "{asked_about?have mean zero all along the line|have equal variance|are independent|are normal}?",
        routes=("choose(asked_about, 0, 0, 1, 2)",),
        why="The plot against the fitted values shows bends and changes in spread. Dependence shows only in the order "
        "of the data, and normality is about the residuals' distribution as a whole.",
        kind=Kind.CHOICE,
        options=(
            Option("against fit", "The residuals against the fitted values"),
            Option("against order", "The residuals in order of collection"),
            Option("normal plot", "The normal probability plot of the residuals"),
            Option(
                "histogram of y",
                "A histogram of {y}",
                "The assumptions are about the errors. The response mixes them with the effect of [x].",
            ),
        ),
        shuffled=True,
    )


def _judgement(name: str, question: str, fact: str, why: str, *faults: Option) -> Quantity:
    """The first option is that the assumption holds, so that any other counts as a condition that is met."""
    options = (Option("holds", "The plots give no reason to doubt it."), *faults)
    return Quantity(name, label=question, routes=(fact,), why=why, kind=Kind.CHOICE, options=options)


def _judgements() -> list[Askable]:
    return [
        _judgement(
            "linearity",
            "Linearity: is the mean of {y} a straight-line function of {x}?",
            "is_curved",
            "Against the fitted values and against [x], the residuals {is_curved?are centred on zero throughout|"
            "lie on one side of zero in the middle and on the other at both ends}.",
            Option("curved", "It fails: the relationship bends."),
        ),
        _judgement(
            "independence",
            "Independence: is each error unrelated to the one before it?",
            "is_dependent",
            "In order of collection, the residuals {is_dependent?change sign about half the time, as coin tosses would|"
            "stay on one side of zero for long runs}.",
            Option("dependent", "It fails: successive errors are alike."),
        ),
        _judgement(
            "equal_variance",
            "Equal variance: do the errors have the same spread everywhere?",
            "fans_out",
            "Against the fitted values, the band of residuals {fans_out?keeps about the same thickness|opens out to "
            "the right|closes up to the right}.",
            Option("grows", "It fails: the spread grows with the fitted value."),
            Option("shrinks", "It fails: the spread shrinks as the fitted value grows."),
        ),
        _judgement(
            "normality",
            "Normality: do the residuals look like a sample from a normal distribution?",
            "skew",
            "The histogram, boxplot and stem-and-leaf display {skew?are about symmetric|have a long upper tail|"
            "have a long lower tail}, and the normal probability plot {skew?is close to its line|bends upwards|"
            "bends downwards}.",
            Option("right skew", "It fails: they are skewed to the right."),
            Option("left skew", "It fails: they are skewed to the left."),
        ),
    ]


def _remedy() -> Quantity:
    return Quantity(
        "remedy",
        label="Take linearity, independence, equal variance and normality in that order. Which remedy is aimed at the "
        "first of them that fails?",
        routes=(f"first({', '.join(_JUDGEMENTS)})",),
        why="{remedy?A curve biases the fitted values themselves, and a square lets the model bend|Dependent errors "
        "make the usual standard errors too small, until the model allows for time|Unequal variance makes standard "
        "errors and intervals wrong, and weights let the noisier cases count for less|Skewed errors do most harm to "
        "prediction intervals, and a root, a logarithm or a power can even out the tails|Every plot is as the model "
        "expects, and small irregularities are chance}.",
        kind=Kind.CHOICE,
        options=(
            Option("square", "Add $x^2$ to the model."),
            Option("time", "Add terms for time, or let each error depend on the one before."),
            Option("weights", "Use weighted least squares."),
            Option("symmetry", "Transform [y] to shorten the errors' long tail."),
            Option("no remedy", "Use the model as it is."),
            Option(
                "delete",
                "Delete the cases with the largest residuals.",
                "That hides the evidence of a fault, and leaves the fault in the model.",
            ),
        ),
        shuffled=True,
    )
