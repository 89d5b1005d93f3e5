"""Plots as vector drawings."""

from grader.documents.model import Plot, PlotGrid
from grader.documents.pdf.boxes import RGB, Box, Strip, compose, discs, indented, lettering, padded, stack, trail
from grader.documents.pdf.prose import Style, set_text
from grader.documents.pdf.tables import set_caption
from grader.documents.plots import draw_plot
from grader.documents.shapes import Dots, Label, Path, Shape

_WIDEST = 330.0
_GRID_GAP = 8
_ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}
_CELL_NAME = Style(9, "bold")


def set_plot(plot: Plot, width: float) -> Box:
    scene = draw_plot(plot, min(width, _WIDEST))
    drawing = Box(scene.width, 0, scene.height, "".join(map(_draw, scene.shapes)))
    centred = indented(drawing, (width - scene.width) / 2)
    return stack([centred, padded(set_caption(plot.caption, width), 3, 0)]) if plot.caption else centred


def set_plot_grid(grid: PlotGrid, width: float) -> list[Strip]:
    step = (width + _GRID_GAP) / grid.columns
    room = step - _GRID_GAP
    strips = []
    for start in range(0, len(grid.cells), grid.columns):
        cells = grid.cells[start : start + grid.columns]
        boxes = [set_plot(cell, room) if isinstance(cell, Plot) else set_text(cell, _CELL_NAME, room) for cell in cells]
        height = max(box.height for box in boxes)
        placed = [
            (at * step, 0.0, box)
            if isinstance(cell, Plot)
            else (at * step + (room - box.width) / 2, (box.height - height) / 2 - box.ascent, box)
            for at, (cell, box) in enumerate(zip(cells, boxes, strict=True))
        ]
        strips.append(Strip(compose(width, placed), _GRID_GAP, True))
    return [*strips, Strip(set_caption(grid.caption, width), 3)]


def _draw(shape: Shape) -> str:
    match shape:
        case Path(points, stroke, weight, fill, dashed):
            pen = f"{RGB[stroke]} RG {weight} w 1 j " + ("[3 2.2] 0 d " if dashed else "") if stroke else ""
            paint = "B" if fill and stroke else "f" if fill else "S"
            return f"q {pen}{RGB[fill] + ' rg ' if fill else ''}{trail([(x, -y) for x, y in points])}{paint} Q\n"
        case Dots(centres, diameter, colour):
            return discs(((x, -y) for x, y in centres), diameter, colour)
        case Label(x, y, text, size, anchor, colour, upwards):
            box = lettering(text, "regular", size)
            back = box.width * _ANCHORS[anchor]
            place = f"0 1 -1 0 {x:.2f} {-y - back:.2f}" if upwards else f"1 0 0 1 {x - back:.2f} {-y:.2f}"
            return f"q {RGB[colour]} rg {place} cm {box.code}Q\n"
