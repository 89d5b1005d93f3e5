"""The overall F test of a model that lacks the first predictor. With hundreds of rows, the full model's is foregone."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Quantity, section
from grader.steps.topics import _testing as testing
from grader.steps.topics.f_test import joint_hypotheses, wrong_lookups

FULL_MODEL = Mistake(
    "f-of-full-model",
    "Tested the full model instead of the smaller one",
    "You used the model with all [k] predictors. Fit again without [x1], which also changes the degrees of freedom.",
)

_DEGREES = ("others_df_regression", "others_df_residual")


def declare(shape: Shape) -> list[Askable | Exhibit]:
    others = shape.slopes[1:]
    model, degrees = "the model without [x1]", ", ".join(_DEGREES)
    return [
        *section(
            "Doing without the first predictor",
            joint_hypotheses(
                "others_hypotheses",
                "Suppose that {x1} had not been recorded, and fit [y] on the other predictors alone. Which hypotheses "
                "does the overall $F$ test of that model compare?",
                others,
            ),
            Quantity(
                "others_f",
                "F",
                f"Overall $F$ statistic of {model}",
                (f"fit_f(y, {', '.join(map(shape.x, others))})",),
                "What [x1] explained now counts as error, which can hide the effect of the other predictors.",
                {FULL_MODEL: "f"},
                possible=NOT_NEGATIVE,
            ),
            Quantity(
                _DEGREES[0], r"\text{df}_1", f"Regression degrees of freedom of {model}", ("k - 1",), kind=Kind.COUNT
            ),
            Quantity(
                _DEGREES[1], r"\text{df}_2", f"Residual degrees of freedom of {model}", ("n - k",), kind=Kind.COUNT
            ),
            Quantity(
                "others_crit",
                r"F_{\text{crit}}",
                f"Critical value of $F$ for {model}, at [alpha] = [=alpha]",
                (f"f_table(alpha, {degrees})",),
                "Only large values of $F$ speak against $H_0$, so [alpha] is all in one tail.",
                wrong_lookups(*_DEGREES) | {FULL_MODEL: "f_table(alpha, k, df_residual)"},
                Kind.CRITICAL,
                NOT_NEGATIVE,
            ),
            testing.p_value(
                "others_p", f"p-value of the $F$ test of {model}", f"f_above(others_f, {degrees})", two_sided=False
            ),
            testing.decision(
                "others_decision",
                f"What is the decision of the $F$ test of {model}, at [alpha] = [=alpha]?",
                "others_f > others_crit",
                "others_p < alpha",
            ),
        )
    ]
