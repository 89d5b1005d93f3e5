"""Reading a column of numbers, in whichever convention the table was written."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from typing import TypeVar

from grader.errors import InputError
from grader.tables.cells import Row, StoredNumber
from grader.tables.table import Table

MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", ".", "-", "–", "—", "?"})
MOST_NUMBER_CHARACTERS = 100
LARGEST_EXPONENT = 300
SAMPLE_SIZE = 1_000

Item = TypeVar("Item")

# Numbers that need no work, for each decimal mark and for none.
PLAIN = {
    mark: re.compile(r"-?(?:0|[1-9][0-9]{0,30})" + (f"(?:[{mark}][0-9]{{1,30}})?" if mark else ""))
    for mark in (".", ",", None)
}
SHAPE = str.maketrans("23456789", "11111111")
SPELLINGS = str.maketrans("−–‐‑－＋，．％’\u00a0\u202f\u2009０１２３４５６７８９", "-----+,.%'   0123456789")
CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|kr\.?|zł)"
POINT_CURRENCY = re.compile(r"^\W*[$£]")
WRITTEN = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{CURRENCY})? ?(?P<inner_sign>-?)(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?[.,]?)"
    rf"(?:[eE](?P<exponent>[-+]?[0-9]{{1,3}}))? ?(?P<after>{CURRENCY}|%)?"
)
DIGITS = {
    mark: re.compile(
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<group>[{group}' ])(?:[0-9]{{2,3}}(?P=group))*[0-9]{{3}})"
        rf"(?:[{mark}](?P<fraction>[0-9]*))?"
    )
    for mark, group in (".,", ",.")
}


def is_missing(cell: str) -> bool:
    return cell.casefold() in MISSING


def is_numeric(table: Table, name: str) -> bool:
    """Whether most of a column's values are numbers. One mistyped number does not make a column text."""
    cells = _sample([cell for cell in table.column(name) if not is_missing(cell)])
    return bool(cells) and 2 * sum(1 for cell in cells if readings(cell)) >= len(cells)


def numeric_column(table: Table, name: str) -> tuple[str | None, ...]:
    """Each row's number as plain decimal text (-1234.50), with the digits as written, or None where it is missing."""
    cells = table.column(name)
    if plain := _all_plain(cells):
        return plain
    mark = _decimal_mark(table, cells)
    is_plain = PLAIN[mark].fullmatch
    numbers: list[str | None] = []
    for index, cell in enumerate(cells):
        if is_plain(cell):
            numbers.append(str(cell).replace(",", "."))
        elif is_missing(cell):
            numbers.append(None)
        else:
            options = readings(cell)
            if mark not in options and len(set(options.values())) != 1:
                raise InputError(f"{table.place(index)}, column '{name}': {_fault(cell, options)}")
            numbers.append(options.get(mark or "") or next(iter(options.values())))
    _refuse_mixed_percentages(table, name, cells)
    return tuple(numbers)


def readings(cell: str) -> dict[str, str]:
    """A cell's value as plain decimal text, under each decimal mark with which it is a number."""
    if isinstance(cell, StoredNumber):
        return dict.fromkeys(DIGITS, format(Decimal(cell.removesuffix("%")), "f"))
    text = cell if cell.isascii() else cell.translate(SPELLINGS)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    written = WRITTEN.fullmatch(text) if len(text) <= MOST_NUMBER_CHARACTERS else None
    if (
        not written
        or (written["sign"] and written["inner_sign"])
        or abs(int(written["exponent"] or 0)) > LARGEST_EXPONENT
    ):
        return {}
    sign = "-" if "-" in (written["sign"], written["inner_sign"]) else ""
    found = {}
    for mark, pattern in DIGITS.items():
        if digits := pattern.fullmatch(written["digits"]):
            if digits["group"] and written["exponent"]:
                continue
            whole = digits["whole"].replace(digits["group"], "") if digits["group"] else digits["whole"]
            number = sign + (whole.lstrip("0") or "0") + (f".{digits['fraction']}" if digits["fraction"] else "")
            found[mark] = format(Decimal(f"{number}e{written['exponent']}"), "f") if written["exponent"] else number
    return found


def _all_plain(cells: Row) -> Row | None:
    """Most large columns are plain whole numbers, or plain decimals of which some can only have a point."""
    number, lines = PLAIN["." if _shown_marks(_sample(cells)) == {"."} else None].pattern, "\n".join(cells)
    is_plain = lines.count("\n") < len(cells) and re.fullmatch(rf"{number}(?:\n{number})*+", lines)
    return tuple(lines.split("\n")) if is_plain else None


def _decimal_mark(table: Table, cells: Row) -> str | None:
    """The mark that the column's unambiguous numbers show; failing that the table's; failing that its separator's."""
    shown = _shown_marks(cells) or _shown_marks(chain.from_iterable(_sample(table.rows)))
    # Where commas separate cells, 1.234 has a decimal point, but a quoted "1,234" could come from either convention.
    if not shown and table.dialect.sheet is None and table.dialect.separator in ", ":
        return None if any("," in cell and not POINT_CURRENCY.search(cell) for cell in cells) else "."
    return shown.pop() if len(shown) == 1 else None


def _shown_marks(cells: Iterable[str]) -> set[str]:
    shown: set[str] = set()
    # Cells that differ only in which non-zero digits they hold show the same mark.
    for shape in {cell.translate(SHAPE) for cell in cells if type(cell) is str and ("." in cell or "," in cell)}:
        if len(options := readings(shape)) == 1:
            shown.update(options)
    return shown


def _sample(items: Sequence[Item]) -> Sequence[Item]:
    return items[:: len(items) // SAMPLE_SIZE + 1]


def _fault(cell: str, options: dict[str, str]) -> str:
    if not options:
        return (
            f"'{cell[:MOST_NUMBER_CHARACTERS]}' is not a number. Correct it, or leave the cell empty if it is missing."
        )
    small, large = sorted(options.values(), key=lambda number: abs(Decimal(number)))
    return (
        f"'{cell}' could mean {small} or {large}, and the other numbers do not settle which. "
        f"Write it as {large} or {small}0, or save the table as .xlsx with the cells stored as numbers."
    )


def _refuse_mixed_percentages(table: Table, name: str, cells: Row) -> None:
    percentage = next((cell for cell in cells if cell.endswith("%")), None)
    for index, cell in enumerate(cells if percentage else ()):
        if not cell.endswith("%") and not is_missing(cell):
            raise InputError(
                f"{table.place(index)}, column '{name}': '{cell}' has no % sign, but '{percentage}' has. "
                "Write the whole column one way."
            )
