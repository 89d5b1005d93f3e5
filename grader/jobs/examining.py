"""A paper exam in a few versions: what `regrader exam` does."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from string import ascii_uppercase

from grader.course.assignment_file import AssignmentFile, read_assignment
from grader.course.release import Release, release_for
from grader.course.roster import read_roster
from grader.course.storage import locked, write_whole
from grader.course.student import Student
from grader.documents.model import Document
from grader.documents.pages.answer_workbook import long_data
from grader.documents.pages.cover import Cover
from grader.documents.pages.entry_workbook import entry_workbook
from grader.documents.pages.exam import exam_paper
from grader.documents.pages.marking_key import marking_key
from grader.documents.pages.solution import solution
from grader.documents.pdf import printed, write_pack, write_pdf
from grader.errors import InputError
from grader.jobs import Progress
from grader.jobs.generating import issue
from grader.steps.problem import MOST_ROWS_BY_HAND, Problem

MOST_COPIES = 5_000
_SPARE_SHARE = 0.05


@dataclass(frozen=True)
class Exam:
    versions: tuple[str, ...]
    copies: int
    """In the pack, with the spares."""
    pack: Path
    keys: Path
    entry: Path
    notes: tuple[str, ...]


def exam(
    assignment: Path | str,
    *,
    out: Path | str,
    versions: int = 4,
    roster: Path | str | None = None,
    count: int | None = None,
    spares: int | None = None,
    formulas: bool = True,
    seed: str | None = None,
    progress: Progress | None = None,
) -> Exam:
    """Write a release with a pack to print for the students of `roster`, or for `count` of them."""
    if (roster is None) == (count is None):
        raise InputError("Give either --roster FILE, for a class list, or --count N, for the number of students.")
    if not 1 <= versions <= len(ascii_uppercase):
        raise InputError(f"--versions: an exam has 1 to {len(ascii_uppercase)} versions, not {versions}.")
    file, candidates = read_assignment(assignment), read_roster(roster) if roster is not None else []
    size = count if count is not None else len(candidates)
    spares = max(versions, math.ceil(size * _SPARE_SHARE)) if spares is None else spares
    if size < 1 or spares < 0 or size + spares > MOST_COPIES:
        raise InputError(f"An exam has 1 to {MOST_COPIES:,} copies, not {size:,} and {spares:,} spares.")

    with locked(Path(out)):
        wanted = map(Student, ascii_uppercase[:versions])
        release = release_for(Path(out), file, wanted, seed, exam=True).with_candidates(candidates)
        _refuse_long_data(release, file)
        notes = issue(release, file, _pages, (), progress).notes
        problems = {each.id: release.problems(each.id) for each in release.students}
        papers = []
        for version in release.students:
            paper = exam_paper(problems[version.id], _cover(release, version), formulas=formulas)
            papers.append(printed(paper))
            write_whole(release.folder / "print" / f"version-{version.id}.pdf", write_pack(papers[-1:], paper.title))
        pack, entry = release.folder / "print" / "pack.pdf", release.folder / "entry.xlsx"
        write_whole(pack, write_pack(islice(cycle(papers), size + spares), release.assignment.title))
        if entry.exists():
            notes += (f"{entry} was left as it is, since it may hold entries. Delete it to get a new one.",)
        else:
            rows = [(each.id, each.name) for each in release.manifest.candidates or ()]
            write_whole(entry, entry_workbook(problems, rows + [("", "")] * (size + spares - len(rows)), release.id))
    return Exam(tuple(problems), size + spares, pack, _keys_folder(release), entry, notes)


def _refuse_long_data(release: Release, file: AssignmentFile) -> None:
    for version in release.students:
        for problem in filter(long_data, file.draw(release.manifest.seed, version.id)):
            raise InputError(
                f"{file.path}, problem {problem.number}: its data has more than {MOST_ROWS_BY_HAND} rows and needs "
                "software, so it cannot be printed on an exam. Use fewer rows or another exercise, or give each "
                "student their files with `regrader generate`."
            )


def _cover(release: Release, version: Student) -> Cover:
    return replace(release.cover(version), student_id=f"Version {version.id}")


def _keys_folder(release: Release) -> Path:
    return release.folder / "instructor" / "keys"


def _pages(release: Release, version: Student, problems: tuple[Problem, ...]) -> dict[Path, Callable[[], bytes]]:
    def pdf(page: Callable[[tuple[Problem, ...], Cover], Document]) -> bytes:
        return write_pdf(page(problems, _cover(release, version)))

    return {
        _keys_folder(release) / f"{version.id}.pdf": partial(pdf, marking_key),
        release.solution_path(version.id): partial(pdf, solution),
    }
