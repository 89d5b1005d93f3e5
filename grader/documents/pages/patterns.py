"""Plots for a student to judge. Their descriptions give figures, from which a blind student can judge them too."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from grader.documents.model import Plot, PlotGrid, Table, Text
from grader.documents.plot_marks import Bars, Boxplot, Mark, Marker, Points, Trace
from grader.formula.plain import plain
from grader.stats.distributions import Numbers
from grader.stats.patterns import normal_scores
from grader.steps.digits import magnitude, signed
from grader.steps.plots import Cloud, Distribution, Panels
from grader.steps.problem import Problem
from grader.steps.wording import places, say, symbol

_STRIPS = 5
_MOST_POINTS_LISTED = 24
_MOST_BINS = 11
_WHISKER = 1.5
"""In interquartile ranges."""


def panels_block(panels: Panels, problem: Problem, caption: Text) -> PlotGrid | None:
    if not problem.tells(panels.serves) or problem.tells(panels.needs):
        return None
    heights = np.concatenate([problem.key[cell.y] for cell in panels.cells if isinstance(cell, Cloud)] or [[0]])
    # Points with no x are not drawn, but the vertical axis makes room for them.
    room = (Points((math.nan, math.nan), (heights.min(), heights.max())),) if panels.same_scale else ()
    cells: list[Plot | str] = []
    for cell in panels.cells:
        if isinstance(cell, str):
            cells.append(plain(say(cell, problem)))
            continue
        plot = cloud_plot(cell, problem) if isinstance(cell, Cloud) else distribution_plot(cell, problem)
        aspect = 0.55 if panels.columns < 3 else 0.85
        cells.append(replace(plot, marks=(*plot.marks, *room), caption=say(cell.caption, problem), aspect=aspect))
    return PlotGrid(tuple(cells), panels.columns, caption)


def cloud_plot(cloud: Cloud, problem: Problem) -> Plot:
    x, y = problem.key[cloud.x], problem.key[cloud.y]
    points = Points(floats(x), floats(y))
    marks: list[Mark] = [Marker("y", 0)] if cloud.about_zero else []
    marks += [Trace(points.x, points.y, "muted"), points] if cloud.joined else [points]
    x_label, y_label = (_short_name(name, problem) for name in (cloud.x, cloud.y))
    alt = f"Plot of {y_label} against {x_label}. {described(x, y, in_sequence=cloud.joined)}"
    return Plot(tuple(marks), alt, x_label=x_label, y_label=y_label)


def described(x: Numbers, y: Numbers, *, in_sequence: bool = False) -> str:
    """Every point where there are few or their order matters, and otherwise a summary of each strip."""
    order = np.argsort(x, kind="stable")
    if in_sequence:
        return f"In order, the heights are {_figures(y[order], y)}."
    if len(x) <= _MOST_POINTS_LISTED:
        pairs = (f"({_figures([x[row]], x)}, {_figures([y[row]], y)})" for row in order)
        return f"From left to right, the points are {', '.join(pairs)}."
    strips = np.array_split(y[order], _STRIPS)
    spans = (f"{_figures([strip.min()], y)} to {_figures([strip.max()], y)}" for strip in strips)
    return (
        f"In {_STRIPS} equal groups of points from left to right, the mean heights are "
        f"{_figures((strip.mean() for strip in strips), y)}, and the heights run from {', '.join(spans)}."
    )


def distribution_plot(distribution: Distribution, problem: Problem) -> Plot:
    values, name = np.sort(problem.key[distribution.column]), _short_name(distribution.column, problem)
    return {"histogram": _histogram, "boxplot": _boxplot, "normal plot": _normal_plot}[distribution.display](
        values, name
    )


def stem_and_leaf(values: Numbers, caption: Text) -> Table:
    """Leaves are cut short, not rounded, so that −0 and 0 are stems of the same width as the others."""
    width = _bin_width(values)
    unit = 10.0 ** (magnitude(width * 0.99))
    leaves_per_line = round(width / unit)
    sizes = np.floor(np.abs(values) / unit).astype(int)
    lines = np.where(values < 0, -1 - sizes // leaves_per_line, sizes // leaves_per_line)
    order = np.argsort(values)
    rows = []
    for line in range(lines.min(), lines.max() + 1):
        stem = f"−{(-1 - line) * leaves_per_line // 10}" if line < 0 else str(line * leaves_per_line // 10)
        rows.append((stem, " ".join(str(size % 10) for size in sizes[order][lines[order] == line])))
    key = f". Stem 1 with leaf 2 stands for {12 * unit:g}."
    return Table(("Stem", "Leaves"), tuple(rows), caption=(*caption, key), align="rl", row_headers=True)


def floats(column: Numbers) -> tuple[float, ...]:
    return tuple(column.tolist())


def _short_name(column: str, problem: Problem) -> str:
    """The story's words for a variable would not fit on a small plot, so its symbol stands for them."""
    label = problem.model.quantities[column].label
    return plain(symbol(column, problem) if any(places(label)) else label)


def _figures(values: Iterable[float], column: Numbers) -> str:
    decimals = max(1 - magnitude(float(np.ptp(column)) / 4), 0)
    return ", ".join(signed(f"{value:z.{decimals}f}") for value in values)


def _bin_width(values: Numbers) -> float:
    least = float(np.ptp(values)) / _MOST_BINS
    return next(width for step in (1, 2, 5, 10) if (width := step * 10.0 ** magnitude(least)) >= least)


def _histogram(values: Numbers, name: str) -> Plot:
    width = _bin_width(values)
    edges = np.arange(math.floor(values[0] / width), math.floor(values[-1] / width) + 2) * width
    counts = np.histogram(values, edges)[0]
    alt = (
        f"Histogram of {name}, in steps of {width:g} from {signed(f'{edges[0]:g}')}. "
        f"The counts are {', '.join(map(str, counts))}."
    )
    return Plot((Bars(floats(edges), floats(counts)),), alt, x_label=name, y_label="Count")


def _boxplot(values: Numbers, name: str) -> Plot:
    first, median, third = np.quantile(values, (0.25, 0.5, 0.75)).tolist()
    reach = _WHISKER * (third - first)
    within = (values >= first - reach) & (values <= third + reach)
    low, high, beyond = float(values[within][0]), float(values[within][-1]), values[~within]
    alt = (
        f"Boxplot of {name}. The lower whisker’s end, the three quartiles and the upper whisker’s end are "
        f"{_figures((low, first, median, third, high), values)}. Points beyond: {_figures(beyond, values) or 'none'}."
    )
    return Plot((Boxplot(0, (low, first, median, third, high), floats(beyond)),), alt, y_label=name, x_ticks=((0, ""),))


def _normal_plot(values: Numbers, name: str) -> Plot:
    scores, steps = normal_scores(len(values)), np.arange(-2, 3)
    mean, spread = values.mean(), values.std(ddof=1)
    ends = scores[[0, -1]]
    alt = (
        f"Normal probability plot of {name}. At normal scores of −2, −1, 0, 1 and 2, the points are at "
        f"{_figures(np.interp(steps, scores, values), values)} and the straight line is at "
        f"{_figures(mean + spread * steps, values)}."
    )
    marks = (Trace(floats(ends), floats(mean + spread * ends), "muted"), Points(floats(scores), floats(values)))
    return Plot(marks, alt, x_label="Normal score", y_label=name)
