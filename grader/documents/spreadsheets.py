"""What every workbook that we write shares: its properties, its styles and the height of its rows."""

import datetime
import io
import math
from collections.abc import Callable
from typing import Any

from grader.documents.appearance import COLOURS, ICONS

LINE_HEIGHT = 15
_MOST_ROW_HEIGHT = 409
_CREATED = datetime.datetime(2000, 1, 1)
"""A fixed date makes the same variant the same bytes."""

_HEADING = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F3A5F", "valign": "vcenter", "text_wrap": True}
_RULED = {"bottom": 1, "bottom_color": "#D0D5DD", "valign": "vcenter", "text_wrap": True}
_STYLES: dict[str, dict[str, object]] = {
    "heading": _HEADING,
    "column heading": _HEADING | {"align": "right"},
    "title": {"bold": True, "font_size": 14, "font_color": "#1F3A5F"},
    "caption": {"bold": True},
    "paragraph": {"text_wrap": True, "valign": "top"},
    "note": {"font_color": "#475467", "text_wrap": True, "valign": "vcenter", "indent": 1},
    "identity": {"font_color": "#667085", "font_size": 8, "valign": "vcenter"},
    "question": _RULED,
    "answer": _RULED | {"border": 1, "border_color": "#667085", "bg_color": "#FFF9E5", "align": "center"},
    "printout": {"font_name": "Courier New", "font_size": 10},
    "word": {"align": "right", "text_wrap": True},
    "centred heading": _HEADING | {"align": "center"},
    "centred text": {"num_format": "@", "align": "center"},
    "centred": {"align": "center"},
    **{f"{tone} panel": {"bold": True, "bg_color": COLOURS[f"{tone}-tint"]} for tone in ICONS},
}


class Styles(dict[str, Any]):
    """A workbook's formats by name or by number format, each made when it is first used."""

    def __init__(self, book: Any) -> None:
        self._book = book

    def __missing__(self, name: str) -> Any:
        return self.setdefault(name, self._book.add_format(_STYLES.get(name, {"num_format": name})))


def workbook_bytes(fill: Callable[[Any, Styles], None], **properties: str) -> bytes:
    """`fill` adds the sheets to an XlsxWriter workbook."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({**properties, "created": _CREATED})
        fill(book, Styles(book))
    return file.getvalue()


def row_height(text: str, width: int) -> float:
    """The row height that wrapped text needs. Spreadsheets do not work it out for merged cells."""
    lines = sum(max(1, math.ceil(len(line) / width)) for line in text.split("\n"))
    return min(lines * LINE_HEIGHT + 6, _MOST_ROW_HEIGHT)
