"""Changing some cells of a user's file, and leaving its other cells, its padding and its empty columns as they are."""

import io
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from grader.tables.cells import NumberedRows, Row
from grader.tables.delimited import split_rows
from grader.tables.table import Dialect, Table
from grader.tables.text import decode
from grader.tables.write import csv_bytes
from grader.tables.xlsx import open_workbook

MOST_NEW_COLUMNS = 8

Changes = Mapping[tuple[int, int], str | Decimal]
"""New cells by the index of their row in `Table.rows` and the position of their column. Row -1 is the header."""


def edited(
    content: bytes,
    table: Table,
    changes: Changes,
    *,
    only_columns: Sequence[int] | None = None,
    without_rows: Collection[int] = (),
    decimal_mark: str = ".",
) -> bytes:
    """`table` was read from `content`. Positions past its last column are new columns. A workbook loses nothing."""
    sheet = table.dialect.sheet
    if sheet is None:
        rows, dialect = _padded_rows(content, table.source)
    else:
        rows, dialect = open_workbook(content, table.source).rows(sheet), table.dialect
    header_number, header = rows[len(table.dialect.preamble)]
    in_file = _file_positions(table, header, rows)
    numbers = (*table.row_numbers, header_number)
    cells = {(numbers[row], in_file[column]): value for (row, column), value in changes.items()}
    if sheet is not None:
        return _edited_workbook(content, sheet, cells)

    lines = {number: list(row) for number, row in rows}
    width = max([len(header), *(position + 1 for _, position in cells)])
    for number in numbers:
        lines[number] += [""] * (width - len(lines[number]))
    for (number, position), value in cells.items():
        lines[number][position] = value if isinstance(value, str) else f"{value:f}".replace(".", decimal_mark)
    for index in without_rows:
        del lines[numbers[index]]
    if only_columns is not None:
        kept = [in_file[column] for column in only_columns]
        lines = {number: [lines[number][at] for at in kept] for number in sorted(numbers) if number in lines}
    first, *others = lines.values()
    return csv_bytes(first, others, replace(dialect, preamble=()))


def _padded_rows(content: bytes, source: str) -> tuple[NumberedRows, Dialect]:
    """A space before a quotation mark changes where the cells end, so such a row loses its padding."""
    decoded = decode(content, source)
    rows, dialect = split_rows(decoded, source)
    padded = dict(split_rows(decoded, source, padded=True)[0])
    return [
        (number, padded[number] if number in padded and tuple(map(str.strip, padded[number])) == row else row)
        for number, row in rows
    ], dialect


def _file_positions(table: Table, header: Row, rows: NumberedRows) -> list[int]:
    """Where in the file each of the table's columns is, and then where new ones go."""
    numbers = set(table.row_numbers)
    body = [header, *(row for number, row in rows if number in numbers)]
    used = sorted({position for row in body for position, cell in enumerate(row) if cell.strip()})
    end = max(len(row) for _, row in rows)
    return [*used, *range(end, end + MOST_NEW_COLUMNS)]


def _edited_workbook(content: bytes, sheet: str, cells: Mapping[tuple[int, int], str | Decimal]) -> bytes:
    from openpyxl import load_workbook

    book, file = load_workbook(io.BytesIO(content), keep_links=False), io.BytesIO()
    for (number, position), value in cells.items():
        cell = book[sheet].cell(number, position + 1, value)
        if isinstance(value, str):
            cell.data_type = "s"
    book.save(file)
    return file.getvalue()
