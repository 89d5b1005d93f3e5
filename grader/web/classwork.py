"""A whole class at one assignment: its results and its worksheets."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from grader.course.assessment import Case
from grader.course.data_files import data_files
from grader.course.results import Results
from grader.course.student import file_name
from grader.documents.pages.answer_workbook import answer_workbook
from grader.documents.pages.worksheet import worksheet
from grader.documents.pdf import write_pdf
from grader.web import assignments, marking
from grader.web.models import Assignment, Enrolment, Role, Submission


def students_of(assignment: Assignment) -> QuerySet[Enrolment]:
    students = Enrolment.objects.filter(course_id=assignment.course_id, role=Role.STUDENT, active=True)
    return students.select_related("person").order_by("person__name", "student_id")


def submissions_to(assignment: Assignment) -> QuerySet[Submission]:
    return Submission.objects.filter(variant__assignment=assignment)


def results(assignment: Assignment) -> Results:
    counted = assignment.scores.select_related("submission")
    counted = counted.defer("submission__paper", "submission__feedback", "submission__full_feedback")
    scores = {score.enrolment_id: score for score in counted}
    doubtful = set(submissions_to(assignment).filter(needs_review=True).values_list("variant__enrolment", flat=True))
    students = []
    for each in students_of(assignment):
        result = Case(each.student).unmarked(None)
        if score := scores.get(each.id):
            result = replace(marking.result_of(score.submission)[0], name=result.name, email=result.email)
        students.append(replace(result, status="review") if each.id in doubtful else result)
    return Results(assignment.title, tuple(students), (), (), ())


def worksheets_zip(assignment: Assignment) -> Iterator[bytes]:
    """In pieces, so that a large class's download starts at once and is never all in memory."""
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w") as archive:
        for enrolment in students_of(assignment):
            variant, folder = assignments.issue(assignment, enrolment), file_name(enrolment.student_id)
            problems, cover = assignments.problems_of(variant), assignments.cover_of(variant)
            archive.writestr(f"{folder}/worksheet.pdf", write_pdf(worksheet(problems, cover)))
            archive.writestr(f"{folder}/answers.xlsx", answer_workbook(problems, cover))
            for name, content in data_files(problems).items():
                archive.writestr(f"{folder}/{name}", content)
            yield outlet.take()
    yield outlet.take()


class _Outlet(io.RawIOBase):
    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self._pieces.append(bytes(piece))
        return len(piece)

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)
