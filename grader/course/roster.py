"""The class list, from a plain table or a Canvas, Moodle, Brightspace or Blackboard export."""

import re
from pathlib import Path

from grader.course.student import Student, id_key
from grader.errors import InputError
from grader.tables.cells import Row, name_key
from grader.tables.read import read_table
from grader.tables.table import Table

# What each column may be called, the likeliest first. Case, spaces and punctuation are ignored.
HEADINGS = {
    "id": "id",
    "number": "student id, sis user id, id number, org defined id, student number, student no, user id, sid, "
    "candidate number, roll number, roll no, matriculation number, matrikelnummer, id-nummer, numéro d'identification, "
    "número de id, studentnummer",
    "username": "username, sis login id, login id, login, net id, benutzername, anmeldename, nom d'utilisateur, "
    "nombre de usuario, gebruikersnaam",
    "email": "email, email address, student email, mail, e-mail-adresse, adresse de courriel, courriel, "
    "dirección de correo, correo electrónico, correo, e-mailadres",
    "participant": "identifier",
    "name": "name, full name, student name, student, vollständiger name, nom complet, nombre completo, naam",
    "first": "first name, given name, given names, forename, first, vorname, prénom, nombre, voornaam",
    "last": "last name, surname, family name, last, nachname, nom de famille, nom, apellido(s), apellido, achternaam",
    "role": "role, roles, rolle, rollen, rôle, rôles, rol",
}
KEYS = {role: [name_key(heading) for heading in names.split(",")] for role, names in HEADINGS.items()}
ROSTER_HEADINGS = [key for keys in KEYS.values() for key in keys]
# Moodle's participant number comes last because it changes with each assignment.
IDENTIFYING = ("id", "number", "username", "email", "participant")

EMAIL = re.compile(r"[^@\s]+@[^@\s.]+\.[^@\s]+")
ROUNDED_BY_SPREADSHEET = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
STAFF = re.compile(
    r"(?:(?:non-editing )?teacher|instructor|ta|teaching assistant|manager|designer|observer|grader|trainer(?:/in)?"
    r"|enseignant|profesor|docent)(?:, |$)",
    re.IGNORECASE,
)
BLACKBOARD_COLUMN = re.compile(r"\| ?\d+$")
_PARTICIPANT = re.compile(r"\D{2,}\d+")
_MAXIMUM = re.compile(r"\d+[.,]\d\d+")
_AFTER_MAXIMUM = 3


def read_roster(path: Path | str) -> list[Student]:
    """The students in file order. The id is the first of `IDENTIFYING` that a row has, or else the name."""
    return list(students_in(read_table(path, ROSTER_HEADINGS)).values())


def students_in(table: Table) -> dict[int, Student]:
    """By the index of their row."""
    positions = _positions(table)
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


def worksheet_maximum(table: Table) -> int | None:
    """The position of the maximum grade in Moodle's grading worksheet, in any language. None for any other table."""
    if not table.rows or not all(_PARTICIPANT.fullmatch(row[0]) for row in table.rows):
        return None
    if table.find("Identifier") == 0 and (position := table.find("Maximum grade")):
        return position
    # The grade and a status stand before it, and the lock and two dates after it.
    for position in range(len(table.header) - _AFTER_MAXIMUM - 1, 2, -1):
        cells = {row[position] for row in table.rows}
        is_followed = all(row[position + 1][:1].isalpha() and row[position + 2] for row in table.rows)
        if len(cells) == 1 and _MAXIMUM.fullmatch(cells.pop()) and is_followed:
            return position
    return None


def may_list_staff(table: Table) -> bool:
    """Moodle's list of participants has the teachers too, and no column that tells them from the students."""
    return table.find("Groups") == len(table.header) - 1 and "role" not in _positions(table)


def _positions(table: Table) -> dict[str, int]:
    """Which column plays which role."""
    present = set(map(name_key, table.header))
    found = {role: next((key for key in keys if key in present), None) for role, keys in KEYS.items()}
    positions = {role: table.position(key) for role, key in found.items() if key}
    # These exports are translated with the interface, but keep the order of their columns.
    if worksheet_maximum(table):
        positions = {role: at for role, at in positions.items() if at} | {"participant": 0}
        if worksheet_maximum(table) != 3 and not any(EMAIL.fullmatch(row[1]) for row in table.rows):
            positions.setdefault("name", 1)
    elif positions.get("username", 2) == 2 and any(map(BLACKBOARD_COLUMN.search, table.header[4:])):
        positions |= {"last": 0, "first": 1, "username": 2, "number": 3}
    if "email" not in positions:
        for position in range(len(table.header)):
            cells = [row[position] for row in table.rows if row[position]]
            # Everyone's advisor may have the same address; a student's own is unique.
            if cells and all(map(EMAIL.fullmatch, cells)) and len(set(cells)) == len(cells):
                positions.setdefault("email", position)
    if not positions.keys() - {"role"} or any(map(EMAIL.fullmatch, table.header)):
        raise InputError(
            f"{table.source}: no column says who the students are; the header is {', '.join(table.header)}. "
            "Put the names id, name and email above the columns."
        )
    if not positions.keys() & IDENTIFYING and found["name"] == "student" and "last" not in positions:
        positions["id"] = positions["name"]
    return positions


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
