"""What the pages of a person's own work share: their problems, their terms and their attempts."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import timezone

from grader.course.submissions import Paper
from grader.documents.pages.lookup_tables import lookup_tables
from grader.documents.pages.worksheet import precision_rule
from grader.marking.policy import Policy
from grader.steps.problem import Problem
from grader.web import access, answer_form, assignments, limits, submitting
from grader.web.models import Assignment, Enrolment, Score, Submission, Variant
from grader.web.rendering import RefusalError, not_found, when
from grader.web.rows import row
from grader.web.rules import Terms, terms_of


@dataclass
class Desk:
    """The visitor at an assignment that is open to them."""

    me: Enrolment
    assignment: Assignment
    terms: Terms
    variant: Variant

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        return assignments.problems_of(self.variant)

    @cached_property
    def policy(self) -> Policy:
        return assignments.settings_of(self.assignment).marking

    @cached_property
    def attempts(self) -> list[Submission]:
        return submitting.attempts_at(self.variant)

    @cached_property
    def obstacle(self) -> str:
        return self.terms.obstacle(len(self.attempts))

    @cached_property
    def shows_solutions(self) -> bool:
        return self.terms.shows_solutions(len(self.attempts))

    @cached_property
    def score(self) -> Score | None:
        return self.assignment.scores.filter(enrolment=self.me).first() if self.attempts else None

    @property
    def is_late(self) -> bool:
        return not self.terms.is_trial and self.terms.days_late(timezone.now()) > 0

    def attempt(self, number: int) -> Submission:
        if not (submission := row(Submission, variant_id=self.variant.id, number=number)):
            raise not_found()
        return submission

    @property
    def takes_drafts(self) -> bool:
        """An instructor may submit a forgotten draft, so none may be written with the solutions at hand."""
        return not (self.variant.solutions_seen and self.obstacle)

    def open_solutions(self) -> None:
        """Refuses, or notes that they were seen, which an instructor should know before giving more time."""
        if not (self.shows_solutions or self.me.is_staff):
            raise RefusalError(403, "Solutions are not shown yet", "Your instructor has set when they appear.")
        if not self.variant.solutions_seen:
            Variant.objects.filter(pk=self.variant.pk).update(solutions_seen=timezone.now())

    def readings(self, problems: tuple[Problem, ...], paper: Paper) -> dict[str, answer_form.ReadAs]:
        found = answer_form.readings(problems, paper.answers, self.policy)
        return {part: assignments.localised(self.assignment, each) for part, each in found.items()}

    def reading_response(self, problems: tuple[Problem, ...], paper: Paper) -> JsonResponse:
        return JsonResponse({part: vars(each) for part, each in self.readings(problems, paper).items()})

    def sheet(self, problems: tuple[Problem, ...]) -> dict[str, Any]:
        """What a page needs to ask these problems."""
        tables, write = lookup_tables(problems), partial(assignments.fragment, self.assignment)
        return {
            "precision": assignments.localised(self.assignment, precision_rule(self.policy.figures)),
            "pieces": [piece for problem in problems for piece in answer_form.pieces(problem, write)],
            "tables": tables and write(tables),
        }

    def page(self, request: HttpRequest, template: str, status: int = 200, **more: Any) -> HttpResponse:
        context = {"me": self.me, "assignment": self.assignment, "terms": self.terms, "desk": self}
        return render(request, template, context | more, status=status)


def desk_at(request: HttpRequest, assignment_id: int, *, costly: bool = False) -> Desk:
    me, assignment = access.at_assignment(request, assignment_id)
    if costly:
        limits.COSTLY.spend(me.person_id)
    terms = terms_of(assignment, me)
    if assignment.opens and not terms.has_opened:
        raise RefusalError(403, "This assignment is not open yet", f"It opens on {when(assignment.opens)}.")
    return Desk(me, assignment, terms, assignments.issue(assignment, me))
