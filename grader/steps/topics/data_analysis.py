"""An analysis done in software: explore, choose a form for the first predictor, fit and diagnose."""

from collections.abc import Callable, Sequence

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Cloud, Scatter
from grader.steps.quantity import MINUS_ONE_TO_ONE, NOT_NEGATIVE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics._commands import commands
from grader.steps.topics._other_topics import quantities_of, with_routes
from grader.steps.topics._overlap import SEPARATE_FITS
from grader.steps.topics.anova import SUMS_EXCHANGED
from grader.steps.topics.correlation import R_AND_R2_CONFUSED, SIGN_LOST
from grader.steps.topics.correlation_tests import WRONG_BASE
from grader.steps.topics.multicollinearity import MAIN_MODEL
from grader.steps.topics.prediction import INTERCEPT_OMITTED
from grader.steps.topics.sums import DIVIDED_BY_N, VARIANCE_FOR_SD

NOT_TRANSFORMED = Mistake(
    "new-value-not-transformed",
    "Did not transform the new value",
    "You put in [x1] as it stands. The model was fitted to a transformed column, so transform the new value too.",
)
ANOTHER_FORM = Mistake(
    "form-not-the-best",
    "Went on with a form that does not fit best",
    "You went on with another form of [x1]. The best one leaves the smallest residual sum of squares.",
)
HEADING_COUNTED = Mistake(
    "heading-row-counted",
    "Counted the headings as an observation",
    "You gave the row of the spreadsheet. Its first row holds the headings, so the observation's number is one less.",
)

_FORMS = {"plain": "x1", "log": "ln_column(x1)", "square": "square_column(x1)"}
_NAMES = {"plain": "[x1] as it is", "log": r"$\text{ln} [x1]$", "square": "$[x1]^2$"}
_SUMS = ", ".join(f"sse_{form}" for form in _FORMS)
_TERM = "{form?|the logarithm of |the square of }{x1}"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    slopes = " + ".join(f"b{j} * x{j}" for j in shape.slopes[1:])
    return [
        *section("Exploring", *_summaries(shape)),
        *section("Transforming", *_choice_of_form(shape)),
        *section("Fitting the chosen model", *_coefficients(shape), *_prediction(shape)),
        *_read_off(shape),
        *section("Diagnosing", *_diagnostics(shape)),
        Quantity("term", "u", "The first term", (f"choose(form, {', '.join(_FORMS.values())})",), kind=Kind.COLUMN),
        Quantity("fitted", r"\hat{y}", "Fitted values", (f"b0 + b1 * term + {slopes}",), kind=Kind.COLUMN),
        Quantity("residuals", "e", "Residuals", ("y - fitted",), kind=Kind.COLUMN),
        Scatter(name="first_scatter", caption="Look for a bend before fitting", x="x1", y="y", after=("r_x1",)),
        Cloud(
            name="residual_plot",
            caption="Residuals against fitted values: a level band of even width suits the model",
            x="fitted",
            y="residuals",
            about_zero=True,
            before=("worst_row", "largest_residual"),
        ),
        *commands(shape),
    ]


def _on(function: str, first: str, shape: Shape, j: int = 0) -> str:
    """A result of the fit with this first term: of the whole fit, or of its j-th term."""
    return f"{function}({f'{j}, ' if j else ''}y, {first}, {', '.join(map(shape.x, shape.slopes[1:]))})"


def _chosen(function: str, shape: Shape, j: int = 0, log: str = _FORMS["log"]) -> str:
    """The same for whichever form was chosen."""
    return f"choose(form, {', '.join(_on(function, first, shape, j) for first in (_FORMS | {'log': log}).values())})"


def _summaries(shape: Shape) -> list[Askable]:
    return [
        Quantity("mean_y", r"\bar{y}", "Mean of {y}", ("average(y)",)),
        Quantity(
            "sd_y",
            "s_y",
            "Sample standard deviation of {y}",
            ("stdev_s(y)",),
            "It is the typical error of predicting with the mean alone, which a model should improve on.",
            {DIVIDED_BY_N: "stdev_p(y)", VARIANCE_FOR_SD: "stdev_s(y)**2"},
            possible=NOT_NEGATIVE,
        ),
        *(
            Quantity(
                f"r_x{j}",
                f"r_{{{j}y}}",
                f"Correlation of {{x{j}}} with {{y}}",
                (f"correl(x{j}, y)",),
                "A correlation measures only the straight part of a relationship, so plot the data too.",
                {R_AND_R2_CONFUSED: f"correl(x{j}, y)**2", SIGN_LOST: f"abs(correl(x{j}, y))"},
                possible=MINUS_ONE_TO_ONE,
            )
            for j in shape.slopes
        ),
    ]


