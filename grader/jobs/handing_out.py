"""Getting each student their own sheet: what `regrader handout` and `regrader numbers` do."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from grader.course.data_files import data_files
from grader.course.release import Release, open_release
from grader.course.storage import reading, with_ending, write_whole, write_zip
from grader.course.student import Student
from grader.documents.pages.worksheet import worksheet
from grader.documents.pdf import Side, printed, write_pack
from grader.errors import InputError
from grader.jobs.enrolling import enrolled
from grader.jobs.workers import run_each
from grader.lms.gradebook import read_gradebook
from grader.lms.moodle import student_folder
from grader.lms.numbering import with_numbers
from grader.phrasing import first_few

Way = Literal["moodle", "print", "numbered"]


@dataclass(frozen=True)
class Handout:
    students: int
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Numbers:
    new: int
    highest: int
    """How many variants a release needs."""


def handout(release: Path | str, way: Way, *, out: Path | str, gradebook: Path | str | None = None) -> Handout:
    """Write a zip for Moodle's feedback upload, one PDF to print, or a zip of nameless variants."""
    issued = open_release(release)
    if issued.is_exam:
        raise InputError(f"{issued.folder}: it is an exam. Print {issued.folder / 'print' / 'pack.pdf'}.")
    if way not in ("moodle", "print", "numbered") or (gradebook is not None and way != "moodle"):
        raise InputError("Hand out as moodle, print or numbered. Only moodle takes --gradebook.")
    out = with_ending(out, ".pdf" if way == "print" else ".zip")
    if any(out.resolve().is_relative_to((issued.folder / each).resolve()) for each in ("students", "instructor")):
        raise InputError(f"{out}: it is among the release's own files. Give --out another place.")
    if way == "moodle":
        return _for_moodle(issued, out, gradebook)
    if way == "print":
        sheets = run_each(partial(_printed_sheet, issued), issued.students, "", None)
        write_whole(out, write_pack(sheets, issued.assignment.title))
        has_data = any(data_files(issued.problems(each.id)) for each in issued.students)
        return Handout(len(issued.students), ("Each student also needs the data files in their folder.",) * has_data)
    if not issued.is_nameless:
        raise InputError(
            f"{issued.folder}: its sheets carry students' names, and the whole class would see this pack. "
            "Generate a release with --count, in a new folder."
        )
    write_zip(out, _files(issued, {each.id: each.id for each in issued.students}))
    return Handout(len(issued.students))


def numbers(gradebook: Path | str, *, out: Path | str) -> Numbers:
    """Write the gradebook with a variant number for each student who has none yet."""
    if Path(out).exists():
        raise InputError(f"{out}: it exists, and may hold numbers that students have seen. Give --out a new name.")
    content, new, highest = with_numbers(read_gradebook(gradebook))
    write_whole(Path(out), content)
    return Numbers(new, highest)


def _printed_sheet(release: Release, student: Student) -> list[Side]:
    return printed(worksheet(release.problems(student.id), release.cover(student)))


def _for_moodle(release: Release, out: Path, gradebook: Path | str | None) -> Handout:
    accounts: Mapping[str, Student] = {each.id: each for each in release.students}
    if gradebook is not None:
        book = read_gradebook(gradebook)
        accounts = {student: book.accounts[index] for student, index in enrolled(release, book, (), (), [])[1].items()}
    folders = {
        each.id: student_folder(each.name, account.participant)
        for each in release.students
        if (account := accounts.get(each.id)) and account.participant
    }
    if not folders:
        raise InputError(
            f"{gradebook or release.folder}: it does not give the students' numbers in the Moodle assignment. "
            "Download that assignment's grading worksheet, with names, and give it as --gradebook."
        )
    write_zip(out, _files(release, folders))
    absent = [each.id for each in release.students if each.id not in folders]
    return Handout(len(folders), (f"The grading worksheet has no row for {first_few(absent)}.",) if absent else ())


def _files(release: Release, folders: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
    """Only the files that generate wrote: anything else in a student's folder may not be meant for them."""
    for student, folder in folders.items():
        for name in ("worksheet.pdf", "answers.xlsx", *data_files(release.problems(student))):
            with reading(release.student_folder(student) / name, "Run generate again.") as content:
                file = (f"{folder}/{name}", content)
            yield file
