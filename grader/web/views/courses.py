"""A course: its assignments and its people."""

from copy import copy

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from grader.course.roster import read_roster
from grader.course.student import Student, id_key
from grader.errors import InputError
from grader.tables.write import csv_bytes
from grader.web import access, limits, people
from grader.web.forms import CourseForm, PersonForm
from grader.web.models import Enrolment, Role, Score, new_secret
from grader.web.rendering import download, not_found
from grader.web.rules import terms_of
from grader.web.sessions import done, public_url
from grader.web.uploads import read_with, uploaded


def course(request: HttpRequest, course_id: int) -> HttpResponse:
    me = access.member(request, course_id, Role.INSTRUCTOR if request.method == "POST" else Role.STUDENT)
    form = CourseForm(request.POST or None, instance=copy(me.course))  # A refused name must not head the page.
    if form.is_valid():
        form.save()
        return done(request, "The course was saved.", "course", course_id)
    shown = me.course.assignments.all() if me.is_staff else me.course.assignments.filter(published=True)
    scores = {score.assignment_id: score for score in Score.objects.filter(enrolment=me)}
    rows = [(each, terms_of(each, me), scores.get(each.id)) for each in shown.order_by("id")]
    return render(request, "course.html", {"me": me, "rows": rows, "form": form})


@limits.accepts(limits.MOST_FILE_BYTES)
def roster(request: HttpRequest, course_id: int) -> HttpResponse:
    me = access.member(request, course_id, Role.INSTRUCTOR)
    form, error = PersonForm(request.POST if "role" in request.POST else None), ""
    if form.is_valid():
        typed = form.cleaned_data
        if id_key(typed["id"]) not in people.taken_ids(me.course):
            (added,) = people.add(me.course, [Student(typed["id"], typed["name"], typed["email"])], typed["role"])
            return done(request, f"{added.name} was added. Send them their link.", "person", course_id, added.id)
        form.add_error("id", "Somebody in this course already has that id.")
    elif request.method == "POST" and not form.is_bound:
        try:
            students = read_with(read_roster, *uploaded(request, "file"))
            new = len(people.add(me.course, students))
            return done(request, f"Students added: {new}. Already here: {len(students) - new}.", "people", course_id)
        except InputError as refusal:
            error = str(refusal)
    enrolments = me.course.enrolments.select_related("person").order_by("role", "person__name", "student_id")
    context = {"me": me, "enrolments": enrolments, "form": form, "error": error}
    return render(request, "people.html", context, status=400 if error or form.errors else 200)


def links(request: HttpRequest, course_id: int) -> HttpResponse:
    me = access.member(request, course_id, Role.INSTRUCTOR)
    students = me.course.enrolments.filter(role=Role.STUDENT, active=True).select_related("person").order_by("id")
    rows = [(each.student_id, each.person.name, each.person.email, _link(request, each)) for each in students]
    return download("links.csv", csv_bytes(["id", "name", "email", "link"], rows))


def person(request: HttpRequest, course_id: int, enrolment_id: int) -> HttpResponse:
    me = access.member(request, course_id, Role.INSTRUCTOR)
    if not (them := me.course.enrolments.select_related("person").filter(id=enrolment_id).first()):
        raise not_found()
    if request.method != "POST":
        context = {"me": me, "them": them, "link": _link(request, them), "has_own_link": people.has_own_link(them)}
        return render(request, "person.html", context)
    if them == me:
        raise InputError("You cannot change your own place in the course. Another instructor can.")
    action = request.POST.get("action")
    if action in ("revoke", "renew") and people.has_own_link(them):
        people.set_link(them.person, new_secret() if action == "renew" else None)
        notice = "The old link no longer works."
    elif action in ("drop", "readmit"):
        them.active = action == "readmit"
        them.save(update_fields=["active"])
        notice = f"{them.name} is {'back in' if them.active else 'out of'} the course. Their work is kept."
    elif action == "delete" and request.POST.get("confirmation", "").strip() == them.student_id:
        people.forget(them)
        return done(request, "That person and all their work in this course were deleted.", "people", course_id)
    else:
        raise InputError(f"Nothing was changed. To delete this person, type their id, {them.student_id}, exactly.")
    return done(request, notice, "person", course_id, them.id)


def _link(request: HttpRequest, enrolment: Enrolment) -> str:
    secret = enrolment.person.link
    return public_url(request, "link", secret) if secret and people.has_own_link(enrolment) else ""
