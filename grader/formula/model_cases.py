"""The values that a model formula needs: from the complete rows of a table, or as typed for a prediction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import compress
from unicodedata import normalize

import numpy as np

from grader.errors import InputError, suggest
from grader.formula.model_formula import ModelFormula
from grader.formula.model_variable import FACTOR, Call, Column, Place, Values, Variable, column_names
from grader.tables.numbers import is_missing, is_numeric, numeric_column, readings
from grader.tables.table import Table

MOST_LEVELS = 50

Cells = Sequence[str | None]
"""A column's text, with None where the value is missing."""


@dataclass(frozen=True, slots=True)
class LeftOut:
    row: int
    """The row's number in the file, as a spreadsheet shows it."""
    missing: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Cases:
    numbers: Mapping[str, Values]
    """By column name."""
    groups: Mapping[Variable, Values]
    """The level in each row, for each variable that is a category."""
    place: Place


@dataclass(frozen=True, eq=False)
class Sample:
    cases: Cases
    levels: Mapping[Variable, tuple[str, ...]]
    """Those of each category, the baseline first."""
    rows: tuple[int, ...]
    left_out: tuple[LeftOut, ...]


def read_sample(table: Table, formula: ModelFormula, *, exact: bool) -> Sample:
    """The rows that have every value the formula needs, with numbers as Decimals if `exact`, or else as floats."""
    numbers: dict[str, Cells] = {}
    groups: dict[Variable, Cells] = {}
    for variable in (formula.response, *formula.predictors):
        forced = isinstance(variable, Call) and variable.operator == FACTOR
        may_be_text = forced or (isinstance(variable, Column) and variable != formula.response)
        for name in column_names(variable):
            try:
                cells = numbers.get(name) or numeric_column(table, name)
            except InputError:
                if not may_be_text or (not forced and is_numeric(table, name)):
                    raise
                groups[variable] = _words(table, name, checked=not forced)
                continue
            if forced:
                groups[variable] = [cell and _plain(cell) for cell in cells]
            else:
                numbers[name] = cells

    missing: dict[int, dict[str, None]] = {}
    for name, cells in [*numbers.items(), *((column_names(variable)[0], cells) for variable, cells in groups.items())]:
        for index in [index for index, cell in enumerate(cells) if cell is None] if None in cells else ():
            missing.setdefault(index, {})[name] = None
    complete = [index not in missing for index in range(len(table.rows))]
    indices = np.flatnonzero(complete)
    number = Decimal if exact else float
    cases = Cases(
        {name: np.array(list(map(number, compress(cells, complete)))) for name, cells in numbers.items()},  # type: ignore[arg-type]
        {variable: np.array(list(compress(cells, complete)), dtype=object) for variable, cells in groups.items()},
        lambda index: table.place(indices[index]),
    )
    return Sample(
        cases,
        {variable: _levels(table, variable, values) for variable, values in cases.groups.items()},
        tuple(compress(table.row_numbers, complete)),
        tuple(LeftOut(table.row_numbers[index], tuple(missing[index])) for index in sorted(missing)),
    )


def _plain(number: str) -> str:
    """One spelling for each value, so that 4 and 4.0 are the same level."""
    return format(Decimal(number).normalize() + 0, "f")


def _spelling_key(word: str) -> str:
    """The same for spellings that differ only in case, width, spaces or a closing stop. A+ and A- stay apart."""
    return "".join(normalize("NFKC", word).casefold().split()).rstrip(".,;")


def _words(table: Table, name: str, *, checked: bool) -> Cells:
    """A column of categories. If `checked`, what may be a slip of the keyboard is refused."""
    cells = [None if is_missing(cell) else normalize("NFC", cell) for cell in table.column(name)]
    spellings: dict[str, str] = {}
    for cell in filter(None, dict.fromkeys(cells)) if checked else ():
        first = spellings.setdefault(_spelling_key(cell), cell)
        if first != cell:
            fault = f"'{cell}' is also spelled '{first}'. Spell each category one way"
        elif readings(cell):
            fault = f"'{cell}' is a number, but most of the column is text. Correct the column"
        else:
            continue
        raise InputError(
            f"{table.place(cells.index(cell))}, column '{name}': {fault}, "
            f"or write factor({name}) to take the categories as they stand."
        )
    return cells


def _levels(table: Table, variable: Variable, values: Values) -> tuple[str, ...]:
    levels = set(values)
    if len(levels) > MOST_LEVELS:
        name = column_names(variable)[0]
        raise InputError(
            f"{table.source}: column '{name}' has {len(levels)} different categories, such as '{values[0]}', and the "
            f"limit is {MOST_LEVELS}. Write it as plain numbers, or leave it out of the formula."
        )
    if all(readings(level).get(".") == level for level in levels):
        return tuple(sorted(levels, key=Decimal))
    return tuple(sorted(levels, key=lambda level: (level.casefold(), level)))


def typed_case(table: Table, formula: ModelFormula, sample: Sample, at: Mapping[str, str | float]) -> Cases:
    """The one case at which to predict, from a value for each column on the right of the formula."""
    needed = dict.fromkeys(name for variable in formula.predictors for name in column_names(variable))
    given: dict[str, str] = {}
    for typed_name, value in at.items():
        position = table.find(typed_name.strip().strip("`"))
        name = typed_name if position is None else table.header[position]
        if name not in needed:
            raise InputError(f"--at: '{typed_name}' is not a column among the predictors. {suggest(name, needed)}")
        if name in given:
            raise InputError(f"--at: '{name}' is given twice. Give one value for each predictor.")
        given[name] = str(value).strip()
    if absent := [name for name in needed if name not in given]:
        raise InputError(f"--at: there is no value for {', '.join(absent)}. Add --at {absent[0]}=VALUE.")

    numbers = {name: np.array([_typed_number(name, given[name])]) for name in needed if name in sample.cases.numbers}
    groups = {}
    for variable, levels in sample.levels.items():
        name = column_names(variable)[0]
        groups[variable] = np.array([_typed_level(name, given[name], levels)], dtype=object)
    return Cases(numbers, groups, lambda _: "--at")


def _typed_number(name: str, text: str) -> float:
    options = readings(text)
    if not options:
        raise InputError(f"--at: '{text}' is not a number. Give {name} a value such as 12.5.")
    if "," in text and len(set(options.values())) > 1:
        raise InputError(f"--at: {name}={text} has two readings. Write {' or '.join(options.values())}.")
    return float(options.get(".") or options[","])


def _typed_level(name: str, text: str, levels: Sequence[str]) -> str:
    spellings = {_spelling_key(text), _plain(number) if (number := readings(text).get(".")) else text}
    matches = [text] if text in levels else [level for level in levels if _spelling_key(level) in spellings]
    if len(matches) != 1:
        raise InputError(f"--at: '{text}' is not a category of {name}. {suggest(text, levels)}")
    return matches[0]
