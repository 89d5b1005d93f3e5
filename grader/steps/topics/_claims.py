"""The test of a claim about one coefficient, with any null value and either one tail or two."""

from dataclasses import dataclass, replace
from typing import Literal

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Curve
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics import _testing as testing
from grader.steps.topics import t_tests
from grader.steps.topics.f_test import ALPHA_HALVED
from grader.steps.topics.sample import wrong_residual_df

Tails = Literal["both", "upper", "lower"]

SUBTRACTION_REVERSED = Mistake(
    "null-minus-estimate",
    "Subtracted the estimate from the null value",
    "You subtracted the wrong way round. Take the null value from the estimate, so that the sign shows on which side "
    "of it the estimate lies.",
)
WRONG_SIDE = Mistake(
    "critical-wrong-side",
    "Put the critical value in the wrong tail",
    "Your critical value has the wrong sign. It lies on the side that $H_1$ points to: below zero for “less than”, "
    "and above zero for “greater than”.",
)
DIRECTION_IGNORED = Mistake(
    "direction-ignored",
    "Ignored the direction of a one-sided test",
    "You went by the size of the statistic alone. A one-sided test rejects only on the side that $H_1$ points to.",
)
INTERVAL_READ_FOR_ZERO = Mistake(
    "interval-read-for-zero",
    "Looked for zero in the interval",
    "You asked whether the interval contains zero. Ask whether it contains the value that $H_0$ claims.",
)

_USUAL_LEVELS = ("0.01", "0.05", "0.10")
_RELATIONS = {"both": ("≠", "differs from"), "upper": (">", "is above"), "lower": ("<", "is below")}


@dataclass(frozen=True)
class Claim:
    j: int
    """1 for the slope and 0 for the intercept."""
    tails: Tails

    @property
    def name(self) -> str:
        return "slope" if self.j else "intercept"

    @property
    def null(self) -> str:
        return f"b{self.j}_null"

    @property
    def critical(self) -> str:
        """Students see the names of parts, so neither tells the number of sides."""
        return "t_crit" if self.tails == "both" else "t_crit_claim"

    @property
    def subject(self) -> str:
        return "the population slope of {y} on {x}" if self.j else "the population intercept"

    @property
    def alternative(self) -> str:
        return f"{self.subject} {_RELATIONS[self.tails][1]} [={self.null}]"

    @property
    def question(self) -> str:
        """The alternative in brief, for labels. Each must make sense where the hypotheses are not asked for."""
        return f"the {self.name} {_RELATIONS[self.tails][1]} [={self.null}]"


def claim_test(claim: Claim, shape: Shape) -> list[Askable | Exhibit]:
    name = claim.name
    return [
        Quantity(claim.null, f"β^*_{claim.j}", f"Claimed {name}", kind=Kind.SETTING),
        # Marking allows for rounding a difference only if it is a step.
        Quantity(f"{name}_distance", "d", f"Estimated minus claimed {name}", (f"b{claim.j} - {claim.null}",)),
        *section(
            f"Testing the {name}",
            _hypotheses(claim),
            _statistic(claim),
            *(_two_sided(claim, shape) if claim.tails == "both" else _one_sided(claim, shape)),
            *_interval(claim, shape),
            _by_interval(claim),
            _smallest_level(claim),
            testing.conclusion(
                f"{name}_conclusion",
                f"the test of the {name} at [alpha] = [=alpha]",
                f"{name}_decision",
                claim.alternative,
                f"{claim.subject} is [={claim.null}]",
            ),
        ),
        Curve(
            name=f"{name}_curve",
            caption=f"The test of the {name}: the $t$ distribution with [=df_residual] degrees of freedom",
            distribution="t",
            df=("df_residual",),
            statistic=f"{name}_t",
            critical=claim.critical,
            tails=claim.tails,
            after=(f"{name}_decision",),
        ),
    ]


