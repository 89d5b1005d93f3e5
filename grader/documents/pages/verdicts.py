"""One part's mark in words: what was typed, what went wrong, and the step that puts it right."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.documents.commas import Verbatim
from grader.documents.model import Block, Panel, Paragraph, Table, Text, Tone, Working, as_prose, option_letter
from grader.documents.pages.exhibits import exhibit_block
from grader.documents.pages.solution import option_text, step_block
from grader.formula.maths import Prose
from grader.marking.marks import Mark, Miscopy, Remark, Verdict
from grader.phrasing import with_and
from grader.steps.digits import signed
from grader.steps.lines import work_lines
from grader.steps.order import steps_between_answers
from grader.steps.plots import Panels
from grader.steps.problem import Problem
from grader.steps.quantity import NOT_NEGATIVE, Algebraic, Askable, Quantity
from grader.steps.solution import answer_line, work_step
from grader.steps.wording import say, symbol, values_in

_VERDICTS: dict[Verdict, tuple[Tone, str]] = {
    Verdict.CORRECT: ("right", "Right"),
    Verdict.FOLLOW_THROUGH: ("partly", "Right method"),
    Verdict.IMPRECISE: ("partly", "Too few digits"),
    Verdict.WRONG: ("wrong", "Not right"),
    Verdict.BLANK: ("note", "Not answered"),
    Verdict.UNREADABLE: ("note", "Could not be read"),
    Verdict.NEEDS_REVIEW: ("note", "For your instructor to mark"),
}
_LONGEST_TYPED, _LONGEST_WRITTEN = 400, 4000


def verdict_of(mark: Mark) -> tuple[Tone, str]:
    if mark.overridden and mark.score >= mark.part.points:
        return "right", "Accepted by your instructor"
    if mark.overridden:
        return "partly" if mark.score else "wrong", "Marked by your instructor"
    if Remark.REPEATED in mark.remarks:
        return "partly", "Same mistake again"
    return _VERDICTS[mark.verdict]


def is_plainly_right(mark: Mark) -> bool:
    has_more_to_say = set(mark.remarks) - {Remark.DRIFT} or mark.comment or mark.overridden
    return mark.verdict is Verdict.CORRECT and not has_more_to_say


def may_advise(mark: Mark, problem: Problem, withhold: bool) -> bool:
    """Advice on a choice rules options out, which may leave only the right one."""
    advice = mark.mistake.advice if mark.mistake else ""
    return not withhold or not (mark.part.order or set(values_in(advice)) - problem.given.keys())


def right_panel(marks: Sequence[Mark], problem: Problem, score: str) -> Panel:
    rows = tuple(
        (mark.part.label, say(problem.declared(mark.part).label, problem), _answer(mark, problem)) for mark in marks
    )
    blocks: list[Block] = [Table((), rows, align="lll", row_headers=True, bare=True)]
    if drifted := [mark.part.label for mark in marks if Remark.DRIFT in mark.remarks]:
        blocks.append(Paragraph(f"Rounding on the way moved {with_and(drifted)} a little, at no cost.", "muted"))
    return Panel("right", "Right", tuple(blocks), score)


def _answer(mark: Mark, problem: Problem) -> Prose:
    """What was typed, and how it was read where that is not plain."""
    typed = " ".join(mark.given.split())
    longest = _LONGEST_WRITTEN if problem.is_written(mark.part) else _LONGEST_TYPED
    typed = Verbatim(typed if len(typed) <= longest else typed[:longest] + "…")
    if mark.option:
        index = mark.part.order[problem.options(mark.part).index(mark.option)]
        option = as_prose(option_text(mark.part, index, problem))
        return option if f"{typed.upper()}. " == option[0] else (typed, ", read as ", *option)
    if mark.part.order and mark.verdict is not Verdict.UNREADABLE:
        indices = dict(zip((option.key for option in problem.options(mark.part)), mark.part.order, strict=True))
        if picked := [indices[key] for key in mark.read_as.split(", ") if key in indices]:
            texts = (("; ", *as_prose(option_text(mark.part, index, problem))) for index in picked)
            options = tuple(piece for text in texts for piece in text)[1:]
            letters = ", ".join(option_letter(mark.part.order.index(index)) for index in picked)
            return options if typed.upper() == letters else (typed, ", read as ", *options)
    as_typed = typed.replace("−", "-").strip("()[]").replace(", ", "; ")
    if mark.verdict is Verdict.UNREADABLE or mark.read_as in ("", as_typed):
        return (typed,)
    return (typed, f", read as {signed(mark.read_as)}")


class Explainer:
    """Explains the parts of one problem in order, and remembers the working that it has shown."""

    def __init__(self, problem: Problem, withhold: bool) -> None:
        self._problem = problem
        self._withhold = withhold
        self._shown: set[str] = set()

    def panel(self, mark: Mark, score: str) -> Panel:
        tone, verdict = verdict_of(mark)
        title: Text = (f"{mark.part.label} · {verdict}: ", *say(self._problem.declared(mark.part).label, self._problem))
        blocks = [*self._account(mark), *self._diagnosis(mark)]
        if mark.comment:
            blocks.append(Paragraph(Verbatim(f"Your instructor writes: {mark.comment}"), "strong"))
        if not self._withhold:
            blocks += self._correction(mark)
        return Panel(tone, title, tuple(blocks), score)

    def _account(self, mark: Mark) -> Iterator[Block]:
        if mark.verdict is not Verdict.BLANK:
            yield Paragraph(("Your answer: ", *_answer(mark, self._problem)))
        sentences = []
        if mark.verdict is Verdict.UNREADABLE and not mark.overridden:
            sentences.append(f"It could not be marked: {mark.read_as.rstrip('.')}. Your instructor can review it.")
        if mark.follows:
            errors = "answers" if len(mark.follows) > 1 else "answer"
            sentences.append(f"This follows correctly from your {errors} to {with_and(mark.follows)}.")
        sentences += [remark.value for remark in mark.remarks]
        if Remark.IMPOSSIBLE in mark.remarks:
            sentences += _possible_values(self._problem.declared(mark.part))
        if sentences:
            yield Paragraph(" ".join(sentences))

    def _diagnosis(self, mark: Mark) -> Iterator[Block]:
        problem = self._problem
        if mark.miscopy:
            yield Paragraph(_miscopy(mark.miscopy, problem))
        if mark.mistake and may_advise(mark, problem, self._withhold):
            yield Paragraph(say(mark.mistake.advice, problem))
        if self._withhold:
            return
        if mark.option and mark.option.reason:
            yield Paragraph(say(mark.option.reason, problem))
        if (own := mark.working) and (lines := work_lines(own.quantity, own.formula, own.values, problem)):
            title = "What you seem to have done" if mark.mistake and not mark.option else "With your numbers"
            yield Working("", title, lines, emphasise_result=False, quiet=True)

    def _correction(self, mark: Mark) -> Iterator[Block]:
        problem, name = self._problem, mark.part.quantity
        if mark.verdict is Verdict.CORRECT:
            return
        if problem.is_written(mark.part):
            yield replace(step_block(work_step(name, problem), problem), label="", title="")
            return
        if isinstance(problem.declared(mark.part), Algebraic):
            title = "From the right formulas" if mark.follows else "The derivation"
            yield replace(step_block(work_step(name, problem), problem), label="", title=title)
            return
        if mark.verdict in (Verdict.FOLLOW_THROUGH, Verdict.IMPRECISE) and not mark.mistake and not mark.part.order:
            title = "With more digits" if mark.verdict is Verdict.IMPRECISE else "With the right numbers"
            yield Working("", title, (answer_line(name, problem),), emphasise_result=False, quiet=True)
            return
        if mark.part.order:
            yield from self._plots_to_read(name)
        leading = steps_between_answers(mark.part, problem) if mark.verdict is not Verdict.FOLLOW_THROUGH else []
        leading = [each for each in leading if each not in self._shown]
        for exhibit in problem.model.exhibits.values():
            wanted = {name, *leading} & set(exhibit.before) and exhibit.name not in self._shown
            if wanted and problem.model.has(exhibit.needs):
                self._shown.add(exhibit.name)
                yield from filter(None, [exhibit_block(exhibit, problem, worked=True)])
        self._shown.update(leading)
        yield from (step_block(work_step(each, problem), problem) for each in leading)
        step = step_block(work_step(name, problem), problem)
        corrected = "From the right answers" if mark.part.order else "With the right numbers"
        yield Working("", corrected if mark.follows else "The right answer", step.lines, step.chosen, step.why)

    def _plots_to_read(self, choice: str) -> Iterator[Block]:
        for exhibit in (self._problem.model.exhibits[name] for name in self._problem.shows):
            if isinstance(exhibit, Panels) and choice in exhibit.serves:
                plots = exhibit.read_for(choice)
                if plots.name not in self._shown:
                    self._shown.add(plots.name)
                    yield from filter(None, [exhibit_block(plots, self._problem, worked=True)])


def _possible_values(declared: Askable) -> Iterator[str]:
    if not isinstance(declared, Quantity):
        return
    low, high = declared.possible
    if declared.possible == NOT_NEGATIVE:
        yield "It is never negative."
    elif math.isfinite(low) and math.isfinite(high):
        yield signed(f"It lies between {low:g} and {high:g}.")
    elif math.isfinite(low) or math.isfinite(high):
        yield signed(f"It is at least {low:g}." if math.isfinite(low) else f"It is at most {high:g}.")


def _miscopy(miscopy: Miscopy, problem: Problem) -> Text:
    printed = next(column for column in problem.columns if column.role == miscopy.role).values[miscopy.row]
    return (
        "One value seems to have been copied wrongly. Your answers fit ",
        symbol(miscopy.role, problem),
        signed(f" = {miscopy.used} in row {miscopy.row + 1}, where the sheet has {printed}."),
    )
