"""Enrolling people, their personal links, and deleting what is stored about them."""

from collections.abc import Iterable, Mapping
from itertools import chain, count

from django.db import connection, transaction
from django.db.models import Q

from grader.course.student import Student, id_key
from grader.web.marking import mark_again
from grader.web.models import Course, Enrolment, Person, Role, Submission, new_secret


def administrator() -> Person:
    defaults = {"name": "Instructor", "is_admin": True, "link": new_secret()}
    return Person.objects.get_or_create(realm="server", subject="administrator", defaults=defaults)[0]


@transaction.atomic
def enrol(course: Course, person: Person, role: Role, student_id: str = "") -> Enrolment:
    """Adds them, or sets their role and lets them back in.

    `student_id` counts only the first time. It defaults to their subject, and gets a suffix if it is taken.
    """
    _lock(course)
    if enrolment := course.enrolments.filter(person=person).first():
        if (enrolment.role, enrolment.active) != (role, True):
            enrolment.role, enrolment.active = role, True
            enrolment.save(update_fields=["role", "active"])
        return enrolment
    free = _claim(student_id or person.subject, taken_ids(course))
    return Enrolment.objects.create(course=course, person=person, role=role, student_id=free)


@transaction.atomic
def enrol_all(course: Course, realm: str, newcomers: Mapping[str, Student], role: Role) -> None:
    """`newcomers` are by their subject in the realm. Whoever is in the course already is left as they are."""
    _lock(course)
    in_realm, is_own = Person.objects.filter(realm=realm), realm == _own_realm(course.id)
    known = set(in_realm.values_list("subject", flat=True))
    persons = (
        Person(realm=realm, subject=subject, name=each.name, email=each.email, link=new_secret() if is_own else None)
        for subject, each in newcomers.items()
        if subject not in known
    )
    Person.objects.bulk_create(persons, ignore_conflicts=True)
    outside = dict(in_realm.exclude(enrolments__course=course).values_list("subject", "id"))
    taken = taken_ids(course)
    Enrolment.objects.bulk_create(
        Enrolment(
            course=course,
            person_id=outside[subject],
            role=role,
            student_id=_claim(each.id, taken),
            number=each.number,
            username=each.username,
        )
        for subject, each in newcomers.items()
        if subject in outside
    )


@transaction.atomic
def add(course: Course, students: Iterable[Student], role: Role = Role.STUDENT) -> list[Enrolment]:
    """The new enrolments, each with a personal link. People already there keep their role and link."""
    _lock(course)
    enrolments = course.enrolments.select_related("person").order_by("id")
    known, newcomers = {id_key(each.student_id): each for each in enrolments}, {}
    for student in students:
        if enrolment := known.get(id_key(student.id)):
            fill_in(enrolment, number=student.number, username=student.username)
            if has_own_link(enrolment):
                fill_in(enrolment.person, name=student.name, email=student.email)
        else:
            newcomers[id_key(student.id)] = student
    enrol_all(course, _own_realm(course.id), newcomers, role)
    return list(enrolments.filter(id__gt=max((each.id for each in known.values()), default=0)))


def fill_in(row: Person | Enrolment, **details: str) -> None:
    """Stores the details that are news. An empty one leaves what was known."""
    news = {name: value for name, value in details.items() if value and value != getattr(row, name)}
    vars(row).update(news)
    row.save(update_fields=news)


def taken_ids(course: Course) -> set[str]:
    """As `id_key` spells them."""
    return set(map(id_key, course.enrolments.values_list("student_id", flat=True)))


def students_called(who: str) -> list[Enrolment]:
    """In every course, by id or email."""
    named = Q(student_id__iexact=who) | Q(person__email__iexact=who)
    return list(Enrolment.objects.filter(named, role=Role.STUDENT).select_related("person", "course")) if who else []


def has_own_link(enrolment: Enrolment) -> bool:
    """Only a person who exists for this course alone has a link that its instructors may see."""
    return enrolment.person.realm == _own_realm(enrolment.course_id)


@transaction.atomic
def set_link(person: Person, link: str | None) -> None:
    """The old link stops working, and so does every session that it opened."""
    person.link = link
    person.save(update_fields=["link"])
    person.sessions.all().delete()


@transaction.atomic
def forget(enrolment: Enrolment) -> None:
    """Deletes their work in the course, and the person too if this was their last course."""
    person = enrolment.person
    enrolment.delete()
    # Marking again takes their id out of the results of others whose answers fitted their variant.
    mark_again(Submission.objects.filter(variant__assignment__course_id=enrolment.course_id, compare=True))
    if not (person.is_admin or person.enrolments.exists()):
        person.delete()
    transaction.on_commit(_wipe)


def _own_realm(course_id: int) -> str:
    return f"course:{course_id}"


def _lock(course: Course) -> None:
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)


def _claim(wanted: str, taken: set[str]) -> str:
    """The first free spelling of an id, which is then taken too."""
    spellings = chain([wanted], (f"{wanted}-{number}" for number in count(2)))
    free = next(each for each in spellings if id_key(each) not in taken)
    taken.add(id_key(free))
    return free


def _wipe() -> None:
    """SQLite's log would go on holding the rows, and so may the free space of any page that they were moved from."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
