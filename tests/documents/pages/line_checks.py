"""Checks each printed line of a solution on the tests' own calculator."""

import operator
from decimal import Decimal

from grader.documents.model import Table, Working
from grader.documents.pages.solution import solution_blocks
from grader.formula.maths import Digits
from grader.formula.plain import plain, plain_line
from tests.documents.pages.calculator import SymbolicError, calculate, last_place, split

RELATIONS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}


def rounds_to(value, printed):
    """An exact half may go either way, and a float holds it only to its 16th digit."""
    return abs(value - calculate(printed)) <= 0.5 * last_place(printed) + 1e-15 * abs(value)


def figures(sides):
    """Each side that holds only numbers, with its value."""
    for side in sides:
        try:
            yield side, calculate(side)
        except SymbolicError:
            continue


def check_line(sides, totals):
    """Returns how many calculations were checked."""
    pieces = [split(side, RELATIONS) for side in sides]
    for at, (halves, relations) in enumerate(pieces):
        if relations:
            left, right = (list(figures(each))[-1][1] for each in ([halves[0]], [halves[1], *sides[at + 1 :]]))
            assert RELATIONS[relations[0]](left, right), plain_line(sides)
            return 1
    if not (found := list(figures(sides))):
        return 0
    *calculations, (printed, _) = found
    if plain(sides[0]) in totals:
        calculations.append((sides[0], totals[plain(sides[0])]))
    for _, value in calculations:
        assert rounds_to(value, printed), plain_line(sides)
    formulas = "".join(map(plain, sides[1:-1]))
    assert calculations or "Σ" in formulas or not set("+−·/√") & set(formulas), f"no numbers in {plain_line(sides)}"
    return len(calculations)


def check_listing(table, problem):
    """Returns the printed totals by their symbols."""
    header = [cell[0] for cell in table.header[1:]]
    rows = [[Digits(cell) for cell in cells[1:]] for cells in table.rows]
    roles = {problem.model.quantities[column.role].symbol.replace("_", "") for column in problem.columns}
    for cells in rows:
        data = {name: calculate(cell) for name, cell in zip(header, cells, strict=True) if plain(name) in roles}
        for name, cell in zip(header, cells, strict=True):
            try:
                assert rounds_to(calculate(name, data), cell)
            except SymbolicError:
                assert set(plain(name)) - set("xy²"), "only a column that needs an earlier step goes unchecked"
    exact = "unrounded" not in plain(table.caption)
    for column, total in zip(zip(*rows, strict=True), table.totals[1:], strict=True):
        added = sum(Decimal(cell.text.replace("−", "-")) for cell in column)
        assert abs(added - Decimal(total.replace("−", "-"))) <= (0 if exact else len(column) * last_place(column[0]))
    return {f"Σ{plain(name)}": calculate(Digits(total)) for name, total in zip(header, table.totals[1:], strict=True)}


def check_solution(problem):
    checked, totals = 0, {}
    for block in solution_blocks(problem):
        if isinstance(block, Table) and block.totals and not block.write_in:
            totals |= check_listing(block, problem)
        elif isinstance(block, Working):
            checked += sum(check_line(sides, totals) for sides in block.lines)
    return checked
