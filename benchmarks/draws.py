"""Draws many variants of each exercise, and checks every one.

    python -m benchmarks.draws [--count 1000] [EXERCISE ...]

A variant passes if it is drawn, no choice is open to rounding, its key typed back earns full marks, and each line of
its solution checks on the tests' own calculator. The times are CPU milliseconds a student, with all the usual parts.
"""

import argparse
import time

import numpy as np

from grader.course.variant import written_answer
from grader.documents.pages.answer_workbook import answer_workbook
from grader.documents.pages.cover import Cover
from grader.documents.pages.solution import solution
from grader.documents.pages.worksheet import worksheet
from grader.documents.pdf import write_pdf
from grader.marking.marker import mark_paper
from grader.marking.marks import Answer
from grader.marking.policy import Policy
from grader.steps.problem import Problem
from grader.variants.drawing import draw_problems
from grader.variants.exercise import exercise_ids
from grader.variants.posedness import drift
from grader.variants.recipe import prepare
from grader.variants.spec import ProblemSpec
from tests.documents.pages.line_checks import check_solution

PAGES_TIMED = 20


def fault_of(problem: Problem, moved: float) -> str | None:
    answers = {part.id: Answer(str(written_answer(part, problem, problem.key))) for part in problem.parts}
    (marked,) = mark_paper([problem], answers, Policy())
    if short := [mark.part.id for mark in marked.marks if mark.score < mark.part.points]:
        return f"the key loses {short}"
    try:
        check_solution(problem)
    except AssertionError as error:
        return f"a line does not check: {error}"
    return None if np.isfinite(moved) else "rounding can change a choice"


def page_time(problems: list[Problem]) -> float:
    cover = Cover("Benchmark", "A made-up student", "s001")
    write_pdf(solution(problems[:1], cover))
    began = time.process_time()
    for problem in problems:
        write_pdf(worksheet([problem], cover))
        write_pdf(solution([problem], cover))
        answer_workbook([problem], cover)
    return (time.process_time() - began) / len(problems)


def measure(exercise: str, count: int) -> str:
    recipes = [prepare(ProblemSpec(exercise=exercise))]
    began = time.process_time()
    problems = [draw_problems(recipes, "draws", str(student))[0] for student in range(count)]
    seconds = (time.process_time() - began) / count + page_time(problems[:PAGES_TIMED])
    drifts = list(map(drift, problems))
    faults = [
        f"{at}: {fault}" for at, each in enumerate(zip(problems, drifts, strict=True)) if (fault := fault_of(*each))
    ]
    row = f"| `{exercise}` | {count - len(faults)}/{count} | {np.median(drifts):.1%} | {max(drifts):.1%} |"
    return "\n".join([f"{row} {seconds * 1000:.0f} |", *faults[:5]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.draws", description=__doc__)
    parser.add_argument("exercises", nargs="*", default=exercise_ids())
    parser.add_argument("--count", type=int, default=1000)
    arguments = parser.parse_args()
    print("| Exercise | Passed | Median drift | Largest drift | ms to generate |\n| --- | --: | --: | --: | --: |")
    for name in arguments.exercises:
        print(measure(name, arguments.count), flush=True)
