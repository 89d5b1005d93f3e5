"""A simulated class on the server, with one problem of 32 parts. Start Django before calling anything here."""

import random
from copy import copy
from itertools import cycle

from django.db import transaction

from grader.course.simulation import Habit, simulated_answers
from grader.course.student import Student
from grader.course.submissions import Paper
from grader.marking.marks import Answer

HOMEWORK = {"title": "Homework", "problem": [{"exercise": "simple-regression"}]}
DISTINCT = 50
RIGHT = Habit(figures=7)
HABITS = {
    "right, with every digit": (0.20, RIGHT),
    "right, with rounded working": (0.25, Habit(figures=4)),
    "a named mistake": (0.20, Habit(mistakes={"b1": "slope-inverted"})),
    "a slip": (0.15, Habit(slips=("ss_xy",))),
    "two slips and a blank": (0.10, Habit(slips=("ss_xx", "b0"), blanks=("f",))),
    "too few digits": (0.05, Habit(figures=2)),
    "a miscopied value": (0.05, Habit(miscopies=True)),
}


def enrol(size):
    """A new course's published homework, and each student's enrolment and habit."""
    from grader.web import assignments, people
    from grader.web.models import Course

    course = Course.objects.create(title="Simulated")
    homework = assignments.create(course, HOMEWORK, published=True, attempts=3, seed="speed")
    enrolments = people.add(course, [Student(f"s{number}", f"Student {number}") for number in range(size)])
    shares, habits = zip(*HABITS.values(), strict=True)
    return homework, list(zip(enrolments, random.Random(1).choices(habits, shares, k=size), strict=True))


def answers_of(homework, enrolment, habit):
    from grader.web import assignments

    (problem,) = assignments.problems_of(assignments.issue(homework, enrolment))
    return simulated_answers(problem, habit)


def as_form(answers, attempt=1):
    return {part.replace(".", "_"): text for part, text in answers.items()} | {"attempt": attempt}


def marked_class(size):
    """The homework, and each student's answers by enrolment, once all have submitted and been marked.

    Only the first students' problems are drawn and marked. The others get copies, which saves a minute in 1,000.
    """
    from grader.web import assignments, marking, scores, submitting
    from grader.web.models import Submission, Variant

    homework, students = enrol(size)
    answers = {enrolment: answers_of(homework, enrolment, habit) for enrolment, habit in students[:DISTINCT]}
    for enrolment, typed in answers.items():
        paper = Paper("", {part: Answer(text) for part, text in typed.items()})
        submitting.submit(assignments.issue(homework, enrolment), paper, 1)
    while marking.work():
        pass
    originals = cycle(Submission.objects.filter(variant__assignment=homework).select_related("variant__enrolment"))
    with transaction.atomic():
        for (enrolment, _), original in zip(students[DISTINCT:], originals, strict=False):
            answers[enrolment], submission = answers[original.variant.enrolment], copy(original)
            variant = Variant.objects.create(assignment=homework, enrolment=enrolment, content=original.variant.content)
            submission.pk, submission.variant = None, variant
            submission.save()
            scores.update(variant)
    return homework, answers
