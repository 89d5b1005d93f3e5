"""A worksheet as a form: its fields, what comes back in them, and how each answer is read."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from django.http import QueryDict
from markupsafe import Markup

from grader.course.submissions import Paper
from grader.documents.html import write_fragment
from grader.documents.model import Block, Question, Table, option_letter
from grader.documents.pages.cover import problem_heading
from grader.documents.pages.worksheet import question, worksheet_blocks
from grader.formula.plain import plain
from grader.marking.interpretation import Reading, decimal_convention, read_problem
from grader.marking.marks import Answer, Verdict
from grader.marking.policy import Policy
from grader.steps.problem import Part, Problem
from grader.web.limits import MOST_ANSWER_CHARACTERS
from grader.web.rendering import RefusalError

_DECOY_KEYS = (1e-99, 1e99)


@dataclass(frozen=True)
class Piece:
    """Some of a problem's statement, or one question."""

    html: Markup
    part: Part | None = None
    takes_several: bool = False
    most_characters: int = MOST_ANSWER_CHARACTERS


@dataclass(frozen=True)
class ReadAs:
    text: str
    is_readable: bool = True


def pieces(problem: Problem, write: Callable[..., Markup] = write_fragment) -> Iterator[Piece]:
    parts = {part.label: part for part in problem.parts}
    yield Piece(write([problem_heading(problem)]))
    for is_question, blocks in groupby(worksheet_blocks(problem), lambda block: isinstance(block, Question)):
        if not is_question:
            yield Piece(write(list(blocks), heading_level=3))
            continue
        yield from (_asked(each, parts[each.label], problem, write) for each in blocks if isinstance(each, Question))


def paper_from(posted: QueryDict, problems: Sequence[Problem]) -> Paper:
    answers = {}
    for part in (part for problem in problems for part in problem.parts):
        text = ", ".join(posted.getlist(part.id.replace(".", "_"))).replace("\0", "").strip()
        if len(text) > MOST_ANSWER_CHARACTERS:
            advice = f"Shorten {part.label} to {MOST_ANSWER_CHARACTERS:,} characters, and send it again."
            raise RefusalError(413, "An answer is too long", advice)
        if text:
            answers[part.id] = Answer(text)
    return Paper("", answers)


def readings(problems: Sequence[Problem], answers: Mapping[str, Answer], policy: Policy) -> dict[str, ReadAs]:
    """By part id, for the parts that are answered.

    Marking settles a spelling with two readings by the key. Showing that choice would tell the size of the answer, so
    each is read against a tiny key and a huge one, and both readings are shown.
    """
    convention, found = decimal_convention(answers.values()), {}
    for problem in problems:
        both = [read_problem(_with_key(problem, decoy), answers, convention, policy) for decoy in _DECOY_KEYS]
        for low, high in zip(*both, strict=True):
            if low.mark.verdict is not Verdict.BLANK:
                found[low.mark.part.id] = _described(low, high, problem)
    return found


def _asked(asked: Question, part: Part, problem: Problem, write: Callable[..., Markup]) -> Piece:
    if getattr(problem.declared(part), "picks", None) != "order" or not asked.options:
        shown = replace(asked, hint="Tick each one that applies.") if asked.several else asked
        return Piece(write([shown]), part, asked.several)
    # Ticked boxes come back in the order printed, so an order is typed.
    rows = tuple((option_letter(at), option) for at, option in enumerate(asked.options))
    blocks: list[Block] = [replace(asked, options=()), Table((), rows, align="ll", row_headers=True)]
    return Piece(write(blocks), part)


def _with_key(problem: Problem, decoy: float) -> Problem:
    blind = replace(problem)
    decoys = {name: np.float64(decoy) for name, part in problem.asked.items() if not part.order}
    vars(blind)["key"] = ChainMap(decoys, problem.key)
    return blind


def _described(low: Reading, high: Reading, problem: Problem) -> ReadAs:
    """Of the verdict, only whether it can be read is told."""
    mark = low.mark
    if mark.verdict is Verdict.UNREADABLE and not low.entries:
        return ReadAs(f"This cannot be read: {mark.read_as[:1].lower()}{mark.read_as[1:].rstrip('.')}.", False)
    if mark.verdict is Verdict.NEEDS_REVIEW:
        return ReadAs("Your instructor will read this.")
    if mark.part.order:
        keys, texts = [each.key for each in problem.options(mark.part)], question(mark.part, problem).options
        chosen = [keys.index(key) for key in mark.read_as.split(", ") if key in keys]
        letters = ", ".join(map(option_letter, chosen)) or "none"
        return ReadAs(f"Read as {letters}" + (f": {plain(texts[chosen[0]])}" if len(chosen) == 1 else ""))
    ways = dict.fromkeys(each.mark.read_as.replace("-", "−") for each in (low, high))
    return ReadAs(f"Read as {' or '.join(ways)}" + (", whichever fits better" if len(ways) > 1 else ""))
