"""A plot's points and lines, drawn in characters."""

import math

import numpy as np

from grader.documents.axes import Axis
from grader.documents.model import Plot
from grader.documents.plot_marks import Marker, Points, Trace
from grader.documents.plots import plot_axes

_ROWS = 11
_MOST_COLUMNS, _FEWEST_COLUMNS = 60, 20
_TICK_ROOM = (260, 140)
"""The size in points of a printed plot with as many ticks as these characters can hold."""


def plot_lines(plot: Plot, width: int) -> list[str]:
    x_axis, y_axis = plot_axes(plot, *_TICK_ROOM)
    y_ticks = {_ROWS - 1 - _cell(at, y_axis, _ROWS): text for at, text in y_axis.ticks}
    margin = max(map(len, y_ticks.values()), default=0)
    columns = max(min(width - margin - 10, _MOST_COLUMNS), _FEWEST_COLUMNS)
    grid = [[" "] * columns for _ in range(_ROWS)]

    def put(x: float, y: float, text: str) -> None:
        if math.isfinite(x + y):
            start = _cell(x, x_axis, columns)
            grid[_ROWS - 1 - _cell(y, y_axis, _ROWS)][start : start + len(text)] = text

    for mark in plot.marks:
        match mark:
            case Marker(axis="y"):
                put(x_axis.low, mark.at, "·" * columns)
            case Trace():
                along = np.linspace(mark.x[0], mark.x[-1], columns)
                for x, y in zip(along, np.interp(along, mark.x, mark.y), strict=True):
                    put(x, y, "·")
            case Points():
                for x, y, label in zip(mark.x, mark.y, mark.labels or [""] * len(mark.x), strict=True):
                    put(x, y, f"●←{label}" if label else "●")

    rule, labels = ["─"] * columns, ""
    for at, text in x_axis.ticks:
        rule[column := _cell(at, x_axis, columns)] = "┬"
        if (start := margin + 2 + column - len(text) // 2) > len(labels):
            labels = labels.ljust(start) + text
    return [
        plot.y_label,
        *(
            f"{y_ticks.get(at, ''):>{margin}} {'┤' if at in y_ticks else '│'}{''.join(row)}"
            for at, row in enumerate(grid)
        ),
        f"{'':{margin}} └{''.join(rule)}",
        labels,
        " " * (margin + 2) + plot.x_label.center(columns),
    ]


def _cell(value: float, axis: Axis, count: int) -> int:
    return min(max(int((value - axis.low) / (axis.high - axis.low) * count), 0), count - 1)
