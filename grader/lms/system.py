"""What differs between systems. As it stands, it serves for an instructor's own spreadsheet."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from grader.course.class_list import ClassList
from grader.course.roster_columns import ROSTER_HEADINGS
from grader.course.student import Student
from grader.course.submissions import Sender
from grader.tables.cells import Row, name_key
from grader.tables.numbers import readings
from grader.tables.table import Table

NUMBER_COLUMN = "Variant number"


@dataclass(frozen=True, slots=True)
class GradeColumn:
    position: int
    title: str
    points: Decimal | None = None
    """What it is out of, if the export says."""


class System:
    name = "a spreadsheet"
    file_shape: re.Pattern[str]
    """What the system writes into a path of its download, up to where the student's own file name starts."""
    excused: str | None = None
    """What to write for excused work, where the import takes it."""
    takes_decimal_comma = True
    blank_erases = False
    """An empty cell would erase a grade that was given since the export, so only changed rows go back."""
    number_heading: str | None = NUMBER_COLUMN
    """The heading of a new column of variant numbers; None where an import would make it count as points."""

    def recognises(self, table: Table) -> bool:
        return True

    def grade_columns(self, table: Table) -> list[GradeColumn]:
        return [
            GradeColumn(position, heading)
            for position, heading in enumerate(table.header)
            if heading and name_key(heading) not in ROSTER_HEADINGS
        ]

    def upload_columns(self, table: Table, position: int) -> Sequence[int] | None:
        """The columns that go back with the one at `position`; None for all."""
        return None

    def comment_cells(self, table: Table, row: Row, text: str) -> dict[int, str]:
        """Feedback for a system that takes it in the gradebook, by position."""
        return {}

    def senders(self, paths: Sequence[str], class_list: ClassList) -> dict[str, Sender]:
        """Who sent each file whose path has the shape of this system's bulk download."""
        return {}

    def is_receipt(self, path: str, paths: Collection[str]) -> bool:
        """Whether the system itself put this file in the download. `paths` are those that have a sender."""
        return False

    def with_times(self, sender: Sender, table: Table, row: Row) -> Sender:
        """With what the sender's row of the gradebook says about when they sent it."""
        return sender

    def feedback_address(self, student: Student, sender: Sender | None) -> str | None:
        """The path that the student's feedback has in a zip for this system. Its ending says what form it takes."""
        return sender.address if sender and sender.address else None


def points_in(text: str) -> Decimal | None:
    """None unless the text is a number with one reading, as 1,000 is not."""
    values = set(map(Decimal, readings(text.strip()).values()))
    return values.pop() if len(values) == 1 else None
