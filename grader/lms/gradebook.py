"""The instructor's own export: who its rows are, and the same file with one column filled in."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from pathlib import Path

from grader.course.class_list import ClassList
from grader.course.results import StudentResult
from grader.course.roster import students_in
from grader.course.roster_columns import ROSTER_HEADINGS
from grader.course.student import Student
from grader.course.submissions import Paper
from grader.errors import InputError, suggest
from grader.lms.blackboard import Blackboard
from grader.lms.brightspace import Brightspace
from grader.lms.canvas import Canvas
from grader.lms.moodle import Moodle
from grader.lms.system import NUMBER_COLUMN, GradeColumn, System
from grader.phrasing import first_few
from grader.tables.cells import name_key
from grader.tables.editing import edited
from grader.tables.numbers import is_missing, readings
from grader.tables.read import parse_table, table_bytes
from grader.tables.table import Table

SYSTEMS = (Brightspace(), Blackboard(), Canvas(), Moodle())
_HUNDREDTH = Decimal("0.01")
_DECIMAL = re.compile(r"\d+([.,])\d\d?")
_EXCUSED = ("ex", "excused", "exempt")


@dataclass(frozen=True)
class Gradebook:
    content: bytes
    table: Table
    system: System
    accounts: Mapping[int, Student]
    """By the index of their row."""

    @property
    def upload_name(self) -> str:
        return f"gradebook{Path(self.table.source).suffix}"

    @property
    def is_anonymous(self) -> bool:
        return all(each.participant and not (each.name or each.email) for each in self.accounts.values())

    @cached_property
    def number_column(self) -> GradeColumn | None:
        columns = self.system.grade_columns(self.table)
        return next((each for each in columns if name_key(each.title) == name_key(NUMBER_COLUMN)), None)

    def column(self, wanted: str | None, title: str, points: float | None) -> GradeColumn:
        """The column called `wanted` or, without that, the one with the assignment's title or the only one."""
        source = self.table.source
        columns = [each for each in self.system.grade_columns(self.table) if each != self.number_column]
        key = name_key(wanted or title)
        found = [each for each in columns if key in (name_key(each.title), name_key(self.table.header[each.position]))]
        is_spreadsheet = self.system not in SYSTEMS
        if not found and is_spreadsheet and (wanted or not any(map(self._is_empty, columns))):
            found = [GradeColumn(len(self.table.header), wanted or title)]
        if not found and not wanted and len(columns) == 1:
            found = columns
        if not columns and not found:
            raise InputError(f"{source}: no column takes points. Create the assignment in the LMS, and export again.")
        if len(found) > 1:
            raise InputError(f"{source}: give --column one of {', '.join(map(self.heading, found))}.")
        if not found:
            choices = suggest(wanted or "", [each.title for each in columns])
            raise InputError(f"{source}: no column is called '{wanted or title}'. Name it with --column. {choices}")
        most = Decimal(str(points)) if points is not None else found[0].points
        if (most is None and not is_spreadsheet) or (most is not None and not (most.is_finite() and most > 0)):
            raise InputError(f"{source}: it does not say what '{found[0].title}' is out of. Give that as --points.")
        return GradeColumn(found[0].position, found[0].title, most)

    def heading(self, column: GradeColumn) -> str:
        return self.table.header[column.position] if column.position < len(self.table.header) else column.title

    def cell(self, index: int, column: GradeColumn) -> str:
        return "".join(self.table.rows[index][column.position : column.position + 1])

    def rows_of(self, class_list: ClassList) -> dict[str, int]:
        """The index of each student's row, by their id. The class list learns what the LMS calls them."""
        holders = {index: class_list.holder(each, self.table.place(index)) for index, each in self.accounts.items()}
        rows: dict[str, int] = {}
        for index, student in holders.items():
            if student and rows.setdefault(student, index) != index:
                raise InputError(
                    f"{self.table.place(index)}: this row and {self.table.place(rows[student])} both fit the student "
                    f"{student}. Run generate again with this file as the roster, in a new folder, or remove one row."
                )
        for student, index in rows.items():
            class_list.learn(self.accounts[index], student)
        return rows

    def with_anonymous(self, rows: Mapping[str, int], papers: Mapping[str, Sequence[Paper]]) -> dict[str, int]:
        """In anonymous marking, a row is known only by the paper that was sent under its number."""
        taken = set(rows.values())
        free = {each.participant: at for at, each in self.accounts.items() if each.participant and at not in taken}
        senders = ((student, paper.sender) for student, own in papers.items() for paper in own if paper.sender)
        claims = {(student, each.key) for student, each in senders if each.system == self.system.name and not each.name}
        claimants = Counter(key for _, key in claims)
        return {student: free[key] for student, key in claims if key in free and claimants[key] == 1} | dict(rows)

    def filled(
        self, column: GradeColumn, students: Sequence[StudentResult], rows: Mapping[str, int], notes: list[str]
    ) -> bytes:
        """No cell is ever emptied, and neither a zero for missing work nor a mark replaces an excusal."""
        changes: dict[tuple[int, int], str | Decimal] = {}
        kept, replaced = [], []
        for student in (each for each in students if each.id in rows):
            index, before = rows[student.id], self.cell(rows[student.id], column)
            grade = self.system.excused if student.status == "excused" else _scaled(student, column.points)
            if grade is None or student.held:
                continue
            if before.casefold() in _EXCUSED or (student.status == "missing" and not is_missing(before)):
                kept += [student.id] if before != grade else []
                continue
            if (earlier := readings(before).values()) and all(Decimal(each) != grade for each in earlier):
                replaced.append(student.id)
            changes[index, column.position] = grade
            comments = self.system.comment_cells(self.table, self.table.rows[index], _summary(student))
            changes |= {(index, position): text for position, text in comments.items()}

        scale = f", out of {column.points.normalize():f}" if column.points else ""
        notes.append(f"The gradebook's column '{column.title}' has {len({at for at, _ in changes})} new grades{scale}.")
        unplaced = [each.id for each in students if each.id not in rows and each.parts]
        provisional = [
            each.id for each in students if each.status == "review" and each.parts and not each.held and each.id in rows
        ]
        excused = [each.id for each in students if each.status == "excused" and not self.system.excused]
        for sentence, those in (
            ("They replace different grades of {}.", replaced),
            ("What it already had for {} was kept.", kept),
            ("It has no row for {}, whose grades you must enter yourself.", unplaced),
            ("The grades of {} are in it, but may change: see the review list before you upload.", provisional),
            ("Excuse {} in the LMS yourself, since its import cannot.", excused),
        ):
            notes += [sentence.format(first_few(those))] if those else []
        return self.with_changes(column, changes)

    def with_changes(self, column: GradeColumn, changes: Mapping[tuple[int, int], str | Decimal]) -> bytes:
        changed = {index for index, _ in changes}
        accounts = self.accounts.keys()
        after_the_class = range(max(accounts) + 1, len(self.table.rows))
        return edited(
            self.content,
            self.table,
            {(-1, column.position): column.title, **changes} if column.position >= len(self.table.header) else changes,
            only_columns=self.system.upload_columns(self.table, column.position),
            without_rows={*(accounts - changed), *after_the_class} if self.system.blank_erases else (),
            decimal_mark=self._decimal_mark(),
        )

    def _is_empty(self, column: GradeColumn) -> bool:
        return all(is_missing(self.cell(index, column)) for index in self.accounts)

    def _decimal_mark(self) -> str:
        positions = [each.position for each in self.system.grade_columns(self.table)]
        marks = {found[1] for row in self.table.rows for at in positions if (found := _DECIMAL.fullmatch(row[at]))}
        return "," if marks == {","} and self.system.takes_decimal_comma else "."


def read_gradebook(path: Path | str) -> Gradebook:
    content = table_bytes(path)
    table = parse_table(content, str(path), ROSTER_HEADINGS)
    system = next((each for each in SYSTEMS if each.recognises(table)), System())
    return Gradebook(content, table, system, students_in(table))


def _scaled(student: StudentResult, points: Decimal | None) -> Decimal | None:
    if student.score is None:
        return None
    score = Decimal(str(student.score))
    if points and student.max_score:
        score = score * points / Decimal(str(student.max_score))
    # Moodle skips a grade above the maximum, which rounding up could give.
    return min(score.quantize(_HUNDREDTH, ROUND_HALF_UP), points or Decimal("Infinity"))


def _summary(student: StudentResult) -> str:
    """It holds no right answer, so it may be given while those are withheld."""
    lines = [f"{round(student.score or 0, 2):g} of {student.max_score or 0:g}."]
    lines += [f"{student.penalty:g} taken off for lateness."] if student.penalty else []
    lines += [
        f"{part.label}: {part.score:g} of {part.max_score:g}. {part.comment}".strip()
        for part in student.parts
        if part.score < part.max_score or part.comment
    ]
    return "\n".join(filter(None, (*lines, student.comment)))
