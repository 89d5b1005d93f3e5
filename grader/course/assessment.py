"""One student's marks: their answers, the instructor's overrides, and what a person should look at."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace

from grader.course.answers import Gathered, PartNames, gather
from grader.course.attribution import problems_on
from grader.course.overrides import Override
from grader.course.results import Flag, NamedMistake, PartResult, ReviewItem, Status, StudentResult
from grader.course.standing import Standing
from grader.course.student import Student
from grader.course.submissions import Paper
from grader.course.variant import written_answer
from grader.errors import InputError, suggest
from grader.formula.plain import plain
from grader.marking.borrowing import ClassKeys
from grader.marking.marker import mark_paper
from grader.marking.marks import Mark, MarkedProblem, Verdict
from grader.marking.policy import Policy
from grader.phrasing import first_few
from grader.steps.problem import Problem
from grader.steps.wording import say

_SCORE_DECIMALS = 6
_PENALTY_DECIMALS = 2


@dataclass(frozen=True)
class Case:
    """All that is known of one student before marking."""

    student: Student
    papers: Sequence[Paper] = ()
    overrides: Sequence[Override] = ()
    standing: Standing = field(default_factory=Standing)
    awarded: Sequence[Override] = ()
    """Assistants' points. Those in a paper count only through this, since a student could write them too."""

    @property
    def variant(self) -> str:
        """The id of the variant to mark against."""
        return next(filter(None, (*(paper.variant for paper in self.papers), self.student.variant)), self.student.id)

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(paper.file for paper in self.papers))

    def for_review(self, reason: str, part: str | None = None, *, holds_grade: bool = True) -> ReviewItem:
        return ReviewItem(self.files[0] if self.files else "", reason, self.student.id, part, holds_grade=holds_grade)

    def unmarked(self, max_score: float | None) -> StudentResult:
        who = self.student
        status: Status = "excused" if self.standing.excused else "missing"
        variant = self.variant if self.variant != who.id else None
        return StudentResult(
            who.id, who.name, who.email, None, max_score, status, self.files, variant=variant, late=self.standing.late
        )


@dataclass(frozen=True)
class Assessment:
    result: StudentResult
    review: tuple[ReviewItem, ...]
    marked: tuple[MarkedProblem, ...] = ()
    """Empty if there is no score."""


def assess(case: Case, problems: Sequence[Problem], policy: Policy, keys: ClassKeys | None = None) -> Assessment:
    """With `keys`, answers that fit another student's variant are flagged and earn no follow-through."""
    names = PartNames(problems)
    awarded = overrides_by_part(case.awarded, problems)
    overrides = awarded | overrides_by_part(case.overrides, problems)
    settled = {part for part, each in overrides.items() if each.answer or each.score is not None}
    gathered = gather(case.papers, names)
    review = list(_doubts(case, gathered, problems, settled))
    result = case.unmarked(_total([part.points for problem in problems for part in problem.parts]))
    if case.standing.excused:
        return Assessment(result, ())
    if disputed := [part for part in gathered.disputed if part not in settled]:
        places = ", ".join(paper.file + (f" row {paper.row}" if paper.row else "") for paper in case.papers)
        reason = (
            f"There are {len(case.papers)} papers ({places}) with different answers to {first_few(disputed)}, so none "
            "was marked. Ignore one in review.csv, or settle those parts in the overrides."
        )
        return Assessment(result, (*review, case.for_review(reason)))
    if not settled and (not case.papers or (gathered.unknown and not gathered.answers)):
        return Assessment(result, tuple(review))

    answers = {part: each for part, each in gathered.answers.items() if part not in gathered.disputed}
    answers |= {part: each.answer for part, each in overrides.items() if each.answer}
    marked = mark_paper(problems, answers, policy)
    borrowings = keys.borrowings(problems, answers, marked, policy) if keys else []
    if borrowings:
        marked = mark_paper(problems, answers, policy, borrowed=[each.problem for each in borrowings])
    marked = tuple(
        replace(each, marks=tuple(_overridden(mark, overrides.get(mark.part.id)) for mark in each.marks))
        for each in marked
    )
    marks = [(problem, mark) for problem, each in zip(problems, marked, strict=True) for mark in each.marks]
    parts = tuple(_part_result(mark, problem) for problem, mark in marks)
    mistakes = {
        mark.mistake.id: NamedMistake(mark.mistake.id, mark.mistake.title, plain(say(mark.mistake.advice, problem)))
        for problem, mark in marks
        if mark.mistake
    }
    earned = _total([part.score for part in parts])
    penalty = round(earned * case.standing.share, _PENALTY_DECIMALS) if case.standing.share < 1 else earned
    if case.standing.doubt:
        review.append(case.for_review(case.standing.doubt, holds_grade=False))
    if awarded and not gathered.answers and (empty := [p.label for p in parts if p.max_score and p.id not in settled]):
        review.append(case.for_review(f"No points were entered for {first_few(empty)}. Type 0 if that is meant."))
    result = replace(
        result,
        score=_total([earned, -min(penalty, earned)]),
        penalty=min(penalty, earned),
        status="marked",
        parts=parts,
        mistakes=tuple(mistakes.values()),
        flags=tuple(Flag(each.student, each.problem, each.matches) for each in borrowings),
        comment=" ".join(each.comment for each in case.overrides if not each.part),
    )
    return Assessment(result, (*review, *_unsettled(case, problems, marked, overrides)), marked)