def _hypotheses(claim: Claim) -> Quantity:
    def pair(symbol: str, tails: str) -> str:
        null = f"[={claim.null}]"
        return f"$H_0$: [{symbol}{claim.j}] = {null} against $H_1$: [{symbol}{claim.j}] {_RELATIONS[tails][0]} {null}"

    reason = "$H_1$ must say what you are seeking evidence for, and the question asks for something else."
    keys = {"both": "two-sided", "upper": "above", "lower": "below"}
    return Quantity(
        f"{claim.name}_hypotheses",
        label=f"Is there evidence that {claim.alternative}? Which hypotheses test this?",
        routes=(str(list(keys).index(claim.tails)),),
        why="What you seek evidence for goes in $H_1$, and its sign says where the rejection region lies.",
        kind=Kind.CHOICE,
        options=(
            *(Option(key, pair("beta", tails), "" if tails == claim.tails else reason) for tails, key in keys.items()),
            Option(
                "about the estimate",
                pair("b", "both"),  # The claim's own sign would appear twice, and stand out.
                testing.about_the_estimate(f"[b{claim.j}]", f"[beta{claim.j}]"),
            ),
        ),
        shuffled=True,
    )


def _statistic(claim: Claim) -> Quantity:
    b, se, null = f"b{claim.j}", f"se_b{claim.j}", claim.null
    mistakes = {
        testing.NULL_IGNORED: f"{b} / {se}",
        SUBTRACTION_REVERSED: f"({null} - {b}) / {se}",
        t_tests.EXTRA_ROOT_N: f"({b} - {null}) / ({se} / sqrt(n))",
    }
    if claim.j:
        mistakes[t_tests.DIVIDED_BY_S] = f"(b1 - {null}) / s"
        mistakes[t_tests.INTERCEPT_ROW] = "b0 / se_b0"
    return Quantity(
        f"{claim.name}_t",
        "t",
        f"$t$ statistic for the null value [={null}]",
        (f"({b} - {null}) / {se}", f"{claim.name}_distance / {se}"),
        "It counts how many standard errors the estimate lies from the null value, and its sign says on which side.",
        mistakes,
    )


def _decision_label(claim: Claim) -> str:
    return f"At [alpha] = [=alpha], what is the decision on whether {claim.question}?"


def _critical_label(claim: Claim) -> str:
    return (
        f"Critical value of $t$ at [alpha] = [=alpha], with its sign, for testing whether {claim.question}. If there "
        "are two, give either."
    )


def _p_value(claim: Claim, statistic: str) -> Quantity:
    label, tail = f"p-value of the test of whether {claim.question}", f"t_above({statistic}, df_residual)"
    return testing.p_value(f"{claim.name}_p", label, tail, two_sided=claim.tails == "both")


def _two_sided(claim: Claim, shape: Shape) -> list[Askable]:
    name, t = claim.name, f"{claim.name}_t"
    return [
        replace(testing.critical_t(shape, claim.question), label=_critical_label(claim)),
        _p_value(claim, f"abs({t})"),
        testing.two_sided_decision(f"{name}_decision", _decision_label(claim), t, "t_crit", f"{name}_p"),
    ]


