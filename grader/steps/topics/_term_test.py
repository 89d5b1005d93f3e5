"""The t test of whether one more term, such as a product or a power, belongs in a model."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Curve
from grader.steps.quantity import Askable, Mistake, Quantity, section
from grader.steps.topics import _testing as testing
from grader.steps.topics.t_tests import EXTRA_ROOT_N, INTERCEPT_ROW

WRONG_ROW = Mistake(
    "t-of-another-term",
    "Tested the wrong term",
    "You used another row of the table. Test the coefficient that would be zero in the simpler model.",
)


def last_term_test(name: str, term: str, claim: str, denial: str, shape: Shape) -> list[Askable | Exhibit]:
    """`term` says what is tested, and `claim` and `denial` put the hypotheses in the story's terms."""
    k, t, p, decided = shape.k, f"{name}_t", f"{name}_p", f"{name}_decision"
    return [
        *section(
            f"Testing {term}",
            testing.hypotheses(
                f"{name}_hypotheses", f"Which hypotheses test whether {claim}?", f"[beta{k}]", f"[b{k}]"
            ),
            Quantity(
                t,
                "t",
                f"$t$ statistic of {term}",
                (f"b{k} / se_b{k}",),
                f"If [beta{k}] is zero, the simpler model without this term is enough.",
                {
                    WRONG_ROW: tuple(f"b{j} / se_b{j}" for j in range(1, k)),
                    INTERCEPT_ROW: "b0 / se_b0",
                    EXTRA_ROOT_N: f"b{k} / (se_b{k} / sqrt(n))",
                },
            ),
            testing.critical_t(shape, claim),
            testing.p_value(
                p, f"p-value of the test of whether {claim}", f"t_above(abs({t}), df_residual)", two_sided=True
            ),
            testing.two_sided_decision(decided, "What is the decision at [alpha] = [=alpha]?", t, "t_crit", p),
            testing.conclusion(f"{name}_conclusion", "this test", decided, claim, denial),
        ),
        Curve(
            name=f"{name}_curve",
            caption="The $t$ distribution with [=df_residual] degrees of freedom",
            distribution="t",
            df=("df_residual",),
            statistic=t,
            critical="t_crit",
            tails="both",
            after=(decided,),
        ),
    ]
