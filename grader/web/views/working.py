"""A student's own work. These pages take no student's id, so they can reach nobody else's."""

from dataclasses import replace

from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from grader.course.answers import PartNames, gather
from grader.course.attribution import Directory, DoubtError
from grader.course.submissions import Paper, Unreadable, read_content
from grader.documents.html import write_fragment
from grader.documents.pages.answer_workbook import answer_workbook, shown_columns
from grader.documents.pages.solution import solution
from grader.documents.pages.statement import paragraphs
from grader.documents.pages.worksheet import worksheet
from grader.documents.pdf import write_pdf
from grader.errors import InputError
from grader.tables.write import csv_bytes
from grader.web import access, answer_form, assignments, limits, marking, submitting
from grader.web.desk import Desk, desk_at
from grader.web.models import Submission
from grader.web.rendering import RefusalError, download, not_found
from grader.web.uploads import uploaded


def work(request: HttpRequest, assignment_id: int) -> HttpResponse:
    return _worksheet_page(request, desk_at(request, assignment_id))


@require_POST
def draft(request: HttpRequest, assignment_id: int) -> HttpResponse:
    desk = desk_at(request, assignment_id)
    paper = answer_form.paper_from(request.POST, desk.problems)
    if "only-read" not in request.GET:
        if not desk.takes_drafts:
            raise RefusalError(409, "This draft was not saved", desk.obstacle)
        submitting.save_draft(desk.variant, paper)
    return desk.reading_response(desk.problems, paper)


@require_POST
def submit(request: HttpRequest, assignment_id: int) -> HttpResponse:
    received, desk = timezone.now(), desk_at(request, assignment_id)
    limits.SUBMISSIONS.spend(desk.me.person_id)
    paper = (
        _confirmed(request, desk) if "paper" in request.POST else answer_form.paper_from(request.POST, desk.problems)
    )
    number = request.POST.get("attempt", "")
    try:
        if not paper.answers:
            raise RefusalError(400, "Nothing was submitted", "Answer at least one part first.")
        submission = submitting.submit(desk.variant, paper, int(number[:9]) if number.isdecimal() else 0, received)
    except RefusalError as refusal:
        if paper.answers and not paper.file and desk.takes_drafts:
            submitting.save_draft(desk.variant, paper)
        return _worksheet_page(request, desk, refusal)
    return HttpResponseRedirect(reverse("attempt", args=[assignment_id, submission.number]), status=303)


@limits.accepts(limits.MOST_FILE_BYTES)
@require_POST
def upload(request: HttpRequest, assignment_id: int) -> HttpResponse:
    """Shows how the file was read. Nothing is submitted until the student confirms it."""
    desk = desk_at(request, assignment_id, costly=True)
    try:
        found = _own_paper(desk, *uploaded(request, "file"))
    except InputError as error:
        return _worksheet_page(request, desk, RefusalError(400, "That file was not taken", str(error)))
    gathered = gather([found], PartNames(desk.problems))
    # Only the answers are kept, since a file can also hold points awarded by hand.
    paper = Paper(found.file, gathered.answers, notes=found.notes)
    return desk.page(
        request,
        "confirm.html",
        paper=paper,
        unknown=[name for _, name in gathered.unknown],
        readings=desk.readings(desk.problems, paper),
        sealed=signing.dumps(submitting.to_json([paper]), salt=f"upload {desk.variant.id}"),
    )


def attempt(request: HttpRequest, assignment_id: int, number: int) -> HttpResponse:
    desk = desk_at(request, assignment_id)
    submission, feedback = desk.attempt(number), None
    if submission.result:
        if desk.shows_solutions:
            desk.open_solutions()
        feedback = marking.feedback_html(submission, desk.shows_solutions)
    return desk.page(request, "attempt.html", submission=submission, feedback=feedback)


def marked(request: HttpRequest, assignment_id: int, number: int) -> HttpResponse:
    """Every waiting page asks this again and again, so it is one query."""
    own = Submission.objects.filter(variant__enrolment__person=access.signed_in(request).person_id)
    done = own.filter(variant__assignment=assignment_id, number=number).exclude(result="")
    return JsonResponse({"marked": done.exists()})


def feedback_pdf(request: HttpRequest, assignment_id: int, number: int) -> HttpResponse:
    desk = desk_at(request, assignment_id, costly=True)
    submission = desk.attempt(number)
    desk.open_solutions()
    if not (document := marking.mark(submission)):
        raise not_found()
    return download("feedback.pdf", write_pdf(document))


def worked_solution(request: HttpRequest, assignment_id: int, as_pdf: bool = False) -> HttpResponse:
    desk = desk_at(request, assignment_id, costly=True)
    desk.open_solutions()
    document = solution(desk.problems, assignments.cover_of(desk.variant))
    if as_pdf:
        return download("solution.pdf", write_pdf(document))
    return desk.page(request, "solution.html", body=write_fragment(document.blocks))


def worksheet_pdf(request: HttpRequest, assignment_id: int) -> HttpResponse:
    desk = desk_at(request, assignment_id, costly=True)
    return download("worksheet.pdf", write_pdf(worksheet(desk.problems, assignments.cover_of(desk.variant))))


def workbook(request: HttpRequest, assignment_id: int) -> HttpResponse:
    desk = desk_at(request, assignment_id, costly=True)
    return download("answers.xlsx", answer_workbook(desk.problems, assignments.cover_of(desk.variant)))


def data(request: HttpRequest, assignment_id: int, number: int) -> HttpResponse:
    for problem in desk_at(request, assignment_id).problems:
        if problem.number == number and (columns := shown_columns(problem)):
            header, rows = [each.name for each in columns], zip(*(each.values for each in columns), strict=True)
            return download(f"problem-{number}.csv", csv_bytes(header, rows))
    raise not_found()


def _worksheet_page(request: HttpRequest, desk: Desk, refusal: RefusalError | None = None) -> HttpResponse:
    return desk.page(
        request,
        "work.html",
        refusal.status if refusal else 200,
        refusal=refusal,
        instructions=paragraphs(assignments.settings_of(desk.assignment).instructions),
        typed=submitting.typed_so_far(desk.variant, desk.attempts),
        with_data=[problem.number for problem in desk.problems if shown_columns(problem)],
        **desk.sheet(desk.problems),
    )


def _own_paper(desk: Desk, name: str, content: bytes) -> Paper:
    found = read_content(content, name)
    if isinstance(found, Unreadable):
        raise InputError(found.reason.replace("Ask for", "Upload"))
    if len(found) != 1 or not found[0].answers:
        raise InputError(f"{name} must hold one person’s answers. Fill it in, save it, and upload it again.")
    try:
        paper = replace(found[0], student=desk.me.student_id, email=None, name=None)
        Directory(assignments.release_of(desk.assignment, desk.me)).owner(paper)
    except DoubtError:
        raise InputError("It was issued for another assignment or to another student. Download your own.") from None
    return paper


def _confirmed(request: HttpRequest, desk: Desk) -> Paper:
    try:
        return submitting.from_json(signing.loads(request.POST["paper"], salt=f"upload {desk.variant.id}"))[0]
    except signing.BadSignature:
        raise InputError("These answers are not from your upload. Upload the file again.") from None
