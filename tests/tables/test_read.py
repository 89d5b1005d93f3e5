import codecs
import datetime
import io
import random
import zipfile

import openpyxl
import pytest

from grader.errors import InputError
from grader.tables.read import parse_table, read_table
from grader.tables.xlsx import open_workbook

CLEAN = "town,price\nOrléans,12\nNîmes,34\n"


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.replace(",", separator).encode() for separator in (",", ";", "\t", "|", ", ")),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        *(CLEAN.replace("\n", ending).encode() for ending in ("\r\n", "\r", "\n\n", ",,\n")),
        ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
        ("House prices, by town\n\n" + CLEAN.replace(",", ";")).encode(),
        ("Prices,\nExported,2024\n,\n" + CLEAN).encode(),
        ("Source,Town hall\n\n" + CLEAN).encode(),
        (CLEAN + "Total,46\n").encode(),
        f"```\n{CLEAN}```\n".encode(),
        "town,price\nOrléans,12\ntown,price\nNîmes,34".encode(),
        ",town,,price\n,Orléans,,12\n,Nîmes,,34".encode(),
        saved(
            workbook(
                [["Read me"]], [["Prices"], [], [None, "town", "price"], [None, "Orléans", 12], [None, "Nîmes", 34]]
            )
        ),
    ],
)
def test_every_way_of_saving_gives_the_same_table(content):
    table = parse_table(content, "t")
    assert (table.header, table.rows) == (("town", "price"), (("Orléans", "12"), ("Nîmes", "34")))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ("José Muñoz", "Zoë Müller")),
        ("cp1251", ("Иван Петров", "Ольга Смирнова")),
        ("gb18030", ("王小明", "李华")),
        ("big5", ("王小明", "陳美麗")),
        ("cp932", ("山田太郎", "さくら")),
        ("cp949", ("김민준", "이서연")),
    ],
)
def test_a_roster_in_a_code_page_keeps_its_names(encoding, names):
    assert parse_table("id,name\n1,{}\n2,{}\n".format(*names).encode(encoding), "t").column("name") == names


def test_valid_utf8_is_never_taken_for_another_encoding():
    draw = random.Random(1)
    for _ in range(150):
        word = "a" + "".join(draw.choices("−±²€éüñŁЖя王ク낑👩✅ab1", k=draw.randint(1, 12)))
        assert parse_table(f"id,name\n1,{word}\n".encode(), "t").rows == (("1", word),)


def test_rows_are_numbered_as_in_an_editor():
    table = parse_table(b'sep=,\nTitle\n\nx,note\n1,"two\nlines"\n\n2,b\n', "t.csv")
    assert table.row_numbers == (5, 8)
    assert table.place(1) == "t.csv, line 8"


def test_the_dialect_is_kept():
    dialect = parse_table(codecs.BOM_UTF8 + b"Marks\r\n\r\nx;y\r\n1;2\r\n", "t").dialect
    assert (dialect.bom, dialect.separator, dialect.line_ending) == (True, ";", "\r\n")
    assert dialect.preamble == (("Marks",), ())


def test_an_unnamed_column_does_not_hide_the_header():
    assert parse_table(b'"","x","y"\n"1",5,6\n"2",7,8\n', "t").header == ("", "x", "y")


def test_spaces_separate_numbers_but_not_names():
    assert parse_table(b"x  y\n1  2.5\n3  4\n", "t").rows == (("1", "2.5"), ("3", "4"))
    assert parse_table(b"name\nAnn Lee\nBo Chen\n", "t").rows == (("Ann Lee",), ("Bo Chen",))


def test_columns_are_found_in_any_case_and_the_exact_name_wins():
    table = parse_table(b"Sale Price,x,X\n1,2,3\n", "t")
    assert [table.position(name) for name in ("sale_price", "x", "X")] == [0, 1, 2]
    with pytest.raises(InputError, match="Did you mean 'Sale Price'"):
        table.column("sale prise")