def overrides_by_part(overrides: Sequence[Override], problems: Sequence[Problem]) -> dict[str, Override]:
    """By part id. An override that cannot be applied is refused."""
    names = PartNames(problems)
    by_part: dict[str, Override] = {}
    for each in (each for each in overrides if each.part):
        if not (part := names.resolve([each.part])[each.part]):
            ids = [part.id for problem in problems for part in problem.parts]
            raise InputError(f"{each.place}: {each.student} has no part '{each.part}'. {suggest(each.part, ids)}")
        if each.score is not None and float(each.score) > part.points:
            raise InputError(f"{each.place}: {part.id} is worth {part.points:g}, so {each.score} is too high a score.")
        if (first := by_part.setdefault(part.id, each)) is not each:
            raise InputError(f"{each.place}: this student and part are already at {first.place}. Keep one of the rows.")
    return by_part


def _doubts(case: Case, gathered: Gathered, problems: Sequence[Problem], settled: Set[str]) -> Iterator[ReviewItem]:
    """What could not be read in a paper may be the answer to a part that seems blank."""
    answered_parts = {*gathered.answers, *settled}
    has_blanks = any(part.points and part.id not in answered_parts for problem in problems for part in problem.parts)
    for paper in case.papers:
        reasons = list(paper.notes)
        if unknown := [name for source, name in gathered.unknown if source is paper]:
            reasons.append(f"This student's worksheet has no part called {first_few(unknown)}, so that was not marked.")
        if not (paper.answers or case.awarded or paper.notes):
            reasons.append("No answers were given.")
        later = problems[problems_on(paper) or len(problems) :]
        if later and not any(part.id in gathered.answers for problem in later for part in problem.parts):
            reasons.append(f"This file was issued before problem {later[0].number} was added, and has no place for it.")
        holds = has_blanks and not paper.is_confirmed
        yield from (ReviewItem(paper.file, reason, case.student.id, holds_grade=holds) for reason in reasons)
    answered = [len(paper.answers) for paper in case.papers if paper.answers]
    if len(answered) > 1 and max(answered) < len(gathered.answers) and not gathered.disputed:
        reason = f"The answers in {first_few(case.files)} were combined, since none of them disagree."
        yield case.for_review(reason, holds_grade=False)


def _unsettled(
    case: Case, problems: Sequence[Problem], marked: Sequence[MarkedProblem], overrides: Mapping[str, Override]
) -> Iterator[ReviewItem]:
    for problem, each in zip(problems, marked, strict=True):
        if each.untraced:
            yield case.for_review(
                f"The numbers in problem {problem.number} could not be traced to this student's own data, so "
                "follow-through was withheld.",
                holds_grade=False,
            )
        for mark in each.marks:
            part, counts = mark.part.id, mark.part.points > 0
            if part in overrides and overrides[part].score is not None:
                continue
            if mark.verdict is Verdict.UNREADABLE:
                why = mark.read_as.rstrip(".")
                reason = f"The answer '{mark.given[:80]}' could not be read: {why[:1].lower()}{why[1:]}."
                yield case.for_review(f"{reason} It scores 0 until you override it.", part, holds_grade=counts)
            elif mark.verdict is Verdict.NEEDS_REVIEW:
                yield case.for_review(
                    f"This written answer is yours to mark: “{mark.given}” A model answer is: "
                    f"“{written_answer(mark.part, problem, problem.key)}” Give its score in the overrides.",
                    part,
                    holds_grade=counts,
                )


def _overridden(mark: Mark, override: Override | None) -> Mark:
    if not override:
        return mark
    score = mark.score if override.score is None else float(override.score)
    is_changed = override.score is not None or override.answer is not None
    return replace(mark, score=score, overridden=is_changed, comment=override.comment)


def _part_result(mark: Mark, problem: Problem) -> PartResult:
    return PartResult(
        id=mark.part.id,
        label=mark.part.label,
        topic=problem.declared(mark.part).section,
        given=mark.given,
        verdict=mark.verdict,
        mistake=mark.mistake.id if mark.mistake else None,
        score=_total([mark.score]),
        max_score=mark.part.points,
        overridden=mark.overridden,
        comment=mark.comment,
    )


def _total(points: Sequence[float]) -> float:
    return round(sum(points), _SCORE_DECIMALS)
