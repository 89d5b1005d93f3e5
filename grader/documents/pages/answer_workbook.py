"""The worksheet's content as a workbook, for students who calculate in a spreadsheet."""

from collections.abc import Sequence

from grader.documents.commas import with_commas
from grader.documents.model import Paragraph, Plot, PlotGrid, Preformatted, Question, Table, Text, Working
from grader.documents.pages.cover import Cover
from grader.documents.pages.lookup_tables import lookup_tables
from grader.documents.pages.statement import columns_to_calculate_from, paragraphs, statement
from grader.documents.pages.worksheet import precision_rule, question
from grader.documents.workbook import (
    NUMBER,
    AnswerWorkbook,
    SheetProblem,
    SheetQuestion,
    SheetTable,
    data_sheet_name,
    render_workbook,
)
from grader.formula.plain import plain, plain_line
from grader.steps.problem import Column, Part, Problem
from grader.steps.tables import Listing

_WHERE_TO_ANSWER = "Put your answers in the shaded cells of the Answers sheet. You may use formulas."


def answer_workbook(problems: Sequence[Problem], cover: Cover) -> bytes:
    return render_workbook(workbook_content(problems, cover))


def workbook_content(problems: Sequence[Problem], cover: Cover) -> AnswerWorkbook:
    instructions = (*paragraphs(cover.instructions), _WHERE_TO_ANSWER, precision_rule(cover.figures))
    sheets = tuple(_problem(problem, cover.decimal_comma) for problem in problems)
    return AnswerWorkbook(cover.title, cover.recipient, cover.identity, instructions, sheets)


def _problem(problem: Problem, decimal_comma: bool) -> SheetProblem:
    blocks = (*statement(problem), *lookup_tables([problem]))
    tables = tuple(_table(block, decimal_comma) for block in blocks if isinstance(block, Table))
    questions = tuple(question(part, problem) for part in problem.parts)
    if decimal_comma:
        blocks, questions = with_commas((blocks, questions))
    story = [plain(block.text) for block in blocks if isinstance(block, Paragraph)]
    story += [plain_line(line) for block in blocks if isinstance(block, Working) for line in block.lines]
    if data := long_data(problem):
        story.append(f"All the data are on the sheet “{data_sheet_name(problem.number)}”.")
    if any(isinstance(block, Plot | PlotGrid) for block in blocks):
        story.append("This problem’s plots are on your worksheet.")
    return SheetProblem(
        problem.number,
        problem.title,
        tuple(story),
        tables,
        tuple(map(_question, problem.parts, questions)),
        tuple(line for block in blocks if isinstance(block, Preformatted) for line in block.text.splitlines()),
        data,
    )


def shown_columns(problem: Problem) -> list[Column]:
    """The data that a student is given. The rest lies behind summaries or plots, and would give answers away."""
    exhibits = (problem.model.exhibits[name] for name in problem.shows)
    listed = (role for each in exhibits if isinstance(each, Listing) for role in each.needs)
    roles = {*columns_to_calculate_from(problem), *listed}
    return [column for column in problem.columns if column.role in roles]


def long_data(problem: Problem) -> SheetTable | None:
    """Those columns, where they are too long to print."""
    if not problem.is_for_software:
        return None
    columns = shown_columns(problem)
    rows = tuple(zip(*(column.values for column in columns), strict=True))
    return SheetTable(tuple(column.name for column in columns), rows) if columns else None


def _table(table: Table, decimal_comma: bool) -> SheetTable:
    def words(text: Text) -> str:
        return plain(with_commas(text) if decimal_comma else text)

    def cell(text: Text) -> str:
        """A number stays one, which the spreadsheet shows with the student's own decimal mark."""
        return written if NUMBER.fullmatch(written := plain(text)) or not decimal_comma else words(text)

    rows = (*table.rows, table.totals) if table.totals else table.rows
    return SheetTable(
        tuple(map(words, table.header)), tuple(tuple(map(cell, row)) for row in rows), words(table.caption)
    )


def _question(part: Part, asked: Question) -> SheetQuestion:
    prompt = plain(asked.prompt) + (f", {plain(asked.symbol)}" if asked.symbol else "")
    prompt += f"\n{plain(asked.hint)}" if asked.hint else ""
    return SheetQuestion(part.id, part.label, prompt, tuple(map(plain, asked.options)), asked.answer_lines > 1)
