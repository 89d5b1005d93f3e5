"""Who is in the class. A release with names says so itself; a numbered one or an exam needs other sources."""

from collections.abc import Sequence

from grader.course.class_list import ClassList
from grader.course.release import Release
from grader.course.student import Student
from grader.course.submissions import Paper, Unreadable
from grader.errors import InputError
from grader.lms.gradebook import Gradebook
from grader.lms.numbering import numbered_class
from grader.lms.system import NUMBER_COLUMN


def enrolled(
    release: Release,
    gradebook: Gradebook | None,
    remembered: Sequence[Student],
    found: Sequence[Paper | Unreadable],
    notes: list[str],
) -> tuple[ClassList, dict[str, int]]:
    """The class, and the index of each student's row in the gradebook."""
    if release.is_exam:
        accounts = list(gradebook.accounts.values()) if gradebook else []
        students = release.manifest.candidates or _joined(remembered, accounts or _entered(found))
    elif release.is_nameless:
        numbered = numbered_class(gradebook, release, notes) if gradebook else []
        students = _joined(numbered, remembered) or release.students
    else:
        students = release.students
    class_list = ClassList(students)
    rows = gradebook.rows_of(class_list) if gradebook else {}
    if gradebook and not rows and not gradebook.is_anonymous:
        cure = "Export that of the same course, with the ids or emails that the roster had"
        if release.is_nameless and not release.is_exam:
            cure = f"The variants have no names, so it needs the column '{NUMBER_COLUMN}' that `regrader numbers` fills"
        raise InputError(f"{gradebook.table.source}: none of its rows is a student of {release.folder}. {cure}.")
    return class_list, rows


def _entered(found: Sequence[Paper | Unreadable]) -> list[Student]:
    papers = (each for each in found if isinstance(each, Paper))
    return list({each.student: Student(each.student, each.name or "") for each in papers if each.student}.values())


def _joined(first: Sequence[Student], others: Sequence[Student]) -> Sequence[Student]:
    known, students = ClassList(first), list(first)
    for each in others:
        if not any(map(known.find, each.aliases)):
            known.learn(each, each.id)
            students.append(each)
    return students
