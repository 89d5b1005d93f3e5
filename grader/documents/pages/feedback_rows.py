"""Feedback as a workbook, a CSV file or plain text, for an LMS that returns it under the name of the student's file."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from grader.documents.model import Block, Bullets, Document, Heading, Panel, Paragraph, Score, Table, Working
from grader.documents.spreadsheets import Styles, row_height, workbook_bytes
from grader.formula.plain import plain, plain_line
from grader.tables.write import csv_bytes

_SHEET = "Feedback"
_WIDTH = 110


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    aside: str = ""
    style: str = "paragraph"
    """One of `documents.spreadsheets`."""


def _all_lines(document: Document) -> list[Line]:
    whom = " · ".join(filter(None, (document.subtitle, document.recipient, document.recipient_id)))
    return [Line(document.title, style="title"), Line(whom), *(line for line in _lines(document.blocks) if line.text)]


def _lines(blocks: Iterable[Block]) -> Iterator[Line]:
    """Plots have no form in text, and are left out."""
    for block in blocks:
        match block:
            case Heading():
                yield Line(plain(block.text), block.aside, "heading")
            case Score():
                yield from (Line(f"Score: {block.headline}", style="title"), Line(plain(block.detail)))
            case Paragraph():
                yield Line(plain(block.text))
            case Bullets():
                yield from (Line(f"• {plain(item)}") for item in block.items)
            case Panel():
                yield from (Line(plain(block.title), block.aside, f"{block.tone} panel"), *_lines(block.blocks))
            case Working():
                yield Line(f"{block.label} {plain(block.title)}".strip())
                yield from (Line(f"    {plain_line(sides)}") for sides in block.lines)
                yield from (Line(plain(block.chosen)), Line(plain(block.why)))
            case Table():
                yield Line(plain(block.caption))
                yield from (Line("  |  ".join(map(plain, row))) for row in (block.header, *block.rows, block.totals))


def _workbook(document: Document) -> bytes:
    def fill(book: Any, styles: Styles) -> None:
        sheet = book.add_worksheet(_SHEET)
        sheet.set_column(0, 0, _WIDTH)
        sheet.set_column(1, 1, 12)
        for row, line in enumerate(_all_lines(document)):
            sheet.write_string(row, 0, line.text, styles[line.style])
            sheet.write_string(row, 1, line.aside, styles[line.style])
            sheet.set_row(row, row_height(line.text, _WIDTH))
        sheet.hide_gridlines(2)
        sheet.fit_to_pages(1, 0)

    return workbook_bytes(fill, title=document.title)


def _text(document: Document) -> bytes:
    lines = (
        "\r\n" * (line.style != "paragraph") + line.text + (f"  [{line.aside}]" if line.aside else "")
        for line in _all_lines(document)
    )
    return "\r\n".join(lines).lstrip().encode("utf-8-sig")


def _csv(document: Document) -> bytes:
    # In brackets, a spreadsheet does not take 1 / 2 for a date.
    return csv_bytes(
        ("feedback", "points"), ((each.text, each.aside and f"[{each.aside}]") for each in _all_lines(document))
    )


WRITERS: dict[str, Callable[[Document], bytes]] = {".xlsx": _workbook, ".txt": _text, ".csv": _csv}
"""By the ending of the file's name."""
