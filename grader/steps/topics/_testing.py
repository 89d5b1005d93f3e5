"""The steps that hypothesis tests share: hypotheses, critical value, p-value, decision and conclusion."""

from collections.abc import Mapping

from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, ZERO_TO_ONE, Kind, Mistake, Option, Quantity
from grader.steps.topics.sample import wrong_residual_df

ALPHA_NOT_HALVED = Mistake(
    "alpha-not-halved",
    "Did not halve α for two tails",
    "You put all of [alpha] in one tail. A two-sided test or interval splits it, with $[alpha]/2$ in each tail.",
)
NULL_IGNORED = Mistake(
    "null-ignored",
    "Ignored the null value",
    "You measured the estimate's distance from zero. Subtract the value that $H_0$ claims before you divide.",
)
NORMAL_FOR_T = Mistake(
    "normal-for-t",
    "Used the normal table for t",
    "You used the normal distribution. The standard error is itself an estimate, so use the $t$ table.",
)
WRONG_TAILS = Mistake(
    "p-wrong-tails",
    "Took the wrong tails for a p-value",
    "You took the wrong area. A two-sided $t$ test counts both tails beyond the statistic; an $F$ test or a one-sided "
    "test counts one.",
)
EXPONENT_IGNORED = Mistake(
    "exponent-ignored",
    "Ignored the exponent of a p-value",
    "You left off the power of ten. In software, a number that ends in E-05 is multiplied by 0.00001.",
)
SIGNED_STATISTIC = Mistake(
    "signed-t-compared",
    "Compared a negative t with the positive critical value",
    "You compared a negative statistic with the positive critical value. In a two-sided test only its size counts.",
)
DECISION_REVERSED = Mistake(
    "decision-reversed",
    "Reversed the decision rule",
    "Your decision is the opposite of what your numbers say. Reject $H_0$ when the statistic is beyond the critical "
    "value, which is when the p-value is below [alpha].",
)


def about_the_estimate(estimate: str, parameter: str) -> str:
    """Why hypotheses that name the estimate are wrong."""
    return f"{estimate} comes from the sample and is known. Hypotheses are about the population's {parameter}."


def hypotheses(name: str, question: str, parameter: str, estimate: str, null: str = "0") -> Quantity:
    """The choice of a two-sided test's hypotheses. `parameter`, `estimate` and `null` are wording."""

    def pair(subject: str, first: str, second: str) -> str:
        return f"$H_0$: {subject} {first} {null} against $H_1$: {subject} {second} {null}"

    return Quantity(
        name,
        label=question,
        routes=("0",),
        why="Hypotheses are about the population. The null is the one exact value that the data may speak against.",
        kind=Kind.CHOICE,
        options=(
            Option("two-sided", pair(parameter, "=", "≠")),
            Option(
                "about the estimate",
                pair(estimate, "=", "≠"),
                about_the_estimate(estimate, parameter),
            ),
            Option("reversed", pair(parameter, "≠", "="), "The null hypothesis is the one with the equals sign."),
            Option(
                "one-sided", pair(parameter, "=", ">"), "The question names no direction, so the test has two sides."
            ),
        ),
        shuffled=True,
    )


def critical_t(shape: Shape, claim: str = "") -> Quantity:
    """For the two-sided test of a `claim`, or else for intervals. The label must not tell how many sides."""
    use = "A test rejects $H_0$ if its statistic is further from zero than this." if claim else "The rest lies between."
    return Quantity(
        "t_crit",
        r"t_{\text{crit}}",
        "Critical value of $t$ "
        + (f"at [alpha] = [=alpha], for testing whether {claim}" if claim else "for {level} confidence"),
        ("t_table(alpha / 2, df_residual)",),
        f"Each of the two tails holds half of [alpha]. {use}",
        {ALPHA_NOT_HALVED: "t_table(alpha, df_residual)", NORMAL_FOR_T: "z_table(alpha / 2)"}
        | wrong_residual_df(shape, "t_table(alpha / 2, {df})"),
        Kind.CRITICAL,
        NOT_NEGATIVE,
        two_sided=True,
    )


def p_value(name: str, label: str, tail: str, *other_routes: str, two_sided: bool) -> Quantity:
    """`tail` is the formula of the area in one tail."""
    area = f"2 * {tail}" if two_sided else tail
    wrong_areas = (tail, f"4 * {tail}") if two_sided else (f"{tail} / 2", f"2 * {tail}")
    return Quantity(
        name,
        "p",
        label,
        (area, *other_routes),
        f"It is the chance of a statistic at least this extreme{', on either side,' * two_sided} if $H_0$ is true.",
        {WRONG_TAILS: (*wrong_areas, f"1 - {area}"), EXPONENT_IGNORED: f"mantissa({area})"},
        Kind.P_VALUE,
        ZERO_TO_ONE,
        two_sided=two_sided,
    )


def decision(name: str, label: str, *rules: str, mistakes: Mapping[Mistake, str] | None = None) -> Quantity:
    """Each rule is a comparison that holds when the null hypothesis is rejected."""
    opposite = str.maketrans("<>", "><")
    return Quantity(
        name,
        label=label,
        routes=tuple(f"first({rule})" for rule in rules),
        why="Reject $H_0$ only when the statistic falls in the rejection region, where it would seldom be by chance.",
        mistakes={**(mistakes or {}), DECISION_REVERSED: tuple(f"first({rule.translate(opposite)})" for rule in rules)},
        kind=Kind.CHOICE,
        options=(Option("reject", "Reject $H_0$"), Option("do not reject", "Do not reject $H_0$")),
    )


def two_sided_decision(name: str, label: str, statistic: str, critical: str, p: str) -> Quantity:
    signed = {SIGNED_STATISTIC: f"first({statistic} > {critical})"}
    return decision(name, label, f"abs({statistic}) > {critical}", f"{p} < alpha", mistakes=signed)


def conclusion(name: str, test: str, decided: str, claim: str, denial: str) -> Quantity:
    """`claim` puts the alternative hypothesis in the story's terms, and `denial` the null."""
    return Quantity(
        name,
        label=f"What do you conclude from {test}?",
        routes=(decided,),
        why="Rejecting $H_0$ is evidence for $H_1$. Not rejecting it leaves the question open.",
        kind=Kind.CHOICE,
        options=(
            Option("evidence", f"There is enough evidence that {claim}."),
            Option("not enough evidence", f"There is not enough evidence that {claim}."),
            Option(
                "null proved",
                f"The data prove that {denial}.",
                "A test never proves $H_0$. At most it fails to find enough evidence against it.",
            ),
        ),
        shuffled=True,
    )
