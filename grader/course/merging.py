"""Adding a newer roster to the students who already have variants."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace

from grader.course.student import Student, alias_key, id_key
from grader.errors import InputError


def merged_students(issued: Iterable[Student], students: Iterable[Student]) -> tuple[Student, ...]:
    by_id, students = {id_key(student.id): student for student in issued}, tuple(students)
    _refuse_second_ids(by_id, students)
    for student in students:
        known = by_id.get(id_key(student.id), student)
        stated = {field: value for field, value in asdict(student).items() if value and field != "id"}
        by_id[id_key(student.id)] = replace(known, **stated)
    return tuple(by_id.values())


def _refuse_second_ids(issued: Mapping[str, Student], students: Sequence[Student]) -> None:
    """Another export, or a spreadsheet that drops leading zeros, must not give a student a second variant."""

    def aliases(student: Student) -> set[str]:
        return set(map(alias_key, student.aliases))

    listed = {id_key(student.id) for student in students}
    shared = Counter(alias for student in issued.values() for alias in aliases(student))
    absent = {alias: each for key, each in issued.items() if key not in listed for alias in aliases(each)}
    for student in (each for each in students if id_key(each.id) not in issued):
        if same := [alias for alias in aliases(student) if alias in absent and shared[alias] == 1]:
            known = absent[min(same)].id
            raise InputError(
                f"The roster's '{student.id}' seems to be '{known}', who already has a variant. Give them the id "
                f"'{known}' again or, if they are two people, list both."
            )
