import io
import random
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader, PdfWriter

from grader.documents import model as m
from grader.documents.pdf import printed, write_pack, write_pdf
from grader.formula.markup import parse_markup as tex
from tests.documents import sample_pages

SAMPLES = [sample_pages.worksheet, sample_pages.solution, sample_pages.feedback, sample_pages.gallery]


def read(document):
    return PdfReader(io.BytesIO(write_pdf(document)), strict=True)


def page_texts(*blocks, **settings):
    return [page.extract_text() for page in read(m.Document("Title", blocks, **settings)).pages]


def text_of(*blocks, **settings):
    return "".join("".join(page_texts(*blocks, **settings)).split())


def text_origins(page):
    origins = []
    page.extract_text(visitor_operand_before=lambda op, _, cm, tm: origins.append(cm[4:]) if op == b"Tj" else None)
    return origins


def assert_within_margins(reader):
    for page in reader.pages:
        for x, y in text_origins(page):
            assert 50 < x < page.mediabox.width - 50
            assert 30 < y < page.mediabox.height - 45


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
@pytest.mark.parametrize("sample", SAMPLES)
def test_pages_are_numbered_and_keep_their_margins(sample, paper, size):
    reader = read(sample(paper=paper))
    assert_within_margins(reader)
    for number, page in enumerate(reader.pages, 1):
        assert (round(page.mediabox.width), round(page.mediabox.height)) == size
        assert f"Page {number} of {len(reader.pages)}" in page.extract_text()


def test_title_language_and_identity():
    reader = read(m.Document("Задание (3)", (), identity="v1:a(b)\\c"))
    assert reader.metadata.title == "Задание (3)"
    assert reader.metadata["/Keywords"] == "regrader:v1:a(b)\\c"
    assert reader.root_object["/Lang"] == "en"
    widget = reader.pages[0]["/Annots"][0].get_object()
    assert (widget["/T"], widget["/V"], widget["/F"], widget["/Ff"]) == ("regrader_identity", "v1:a(b)\\c", 2, 1)


def test_fields_are_empty_described_and_apart():
    reader = read(sample_pages.worksheet())
    fields = reader.get_fields()
    assert len(fields) == 13
    assert not any("/V" in field or "/DV" in field for field in fields.values())
    assert fields["1_f_decision"]["/TU"] == "1k What do you decide? A: Reject H₀ B: Do not reject H₀"
    assert fields["1_meaning"]["/Ff"] == 4096
    for page in reader.pages:
        ceiling = page.mediabox.height
        for widget in (annotation.get_object() for annotation in page["/Annots"]):
            assert widget.raw_get("/P") == page.indirect_reference
            assert widget["/Rect"][3] < ceiling
            ceiling = widget["/Rect"][1]


def test_a_script_can_fill_the_form():
    writer = PdfWriter(clone_from=read(sample_pages.worksheet(identity="abc")))
    answers = {"1_a": "0.358", "1_f_decision": "reject", "1_meaning": "One line\nand another"}
    writer.update_page_form_field_values(None, answers)
    filled = io.BytesIO()
    writer.write(filled)
    values = {name: value for name, value in PdfReader(filled).get_form_text_fields().items() if value}
    assert values == answers | {"regrader_identity": "abc"}


@pytest.mark.parametrize("name", ["José", "Ольга", "王小明", "김민준", "さくら", "Nguyễn", "Łukasz", "Ελένη", "สมชาย"])
def test_names_print(name):
    assert name in text_of(recipient=name)


@pytest.mark.parametrize(
    ("typed", "printed"), [("Jose\u0301", "José"), ("a😀b", "a□b"), ("a\0\u202eb", "ab"), ("a\ud800b", "a□b")]
)
def test_odd_characters(typed, printed):
    assert printed in text_of(m.Question("1", typed, "field"), recipient=typed)


@pytest.mark.parametrize("text", [") Tj /Evil 9 Tf (", "<b>&amp;</b>", "\\frac{a}{b}", "endstream%PDF"])
def test_users_text_stays_text(text):
    assert text.replace(" ", "") in text_of(m.Paragraph(text))


