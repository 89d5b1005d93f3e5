"""Tables with three rules, as books set them, or with every cell ruled for writing in."""

import math
from dataclasses import dataclass, replace
from itertools import accumulate, zip_longest
from typing import TypeVar

from grader.documents.appearance import alignment, column_count, is_figure
from grader.documents.model import Table, Text
from grader.documents.pdf.boxes import (
    EMPTY,
    Box,
    Strip,
    backed,
    compose,
    indented,
    padded,
    rectangle,
    rule,
    scaled,
    stack,
)
from grader.documents.pdf.prose import Style, set_lines, set_text

CAPTION = Style(9, colour="muted")
_CELL = Style(9.3)
_STRONG_CELL = Style(9.3, "bold")
_PADDING, _LEAST_PADDING = 8.0, 4.0
_FOLD_GAP = 16
_FEWEST_ROWS_IN_A_FOLD = 8
_WRITING_WIDTH, _WRITING_ROOM = 50.0, 3.2
_NARROWEST_WORDS = 64.0
"""Columns are not wrapped to less than this."""
_LEAST_SCALE = 0.8
_LAST_SHARE = 0.4
_SHORT = 16
"""A table of no more rows than this stays on one page."""
_SHIFT = {"l": 0.0, "c": 0.5, "r": 1.0}

_Cell = TypeVar("_Cell")


@dataclass(frozen=True)
class _Columns:
    widths: list[float]
    """Of the contents."""
    padding: float
    align: str
    ruled: bool

    @property
    def width(self) -> float:
        return sum(self.widths) + 2 * self.padding * len(self.widths)

    def row(self, cells: tuple[Text, ...], style: Style, marked: set[int], extra: float = 0) -> Box:
        edges = [0.0, *accumulate(width + 2 * self.padding for width in self.widths)]
        placed = [(0.0, 0.0, Box(0, 1.04 * style.size, 0.38 * style.size))]
        for at, (cell, width) in enumerate(zip(cells, self.widths, strict=False)):
            box = set_text(cell, _STRONG_CELL if at in marked else style)
            # Bold digits are as wide as plain ones, but their point and sign may lean into the padding.
            if box.width > width + self.padding / 2:
                box = set_text(cell, style, width)
            placed.append((edges[at] + self.padding + (width - box.width) * _SHIFT[self.align[at]], 0, box))
        room = extra + (_WRITING_ROOM if self.ruled else 0.5)
        box = padded(compose(edges[-1], placed), room, room)
        grounds = [
            rectangle(
                edges[at], -box.descent, edges[at + 1] - edges[at], box.height, fill, "rule" if self.ruled else ""
            )
            for at in (range(len(self.widths)) if self.ruled else marked)
            for fill in ["accent-tint" if at in marked else "white"]
        ]
        return backed(box, "".join(grounds))


def _content_widths(table: Table) -> list[float]:
    rows = [[set_text(cell, _CELL).width for cell in cells] for cells in table.rows]
    rows += [[set_text(cell, _STRONG_CELL).width for cell in cells] for cells in (table.header, table.totals)]
    widths = [max(column) for column in zip_longest(*rows, fillvalue=0.0)]
    if table.write_in:
        blank = {at for cells in (*table.rows, table.totals) for at, cell in enumerate(cells) if not cell}
        return [max(width, _WRITING_WIDTH) if at in blank else width for at, width in enumerate(widths)]
    return widths


def _fit(table: Table, room: float) -> _Columns:
    """Padding gives way first, and then the widest columns wrap."""
    widths = _content_widths(table)
    padding = min(max((room - sum(widths)) / (2 * len(widths)), _LEAST_PADDING), _PADDING)
    left = room - 2 * padding * len(widths)
    for done, width in enumerate(sorted(widths)):
        share = left / (len(widths) - done)
        if width > share + 0.01:
            widths = [min(width, max(share, _least_width(table, at))) for at, width in enumerate(widths)]
            break
        left -= width
    return _Columns(widths, padding, alignment(table), table.write_in)


def _least_width(table: Table, column: int) -> float:
    """Wide enough that no number is broken, since its halves would read as two."""
    cells = [cells[column] for cells in (*table.rows, table.totals) if column < len(cells)]
    numbers = [set_text(cell, _CELL).width for cell in cells if cell and is_figure(cell)]
    return min(max([_NARROWEST_WORDS, *numbers]), 3 * _NARROWEST_WORDS)


