"""Blackboard, Original and Ultra: "Work Offline" and an assignment's file download."""

import html
import re
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime

from grader.course.class_list import ClassList
from grader.course.roster_columns import BLACKBOARD_COLUMN
from grader.course.submissions import Sender
from grader.course.submissions.forms import attempt_at
from grader.lms.system import NUMBER_COLUMN, GradeColumn, System, points_in
from grader.tables.cells import Row
from grader.tables.table import Table

_COLUMN = re.compile(
    r"(?P<title>.+?)(?: ?\[[^\[\]:]*: ?(?P<computed>[^\d\[\]]*)(?P<points>[\d.,]*)[^\[\]]*\])? ?\| ?\d+"
)
_TOTALS = ("Total", "Weighted Total", "Overall Grade")
# The word between the username and the time is "attempt", in the language of the interface.
_FILE = re.compile(r"(?:^|/)(?P<who>[^/]+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_|(?P<receipt>\.txt$))")
_OUR_COMMENT = "Score: "


class Blackboard(System):
    name = "Blackboard"
    file_shape = _FILE

    def recognises(self, table: Table) -> bool:
        return any(map(BLACKBOARD_COLUMN.search, table.header))

    def grade_columns(self, table: Table) -> list[GradeColumn]:
        columns = [
            GradeColumn(position, found["title"], points_in(found["points"] or ""))
            for position, found in enumerate(map(_COLUMN.fullmatch, table.header))
            if found and not found["computed"] and found["title"] not in _TOTALS
        ]
        numbers = table.find(NUMBER_COLUMN)
        return columns if numbers is None else [*columns, GradeColumn(numbers, NUMBER_COLUMN)]

    def comment_cells(self, table: Table, row: Row, text: str) -> dict[int, str]:
        """What the instructor wrote there themselves stays."""
        comment, form = table.find("Feedback to Learner"), table.find("Feedback Format")
        if comment is None or (row[comment] and not row[comment].removeprefix("<p>").startswith(_OUR_COMMENT)):
            return {}
        paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in (_OUR_COMMENT + text).split("\n"))
        return {comment: paragraphs} | ({form: "HTML"} if form else {})

    def senders(self, paths: Sequence[str], class_list: ClassList) -> dict[str, Sender]:
        """The title and the username may both hold _, so the title is the one that leaves the most known usernames."""
        files = {path: found for path in paths if (found := _FILE.search(path))}
        splits = {
            who: [(who[:at], who[at + 1 :]) for at, char in enumerate(who) if char == "_"]
            for who in {found["who"] for found in files.values()}
        }
        titles = Counter(title for each in splits.values() for title, user in each if class_list.find(user))
        senders = {}
        for path, found in files.items():
            if splits[found["who"]] and (sent := _time(found["time"])):
                _, user = max(splits[found["who"]], key=lambda split: titles[split[0]])
                # A username that the class lacks is put as a name, so that it counts as a stranger.
                stranger = user if titles and not class_list.find(user) else ""
                senders[path] = Sender(self.name, user, stranger, attempt_at(sent), sent)
        return senders

    def is_receipt(self, path: str, paths: Collection[str]) -> bool:
        found = _FILE.search(path)
        return bool(found and found["receipt"])


def _time(text: str) -> datetime | None:
    try:
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
