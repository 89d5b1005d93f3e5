"""Each student's variant number, which lives in a column of the gradebook and stays the same all term."""

import secrets
from dataclasses import replace
from decimal import Decimal

from grader.course.release import MOST_STUDENTS, Release
from grader.course.student import Student, numbered
from grader.errors import InputError
from grader.lms.gradebook import Gradebook
from grader.lms.system import NUMBER_COLUMN, GradeColumn, points_in
from grader.tables.numbers import is_missing


def numbers_in(gradebook: Gradebook) -> dict[int, int]:
    """By the index of the row, for the students who have one."""
    if not (column := gradebook.number_column):
        return {}
    numbers = {}
    for index in gradebook.accounts:
        if not is_missing(cell := gradebook.cell(index, column)):
            number = points_in(cell.removeprefix("v"))
            if number is None or not 1 <= number <= MOST_STUDENTS or number % 1:
                raise InputError(f"{gradebook.table.place(index)}: '{cell}' is not a variant number. Correct it.")
            numbers[index] = int(number)
    return numbers


def with_numbers(gradebook: Gradebook) -> tuple[bytes, int, int]:
    """The file to upload, how many numbers are new, and the highest. Nobody's number changes."""
    column, heading = gradebook.number_column, gradebook.system.number_heading
    if not column and not heading:
        raise InputError(
            f"{gradebook.table.source}: it has no column '{NUMBER_COLUMN}'. In {gradebook.system.name}, create a grade "
            "item of that name which does not count towards the final grade, and export the gradebook again."
        )
    column = column or GradeColumn(len(gradebook.table.header), heading or "")
    numbers = numbers_in(gradebook)
    # In the order of the roster, anyone could work out a classmate's number.
    new = [index for index in gradebook.accounts if index not in numbers]
    secrets.SystemRandom().shuffle(new)
    numbers |= {index: number for number, index in enumerate(new, max(numbers.values(), default=0) + 1)}
    changes = {(index, column.position): Decimal(number) for index, number in numbers.items()}
    return gradebook.with_changes(column, changes), len(new), max(numbers.values())


def numbered_class(gradebook: Gradebook, release: Release, notes: list[str]) -> list[Student]:
    """The gradebook's students, each with the variant of their number."""
    numbers = numbers_in(gradebook)
    if numbers and not release.variant_called(str(highest := max(numbers.values()))):
        raise InputError(
            f"{gradebook.table.source}: the variant numbers go up to {highest}, but {release.folder} has only "
            f"{len(release.students)} variants. Run generate again with --count {highest}."
        )
    if numbers and (lacking := len(gradebook.accounts) - len(numbers)):
        notes.append(f"{lacking} of the gradebook's students have no variant number. Run `regrader numbers` again.")
    return [replace(gradebook.accounts[index], variant=numbered(number)) for index, number in numbers.items()]
