"""Declared plots as blocks."""

import math
from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from grader.documents.model import Block, Plot, Text
from grader.documents.pages.patterns import (
    cloud_plot,
    described,
    distribution_plot,
    floats,
    panels_block,
    stem_and_leaf,
)
from grader.documents.plot_marks import Area, Colour, Mark, Marker, Points, Trace
from grader.formula.evaluation import evaluate
from grader.formula.expression import inputs, parse
from grader.formula.plain import plain
from grader.stats.distributions import Numbers, f_density, t_density, z_density
from grader.steps.digits import shown, signed
from grader.steps.exhibit import Exhibit
from grader.steps.model import Key
from grader.steps.plots import Bands, Cloud, Curve, Distribution, Panels, Scatter
from grader.steps.problem import Problem
from grader.steps.quantity import Kind
from grader.steps.wording import in_symbols, say, symbol

_COLOURS: tuple[Colour, ...] = ("main", "accent", "muted")
_DENSITIES: Mapping[str, Callable[..., Numbers]] = {"t": t_density, "F": f_density, "z": z_density}
_LINE_POINTS = 25
_CURVE_POINTS = 73
_PAST_CRITICAL = 1.6
_FURTHEST = 3
"""In critical values. An axis that reached further would squeeze the curve into a spike."""


def plot_block(plot: Exhibit, problem: Problem, caption: Text, worked: bool) -> Block | None:
    match plot:
        case Scatter():
            return _scatter(plot, problem, caption, worked)
        case Panels():
            return panels_block(plot, problem, caption)
        case _ if not worked and problem.tells(plot.needs):
            return None
        case Curve():
            return _curve(plot, problem, caption)
        case Bands():
            return _bands(plot, problem, caption)
        case Cloud():
            return replace(cloud_plot(plot, problem), caption=caption)
        case Distribution(display="stem and leaf"):
            return stem_and_leaf(problem.key[plot.column], caption)
        case Distribution():
            return replace(distribution_plot(plot, problem), caption=caption)
    raise TypeError(f"{plot} has no block")


def _scatter(scatter: Scatter, problem: Problem, caption: Text, worked: bool) -> Plot | None:
    if not worked and problem.tells((*inputs(parse(scatter.x)), *inputs(parse(scatter.y)))):
        return None
    x, y = problem.key.of(parse(scatter.x)), problem.key.of(parse(scatter.y))
    lines = scatter.all_lines
    if not worked and not all(problem.values.keys() >= set(inputs(parse(line.formula))) for line in lines):
        lines, caption = (), "The data"
    reach = np.append(x, 0) if scatter.from_origin else x
    along = np.linspace(reach.min(), reach.max(), _LINE_POINTS)
    marks: list[Mark] = []
    for index, line in enumerate(lines):
        heights = evaluate(parse(line.formula), ChainMap({scatter.x: along}, problem.key)) + 0 * along
        colour = "accent" if len(lines) == 1 else _COLOURS[index]
        marks.append(Trace(floats(along), floats(heights), colour, index == 1, plain(say(line.name, problem))))
    membership = problem.key.of(parse(scatter.group)) if scatter.group else 0 * x
    names = [plain(say(name, problem)) for name in scatter.groups]
    for index, name in enumerate(names or [""]):
        rows = membership == index
        marks.append(Points(floats(x[rows]), floats(y[rows]), colour=_COLOURS[index], name=name))
    rows = [int(problem.key[name]) - 1 for name in scatter.marked]
    letters = tuple(plain(symbol(name, problem)) for name in scatter.marked)
    if rows:
        marks.append(Points(floats(x[rows]), floats(y[rows]), letters, tuple(range(len(rows)))))
    x_label, y_label = _axis_label(scatter.x, problem), _axis_label(scatter.y, problem)
    alt = f"Scatter plot of {y_label} against {x_label}"
    alt += f" for {' and '.join(names)}" if names else ""
    alt += ("", ", with the fitted line", ", with the fitted lines")[min(len(lines), 2)]
    alt += f". {described(x, y)}" if rows else "."
    return Plot(tuple(marks), alt, caption=caption, x_label=x_label, y_label=y_label, aspect=0.5)


