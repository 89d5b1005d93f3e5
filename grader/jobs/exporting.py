"""Quizzes for Moodle and Canvas, and an autograder for Gradescope: what `regrader export` does."""

import hashlib
import math
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from grader.course.assignment import Assignment
from grader.course.assignment_file import AssignmentFile, read_assignment
from grader.course.storage import with_ending, write_whole, writing
from grader.course.student import numbered
from grader.errors import InputError
from grader.jobs import Progress
from grader.jobs.workers import run_each
from grader.lms.exports import canvas, moodle
from grader.lms.exports.blanks import markable
from grader.lms.exports.quiz import Item, Pool
from grader.phrasing import first_few
from grader.steps.problem import Problem

MOST_VARIANTS = 10_000
_HELD_AT_ONCE = 1000
"""Questions in memory. The rest wait on the disk."""
_SYSTEMS = {"moodle": (moodle.item, moodle.write), "canvas": (canvas.item, canvas.write)}

ItemWriter = Callable[[Problem, Assignment, str], Item]


@dataclass(frozen=True)
class Exported:
    file: Path
    points: dict[int, float]
    """What each problem in the file is worth, by its number."""
    notes: tuple[str, ...]
    """What was left out or changed."""


@dataclass(frozen=True)
class _Question:
    number: int
    title: str
    points: float
    item: Item | None
    """None if it has nothing to mark."""
    left_out: tuple[str, ...]


def export_quiz(
    system: Literal["moodle", "canvas"],
    assignment: Path | str,
    *,
    count: int,
    out: Path | str,
    seed: str | None = None,
    progress: Progress | None = None,
) -> Exported:
    """Write `count` variants of each problem, for a quiz that draws one at random."""
    if system not in _SYSTEMS:
        raise InputError(f"Quizzes are written for {' and '.join(_SYSTEMS)}, not for '{system}'.")
    if not 1 <= count <= MOST_VARIANTS:
        raise InputError(f"--count: a quiz has 1 to {MOST_VARIANTS:,} variants, not {count:,}.")
    file, (item, write) = read_assignment(assignment), _SYSTEMS[system]
    out = with_ending(out, ".xml" if system == "moodle" else ".zip")
    pools: dict[int, Pool] = {}
    notes, lms = dict.fromkeys(file.notes), system.title()
    left_out: dict[str, None] = {}
    digest = hashlib.sha256(file.assignment.title.encode())
    with writing(out), ExitStack() as scratch:
        files = Path(scratch.enter_context(tempfile.TemporaryDirectory()))
        for each in _questions(file, item, seed or secrets.token_hex(16), count, progress):
            left_out |= dict.fromkeys(each.left_out)
            if not each.item:
                notes[f"Problem {each.number} was left out where it has no points that {lms} can mark."] = None
                continue
            if each.number not in pools:
                items = scratch.enter_context(tempfile.TemporaryFile())
                pools[each.number] = Pool(each.number, each.title, each.points, items)
                digest.update(each.item.xml)
            notes |= dict.fromkeys(
                f"Problem {each.number}: {note}" for note in _add(each, each.item, pools[each.number])
            )
            for name, content in each.item.files.items():
                write_whole(files / name, content)
        if not pools:
            raise InputError(f"{file.path}: no part with points can be marked by {lms}. Ask for others.")
        ordered = [pools[number] for number in sorted(pools)]
        write(out, file.assignment.title, ordered, files, digest.hexdigest()[:24])
    if left_out:
        notes[f"{lms} cannot mark written or algebraic answers, so these were left out: {', '.join(left_out)}."] = None
    return Exported(out, {pool.number: pool.points for pool in ordered}, tuple(notes))


def export_gradescope(
    release: Path | str,
    *,
    out: Path | str,
    answers: Literal["now", "due", "published"] = "due",
    hide_marks: bool = False,
) -> Exported:
    """`answers` says when students see the right answers. With `hide_marks`, their marks wait until then too."""
    from grader.course.release import open_release
    from grader.course.rules import GradingRules
    from grader.lms.exports.autograder import Settings
    from grader.lms.exports.gradescope import without_email, write_autograder

    issued, out = open_release(release), with_ending(out, ".zip")
    unknown = [student.id for student in without_email(issued)]
    if len(unknown) == len(issued.students):
        raise InputError(
            f"{issued.folder}: Gradescope knows students by email, and this release has none. "
            "Run generate with a --roster that has an email column."
        )
    write_autograder(issued, Settings(answers=answers, hide_marks=hide_marks), out)
    problems = issued.problems(issued.students[0].id)
    notes = []
    if unknown:
        notes.append(
            f"These students have no email of their own, so their uploads cannot be marked: {first_few(unknown)}."
        )
    if written := [part.id for problem in problems for part in problem.parts if problem.is_written(part)]:
        notes.append(f"The autograder gives written answers 0, so mark these by hand: {first_few(written)}.")
    if issued.assignment.grading != GradingRules():
        notes.append("The rules under [grading] are not applied. Set due dates and extensions in Gradescope.")
    points = {problem.number: problem.points for problem in problems}
    return Exported(out, points, tuple(notes))


def _questions(
    file: AssignmentFile, item: ItemWriter, seed: str, count: int, progress: Progress | None
) -> Iterator[_Question]:
    batch = _HELD_AT_ONCE // len(file.recipes)
    for start in range(0, count, batch):

        def advance(stage: str, done: int, _: int, before: int = start) -> None:
            if progress:
                progress(stage, before + done, count)

        numbers = range(start + 1, min(start + batch, count) + 1)
        for variant in run_each(partial(_variant, file, item, seed), numbers, "Writing questions", advance):
            yield from variant


def _variant(file: AssignmentFile, item: ItemWriter, seed: str, number: int) -> list[_Question]:
    name, questions = numbered(number), []
    for drawn in file.draw(seed, name):
        problem, left_out = markable(drawn)
        points = problem.points
        try:
            written = item(problem, file.assignment, name) if points else None
        except InputError as error:
            raise InputError(f"{file.path}, {error}") from None
        questions.append(_Question(problem.number, problem.title, points, written, tuple(p.id for p in left_out)))
    return questions


def _add(question: _Question, item: Item, pool: Pool) -> tuple[str, ...]:
    """Puts a variant in its pool, and gives the notes on it."""
    pool.items.write(item.xml)
    if question.title != pool.title:
        pool.title = ""
    if math.isclose(question.points, pool.points):
        return item.notes
    return (*item.notes, f"Its variants are out of different totals, and the quiz scales each to {pool.points:g}.")
