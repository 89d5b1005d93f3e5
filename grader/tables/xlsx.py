"""The cells of an .xlsx workbook, as text."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import cached_property
from typing import Any

from grader.errors import InputError
from grader.tables.cells import NumberedRows, Row, StoredDate, StoredNumber, UncalculatedFormula

MOST_UNPACKED_BYTES = 300_000_000
MOST_CELLS = 5_000_000
ZIP_SIGNATURE = b"PK\x03\x04"
OFFICE_97_SIGNATURE = b"\xd0\xcf\x11\xe0"
# The other methods cannot be stopped at a size limit.
BOUNDED_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|[\\_*].')


class Workbook:
    """Openpyxl gives either formulas or their results, so a workbook with formulas is opened a second time."""

    def __init__(self, content: bytes, source: str) -> None:
        self._content, self._source = content, source
        self._book = book = self._open(results=False)
        self.sheet_names: list[str] = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        self.keywords: str = book.properties.keywords or ""

    def rows(self, sheet_name: str) -> NumberedRows:
        """The rows that hold something, from column A on."""
        with _refusing_damage(self._source):
            rows = {number: _row(cells) for number, cells in self._cells(self._book, sheet_name)}
            if any(isinstance(text, UncalculatedFormula) for row in rows.values() for text in row):
                for number, cells in self._cells(self._results, sheet_name):
                    rows[number] = tuple(map(_result, rows[number], cells))
        return [(number, row) for number, row in rows.items() if row]

    @cached_property
    def _results(self) -> Any:
        return self._open(results=True)

    def _open(self, *, results: bool) -> Any:
        from openpyxl import load_workbook

        return load_workbook(io.BytesIO(self._content), read_only=True, data_only=results, keep_links=False)

    def _cells(self, book: Any, sheet_name: str) -> Iterator[tuple[int, Sequence[Any]]]:
        sheet, spanned = book[sheet_name], 0
        sheet.reset_dimensions()  # Some programs state a size that is too small.
        for number, cells in enumerate(sheet.iter_rows(), 1):
            spanned += len(cells) or 1
            if spanned > MOST_CELLS:
                raise InputError(f"{self._source}: a sheet may span {MOST_CELLS:,} cells. Delete unused ones.")
            if cells:
                yield number, cells


def _row(cells: Sequence[Any]) -> Row:
    end = max((at for at, cell in enumerate(cells, 1) if cell.value is not None), default=0)
    return tuple(map(_text, cells[:end]))


def _result(text: str, calculated: Any) -> str:
    # A formula whose result is the empty text has no value, but has the type `str`.
    has_result = calculated.value is not None or calculated.data_type == "str"
    return _text(calculated) if has_result and isinstance(text, UncalculatedFormula) else text


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":  # An array formula and a data table are objects, and the latter has no text.
        return UncalculatedFormula(value if isinstance(value, str) else getattr(value, "text", "="))
    if isinstance(value, str | bool):
        return str(value).strip()
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return StoredDate(str(value).removesuffix(" 00:00:00"))
    number_format = LITERAL_IN_FORMAT.sub(" ", cell.number_format or "")
    if "%" in number_format:
        return StoredNumber(f"{Decimal(f'{value:.15g}').scaleb(2):f}%")
    if isinstance(value, int):
        # Ids are often stored as numbers and given their leading zeros by a format such as 00000.
        return StoredNumber(str(value).zfill(0 if number_format.strip("0") else len(number_format)))
    return StoredNumber(f"{value:.15g}")


def open_workbook(content: bytes, source: str, most_unpacked_bytes: int = MOST_UNPACKED_BYTES) -> Workbook:
    with _refusing_damage(source):
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if any(part.compress_type not in BOUNDED_COMPRESSION for part in parts):
            raise zipfile.BadZipFile
        if sum(part.file_size for part in parts) > most_unpacked_bytes:
            raise InputError(
                f"{source}: the workbook unpacks to more than {most_unpacked_bytes // 10**6} MB. "
                "Remove its pictures and unused sheets."
            )
        return Workbook(content, source)


@contextmanager
def _refusing_damage(source: str) -> Iterator[None]:
    try:
        # openpyxl warns of each feature that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:  # openpyxl reports damage with many kinds of exception
        raise InputError(
            f"{source}: this is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV."
        ) from error
