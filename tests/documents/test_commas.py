import pytest

from grader.documents.commas import Verbatim, with_commas
from grader.documents.html import write_html
from grader.documents.model import Document, Paragraph, Plot, Preformatted, Question
from grader.documents.pages.cover import Cover
from grader.documents.pages.solution import solution
from grader.documents.pages.worksheet import worksheet
from grader.documents.plot_marks import Points
from grader.documents.plots import draw_plot
from grader.documents.shapes import Label
from grader.formula.markup import parse_markup
from grader.formula.maths import Digits, Matrix
from grader.formula.plain import plain


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is −0.25.", "It is −0,25."),
        ("1.5e-07 and 97.5%", "1,5e-07 and 97,5%"),
        ("(1.2, −3.4)", "(1,2; −3,4)"),
        ("(2, 3)", "(2; 3)"),
        ("at 0.5, 1, 1.5", "at 0,5; 1; 1,5"),
        ("$1,000 or 1.000", "$1\u00a0000 or 1,000"),
        ("1,234,567 and 2,345.6", "1\u00a0234\u00a0567 and 2\u00a0345,6"),
        ("0.5 / 1", "0,5 / 1"),
    ],
)
def test_numbers_in_words_are_converted_once(text, expected):
    assert with_commas(text) == with_commas(with_commas(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1.b1",
        "1_b1",
        "PM2.5",
        "week-1.5.csv",
        "2.5_final.pdf",
        "1.2.2027",
        "In 2020, 15 stores",
        "1,250 kg",
        Verbatim("1.5"),
    ],
)
def test_names_and_marked_text_stay(text):
    assert with_commas(text) == text


def test_mathematics():
    assert plain(with_commas(parse_markup(r"(\frac{1.5}{2}, 3.25)"))) == plain(
        parse_markup(r"(\frac{1.5}{2}; 3.25)")
    ).replace(".", ",")
    assert plain(with_commas((parse_markup("1"), ", ", parse_markup("2.5")))) == "1; 2,5"
    assert plain(with_commas(Matrix(((Digits("1"), Digits("0.5")), (Digits("2"), Digits("3")))))) == "[1; 0,5 | 2; 3]"


def test_ticks_and_results_are_converted_but_commands_and_fields_are_not():
    blocks = (
        Plot((Points((0.1, 0.5), (1.1, 1.5)),), "Two points"),
        Preformatted("qt(0.975, 8)"),
        Preformatted("S  41.33", is_code=False),
        Question("1a", "At 0.05?", "1_b1"),
    )
    plot, command, results, question = Document("Unit 1.2", blocks, decimal_comma=True).blocks
    assert {"0,2", "1,2"} <= {shape.text for shape in draw_plot(plot, 300).shapes if isinstance(shape, Label)}
    assert (command.text, results.text) == ("qt(0.975, 8)", "S  41,33")
    assert question == Question("1a", "At 0,05?", "1_b1")


def test_a_cover_reaches_every_number_but_not_the_instructors_words(houses):
    cover = Cover("Unit 1.2", "Ada", "3.14", instructions="Read section 3.2.", decimal_comma=True)
    page = write_html(solution([houses()], cover))
    assert "<mn>0,10977</mn>" in page
    assert "0.10977" not in page
    assert "Unit 1.2" in page
    assert "3.14" in page
    assert Paragraph("Read section 3.2.") in worksheet([houses()], cover).blocks
