"""What the slope of a model in logarithms says, by the rule of thumb and exactly."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics.correlation_tests import WRONG_BASE
from grader.steps.topics.logarithms import logged

APPROXIMATED = Mistake(
    "percent-approximated",
    "Used the rule of thumb where the exact change was asked",
    "You scaled the slope in proportion to the step. That is close only for small changes: for the exact one, compare "
    "the two predictions.",
)
FACTOR_OF_100 = Mistake(
    "percent-factor-of-100",
    "Lost or added a factor of 100",
    "You are out by a factor of 100. A change of 0.01 in a natural logarithm is a change of about 1% in the variable.",
)
RATIO_FOR_CHANGE = Mistake(
    "ratio-for-percent-change",
    "Gave the ratio for a percentage change",
    "You gave the new value relative to the old. Subtract 1 from that ratio before you multiply by 100.",
)
SLOPE_AS_CONSTANT = Mistake(
    "log-slope-as-constant",
    "Took the slope in ln x for the slope in x",
    "You gave the slope for the logarithm. One unit of [x] moves its logarithm by only about $1/[x]$.",
)

_RIVALS = {(True, False): (False, True), (False, True): (True, True), (True, True): (True, False)}
"""The model that a question is about, for each that is fitted, whose own reading the other parts give away."""
_RATIO = "(1 + percent_step / 100)"
_ONE_PERCENT = "when {x} is 1% higher, by the rule of thumb for small changes"
_MANY_PERCENT = "with its sign, when {x} is [=percent_step]% higher"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    log_x, log_y = logged(shape)
    effects = _of_log_x() if not log_y else _of_both() if log_x else _of_log_y()
    return [
        Quantity("percent_step", "p", "Percentage rise in {x}", kind=Kind.SETTING),
        Quantity("x_step", "Δx", "Rise in {x}", kind=Kind.SETTING),
        *section("Percentage effects", _reading(*_RIVALS[log_x, log_y]), *effects),
    ]


def _reading(log_x: bool, log_y: bool) -> Quantity:
    steps = {False: "Equal rises in [x]", True: "Equal percentage rises in [x]"}
    changes = {False: "equal amounts", True: "equal percentages"}
    models = {
        "level-level": (False, False),
        "level-log": (True, False),
        "log-level": (False, True),
        "log-log": (True, True),
    }
    x_term, y_term = (rf"$\text{{ln}}([{name}])$" if log else f"[{name}]" for name, log in (("x", log_x), ("y", log_y)))
    reason = "Changes count in percent for exactly those variables whose logarithm is in the model."
    return Quantity(
        "log_reading",
        label=f"A rival model is a straight line that predicts {y_term} from {x_term}. What does it assume?",
        routes=(str(list(models.values()).index((log_x, log_y))),),
        why="Adding to a logarithm multiplies the variable, so equal steps in a logarithm are equal percentages.",
        kind=Kind.CHOICE,
        options=tuple(
            Option(
                key, f"{steps[x]} change the predicted [y] by {changes[y]}.", "" if (x, y) == (log_x, log_y) else reason
            )
            for key, (x, y) in models.items()
        ),
        shuffled=True,
    )


def _of_log_x() -> list[Askable]:
    return [
        Quantity(
            "small_effect",
            r"Δ\hat{y}",
            f"Change in the predicted {{y}}, with its sign, {_ONE_PERCENT}",
            ("b1 / 100",),
            "A rise of 1% adds about 0.01 to the logarithm.",
            {FACTOR_OF_100: ("b1", "100 * b1")},
        ),
        Quantity(
            "exact_effect",
            r"Δ\hat{y}",
            f"Exact change in the predicted {{y}}, {_MANY_PERCENT}",
            (f"b1 * ln{_RATIO}",),
            "Multiplying [x] by a factor adds that factor's logarithm to [u], wherever [x] starts.",
            {APPROXIMATED: "b1 * percent_step / 100", WRONG_BASE: f"b1 * log10{_RATIO}"},
        ),
        Quantity(
            "local_slope",
            "m",
            "Slope of the fitted curve of [y] against [x], at [x] = [=x_new]",
            ("b1 / x_new",),
            "It is the derivative. It shrinks as [x] grows, which is why the curve flattens.",
            {SLOPE_AS_CONSTANT: "b1"},
        ),
    ]


def _exact_percentage(step: str, ratio: str, approximation: str, why: str, *other_ratios: str) -> Quantity:
    return Quantity(
        "exact_effect",
        r"\text{%}Δ\hat{y}",
        f"Exact percentage change in the predicted {{y}}, {step}",
        tuple(f"100 * ({each} - 1)" for each in (ratio, *other_ratios)),
        why,
        {APPROXIMATED: approximation, FACTOR_OF_100: f"{ratio} - 1", RATIO_FOR_CHANGE: (f"100 * {ratio}", ratio)},
    )


def _of_log_y() -> list[Askable]:
    return [
        Quantity(
            "small_effect",
            r"\text{%}Δ\hat{y}",
            "Percentage change in the predicted {y}, with its sign, when {x} is higher by {x_one}, by the rule of "
            "thumb for small changes",
            ("100 * b1",),
            "A small change in a natural logarithm is close to the relative change in the variable.",
            {FACTOR_OF_100: ("b1", "b1 / 100")},
        ),
        _exact_percentage(
            "with its sign, when [x] is higher by [=x_step]",
            "exp(b1 * x_step)",
            "100 * b1 * x_step",
            "Adding to the logarithm multiplies the prediction by the exponential of what is added.",
        ),
        Quantity(
            "doubling",
            "Δx",
            "Rise in [x] over which the predicted {y} doubles or halves",
            ("ln(2) / abs(b1)",),
            "The prediction {b1?doubles|halves} each time its logarithm {b1?gains|loses} ln 2.",
            {WRONG_BASE: "log10(2) / abs(b1)"},
            possible=NOT_NEGATIVE,
        ),
    ]


def _of_both() -> list[Askable]:
    return [
        Quantity(
            "small_effect",
            r"\text{%}Δ\hat{y}",
            f"Percentage change in the predicted {{y}}, with its sign, {_ONE_PERCENT}",
            ("b1",),
            "Both changes are in percent, so the factors of 100 cancel. This slope is the elasticity, at every [x].",
            {FACTOR_OF_100: ("100 * b1", "b1 / 100")},
        ),
        _exact_percentage(
            _MANY_PERCENT,
            f"{_RATIO}**b1",
            "b1 * percent_step",
            "The prediction is proportional to [x] raised to the power [b1].",
            f"exp(b1 * ln{_RATIO})",
        ),
    ]
