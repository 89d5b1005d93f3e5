"""Choices of appearance that the PDF and HTML writers share."""

import re

from grader.documents.model import Table, Text, Tone, Working, as_prose
from grader.formula.maths import Digits, Maths, Row, Script, Sign, row

# Each colour of text has a contrast of 4.5 or more on white and on the tints of panels.
COLOURS = {
    "ink": "#1c2430",
    "muted": "#566070",
    "main": "#1b5591",
    "accent": "#b0480a",
    "right": "#1c6b3a",
    "partly": "#855600",
    "wrong": "#b02525",
    "note": "#1b5591",
    "edge": "#7f8a99",
    "rule": "#d3d9e1",
    "grid": "#e9ecf1",
    "white": "#ffffff",
    "main-tint": "#e4eef9",
    "accent-tint": "#fbe0c9",
    "muted-tint": "#e9ecf1",
    "right-tint": "#edf7f0",
    "partly-tint": "#fdf6e3",
    "wrong-tint": "#fdf0ef",
    "note-tint": "#f1f5fa",
}

ICONS: dict[Tone, tuple[tuple[tuple[float, float], ...], ...]] = {
    "right": (((3.2, 6.3), (5.2, 8.3), (8.8, 3.9)),),
    "partly": (((3.3, 6), (8.7, 6)),),
    "wrong": (((3.9, 3.9), (8.1, 8.1)), ((3.9, 8.1), (8.1, 3.9))),
    "note": (((6, 3.1), (6, 3.2)), ((6, 5.6), (6, 8.9))),
}
"""White strokes on a disc 12 wide, with y downwards."""

_NUMBER = re.compile(r"[<>≤≥±]? ?[-−+]?[\d.,]*\d(?:[eE][-−+]?\d+)? ?%?")
_SAMPLED_ROWS = 20


def column_count(table: Table) -> int:
    return max(map(len, (table.header, table.totals, *table.rows)))


def alignment(table: Table) -> str:
    """A letter for each column: l, c or r."""
    return table.align + "".join(_default_alignment(table, at) for at in range(len(table.align), column_count(table)))


def _default_alignment(table: Table, column: int) -> str:
    cells = [cells[column] for cells in table.rows[:_SAMPLED_ROWS] if column < len(cells) and cells[column]]
    if not cells:
        return "c"
    return "r" if 2 * sum(map(is_figure, cells)) >= len(cells) else "l"


def is_figure(cell: Text) -> bool:
    first = as_prose(cell)[0]
    return bool(_NUMBER.fullmatch(first)) if isinstance(first, str) else _is_number(first)


def _is_number(maths: Maths) -> bool:
    match maths:
        case Digits() | Row((Digits(), Sign("×"), Script(Digits("10")))):
            return True
    return False


def has_result(step: Working) -> bool:
    """Whether the last side of the last line is a result to emphasise."""
    last = step.lines[-1] if step.lines else ()
    return step.emphasise_result and not step.chosen and len(last) > 1 and _is_number(last[-1])


def terms(maths: Maths, whole_products: bool = True) -> list[Maths]:
    """The pieces between which a line may break: each after the first starts with its operator."""
    if not isinstance(maths, Row):
        return [maths]
    pieces: list[list[Maths]] = [[]]
    for item in maths.items:
        if pieces[-1] and isinstance(item, Sign) and item.spaced and not (whole_products and item.text in "×·"):
            pieces.append([])
        pieces[-1].append(item)
    return [row(*piece) for piece in pieces]
