"""The workbook in which assistants type an exam's answers, or the points that they award: a row for each student."""

from collections.abc import Mapping, Sequence
from typing import Any

from grader.documents.model import IDENTITY_KEYWORD
from grader.documents.spreadsheets import Styles, workbook_bytes
from grader.documents.workbook import ANSWERS_SHEET
from grader.steps.problem import Problem

POINTS_SHEET = "Points"
_WHO = {"student": 14, "name": 26, "version": 9}
_HEADER_ROW = 2
_GUIDES = {
    ANSWERS_SHEET: "Answers: type the version, and each answer as the student wrote it. Leave a blank answer empty.",
    POINTS_SHEET: "Points: type the version, and the points for each part. They replace the mark for a typed answer.",
}


def entry_workbook(
    versions: Mapping[str, Sequence[Problem]], students: Sequence[tuple[str, str]], identity: str
) -> bytes:
    """`students` are ids with names. An empty pair makes a row to fill in."""
    worth: dict[tuple[int, int, str], float] = {}
    for problem in (problem for problems in versions.values() for problem in problems):
        for part in problem.parts:
            place = (problem.number, len(part.label), part.label)
            worth[place] = max(part.points, worth.get(place, 0))
    labels = {place[2]: points for place, points in sorted(worth.items())}

    def fill(book: Any, styles: Styles) -> None:
        last = _HEADER_ROW + len(students)
        for name in _GUIDES:
            sheet = book.add_worksheet(name)
            _lay_out(sheet, styles, list(labels), students, identity)
            sheet.data_validation(_HEADER_ROW + 1, 2, last, 2, {"validate": "list", "source": list(versions)})
            for column, points in enumerate(labels.values() if name == POINTS_SHEET else (), len(_WHO)):
                limits = {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": points}
                hint = {"input_message": f"0 to {points:g}"}
                sheet.data_validation(_HEADER_ROW + 1, column, last, column, limits | hint)

    return workbook_bytes(fill, keywords=IDENTITY_KEYWORD + identity)


def _lay_out(
    sheet: Any, styles: Styles, labels: Sequence[str], students: Sequence[tuple[str, str]], identity: str
) -> None:
    # As text, 0.110 keeps its last zero and 1/2 does not become a date.
    text = styles["@"]
    entry_width, entry = (11, styles["centred text"]) if sheet.name == ANSWERS_SHEET else (6, styles["centred"])
    for column, width in enumerate(_WHO.values()):
        sheet.set_column(column, column, width, text)
    sheet.set_column(len(_WHO), len(_WHO) + len(labels) - 1, entry_width, entry)
    sheet.write_string(0, 0, _GUIDES[sheet.name], styles["caption"])
    sheet.write_string(1, 0, IDENTITY_KEYWORD + identity, styles["identity"])
    for column, title in enumerate((*_WHO, *labels)):
        sheet.write_string(_HEADER_ROW, column, title, styles["centred heading"])
    for row, student in enumerate(students, _HEADER_ROW + 1):
        for column, cell in enumerate(student):
            sheet.write_string(row, column, cell, text)
    sheet.freeze_panes(_HEADER_ROW + 1, len(_WHO))