def test_a_formula_is_selectable_text():
    line = tuple(map(tex, ("r", r"\frac{SS_{xy}}{\sqrt{SS_{xx}}}", r"\bar{x}-2^3", "0.5")))
    assert "r=SSxy√SSxx=x\u0304−23=0.5" in text_of(m.Working(lines=(line,)))


def test_a_long_table_repeats_its_header_and_loses_no_row():
    pages = page_texts(m.Table(("Heading",), tuple((f"r{at}",) for at in range(150))))
    assert len(pages) > 2
    assert all(page.count("Heading") == 1 for page in pages)
    assert re.findall(r"r(\d+)", " ".join(pages)) == [str(at) for at in range(150)]


def test_a_folded_table_takes_fewer_pages():
    pages = page_texts(m.Table(("Heading",), tuple((f"r{at}",) for at in range(150)), fold=True))
    assert len(pages) == 1
    assert sorted(map(int, re.findall(r"r(\d+)", pages[0]))) == list(range(150))


def test_a_wide_table_breaks_no_number():
    numbers = tuple(f"-{at}1234567.89012345678" for at in range(1, 20))
    text = "\n".join(page_texts(m.Table((), (numbers,))))
    assert all(number in text for number in numbers)


@pytest.mark.parametrize("filler", range(44, 52))
def test_a_heading_and_its_step_share_a_page(filler):
    step = m.Working("1a", "", ((tex("x"), tex(r"\frac{1}{2}")),), why="Because")
    pages = page_texts(m.Paragraph("line\n" * filler), m.Heading("Section"), step)
    assert [("Section" in page) for page in pages] == [("Because" in page) for page in pages]


def test_page_breaks_make_no_empty_page():
    pages = page_texts(m.Paragraph("one"), m.PageBreak(), m.PageBreak(), m.Paragraph("two"), m.PageBreak())
    assert [("one" in page, "two" in page) for page in pages] == [(True, False), (False, True)]


@pytest.mark.parametrize("seed", range(12))
def test_every_word_is_printed_once_inside_the_margins(seed):
    draw = random.Random(seed)
    count = 0

    def words():
        nonlocal count
        start, count = count, count + draw.choice((0, 1, 3, 20, 150))
        return " ".join(f"w{at}z" for at in range(start, count))

    def block(depth):
        makers = [
            lambda: m.Paragraph(words()),
            lambda: m.Heading(words()),
            lambda: m.Bullets((words(), words())),
            lambda: m.Preformatted(words()),
            lambda: m.Score("1 / 2", 0.5, words()),
            lambda: m.Working("1a", words(), ((tex("x"), tex("+".join("1" * draw.randint(1, 90)))),), words(), words()),
            lambda: m.Question("1b", words(), "", options=tuple(words() for _ in range(draw.choice((0, 2))))),
            lambda: m.Table((), ((words(), words()), (words(),)), caption=words()),
            m.PageBreak,
            lambda: m.Panel("note", words(), tuple(block(depth + 1) for _ in range(3))),
        ]
        return draw.choice(makers[:-1] if depth > 1 else makers)()

    reader = read(m.Document("Title", tuple(block(0) for _ in range(8))))
    text = "".join(re.sub(r"Page\d+of\d+$", "", "".join(page.extract_text().split())) for page in reader.pages)
    assert sorted(map(int, re.findall(r"w(\d+)z", text))) == list(range(count))
    assert_within_margins(reader)


def test_each_document_of_a_pack_starts_a_sheet():
    def document(name, pages):
        return m.Document(name, (m.Paragraph("text"), m.PageBreak()) * pages, identity="secret")

    documents = [document("First", 1), replace(sample_pages.worksheet(), title="Second"), document("Third", 3)]
    reader = PdfReader(io.BytesIO(write_pack(map(printed, documents), "Pack")))
    texts = [page.extract_text() for page in reader.pages]
    starts = [next(at for at, text in enumerate(texts) if name in text) for name in ("First", "Second", "Third")]
    assert (starts, len(texts), texts[1]) == ([0, 2, 4], 8, "")
    assert reader.get_fields() is None


def test_a_file_does_not_depend_on_those_before_it(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    first = write_pdf(sample_pages.worksheet())
    write_pdf(sample_pages.worksheet(2, recipient="Ольга 王"))
    assert write_pdf(sample_pages.worksheet()) == first
