"""A course's pages: choosing what a link opens, and the state of its grades and roster."""

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from grader.web import access, limits
from grader.web.lti import grade_queue, links, roster
from grader.web.lti.models import Choice, Context, Delivery
from grader.web.lti.views.public import tool_of
from grader.web.models import Enrolment, Role
from grader.web.rendering import RefusalError, not_found

_MOST_FAILURES_LISTED = 200


def choose(request: HttpRequest, choice_id: int) -> HttpResponse:
    session = access.signed_in(request)
    if not (choice := Choice.objects.filter(id=choice_id, enrolment__person=session.person).first()):
        raise RefusalError(404, "There is nothing to choose", "To add an assignment, start again in your LMS.")
    me, context = _connected(request, choice.enrolment.course_id, Role.INSTRUCTOR)
    offered = me.course.assignments.order_by("-id")
    if request.method != "POST":
        Choice.objects.filter(session=session).exclude(id=choice.id).delete()
        Choice.objects.filter(id=choice.id).update(session=session)
        return render(request, "lti/choose.html", {"me": me, "choice": choice, "offered": offered})
    if not (assignment := next((each for each in offered if str(each.id) == request.POST.get("assignment")), None)):
        raise not_found()
    if "publish" in request.POST:
        offered.filter(id=assignment.id).update(published=True)
    # It stays usable, for a double click or the Back button, but other pages no longer lead to it.
    Choice.objects.filter(id=choice.id).update(session=None)
    if choice.link:
        links.choose(choice.link, assignment)
        return redirect("assignment", assignment.id)
    message = links.deep_link(context, choice, assignment, tool_of(request).launch_url)
    return render(request, "lti/chosen.html", {"action": choice.settings["deep_link_return_url"], "message": message})


def course(request: HttpRequest, course_id: int) -> HttpResponse:
    me, context = _connected(request, course_id, Role.ASSISTANT)
    counted = context.links.select_related("assignment").annotate(
        sent=Count("deliveries__delivered"), unsent=Count("deliveries", filter=Q(deliveries__delivered=None))
    )
    held_up = context.held_up.select_related("link", "score__enrolment__person").order_by("id")
    page = {
        "me": me,
        "lms": context,
        "links": counted.order_by("id"),
        "unlinked": me.course.assignments.filter(lms_links=None).order_by("id"),
        "failures": held_up[:_MOST_FAILURES_LISTED],
        "failure_count": held_up.count(),
        "students": me.course.enrolments.filter(role=Role.STUDENT, active=True).count(),
    }
    return render(request, "lti/course.html", page)


@require_POST
def retry(request: HttpRequest, course_id: int) -> HttpResponse:
    _, context = _connected(request, course_id, Role.INSTRUCTOR)
    if "all" in request.POST:
        grade_queue.send_again(Delivery.objects.filter(link__context=context))
    grade_queue.retry(context.platform, link__context=context)
    return redirect("lti-course", course_id)


@require_POST
def fetch_roster(request: HttpRequest, course_id: int) -> HttpResponse:
    me, context = _connected(request, course_id, Role.INSTRUCTOR)
    limits.COSTLY.spend(me.person_id)
    if context.roster_url:
        roster.synchronise(context, me.person)
    return redirect("lti-course", course_id)


@require_POST
def change_link(request: HttpRequest, course_id: int, link_id: int) -> HttpResponse:
    me, context = _connected(request, course_id, Role.INSTRUCTOR)
    if not (link := context.links.filter(id=link_id).first()):
        raise not_found()
    return redirect("lti-choose", Choice.objects.create(enrolment=me, link=link).id)


def _connected(request: HttpRequest, course_id: int, least: Role) -> tuple[Enrolment, Context]:
    me = access.member(request, course_id, least)
    if not (context := Context.objects.select_related("platform", "course").filter(course=me.course).first()):
        advice = "A course is connected by opening Regrader from inside it in the LMS, which makes a course here."
        raise RefusalError(404, "This course is not in an LMS", advice)
    return me, context
