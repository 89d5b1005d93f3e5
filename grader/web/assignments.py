"""Stored assignments: making, changing and copying them, and issuing their variants."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from django.db import transaction
from markupsafe import Markup

from grader.course import assignment as engine
from grader.course.assignment_file import AssignmentFile
from grader.course.release import Manifest, Release
from grader.course.variant import Variant as Issued
from grader.course.variant import variant_from_json, variant_to_json
from grader.documents.commas import with_commas
from grader.documents.html import write_fragment
from grader.documents.model import Block
from grader.documents.pages.cover import Cover
from grader.errors import InputError
from grader.steps.problem import Problem
from grader.web import confinement
from grader.web.models import Assignment, Attachment, Course, Enrolment, Role, Variant, new_secret
from grader.web.rows import row

_Part = TypeVar("_Part")


@transaction.atomic
def create(course: Course, content: Mapping[str, Any], files: Mapping[str, bytes] = {}, **rules: Any) -> Assignment:
    """`content` is what an assignment file holds, `files` are those that it names, and `rules` are model fields."""
    settings = confinement.checked(content, files).assignment
    assignment = Assignment.objects.create(
        course=course, title=settings.title, content=settings.model_dump_json(), **rules
    )
    _attach(assignment, settings, files)
    return assignment


@transaction.atomic
def copy(assignment: Assignment, course: Course) -> Assignment:
    """The same problems and rules with a fresh seed, and no work, extensions or history.

    It is not published and has no dates, since last term's would close it and show its solutions.
    """
    made = Assignment.objects.get(pk=assignment.pk)
    made.pk, made.course, made.seed, made.revision = None, course, new_secret(), 1
    made.published, made.opens, made.due = False, None, None
    made.save(force_insert=True)
    _attach(made, settings_of(made), files_of(assignment))
    return made


def maximum(assignment: Assignment) -> float:
    """What it is worth. Where students get different parts, a `Score` has its own maximum."""
    return sum(problem.points for problem in sample(assignment))


def revise(assignment: Assignment, content: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    """Once a student has been issued their problems, only changes that keep those problems are taken."""
    file = confinement.checked(content, files)
    with transaction.atomic():
        current = Assignment.objects.select_for_update().get(pk=assignment.pk)
        if is_issued(current):
            before = prepared(current)
            change = file.unsafe_change(before.assignment, before.fingerprints)
            if change or len(file.recipes) > len(before.recipes):
                raise InputError(
                    f"Students already have their problems, and {change or 'a problem was added'}. Only the wording at "
                    "the top, points and credit can change now. To set other problems, make a copy of the assignment."
                )
        else:
            current.variants.all().delete()
        assignment.title, assignment.content = file.assignment.title, file.assignment.model_dump_json()
        assignment.revision = current.revision + 1
        assignment.save(update_fields=["title", "content", "revision"])
        assignment.attachments.all().delete()
        _attach(assignment, file.assignment, files)


def is_issued(assignment: Assignment) -> bool:
    return assignment.variants.filter(enrolment__role=Role.STUDENT).exists()


def settings_of(assignment: Assignment) -> engine.Assignment:
    return _parsed(assignment.content)


def files_of(assignment: Assignment) -> dict[str, bytes]:
    return {each.name: bytes(each.content) for each in assignment.attachments.all()}


def prepared(assignment: Assignment) -> AssignmentFile:
    return _prepared(assignment, assignment.seed, assignment.revision)


def sample(assignment: Assignment) -> tuple[Problem, ...]:
    """Its problems as nobody in particular would get them."""
    return _sample(assignment, assignment.seed, assignment.revision)


def issue(assignment: Assignment, enrolment: Enrolment) -> Variant:
    """This person's variant, which is drawn and stored the first time."""
    while not (variant := row(Variant, assignment_id=assignment.id, enrolment_id=enrolment.id)):
        problems = prepared(assignment).draw(assignment.seed, enrolment.student_id)
        content = variant_to_json(Issued(enrolment.student_id, "", problems))
        with transaction.atomic():
            current = Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)
            if current.revision == assignment.revision:
                Variant.objects.get_or_create(assignment=assignment, enrolment=enrolment, defaults={"content": content})
            assignment.content, assignment.revision = current.content, current.revision
    variant.assignment, variant.enrolment = assignment, enrolment
    return variant


def problems_of(variant: Variant) -> tuple[Problem, ...]:
    return settings_of(variant.assignment).weighted(variant_from_json(bytes(variant.content)).problems)


def release_of(assignment: Assignment, *enrolments: Enrolment) -> Release:
    """For the identities that files carry. It has no folder."""
    students = tuple(each.student for each in enrolments)
    seed, settings = assignment.seed, settings_of(assignment)
    return Release(Path(), Manifest(seed=seed, key=seed, assignment=settings, fingerprints=(), students=students))


def cover_of(variant: Variant) -> Cover:
    return release_of(variant.assignment).cover(variant.enrolment.student)


def fragment(assignment: Assignment, blocks: Sequence[Block], heading_level: int = 2) -> Markup:
    """HTML with the assignment's decimal mark."""
    return write_fragment(localised(assignment, tuple(blocks)), heading_level)


def localised(assignment: Assignment, part: _Part) -> _Part:
    return with_commas(part) if settings_of(assignment).decimal_comma else part


_parsed = lru_cache(maxsize=64)(engine.Assignment.model_validate_json)


@lru_cache(maxsize=64)
def _prepared(assignment: Assignment, *_version: object) -> AssignmentFile:
    return confinement.prepare(settings_of(assignment), files_of(assignment))


@lru_cache(maxsize=64)
def _sample(assignment: Assignment, *_version: object) -> tuple[Problem, ...]:
    return prepared(assignment).draw("", "")


def _attach(assignment: Assignment, settings: engine.Assignment, files: Mapping[str, bytes]) -> None:
    names = confinement.needed(settings)
    Attachment.objects.bulk_create(Attachment(assignment=assignment, name=name, content=files[name]) for name in names)
