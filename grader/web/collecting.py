"""Files that an instructor has collected from a class, taken in as submissions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from grader.course.attribution import Directory
from grader.course.class_list import ClassList
from grader.course.results import ReviewItem
from grader.course.submissions import Paper, Unreadable, list_files, read_file
from grader.lms.downloads import with_senders
from grader.web import assignments, submitting
from grader.web.classwork import students_of
from grader.web.models import Assignment


@dataclass(frozen=True)
class Collected:
    new: int
    known: int
    refused: list[ReviewItem]


def collect(assignment: Assignment, uploads: Iterable["UploadedFile[bytes]"]) -> Collected:
    enrolments = {each.student_id: each for each in students_of(assignment)}
    release = assignments.release_of(assignment, *enrolments.values())
    class_list = ClassList(release.students)
    attributed = Directory(release, class_list).attribute(with_senders(list(_read(uploads)), class_list, None))
    variants = {each.enrolment_id: each for each in assignment.variants.defer("content")}
    refused, outcomes = list(attributed.review), []
    for student_id, papers in attributed.papers.items():
        if variant := variants.get(enrolments[student_id].id):
            outcomes.append(submitting.collect(variant, papers))
        else:
            reason = f"{student_id} was never issued this assignment here, so these answers are to other numbers."
            refused.append(ReviewItem(papers[0].file, reason, student_id))
    return Collected(len(outcomes) - outcomes.count(None), outcomes.count(None), refused)


def _read(uploads: Iterable["UploadedFile[bytes]"]) -> Iterator[Paper | Unreadable]:
    for upload in uploads:
        name = upload.name or "upload"
        with TemporaryDirectory(dir=settings.DATA_FOLDER) as folder:
            path = Path(folder, "upload")
            with path.open("wb") as file:
                file.writelines(upload.chunks())
            for each in list_files([path]):
                named = name + (each.file if isinstance(each, Unreadable) else each.name).removeprefix(path.as_posix())
                read = (
                    replace(each, file=named) if isinstance(each, Unreadable) else read_file(replace(each, name=named))
                )
                yield from [read] if isinstance(read, Unreadable) else read
