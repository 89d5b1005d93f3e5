import random
from decimal import Decimal

import pytest

from grader.errors import InputError
from grader.tables.cells import StoredNumber
from grader.tables.numbers import is_numeric, numeric_column
from grader.tables.read import parse_table
from grader.tables.table import Dialect, Table


def table(cells, separator=";", other="1"):
    rows = tuple((cell, other) for cell in cells)
    return Table("t.csv", ("x", "other"), rows, tuple(range(2, len(rows) + 2)), Dialect(separator=separator))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,50", "-2", ""], ("1.50", "-2", None)),
        (["1.234", "2.5"], ("1.234", "2.5")),
        (["1.234", "2,5"], ("1234", "2.5")),
        (["1,234", "1,234,567"], ("1234", "1234567")),
        (["1.234,5", "1 234,5", "1\u202f234,5", "1'234,5"], ("1234.5",) * 4),
        (["$1,200.50", "-$3", "$-3", "(4.5)", "12 €"], ("1200.50", "-3", "-3", "-4.5", "12")),
        (["−0.5", "+.5", "007", "5."], ("-0.5", "0.5", "7", "5")),
        (["1.5E-3", "2e2"], ("0.0015", "200")),
        (["12%", "7.5 %", "NA"], ("12", "7.5", None)),
        ([StoredNumber("3.329"), StoredNumber("1e-05"), "2,5"], ("3.329", "0.00001", "2.5")),
    ],
)
def test_numbers_become_plain_decimal_text(cells, expected):
    assert numeric_column(table(cells), "X") == expected


def test_an_ambiguous_column_takes_the_convention_of_its_table():
    assert numeric_column(table(["1.234"], other="0,5"), "x") == ("1234",)
    assert numeric_column(table(["1.234"], other="0.5"), "x") == ("1.234",)
    assert numeric_column(table(["1.234"], ","), "x") == ("1.234",)
    assert numeric_column(table(["$1,234"], ","), "x") == ("1234",)


@pytest.mark.parametrize(
    ("cells", "separator", "message"),
    [
        (["1", "1.234"], ";", "line 3, column 'x': '1.234' could mean 1.234 or 1234"),
        (["1,234"], ",", "could mean 1.234 or 1234"),
        (["1,5", "2.5", "1,234"], ";", "line 4.*could mean"),
        *(([cell], ";", "is not a number") for cell in ("1O", "inf", "1,2,3", "--1", "1e999", "3 4", "#DIV/0!")),
        (["12%", "0.5"], ";", "line 3.*no % sign"),
    ],
)
def test_doubtful_values_are_refused_by_line(cells, separator, message):
    with pytest.raises(InputError, match=message):
        numeric_column(table(cells, separator), "x")


def test_one_slip_does_not_make_a_column_text():
    assert is_numeric(table(["1", "2,5", "3O", "", ""]), "x")
    assert not is_numeric(table(["north", "south", "3"]), "x")
    assert not is_numeric(table([""]), "x")


@pytest.mark.parametrize("marks", [",.", ".,", " ,", "'."])
def test_grouped_numbers_keep_their_values(marks):
    draw = random.Random(marks)
    values = [Decimal(draw.randint(-(10**9), 10**9)).scaleb(-draw.randint(0, 4)) for _ in range(300)]
    cells = [f"{value:,f}".translate(str.maketrans(",.", marks)) for value in values]
    assert numeric_column(table(cells), "x") == tuple(f"{value:f}" for value in values)


def test_a_cell_of_two_lines_is_not_two_numbers():
    with pytest.raises(InputError, match="line 3, column 'x'"):
        numeric_column(parse_table(b'x,y\n1,1\n"2\n3",2\n', "t"), "x")
