"""The report's plots. With many rows they show an even sample, and the extremes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from grader.documents.commas import Verbatim
from grader.documents.model import Plot, PlotGrid
from grader.documents.pages.patterns import described, floats
from grader.documents.plot_marks import Mark, Marker, Points, Trace
from grader.jobs.analysis import Analysis
from grader.stats.fit import Floats
from grader.stats.patterns import normal_scores

MOST_POINTS = 1000
_EXTREMES = 10
_MOST_LABELS = 3


def fitted_line(analysis: Analysis) -> Plot:
    fit = analysis.fit
    x = fit.x[:, 0]
    ends = [x.argmin(), x.argmax()]
    line = Trace(floats(x[ends]), floats(fit.fitted[ends]), "accent")
    plot = _scatter(x, fit.y, (analysis.predictors[0], analysis.response), line, {})
    return replace(plot, caption=f"The data and the least-squares line{_thinning(fit.n)}", aspect=0.5)


def residual_plots(analysis: Analysis, unusual: Sequence[int]) -> PlotGrid:
    """`unusual` holds indices of rows, the worst first."""
    fit, zero = analysis.fit, Marker("y", 0)
    marked = {index: str(analysis.rows[index]) for index in unusual[:_MOST_LABELS]}
    scores = np.empty(fit.n)
    scores[np.argsort(fit.residuals)] = normal_scores(fit.n)
    ends = np.array([scores.min(), scores.max()])
    normal = Trace(floats(ends), floats(fit.residuals.mean() + fit.residuals.std(ddof=1) * ends), "muted")
    studied = (
        ("Look for a curve or a funnel", "Fitted value", fit.fitted, zero),
        ("Normal errors lie near the line", "Normal score", scores, normal),
        ("Look for runs or waves", "Row", np.array(analysis.rows, dtype=float), zero),
        ("Rows far right and far from zero pull the fit", "Leverage", analysis.influence.leverage, zero),
    )
    cells = (
        replace(_scatter(x, fit.residuals, (name, "Residual"), guide, marked), caption=caption, aspect=0.62)
        for caption, name, x, guide in studied
    )
    return PlotGrid(tuple(cells), 2, f"The residuals{_thinning(fit.n)}")


def _thinning(n: int) -> str:
    return f": {MOST_POINTS} of the {n} rows, and the extremes" if n > MOST_POINTS else ""


def _scatter(x: Floats, y: Floats, names: tuple[str, str], guide: Mark, marked: dict[int, str]) -> Plot:
    # At random, since every hundredth row could fall in step with a cycle in the data.
    sample = np.random.default_rng(0).permutation(len(x))[:MOST_POINTS]
    extremes = [
        order[part] for order in map(np.argsort, (x, y)) for part in (slice(_EXTREMES), slice(-_EXTREMES, None))
    ]
    rows, ringed = np.unique(np.concatenate([sample, *extremes])), list(marked)
    marks = (
        guide,
        Points(floats(x[rows]), floats(y[rows])),
        Points(floats(x[ringed]), floats(y[ringed]), tuple(marked.values()), tuple(range(len(ringed)))),
    )
    alt = f"Plot of {names[1]} against {names[0]}. {described(x[rows], y[rows])}"
    return Plot(marks, alt, x_label=Verbatim(names[0]), y_label=Verbatim(names[1]))
