from django.db import connection
from django.test.utils import CaptureQueriesContext

from grader.course.student import Student
from grader.web import people
from grader.web.models import Course, Person, Role


def test_a_roster_takes_no_query_for_each_student(course):
    students = [Student(f"s{number}", f"Student {number}") for number in range(300)]
    for newcomers in (students, []):
        with CaptureQueriesContext(connection) as queries:
            added = people.add(course, students)
        assert [each.student for each in added] == newcomers
        assert len(queries) < 30
    assert len({each.person.link for each in course.enrolments.select_related("person")} - {None}) == 300


def test_loading_a_roster_again_keeps_roles_links_and_what_it_leaves_out(course, join):
    omar = join("omar", Role.ASSISTANT)
    (ben,) = people.add(course, [Student("OMAR", "Omar Aziz", number="7"), Student("ben")])
    stored = course.enrolments.get(pk=omar.pk)
    assert stored.student == Student("omar", "Omar Aziz", "omar@example.edu", "7")
    assert (stored.role, stored.person.link, ben.role) == (Role.ASSISTANT, omar.person.link, Role.STUDENT)


def test_no_two_ids_differ_only_in_letter_case(course, join, visit):
    join("émile")
    typed = {"id": "ÉMILE", "name": "Other", "role": "student"}
    assert "already has that id" in visit(join("ida", Role.INSTRUCTOR)).post("people", course.id, data=typed).text
    assert course.enrolments.get(student_id="émile").name == "Émile"
    launched = Person.objects.create(realm=f"lti:ids-{course.id}", subject="1")
    assert people.enrol(course, launched, Role.STUDENT, "ÉMILE").student_id == "ÉMILE-2"
    people.enrol_all(course, launched.realm, {subject: Student("Émile") for subject in "123"}, Role.STUDENT)
    assert people.taken_ids(course) == {"ida", "émile", "émile-2", "émile-3", "émile-4"}


def test_an_lms_person_is_one_person_in_every_course_and_has_no_link(course):
    realm = f"lti:people-{course.id}"
    for each in (course, Course.objects.create(title="Other")):
        people.enrol_all(each, realm, {"u1": Student("u1", "Ana")}, Role.STUDENT)
    (ana,) = Person.objects.filter(realm=realm)
    assert (ana.name, ana.link, ana.enrolments.count()) == ("Ana", None, 2)
