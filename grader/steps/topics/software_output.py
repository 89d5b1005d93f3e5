"""Reading and completing a program's output. The exercise's form names the program."""

from dataclasses import replace
from typing import cast

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape, declarations
from grader.steps.quantity import NOT_NEGATIVE, ZERO_TO_ONE, Askable, Kind, Quantity, section
from grader.steps.tables import Printout, Program
from grader.steps.topics import _testing as testing
from grader.steps.topics import t_tests
from grader.steps.topics._asking import concept, predictor_options
from grader.steps.topics._other_topics import quantities_of, with_routes
from grader.steps.topics.anova import MEAN_FOR_SUM
from grader.steps.topics.sample import wrong_residual_df
from grader.steps.topics.t_tests import INTERCEPT_ROW

QUARTILES = ("residual_min", "residual_q1", "residual_median", "residual_q3", "residual_max")

_SUMMARY = ("df_regression", "df_residual", "r2", "adj_r2", "s", "f", "f_p")
_ANOVA = ("df_total", "ss_regression", "ss_residual", "ss_total", "ms_regression", "ms_residual")
_SUMMARIES = {"excel": (*_SUMMARY, *_ANOVA, "n", "multiple_r"), "minitab": (*_SUMMARY, *_ANOVA, "r2_predicted")}
_TOPICS = ("sample", "prediction", "anova", "fit", "f_test", "t_tests")
_USUAL_HOLES = (*_ANOVA, "n", "df_regression", "df_residual", "f", "multiple_r", "r2", "adj_r2", "s")
_NAMES_OF_S = {"excel": "Standard Error under Regression Statistics", "minitab": "S", "r": "Residual standard error"}


def p_name(shape: Shape, j: int) -> str:
    return f"t_p{t_tests.suffix(shape, j)}" if j else "t_p_b0"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    program = cast(Program, shape.form if shape.form in _NAMES_OF_S else "excel")
    of_slopes = [f"{start}_b{j}" for j in shape.slopes for start in ("t", "ci")]
    return [
        *_printed_only(shape),
        *section("Completing the output", *_usual(shape, *_USUAL_HOLES, *of_slopes), *_holes(shape)),
        *section("Reading the output", *_usual(shape, "prediction", "f_conclusion"), *_readings(shape, program)),
        Printout(
            name="output",
            caption="",
            program=program,
            summary={name: name for name in _SUMMARIES.get(program, _SUMMARY)},
            terms=tuple(_term(shape, j, program) for j in range(shape.k + 1)),
            residual_quartiles=QUARTILES if program == "r" else (),
            after=("f", "se_b0", "adj_r2", "s", *of_slopes),
        ),
    ]


def _term(shape: Shape, j: int, program: Program) -> dict[str, str]:
    cells = {"coef": f"b{j}", "se": f"se_b{j}", "t": f"t_b{j}", "p": p_name(shape, j)}
    if program == "excel":
        cells |= {"low": f"ci_b{j}_low", "high": f"ci_b{j}_high"}
    if program == "minitab" and j:
        cells |= {"vif": f"vif_{j}", "ss": f"ss_b{j}", "f": f"f_b{j}"}
    return cells


def _usual(shape: Shape, *names: str) -> list[Askable]:
    """As the topics that work them by hand declare them."""
    declared = declarations(replace(shape, topics=_TOPICS))
    return [item for name in names if isinstance(item := declared[name], Askable)]


def _printed_only(shape: Shape) -> list[Askable]:
    declared = [
        Quantity("t_b0", "t_0", "$t$ statistic of the intercept"),
        Quantity("t_p_b0", "p_0", "p-value of the intercept", kind=Kind.P_VALUE),
        *t_tests.interval(shape, 0),
        Quantity("r2_predicted", r"R^2_{\text{pred}}", "Predicted $R^2$", kind=Kind.FACT),
        *(Quantity(name, "e", "A quartile or an extreme of the residuals") for name in QUARTILES),
    ]
    for j in shape.slopes:
        x = f"{{{shape.x(j)}}}"
        declared += [
            Quantity(p_name(shape, j), f"p_{j}", f"p-value for {x}", kind=Kind.P_VALUE, two_sided=True),
            Quantity(f"vif_{j}", rf"\text{{VIF}}_{j}", f"Variance inflation factor of {x}"),
            Quantity(f"f_b{j}", f"F_{j}", f"$F$ statistic for {x}", (f"t_b{j}**2",), possible=NOT_NEGATIVE),
            Quantity(f"ss_b{j}", f"SS_{j}", f"Adjusted sum of squares for {x}", (f"f_b{j} * ms_residual",)),
        ]
    return declared


