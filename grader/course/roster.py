"""The class list, from a plain table or a Canvas, Moodle, Brightspace or Blackboard export."""

import re
from pathlib import Path

from grader.course.roster_columns import IDENTIFYING, ROSTER_HEADINGS, column_roles
from grader.course.student import Student, id_key
from grader.errors import InputError
from grader.tables.cells import Row, name_key
from grader.tables.read import read_table
from grader.tables.table import Table

ROUNDED_BY_SPREADSHEET = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
STAFF = re.compile(
    r"(?:(?:non-editing )?teacher|instructor|ta|teaching assistant|manager|designer|observer|grader|trainer(?:/in)?"
    r"|enseignant|profesor|docent)(?:, |$)",
    re.IGNORECASE,
)


def read_roster(path: Path | str) -> list[Student]:
    """The students in file order. The id is the first of `IDENTIFYING` that a row has, or else the name."""
    return list(students_in(read_table(path, ROSTER_HEADINGS)).values())


def students_in(table: Table) -> dict[int, Student]:
    """By the index of their row."""
    positions = column_roles(table)
    students: dict[int, Student] = {}
    first_rows: dict[str, int] = {}
    for index, row in enumerate(table.rows):
        cells = {role: " ".join(row[position].split()) for role, position in positions.items()}
        if _is_not_a_student(table, row, cells):
            continue
        student = _student(cells, table.place(index))
        first = first_rows.setdefault(id_key(student.id), index)
        if first != index:
            raise InputError(
                f"{table.place(index)}: '{student.id}' is also the student at {table.place(first)}. "
                "Remove one of the rows, or give each student their own id."
            )
        students[index] = student
    if not students:
        raise InputError(f"{table.source}: there are no students under the header. Add a row for each student.")
    return students


def may_list_staff(table: Table) -> bool:
    """Moodle's list of participants has the teachers too, and no column that tells them from the students."""
    return table.find("Groups") == len(table.header) - 1 and "role" not in column_roles(table)


def _is_not_a_student(table: Table, row: Row, cells: dict[str, str]) -> bool:
    """Canvas's posting and points rows, staff, and the accounts with which instructors preview a course."""
    if cells.get("role") and not STAFF.sub("", cells["role"]):
        return True
    name = name_key(_name(cells))
    if not any(map(cells.get, IDENTIFYING)):
        return name == "pointspossible" or any(cell.startswith(("Manual Posting", "Muted")) for cell in row)
    if name in ("studenttest", "teststudent"):
        return table.find("SIS Login ID") is not None
    return cells.get("username", "").endswith("_previewuser") or name in ("zzdemozzstudent", "zzstudentzzdemo")


def _name(cells: dict[str, str]) -> str:
    first, last, name = (cells.get(role, "") for role in ("first", "last", "name"))
    # Beside a column of first names, `Name` holds the family name.
    return name if name and (last or first in name.split() or not first) else f"{first} {last or name}".strip()


def _student(cells: dict[str, str], place: str) -> Student:
    # Brightspace puts # before its ids.
    ids = {role: cells[role].removeprefix("#") for role in IDENTIFYING if role in cells}
    name = _name(cells)
    student_id = next(filter(None, ids.values()), "") if ids else name
    if not student_id:
        raise InputError(f"{place}: '{name or 'this row'}' has no id or email. Add one, or remove the row.")
    if ROUNDED_BY_SPREADSHEET.fullmatch(student_id):
        raise InputError(
            f"{place}: a spreadsheet has rounded the id to {student_id}. "
            "Export the list again, or format the column as text and retype the ids."
        )
    participant = re.search(r"\d+$", ids.get("participant", ""))
    return Student(
        id=student_id,
        name=name,
        email=ids.get("email", ""),
        number=ids.get("number", ""),
        username=ids.get("username", ""),
        participant=participant[0] if participant else "",
    )