def test_workbook_cells_read_as_they_are_shown():
    book = workbook([list("abcde"), [7, 0.256, 0.1 + 0.2, datetime.date(2024, 3, 5), "=A2*2"]])
    book.active["A2"].number_format, book.active["B2"].number_format = "0000", "0%"
    assert parse_table(saved(book), "t").rows == (("0007", "25.6%", "0.3", "2024-03-05", "=A2*2"),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"1,2\n3,4\n", "line 1: the columns have no names"),
        (b"x,y\n1,2\n3,4,5\n6,7\n", "line 3: there are 3 cells under 2 headings"),
        (b'x,y\n1,"2\n3,4\n', "line 2: a quotation mark"),
        (b"\x00\x01\x02\xff", "not a text file"),
        (b"\xd0\xcf\x11\xe0rest", r"old \.xls"),
        (b"PK\x03\x04broken", "damaged"),
    ],
)
def test_bad_files_are_refused_with_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        parse_table(content, "t")


def with_sheet(rows):
    """A workbook whose sheet has this XML, and says that it has only one cell."""
    original, file = zipfile.ZipFile(io.BytesIO(saved(workbook([["x"]])))), io.BytesIO()
    sheet = (
        '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        f'<dimension ref="A1"/><sheetData>{rows}</sheetData></worksheet>'
    )
    with zipfile.ZipFile(file, "w") as archive:
        for name in original.namelist():
            archive.writestr(name, sheet if name.endswith("sheet1.xml") else original.read(name))
    return open_workbook(file.getvalue(), "t")


def test_a_formula_reads_as_its_result_where_that_was_saved():
    book = with_sheet(
        '<row r="3"><c r="B3"><f t="shared" si="0" ref="B3:C3">A1+2</f><v>2</v></c>'
        '<c r="C3"><f t="shared" si="0"/></c><c r="D3" t="str"><f>""</f><v></v></c>'
        '<c r="E3"><f t="array" ref="E3">SUM(A1:A2)</f></c><c r="F3" t="e"><f>1/0</f><v>#DIV/0!</v></c>'
        '<c r="G3"><v>0.5</v></c><c r="H3" s="0"/></row>'
    )
    assert book.rows("Sheet") == [(3, ("", "2", "=B1+2", "", "=SUM(A1:A2)", "#DIV/0!", "0.5"))]


@pytest.mark.parametrize("rows", ['<row r="4000000000"/>', '<row><c r="XFD1"/></row>' * 2])
def test_a_sheet_that_spans_too_much_is_refused(rows, monkeypatch):
    monkeypatch.setattr("grader.tables.xlsx.MOST_CELLS", 20_000)
    with pytest.raises(InputError, match="may span 20,000 cells"):
        with_sheet(rows).rows("Sheet")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: the file cannot be opened"):
        read_table(tmp_path / "gone.csv")


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    file = io.BytesIO(saved(workbook([["x"]])))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/large", bytes(2_000_000))
    with pytest.raises(InputError, match="more than 1 MB"):
        open_workbook(file.getvalue(), "t", most_unpacked_bytes=1_000_000)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ("Begoña Ordóñez", "Amélie Favre")),
        ("cp1252", ("Sofía Smith",)),
        ("cp1252", ("Seán O’Brien", "Guðrún Þórsdóttir")),
        ("cp1254", ("Ayşe Yılmaz", "Çağrı Doğan")),
        ("cp1251", ("Дарья Смирнова",)),
        ("gb18030", ("赵丽娜", "孙建国")),
        ("cp932", ("渡辺さくら", "伊藤健太")),
        ("cp949", ("강하늘", "윤지호")),
    ],
)
def test_a_few_names_in_a_windows_code_page(encoding, names):
    text = "id,name\r\n" + "".join(f"{number},{name}\r\n" for number, name in enumerate(names))
    assert parse_table(text.encode(encoding), "t").column("name") == names
