"""Marking stored submissions. The database is the queue, so a restart carries on where the server stopped."""

import logging
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from django.db import DatabaseError, connection, transaction
from django.db.models import Count, F, Max, QuerySet
from markupsafe import Markup
from pydantic import TypeAdapter

from grader.course import overrides
from grader.course.assessment import Assessment, Case, assess
from grader.course.results import ReviewItem, StudentResult
from grader.documents.html import write_fragment
from grader.documents.model import Document
from grader.jobs.class_marker import feedback_document
from grader.marking.borrowing import ClassKeys
from grader.marking.marks import Answer
from grader.steps.problem import Problem
from grader.web import assignments, scores, submitting
from grader.web.models import Assignment, Enrolment, Override, Person, Role, Submission, Variant
from grader.web.rows import row, rows, the_row
from grader.web.rules import terms_of

_RESULT = TypeAdapter(tuple[StudentResult, tuple[ReviewItem, ...]])
_BATCH = 10
_NEXT = (
    f"SELECT id FROM {Submission._meta.db_table} WHERE waiting > 0 AND variant_id %% %s = %s "
    "ORDER BY maximum IS NOT NULL, id LIMIT %s"
)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome:
    assessment: Assessment
    document: Document | None = None
    """The feedback, with solutions."""
    withheld: bytes = zlib.compress(b"")
    full: bytes = withheld


def judge(submission: Submission) -> Outcome:
    """It writes nothing. Whatever goes wrong with a paper puts it up for review, and it then has no feedback."""
    variant = submission.variant
    variant.assignment = the_row(Assignment, variant.assignment_id)  # It must be no older than the count in `waiting`.
    standing = terms_of(variant.assignment, variant.enrolment).standing(submission)
    case = Case(variant.enrolment.student, submitting.from_json(submission.paper), standing=standing)
    try:
        problems = assignments.problems_of(variant)
        case = replace(case, overrides=_overrides(submission, problems))
        keys = _keys_of(variant.assignment) if submission.compare else None
        assessment = assess(case, problems, assignments.settings_of(variant.assignment).marking, keys)
        if not assessment.marked:
            return Outcome(assessment)
        cover = assignments.cover_of(variant)
        documents = [feedback_document(problems, assessment, cover, standing, withhold=each) for each in (True, False)]
        withheld, full = (zlib.compress(write_fragment(each.blocks).encode()) for each in documents)
        return Outcome(assessment, documents[1], withheld, full)
    except DatabaseError:
        raise
    except Exception as error:
        _log.exception("Submission %s could not be marked", submission.id)
        reason = f"Regrader failed on this paper ({type(error).__name__}). Please report it, then regrade."
        return Outcome(Assessment(case.unmarked(None), (case.for_review(reason),)))


def work(share: int = 0, shares: int = 1, judge: Callable[[Submission], Outcome] = judge) -> bool:
    """Marks a few of the waiting submissions, new ones before regrades. False if there were none."""
    with connection.cursor() as cursor:
        cursor.execute(_NEXT, [shares, share, _BATCH])
        ids = [each for (each,) in cursor.fetchall()]
    for each in ids:
        if submission := row(Submission, "feedback", "full_feedback", id=each):
            submission.variant = variant = the_row(Variant, submission.variant_id)
            variant.enrolment = the_row(Enrolment, variant.enrolment_id)
            variant.enrolment.person = the_row(Person, variant.enrolment.person_id)
            _store(submission, judge(submission))
    return bool(ids)


def mark_again(submissions: QuerySet[Submission], **changes: bool) -> int:
    return submissions.update(waiting=F("waiting") + 1, **changes)


def mark(submission: Submission) -> Document | None:
    """Stores the result and gives its feedback with solutions, so that every page and file shows the one score."""
    _store(submission, outcome := judge(submission))
    return outcome.document


def feedback_html(submission: Submission, with_solutions: bool) -> Markup:
    return Markup(zlib.decompress(submission.full_feedback if with_solutions else submission.feedback).decode())


def result_of(submission: Submission) -> tuple[StudentResult, tuple[ReviewItem, ...]]:
    return _RESULT.validate_json(submission.result)


def _store(submission: Submission, outcome: Outcome) -> None:
    assessment, result = outcome.assessment, outcome.assessment.result
    changes = {
        "waiting": 0,
        "compare": bool(result.flags),
        "points": result.score,
        "maximum": result.max_score,
        "needs_review": bool(assessment.review or result.flags) and not submission.reviewed,
        "result": _RESULT.dump_json((result, assessment.review)).decode(),
        "held": any(item.holds_grade for item in assessment.review) and not submission.reviewed,
        "feedback": outcome.withheld,
        "full_feedback": outcome.full,
    }
    unchanged = Submission.objects.filter(pk=submission.pk, waiting=submission.waiting, result=submission.result)
    with transaction.atomic():
        if connection.features.has_select_for_update:
            Variant.objects.select_for_update(no_key=True).filter(pk=submission.variant_id).exists()
        if unchanged.update(**changes):
            scores.update(submission.variant)
    for name, value in changes.items():
        setattr(submission, name, value)


def _overrides(submission: Submission, problems: Sequence[Problem]) -> list[overrides.Override]:
    """A part may have come to be worth less than the score that it was given."""
    worth = {part.id: part.points for problem in problems for part in problem.parts}
    return [
        overrides.Override(
            student=submission.variant.enrolment.student_id,
            part=each.part,
            score=None if each.score is None else Decimal(str(min(each.score, worth[each.part]))),
            answer=Answer(each.answer) if each.answer else None,
            comment=each.comment,
            row=0,
            place="An override",
        )
        for each in rows(Override, submission_id=submission.id)
    ]


def _keys_of(assignment: Assignment) -> ClassKeys:
    return _class_keys(assignment, *assignment.variants.aggregate(Count("id"), Max("id")).values())


@lru_cache(maxsize=2)
def _class_keys(assignment: Assignment, *_version: object) -> ClassKeys:
    issued = assignment.variants.filter(enrolment__role=Role.STUDENT).select_related("enrolment")
    variants = {each.enrolment.student_id: each for each in issued}
    return ClassKeys(list(variants), lambda student_id: assignments.problems_of(variants[student_id]))
