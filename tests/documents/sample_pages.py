"""Made-up pages that use every kind of block."""

import math
import random

from grader.documents import model as m
from grader.documents.plot_marks import Area, Bars, Boxplot, Marker, Points, Trace
from grader.formula.markup import parse_markup as tex
from grader.formula.maths import Digits, Matrix


def _data(seed):
    draw = random.Random(seed)
    x = tuple(sorted(draw.sample(range(1, 25), 10)))
    return x, tuple(round(50 + 0.9 * value + draw.gauss(0, 4)) for value in x)


def _scatter(x, y, **settings):
    marks = (Trace((x[0], x[-1]), (50 + 0.9 * x[0], 50 + 0.9 * x[-1]), "accent"), Points(x, y))
    return m.Plot(marks, "Scores rise with hours.", x_label="Study time (hours)", y_label="Quiz score", **settings)


def _curve(statistic):
    def density(x):
        return tuple(0.387 * (1 + t * t / 8) ** -4.5 for t in x)

    whole, tail = tuple(t / 10 for t in range(-45, 46)), tuple(2.306 + t * 0.11 for t in range(21))
    marks = (
        Area(tail, density(tail), name="Rejection region"),
        Area(tuple(-t for t in tail), density(tail)),
        Trace(whole, density(whole)),
        Marker("x", -2.306, "−2.306"),
        Marker("x", 2.306, "2.306"),
        Marker("x", statistic, f"t = {statistic:.3f}", "accent", dashed=False),
    )
    return m.Plot(marks, "A t curve.", caption=("The ", tex("t"), " distribution, 8 df"), y_axis=False, aspect=0.4)


def _steps(seed):
    draw = random.Random(seed)

    def line(*sides):
        filled = ("".join(f"{draw.uniform(1, 500):.2f}" if c == "#" else c for c in side) for side in sides)
        return (tuple(map(tex, filled)),)

    return (
        m.Working("1a", ("Mean of ", tex("x")), line(r"\bar{x}", r"\frac{Σx}{n}", r"\frac{#}{10}", "#")),
        m.Working(
            "1b",
            "Sum of cross products",
            line("SS_{xy}", r"Σxy-\frac{Σx·Σy}{n}", r"#-\frac{#×#}{10}", "#"),
            why=("Its sign says whether ", tex("y"), " rises or falls with ", tex("x"), "."),
        ),
        m.Working(
            "1c",
            "Slope",
            line("b_1", r"\frac{SS_{xy}}{SS_{xx}}", r"\frac{#}{#}", "#"),
            why="The change in the predicted score for one more hour of study.",
        ),
        m.Working("", "Fitted value", line(r"\hat{y}", r"b_0+b_1·x_p", "#+(-#)×#", "#")),
        m.Working(
            "1d", "Correlation", line("r", r"\frac{SS_{xy}}{\sqrt{SS_{xx}·SS_{yy}}}", r"\frac{#}{\sqrt{#×#}}", "#")
        ),
        m.Working(
            "1e",
            "Upper prediction limit",
            line(
                "U",
                r"\hat{y}+t_{α/2;n-2}·s·\sqrt{1+\frac{1}{n}+\frac{(x_p-\bar{x})^2}{SS_{xx}}}",
                r"#+#×#×\sqrt{1+\frac{1}{10}+\frac{(#-#)^2}{#}}",
                "#",
            ),
            why="A single new score varies more than the mean score does.",
        ),
        m.Working("1f", "Adjusted fit", line(r"R^2_{\text{adj}}", r"1-(\frac{n-1}{n-2})(1-R^2)", "#")),
        m.Working("1g", "Decision", line("|t|", "#>t^*", "2.306"), ("Reject ", tex("H_0"))),
    )


def worksheet(seed=1, **settings):
    x, y = _data(seed)
    questions = [
        m.Question(f"1{letter}", ("Find the slope of ", tex("y"), " on ", tex("x"), "."), f"1_{letter}",
                   symbol=tex("b_1"), points="1 point", work_lines=1)
        for letter in "abcdefghij"
    ]  # fmt: skip
    options = (("Reject ", tex("H_0")), ("Do not reject ", tex("H_0")))
    blocks = (
        m.Panel("note", "How to answer", (m.Paragraph("Give at least three significant figures, and carry more."),)),
        m.Heading("Problem 1. Study time and quiz scores", aside="13 points"),
        m.Paragraph(
            ("A tutor logs the weekly study hours (", tex("x"), ") and the quiz score (", tex("y"),
             ") of ten students. Fit the least-squares line by hand, and test ", tex("H_0: β_1 = 0"), " at ",
             tex("α = 0.05"), ".")
        ),
        m.Table(
            tuple((tex(name),) for name in ("x", "y", "x^2", "y^2", "xy")),
            tuple((str(a), str(b), "", "", "") for a, b in zip(x, y, strict=True)),
            caption="The data, with room for the sums", totals=("",) * 5, write_in=True,
        ),
        *questions,
        m.Question("1k", "What do you decide?", "1_f_decision", options=options, points="1 point"),
        m.Question("1l", "Write the fitted line.", "1_line", symbol=tex(r"\hat{y}"), wide=True, points="2 points"),
        m.Question("1m", "Say what the slope means.", "1_meaning", answer_lines=3, points="2 points"),
    )  # fmt: skip
    return m.Document("Homework 3", blocks, **_heading(seed) | settings)


