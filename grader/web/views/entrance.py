"""The pages outside any course."""

from functools import cache
from importlib.resources import files

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from grader.documents.html import stylesheet
from grader.web import access, limits, people, sessions
from grader.web.forms import CourseForm
from grader.web.models import Person, Role, new_secret
from grader.web.rendering import RefusalError, not_found

_KINDS = {"css": "text/css", "js": "text/javascript"}


def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", content_type="text/plain")


def static(request: HttpRequest, name: str) -> HttpResponse:
    """The files of templates/web/static, at /static/<name>."""
    if name not in _static_files():
        raise not_found()
    kind = f"{_KINDS[name.rpartition('.')[2]]}; charset=utf-8"
    return HttpResponse(_static_files()[name], content_type=kind, headers={"Cache-Control": "max-age=3600"})


def link(request: HttpRequest, secret: str) -> HttpResponse:
    if not (person := Person.objects.filter(link=secret).first()):
        raise RefusalError(
            403, "This link does not work", "It is incomplete or revoked. Ask your instructor for a new one."
        )
    limits.COSTLY.spend(person.id)
    return sessions.sign_in(person)


def home(request: HttpRequest) -> HttpResponse:
    if not (session := sessions.session_of(request)):
        return render(request, "welcome.html")
    person = session.person
    enrolments = person.enrolments.filter(active=True).select_related("course").order_by("-course__created")
    courses = [each.course for each in enrolments if session.course_id in (None, each.course_id)]
    if len(courses) == 1 and not person.is_admin:
        return redirect("course", courses[0].id)
    form = CourseForm(request.POST or None)
    if form.is_bound and access.admin(request) and form.is_valid():
        with transaction.atomic():
            course = people.enrol(form.save(), person, Role.INSTRUCTOR).course
        return sessions.done(request, "The course is ready. Add an assignment and your students.", "course", course.id)
    link = sessions.public_url(request, "link", person.link) if person.is_admin else ""
    return render(request, "home.html", {"courses": courses, "form": form, "link": link})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    access.signed_in(request).delete()
    return redirect("/")


@require_POST
def new_link(request: HttpRequest) -> HttpResponse:
    person = access.admin(request)
    people.set_link(person, new_secret())
    return sessions.sign_in(person)


def no_such_page(request: HttpRequest, exception: Exception) -> HttpResponse:
    return not_found().page(request)


def failure(request: HttpRequest) -> HttpResponse:
    advice = "Go back and try again. Saved drafts and submissions that were acknowledged are safe."
    return RefusalError(500, "Something went wrong on the server", advice).page(request)


@cache
def _static_files() -> dict[str, str]:
    folder = files("grader.templates") / "web" / "static"
    return {file.name: file.read_text("utf-8") for file in folder.iterdir()} | {"blocks.css": str(stylesheet())}
