"""Enrolling an LMS's people: one at a launch, or all from its roster."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from pydantic import ValidationError
from pylti1p3.exception import LtiException
from pylti1p3.names_roles import NamesRolesProvisioningService
from requests.structures import CaseInsensitiveDict
from requests.utils import parse_header_links

from grader.course.student import Student
from grader.web import people
from grader.web.lti.claims import Launch, Member, RosterPage, User
from grader.web.lti.errors import RefusedError
from grader.web.lti.models import Context
from grader.web.lti.roles import role_of
from grader.web.lti.services import connected
from grader.web.models import Enrolment, Person, Role

MOST_MEMBERS = 20_000
_MOST_PAGES = MOST_MEMBERS // 50
_FRESH = timedelta(days=1)


@transaction.atomic
def enrol(context: Context, user: User, role: Role) -> Enrolment:
    person, _ = Person.objects.get_or_create(realm=context.platform.realm, subject=user.id)
    enrolment = people.enrol(context.course, person, role, user.number)
    enrolment.person = person
    _refresh(enrolment, user)
    return enrolment


def note_launch(context: Context, launch: Launch, visitor: Enrolment) -> None:
    """An instructor's first launch of the day has the roster fetched in the background."""
    if not (visitor.is_instructor and launch.roster_url):
        return
    if not context.roster_checked or context.roster_checked < timezone.now() - _FRESH:
        context.roster_wanted_by = visitor.person
    context.roster_url = launch.roster_url
    context.save(update_fields=["roster_url", "roster_wanted_by"])


def fetch_wanted() -> bool:
    """Fetches one roster that a launch has asked for. False if there was none."""
    wanted = Context.objects.filter(roster_wanted_by__isnull=False, platform__active=True)
    context = wanted.select_related("platform", "course", "roster_wanted_by").first()
    if context and context.roster_wanted_by and wanted.filter(pk=context.pk).update(roster_wanted_by=None):
        synchronise(context, context.roster_wanted_by)
    return bool(context)


def synchronise(context: Context, asker: Person) -> None:
    """Adds new students and shuts out whoever has left, keeping their work. A failure is noted and changes nothing.

    Roles change only at a launch, since Moodle's roster and its launches can disagree about them. `asker` stays,
    because an LMS's administrator teaches without being on its roster.
    """
    # Whoever first launches while the roster is on its way may not be on it, and has not left.
    before = _enrolled(context)
    try:
        members = {member.id: member for member in _members(context)}
    except LtiException as error:
        context.roster_error = str(error)
    else:
        context.roster_error = ""
        _admit(context, members)
        for subject, each in before.items():
            if each.active and subject not in members and each.person_id != asker.id:
                Enrolment.objects.filter(pk=each.pk).update(active=False)
    context.roster_checked = timezone.now()
    context.save(update_fields=["roster_checked", "roster_error"])


def _admit(context: Context, members: Mapping[str, Member]) -> None:
    students = {subject: each for subject, each in members.items() if role_of(each.roles) == Role.STUDENT}
    newcomers = {
        subject: Student(each.number or subject, each.full_name, each.email, each.number)
        for subject, each in students.items()
    }
    people.enrol_all(context.course, context.platform.realm, newcomers, Role.STUDENT)
    for subject, enrolment in _enrolled(context).items():
        if enrolment.active and subject in members:
            _refresh(enrolment, members[subject])
        elif subject in students:
            enrol(context, students[subject], Role.STUDENT)


def _enrolled(context: Context) -> dict[str, Enrolment]:
    """The LMS's own people, by what it calls them."""
    own = context.course.enrolments.filter(person__realm=context.platform.realm).select_related("person")
    return {each.person.subject: each for each in own}


def _refresh(enrolment: Enrolment, user: User) -> None:
    people.fill_in(enrolment.person, name=user.full_name, email=user.email)
    people.fill_in(enrolment, number=user.number)


def _members(context: Context) -> list[Member]:
    members: list[Member] = []
    url: str | None = context.roster_url
    with connected(context.platform) as connector:
        service = NamesRolesProvisioningService(connector, {})
        for _ in range(_MOST_PAGES):
            page = service.get_nrps_data(url)
            try:
                members += RosterPage.model_validate(page["body"]).members
            except ValidationError:
                raise RefusedError("The LMS’s answer is not a roster.") from None
            # The library finds the next page only if its link is written in one way.
            links = parse_header_links(CaseInsensitiveDict(page["headers"]).get("Link", ""))
            url = next((link["url"] for link in links if link.get("rel") == "next"), None)
            if not url or len(members) > MOST_MEMBERS:
                break
    if url or len(members) > MOST_MEMBERS:
        raise RefusedError(f"The roster has over {MOST_MEMBERS:,} people or {_MOST_PAGES} pages.")
    present = [each for each in members if each.status in ("", "Active") and role_of(each.roles)]
    if not present:
        raise RefusedError("The LMS’s roster is empty.")
    return present