def _heading(seed):
    return {
        "subtitle": "STAT 210 · Simple linear regression",
        "recipient": "José Núñez",
        "recipient_id": f"s{1000 + seed}",
        "footer": "Homework 3 · made-up data",
    }


def solution(seed=1, **settings):
    x, y = _data(seed)
    rows = [(a, b, a * a, b * b, a * b) for a, b in zip(x, y, strict=True)]
    sums = m.Table(
        tuple((tex(name),) for name in ("x", "y", "x^2", "y^2", "xy")),
        tuple(tuple(map(str, cells)) for cells in rows),
        caption="The table of sums",
        totals=tuple(str(sum(column)) for column in zip(*rows, strict=True)),
    )
    anova = m.Table(
        ("Source", "df", "SS", "MS", (tex("F"),)),
        (("Regression", "1", "49.651", "49.651", "0.9623"), ("Error", "8", "412.749", "51.594", "")),
        caption="Analysis of variance",
        totals=("Total", "9", "462.400"),
        row_headers=True,
        highlight=((0, 4),),
    )
    blocks = (
        m.Heading("Problem 1. Study time and quiz scores"),
        sums,
        _scatter(x, y, caption="The data and the fitted line", aspect=0.75),
        *_steps(seed),
        anova,
        *_steps(seed + 0.1),
        _curve(2.5 + seed % 7 / 9),
        *_steps(seed + 0.2),
        _scatter(x, y),
    )
    return m.Document("Homework 3: worked solution", blocks, **_heading(seed) | settings)


def feedback(seed=1, **settings):
    steps = _steps(seed)
    typed = m.Paragraph("You typed 0.3582. You divided by the wrong sum of squares.")
    blocks = (
        m.Score("10.5 / 13", 10.5 / 13, "81%. Ten parts right, one partly right, two wrong."),
        m.Heading("What to revise"),
        m.Bullets((("The slope divides by ", tex("SS_{xx}"), ", not ", tex("SS_{yy}"), "."), "Keep three figures.")),
        m.Heading("Problem 1", aside="10.5 / 13"),
        m.Panel("wrong", "1c Slope: wrong", (typed, m.Working(lines=steps[2].lines, why=steps[2].why)), "0 / 1"),
        m.Panel("partly", "1d Correlation: too few digits", (typed, steps[4]), "0.5 / 1"),
        m.Panel("wrong", "1e Limit: wrong", (typed, m.Working(lines=steps[5].lines)), "0 / 1"),
        *(
            m.Panel("right", f"1{letter} Mean: right", (m.Paragraph("You typed 9.1."),), "1 / 1")
            for letter in "fghijklmno"
        ),
    )
    return m.Document("Homework 3: feedback", blocks, **_heading(seed) | settings)


def gallery(seed=1, **settings):
    x, y = _data(seed)
    matrix = Matrix(tuple(tuple(Digits(f"{(a - 2 * b) * 11.25:.2f}") for a in range(3)) for b in range(3)))
    small = m.Plot((Points(x, y),), "A pair of variables.", aspect=0.8)
    band = Area(x, tuple(54 + v for v in x), tuple(45 + 0.8 * v for v in x), "main", "95% band")
    ringed = Points(x, y, ("",) * 9 + ("10",), (9,), name="Students")
    plots = (
        m.Plot((band, ringed, Marker("y", 60, "mean")), "A band."),
        m.Plot((Bars((0, 2, 4, 6, 8, 10), (1, 4, 9, 6, 2)),), "A histogram.", x_label="Score", y_label="Students"),
        m.Plot(
            (Boxplot(1, (1, 3, 4, 6, 9), (14,)), Boxplot(2, (2, 5, 6, 7, 9))),
            "Boxes.",
            x_ticks=((1, "A"), (2, "B")),
        ),
        m.Plot((Trace((0, 1, 2, 3, 4), (1e-7, 2e-7, math.nan, 3e-7, 1e-7), dashed=True),), "A broken line."),
    )
    long_sum = tex("+".join(f"{at}.2345×{at}1.5" for at in range(1, 12)))
    blocks = (
        m.Paragraph("Ольга, 王小明, 김민준, さくら, محمد علي, שרה כהן, Nguyễn Thị, किरण, สมชาย, 😀, x\u0304 ŷ"),
        m.Working(
            "2a", "Inverse", ((tex("(X′X)^{-1}"), matrix),), why=("Inline: ", tex(r"\frac{a}{b}+\bar{Y}+\hat{β}_1"))
        ),
        m.Working("2b", "A long sum", ((tex(r"\hat{y}"), long_sum, tex("12.5")),)),
        m.Heading("Plots", 2),
        m.PlotGrid(plots, 2, "Four kinds of plot"),
        m.Preformatted("Coefficients:\n            Estimate Std. Error\n(Intercept)  53.1401     4.0250"),
        m.PlotGrid(("Price", small, small, small, "Area", small, small, small, "Age"), 3, "Every pair"),
        m.Table(
            ("Row", "Price", "Area"), tuple((str(i), f"{i * 7.3:.1f}", str(i * i)) for i in range(1, 41)), fold=True
        ),
        m.Table(("Row", *map(str, range(24))), (("x", *(f"{i * 17.3:.1f}" for i in range(24))),), row_headers=True),
        m.Table(("Part", "Comment"), (("1a", "A remark that runs on for some time. " * 6),)),
    )
    return m.Document("Other blocks", blocks, **_heading(seed) | settings)
