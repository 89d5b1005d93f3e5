"""Two cases of a simple regression: their residuals, leverage and influence, and what to do about them."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Line, Scatter
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics import fit, sums
from grader.steps.topics.intervals import leverage
from grader.steps.topics.prediction import COEFFICIENTS_SWAPPED, INTERCEPT_OMITTED, RESIDUAL_REVERSED

NO_ALLOWANCE = Mistake(
    "standardized-by-s-alone",
    "Standardized a residual without its leverage",
    r"You divided the residual by [s] alone. A case pulls the line towards itself, so divide by "
    r"$[s]\sqrt{1 - h}$.",
)
ALLOWANCE_UNROOTED = Mistake(
    "standardized-lacks-root",
    "Left out the root in a standardized residual",
    "You divided by $1 - h$ itself. Divide by its square root.",
)
ALLOWANCE_ADDED = Mistake(
    "standardized-adds-leverage",
    "Added the leverage in a standardized residual",
    "You used $1 + h$, which is for a new case. A case that helped to fit the line takes $1 - h$.",
)
COOK_WITHOUT_INTERCEPT = Mistake(
    "cook-divides-by-k",
    "Left the intercept out of the count in Cook's distance",
    "You divided by the number of slopes. Divide by the number of coefficients, which counts the intercept too.",
)
COOK_UNSQUARED = Mistake(
    "cook-residual-unsquared",
    "Did not square the residual in Cook's distance",
    "You used the standardized residual as it stands. Square it first.",
)
COOK_LEVERAGE_TERM = Mistake(
    "cook-leverage-term",
    "Mixed two formulas for Cook's distance",
    "You divided by $1 - h$ twice. The standardized residual has allowed for it once, so divide by it once more only.",
)
SIGNED_RESIDUAL = Mistake(
    "signed-residual-compared",
    "Overlooked a large negative residual",
    "You compared a negative standardized residual with 2. Only its size counts: an outlier may lie below the line.",
)

_SUMMARIES = ("sum_x", "sum_xx", "mean_x", "ss_xx", "s")
"""Other results could be reached both from the data and from the rounded summaries, with different values."""
_CASES = "ab"


def declare(shape: Shape) -> list[Askable | Exhibit]:
    marked = tuple(f"row_{case}" for case in _CASES)
    return [
        *(each for each in (*sums.declare(shape), *fit.declare(shape)) if each.name in _SUMMARIES),
        Scatter(
            name="cases",
            caption="The data and the least-squares line",
            x="x",
            y="y",
            line="b0 + b1 * x",
            marked=marked,
        ),
        *(each for case in _CASES for each in section(f"Case {case.upper()}", *_measures(case), *_judgements(case))),
        Scatter(
            name="refits",
            caption="Influence is how far the line moves when a case is left out",
            x="x",
            y="y",
            lines=(Line("b0 + b1 * x", "All the data"), *map(_line_without, _CASES)),
            marked=marked,
            after=("action_a", "action_b", "cook_a", "cook_b"),
        ),
    ]


def _line_without(case: str) -> Line:
    pull = f"(1 / n + (x - mean_x) * (x_{case} - mean_x) / ss_xx)"
    return Line(f"b0 + b1 * x - {pull} * residual_{case} / (1 - leverage_{case})", f"Without {case.upper()}")


def _measures(case: str) -> list[Askable]:
    letter = case.upper()
    x, y, fitted, e, h, r = (f"{name}_{case}" for name in ("x", "y", "fitted", "residual", "leverage", "standardized"))
    return [
        Quantity(f"row_{case}", letter, f"Row of case {letter}", kind=Kind.COUNT),
        *(
            Quantity(
                f"{v}_{case}",
                f"{v}_{letter}",
                f"[{v}] in row [=row_{case}]",
                (f"in_row({v}, row_{case})",),
                kind=Kind.SETTING,
            )
            for v in "xy"
        ),
        Quantity(
            fitted,
            rf"\hat{{y}}_{letter}",
            f"Fitted value of case {letter}",
            (f"b0 + b1 * {x}",),
            "It is the height of the line at the case's [x].",
            {COEFFICIENTS_SWAPPED: f"b1 + b0 * {x}", INTERCEPT_OMITTED: f"b1 * {x}"},
        ),
        Quantity(
            e,
            f"e_{letter}",
            f"Residual of case {letter}",
            (f"{y} - {fitted}",),
            f"A residual is observed minus fitted. This case lies {{{e}?above|below}} the line.",
            {RESIDUAL_REVERSED: f"{fitted} - {y}"},
        ),
        leverage(
            h,
            f"h_{letter}",
            f"Leverage of case {letter}",
            x,
            "It depends on [x] alone: the further a case is from [mean_x], the harder it can pull on the line.",
        ),
        Quantity(
            r,
            f"r_{letter}",
            f"Standardized residual of case {letter}, allowing for its leverage",
            (f"{e} / (s * sqrt(1 - {h}))", f"{e} / sqrt(s**2 * (1 - {h}))"),
            "It is the residual in units of its own standard error. About 95% of these lie between −2 and 2.",
            {
                NO_ALLOWANCE: f"{e} / s",
                ALLOWANCE_UNROOTED: f"{e} / (s * (1 - {h}))",
                ALLOWANCE_ADDED: f"{e} / (s * sqrt(1 + {h}))",
            },
        ),
        Quantity(
            f"cook_{case}",
            f"D_{letter}",
            f"Cook's distance of case {letter}",
            (
                f"{r}**2 / (k + 1) * ({h} / (1 - {h}))",
                f"{e}**2 / ((k + 1) * s**2) * ({h} / (1 - {h})**2)",
                f"{e}**2 * {h} / ((k + 1) * s**2 * (1 - {h})**2)",
            ),
            "It measures how far the fit would move without the case. To be large it needs both residual and leverage.",
            {
                COOK_WITHOUT_INTERCEPT: f"{r}**2 / k * ({h} / (1 - {h}))",
                COOK_UNSQUARED: tuple(f"{each} / (k + 1) * ({h} / (1 - {h}))" for each in (r, f"abs({r})")),
                COOK_LEVERAGE_TERM: f"{r}**2 / (k + 1) * ({h} / (1 - {h})**2)",
                NO_ALLOWANCE: (f"{e}**2 / ((k + 1) * s**2) * ({h} / (1 - {h}))", f"{r}**2 / (k + 1) * {h}"),
            },
            possible=NOT_NEGATIVE,
        ),
    ]


def _judgements(case: str) -> list[Askable]:
    letter, r = case.upper(), f"standardized_{case}"
    outlier, lever, influential = f"abs({r}) > 2", f"leverage_{case} > 4 / n", f"cook_{case} > 1"
    return [
        Quantity(
            f"flags_{case}",
            label=f"Which of these describe case {letter}?",
            routes=(f"those({outlier}, {lever}, {influential})",),
            why="An outlier is unusual in [y], and a point of high leverage in [x]. Influence moves the line.",
            mistakes={SIGNED_RESIDUAL: f"those({r} > 2, {lever}, {influential})"},
            kind=Kind.CHOICE,
            options=(
                Option("outlier", "An outlier"),
                Option("high leverage", "A point of high leverage"),
                Option("influential", "An influential point"),
            ),
            picks="several",
        ),
        Quantity(
            f"action_{case}",
            label=f"Case {letter} is checked, and was recorded correctly. What should you do?",
            routes=(f"first({influential}, {outlier})", f"first_chosen(flags_{case}, 2, 0)"),
            why="Ask first whether it is influential, and then whether it is an outlier. Leverage alone does no harm. "
            "Correct or remove a case only if it is an error or is from another population.",
            mistakes={SIGNED_RESIDUAL: f"first({influential}, {r} > 2)"},
            kind=Kind.CHOICE,
            options=(
                Option("report both fits", "Report the fit with and without it, since it largely decides the line."),
                Option(
                    "look for a cause",
                    "Keep it and ask why it fits badly: it inflates [s] more than it moves the line.",
                ),
                Option("keep", "Keep it: it neither fits badly nor decides the line."),
                Option(
                    "delete",
                    "Delete it, since the fit to the other cases is then better.",
                    "Deleting true observations makes the model look better than it is.",
                ),
            ),
            shuffled=True,
        ),
    ]
