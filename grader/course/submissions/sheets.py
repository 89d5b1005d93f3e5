"""Answers in a table: a student's `part` and `answer` columns, or a row for each student of the class."""

import re
from collections.abc import Iterable
from dataclasses import replace

from grader.course.submissions.forms import form_parts, form_senders, is_form
from grader.course.submissions.paper import (
    PART,
    WHO,
    Paper,
    UnreadableError,
    answer_from,
    collect_answers,
    who_field,
)
from grader.documents.model import IDENTITY_KEYWORD
from grader.documents.pages.entry_workbook import POINTS_SHEET
from grader.documents.workbook import ANSWERS_SHEET
from grader.errors import InputError
from grader.marking.marks import Answer
from grader.tables.cells import NumberedRows, Row, name_key
from grader.tables.delimited import split_rows
from grader.tables.header import ROWS_SEARCHED, build_table
from grader.tables.table import Dialect, Table
from grader.tables.text import Decoded
from grader.tables.xlsx import open_workbook

MOST_WORKBOOK_BYTES = 30_000_000
# What Google Forms, Microsoft Forms and instructors put beside the answers.
BOOKKEEPING = re.compile(
    r"timestamp|(?:start|completion|lastmodified)time|(?:first|last)name|section|group|score|total(?:points)?"
    r"|(?:remark|note|comment)s?"
)
ANSWER_LINE_START = re.compile(r"\d+\.[a-z]|\d+[a-z]\s*[=:]", re.IGNORECASE)


def read_workbook(content: bytes, file: str) -> list[Paper]:
    book = open_workbook(content, file, MOST_WORKBOOK_BYTES)
    named = [name for name in book.sheet_names if _is_called(name, ANSWERS_SHEET, POINTS_SHEET)]
    others = [name for name in book.sheet_names if name not in named]
    for names in (named, others):
        tables = [_answer_table(book.rows(name), file, Dialect(sheet=name)) for name in names]
        if any(tables):
            return _papers([table for table in tables if table], _identity_in(book.keywords))
    raise UnreadableError(
        "No sheet has the columns 'part' and 'answer', or a 'student' column and columns named by part, such as "
        "'1.b1'. Put the headings back, or ask for the filled answers.xlsx."
    )


def read_delimited(decoded: Decoded, file: str) -> list[Paper]:
    """The papers in a CSV file; none if the text is not a table of answers."""
    try:
        rows, dialect = split_rows(decoded, file)
    except InputError:
        first_lines = replace(decoded, text="\n".join(decoded.text.replace('"', "").splitlines()[:ROWS_SEARCHED]))
        if any(_is_header(row) for _, row in split_rows(first_lines, file)[0]):
            raise
        return []
    table = _answer_table(rows, file, dialect)
    return _papers([table], None) if table else []


def _is_called(sheet: str, *names: str) -> bool:
    return name_key(sheet).startswith(tuple(map(name_key, names)))


def _is_header(row: Row) -> bool:
    return _heads_a_list(row) or (any(map(who_field, row)) and any(map(PART.match, row)))


def _heads_a_list(row: Row) -> bool:
    return {"part", "answer"} <= set(map(name_key, row))


def _answer_table(rows: NumberedRows, file: str, dialect: Dialect) -> Table | None:
    top = [row for _, row in rows if any(row)][:ROWS_SEARCHED]
    if header := next(filter(_heads_a_list, top), None):
        return build_table(rows, file, dialect, header)
    header = next(filter(_is_header, top), None)
    # `student<tab>12ab` looks like a class table's header, until the lines under it start with parts.
    if header is None or (who_field(header[0]) and any(ANSWER_LINE_START.match(row[0]) for row in top)):
        return None
    return build_table(rows, file, dialect, header)


def _papers(tables: list[Table], stored_identity: str | None) -> list[Paper]:
    lists = [table for table in tables if _heads_a_list(table.header)]
    papers = _listed_papers(lists, stored_identity) if lists else []
    papers += [paper for table in tables if table not in lists for paper in _class_papers(table, stored_identity)]
    if not papers:
        raise UnreadableError("The table has a header, but nothing is filled in under it.")
    return papers