def _ruled(box: Box, above: float = 0, below: float = 0) -> Box:
    rules = [rule(box.width, y, "ink", weight) for y, weight in ((box.ascent, above), (-box.descent, below)) if weight]
    return box._replace(code=box.code + "".join(rules))


def set_table(table: Table, width: float) -> list[Strip]:
    count = column_count(table)
    if not count:
        return []
    columns = _fit(table, width)
    if table.bare:
        return _set_bare(table, columns.widths, width)
    if columns.width * _LEAST_SCALE > width and count > 2:
        first, second = (set_table(half, width) for half in _halves(table, count))
        return [*first, second[0]._replace(gap=10), *second[1:]]

    marked: dict[int, set[int]] = {}
    for row, column in table.highlight:
        marked.setdefault(row, set()).add(column)
    body = [columns.row(cells, _CELL, marked.get(at, set())) for at, cells in enumerate(table.rows)]
    if table.totals:
        body.append(_ruled(columns.row(table.totals, _STRONG_CELL, set(), 1), above=0.4))
    header = _ruled(columns.row(table.header, _STRONG_CELL, set(), 2), 0.9, 0.4) if table.header else None
    head = header or _ruled(Box(columns.width, 0, 1), above=0.9)

    most_folds = len(table.rows) // _FEWEST_ROWS_IN_A_FOLD if table.fold else 1
    folds = max(min(most_folds, int((width + _FOLD_GAP) // (columns.width + _FOLD_GAP))), 1)
    length = max(math.ceil(len(body) / folds), 1)
    parts = [body[start : start + length] for start in range(0, len(body), length)]
    for part in parts:
        part[-1] = _ruled(part[-1], below=0.9)
    step = columns.width + _FOLD_GAP
    whole = max(len(parts), 1) * step - _FOLD_GAP

    def across(boxes: tuple[Box, ...]) -> Box:
        margin = max(width - whole, 0) / 2
        line = compose(whole + margin, [(margin + at * step, 0, box) for at, box in enumerate(boxes)])
        return scaled(line, width / whole) if whole > width else line

    top = across((head,) * max(len(parts), 1))
    top = top if table.write_in else padded(top, 0, 1.5)
    caption = padded(set_caption(table.caption, width), 0, 3) if table.caption else EMPTY
    strips = [Strip(stack([caption, top]), 0, bool(body))]
    for at, boxes in enumerate(zip_longest(*parts, fillvalue=EMPTY)):
        keep = at < length - 1 and (length <= _SHORT or at < 2 or at >= length - 3)
        strips.append(Strip(across(boxes), 0, keep, top))
    return strips


def _set_bare(table: Table, widths: list[float], width: float) -> list[Strip]:
    """The last column starts at the same place in every list, where its contents allow."""
    *others, last = widths
    room = width - 2 * _LEAST_PADDING * len(others)
    last = min(max(last, _LAST_SHARE * width), room - sum(others))
    if others:
        others[-1] += room - sum(others) - last
    columns = _Columns([*others, last], _LEAST_PADDING, alignment(table), False)
    return [Strip(indented(columns.row(cells, _CELL, set()), -_LEAST_PADDING)) for cells in table.rows]


def set_caption(text: Text, width: float) -> Box:
    return stack([indented(line, (width - line.width) / 2) for line in set_lines(text, CAPTION, width)])


def _halves(table: Table, count: int) -> list[Table]:
    """A table too wide for the page, as two. A column that names the rows is in both."""
    middle = (count + 1) // 2
    align = alignment(table)

    def part(chosen: list[int], caption: Text) -> Table:
        def pick(cells: tuple[_Cell, ...]) -> tuple[_Cell, ...]:
            return tuple(cells[at] for at in chosen if at < len(cells))

        return replace(
            table,
            header=pick(table.header),
            rows=tuple(map(pick, table.rows)),
            totals=pick(table.totals),
            caption=caption,
            align="".join(pick(tuple(align))),
            highlight=tuple((row, chosen.index(column)) for row, column in table.highlight if column in chosen),
        )

    return [part(list(range(middle)), table.caption), part([0] * table.row_headers + list(range(middle, count)), "")]
