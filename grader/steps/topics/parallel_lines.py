"""Whether three or more groups share one slope: the partial F test of all the products at once."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Quantity, section
from grader.steps.topics import _testing as testing
from grader.steps.topics._asking import concept
from grader.steps.topics.f_test import critical_f, f_curve
from grader.steps.topics.group_lines import SLOPES_DIFFER, SLOPES_EQUAL, dummy_count
from grader.steps.topics.subsets import Q_OMITTED, REDUCED_DENOMINATOR

ALL_TERMS_COUNTED = Mistake(
    "all-terms-counted",
    "Counted every term in the test of the products",
    "You used [k] degrees of freedom in the numerator, as in the overall test. Count only the terms that are tested.",
)
ONE_TERM_COUNTED = Mistake(
    "interaction-counted-once",
    "Counted the interaction as one term",
    "You gave the interaction one degree of freedom. It has one for each product, and each dummy has its own product.",
)

_MISCOUNTS = {ONE_TERM_COUNTED: "1", ALL_TERMS_COUNTED: "k"}
_FALL = "(ss_residual_parallel - ss_residual)"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        Quantity("ss_residual", "SSE", "Residual sum of squares of this model", possible=NOT_NEGATIVE),
        Quantity(
            "ss_residual_parallel",
            "SSE_0",
            "Residual sum of squares of the model without the products",
            possible=NOT_NEGATIVE,
        ),
        *section(
            "Testing the interaction",
            _hypotheses(shape),
            Quantity(
                "products",
                "q",
                "Number of product terms",
                (str(dummy_count(shape)),),
                mistakes=_MISCOUNTS,
                kind=Kind.COUNT,
            ),
            Quantity(
                "interaction_f",
                "F",
                "Partial $F$ statistic of the interaction",
                (
                    f"({_FALL} / products) / (ss_residual / df_residual)",
                    f"{_FALL} / ss_residual * (df_residual / products)",
                ),
                "It sets what each of the [products] product terms explains against what the full model leaves to each "
                "degree of freedom.",
                {
                    Q_OMITTED: f"{_FALL} / (ss_residual / df_residual)",
                    REDUCED_DENOMINATOR: f"({_FALL} / products) / (ss_residual_parallel / (df_residual + products))",
                },
                possible=NOT_NEGATIVE,
            ),
            critical_f(shape, "products", _MISCOUNTS),
            testing.decision(
                "interaction_decision", "What is the decision at [alpha] = [=alpha]?", "interaction_f > f_crit"
            ),
            testing.conclusion(
                "interaction_conclusion", "this test", "interaction_decision", SLOPES_DIFFER, SLOPES_EQUAL
            ),
        ),
        f_curve("interaction_curve", "products", "interaction_f", after=("interaction_decision",)),
    ]


def _hypotheses(shape: Shape) -> Quantity:
    def all_zero(name: str, indices: range) -> str:
        symbols = " = ".join(f"[{name}{j}]" for j in indices)
        return f"$H_0$: ${symbols} = 0$ against $H_1$: at least one of them is not zero"

    first = dummy_count(shape) + 2
    products = range(first, shape.k + 1)
    return concept(
        "interaction_hypotheses",
        f"Which hypotheses test whether {SLOPES_DIFFER}?",
        "The lines are parallel only if every product term drops out, so the products are tested together.",
        ("products", all_zero("beta", products)),
        ("dummies", all_zero("beta", range(2, first)), "That tests whether the lines share an intercept."),
        (
            "same line",
            all_zero("beta", range(2, shape.k + 1)),
            "That tests whether the groups share one line. Parallel lines may differ in height.",
        ),
        (
            "about the estimates",
            all_zero("b", products),
            "The estimates are known. Hypotheses are about the population's coefficients.",
        ),
    )
