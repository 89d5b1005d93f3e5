"""Reading scatterplots: their shapes, the r, R² and s that go with them, and a scatterplot matrix."""

from itertools import combinations

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.plots import Cloud, Panels
from grader.steps.quantity import (
    MINUS_ONE_TO_ONE,
    NOT_NEGATIVE,
    ZERO_TO_ONE,
    Askable,
    Kind,
    Option,
    Quantity,
    section,
)
from grader.steps.topics.correlation import R_AND_R2_CONFUSED, SIGN_LOST

NUMBERS, LETTERS = "1234", "abcd"
"""What the plots of shapes and the plots of strengths are called."""

_SHAPES = (
    Option("rising line", "A rising straight line"),
    Option("falling line", "A falling straight line"),
    Option("rising curve", "A curve that rises throughout"),
    Option("falling curve", "A curve that falls throughout"),
    Option("u", "A U shape"),
    Option("no relationship", "No relationship"),
)
_SHAPE_REASONS = (
    "The points climb at a steady rate, so a correlation describes them well",
    "The points fall at a steady rate, so a correlation describes them well",
    "The points climb, but at a changing rate, so a straight line would miss them systematically",
    "The points fall, but at a changing rate, so a straight line would miss them systematically",
    "The points fall and then rise. The relationship is strong, yet the correlation is near zero",
    "The heights are much the same all the way across, so one variable says nothing about the other",
)


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [*_shapes(), *_strengths(), *_matrix(shape)]


def _fact_choice(name: str, question: str, why: str, options: tuple[Option, ...]) -> list[Askable]:
    """A choice, and the fact of the same name after `true_` that settles it."""
    return [
        Quantity(f"true_{name}", kind=Kind.FACT),
        Quantity(name, label=question, routes=(f"true_{name}",), why=why, kind=Kind.CHOICE, options=options),
    ]


def _clouds(name: str, caption: str, titles: str, columns: int, asked: list[Askable]) -> list[Askable | Exhibit]:
    """Plots of made-up variables u and v, which share their values of u."""
    cells = tuple(
        Cloud(name=each, caption=f"Plot {each.upper()}", x=f"u_{name}", y=f"v_{each}", decides=(f"shape_{each}",))
        for each in titles
    )
    serves = tuple(each.name for each in asked)
    return [
        Quantity(f"u_{name}", "u", "u", kind=Kind.COLUMN),
        *(Quantity(cell.y, "v", "v", kind=Kind.COLUMN) for cell in cells),
        Panels(name=name, caption=caption, cells=cells, columns=columns, serves=serves, same_scale=True),
        *asked,
    ]


def _shapes() -> list[Askable | Exhibit]:
    asked = (
        each
        for number in NUMBERS
        for each in _fact_choice(
            f"shape_{number}",
            f"Which shape does plot {number} show?",
            f"{{shape_{number}?{'|'.join(_SHAPE_REASONS)}}}.",
            _SHAPES,
        )
    )
    return _clouds("shapes", "Four relationships", NUMBERS, 4, section("Shapes", *asked))


