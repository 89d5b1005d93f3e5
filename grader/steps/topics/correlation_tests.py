"""Inference on a population correlation: the t test of zero, and Fisher's z for any other value."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Curve
from grader.steps.quantity import MINUS_ONE_TO_ONE, NOT_NEGATIVE, Askable, Compound, Kind, Mistake, Quantity, section
from grader.steps.topics import _testing as testing
from grader.steps.topics.sample import wrong_residual_df

TEST_LACKS_ROOT = Mistake(
    "t-of-r-lacks-root",
    "Left a root out of the test of r",
    "You divided by $1 - [r]^2$ itself. Divide by its square root.",
)
WRONG_BASE = Mistake(
    "log-base-10",
    "Used the base-10 logarithm",
    "You used the log key, which has base 10. This formula needs the natural logarithm, ln.",
)
NOT_TRANSFORMED = Mistake(
    "fisher-not-transformed",
    "Mixed the scales of r and Fisher's z",
    "You mixed a correlation with a value of Fisher's $z$. Transform first, work on that scale, and turn back last.",
)

_FISHER = "0.5 * {log}((1 + {r}) / (1 - {r}))"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        *section("Testing the correlation", *_test_of_zero(shape)),
        Curve(
            name="r_curve",
            caption="The $t$ distribution with [=df_residual] degrees of freedom",
            distribution="t",
            df=("df_residual",),
            statistic="t_r",
            critical="t_crit",
            tails="both",
            after=("r_decision",),
        ),
        Quantity("rho", "ρ"),
        Quantity("rho_null", "ρ_0", "Claimed population correlation", kind=Kind.SETTING),
        *section("Fisher's z", *_fisher_scale(), *_test_of_claim(), *_interval()),
        Curve(
            name="z_curve",
            caption="The test of the claim: the standard normal distribution",
            distribution="z",
            statistic="z",
            critical="z_crit",
            tails="both",
            after=("z_decision",),
        ),
    ]


def _test_of_zero(shape: Shape) -> list[Askable]:
    return [
        testing.hypotheses("r_hypotheses", "Which hypotheses test whether there is any correlation?", "[rho]", "[r]"),
        Quantity(
            "t_r",
            "t",
            "$t$ statistic of the correlation",
            (
                "r * sqrt(df_residual) / sqrt(1 - r**2)",
                "r * sqrt(df_residual / (1 - r**2))",
                "r / sqrt((1 - r**2) / df_residual)",
            ),
            "It counts how many standard errors [r] lies from zero.",
            {TEST_LACKS_ROOT: "r * sqrt(df_residual) / (1 - r**2)"}
            | wrong_residual_df(shape, "r * sqrt({df}) / sqrt(1 - r**2)"),
        ),
        testing.critical_t(shape, "there is any correlation"),
        testing.p_value(
            "r_p",
            "p-value of the test of whether there is any correlation",
            "t_above(abs(t_r), df_residual)",
            two_sided=True,
        ),
        testing.two_sided_decision("r_decision", "What is the decision at [alpha] = [=alpha]?", "t_r", "t_crit", "r_p"),
        testing.conclusion(
            "r_conclusion",
            "this test",
            "r_decision",
            "{x} and {y} are correlated in the population",
            "{x} and {y} are uncorrelated in the population",
        ),
        Quantity(
            "f_from_t",
            "F",
            "$F$ statistic of the regression of [y] on [x]",
            ("t_r**2", "r**2 * df_residual / (1 - r**2)"),
            "With one predictor $F = t^2$, so the two tests always agree.",
            possible=NOT_NEGATIVE,
        ),
    ]


def _fisher_scale() -> list[Askable]:
    return [
        Quantity(
            "fisher_z",
            "z_r",
            "Fisher's transformation of [r]",
            (_FISHER.format(log="ln", r="r"),),
            "Unless [rho] is zero, the distribution of [r] is skewed. On this scale it is close to normal.",
            {WRONG_BASE: _FISHER.format(log="log10", r="r")},
        ),
        Quantity(
            "se_z",
            r"\text{se}(z_r)",
            "Standard error of [fisher_z]",
            ("1 / sqrt(n - 3)", "sqrt(1 / (n - 3))"),
            "It depends on the size of the sample alone.",
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            "z_crit",
            r"z_{\text{crit}}",
            "Critical value of the standard normal at [alpha] = [=alpha], for the claim or for an interval",
            ("z_table(alpha / 2)",),
            "Each tail holds half of [alpha]. It is also the last row of the $t$ table.",
            {testing.ALPHA_NOT_HALVED: "z_table(alpha)"},
            Kind.CRITICAL,
            NOT_NEGATIVE,
            two_sided=True,
        ),
    ]


def _test_of_claim() -> list[Askable]:
    return [
        testing.hypotheses(
            "z_hypotheses",
            "Someone claims that the population correlation is [=rho_null]. Which hypotheses test the claim?",
            "[rho]",
            "[r]",
            "[=rho_null]",
        ),
        Quantity(
            "fisher_z_null",
            "z_0",
            "Fisher's transformation of the claimed correlation, [=rho_null]",
            (_FISHER.format(log="ln", r="rho_null"),),
            "The claim must be on the same scale as the estimate.",
            {WRONG_BASE: _FISHER.format(log="log10", r="rho_null"), NOT_TRANSFORMED: "rho_null"},
        ),
        Quantity(
            "z",
            "Z",
            "Test statistic for the claimed correlation of [=rho_null]",
            ("(fisher_z - fisher_z_null) / se_z", "(fisher_z - fisher_z_null) * sqrt(n - 3)"),
            "It counts how many standard errors the estimate lies from the claim.",
            {NOT_TRANSFORMED: "(r - rho_null) / se_z", testing.NULL_IGNORED: "fisher_z / se_z"},
        ),
        testing.p_value("z_p", "p-value of the test of the claim", "z_above(abs(z))", two_sided=True),
        testing.two_sided_decision(
            "z_decision",
            "What is the decision on the claim at [alpha] = [=alpha]?",
            "z",
            "z_crit",
            "z_p",
        ),
        testing.conclusion(
            "z_conclusion",
            "the test of the claim",
            "z_decision",
            "the population correlation of {x} and {y} differs from [=rho_null]",
            "the population correlation is [=rho_null]",
        ),
    ]


def _interval() -> list[Askable]:
    ends = {"low": ("Lower", "L", "-"), "high": ("Upper", "U", "+")}
    return [
        *(
            Quantity(f"z_{end}", f"z_{letter}", f"{word} limit on Fisher's scale", (f"fisher_z {sign} z_crit * se_z",))
            for end, (word, letter, sign) in ends.items()
        ),
        *(
            Quantity(
                f"ci_rho_{end}",
                f"ρ_{letter}",
                f"{word} confidence limit for [rho]",
                (f"tanh(z_{end})", f"(exp(2 * z_{end}) - 1) / (exp(2 * z_{end}) + 1)"),
                "tanh undoes Fisher's transformation." if end == "low" else "",
                {NOT_TRANSFORMED: f"z_{end}"},
                possible=MINUS_ONE_TO_ONE,
            )
            for end, (word, letter, _) in ends.items()
        ),
        Compound(
            "ci_rho",
            "{level} confidence interval for [rho]",
            ("ci_rho_low", "ci_rho_high"),
            why="It is not symmetric about [r], because a correlation cannot pass −1 or 1.",
        ),
    ]
