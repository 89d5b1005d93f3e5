"""The t test and the confidence interval of each slope, for any number of predictors."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Curve
from grader.steps.quantity import NOT_NEGATIVE, Askable, Compound, Kind, Mistake, Option, Quantity, section
from grader.steps.topics import _testing as testing

EXTRA_ROOT_N = Mistake(
    "t-extra-root-n",
    "Divided the standard error by √n",
    r"You divided the standard error by $\sqrt{n}$. It already allows for the size of the sample.",
)
DIVIDED_BY_S = Mistake(
    "t-divides-by-s",
    "Divided the slope by s",
    "You divided by [s], the spread of the points. Divide by the standard error of the slope itself.",
)
INTERCEPT_ROW = Mistake(
    "t-of-intercept",
    "Tested the intercept instead of the slope",
    "You used the intercept and its standard error. This test is about a slope.",
)
NO_MULTIPLIER = Mistake(
    "margin-lacks-multiplier",
    "Left the critical value out of an interval",
    "You went one standard error each way. Multiply the standard error by the critical value first.",
)
SMALLEST_COEFFICIENT = Mistake(
    "dropped-smallest-coefficient",
    "Judged predictors by their coefficients",
    "You chose the smallest coefficient, but its size depends on the units. Compare the $t$ statistics.",
)


def suffix(shape: Shape, j: int) -> str:
    """What tells the steps of one slope's test from another's: t_decision alone, or t_decision_b2."""
    return "" if shape.k == 1 else f"_b{j}"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    single = shape.k == 1
    index = "1" if single else "j"
    claim = f"{'{x}' if single else 'a predictor $x_j$'} helps to predict {{y}}"
    question = f"Which hypotheses test whether {claim}?"
    return [
        *section(
            "Testing the slope" if single else "Testing each slope",
            testing.hypotheses("t_hypotheses", question, f"[beta{index}]", f"[estimate{index}]"),
            *(_statistic(shape, j) for j in shape.slopes),
            testing.critical_t(shape, claim),
            *(step for j in shape.slopes for step in _verdict(shape, j)),
            *([] if single else [_predictor_to_drop(shape)]),
        ),
        *section("Confidence intervals", *(step for j in shape.slopes for step in interval(shape, j))),
        Curve(
            name="t_curve",
            caption="The test of [b1]: the $t$ distribution with [=df_residual] degrees of freedom",
            distribution="t",
            df=("df_residual",),
            statistic="t_b1",
            critical="t_crit",
            tails="both",
            after=("t_decision", "t_decision_b1"),
        ),
    ]


def _statistic(shape: Shape, j: int) -> Quantity:
    by_hand = ("b1 * sqrt(ss_xx) / s", "r * sqrt(df_residual) / sqrt(1 - r**2)", "sign(b1) * sqrt(f)")
    return Quantity(
        f"t_b{j}",
        "t" if shape.k == 1 else f"t_{j}",
        "$t$ statistic " + ("of the slope" if shape.k == 1 else f"for {{{shape.x(j)}}}"),
        (f"b{j} / se_b{j}", *(by_hand if shape.k == 1 else ())),
        "It counts how many standard errors the slope lies from zero." if j == 1 else "",
        {EXTRA_ROOT_N: f"b{j} / (se_b{j} / sqrt(n))", DIVIDED_BY_S: f"b{j} / s", INTERCEPT_ROW: "b0 / se_b0"},
    )


def _verdict(shape: Shape, j: int) -> list[Askable]:
    end, x = suffix(shape, j), f"{{{shape.x(j)}}}"
    test = "the $t$ test" + ("" if shape.k == 1 else f" for {x}")
    given_others = "" if shape.k == 1 else ", given the other predictors"
    in_full = f"the $t$ test of whether {x} helps to predict {{y}}"
    return [
        testing.p_value(f"t_p{end}", f"p-value of {in_full}", f"t_above(abs(t_b{j}), df_residual)", two_sided=True),
        testing.two_sided_decision(
            f"t_decision{end}",
            f"At [alpha] = [=alpha], what is the decision of {in_full}?",
            f"t_b{j}",
            "t_crit",
            f"t_p{end}",
        ),
        testing.conclusion(
            f"t_conclusion{end}",
            test,
            f"t_decision{end}",
            f"{{y}} is linearly related to {x}{given_others}",
            f"{{y}} is not related to {x}{given_others}",
        ),
    ]


def interval(shape: Shape, j: int) -> list[Askable]:
    """The confidence interval of a slope or, for j = 0, of the intercept."""
    term = f"the slope for {{{shape.x(j)}}}" if j else "the intercept"
    margin = f"t_crit * se_b{j}"
    return [
        Quantity(
            f"margin_b{j}",
            "m" if shape.k == 1 else f"m_{j}",
            f"Margin of error of [b{j}] at {{level}} confidence",
            (margin,),
            mistakes={NO_MULTIPLIER: f"se_b{j}"},
            possible=NOT_NEGATIVE,
        ),
        *(
            Quantity(
                f"ci_b{j}_{end}",
                f"{word[0]}_{j}",
                f"{word} confidence limit for [beta{j}]",
                (f"b{j} {sign} margin_b{j}",),
            )
            for end, word, sign in (("low", "Lower", "-"), ("high", "Upper", "+"))
        ),
        Compound(
            f"ci_b{j}",
            f"{{level}} confidence interval for [beta{j}], {term}",
            (f"ci_b{j}_low", f"ci_b{j}_high"),
            why="It contains zero exactly when the two-sided test does not reject $H_0$.",
        ),
    ]


def _predictor_to_drop(shape: Shape) -> Quantity:
    def sizes(letters: str) -> str:
        return ", ".join(f"abs({letters}{j})" for j in shape.slopes)

    return Quantity(
        "drop",
        label="Which predictor, if any, would you drop first?",
        routes=(f"smallest({sizes('t_b')}, t_crit)",),
        why="Drop the predictor with the smallest $|t|$, unless even that one is significant. Drop one at a time: the "
        "other tests change when the model is fitted again.",
        mistakes={SMALLEST_COEFFICIENT: f"smallest({sizes('b')})"},
        kind=Kind.CHOICE,
        options=(
            *(Option(shape.x(j), f"[{shape.x(j)}], {{{shape.x(j)}}}") for j in shape.slopes),
            Option("none", "None of them"),
        ),
    )
