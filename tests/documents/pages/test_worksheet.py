import io
import re
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from pypdf import PdfReader

from grader.documents.html import write_html
from grader.documents.model import Question, Table
from grader.documents.pages.answer_workbook import answer_workbook, workbook_content
from grader.documents.pages.lookup_tables import lookup_tables
from grader.documents.pages.statement import columns_to_calculate_from
from grader.documents.pages.worksheet import worksheet, worksheet_blocks
from grader.documents.pdf import write_pdf
from grader.formula.expression import inputs
from grader.formula.plain import plain
from grader.steps.quantity import Kind
from grader.variants.drawing import draw_problems
from grader.variants.exercise import exercise_ids
from grader.variants.recipe import prepare
from grader.variants.spec import ProblemSpec
from tests.documents.pages.papers import COVER, answers_among, few_parts, numbers_in, with_other_key, words
from tests.problems import drawn, of_every_form

SEED = "secret-seed"
every_exercise = pytest.mark.parametrize("exercise", exercise_ids())


def some_problems(exercise):
    return [each for at, whole in enumerate(of_every_form(exercise, 5)) for each in (whole, few_parts(whole, at))]


@every_exercise
def test_a_worksheet_is_the_same_whatever_the_answers_are(exercise):
    for problem in some_problems(exercise):
        assert worksheet_blocks(with_other_key(problem)) == worksheet_blocks(problem)


@every_exercise
def test_no_file_for_a_student_holds_an_answer_or_the_seed(exercise):
    (problem,) = draw_problems([prepare(ProblemSpec(exercise=exercise))], SEED, "0")
    document = worksheet([problem], COVER)
    pdf, page = write_pdf(document), write_html(document)
    reader = PdfReader(io.BytesIO(pdf))
    fields = reader.get_fields()
    book = zipfile.ZipFile(io.BytesIO(answer_workbook([problem], COVER)))
    sheets = [book.read(name).decode() for name in book.namelist()]
    cells = [cell for sheet in sheets for cell in re.findall(r"<(?:v|t|f)\b[^>]*>([^<]*)", sheet)]
    texts = {
        "pages": " ".join(each.extract_text() for each in reader.pages),
        "fields": " ".join(
            str(field.get(entry, "")) for field in fields.values() for entry in ("/T", "/TU", "/V", "/DV")
        ),
        "metadata": " ".join(value for name, value in reader.metadata.items() if "Date" not in name),
        "html": re.sub(r"<style.*?</style>|<svg.*?</svg>", "", page, flags=re.DOTALL),
        "workbook": " ".join(cells),
    }
    in_tables = {float(text) for text in numbers_in(words(lookup_tables([problem])))}
    for where, text in texts.items():
        assert not answers_among({each for each in numbers_in(text) if float(each) not in in_tables}, problem), where
    assert not any(SEED in text for text in (*texts.values(), *sheets, page, pdf.decode("latin-1")))
    assert {name for name, field in fields.items() if not field.get("/V")} == {
        part.id.replace(".", "_") for part in problem.parts
    }
    assert not any('state="hidden"' in sheet for sheet in sheets)


def test_the_search_for_answers_finds_one_that_is_there():
    problem = drawn("simple-regression")
    leaky = replace(problem, story=problem.story + " The slope is [=b1].")
    assert "b1" in answers_among(numbers_in(words(worksheet([leaky], COVER))), leaky)
    assert worksheet_blocks(with_other_key(leaky)) != worksheet_blocks(leaky)


@every_exercise
def test_the_sheet_and_the_workbook_state_everything_that_the_parts_need(exercise):
    for whole in some_problems(exercise):
        for problem in (whole, replace(whole, shows=(), story="A story with no numbers.")):
            model = problem.model
            needed = {name for step in model.steps_to(problem.asked) for name in inputs(model.method[step])}
            stated = {name for name in needed if model.quantities[name].kind is not Kind.FACT}
            texts = [text for name, text in problem.given.items() if name in stated]
            roles = columns_to_calculate_from(problem)
            data = [text for column in problem.columns if column.role in roles for text in column.values]
            printed = texts if problem.is_for_software else texts + data
            assert numbers_in(" ".join(printed)) <= numbers_in(words(worksheet_blocks(problem)))
            assert numbers_in(" ".join(texts + data)) <= numbers_in(words(workbook_content([problem], COVER)))
            if not problem.shows:
                assert needed & {column.role for column in problem.columns} <= set(roles)


@every_exercise
def test_the_tables_hold_every_critical_value_of_the_key(exercise):
    for problem in some_problems(exercise):
        entries = numbers_in(words(lookup_tables([problem])))
        for name in problem.model.steps_to(problem.asked):
            if problem.model.quantities[name].kind is Kind.CRITICAL:
                assert f"{abs(problem.key[name]):.3f}" in entries


def test_table_rows_agree_with_printed_tables():
    t, f = lookup_tables([drawn("simple-regression")])
    assert ("8", "1.397", "1.860", "2.306", "2.896", "3.355") in t.rows
    assert t.rows[-1][1:] == ("1.282", "1.645", "1.960", "2.326", "2.576")
    assert f.header[2:] == ("0.1", "0.05", "0.025", "0.01", "0.005", "0.001")
    assert ("2", "10", "2.924", "4.103", "5.456", "7.559", "9.427", "14.905") in f.rows


def test_tables_do_not_point_to_the_row_and_have_the_problems_own_alpha():
    tables = [lookup_tables([drawn("simple-regression", n=n, alpha=0.04, ask=("t_decision",))]) for n in (9, 12, 14)]
    assert tables[0] == tables[1] == tables[2]
    assert {"0.04", "0.02"} <= set(tables[0][0].header)
    assert not lookup_tables([drawn("simple-regression", ask=("b1",))])


def test_holes_in_a_grid_carry_their_part_labels():
    problem = drawn("anova-table")
    grid = next(block for block in worksheet_blocks(problem) if isinstance(block, Table))
    assert grid.rows[0][2] == f"({problem.asked['df_regression'].label})"


def test_long_data_is_folded_and_has_no_columns_to_fill():
    table = next(each for each in worksheet_blocks(drawn("correlation", n=60, ask=("r",))) if isinstance(each, Table))
    assert table.fold
    assert [plain(cell) for cell in table.header] == ["Row", "x", "y"]


def test_only_a_nameless_sheet_asks_for_a_name():
    problems = [drawn("correlation")]
    assert worksheet(problems, replace(COVER, name="")).blocks[0] == Question("", "Your name", "", wide=True)
    assert "Your name" not in words(worksheet(problems, COVER))


def test_an_entry_of_a_matrix_is_asked_without_the_sum_that_it_is():
    assert "Σ" not in words(worksheet_blocks(drawn("matrix-form", form="inverse")))


def test_a_written_answer_has_room_in_the_workbook():
    problem = drawn("simple-regression", ask=("b1", "t_conclusion"), written=("t_conclusion",))
    sheet = openpyxl.load_workbook(io.BytesIO(answer_workbook([problem], COVER)))["Answers"]
    assert [sheet.row_dimensions[row].height >= 100 for row in (2, 3)] == [False, True]


def test_a_p_value_that_is_printed_is_not_asked_for_from_a_table():
    assert "bounds that the table" not in words(worksheet([drawn("software-output", form="excel")], COVER))
    assert "bounds that the table" in words(worksheet([drawn("anova-table")], COVER))