def _holes(shape: Shape) -> list[Askable]:
    """R prints s and R² but no sums of squares, so these are also worked backwards."""
    usual = quantities_of(shape, "anova")
    total, residual = usual["ss_total"], usual["ss_residual"]
    return [
        testing.critical_t(shape),
        with_routes(total, "ss_residual / (1 - r2)"),
        replace(
            residual,
            mistakes={MEAN_FOR_SUM: "ms_residual"} | wrong_residual_df(shape, "ms_residual * {df}"),
        )
        if shape.form == "r"
        else residual,
        Quantity(
            "se_b0",
            r"\text{se}(b_0)",
            "Standard error of the intercept",
            ("b0 / t_b0",),
            "In every row, $t$ is the coefficient over its standard error, so any two of them give the third.",
            possible=NOT_NEGATIVE,
        ),
    ]


def _readings(shape: Shape, program: Program) -> list[Askable]:
    def below_alpha(p: str) -> str:
        return f"those({', '.join(p.format(p_name(shape, j)) + ' < alpha' for j in shape.slopes)})"

    def beyond_critical(t: str, critical: str) -> str:
        return f"those({', '.join(f'{t.format(j=j)} > {critical}' for j in shape.slopes)})"

    # Only given values, since a wrong choice is named from nothing that is off the page.
    signed = beyond_critical("b{j} / se_b{j}", "t_table(alpha / 2, df_residual)")
    decision = testing.decision(
        "f_decision",
        "What is the decision of the overall $F$ test at [alpha] = [=alpha]?",
        "f_p < alpha",
        "f > f_table(alpha, df_regression, df_residual)",
    )
    # Minitab prints no exponents.
    misread = {} if program == "minitab" else {testing.EXPONENT_IGNORED: "first(as_misread(f_p) < alpha)"}
    return [
        Quantity(
            "slope_read",
            r"Δ\hat{y}",
            f"Change in the predicted {{y}} when {{{shape.x(1)}}} is higher by {{{shape.x(1)}_one}}, the other "
            "predictors staying the same",
            ("b1",),
            "It is the coefficient in that predictor's row. The first row is the intercept, not a slope.",
            {INTERCEPT_ROW: "b0"},
        ),
        Quantity(
            "f_p_read",
            "p",
            "p-value of the overall $F$ test, as the output gives it",
            ("f_p",),
            f"It stands beside the $F$ statistic{', under Significance F' * (shape.form == 'excel')}. An ending such "
            f"as {'e' if program == 'r' else 'E'}-05 moves the decimal point five places to the left.",
            {testing.EXPONENT_IGNORED: "as_misread(f_p)", INTERCEPT_ROW: "t_p_b0"},
            Kind.P_VALUE,
            ZERO_TO_ONE,
        ),
        _zero_p_value(),
        replace(
            decision,
            why="The output gives the p-value, so no table is needed: reject $H_0$ if it is below [alpha].",
            mistakes=misread | dict(decision.mistakes),
        ),
        Quantity(
            "significant",
            label="Which predictors are significant at [alpha] = [=alpha], given the others?",
            routes=(below_alpha("{}"), beyond_critical("abs(t_b{j})", "t_crit")),
            why="Each row's p-value is two-sided, and tests that predictor with all the others in the model.",
            mistakes={testing.DECISION_REVERSED: below_alpha("{}").replace("<", ">"), testing.SIGNED_STATISTIC: signed}
            | ({testing.EXPONENT_IGNORED: below_alpha("as_misread({})")} if misread else {}),
            kind=Kind.CHOICE,
            options=predictor_options(shape),
            picks="several",
        ),
        _meaning_of_s(program),
    ]


def _zero_p_value() -> Quantity:
    return concept(
        "zero_p_value",
        "What does it mean when Minitab prints a P-Value of 0.000?",
        "Minitab rounds p-values to three decimals. Report such a value as $p < 0.001$.",
        ("rounded", "The p-value is too small to show in three decimals."),
        ("exact", "The p-value is exactly zero.", "However extreme the data, chance could have given them."),
        ("no effect", "The term has no effect on {y}.", "A small p-value is evidence that there is an effect."),
        ("untested", "The test could not be carried out.", "Minitab prints an asterisk for that."),
    )


def _meaning_of_s(program: Program) -> Quantity:
    return concept(
        "s_meaning",
        f"What does the entry {_NAMES_OF_S[program]} estimate?",
        "It is the square root of the residual mean square, and has the units of {y}.",
        ("about the regression", "The standard deviation of {y} about the regression."),
        (
            "about the mean",
            "The standard deviation of {y} about its mean.",
            "That ignores the predictors. It would come from the total sum of squares.",
        ),
        (
            "of a slope",
            "The standard deviation of a slope from sample to sample.",
            "Each slope has its own standard error, in its own row.",
        ),
        ("unexplained", "The share of the variation in {y} left unexplained.", "That is $1 - R^2$, with no units."),
    )
