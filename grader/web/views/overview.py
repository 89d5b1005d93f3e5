"""An assignment as staff see it: the class, the report, files in and out."""

from itertools import dropwhile, takewhile

from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from grader.course.class_statistics import summarise
from grader.course.results import grades_csv
from grader.documents.class_report import class_report
from grader.documents.model import Block, Heading
from grader.errors import InputError
from grader.web import access, assignments, classwork, collecting, limits, marking
from grader.web.history import record
from grader.web.models import Assignment, Role
from grader.web.rendering import download
from grader.web.sessions import done
from grader.web.views import working

_MOST_EVENTS_SHOWN = 50


def assignment(request: HttpRequest, assignment_id: int) -> HttpResponse:
    """For a student, their own work."""
    me, assignment = access.at_assignment(request, assignment_id)
    if not me.is_staff:
        return working.work(request, assignment_id)
    progress = assignment.variants.values("enrolment").annotate(
        attempts=Count("submissions"),
        doubts=Count("submissions", filter=Q(submissions__needs_review=True)),
        waiting=Count("submissions", filter=Q(submissions__waiting__gt=0)),
    )
    by_student = {each["enrolment"]: each for each in progress}
    scores = {score.enrolment_id: score for score in assignment.scores.all()}
    rows = [(each, by_student.get(each.id), scores.get(each.id)) for each in classwork.students_of(assignment)]
    started = [state for _, state, _ in rows if state]
    context = {
        "me": me,
        "assignment": assignment,
        "rows": sorted(rows, key=lambda row: not (row[1] and row[1]["doubts"])),
        "counts": {name: sum(bool(each[name]) for each in started) for name in ("attempts", "doubts", "waiting")},
        "extended": set(assignment.extensions.values_list("enrolment", flat=True)),
        "events": assignment.events.filter(enrolment=None)[:_MOST_EVENTS_SHOWN],
    }
    return render(request, "overview.html", context)


@require_POST
@transaction.atomic
def manage(request: HttpRequest, assignment_id: int) -> HttpResponse:
    me, assignment = access.at_assignment(request, assignment_id, Role.INSTRUCTOR)
    match request.POST.get("action"):
        case "publish" | "hide" as action:
            assignment.published = action == "publish"
            assignment.save(update_fields=["published"])
            notice = "Published to students." if assignment.published else "Hidden from students."
        case "regrade":
            count = marking.mark_again(classwork.submissions_to(assignment), compare=True)
            notice = f"Submissions sent to be regraded and compared with the class’s variants: {count}."
        case "copy":
            copy = assignments.copy(assignment, me.course)
            return done(request, "This is the copy. It has other numbers, and is not published.", "settings", copy.id)
        case "delete" if not _has_students_work(assignment):
            assignment.delete()
            return done(request, f"{assignment.title} was deleted.", "course", me.course_id)
        case _:
            raise InputError("An assignment that has submissions cannot be deleted. Hide it instead.")
    record(me, assignment, notice)
    return done(request, notice, "assignment", assignment.id)


def report(request: HttpRequest, assignment_id: int) -> HttpResponse:
    me, assignment = access.at_assignment(request, assignment_id, Role.ASSISTANT)
    blocks = class_report(summarise(classwork.results(assignment))).blocks

    def is_text(block: Block) -> bool:
        return not isinstance(block, Heading)

    # The first section lists what to review, which is done here on the page of students.
    overview = list(takewhile(is_text, blocks))
    body = assignments.fragment(assignment, [*overview, *dropwhile(is_text, blocks[len(overview) + 1 :])])
    return render(request, "report.html", {"me": me, "assignment": assignment, "body": body})


def grades(request: HttpRequest, assignment_id: int) -> HttpResponse:
    _, assignment = access.at_assignment(request, assignment_id, Role.ASSISTANT)
    if classwork.submissions_to(assignment).filter(waiting__gt=0).exists():
        raise InputError("Some submissions are still being marked. Try again in a moment.")
    return download("grades.csv", grades_csv(classwork.results(assignment)))


@limits.accepts(limits.MOST_COLLECTION_BYTES)
def files(request: HttpRequest, assignment_id: int) -> HttpResponse:
    me, assignment = access.at_assignment(request, assignment_id, Role.INSTRUCTOR)
    collected = None
    if request.method == "POST":
        collected = collecting.collect(assignment, request.FILES.getlist("files"))
        record(me, assignment, f"Uploaded collected files. New submissions: {collected.new}.")
    return render(request, "files.html", {"me": me, "assignment": assignment, "collected": collected})


def worksheets(request: HttpRequest, assignment_id: int) -> StreamingHttpResponse:
    _, assignment = access.at_assignment(request, assignment_id, Role.INSTRUCTOR)
    headers = {"Content-Type": "application/zip", "Content-Disposition": 'attachment; filename="worksheets.zip"'}
    return StreamingHttpResponse(classwork.worksheets_zip(assignment), headers=headers)


def _has_students_work(assignment: Assignment) -> bool:
    return classwork.submissions_to(assignment).filter(variant__enrolment__role=Role.STUDENT).exists()
