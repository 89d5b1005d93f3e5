"""A release: the folder that holds an assignment as it was issued to a class."""

from __future__ import annotations

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, ConfigDict

from grader.course.assignment import Assignment
from grader.course.merging import merged_students
from grader.course.storage import reading, write_whole
from grader.course.student import NUMBERED, Student, file_name, id_key, numbered
from grader.course.variant import Variant, variant_from_json, variant_to_json
from grader.documents.pages.cover import Cover
from grader.errors import InputError
from grader.steps.problem import Problem

if TYPE_CHECKING:
    from grader.course.assignment_file import AssignmentFile

MOST_STUDENTS = 100_000
_NUMBER = re.compile(r"[vV]?([0-9]{1,6})(?:[.,]0*)?")
_KEY_ROUNDS = 20_000
"""Testing a guess at the seed against a file's identity then costs no less than drawing the data to test it."""


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    seed: str
    key: str
    """Made from the seed and the assignment. Identities are made from this."""
    assignment: Assignment
    fingerprints: tuple[str, ...]
    students: tuple[Student, ...]
    """One for each variant. In a release that is numbered or an exam they are nobody in particular."""
    candidates: tuple[Student, ...] | None = None
    """Who may sit the exam, if that is known. None for a release that is no exam."""


@dataclass(frozen=True)
class Release:
    folder: Path
    manifest: Manifest

    @property
    def assignment(self) -> Assignment:
        return self.manifest.assignment

    @property
    def students(self) -> tuple[Student, ...]:
        return self.manifest.students

    @property
    def is_exam(self) -> bool:
        return self.manifest.candidates is not None

    @cached_property
    def is_nameless(self) -> bool:
        return self.is_exam or all(each == Student(each.id) and NUMBERED.fullmatch(each.id) for each in self.students)

    def variant_called(self, stated: str) -> str | None:
        """The id of the variant that is written as v017, 17, 17.00 or, for an exam, B."""
        number = _NUMBER.fullmatch(stated.strip())
        return self._ids.get(id_key(stated)) or (self._ids.get(id_key(numbered(int(number[1])))) if number else None)

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {id_key(student.id): student.id for student in self.students}

    @cached_property
    def id(self) -> str:
        return self._code("")

    def variant_code(self, student_id: str) -> str:
        return self._code(id_key(student_id))

    def cover(self, student: Student) -> Cover:
        """Its identity names the release, the variant and the number of problems on the sheet."""
        each = self.assignment
        identity = f"{self.id}-{self.variant_code(student.id)}-{len(each.problem)}"
        return Cover(
            each.title,
            student.name,
            student.id,
            identity,
            each.paper,
            each.marking.figures,
            each.instructions,
            each.decimal_comma,
        )

    def student_folder(self, student_id: str) -> Path:
        return self.folder / "students" / file_name(student_id)

    def solution_path(self, student_id: str) -> Path:
        return self.folder / "instructor" / "solutions" / f"{file_name(student_id)}.pdf"

    def variant_path(self, student_id: str) -> Path:
        return self.folder / "instructor" / "variants" / f"{file_name(student_id)}.json"

    def variant(self, student_id: str) -> Variant:
        path = self.variant_path(student_id)
        with reading(path, "Restore it from a copy, or delete it and run generate again.") as content:
            variant = variant_from_json(content)
            if variant.student != student_id:
                raise ValueError("another student's variant")
            return variant

    def problems(self, student_id: str) -> tuple[Problem, ...]:
        """A student's problems with the release's points, once all of them have been issued."""
        problems = self.variant(student_id).problems
        if len(problems) < len(self.assignment.problem):
            raise InputError(f"{self.folder}: generate did not finish. Run it again.")
        return self.assignment.weighted(problems)

    def store(self, variant: Variant) -> None:
        write_whole(self.variant_path(variant.student), variant_to_json(variant))

    def save(self) -> None:
        write_whole(_manifest_path(self.folder), self.manifest.model_dump_json(indent=1).encode())

    def with_candidates(self, candidates: Iterable[Student]) -> Release:
        merged = merged_students(self.manifest.candidates or (), candidates)
        return Release(self.folder, self.manifest.model_copy(update={"candidates": merged}))

    def check_unchanged(self, file: AssignmentFile) -> None:
        if change := file.unsafe_change(self.assignment, self.manifest.fingerprints):
            raise self._changed(file, change)

    def revised(self, file: AssignmentFile, students: Iterable[Student], seed: str | None) -> Release:
        """With more students, other points and credit, or more problems at the end. Nobody is ever removed."""
        if seed not in (None, self.manifest.seed):
            raise InputError(
                f"{self.folder}: this release was issued with another seed. Leave out --seed to keep everyone's "
                "numbers, or give --out a new folder."
            )
        self.check_unchanged(file)
        for name in ("title", "instructions", "paper", "decimal_comma"):
            if getattr(self.assignment, name) != getattr(file.assignment, name):
                raise self._changed(file, f"'{name}' has changed")
        merged = merged_students(self.students, students)
        if self.is_nameless and not self.is_exam and not all(NUMBERED.fullmatch(each.id) for each in merged):
            raise InputError(
                f"{self.folder}: its variants go by number, so a roster would give each student a second one. "
                "Use --count again, or give --out a new folder."
            )
        changes = {"assignment": file.assignment, "fingerprints": file.fingerprints, "students": merged}
        return Release(self.folder, self.manifest.model_copy(update=changes))

    def _changed(self, file: AssignmentFile, change: str) -> InputError:
        return InputError(
            f"{file.path}: since {self.folder} was issued, {change}. Only points and credit can change in a release. "
            "Undo the change, or generate a new release in another folder."
        )

    def _code(self, text: str) -> str:
        return hmac.digest(self.manifest.key.encode(), text.encode(), "sha256").hex()[:12]


def open_release(folder: Path | str) -> Release:
    folder = Path(folder)
    path = _manifest_path(folder)
    if not path.is_file():
        raise InputError(
            f"{folder}: this is not a release, since it has no instructor/{path.name}. "
            "Give the folder that generate wrote."
        )
    with reading(path, "Restore it from a copy.") as content:
        return Release(folder, Manifest.model_validate_json(content))


def release_for(
    folder: Path, file: AssignmentFile, students: Iterable[Student], seed: str | None, *, exam: bool = False
) -> Release:
    """The release in `folder` brought up to date, or a new one. Nothing is written yet."""
    if seed is not None and not (seed.strip() and seed.isprintable()):
        raise InputError("--seed must be some printable text. Leave it out to get a random one.")
    if _manifest_path(folder).is_file():
        if (release := open_release(folder)).is_exam != exam:
            raise InputError(f"{folder}: it holds {'homework' if exam else 'an exam'}. Give --out a new folder.")
        return release.revised(file, students, seed)
    if (folder / "students").exists() or (folder / "instructor" / "variants").exists():
        raise InputError(
            f"{folder}: it holds students' files, but not the instructor/{_manifest_path(folder).name} that they were "
            "made from. Restore that file, or give --out a new folder."
        )
    seed = seed or secrets.token_hex(16)
    issued = file.assignment.model_dump_json(exclude_defaults=True) + "".join(file.fingerprints)
    key = hashlib.pbkdf2_hmac("sha256", seed.encode(), issued.encode(), _KEY_ROUNDS).hex()
    manifest = Manifest(
        seed=seed, key=key, assignment=file.assignment, fingerprints=file.fingerprints, students=tuple(students)
    )
    return Release(folder, manifest.model_copy(update={"candidates": () if exam else None}))


def _manifest_path(folder: Path) -> Path:
    return folder / "instructor" / "release.json"
