"""Practice on other numbers."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from grader.documents.html import write_fragment
from grader.documents.pages.feedback import feedback
from grader.marking.marker import mark_paper
from grader.steps.problem import Problem
from grader.web import answer_form, assignments
from grader.web.desk import Desk, desk_at
from grader.web.practice import hints, problems_for
from grader.web.rendering import RefusalError


def practice(request: HttpRequest, assignment_id: int, turn: int) -> HttpResponse:
    desk = desk_at(request, assignment_id, costly=True)
    problems = _problems(desk, turn)
    answers, verdicts = answer_form.paper_from(request.POST, problems).answers, None
    if request.method == "POST":
        marked = mark_paper(problems, answers, desk.policy)
        verdicts = write_fragment(feedback(problems, marked, assignments.cover_of(desk.variant)).blocks)
    return desk.page(
        request,
        "practice.html",
        turn=turn,
        verdicts=verdicts,
        typed={part: answer.text for part, answer in answers.items()},
        hints={
            part.id: [assignments.fragment(desk.assignment, [hint]) for hint in hints(part, problem)]
            for problem in problems
            for part in problem.parts
        },
        **desk.sheet(problems),
    )


@require_POST
def reading(request: HttpRequest, assignment_id: int, turn: int) -> HttpResponse:
    desk = desk_at(request, assignment_id)
    problems = _problems(desk, turn)
    return desk.reading_response(problems, answer_form.paper_from(request.POST, problems))


def _problems(desk: Desk, turn: int) -> tuple[Problem, ...]:
    if not desk.assignment.practice:
        raise RefusalError(403, "There is no practice here", "Your instructor has turned it off for this assignment.")
    if not (problems := problems_for(desk.variant, turn, desk.assignment.revision)):
        raise RefusalError(404, "There is no practice here", "These questions have no other numbers to practise on.")
    return problems
