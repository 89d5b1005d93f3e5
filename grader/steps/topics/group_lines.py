"""One line for each group. The terms are x, then a dummy for each group but the first, then their products with x."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Line, Scatter
from grader.steps.quantity import Askable, Kind, Quantity, section
from grader.steps.topics._asking import concept
from grader.steps.topics._interactions import INTERACTION_IGNORED, SHIFT_AS_LEVEL, SHIFT_IGNORED, line, predictor
from grader.steps.topics._term_test import last_term_test
from grader.steps.topics.coefficients import estimates
from grader.steps.topics.prediction import INTERCEPT_OMITTED

SLOPES_DIFFER = "the slope of {y} on {x} depends on the {group}"
SLOPES_EQUAL = "the groups’ lines are parallel"


def dummy_count(shape: Shape) -> int:
    return shape.k // 2


def declare(shape: Shape) -> list[Askable | Exhibit]:
    count = dummy_count(shape)
    dummies = range(1, count + 1)
    product = f"b{count + 2}"
    return [
        *predictor(),
        Quantity("category", "g", "{group}", kind=Kind.COLUMN),
        *estimates(
            ["[x], {x}", *(f"$D_{d}$, “{{category{d}}}”" for d in dummies), *(f"$[x] · D_{d}$" for d in dummies)]
        ),
        *section(
            "Each group's line",
            *line(
                0,
                "for “{category0}”",
                "For the baseline every dummy is 0, so only two terms are left.",
                ("b0", {}),
                ("b1", {}),
            ),
            *(step for d in dummies for step in _line(d, count)),
            Quantity(
                "prediction",
                r"\hat{y}_0",
                "Predicted {y} for “{category1}” when [x] = [=x_new]",
                ("intercept_1 + slope_1 * x_new", f"b0 + b1 * x_new + b2 + {product} * x_new"),
                "Use that group's own line.",
                {
                    INTERACTION_IGNORED: "b0 + b1 * x_new + b2",
                    INTERCEPT_OMITTED: ("slope_1 * x_new", f"b1 * x_new + b2 + {product} * x_new"),
                },
            ),
            Quantity(
                "baseline_prediction",
                r"\hat{y}_B",
                "Predicted {y} for “{category0}” when [x] = [=x_new]",
                ("b0 + b1 * x_new", "intercept_0 + slope_0 * x_new"),
            ),
            Quantity(
                "gap",
                "d",
                "Predicted {y} for “{category1}” minus that for “{category0}” when [x] = [=x_new]",
                (
                    f"b2 + {product} * x_new",
                    "prediction - baseline_prediction",
                    "intercept_1 + slope_1 * x_new - (b0 + b1 * x_new)",
                ),
                "Lines with different slopes are not a fixed distance apart.",
                {INTERACTION_IGNORED: "b2"},
            ),
            *_readings(product),
        ),
        Scatter(
            name="scatter",
            caption="The data and each group's fitted line",
            x="x",
            y="y",
            lines=tuple(Line(f"intercept_{d} + slope_{d} * x", f"{{category{d}}}") for d in (0, *dummies)),
            group="category",
            groups=tuple(f"{{category{d}}}" for d in (0, *dummies)),
            after=tuple(f"line_{d}" for d in (0, *dummies)),
        ),
        *(last_term_test("interaction", "the interaction", SLOPES_DIFFER, SLOPES_EQUAL, shape) if count == 1 else []),
    ]


def _line(d: int, count: int) -> list[Askable]:
    shift, tilt = f"b{1 + d}", f"b{1 + count + d}"
    return line(
        d,
        f"for “{{category{d}}}”",
        f"Put in $D_{d} = 1${' and 0 for the other dummy' * (count > 1)}, and collect like terms.",
        (f"b0 + {shift}", {SHIFT_AS_LEVEL: shift, SHIFT_IGNORED: "b0"}),
        (f"b1 + {tilt}", {SHIFT_AS_LEVEL: tilt, INTERACTION_IGNORED: "b1"}),
    )


def _readings(product: str) -> list[Askable]:
    gap = "The predicted {y} for “{category1}” minus that for “{category0}”"
    return [
        concept(
            "dummy_reading",
            "What does [b2] measure?",
            "A dummy's coefficient is the difference between two intercepts.",
            ("gap at zero", f"{gap}, when [x] is zero."),
            (
                "gap everywhere",
                f"{gap}, at every value of [x].",
                "That holds only without the product term, when the lines are parallel.",
            ),
            (
                "own intercept",
                "The predicted {y} for “{category1}” when [x] is zero.",
                "That is [b0] + [b2]. The dummy only adds to the baseline.",
            ),
            (
                "gap at mean",
                f"{gap}, when [x] is at its mean.",
                "That would hold if [x] had been centred on its mean before the fit.",
            ),
        ),
        concept(
            "interaction_reading",
            f"What does [{product}] measure?",
            "The product term is zero for the baseline, and adds to the slope where its dummy is 1.",
            ("slope difference", "The slope for “{category1}” minus the slope for “{category0}”."),
            (
                "own slope",
                "The slope for “{category1}”.",
                f"That is [b1] + [{product}]. The product only adds to the baseline.",
            ),
            (
                "reversed",
                "The slope for “{category0}” minus the slope for “{category1}”.",
                "That has the opposite sign. The product adds to the slope of the category that its dummy marks.",
            ),
            (
                "slope ratio",
                "The slope for “{category1}” divided by the slope for “{category0}”.",
                f"The product term is added, so the slope is [b1] + [{product}] and not a multiple of [b1].",
            ),
        ),
    ]
