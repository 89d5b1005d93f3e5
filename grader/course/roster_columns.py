"""Which column of a roster or a gradebook holds the ids, the names and the emails, in several languages."""

import re

from grader.errors import InputError
from grader.tables.cells import name_key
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
BLACKBOARD_COLUMN = re.compile(r"\| ?\d+$")
_PARTICIPANT = re.compile(r"\D{2,}\d+")
_MAXIMUM = re.compile(r"\d+[.,]\d\d+")
_AFTER_MAXIMUM = 3


def column_roles(table: Table) -> dict[str, int]:
    """The position of the column that plays each role of `HEADINGS`."""
    present = set(map(name_key, table.header))
    found = {role: next((key for key in keys if key in present), None) for role, keys in KEYS.items()}
    positions = {role: table.position(key) for role, key in found.items() if key}
    # These exports are translated with the interface, but keep the order of their columns.
    if maximum := worksheet_maximum(table):
        positions = {role: at for role, at in positions.items() if at} | {"participant": 0}
        if maximum != 3 and not any(EMAIL.fullmatch(row[1]) for row in table.rows):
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
