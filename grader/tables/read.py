"""Reading a table from a CSV file, tab-separated text or an .xlsx workbook, whatever the file is called."""

from collections.abc import Collection
from pathlib import Path

from grader.errors import InputError
from grader.tables.cells import NumberedRows
from grader.tables.delimited import split_rows
from grader.tables.header import ROWS_SEARCHED, build_table
from grader.tables.table import Dialect, Table
from grader.tables.text import decode
from grader.tables.xlsx import OFFICE_97_SIGNATURE, ZIP_SIGNATURE, open_workbook

MOST_TABLE_BYTES = 100_000_000


def read_table(path: Path | str, headings: Collection[str] = ()) -> Table:
    """The table in a file. `headings` are names that its header may hold; they help to tell it from a title."""
    return parse_table(table_bytes(path), str(path), headings)


def table_bytes(path: Path | str) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MOST_TABLE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: the file cannot be opened ({error.strerror}). Check its name.") from error


def parse_table(content: bytes, source: str, headings: Collection[str] = ()) -> Table:
    """The table in a file's bytes. `source` is the file's name in messages."""
    if len(content) > MOST_TABLE_BYTES:
        raise InputError(f"{source}: a table may be at most {MOST_TABLE_BYTES // 10**6} MB. Remove unused columns.")
    if content.startswith(OFFICE_97_SIGNATURE):
        raise InputError(f"{source}: this is an old .xls file, or it has a password. Save it as .xlsx without one.")
    if content.startswith(ZIP_SIGNATURE):
        return _workbook_table(content, source, headings)
    rows, dialect = split_rows(decode(content, source), source)
    return build_table(rows, source, dialect, headings)


def _workbook_table(content: bytes, source: str, headings: Collection[str]) -> Table:
    """The first sheet with a table on it. Sheets of notes, which have one column, are passed over."""
    book = open_workbook(content, source)
    narrow: list[tuple[str, NumberedRows]] = []
    for name in book.sheet_names:
        rows = book.rows(name)
        if sum(sum(map(bool, row)) > 1 for _, row in rows[:ROWS_SEARCHED]) > 1:
            return build_table(rows, source, Dialect(sheet=name), headings)
        narrow.append((name, rows))
    name, rows = max(narrow, key=lambda sheet: len(sheet[1]), default=("", ()))
    return build_table(rows, source, Dialect(sheet=name), headings)