def _listed_papers(tables: list[Table], stored_identity: str | None) -> list[Paper]:
    """A row for each part. With a `student` column, the rows may be those of several students."""
    identity = _identity_of(tables) or stored_identity
    entries: dict[Row, list[tuple[str, Answer]]] = {}
    notes: dict[Row, list[str]] = {}
    for table in tables:
        part_at, answer_at, who_at = table.position("part"), table.position("answer"), _who_positions(table)
        who = _who_above(table)
        next_heading = name_key("".join(table.header[answer_at + 1 : answer_at + 2]))
        issued_layout = identity and next_heading not in ("part", "question")
        for number, row in zip(table.row_numbers, table.rows, strict=True):
            if any(stated := _who(row, who_at)):
                who = stated
            if who_field(row[part_at]) == "student":
                who = (str(row[answer_at]), *who[1:])
            elif row[part_at]:
                beside = row[answer_at + 1 : answer_at + 2] if issued_layout else ()
                entries.setdefault(who, []).append((row[part_at], _listed_answer(row[answer_at], "".join(beside))))
            elif row[answer_at]:
                entries.setdefault(who, [])
                notes.setdefault(who, []).append(f"Row {number} has the answer {row[answer_at]}, but no part.")
    return [
        _paper(tables[0].source, who, given, identity=identity, notes=notes.get(who, ()))
        for who, given in entries.items()
    ]


def _identity_of(tables: list[Table]) -> str | None:
    cells = (cell for table in tables for row in (*table.dialect.preamble, table.header, *table.rows) for cell in row)
    identities = {identity for cell in cells if (identity := _identity_in(cell))}
    if len(identities) > 1:
        raise UnreadableError("The file holds answer sheets of more than one variant. Keep only the student's own.")
    return identities.pop() if identities else None


def _listed_answer(cell: str, beside: str) -> Answer:
    if beside and not cell:
        return Answer(beside, defect="The answer cell is empty, but something was typed beside it.")
    return answer_from(cell)


def _class_papers(table: Table, stored_identity: str | None) -> list[Paper]:
    who_at, identity = _who_positions(table), _identity_of([table]) or stored_identity
    parts = [
        (position, heading)
        for position, heading in enumerate(table.header)
        if heading and not who_field(heading) and not BOOKKEEPING.fullmatch(name_key(heading))
    ]
    parts = form_parts(parts) if is_form(table) else parts
    unnamed = [position for position, heading in enumerate(table.header) if not heading]
    papers = [
        _paper(
            table.source,
            _who(row, who_at),
            [(part, answer_from(row[position])) for position, part in parts],
            identity=identity,
            row=number,
            notes=[f"Row {number} has {row[at]} in a column with no heading." for at in unnamed if row[at] and at],
        )
        for number, row in zip(table.row_numbers, table.rows, strict=True)
    ]
    if is_form(table):
        return [replace(paper, sender=each) for paper, each in zip(papers, form_senders(table, papers), strict=True)]
    # An entry workbook lists the whole class on both sheets, so an empty row is no paper.
    papers = [paper for paper in papers if paper.answers or paper.notes or not identity]
    titles = [row[0] for row in table.dialect.preamble if row and identity]
    if any(_is_called(title, POINTS_SHEET) for title in (table.dialect.sheet or "", *titles)):
        return [_as_points(paper) for paper in papers if paper.answers]
    return papers


def _as_points(paper: Paper) -> Paper:
    return replace(paper, answers={}, points={part: each.text for part, each in paper.answers.items()})


def _paper(
    file: str,
    who: Row,
    entries: list[tuple[str, Answer]],
    *,
    notes: Iterable[str],
    identity: str | None = None,
    row: int | None = None,
) -> Paper:
    student, email, name, variant = (value or None for value in who)
    answers = collect_answers(entries)
    empty = () if answers or row else ("Every answer cell is empty. The work may be elsewhere in the file.",)
    return Paper(file, answers, identity, student, email, name, row, (*notes, *empty), variant)


def _who_positions(table: Table) -> list[int | None]:
    """The columns of the student's id, email, name and variant."""
    headings = list(map(name_key, table.header))
    # Microsoft Forms numbers its responses in a column named ID.
    skipped = "id" if "completiontime" in headings else None
    return [
        next((headings.index(key) for key in keys if key in headings and key != skipped), None) for keys in WHO.values()
    ]


def _who(row: Row, positions: list[int | None]) -> Row:
    return tuple("" if position is None else str(row[position]) for position in positions)


def _who_above(table: Table) -> Row:
    """The student, email and name from rows such as `student,s001` above the header."""
    stated = {who_field(row[0]): str(row[1]) for row in table.dialect.preamble if len(row) > 1}
    return tuple(stated.get(field, "") for field in WHO)


def _identity_in(text: str) -> str | None:
    return text.removeprefix(IDENTITY_KEYWORD) if text.startswith(IDENTITY_KEYWORD) else None
