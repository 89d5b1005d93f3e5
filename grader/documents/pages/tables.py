"""Declared tables as blocks."""

from functools import lru_cache

import numpy as np

from grader.documents.model import Block, Preformatted, Table, Text, Working, as_prose
from grader.documents.pages.printouts import printout_block
from grader.formula.expression import Apply, inputs, parse, walk
from grader.formula.maths import Digits, Fraction, Maths, Matrix, Upright, row
from grader.formula.plain import plain
from grader.formula.printing import write_number
from grader.stats.distributions import Numbers
from grader.steps.digits import column_decimals, shown, signed
from grader.steps.model import Model
from grader.steps.problem import Problem
from grader.steps.tables import Commands, DataMatrix, Factor, Grid, Listing, Matrices, Printout, TableExhibit
from grader.steps.wording import in_symbols, maths, say, value_text

_MOST_ROWS_TO_FILL_IN = 25
"""Nobody fills in a longer table with a pen, so a worksheet prints only its data."""
_FIRST_ROWS = 5
_MOST_MATRIX_ROWS = 12


def table_block(table: TableExhibit, problem: Problem, caption: Text, worked: bool) -> Block:
    match table:
        case Grid():
            return _grid(table, problem, caption, worked)
        case Listing():
            return _listing(table, problem, caption, worked)
        case Matrices():
            return _matrices(table, problem, caption, worked)
        case Printout():
            return printout_block(table, problem, worked)
        case Commands():
            commands = plain(say(table.text, problem)).replace("−", "-")
            return Preformatted(f"{plain(caption)}\n\n{commands}")
    raise TypeError(f"{table} has no block")


def _hole(name: str, problem: Problem, worked: bool) -> str:
    if worked or name in problem.given:
        return signed(value_text(name, problem))
    return f"({problem.asked[name].label})" if name in problem.asked else ""


def _matrices(matrices: Matrices, problem: Problem, caption: Text, worked: bool) -> Working:
    def cell(text: str) -> Maths:
        before, is_hole, name = text.partition("?")
        if not is_hole:
            return maths(text, problem)
        if worked or name in problem.given:
            value = write_number(value_text(name, problem))
        else:
            value = Upright(_hole(name, problem, worked) or "…")
        return Fraction(Digits("1"), value) if before else value

    def factor(each: Factor) -> Maths:
        if isinstance(each, DataMatrix):
            return _data_matrix(each, problem)
        return cell(each) if isinstance(each, str) else Matrix(tuple(tuple(map(cell, cells)) for cells in each))

    lines = tuple(tuple(row(*map(factor, side)) for side in line) for line in matrices.lines)
    return Working("", caption, lines, emphasise_result=False, quiet=True)


def _data_matrix(matrix: DataMatrix, problem: Problem) -> Matrix:
    data = {column.role: column.values for column in problem.columns}
    count = len(problem.columns[0].values)
    columns = [data.get(formula) or [shown(value) for value in _column(formula, problem)] for formula in matrix.columns]
    rows = [tuple(map(write_number, cells)) for cells in zip(*columns, strict=True)]
    if count > _MOST_MATRIX_ROWS:
        rows[_FIRST_ROWS:-1] = [(Upright("…"),) * len(columns)]
    return Matrix(tuple(rows))


def _column(formula: str, problem: Problem) -> Numbers:
    """A formula that reads no column has the same value in every row."""
    values = problem.key.of(parse(formula))
    return values if np.ndim(values) else np.full(len(problem.columns[0].values), values)


def _grid(grid: Grid, problem: Problem, caption: Text, worked: bool) -> Table:
    def cell(wording: str) -> Text:
        return _hole(wording[1:], problem, worked) if wording.startswith("?") else say(wording, problem)

    return Table(
        tuple(say(heading, problem) for heading in grid.header),
        tuple(tuple(map(cell, row)) for row in grid.rows),
        caption=caption,
        align="".join(
            "r" if any(each.startswith("?") for each in column) else "l" for column in zip(*grid.rows, strict=True)
        ),
        row_headers=not any(row[0].startswith("?") for row in grid.rows),
        write_in=not worked and not problem.given.keys() >= set(grid.formulas),
    )


def _listing(listing: Listing, problem: Problem, caption: Text, worked: bool) -> Table:
    data = {column.role: column.values for column in problem.columns}
    count = len(problem.columns[0].values)
    formulas = [each for each in listing.columns if worked or each in data or count <= _MOST_ROWS_TO_FILL_IN]
    write_in = not worked and any(formula not in data for formula in formulas)
    columns, totals, rounded = [tuple(map(str, range(1, count + 1)))], ["Sum"], False
    for formula in formulas:
        cells, total = data.get(formula, ("",) * count), ""
        if worked:
            values = _column(formula, problem)
            decimals, exact = column_decimals(values.tolist(), raw=_is_raw(formula, problem.model))
            style = f"z.{decimals}f"
            cells = data.get(formula) or tuple([format(value, style) for value in values.tolist()])
            total, rounded = format(values.sum(), style), rounded or not exact
        columns.append(tuple(map(signed, cells)))
        totals.append(signed(total))
    if len(formulas) < len(listing.columns):
        caption = "The data"
    elif rounded and listing.totals:
        caption = (*caption, " (the sums are of the unrounded values)")
    rows = tuple(zip(*columns, strict=True))
    if problem.is_for_software:
        rows = (*rows[:_FIRST_ROWS], ("…",) * len(columns))
        caption = (*as_prose(caption), f": the first {_FIRST_ROWS} rows. The workbook has all the data.")
    return Table(
        ("Row", *((in_symbols(parse(formula), problem, times=""),) for formula in formulas)),
        rows,
        caption=caption,
        totals=tuple(totals) if listing.totals and (worked or write_in) else (),
        align="r" * len(columns),
        row_headers=True,
        write_in=write_in,
        fold=not write_in and len(rows) == count and (count > _MOST_ROWS_TO_FILL_IN or not listing.totals),
    )


@lru_cache(maxsize=1024)
def _is_raw(formula: str, model: Model) -> bool:
    """Whether it only multiplies the data, so that its digits come to an end."""
    operators = {node.operator for node in walk(parse(formula)) if isinstance(node, Apply)}
    return operators <= {"*", "**"} and model.given >= set(inputs(parse(formula)))
