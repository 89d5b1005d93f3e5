"""A plot laid out as shapes, which the PDF and HTML writers both draw: its marks, axes, legend and labels."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.documents.axes import Axis, make_axis
from grader.documents.model import Plot
from grader.documents.plot_marks import Area, Bars, Boxplot, Mark, Marker, Points, Trace
from grader.documents.shapes import Dots, Frame, Label, Path, Shape, draw_mark, rectangle, text_width

_TEXT = 8.5
_SMALL_TEXT = 7.0
_SMALL_PLOT = 170


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    shapes: tuple[Shape, ...]


def draw_plot(plot: Plot, width: float) -> Scene:
    size = _SMALL_TEXT if width < _SMALL_PLOT else _TEXT
    height = width * plot.aspect
    x_axis, y_axis = plot_axes(plot, width, height)
    left = 6.0
    if plot.y_axis:
        left += max((text_width(text, size) for _, text in y_axis.ticks), default=0) + (
            1.7 * size if plot.y_label else 0
        )
    bottom = height - size * (3.3 if plot.x_label else 1.8)
    frame = Frame(x_axis, y_axis, left, size * 0.6, width - size, bottom, size)

    # The legend and the markers' labels go above the frame, where they hide no data.
    legend, legend_height = _legend(plot, frame)
    markers = [mark for mark in plot.marks if isinstance(mark, Marker) and math.isfinite(mark.at)]
    upright, labels_height = _upright_markers([mark for mark in markers if mark.axis == "x"], frame, legend_height)
    above = legend_height + labels_height
    frame = frame._replace(top=frame.top + above, bottom=bottom + above)
    height += above

    shapes = [*_grid(plot, frame), *legend]
    for mark in plot.marks:
        shapes += draw_mark(mark, frame)
    for marker, label in upright:
        x = frame.across(marker.at)
        start = label.y + 2.5 if label.text else frame.top
        shapes.append(Path(((x, start), (x, frame.bottom)), marker.colour, 1, dashed=marker.dashed))
    shapes += [label for _, label in upright if label.text]
    shapes += _draw_axes(plot, frame, height)
    return Scene(width, height, tuple(shapes))


def _extent(mark: Mark) -> tuple[Sequence[float], Sequence[float]]:
    match mark:
        case Points() | Trace():
            return mark.x, mark.y
        case Area():
            return mark.x, (*mark.upper, *(mark.lower or (0,)))
        case Marker():
            return ((mark.at,), ()) if mark.axis == "x" else ((), (mark.at,))
        case Bars():
            return mark.edges, (0, *mark.heights)
        case Boxplot():
            return (mark.at - 0.5, mark.at + 0.5), (*mark.five_numbers, *mark.outliers)


def plot_axes(plot: Plot, width: float, height: float) -> tuple[Axis, Axis]:
    xs: list[float] = [x for x, _ in plot.x_ticks]
    ys: list[float] = []
    for mark_xs, mark_ys in map(_extent, plot.marks):
        xs += mark_xs
        ys += mark_ys
    stands_on_zero = not plot.y_axis or any(isinstance(mark, Bars) for mark in plot.marks)
    x_axis = make_axis(xs, width / 50, names=plot.x_ticks)
    y_axis = make_axis(ys, height / 34, stands_on_zero=stands_on_zero)
    return (x_axis.with_commas(), y_axis.with_commas()) if plot.decimal_comma else (x_axis, y_axis)


def _grid(plot: Plot, frame: Frame) -> Iterator[Shape]:
    for value, _ in frame.y.ticks if plot.y_axis else ():
        y = frame.down(value)
        yield Path(((frame.left, y), (frame.right, y)), "grid")


def _draw_axes(plot: Plot, frame: Frame, height: float) -> Iterator[Shape]:
    size, bottom = frame.text_size, frame.bottom
    corner = ((frame.left, bottom), (frame.right, bottom))
    yield Path(((frame.left, frame.top), *corner) if plot.y_axis else corner, "edge")
    free_from = -math.inf
    for value, text in frame.x.ticks:
        x, half = frame.across(value), text_width(text, size) / 2
        yield Path(((x, bottom), (x, bottom + 2.5)), "edge")
        if x - half >= free_from:
            yield Label(min(x, frame.right + size - half), bottom + 1.35 * size, text, size)
            free_from = x + half + 2
    if plot.x_label:
        yield Label((frame.left + frame.right) / 2, height - 0.4 * size, plot.x_label, size, colour="ink")
    if plot.y_axis:
        for value, text in frame.y.ticks:
            yield Label(frame.left - 4, frame.down(value) + 0.35 * size, text, size, "end")
        if plot.y_label:
            fitted = min(size, size * height / text_width(plot.y_label, size))
            middle = max((frame.top + bottom) / 2, text_width(plot.y_label, fitted) / 2)
            yield Label(size, middle, plot.y_label, fitted, colour="ink", upwards=True)


def _legend(plot: Plot, frame: Frame) -> tuple[list[Shape], float]:
    size = frame.text_size
    named = {mark.name: mark for mark in plot.marks if isinstance(mark, Points | Trace | Area) and mark.name}
    shapes: list[Shape] = []
    x, y = frame.left, size
    for name, mark in named.items():
        if x > frame.left and x + 18 + text_width(name, size) > frame.right:
            x, y = frame.left, y + 1.4 * size
        middle = y - 0.33 * size
        if isinstance(mark, Points):
            shapes.append(Dots(((x + 9, middle),), 4.6, mark.colour))
        elif isinstance(mark, Trace):
            shapes.append(Path(((x, middle), (x + 14, middle)), mark.colour, 1.3, dashed=mark.dashed))
        else:
            shapes.append(Path(rectangle((x, middle - 3.5), (x + 14, middle + 3.5)), fill=f"{mark.colour}-tint"))
        shapes.append(Label(x + 18, y, name, size, "start"))
        x += 26 + text_width(name, size)
    return shapes, y + 0.5 * size if named else 0


def _upright_markers(markers: list[Marker], frame: Frame, top: float) -> tuple[list[tuple[Marker, Label]], float]:
    """Each marker's label, in the lowest row where it touches no other, and the height of those rows."""
    size = frame.text_size
    row_ends: list[float] = []
    placed = []
    ordered = sorted(markers, key=lambda marker: marker.at)
    lines = [-math.inf, *(frame.across(marker.at) for marker in ordered), math.inf]
    for marker, before, x, after in zip(ordered, lines, lines[1:], lines[2:], strict=False):
        half = text_width(marker.label, size) / 2
        # A label keeps to its own side of the point halfway to the next line, if it can still reach its own.
        clear = max(min(x, (x + after) / 2 - half - 2), (before + x) / 2 + half + 2)
        x = min(max(clear, x - half - 2), x + half + 2)
        x = min(max(x, half), frame.right + size - half)
        level = next((at for at, end in enumerate(row_ends) if end <= x - half), len(row_ends))
        if marker.label:
            row_ends[level : level + 1] = [x + half + 3]
        placed.append((marker, x, level))
    height = len(row_ends) * 1.3 * size
    return [
        (marker, Label(x, top + height - level * 1.3 * size, marker.label, size, colour=marker.colour))
        for marker, x, level in placed
    ], height
