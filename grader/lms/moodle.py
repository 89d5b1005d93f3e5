"""Moodle: the grading worksheet, the gradebook export, "Download all submissions" and the feedback zip."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.course.class_list import ClassList
from grader.course.roster_columns import worksheet_maximum
from grader.course.student import Student
from grader.course.submissions import Sender
from grader.lms.system import GradeColumn, System, points_in
from grader.lms.times import english_time
from grader.tables.cells import Row
from grader.tables.table import Table

_FILE = re.compile(r"(?:^|/)(?P<name>[^/_]*)_(?P<participant>\d+)_assignsubmission_")
_GRADE_ITEM = re.compile(r"(?:[^:]+: )?(?P<title>.+) \((?P<shown>[^()]+)\)")
_NOT_POINTS = ("Percentage", "Letter", "Feedback")
_TOTAL = re.compile(r".*\btotal")
_LONGEST_NAME = 60
_DOWNLOAD_TIME = re.compile(r"\d{10}")


class Moodle(System):
    name = "Moodle"
    file_shape = _FILE
    takes_decimal_comma = False
    number_heading = None

    def recognises(self, table: Table) -> bool:
        is_export = all(_DOWNLOAD_TIME.fullmatch(row[-1]) for row in table.rows) and any(
            map(_GRADE_ITEM.fullmatch, table.header)
        )
        return is_export or worksheet_maximum(table) is not None or table.find("Identifier") == 0

    def grade_columns(self, table: Table) -> list[GradeColumn]:
        if maximum := worksheet_maximum(table):
            return [GradeColumn(maximum - 1, table.header[maximum - 1], points_in(table.rows[0][maximum]))]
        return [
            GradeColumn(position, found["title"])
            for position, found in enumerate(map(_GRADE_ITEM.fullmatch, table.header))
            if found and found["shown"] not in _NOT_POINTS and not _TOTAL.fullmatch(found["title"])
        ]

    def senders(self, paths: Sequence[str], class_list: ClassList) -> dict[str, Sender]:
        def name(written: str) -> str:
            """In anonymous marking, one word such as Participant stands for the name. 王小明 is one word too."""
            return written if " " in written or class_list.named(written) else ""

        return {
            path: Sender(self.name, found["participant"], name(found["name"]))
            for path in paths
            if (found := _FILE.search(path))
        }

    def with_times(self, sender: Sender, table: Table, row: Row) -> Sender:
        sent, status = table.find("Last modified (submission)"), table.find("Status")
        is_late = status is not None and bool(re.search(r"\blate\b", row[status]))
        return replace(sender, sent=english_time(row[sent]) if sent else None, late=is_late)

    def feedback_address(self, student: Student, sender: Sender | None) -> str | None:
        participant = sender.key if sender else student.participant
        return f"{student_folder(student.name, participant)}/feedback.pdf" if participant else None


def student_folder(name: str, participant: str) -> str:
    """Moodle reads only the number, but takes the first _ for the name's end and skips names that start with a dot."""
    words = " ".join(re.findall(r"[^\W_]+", name))[:_LONGEST_NAME]
    return f"{words or 'Participant'}_{participant}_assignsubmission_file"
