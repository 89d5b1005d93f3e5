"""The folder `upload`: the filled gradebook, and the feedback as each LMS takes it back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from grader.course.assessment import Case
from grader.course.results import StudentResult
from grader.course.results_folder import UPLOAD, ResultsFolder
from grader.course.storage import write_zip, zipped
from grader.lms.downloads import feedback_addresses
from grader.lms.gradebook import Gradebook
from grader.lms.system import GradeColumn, System
from grader.phrasing import first_few


@dataclass(frozen=True)
class Destination:
    gradebook: Gradebook
    column: GradeColumn
    rows: Mapping[str, int]
    """By student id."""


def feedback_forms(cases: Sequence[Case]) -> dict[str, set[str]]:
    """By student id, the endings of the files that their feedback must go back as, apart from the usual ones."""
    forms = {
        case.student.id: {PurePosixPath(each).suffix for each in feedback_addresses(case.student, case.papers).values()}
        for case in cases
    }
    return {student: others for student, suffixes in forms.items() if (others := suffixes - {".pdf", ".html"})}


def write_uploads(
    staged: ResultsFolder,
    cases: Sequence[Case],
    students: Sequence[StudentResult],
    destination: Destination | None,
    notes: list[str],
) -> tuple[str, ...]:
    """The names of the files written."""
    names = []
    if destination:
        names.append(destination.gradebook.upload_name)
        content = destination.gradebook.filled(destination.column, students, destination.rows, notes)
        staged.write(f"{UPLOAD}/{names[0]}", content)
    held = dict.fromkeys(each.id for each in students if each.held)
    by_system: dict[System, dict[str, str]] = {}
    for case in cases:
        for system, address in feedback_addresses(case.student, case.papers).items():
            if case.student.id not in held and staged.feedback_path(case.student.id, ".pdf").exists():
                by_system.setdefault(system, {})[case.student.id] = address
    for system, addresses in by_system.items():
        names.append("feedback.zip" if len(by_system) == 1 else f"feedback-{system.name.lower()}.zip")
        left_out: list[str] = []
        write_zip(staged.path / UPLOAD / names[-1], _feedback_files(staged, addresses, left_out))
        if left_out:
            notes.append(
                f"{system.name} would give the feedback of {first_few(left_out)} the ending of the file that they "
                "sent, and it would not open. Attach their PDFs from the folder feedback to a comment."
            )
    if held and (destination or any(feedback_addresses(case.student, case.papers) for case in cases)):
        notes.append(
            f"The uploads leave out {first_few(held)}, since some of their work may not be marked yet. "
            "Settle the review list, and run this again."
        )
    return tuple(names)


def _feedback_files(
    staged: ResultsFolder, addresses: Mapping[str, str], left_out: list[str]
) -> Iterator[tuple[str, bytes]]:
    for student, address in addresses.items():
        suffix = PurePosixPath(address).suffix
        if suffix == ".zip":
            yield address, zipped([("feedback.pdf", staged.feedback_path(student, ".pdf").read_bytes())])
        elif (path := staged.feedback_path(student, suffix)).exists():
            yield address, path.read_bytes()
        else:
            left_out.append(student)
