"""A plot's marks as paths, dots and labels. Units are points, with y downwards."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from grader.documents.axes import Axis
from grader.documents.plot_marks import Area, Bars, Boxplot, Mark, Marker, Points, Trace

Point = tuple[float, float]
Trail = tuple[Point, ...]

_LETTER_WIDTH = 0.58
"""Of the text's size. Geometry cannot measure text, since a browser chooses its own font."""
_HALF_BOX = 0.22


class Path(NamedTuple):
    points: Trail
    stroke: str = ""
    """A name in the palette. Empty for none."""
    weight: float = 0.6
    fill: str = ""
    dashed: bool = False


class Dots(NamedTuple):
    centres: Trail
    diameter: float
    colour: str


class Label(NamedTuple):
    x: float
    y: float
    """Of the baseline."""
    text: str
    size: float
    anchor: Literal["start", "middle", "end"] = "middle"
    colour: str = "muted"
    upwards: bool = False


Shape = Path | Dots | Label


class Frame(NamedTuple):
    """The rectangle that holds the marks."""

    x: Axis
    y: Axis
    left: float
    top: float
    right: float
    bottom: float
    text_size: float

    @property
    def x_scale(self) -> float:
        return (self.right - self.left) / (self.x.high - self.x.low)

    @property
    def y_scale(self) -> float:
        return (self.bottom - self.top) / (self.y.high - self.y.low)

    def place(self, xs: Iterable[float], ys: Iterable[float]) -> Trail:
        """As `across` and `down`, for many points at once."""
        left, x_low, x_scale = self.left, self.x.low, self.x_scale
        bottom, y_low, y_scale = self.bottom, self.y.low, self.y_scale
        pairs = zip(xs, ys, strict=True)
        return tuple([(left + (x - x_low) * x_scale, bottom - (y - y_low) * y_scale) for x, y in pairs])

    def across(self, x: float) -> float:
        return self.left + (x - self.x.low) * self.x_scale

    def down(self, y: float) -> float:
        return self.bottom - (y - self.y.low) * self.y_scale


def text_width(text: str, size: float) -> float:
    return len(text) * size * _LETTER_WIDTH


def rectangle(corner: Point, opposite: Point) -> Trail:
    return corner, (corner[0], opposite[1]), opposite, (opposite[0], corner[1]), corner


@lru_cache(maxsize=128)
def draw_mark(mark: Mark, frame: Frame) -> tuple[Shape, ...]:
    """Remembered, since a class shares the curves of its tests."""
    return tuple(_shapes(mark, frame))


def _shapes(mark: Mark, frame: Frame) -> Iterator[Shape]:
    match mark:
        case Points():
            yield from _draw_points(mark, frame)
        case Trace():
            for finite, run in groupby(frame.place(mark.x, mark.y), lambda point: math.isfinite(point[0] + point[1])):
                if finite:
                    yield Path(tuple(run), mark.colour, 1.3, dashed=mark.dashed)
        case Area():
            lower = frame.place(mark.x, mark.lower or [0] * len(mark.x))
            if outline := _finite(frame.place(mark.x, mark.upper) + lower[::-1]):
                yield Path(outline, fill=f"{mark.colour}-tint")
        case Marker(axis="y") if math.isfinite(mark.at):
            y = frame.down(mark.at)
            yield Path(((frame.left, y), (frame.right, y)), mark.colour, 0.9, dashed=mark.dashed)
            yield Label(frame.right, y - 3, mark.label, frame.text_size, "end", mark.colour)
        case Bars():
            for edges, height in zip(pairwise(mark.edges), mark.heights, strict=True):
                if height and math.isfinite(height):
                    yield Path(rectangle(*frame.place(edges, (0, height))), mark.colour, fill=f"{mark.colour}-tint")
        case Boxplot() if all(map(math.isfinite, mark.five_numbers)):
            low, first, median, third, high = map(frame.down, mark.five_numbers)
            left, middle, right = (frame.across(mark.at + side) for side in (-_HALF_BOX, 0, _HALF_BOX))
            yield Path(((middle, low), (middle, high)), "main", 0.9)
            yield Path(rectangle((left, first), (right, third)), "main", 0.9, "main-tint")
            yield Path(((left, median), (right, median)), "main", 1.8)
            yield Dots(_finite((middle, frame.down(value)) for value in mark.outliers), 4, "accent")


def _draw_points(mark: Points, frame: Frame) -> Iterator[Shape]:
    centres = frame.place(mark.x, mark.y)
    diameter = frame.text_size * (0.54 if len(centres) <= 60 else 0.36 if len(centres) <= 600 else 0.22)
    ringed = _finite(centres[index] for index in mark.highlight)
    yield Dots(ringed, diameter + 6, "accent")
    yield Dots(ringed, diameter + 3.8, "white")
    yield Dots(_finite(centres), diameter, mark.colour)
    for (x, y), text in zip(centres, mark.labels, strict=False):
        if text and math.isfinite(x + y):
            size, gap = frame.text_size - 1, diameter / 2 + 4.5
            if x + gap + text_width(text, size) < frame.right:
                yield Label(x + gap, y + 0.35 * size, text, size, "start", "ink")
            else:
                yield Label(x - gap, y + 0.35 * size, text, size, "end", "ink")


def _finite(points: Iterable[Point]) -> Trail:
    return tuple([point for point in points if math.isfinite(point[0] + point[1])])
