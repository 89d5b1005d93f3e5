"""Seeded junk for the parsers that we wrote.

It runs in a process of its own, which the system ends if a parser hangs or eats memory.
"""

import io
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from grader.course.answers import PartNames, gather
from grader.course.class_list import ClassList
from grader.course.overrides import read_overrides
from grader.course.roster import read_roster
from grader.course.student import Student, file_name
from grader.course.submissions import Paper, Unreadable, list_files, read_content, read_file
from grader.documents.html import write_html
from grader.documents.model import Document, Paragraph
from grader.documents.pdf import write_pdf
from grader.errors import InputError
from grader.formula.expression import parse
from grader.formula.markup import parse_markup
from grader.formula.model_formula import parse_model_formula
from grader.jobs import ONE_BLAS_THREAD
from grader.lms.downloads import feedback_addresses, with_senders
from grader.lms.gradebook import read_gradebook
from grader.marking.algebra import equivalent, read_algebra
from grader.marking.marker import mark_paper
from grader.marking.marks import Answer
from grader.marking.policy import Policy
from grader.tables.read import parse_table
from tests.problems import drawn

CPU_SECONDS, MEMORY_BYTES = 30, 1_000_000_000
ANSWER_PIECES = [
    *'0119ab..,,;\t\n\n\r =:()<>"_#|&\x1a\ufeff²٣＝王',
    *("1.b1", "1c", "1(c)", " = ", "student", "part,answer\n", "student,1a\n", "Timestamp", "3/4/2027 1:02", "<p>"),
    *("&#xD800;", "sep=", "regrader:", "#N/A", "\n1a = "),
]
NAME_PIECES = [
    *"/\\__--  ..19aZ,王~²",
    *("_assignsubmission_", "_attempt_", "2027-03-04-10-11-12", "_LATE_", "anon_", "ana ruiz", "ruizana_41_900_"),
    *("5-90 - ", " - ", "Mar 4, 2027 104 PM", ".txt", "index.html", "s1", "CON", "hw_s1_attempt_2027-03-04-10-11-12_"),
    *("/Ana Ruiz_7_assignsubmission_file/", "/5-90 - Ana Ruiz - Mar 4, 2027 104 PM/"),
]
FORMULA_PIECES = [
    *"yab()()+-*:^/.,`01 ²−~",
    *("I(", "log(", "factor(", "^2", "^9", "1e999"),
    *(" + a", " * b", ":log(a)", " - 1", " + I(b^2)", " * `floor area`", " + (a + b)^2") * 4,
]
TYPED_PIECES = [
    *"0123456789 ..,,;:'-+*/^=<>()[]{}%$_\n\0±−×·²⁻₁½٣İΣ√\u0304\u200bexyb",
    *("000", "10^", "e300", "e-300", " or ", " to ", "reject ", "not ", "H0", "sqrt", "x1", "y = ", "9" * 40),
]
ALGEBRA_PIECES = [
    *"()+-*/^√Σ",
    *("^(", "sqrt(", "1e300"),
    *("^12", "²", "+x", "*(n+x)^12", "/(n-n)", "/Σx", "-9", " sqrt(n)", "^n") * 4,
]
MARKUP_PIECES = [*"xβ1 _^{}{}()|+-=Σ\\²", *(r"\bar", r"\hat", r"\frac", r"\sqrt", r"\text{", "_{", "^2", "0.5")]
TABLE_PIECES = [
    *'0119ab..,,,;;\t\n\n\n\r ""=-%$()\0\ufeff²٣王',
    *("id,name,email\n", "Student,ID,SIS User ID,SIS Login ID,Section\n", "Identifier,Full name,Grade\n", "sep="),
    *("student,part,score\n", "Points Possible", "Participant 1", "1e999", "1.b1", "a@example.edu"),
]


