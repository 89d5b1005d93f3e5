"""The instructor's last word: a table of `student,part,score,answer,comment`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from grader.course.student import id_key
from grader.course.submissions.paper import Paper, answer_from
from grader.errors import InputError, suggest
from grader.marking.marks import Answer
from grader.tables.cells import name_key
from grader.tables.numbers import numeric_column
from grader.tables.read import read_table
from grader.tables.table import Table

COLUMNS = ("student", "part", "score", "answer", "comment")
CHANGES = COLUMNS[2:]
_POINTS = re.compile(r"[0-9]{0,9}[.,]?[0-9]{1,20}")


@dataclass(frozen=True, slots=True)
class Override:
    """One row. None and the empty comment mean no change."""

    student: str
    part: str
    """A part's id or label as written; empty for a comment on the whole paper."""
    score: Decimal | None
    answer: Answer | None
    comment: str
    row: int
    place: str
    """The file and the row, to begin a message."""


def read_overrides(path: Path | str) -> list[Override]:
    table = read_table(path, COLUMNS)
    students, parts = table.column("student"), table.column("part")
    _check_header(table)
    blank = ("",) * len(table.rows)
    written_scores, answers, comments = (blank if table.find(name) is None else table.column(name) for name in CHANGES)
    scores = numeric_column(table, "score") if any(written_scores) else blank

    overrides: dict[tuple[str, str], Override] = {}
    for index, (score, answer, comment) in enumerate(zip(scores, answers, comments, strict=True)):
        place, written = table.place(index), written_scores[index]
        if written and (not score or written.endswith("%") or Decimal(score) < 0):
            raise InputError(f"{place}: the score '{written}' is not a number of points, 0 or more, such as 0.5.")
        if not (score or answer or comment):
            continue
        override = Override(
            student=students[index],
            part=parts[index],
            score=Decimal(score) if score else None,
            answer=answer_from(answer) if answer else None,
            comment=str(comment),
            row=table.row_numbers[index],
            place=place,
        )
        _check_row(override)
        first = overrides.setdefault((id_key(override.student), override.part.casefold()), override)
        if first is not override:
            raise InputError(f"{place}: this student and part are already at {first.place}. Keep one of the rows.")
    return list(overrides.values())


def awarded_points(student: str, papers: Sequence[Paper]) -> list[Override]:
    """The points that assistants typed into an entry workbook."""
    overrides = []
    for paper in papers:
        place = f"{paper.file}, row {paper.row}"
        for part, written in paper.points.items():
            if not _POINTS.fullmatch(written):
                raise InputError(f"{place}: '{written}' under {part} is not a number of points, such as 0.5.")
            overrides.append(
                Override(student, part, Decimal(written.replace(",", ".")), None, "", paper.row or 0, place)
            )
    return overrides


def _check_header(table: Table) -> None:
    """A mistyped heading would silently drop the changes under it."""
    absent = [name for name in CHANGES if table.find(name) is None]
    for heading in table.header:
        if absent and name_key(heading) not in COLUMNS:
            raise InputError(f"{table.source}: the column '{heading}' is not known. {suggest(heading, absent)}")
    if len(absent) == len(CHANGES):
        raise InputError(f"{table.source}: nothing says what to change. Add a column named score, answer or comment.")


def _check_row(override: Override) -> None:
    if not override.student:
        raise InputError(f"{override.place}: the student is missing. Give their id.")
    if not override.part and (override.score is not None or override.answer):
        raise InputError(f"{override.place}: the part is missing. Give its id or label, such as 1.b1 or 1c.")
    if override.answer and override.answer.defect:
        raise InputError(f"{override.place}: {override.answer.defect} Type the answer again, as text.")