def _one_sided(claim: Claim, shape: Shape) -> list[Askable]:
    name, t = claim.name, f"{claim.name}_t"
    upper = claim.tails == "upper"
    sign, other_sign, beyond = ("", "-", ">") if upper else ("-", "", "<")
    wrong_critical: dict[Mistake, str | tuple[str, ...]] = {
        ALPHA_HALVED: ("t_table(alpha / 2, df_residual)", "-t_table(alpha / 2, df_residual)"),
        WRONG_SIDE: f"{other_sign}t_table(alpha, df_residual)",
        testing.NORMAL_FOR_T: f"{sign}z_table(alpha)",
        **wrong_residual_df(shape, f"{sign}t_table(alpha, {{df}})"),
    }
    return [
        Quantity(
            claim.critical,
            r"t_{\text{crit}}",
            _critical_label(claim),
            (f"{sign}t_table(alpha, df_residual)",),
            f"Only {'large positive' if upper else 'large negative'} values of $t$ support $H_1$, so all of [alpha] "
            f"goes in the {claim.tails} tail.",
            wrong_critical,
            Kind.CRITICAL,
        ),
        replace(
            _p_value(claim, f"{sign}{t}"),
            why=f"It is the area {'above' if upper else 'below'} $t$, on the side of $H_1$ only."
            + ("" if upper else " By symmetry that is the area above $-t$."),
        ),
        testing.decision(
            f"{name}_decision",
            _decision_label(claim),
            f"{t} {beyond} {claim.critical}",
            f"{name}_p < alpha",
            mistakes={DIRECTION_IGNORED: f"first(abs({t}) > abs({claim.critical}))"},
        ),
    ]


def _interval(claim: Claim, shape: Shape) -> list[Askable]:
    """A one-sided test is also asked for two ends, since asking for a bound would tell that it has one side."""
    margin, *limits, interval = t_tests.interval(shape, claim.j)
    se = f"se_b{claim.j}"
    if claim.tails == "both":
        why = "Its level is {level}, and it contains every null value that a two-sided test would not reject."
    else:
        why = (
            "Each end leaves out [alpha], so its level is 1 − 2[alpha]. The test needs only the "
            f"{'lower' if claim.tails == 'upper' else 'upper'} end, which alone is a {{level}} confidence bound."
        )
        margin = Quantity(
            margin.name,
            margin.symbol,
            f"Margin of error of [b{claim.j}]",
            (f"abs({claim.critical}) * {se}",),
            mistakes={t_tests.NO_MULTIPLIER: se, ALPHA_HALVED: f"t_crit * {se}"},
            possible=NOT_NEGATIVE,
        )
    label = (
        f"Confidence interval for [beta{claim.j}], using the critical value for testing at [alpha] = [=alpha] whether "
        f"{claim.question}"
    )
    return [margin, *limits, replace(interval, label=label, why=why)]


def _by_interval(claim: Claim) -> Quantity:
    """The options read the same for any tails, since the sound ones alone would tell where the test rejects."""
    rejects = {"below": claim.tails != "lower", "inside": False, "above": claim.tails != "upper"}
    rule = f"first({{0}} < ci_b{claim.j}_low, {{0}} < ci_b{claim.j}_high)"
    reason = "Reject $H_0$ exactly when the whole interval lies on a side of the null value that $H_1$ points to."

    def text(place: str, is_rejected: bool) -> str:
        return f"The null value is {place} the interval: {'reject' if is_rejected else 'do not reject'} $H_0$."

    return Quantity(
        f"{claim.name}_by_interval",
        label=f"What does the matching confidence interval say about whether {claim.question}?",
        routes=(rule.format(claim.null),),
        why="The interval holds the values that agree with the data. It speaks for $H_1$ when all of them do.",
        mistakes={INTERVAL_READ_FOR_ZERO: rule.format(0)},
        kind=Kind.CHOICE,
        options=(
            *(Option(place, text(place, is_rejected)) for place, is_rejected in rejects.items()),
            *(Option(f"{place}, misjudged", text(place, not rejects[place]), reason) for place in ("below", "above")),
        ),
        shuffled=True,
    )


def _smallest_level(claim: Claim) -> Quantity:
    return Quantity(
        f"{claim.name}_level",
        label="Going by the p-value, which is the smallest of these levels at which $H_0$ would be rejected?",
        routes=(f"first({', '.join(f'{claim.name}_p < {level}' for level in _USUAL_LEVELS)})",),
        why="A test rejects at every level above its p-value, so one p-value settles them all.",
        kind=Kind.CHOICE,
        options=(
            *(Option(f"level {level}", f"[alpha] = {level}") for level in _USUAL_LEVELS),
            Option("none", "None of them"),
        ),
    )
