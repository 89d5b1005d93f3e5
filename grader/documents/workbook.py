"""The student's answers.xlsx: a cell for each answer, and each problem's data to calculate with."""

import re
from dataclasses import dataclass
from functools import partial
from string import ascii_uppercase
from typing import Any

from grader.documents.model import IDENTITY_KEYWORD
from grader.documents.spreadsheets import LINE_HEIGHT, Styles, row_height, workbook_bytes

ANSWERS_SHEET = "Answers"
_QUESTION_WIDTH = 72
_ANSWER_WIDTH = 22
_DATA_WIDTH = 14
_STORY_COLUMNS = 7
# A spreadsheet keeps 15 digits. Longer numbers, and codes such as 007, stay text.
NUMBER = re.compile(r"[-−]?(?=(?:\.?[0-9]){1,15}$)(?:0|[1-9][0-9]*)(?:\.([0-9]+))?")


@dataclass(frozen=True, slots=True)
class SheetTable:
    """Data, given values or any other table. Cells that are plain decimal text become numbers."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    caption: str = ""


@dataclass(frozen=True, slots=True)
class SheetQuestion:
    part_id: str
    label: str
    prompt: str
    options: tuple[str, ...] = ()
    """Listed as A, B, C, and offered by letter in a drop-down."""
    written: bool = False
    """The answer is a few sentences, and gets a taller cell."""


@dataclass(frozen=True, slots=True)
class SheetProblem:
    number: int
    title: str
    story: tuple[str, ...]
    tables: tuple[SheetTable, ...]
    questions: tuple[SheetQuestion, ...]
    printout: tuple[str, ...] = ()
    """Lines in a fixed-width font."""
    data: SheetTable | None = None
    """It gets a sheet of its own, starting at A1, which any program can import."""


@dataclass(frozen=True, slots=True)
class AnswerWorkbook:
    title: str
    student: str
    identity: str
    instructions: tuple[str, ...]
    problems: tuple[SheetProblem, ...]


def render_workbook(content: AnswerWorkbook) -> bytes:
    return workbook_bytes(partial(_fill, content), title=content.title, keywords=IDENTITY_KEYWORD + content.identity)


def _fill(content: AnswerWorkbook, book: Any, styles: Styles) -> None:
    _write_answers(book.add_worksheet(ANSWERS_SHEET), styles, content)
    for problem in content.problems:
        sheet = _ProblemSheet(book.add_worksheet(_sheet_name(problem)), styles)
        if problem is content.problems[0]:
            sheet.section(content.title, (content.student, *content.instructions))
        sheet.section(f"{_sheet_name(problem)}. {problem.title}".removesuffix(". "), problem.story)
        sheet.printout(problem.printout)
        for table in problem.tables:
            sheet.table(table)
        if problem.data:
            data_sheet = book.add_worksheet(data_sheet_name(problem.number))
            data_sheet.freeze_panes(1, 0)
            _ProblemSheet(data_sheet, styles).table(problem.data)


def data_sheet_name(problem_number: int) -> str:
    return f"Data {problem_number}"


def _sheet_name(problem: SheetProblem) -> str:
    return f"Problem {problem.number}"


def _write_answers(sheet: Any, styles: Styles, content: AnswerWorkbook) -> None:
    questions = [question for problem in content.problems for question in problem.questions]
    widths = (max([8, *(len(question.part_id) + 2 for question in questions)]), _QUESTION_WIDTH, _ANSWER_WIDTH, 44)
    for column, width in enumerate(widths):
        sheet.set_column(column, column, width)
    for column, heading in enumerate(("part", "question", "answer")):
        sheet.write_string(0, column, heading, styles["heading"])
    note = f"{content.title}\n{content.student}\nThe instructions and data are on the next sheet."
    sheet.write_string(0, 3, note, styles["note"])
    sheet.write_string(0, 4, IDENTITY_KEYWORD + content.identity, styles["identity"])
    sheet.set_row(0, row_height(note, widths[3]))

    for row, question in enumerate(questions, 1):
        options = dict(zip(ascii_uppercase, question.options, strict=False))
        lines = [f"{question.label}  {question.prompt}", *(f"     {key}. {text}" for key, text in options.items())]
        prompt = "\n".join(lines)
        sheet.set_row(row, max(row_height(prompt, _QUESTION_WIDTH), 8 * LINE_HEIGHT if question.written else 0))
        sheet.write_string(row, 0, question.part_id, styles["question"])
        sheet.write_string(row, 1, prompt, styles["question"])
        sheet.write_blank(row, 2, None, styles["answer"])
        if options:
            sheet.data_validation(row, 2, row, 2, {"validate": "list", "source": list(options), "show_error": False})

    sheet.freeze_panes(1, 0)
    sheet.set_selection(1, 2, 1, 2)
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)


class _ProblemSheet:
    """Writes a problem's sheet from the top down."""

    def __init__(self, sheet: Any, styles: Styles) -> None:
        self._sheet, self._styles, self._row = sheet, styles, 0
        sheet.set_column(0, 25, _DATA_WIDTH)
        sheet.fit_to_pages(1, 0)

    def section(self, title: str, paragraphs: tuple[str, ...]) -> None:
        self._sheet.write_string(self._row, 0, title, self._styles["title"])
        self._sheet.set_row(self._row, 1.5 * LINE_HEIGHT)
        self._row += 1
        for paragraph in filter(None, paragraphs):
            # merge_range would take a leading = for a formula, so the text is written separately.
            self._sheet.merge_range(self._row, 0, self._row, _STORY_COLUMNS - 1, "", self._styles["paragraph"])
            self._sheet.write_string(self._row, 0, paragraph, self._styles["paragraph"])
            self._sheet.set_row(self._row, row_height(paragraph, _STORY_COLUMNS * _DATA_WIDTH))
            self._row += 1
        self._row += 1

    def printout(self, lines: tuple[str, ...]) -> None:
        for line in lines:
            self._sheet.write_string(self._row, 0, line, self._styles["printout"])
            self._row += 1
        self._row += bool(lines)

    def table(self, table: SheetTable) -> None:
        if table.caption:
            self._sheet.write_string(self._row, 0, table.caption, self._styles["caption"])
            self._row += 1
        if table.header:
            self._line(table.header, "column heading")
        for cells in table.rows:
            self._line(cells, "word")
        self._row += 1

    def _line(self, cells: tuple[str, ...], text_style: str) -> None:
        for column, cell in enumerate(cells):
            if text_style == "word" and (number := NUMBER.fullmatch(cell)):
                shown = "0." + "0" * len(number[1]) if number[1] else "0"
                self._sheet.write_number(self._row, column, float(cell.replace("−", "-")), self._styles[shown])
            elif cell or text_style != "word":
                self._sheet.write_string(self._row, column, cell, self._styles[text_style])
        if any(len(cell) > _DATA_WIDTH for cell in cells):
            self._sheet.set_row(self._row, max(row_height(cell, _DATA_WIDTH - 2) for cell in cells))
        self._row += 1
