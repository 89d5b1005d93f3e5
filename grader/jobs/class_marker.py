"""Marking one student of a release and writing their feedback, in whichever process is free."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from grader.course.assessment import Assessment, Case, assess
from grader.course.assignment import Assignment
from grader.course.release import Release
from grader.course.results import ReviewItem, StudentResult
from grader.course.results_folder import ResultsFolder
from grader.course.standing import Standing
from grader.course.storage import write_whole
from grader.documents.model import Document, Score
from grader.documents.pages.cover import Cover, points_text, score_text
from grader.errors import InputError
from grader.marking.borrowing import ClassKeys
from grader.phrasing import counted
from grader.steps.problem import Problem


@dataclass(frozen=True)
class ClassMarker:
    release: Release
    settings: Assignment
    feedback_folder: ResultsFolder | None
    withhold: bool = False
    other_forms: Mapping[str, Collection[str]] = field(default_factory=dict)
    """By student id, endings such as .xlsx in which their feedback is wanted too."""

    def __call__(self, case: Case) -> tuple[StudentResult, tuple[ReviewItem, ...]]:
        """Whatever goes wrong with one paper puts it on the review list. Only a failure to write stops the job."""
        try:
            problems = self.problems_of(self._variant_of(case))
            assessment = assess(case, problems, self.settings.marking, self._keys)
        except Exception as error:
            return case.unmarked(None), (case.for_review(f"Nothing was marked. {_explained(error)}"),)
        if self.feedback_folder and assessment.marked:
            try:
                contents = self._feedback(case, problems, assessment)
            except Exception as error:
                reason = f"The paper was marked, but has no feedback. {_explained(error)}"
                return assessment.result, (*assessment.review, case.for_review(reason, holds_grade=False))
            for suffix, content in contents.items():
                write_whole(self.feedback_folder.feedback_path(case.student.id, suffix), content)
        return assessment.result, assessment.review

    def problems_of(self, student_id: str) -> tuple[Problem, ...]:
        return self.settings.weighted(self.release.problems(student_id))

    def _variant_of(self, case: Case) -> str:
        """For someone who missed an exam, any version tells what it was out of."""
        return self.release.students[0].id if self.release.is_exam and not case.papers else case.variant

    @cached_property
    def _keys(self) -> ClassKeys:
        return ClassKeys([student.id for student in self.release.students], self._problems_if_readable)

    def _problems_if_readable(self, student_id: str) -> tuple[Problem, ...]:
        try:
            return self.release.variant(student_id).problems
        except InputError:  # It is reported when that student's own turn comes.
            return ()

    def _feedback(self, case: Case, problems: tuple[Problem, ...], assessment: Assessment) -> dict[str, bytes]:
        from grader.documents.html import write_html
        from grader.documents.pages.feedback_rows import WRITERS
        from grader.documents.pdf import write_pdf

        cover = replace(self.release.cover(case.student), figures=self.settings.marking.figures)
        document = feedback_document(problems, assessment, cover, case.standing, withhold=self.withhold)
        others = {
            each: WRITERS[each](document) for each in self.other_forms.get(case.student.id, ()) if each in WRITERS
        }
        return {".pdf": write_pdf(document), ".html": write_html(document).encode(), **others}


def feedback_document(
    problems: Sequence[Problem], assessment: Assessment, cover: Cover, standing: Standing, *, withhold: bool
) -> Document:
    from grader.documents.pages.feedback import feedback

    result = assessment.result
    notes = tuple(filter(None, [result.comment]))
    document = feedback(problems, assessment.marked, replace(cover, identity=""), withhold=withhold, notes=notes)
    return _with_penalty(document, result, standing) if result.penalty else document


def _with_penalty(document: Document, result: StudentResult, standing: Standing) -> Document:
    """The banner shows the score that the gradebook gets."""
    score, most = result.score or 0, result.max_score or 1
    why = (
        f"Your answers earned {points_text(score + result.penalty)}. The work was {counted(standing.days, 'day')} "
        f"late, which costs {100 * standing.share:g}% of that."
    )
    banner = Score(f"{score_text(score)} / {score_text(most)}", score / most, why)
    return replace(document, blocks=tuple(banner if isinstance(block, Score) else block for block in document.blocks))


def _explained(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    return f"Regrader failed on it ({type(error).__name__}: {error}). Please report this fault."
