"""Slopes freed of their units, so that they can be compared: elasticities and standardized coefficients."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Quantity, section
from grader.steps.tables import Grid
from grader.steps.topics._asking import concept, predictor_options

ELASTICITY_INVERTED = Mistake(
    "elasticity-inverted",
    "Turned the ratio of means upside down in an elasticity",
    "Your ratio of means is upside down. Multiply the slope by the predictor's mean and divide by [mean_y], so that "
    "the units cancel.",
)
SD_RATIO_INVERTED = Mistake(
    "standardized-inverted",
    "Turned the ratio of standard deviations upside down",
    "Your ratio is upside down. Multiply the slope by the predictor's standard deviation and divide by [sd_y], so that "
    "the units cancel.",
)
MEANS_AND_SDS_CONFUSED = Mistake(
    "elasticity-and-standardized-confused",
    "Confused an elasticity with a standardized coefficient",
    "You used the wrong summaries. An elasticity scales the slope by the means, and a standardized coefficient by the "
    "standard deviations.",
)
LARGEST_SLOPE = Mistake(
    "ranked-by-raw-slope",
    "Ranked predictors by their raw slopes",
    "You chose the largest slope, but its size depends on the units. Compare the standardized coefficients.",
)
RANKED_WITH_SIGNS = Mistake(
    "ranked-with-signs",
    "Ranked standardized coefficients with their signs",
    "You chose the most positive coefficient. The sign gives only the direction, so compare the sizes.",
)

_ONE_PERCENT = "1% of its value"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    variables = {shape.x(j): "x" if shape.k == 1 else f"x_{j}" for j in shape.slopes} | {"y": "y"}
    return [
        *(summary for v, symbol in variables.items() for summary in _summaries(v, symbol)),
        Grid(
            name="summaries",
            caption="The sample",
            header=("Variable", "Unit", "Mean", "Standard deviation", "Lowest", "Highest"),
            rows=tuple(
                (f"[{v}], {{{v}}}", f"{{{v}_unit}}", f"?mean_{v}", f"?sd_{v}", f"?lowest_{v}", f"?highest_{v}")
                for v in variables
            ),
        ),
        *section("Elasticity", *(_elasticity(shape, j) for j in shape.slopes), _elasticity_reading(shape)),
        *section(
            "Standardized coefficients",
            *(_standardized(shape, j) for j in shape.slopes),
            _standardized_reading(shape),
            *([_most_important(shape)] if shape.k > 1 else []),
        ),
    ]


def _summaries(v: str, symbol: str) -> list[Quantity]:
    return [
        Quantity(f"mean_{v}", rf"\bar{{{symbol[0]}}}{symbol[1:]}", f"Mean of {{{v}}}", (f"sum({v}) / n",)),
        Quantity(
            f"sd_{v}",
            f"s_{{{symbol}}}",
            f"Sample standard deviation of {{{v}}}",
            (f"sqrt(sum(({v} - mean_{v})**2) / (n - 1))",),
            possible=NOT_NEGATIVE,
        ),
        *(Quantity(f"{end}_{v}", label=f"The {end} {{{v}}}", kind=Kind.SETTING) for end in ("lowest", "highest")),
    ]


def _scaled(j: int, ratio: str) -> tuple[str, str]:
    """A slope times a ratio, worked from left to right or with the ratio first."""
    return f"b{j} * {ratio}", f"b{j} * ({ratio})"


def _elasticity(shape: Shape, j: int) -> Quantity:
    x = shape.x(j)
    return Quantity(
        f"elasticity_b{j}",
        f"E_{j}",
        f"Elasticity of {{y}} with respect to {{{x}}}, at the means",
        _scaled(j, f"mean_{x} / mean_y"),
        "It turns the slope into a ratio of relative changes. Along a line it varies, so it is quoted at the means.",
        {ELASTICITY_INVERTED: _scaled(j, f"mean_y / mean_{x}"), MEANS_AND_SDS_CONFUSED: _scaled(j, f"sd_{x} / sd_y")},
    )


def _standardized(shape: Shape, j: int) -> Quantity:
    x = shape.x(j)
    return Quantity(
        f"standardized_b{j}",
        f"b^*_{j}",
        f"Standardized (beta) coefficient of {{{x}}}",
        _scaled(j, f"sd_{x} / sd_y"),
        "It is the slope that the fit would have if every variable were in standard deviations."
        + (" With one predictor it equals the correlation." if shape.k == 1 else ""),
        {SD_RATIO_INVERTED: _scaled(j, f"sd_y / sd_{x}"), MEANS_AND_SDS_CONFUSED: _scaled(j, f"mean_{x} / mean_y")},
    )


def _change(shape: Shape, measure: str, step: str) -> str:
    alone = " alone" if shape.k > 1 else ""
    return f"The change in the predicted {{y}}, {measure}, when {{{shape.x(1)}}}{alone} is higher by {step}."


def _elasticity_reading(shape: Shape) -> Quantity:
    one = f"{{{shape.x(1)}_one}}"
    return concept(
        "elasticity_reading",
        "What does the elasticity [elasticity_b1] measure, near the means?",
        "Both changes are relative. Above 1 in size, the response moves more than in proportion: it is elastic.",
        ("percent for percent", _change(shape, "in percent", _ONE_PERCENT)),
        (
            "percent for unit",
            _change(shape, "in percent", one),
            "In an elasticity the predictor's step is relative too.",
        ),
        (
            "unit for percent",
            _change(shape, "in its own units", _ONE_PERCENT),
            "In an elasticity the response's change is relative too.",
        ),
        ("unit for unit", _change(shape, "in its own units", one), "That is the slope itself."),
    )


def _standardized_reading(shape: Shape) -> Quantity:
    one, sd = f"{{{shape.x(1)}_one}}", "one standard deviation"
    return concept(
        "standardized_reading",
        "What does the standardized coefficient [standardized_b1] measure?",
        "Each variable is measured against its own spread, so the choice of units no longer matters.",
        ("sd for sd", _change(shape, "in standard deviations", sd)),
        ("sd for unit", _change(shape, "in standard deviations", one), "The predictor is standardized too."),
        ("unit for sd", _change(shape, "in its own units", sd), "The response is standardized too."),
        ("percent for percent", _change(shape, "in percent", _ONE_PERCENT), "That is an elasticity."),
    )


def _most_important(shape: Shape) -> Quantity:
    def largest(formula: str) -> str:
        return f"largest({', '.join(map(formula.format, shape.slopes))})"

    return Quantity(
        "most_important",
        label="Judged by the standardized coefficients, which predictor matters most?",
        routes=(largest("abs(standardized_b{})"),),
        why="A typical change in this predictor moves the prediction furthest, whether up or down.",
        mistakes={LARGEST_SLOPE: largest("abs(b{})"), RANKED_WITH_SIGNS: largest("standardized_b{}")},
        kind=Kind.CHOICE,
        options=predictor_options(shape),
    )
