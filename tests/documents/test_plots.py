import math
import random

import pytest

from grader.documents import model as m
from grader.documents.axes import make_axis
from grader.documents.plot_marks import Area, Marker, Points, Trace
from grader.documents.plots import draw_plot
from grader.documents.shapes import Dots, Label, Path


def shapes(kind, *marks):
    return [shape for shape in draw_plot(m.Plot(marks, "alt"), 300).shapes if isinstance(shape, kind)]


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ((0, 100), "0 20 40 60 80 100"),
        ((-0.21, 0.22), "−0.2 −0.1 0.0 0.1 0.2"),
        ((1947, 1962), "1950 1955 1960"),
        ((0, 4e9), "0 1e9 2e9 3e9 4e9"),
    ],
)
def test_ticks_are_round(values, ticks):
    assert " ".join(text for _, text in make_axis(values, 5).ticks) == ticks


def test_an_axis_holds_its_values_and_its_ticks_say_where_they_are():
    draw = random.Random(1)
    for _ in range(500):
        centre = draw.choice((0, 1, -1)) * 10 ** draw.uniform(-12, 12)
        spread = draw.choice((0, 1)) * 10 ** draw.uniform(-12, 12)
        values = [centre + draw.random() * spread for _ in range(3)]
        axis = make_axis(values, draw.uniform(1, 8))
        assert axis.low <= min(values) <= max(values) <= axis.high
        assert 2 <= len(axis.ticks) <= 12
        for value, text in axis.ticks:
            assert abs(float(text.replace("−", "-")) - value) < (axis.high - axis.low) / 100


def test_a_point_lies_level_with_its_ticks():
    mark = Points((0, 10), (100, 200))
    (left, bottom), (right, top) = shapes(Dots, mark)[-1].centres
    labels = {label.text: label for label in shapes(Label, mark)}
    assert (labels["0"].x, labels["10"].x) == pytest.approx((left, right))
    assert labels["100"].y - labels["200"].y == pytest.approx(bottom - top)
    assert top < bottom


def test_values_that_are_not_finite_are_left_out():
    x, y = (1, 2, 3, 4, 5), (1, 2, math.nan, 4, math.inf)
    marks = (Points(x, y), Trace(x, y, "accent"), Area(x, y), Marker("x", math.inf), Marker("y", math.nan))
    paths = shapes(Path, *marks)
    assert len(shapes(Dots, *marks)[-1].centres) == 3
    assert [len(path.points) for path in paths if path.stroke == "accent"] == [2, 1]
    assert all(math.isfinite(a + b) for path in paths for a, b in path.points)


@pytest.mark.parametrize("statistic", [2.3, 2.31, 2.0, 2.8])
def test_the_labels_of_near_markers_do_not_touch(statistic):
    marks = (Trace((-4, 4), (0, 1)), Marker("x", 2.3, "critical"), Marker("x", statistic, "observed"))
    first, second = (label for label in shapes(Label, *marks) if label.text.isalpha())
    assert abs(first.y - second.y) > first.size or abs(first.x - second.x) > 4.4 * first.size
