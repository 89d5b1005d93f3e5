"""Finding the header among a file's rows, and cutting the table to it."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from grader.errors import InputError
from grader.tables.cells import NumberedRows, Row, name_key
from grader.tables.numbers import is_missing
from grader.tables.table import Dialect, Table

ROWS_SEARCHED = 60
MOST_TITLE_ROWS = 6
# Rules of dashes and code fences are as good as empty.
HAS_CONTENT = re.compile(r"[^\W_]")
TOTAL = re.compile(r"(?:grand )?totals?:?", re.IGNORECASE)
NUMBER_LIKE = re.compile(r"\W*\d[\d\W]*(?:[eE][-+]?\d+)?")


def build_table(rows: NumberedRows, source: str, dialect: Dialect, headings: Collection[str] = ()) -> Table:
    filled = [(number, row) for number, row in rows if any(map(HAS_CONTENT.search, row))]
    if not filled:
        raise InputError(f"{source}: the file is empty.")
    top = [row for _, row in filled[:ROWS_SEARCHED]]
    start = _row_naming(top, headings)
    if start is None:
        start = _header_by_shape(top, [number for number, _ in filled[:ROWS_SEARCHED]])
    header_number, header = filled[start]
    if all(NUMBER_LIKE.fullmatch(cell) for cell in header if cell):
        raise InputError(f"{source}, line {header_number}: the columns have no names. Add a row of names above it.")

    body = [(number, row) for number, row in filled[start + 1 :] if row != header]
    if _ends_with_total(body):
        body.pop()
    if dialect.sheet is None:
        _refuse_long_rows(body, len(header), source, dialect.separator)
    width = max([len(header), *(len(row) for _, row in body)])
    header, *cells = (row + ("",) * (width - len(row)) for row in [header, *(row for _, row in body)])
    used = [position for position in range(width) if header[position] or any(row[position] for row in cells)]
    if len(used) < width:
        header, *cells = (tuple([row[position] for position in used]) for row in [header, *cells])
    preamble = tuple(row for number, row in rows[:header_number] if number < header_number)
    numbers = tuple(number for number, _ in body)
    return Table(source, header, tuple(cells), numbers, replace(dialect, preamble=preamble))


def _row_naming(rows: list[Row], headings: Collection[str]) -> int | None:
    """The first of the rows that hold the most of these headings, if any row holds one."""
    wanted = set(map(name_key, headings))
    if not wanted:
        return None
    found = [len(wanted.intersection(map(name_key, row))) for row in rows]
    return found.index(max(found)) if any(found) else None


def _header_by_shape(rows: list[Row], lines: list[int]) -> int:
    """The first row of words that is as wide as the table, unless a gap sets it apart as a title."""
    widths = [sum(map(bool, row)) for row in rows]
    counts = Counter(widths)
    usual = max(counts, key=lambda width: (counts[width] * width, width))
    numeric = [any(map(NUMBER_LIKE.fullmatch, row)) for row in rows]
    first_full = next(index for index, width in enumerate(widths) if width >= usual)
    for index in range(first_full + 1, min(MOST_TITLE_ROWS, len(rows) - 1)):
        follows_gap = lines[index] - lines[index - 1] > 1
        heads_numbers = not numeric[index] and numeric[index + 1] and lines[index + 1] - lines[index] == 1
        if (
            follows_gap
            and heads_numbers
            and widths[index] >= usual
            and not any(map(is_missing, filter(None, rows[index])))
        ):
            return index
    if not numeric[first_full]:
        return first_full
    # The header leaves a column unnamed, or the first full row belongs to a title.
    words = [index for index, width in enumerate(widths) if not numeric[index] and width >= min(2, usual)]
    above = [index for index in words if index < first_full]
    return above[-1] if above else first_full


def _ends_with_total(body: NumberedRows) -> bool:
    """Whether the last row, and no other, is labelled as the total."""
    labels = (next(filter(None, row)) for _, row in reversed(body))
    return bool(TOTAL.fullmatch(next(labels, ""))) and not any(map(TOTAL.fullmatch, labels))


def _refuse_long_rows(rows: NumberedRows, width: int, source: str, separator: str) -> None:
    for number, row in rows:
        if any(row[width:]):
            raise InputError(
                f"{source}, line {number}: there are {len(row)} cells under {width} headings. "
                f"Put quotation marks around any value that contains {separator!r}, or name the extra column."
            )
