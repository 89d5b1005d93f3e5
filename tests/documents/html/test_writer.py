import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from grader.documents import model as m
from grader.documents.html import write_fragment, write_html
from grader.documents.html.mathml import write_side
from grader.documents.plot_marks import Marker, Points
from grader.formula.markup import parse_markup as tex
from grader.formula.maths import Digits, Fenced, Letter, Sign, Upright, row
from tests.documents import sample_pages

VOID = {"meta", "input", "br", "wbr"}


class Page(HTMLParser):
    """Each element with its attributes and ancestors. An end tag out of order fails."""

    def __init__(self, source):
        super().__init__()
        self.open, self.elements, self.text = [], [], ""
        self.feed(source)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes), tuple(self.open)))
        if tag not in VOID:
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data

    def find(self, *tags):
        return [(attributes, ancestors) for tag, attributes, ancestors in self.elements if tag in tags]


@pytest.mark.parametrize("name", ["worksheet", "solution", "feedback", "gallery"])
def test_a_page_is_self_contained_and_labelled(name):
    source = write_html(getattr(sample_pages, name)())
    page = Page(source)
    assert not re.search(r"src=|href=|url\(|@import|<script", source)
    assert [len(page.find(tag)) for tag in ("h1", "main", "header", "footer")] == [1] * 4
    assert all("label" in ancestors for _, ancestors in page.find("input", "textarea"))
    assert all(attributes["scope"] for attributes, _ in page.find("th"))
    assert all(svg.get("aria-label") or svg["aria-hidden"] for svg, _ in page.find("svg"))


def test_users_text_stays_text_in_every_place():
    def document(text):
        maths = row(Digits(text), Upright(text), Sign(text), Fenced(Letter("x"), text, text))
        prose = (text, maths.items[0])
        marks = (Points((1,), (1,), (text,), name=text), Marker("x", 1, text), Marker("y", 1, text))
        plot = m.Plot(marks, text, caption=prose, x_label=text, y_label=text, x_ticks=((1, text),))
        blocks = (
            m.Heading(prose, aside=text),
            m.Bullets((prose,)),
            m.Preformatted(text),
            m.Working(text, prose, (maths.items,), prose, prose),
            m.Table((prose,), ((prose,),), caption=prose, totals=(prose,)),
            m.Question(text, prose, text, symbol=maths.items[1], points=text),
            m.Question(text, prose, text, options=(prose,)),
            m.Panel("wrong", prose, (m.Paragraph(prose),), text),
            m.Score(text, 1, prose),
            m.PlotGrid((plot, text), 2, prose),
        )
        settings = dict.fromkeys(("subtitle", "recipient", "recipient_id", "footer", "identity"), text)
        return Page(write_html(m.Document(text, blocks, **settings)))

    def structure(page):
        return [(tag, list(attributes)) for tag, attributes, _ in page.elements]

    markup = "\"'><i x=1>&amp;{{ 7 }}"
    marked_up, ordinary = document(markup), document("Z" * len(markup))
    assert structure(marked_up) == structure(ordinary)
    assert marked_up.text.replace("\u00a0", " ") == ordinary.text.replace("Z" * len(markup), markup)


def test_no_heading_level_is_skipped():
    blocks = (m.Heading("a", 2), m.Heading("b"), m.Heading("c", 2))
    assert re.findall(r"<h(\d)", write_fragment(blocks)) == ["2", "2", "3"]
    assert re.findall(r"<h(\d)", write_fragment(blocks, heading_level=4)) == ["4", "4", "5"]


@pytest.mark.parametrize("count", range(1, 6))
@pytest.mark.parametrize("emphasise", [True, False])
def test_every_side_is_written_once_between_equals_signs(count, emphasise):
    sides = tuple(Digits(str(at)) for at in range(count))
    text = Page(write_fragment([m.Working(lines=(sides,), emphasise_result=emphasise)])).text
    assert "".join(text.split()) == "=".join(map(str, range(count)))


def test_a_choice_submits_its_letter():
    page = Page(write_fragment([m.Question("1", "Which?", "1_pick", options=("x", "y"), several=True)]))
    assert [tuple(box.values()) for box, _ in page.find("input")] == [("checkbox", "1_pick", letter) for letter in "AB"]


def test_mathml_has_the_shape_of_the_formula():
    def shape(element):
        return (element.tag, *map(shape, element)) if len(element) else element.text

    written = ElementTree.fromstring(write_side(tex(r"\frac{\bar{x}}{\sqrt{SS_1^2}}")))
    assert shape(written[0]) == ("mfrac", ("mover", "x", "¯"), ("msqrt", ("msubsup", ("mrow", "S", "S"), "1", "2")))
