"""Seeded junk for the parsers of answer files, file names and model formulas.

It runs in a process of its own, which the system ends if a parser hangs or eats memory.
"""

import io
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from grader.course.answers import PartNames, gather
from grader.course.class_list import ClassList
from grader.course.student import Student, file_name
from grader.course.submissions import Paper, Unreadable, list_files, read_content, read_file
from grader.errors import InputError
from grader.formula.model_formula import parse_model_formula
from grader.jobs import ONE_BLAS_THREAD
from grader.lms.downloads import feedback_addresses, with_senders
from grader.tables.read import parse_table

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


def texts(pieces, count, longest):
    draw = random.Random(7)
    for _ in range(count):
        yield "".join(draw.choices(pieces, k=draw.randint(1, 12)))
    # Long repeats are what makes a pattern backtrack without end.
    for piece in (*dict.fromkeys(pieces), *("".join(draw.choices(pieces, k=2)) for _ in range(20))):
        yield draw.choice(pieces) + piece * (longest // len(piece)) + draw.choice(pieces)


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


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_junk_is_read_or_refused_within_the_caps():
    done = subprocess.run([sys.executable, __file__], capture_output=True, text=True, env=os.environ | ONE_BLAS_THREAD)
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    answer_files()
    file_names()
    formulas()