def _choice_of_form(shape: Shape) -> list[Askable]:
    return [
        *(
            Quantity(
                f"sse_{form}",
                rf"SSE_{{\text{{{form}}}}}",
                f"Residual sum of squares of [y] on {_NAMES[form]} and the other predictors",
                (_on("fit_ss_residual", first, shape),),
                mistakes={SUMS_EXCHANGED: _on("fit_ss_regression", first, shape)},
                possible=NOT_NEGATIVE,
            )
            for form, first in _FORMS.items()
        ),
        Quantity(
            "form",
            label="Which form of {x1} fits best? Use that model in all the parts that follow.",
            routes=(f"smallest({_SUMS})",),
            why="The three models have the same response and as many terms, so their residual sums can be compared.",
            mistakes={ANOTHER_FORM: tuple(map(str, range(len(_FORMS))))},
            kind=Kind.CHOICE,
            options=tuple(Option(form, name) for form, name in _NAMES.items()),
        ),
    ]


def _coefficients(shape: Shape) -> list[Askable]:
    def term(j: int) -> str:
        return "the chosen form of {x1}" if j == 1 else f"{{x{j}}}"

    def slope(j: int) -> Quantity:
        alone = f"choose(form, {', '.join(f'fit_slope(1, y, {first})' for first in _FORMS.values())})"
        mistakes = {SEPARATE_FITS: alone if j == 1 else f"fit_slope(1, y, x{j})"}
        if j == 1:
            mistakes[WRONG_BASE] = _chosen("fit_slope", shape, 1, log="log10_column(x1)")
        why = "Each slope is found with all the other terms in the model."
        return Quantity(
            f"b{j}", f"b_{j}", f"Coefficient of {term(j)}", (_chosen("fit_slope", shape, j),), why, mistakes
        )

    return [
        Quantity("b0", "b_0", "Intercept", (_chosen("fit_intercept", shape),)),
        Quantity(
            "se_b0", r"\text{se}(b_0)", "Standard error of the intercept", (_chosen("fit_intercept_error", shape),)
        ),
        *map(slope, shape.slopes),
        *(
            Quantity(
                f"se_b{j}",
                rf"\text{{se}}(b_{j})",
                f"Standard error of the coefficient of {term(j)}",
                (_chosen("fit_slope_error", shape, j),),
                possible=NOT_NEGATIVE,
            )
            for j in shape.slopes
        ),
    ]


def _read_off(shape: Shape) -> list[Askable]:
    """The program prints these. A student may still work any of them by hand from the others."""
    usual = quantities_of(shape, "anova", "fit", "f_test", "t_tests")
    usual["ss_residual"] = with_routes(usual["ss_residual"], f"choose(form, {_SUMS})")
    printed = {
        name: _chosen(f"fit_{name}", shape) for name in ("ss_regression", "ss_residual", "r2", "adj_r2", "s", "f")
    }
    printed |= {f"t_b{j}": _chosen("fit_slope_t", shape, j) for j in shape.slopes} | {"ss_total": "devsq(y)"}
    return [with_routes(usual[name], key=route) for name, route in printed.items()]


def _prediction(shape: Shape) -> list[Askable]:
    def at(firsts: Sequence[str], start: str = "b0 + ", slope: Callable[[int], str] = "b{}".format) -> str:
        others = " + ".join(f"{slope(j)} * x{j}_new" for j in shape.slopes[1:])
        return f"choose(form, {', '.join(f'{start}{slope(1)} * {first} + {others}' for first in firsts)})"

    transformed = ("x1_new", "ln(x1_new)", "x1_new**2")
    by_program = at(transformed, f"{_chosen('fit_intercept', shape)} + ", lambda j: _chosen("fit_slope", shape, j))
    return [
        Quantity(
            "prediction",
            r"\hat{y}_0",
            f"Predicted {{y}} when {', '.join(f'[x{j}] = [=x{j}_new]' for j in shape.slopes)}",
            (at(transformed), "program_prediction"),
            f"[b1] multiplies {_TERM}.",
            {NOT_TRANSFORMED: at(["x1_new"] * len(_FORMS)), INTERCEPT_OMITTED: at(transformed, start="")},
        ),
        Quantity("program_prediction", r"\hat{y}_0", "The same prediction, as a program makes it", (by_program,)),
    ]


def _diagnostics(shape: Shape) -> list[Askable]:
    return [
        Quantity(
            "worst_row",
            "i",
            "Number of the observation whose residual is furthest from zero, counting the first as 1",
            (_chosen("fit_worst_row", shape),),
            "In a spreadsheet it stands one row lower, since the headings take the first.",
            {HEADING_COUNTED: f"{_chosen('fit_worst_row', shape)} + 1"},
            Kind.COUNT,
        ),
        Quantity(
            "largest_residual",
            "|e_i|",
            "Size of that residual, without its sign",
            (_chosen("fit_largest_residual", shape),),
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            "outlier",
            label="Is that observation an outlier, by the rule of three standard errors of the estimate?",
            routes=("first(largest_residual / s > 3)",),
            why="An outlier should be checked for a recording error. It is not to be deleted merely for fitting badly.",
            kind=Kind.CHOICE,
            options=(Option("yes", "Yes"), Option("no", "No")),
        ),
        Quantity(
            "largest_vif",
            r"\text{VIF}",
            "Largest variance inflation factor in the chosen model",
            (_chosen("fit_largest_vif", shape),),
            "A VIF is $1/(1 - R^2)$ from the regression of one term on the others. Above 10 it is a warning.",
            {MAIN_MODEL: "1 / (1 - r2)"},
            possible=NOT_NEGATIVE,
        ),
    ]