def texts(pieces, count, longest):
    draw = random.Random(7)
    for _ in range(count):
        yield "".join(draw.choices(pieces, k=draw.randint(1, 12)))
    # Long repeats are what makes a pattern backtrack without end.
    for piece in (*dict.fromkeys(pieces), *("".join(draw.choices(pieces, k=2)) for _ in range(20))):
        yield draw.choice(pieces) + piece * (longest // len(piece)) + draw.choice(pieces)


def nested(openings, closing, longest):
    """Deep and well formed, which junk never is."""
    return [
        opening * depth + "x" + closing * depth
        for opening in openings
        for depth in (3, 12, longest // len(opening + closing))
    ]


def answer_files():
    junk, stored = texts(ANSWER_PIECES, 200, 1_000), TypeAdapter(list[Paper])
    files = [start + text for text in junk for start in ("1a = 1\n", "part,answer\n")]
    files += [f"part,answer\n{piece * 60_000}!,1" for piece in ("1", "1_", "1.", "1a")]
    for text in files:
        papers = read_content(text.encode(), "file")
        if isinstance(papers, Unreadable):
            assert "damaged" not in papers.reason, text[:200]
        else:
            gather(papers, PartNames([]))
            assert stored.validate_json(stored.dump_json(papers)) == papers, text[:200]


def file_names():
    names = {*texts(NAME_PIECES, 600, 450), *texts(NAME_PIECES, 0, 20_000)}
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "")
            assert Path(file_name(name)).name == file_name(name) != "", name
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "download.zip")).write_bytes(content.getvalue())
        found = [each if isinstance(each, Unreadable) else read_file(each) for each in list_files([path])]
    student = Student("s1", "Ana Ruiz")
    sent = with_senders(found, ClassList([student]), None)
    assert {each.sender.system for each in sent if each.sender} == {"Blackboard", "Brightspace", "Canvas", "Moodle"}
    for each in sent:
        for address in feedback_addresses(student, [Paper(each.file, {}, sender=each.sender)]).values():
            assert not {"", ".."} & set(address.split("/")), each.file


def formulas():
    table, parsed = parse_table(b"y,a,b,floor area\n1,2,3,4\n", "data.csv"), 0
    for text in texts(FORMULA_PIECES, 1500, 3_900):
        try:
            formula = parse_model_formula(f"y ~ a{text}", table)
        except InputError:
            continue
        parsed += 1
        assert formula.terms and formula.response not in formula.predictors, text
    assert parsed > 50


def typed_answers():
    """Through the whole marker, as a number, a p-value, a choice, an equation, an interval and a formula."""
    problems = [
        drawn("simple-regression", ask=("b1", "f_p", "f_decision", "equation")),
        drawn("intervals"),
        drawn("derivations"),
    ]
    verdicts = set()
    for problem in problems:
        junk = list(texts(TYPED_PIECES, 300, 490))
        for at in range(0, len(junk), len(problem.parts)):
            answers = {part.id: Answer(text) for part, text in zip(problem.parts, junk[at:], strict=False)}
            verdicts |= {mark.verdict for mark in mark_paper([problem], answers, Policy())[0].marks}
    assert {"wrong", "unreadable"} <= verdicts


def algebra():
    junk = [f"n{text}" for longest in (40, 490) for text in texts(ALGEBRA_PIECES, 1000, longest)]
    junk += nested(["(", "sqrt(", "n^(", "1/("], ")", 490)
    read = {text: each for text in junk if (each := read_algebra(text, {"n": [], "x": [], "total": ["Σx"]}))}
    assert len(read) > 50
    for text, expression in read.items():
        assert not equivalent(expression, parse("unseen")), text


def markup():
    """What is read must also be writable."""
    read = 0
    for text in (*texts(MARKUP_PIECES, 400, 390), *nested("(", ")", 390), *nested(["{", "x^{", r"\frac1{"], "}", 390)):
        with suppress(InputError):
            page = Document("Title", (Paragraph((parse_markup(text),)),))
            assert write_html(page) and write_pdf(page), text
            read += 1
    assert read > 50


def tables():
    read = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for text in texts(TABLE_PIECES, 100, 5_000):
            for start in ("", "id,name\n", "student,part,score\n", "Student,ID,SIS User ID,SIS Login ID,Section\n"):
                (path := Path(folder, "table.csv")).write_bytes((start + text).encode())
                for reader in (read_roster, read_gradebook, read_overrides):
                    with suppress(InputError):
                        reader(path)
                        read[reader] += 1
    assert len(read) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_junk_is_read_or_refused_within_the_caps():
    command, root = [sys.executable, "-m", "tests.test_fuzzing"], Path(__file__).parents[1]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, env=os.environ | ONE_BLAS_THREAD)
    assert done.returncode == 0, done.stdout + done.stderr


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    for parser in (answer_files, file_names, formulas, typed_answers, algebra, markup, tables):
        print(parser.__name__, flush=True)
        parser()
