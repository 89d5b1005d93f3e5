"""Sending queued scores to the LMS. Any number of processes may do so at once, and any may die halfway."""

import logging
from datetime import datetime, timedelta

from django.db import DatabaseError
from django.db.models import Q, QuerySet
from django.utils import timezone
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiException
from pylti1p3.grade import Grade

from grader.web.lti.claims import SCORE_SCOPE
from grader.web.lti.errors import DeclinedError, UnreachableError
from grader.web.lti.models import Delivery, Platform
from grader.web.lti.services import Connector, connected
from grader.web.models import new_secret

LEASE = timedelta(minutes=1)
"""After this, a grade whose sender has not reported back is sent again."""
_MOST_OUTAGE_PAUSE = timedelta(minutes=5)
"""Between tries while a whole LMS is down. These tries never end."""
_MOST_RETRY_PAUSE = timedelta(hours=6)
MOST_TRIES = 42
"""Of one grade that a working LMS turns down: about a week."""
_BATCH = 20
_CANVAS_SUBMISSION = "https://canvas.instructure.com/lti/submission"
_log = logging.getLogger(__name__)


def work() -> bool:
    """Sends a few grades to each platform in turn. False if none was due."""
    now = timezone.now()
    # Moodle refuses a second score within the same second.
    due = Delivery.objects.filter(Q(stamped=None) | Q(stamped__lt=now.replace(microsecond=0)), due__lte=now)
    due, worked = due.filter(score__held=False), False
    for platform in Platform.objects.filter(active=True, paused_until__lte=now).defer("key_set"):
        if batch := list(due.filter(link__context__platform=platform).order_by("due")[:_BATCH]):
            worked = True
            _send_batch(platform, batch)
    return worked


def _send_batch(platform: Platform, batch: list[Delivery]) -> None:
    this_platform = Platform.objects.filter(pk=platform.pk)
    with connected(platform) as connector:
        for delivery in batch:
            try:
                _deliver(connector, delivery)
            except UnreachableError as error:
                until = timezone.now() + _backoff(platform.outage_tries, _MOST_OUTAGE_PAUSE)
                this_platform.update(outage=str(error), outage_tries=platform.outage_tries + 1, paused_until=until)
                return
            if platform.outage:
                platform.outage, platform.outage_tries = "", 0
                this_platform.update(outage="", outage_tries=0)


def _deliver(connector: Connector, seen: Delivery) -> None:
    """The score is read after the claim, so a later timestamp never carries an older score."""
    now, ticket = timezone.now(), new_secret()
    row = Delivery.objects.filter(pk=seen.pk)
    if not row.filter(ticket=seen.ticket).update(ticket=ticket, stamped=now, due=now + LEASE):
        return
    mine = row.filter(ticket=ticket)
    if not (delivery := mine.select_related("link", "score__submission", "score__enrolment__person").first()):
        return
    if delivery.score.held:
        return
    try:
        _post(connector, delivery, now)
    except UnreachableError:
        mine.update(due=timezone.now(), ticket=new_secret())
        raise
    except LtiException as error:
        _fail(mine, delivery.tries + 1, error)
    except DatabaseError:
        raise
    except Exception as error:
        _log.exception("Grade %s could not be sent", delivery.id)
        _fail(mine, delivery.tries + 1, LtiException(f"Regrader failed ({type(error).__name__}). Please report it."))
    else:
        row.update(reported_attempt=max(delivery.reported_attempt, delivery.score.submission.number))
        mine.update(due=None, delivered=timezone.now(), tries=0, error="", ticket=new_secret())


def _post(connector: Connector, delivery: Delivery, timestamp: datetime) -> None:
    score, attempt = delivery.score, delivery.score.submission
    grade = Grade().set_user_id(score.enrolment.person.subject).set_timestamp(_iso(timestamp))
    grade.set_score_given(score.points).set_score_maximum(score.maximum)
    # Moodle clears the grade on any other progress, so a score that awaits review is held back instead.
    grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
    # Canvas counts each new submission as an attempt, and would call an instructor's upload late.
    is_new = attempt.number > delivery.reported_attempt and not attempt.collected
    if not attempt.collected:
        grade.set_submitted_at(_iso(attempt.received))
    service = AssignmentsGradesService(connector, {"scope": [SCORE_SCOPE], "lineitem": delivery.link.line_item})
    try:
        service.put_grade(grade.set_extra_claims({_CANVAS_SUBMISSION: {"new_submission": is_new}}))
    except DeclinedError as error:
        if not (is_new and "allowed attempts" in str(error)):
            raise
        service.put_grade(grade.set_extra_claims({_CANVAS_SUBMISSION: {"new_submission": False}}))


def _fail(mine: QuerySet[Delivery], tries: int, error: LtiException) -> None:
    status, message = error.status if isinstance(error, DeclinedError) else None, str(error)
    is_final = status in (400, 422) and not any(word in message for word in ("timestamp", "unpublished"))
    if "unpublished" in message:
        message += " Publish the assignment in the LMS."
    elif is_final:
        message += " Usually this person is not one of the course’s current students, or is a test student."
    elif status in (403, 404):
        message += " The activity may have been deleted, or the course concluded."
    due = None if is_final or tries >= MOST_TRIES else timezone.now() + _backoff(tries, _MOST_RETRY_PAUSE)
    mine.update(due=due, tries=tries, error=message, ticket=new_secret())


def _backoff(tries: int, longest: timedelta) -> timedelta:
    return timedelta(seconds=min(2**tries, longest.total_seconds()))


def _iso(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")