def _strengths() -> list[Askable | Exhibit]:
    plots = tuple(Option(f"plot {letter}", f"Plot {letter.upper()}") for letter in LETTERS)
    rs = [f"r_{letter}" for letter in LETTERS]
    roots = [f"choose({letter}_falls, sqrt(r2_highest), -sqrt(r2_highest))" for letter in LETTERS]

    def plot_with(stated: str, question: str) -> Quantity:
        return Quantity(
            f"plot_{stated}",
            label=question,
            routes=(f"nearest({stated}, {', '.join(rs)})",),
            why="The sign gives the direction. The nearer the size is to 1, the more the cloud looks like a line.",
            kind=Kind.CHOICE,
            options=plots,
        )

    asked = section(
        "Matching plots with numbers",
        Quantity("r_first", "r", "Correlation in one plot", possible=MINUS_ONE_TO_ONE),
        Quantity("r_second", "r", "Correlation in another plot", possible=MINUS_ONE_TO_ONE),
        Quantity("r2_highest", "R^2", "Highest $R^2$", kind=Kind.PROPORTION, possible=ZERO_TO_ONE),
        Quantity("s_highest", "s", "Highest standard error of the estimate", possible=NOT_NEGATIVE),
        *(Quantity(name, kind=Kind.FACT) for name in (*rs, *(f"{letter}_falls" for letter in LETTERS))),
        plot_with("r_first", "Which of plots A to D has the correlation $r$ = [=r_first]?"),
        plot_with("r_second", "Which of plots A to D has $r$ = [=r_second]?"),
        Quantity(
            "r2_of_second",
            "R^2",
            "Coefficient of determination of the plot with $r$ = [=r_second]",
            ("r_second**2",),
            "Squaring loses the direction, and leaves the share of the variation that a line explains.",
            {R_AND_R2_CONFUSED: ("r_second", "abs(r_second)", "sqrt(abs(r_second))")},
            Kind.PROPORTION,
            ZERO_TO_ONE,
        ),
        *_fact_choice(
            "plot_r2",
            "Which of plots A to D has the highest $R^2$, of [=r2_highest]?",
            "$R^2$ is highest where the scatter about the line is least, relative to the line's rise or fall.",
            plots,
        ),
        Quantity(
            "r_of_best",
            "r",
            "Correlation in the plot with $R^2$ = [=r2_highest]",
            (f"choose(plot_r2, {', '.join(roots)})",),
            "$R^2$ gives only the size. The points {r_of_best?rise|fall}, which gives the sign.",
            {
                SIGN_LOST: "sqrt(r2_highest)",
                R_AND_R2_CONFUSED: ("r2_highest", "-r2_highest", "r2_highest**2", "-r2_highest**2"),
            },
            possible=MINUS_ONE_TO_ONE,
        ),
        *_fact_choice(
            "plot_s",
            "Which of plots A to D has the highest standard error of the estimate, $s$ = [=s_highest]?",
            "$s$ is the typical vertical distance from the line, in units of $v$. Unlike $r$, it ignores the slope.",
            plots,
        ),
    )
    return _clouds("strengths", "Four straight-line relationships, on the same scales", LETTERS, 2, asked)


def _matrix(shape: Shape) -> list[Askable | Exhibit]:
    predictors = [shape.x(j) for j in shape.slopes]
    falls = [f"pair_{number}_falls" for number, _ in enumerate(combinations(predictors, 2), 1)]
    asked = section(
        "The scatterplot matrix",
        *_fact_choice(
            "best_predictor",
            "Which variable, on its own, would best predict {y}?",
            "Look along the row of [y] for the cloud that is most like a line, whether it rises or falls.",
            tuple(Option(x, f"[{x}], {{{x}}}") for x in predictors),
        ),
        *_fact_choice(
            "related_pair",
            "Which two predictors are most closely related to each other?",
            "Leave out the row and the column of [y]. Closely related predictors repeat each other's information.",
            tuple(Option(f"{a} and {b}", f"[{a}] and [{b}]") for a, b in combinations(predictors, 2)),
        ),
        *(Quantity(name, kind=Kind.FACT) for name in falls),
        Quantity(
            "pair_direction",
            label="Take the two predictors that are closest to each other. How are they related?",
            routes=(f"choose(related_pair, {', '.join(falls)})",),
            why="Their cloud {pair_direction?rises|falls} from left to right, whichever is on the horizontal axis.",
            kind=Kind.CHOICE,
            options=(Option("positive", "Positively"), Option("negative", "Negatively")),
        ),
    )
    names = ["y", *predictors]
    cells = tuple(
        f"[{y}], {{{y}}}" if x == y else Cloud(name=x + y, caption="", x=x, y=y) for y in names for x in names
    )
    caption = "Scatterplot matrix. Each plot has its row's variable upwards, and its column's across."
    serves = tuple(each.name for each in asked)
    return [Panels(name="matrix", caption=caption, cells=cells, columns=len(names), serves=serves), *asked]
