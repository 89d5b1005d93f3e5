"""Issuing an assignment to a class: what `regrader generate` does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Literal

from grader.course.assignment_file import AssignmentFile, read_assignment
from grader.course.data_files import data_files
from grader.course.release import MOST_STUDENTS, Release, release_for
from grader.course.roster import may_list_staff, students_in
from grader.course.roster_columns import ROSTER_HEADINGS
from grader.course.storage import locked, write_whole
from grader.course.student import Student, numbered
from grader.course.variant import Variant
from grader.documents.html import write_html
from grader.documents.pages.answer_workbook import answer_workbook
from grader.documents.pages.solution import solution
from grader.documents.pages.worksheet import worksheet
from grader.documents.pdf import write_pdf
from grader.errors import InputError
from grader.jobs import Progress
from grader.jobs.workers import run_each
from grader.steps.problem import Problem
from grader.tables.read import read_table

Outcome = Literal["new", "kept", "rebuilt"]
Pages = Callable[[Release, Student, tuple[Problem, ...]], dict[Path, Callable[[], bytes]]]
"""A variant's files, each with what makes it. A lost variant is drawn again only if the first comes out the same."""
_STAFF_NOTE = (
    "Moodle's list of participants includes teachers and does not say who they are, so they have variants too. "
    "grade --gradebook leaves them out; the grading worksheet, as a roster, has students only."
)


@dataclass(frozen=True)
class Generated:
    """The ids of the release's students, by what this run did for them."""

    folder: Path
    new: tuple[str, ...]
    kept: tuple[str, ...]
    rebuilt: tuple[str, ...]
    """Their numbers are as issued, but files were missing, or a name, the points or the list of problems changed."""
    notes: tuple[str, ...]


def generate(
    assignment: Path | str,
    *,
    out: Path | str,
    roster: Path | str | None = None,
    count: int | None = None,
    seed: str | None = None,
    progress: Progress | None = None,
) -> Generated:
    """Write a release for the students of `roster`, or for `count` nameless ones, or finish or extend one."""
    file = read_assignment(assignment)
    students, notes = _students(roster, count)
    with locked(Path(out)):
        return issue(release_for(Path(out), file, students, seed), file, _pages, notes, progress)


def issue(
    release: Release, file: AssignmentFile, pages: Pages, notes: Sequence[str], progress: Progress | None
) -> Generated:
    """Store the release and each variant, and write whichever of their pages are missing or out of date."""
    # An assignment that cannot be drawn must not leave a release behind that refuses its correction.
    file.draw(release.manifest.seed, release.students[0].id)
    release.save()
    outcomes = run_each(partial(_issue, release, file, pages), release.students, "Writing worksheets", progress)

    def those(outcome: Outcome) -> tuple[str, ...]:
        return tuple(student.id for student, each in zip(release.students, outcomes, strict=True) if each == outcome)

    return Generated(release.folder, those("new"), those("kept"), those("rebuilt"), (*file.notes, *notes))


def _students(roster: Path | str | None, count: int | None) -> tuple[list[Student], list[str]]:
    if (roster is None) == (count is None):
        raise InputError("Give either --roster FILE, for a class list, or --count N, for nameless variants.")
    table = read_table(roster, ROSTER_HEADINGS) if roster is not None else None
    students = list(students_in(table).values()) if table else []
    size = count if count is not None else len(students)
    if not 1 <= size <= MOST_STUDENTS:
        raise InputError(f"{roster or '--count'}: a release has 1 to {MOST_STUDENTS:,} students, not {size:,}.")
    notes = [_STAFF_NOTE] if table and may_list_staff(table) else []
    return students or [Student(numbered(number)) for number in range(1, size + 1)], notes


def _issue(release: Release, file: AssignmentFile, pages_of: Pages, student: Student) -> Outcome:
    stored = release.variant(student.id) if release.variant_path(student.id).exists() else None
    problems = release.assignment.weighted(stored.problems) if stored else ()
    if len(problems) < len(file.recipes):
        problems += file.draw(release.manifest.seed, student.id)[len(problems) :]
    variant = Variant(student.id, student.name, problems)
    pages = pages_of(release, student, problems)
    present = [path for path in pages if path.exists()]

    # A new variant is stored before its pages and a changed one after them, so that a rerun sees what is left to do.
    if not stored:
        _check_redrawn(release, student, pages, present)
        release.store(variant)
    is_changed = stored not in (None, variant)
    wanted = [path for path in pages if is_changed or path not in present]
    for path in wanted:
        write_whole(path, pages[path]())
    if is_changed:
        release.store(variant)
    return "new" if not (stored or present) else "rebuilt" if wanted or not stored else "kept"


def _pages(release: Release, student: Student, problems: tuple[Problem, ...]) -> dict[Path, Callable[[], bytes]]:
    folder, cover = release.student_folder(student.id), release.cover(student)
    sheet = cache(partial(worksheet, problems, cover))
    return {
        folder / "worksheet.html": lambda: write_html(sheet()).encode(),
        folder / "worksheet.pdf": lambda: write_pdf(sheet()),
        folder / "answers.xlsx": lambda: answer_workbook(problems, cover),
        release.solution_path(student.id): lambda: write_pdf(solution(problems, cover)),
    } | {folder / name: partial(bytes, content) for name, content in data_files(problems).items()}


def _check_redrawn(
    release: Release, student: Student, pages: dict[Path, Callable[[], bytes]], present: list[Path]
) -> None:
    """A lost variant may be drawn again only if that gives the very worksheet that was issued."""
    html = next(iter(pages))
    if present and not (html in present and html.read_bytes() == pages[html]()):
        raise InputError(
            f"{release.variant_path(student.id)}: it is missing, and drawing it again may not give the numbers in "
            f"{present[0]}. Restore it from a copy, or delete this student's other files to issue new numbers."
        )
