"""Plots as inline SVG, which needs no style sheet."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from grader.documents.appearance import COLOURS, ICONS
from grader.documents.model import Plot, Tone
from grader.documents.plots import draw_plot
from grader.documents.shapes import Dots, Label, Path, Point, Shape
from grader.formula.plain import plain

_PIXELS_PER_POINT = 1.6


def write_plot(plot: Plot, width: float = 300) -> str:
    """`width` is in points. The usual one leaves labels legible when the plot is shrunk to a phone's width."""
    scene = draw_plot(plot, width)
    return (
        f'<svg class="plot" role="img" aria-label="{escape(plot.alt)}" viewBox="0 0 {width:.0f} {scene.height:.0f}" '
        f'width="{width * _PIXELS_PER_POINT:.0f}" stroke-linejoin="round">'
        f"<title>{escape(plain(plot.caption) or plot.alt)}</title><desc>{escape(plot.alt)}</desc>"
        f"{''.join(map(_draw, scene.shapes))}</svg>"
    )


def write_icon(tone: Tone) -> str:
    return (
        '<svg class="icon" aria-hidden="true" viewBox="0 0 12 12" width="18" height="18">'
        f'<circle cx="6" cy="6" r="6" fill="{COLOURS[tone]}"/><path d="{"".join(map(_trail, ICONS[tone]))}" '
        'fill="none" stroke="#fff" stroke-width="1.4" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )


def _trail(points: Iterable[Point]) -> str:
    return "M" + " ".join([f"{x:.1f},{y:.1f}" for x, y in points])


@lru_cache(maxsize=512)
def _draw(shape: Shape) -> str:
    match shape:
        case Path(points, stroke, weight, fill, dashed):
            pen = f' stroke="{COLOURS[stroke]}" stroke-width="{weight}"' if stroke else ""
            dashes = ' stroke-dasharray="3 2.2"' if dashed else ""
            return f'<path d="{_trail(points)}" fill="{COLOURS[fill] if fill else "none"}"{pen}{dashes}/>'
        case Dots(centres, diameter, colour):
            dots = "".join([f"M{x:.1f},{y:.1f}h0" for x, y in centres])
            pen = f'stroke="{COLOURS[colour]}" stroke-width="{diameter:.1f}" stroke-linecap="round"'
            return f'<path d="{dots}" {pen}/>' if dots else ""
        case Label(x, y, text, size, anchor, colour, upwards):
            place = f'transform="translate({x:.1f} {y:.1f}) rotate(-90)"' if upwards else f'x="{x:.1f}" y="{y:.1f}"'
            lettering = f'font-size="{size:.1f}" text-anchor="{anchor}" fill="{COLOURS[colour]}"'
            return f"<text {place} {lettering}>{escape(text)}</text>"
