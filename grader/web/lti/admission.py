"""From a verified launch to a person, a course and a page."""

from contextlib import suppress

from django.db import transaction
from django.http import HttpResponse

from grader.web import limits, sessions
from grader.web.forms import time_zones
from grader.web.lti import grade_queue, links, proposals, roster
from grader.web.lti.claims import Launch
from grader.web.lti.errors import ForeignAddressError
from grader.web.lti.models import Choice, Context, Platform, Proposal
from grader.web.lti.outgoing import origin_of
from grader.web.lti.roles import role_of
from grader.web.models import Course, Enrolment, Role
from grader.web.rendering import RefusalError

_GLOBAL_ID_LENGTH = 32


@transaction.atomic
def admit(platform: Platform, launch: Launch) -> HttpResponse:
    """A redirect into a session that opens this course only."""
    if not (role := role_of(launch.roles)):
        advice = "Regrader is open to the course’s students, teaching assistants and instructors."
        raise RefusalError(403, "You have no role here", advice)
    if launch.is_deep_linking and role != Role.INSTRUCTOR:
        raise RefusalError(403, "This page is not open to you", "Only the course’s instructors can add assignments.")
    context = _context(platform, launch, role)
    enrolment = roster.enrol(context, launch, role)
    limits.COSTLY.spend(enrolment.person_id)
    roster.note_launch(context, launch, enrolment)
    services = _origins(launch.line_item, launch.roster_url)
    for origin in services - platform.origins:
        proposals.propose(platform, Proposal.Setting.ADDRESSES, origin, launch)
    framers = platform.origins | services | _origins(launch.return_url, launch.deep_link_return_url)
    path = _destination(context, launch, enrolment)
    return sessions.sign_in(enrolment.person, path, course=context.course, frame_ancestors=sorted(framers))


def _context(platform: Platform, launch: Launch, role: Role) -> Context:
    # A short id is unique only within its deployment. A long one, as in Canvas, outlasts reinstalling the tool.
    deployment = "" if len(launch.context_id) >= _GLOBAL_ID_LENGTH else launch.deployment
    matching = platform.contexts.filter(deployment=deployment, lms_id=launch.context_id).select_related("course")
    if context := matching.first():
        return context
    if role != Role.INSTRUCTOR:
        raise _not_ready()
    Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)
    if context := matching.first():
        return context
    time_zone = launch.time_zone if launch.time_zone in time_zones() else "UTC"
    course = Course.objects.create(title=(launch.context_title or "Course")[:200], time_zone=time_zone)
    return platform.contexts.create(deployment=deployment, lms_id=launch.context_id, course=course)


def _destination(context: Context, launch: Launch, enrolment: Enrolment) -> str:
    if launch.is_deep_linking:
        origin_of(launch.deep_link_return_url)
        choice = Choice.objects.create(enrolment=enrolment, deployment=launch.deployment, settings=launch.deep_linking)
        return sessions.plain_path("lti-choose", choice.id)
    link = links.opened(context, launch, enrolment)
    if link.assignment_id:
        grade_queue.revive(link, enrolment)
        return sessions.plain_path("assignment", link.assignment_id)
    if not enrolment.is_instructor:
        raise _not_ready()
    return sessions.plain_path("lti-choose", Choice.objects.create(enrolment=enrolment, link=link).id)


def _not_ready() -> RefusalError:
    return RefusalError(403, "This assignment is not ready yet", "Your instructor needs to open this link once.")


def _origins(*urls: str) -> set[str]:
    found = set()
    for url in urls:
        with suppress(ForeignAddressError):
            found.add(origin_of(url))
    return found