def _bands(bands: Bands, problem: Problem, caption: Text) -> Plot:
    at, *ends = (float(problem.key.of(parse(formula))) for formula in (bands.x, *bands.between))
    along = np.linspace(min(at, *ends), max(at, *ends), _LINE_POINTS)
    moved = Key(problem.model, {**problem.values, bands.x: along})
    centre, inner, outer = (moved.of(parse(each)) for each in (bands.centre, bands.inner.formula, bands.outer.formula))
    inner_name, outer_name = (plain(say(line.name, problem)) for line in (bands.inner, bands.outer))
    x = floats(along)
    marks: tuple[Mark, ...] = (
        Area(x, floats(centre + inner), floats(centre - inner), "main", inner_name),
        Trace(x, floats(centre)),
        *(Trace(x, floats(centre + side * outer), "accent", True, outer_name) for side in (-1, 1)),
        Marker("x", at, f"{plain(symbol(bands.x, problem))} = {signed(shown(at))}"),
    )
    alt = (
        f"The fitted line inside two bands. Inner: {inner_name}. Outer: {outer_name}. "
        f"Both are narrowest near {signed(shown(float(along[inner.argmin()])))} and widen to either side."
    )
    return Plot(marks, alt, caption=caption, x_label=_axis_label("x", problem), y_label=_axis_label("y", problem))


def _axis_label(formula: str, problem: Problem) -> str:
    if formula not in problem.model.quantities:
        return plain(in_symbols(parse(formula), problem))
    label, unit = plain(say(problem.model.quantities[formula].label, problem)), problem.words.get(f"{formula}_unit")
    return f"{label} ({unit})" if unit else label


def _curve(curve: Curve, problem: Problem, caption: Text) -> Plot:
    statistic, critical, *df = (
        float(problem.key.of(parse(formula))) for formula in (curve.statistic, curve.critical, *curve.df)
    )
    critical = abs(critical)
    unit = max(critical, 2.2)
    # The axis grows by whole steps, so that a class shares a few curves.
    reach = unit * min(max(_PAST_CRITICAL, math.ceil(abs(statistic) * 1.05 / unit * 2) / 2), _FURTHEST)
    label = f"{curve.distribution} = {signed(shown(statistic))}"
    off_scale = f"{label}, off the scale →" if statistic > 0 else f"← off the scale, {label}"
    limits = {"both": (-critical, critical), "upper": (critical,), "lower": (-critical,)}[curve.tails]
    texts = [signed(shown(limit, Kind.CRITICAL)) for limit in limits]
    inside = any(statistic / limit > 1 for limit in limits)
    return Plot(
        (
            *_density(curve.distribution, tuple(df), limits, reach),
            *(Marker("x", limit, f"critical {text}", "accent") for limit, text in zip(limits, texts, strict=True)),
            Marker(
                "x", min(max(statistic, -reach), reach), off_scale if abs(statistic) > reach else label, "main", False
            ),
        ),
        f"The {curve.distribution} distribution. The rejection region lies beyond {' and '.join(texts)}, and {label} "
        f"is {'inside' if inside else 'outside'} it.",
        caption=caption,
        y_axis=False,
        aspect=0.3,
    )


@lru_cache(maxsize=512)
def _density(distribution: str, df: tuple[float, ...], limits: tuple[float, ...], reach: float) -> tuple[Mark, ...]:
    """The curve and its tails, which are outlined because a thin one is hard to see."""
    density = _DENSITIES[distribution]

    def between(start: float, end: float, count: int) -> tuple[tuple[float, ...], tuple[float, ...]]:
        x = np.linspace(start, end, count)
        return floats(x), floats(density(x, *df))

    # With one degree of freedom in its numerator, the density of F has no top.
    start = -reach if distribution != "F" else limits[0] / 8 if df[0] < 2 else 0
    marks: list[Mark] = [
        Trace((min(start, 0), reach), (0, 0), "muted"),
        Trace(*between(start, reach, _CURVE_POINTS), "muted"),
    ]
    for limit in limits:
        x, heights = between(limit, math.copysign(reach, limit), _LINE_POINTS)
        marks += [
            Area(x, heights, name="Rejection region"),
            Trace((*x[::-1], x[0], x[-1]), (*heights[::-1], 0, 0), "accent"),
        ]
    return tuple(marks)
