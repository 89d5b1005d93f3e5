"""Two numeric predictors, x and z, and their product."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Line, Scatter
from grader.steps.quantity import Askable, Kind, Quantity, section
from grader.steps.topics._asking import concept
from grader.steps.topics._interactions import INTERACTION_IGNORED, SHIFT_AS_LEVEL, SHIFT_IGNORED, line, predictor
from grader.steps.topics._term_test import last_term_test
from grader.steps.topics.coefficients import estimates
from grader.steps.topics.prediction import INTERCEPT_OMITTED

_LEVELS = {1: "z_low_value", 2: "z_high_value"}
_TERMS = "b1 * x_new + b2 * z_low_value + b3 * x_new * z_low_value"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        *predictor(),
        Quantity("x2", "z", "{x2}", kind=Kind.COLUMN),
        *(Quantity(z, f"z_{index}", "Value of {x2}", kind=Kind.SETTING) for index, z in _LEVELS.items()),
        *estimates(["[x], {x}", "[x2], {x2}", "$[x] · [x2]$"]),
        *section(
            "Lines at fixed values of the second predictor",
            *(step for index, z in _LEVELS.items() for step in _line(index, z)),
            Quantity(
                "prediction",
                r"\hat{y}_0",
                "Predicted {y} when [x] = [=x_new] and [x2] = [=z_low_value]",
                ("intercept_1 + slope_1 * x_new", f"b0 + {_TERMS}"),
                "Use the line for that value of [x2].",
                {
                    INTERACTION_IGNORED: "b0 + b1 * x_new + b2 * z_low_value",
                    INTERCEPT_OMITTED: ("slope_1 * x_new", _TERMS),
                },
            ),
            Quantity(
                "slope_of_z",
                "m_z",
                "Change in the predicted {y}, with its sign, when {x2} is higher by {x2_one} and [x] stays at [=x_new]",
                ("b2 + b3 * x_new",),
                "An interaction works both ways: the slope for [x2] depends on [x] too.",
                {INTERACTION_IGNORED: "b2"},
            ),
            *_readings(),
        ),
        Scatter(
            name="scatter",
            caption="The data, and the fitted lines at two values of {x2}",
            x="x",
            y="y",
            lines=tuple(
                Line(f"intercept_{index} + slope_{index} * x", f"[x2] = [={z}]") for index, z in _LEVELS.items()
            ),
            after=("line_1", "line_2"),
        ),
        *last_term_test(
            "interaction",
            "the interaction",
            "the slope of {y} on {x} depends on {x2}",
            "the slope on {x} is the same whatever the {x2}",
            shape,
        ),
    ]


def _line(index: int, z: str) -> list[Askable]:
    return line(
        index,
        f"in [x] when [x2] = [={z}]",
        "Put in the value of [x2], then collect the constants and the terms in [x].",
        (f"b0 + b2 * {z}", {SHIFT_IGNORED: "b0", SHIFT_AS_LEVEL: f"b2 * {z}"}),
        (f"b1 + b3 * {z}", {INTERACTION_IGNORED: "b1", SHIFT_AS_LEVEL: f"b3 * {z}"}),
    )


def _readings() -> list[Askable]:
    slope = "The change in the predicted {y} when {x} is higher by {x_one}"
    return [
        concept(
            "main_effect_reading",
            "What does [b1] measure?",
            "The slope for [x] is [b1] + $[b3][x2]$, which is [b1] only at [x2] = 0, perhaps far from the data.",
            ("slope at zero", f"{slope} and [x2] is zero."),
            (
                "slope everywhere",
                f"{slope} and [x2] stays at any fixed value.",
                "That holds only without the product term.",
            ),
            (
                "slope at mean",
                f"{slope} and [x2] is at its mean.",
                "That would hold if [x2] had been centred on its mean before the fit.",
            ),
        ),
        concept(
            "interaction_reading",
            "What does [b3] measure?",
            "It is a slope of a slope: each unit of one predictor adds [b3] to the other's slope.",
            ("change in slope", "The change in the slope for {x} when {x2} is higher by {x2_one}."),
            (
                "both rise",
                "The change in the predicted {y} when both predictors are one unit higher.",
                "That change also takes in [b1] and [b2], and depends on where the predictors start.",
            ),
            (
                "slope at one",
                "The slope for {x} when [x2] is 1.",
                "That is [b1] + [b3]. The product only adds to the slope.",
            ),
            (
                "slope factor",
                "The factor by which the slope for {x} is multiplied when {x2} is higher by {x2_one}.",
                "The slope is [b1] + $[b3][x2]$, so each unit of [x2] adds to it.",
            ),
        ),
    ]
