"""From returned files to grades and feedback, in four stages: collect, attribute, mark, write."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.course.assessment import Case, overrides_by_part
from grader.course.assignment import Assignment
from grader.course.attribution import Attributed, Directory, for_review
from grader.course.class_list import ClassList
from grader.course.class_statistics import answered_by_nobody, summarise
from grader.course.decisions import decisions_csv, read_decisions
from grader.course.overrides import Override, awarded_points
from grader.course.release import Release, open_release
from grader.course.results import Results, ReviewItem, StudentResult, changes_since, grades_csv, results_json
from grader.course.results_folder import GRADES, MEMORY, REPORT, RESULTS, REVIEW, Memory, ResultsFolder
from grader.course.standing import ClassRules
from grader.course.storage import locked
from grader.documents.class_report import class_report
from grader.documents.html import write_html
from grader.errors import InputError
from grader.jobs import Progress
from grader.jobs.class_marker import ClassMarker
from grader.jobs.collecting import collect
from grader.jobs.enrolling import enrolled
from grader.jobs.regrading import dropped_overrides, overrides_for, settings_for, still_open, with_earlier
from grader.jobs.returning import Destination, feedback_forms, write_uploads
from grader.jobs.workers import run_each
from grader.lms.downloads import with_senders
from grader.lms.gradebook import read_gradebook
from grader.phrasing import first_few


def grade(
    release: Path | str,
    submissions: Path | str | Iterable[Path | str],
    *,
    out: Path | str,
    gradebook: Path | str | None = None,
    column: str | None = None,
    points: float | None = None,
    overrides: Path | str | None = None,
    assignment: Path | str | None = None,
    withhold: bool = False,
    feedback: bool = True,
    progress: Progress | None = None,
) -> Results:
    """Mark files, folders and zips. A folder of earlier results remembers its overrides, settings and papers."""
    issued, folder = open_release(release), ResultsFolder(Path(out))
    folder.check_place(issued)
    if gradebook is None and (column is not None or points is not None):
        raise InputError("--column and --points describe a gradebook. Give --gradebook too.")
    book = read_gradebook(gradebook) if gradebook is not None else None
    with locked(folder.path), folder.staging() as staged:
        earlier, scores, decisions = folder.memory(issued), folder.scores(), read_decisions(folder.path / REVIEW)
        notes: list[str] = []
        settings, rulings = settings_for(issued, assignment, earlier, notes), overrides_for(overrides, earlier, notes)
        target = book.column(column, settings.title, points) if book else None

        paths = [Path(submissions)] if isinstance(submissions, Path | str) else list(map(Path, submissions))
        ours = [issued.folder / "instructor", *folder.outputs, *(Path(each) for each in (gradebook, overrides) if each)]
        found = collect(paths, ours, progress)
        class_list, rows = enrolled(issued, book, earlier.students if earlier else (), found, notes)
        rules = ClassRules(settings.grading, class_list)
        attributed = Directory(issued, class_list, decisions).attribute(with_senders(found, class_list, book))
        if earlier:
            attributed = with_earlier(attributed, found, paths, still_open(earlier, decisions, class_list), notes)
            notes += dropped_overrides(earlier, rulings, class_list)
        rows = book.with_anonymous(rows, attributed.papers) if book else rows
        cases = _cases(class_list, attributed, rulings, rules)
        for case in cases:
            _check_scores(case, issued, settings)

        marker = ClassMarker(issued, settings, staged if feedback else None, withhold, feedback_forms(cases))
        students, review = mark(marker, cases, attributed.review, progress)
        students = rules.with_zeros(
            _unlisted(students, rows, notes) if book and not book.is_anonymous else students, review, notes
        )
        if unanswered := answered_by_nobody(students):
            notes.append(f"Nobody answered {first_few(unanswered)}. If a class table lacks those columns, add them.")
        destination = Destination(book, target, rows) if book and target else None
        uploads = write_uploads(staged, cases, students, destination, notes)
        changes = changes_since(scores, students) if scores is not None else ()
        results = Results(settings.title, students, review, changes, tuple(notes), uploads)
        memory = Memory(
            format=1,
            release=issued.id,
            issued=issued.assignment,
            assignment=settings,
            overrides=rulings,
            papers=attributed.papers,
            unmarked=attributed.review,
            students=[each for each in class_list.students.values() if issued.is_exam or each.variant],
            uploads=uploads,
        )
        staged.write(REVIEW, decisions_csv(_open_cases(review, attributed), decisions))
        write(results, memory, staged, folder, earlier)
    return results


def mark(
    marker: ClassMarker, cases: Sequence[Case], unmarked: Sequence[ReviewItem], progress: Progress | None = None
) -> tuple[tuple[StudentResult, ...], tuple[ReviewItem, ...]]:
    """Each student's result, and the whole review list."""
    outcomes = run_each(marker, cases, "Marking", progress)
    review = (*unmarked, *(item for _, items in outcomes for item in items))
    in_review = {item.student for item in review}
    held = {item.student for item in review if item.holds_grade}
    students = (
        replace(each, status="review", held=each.id in held and bool(each.parts)) if each.id in in_review else each
        for each, _ in outcomes
    )
    return tuple(students), review


def write(
    results: Results, memory: Memory, staged: ResultsFolder, folder: ResultsFolder, earlier: Memory | None
) -> None:
    staged.write(MEMORY, memory.model_dump_json(exclude_defaults=True).encode())
    staged.write(GRADES, grades_csv(results))
    report = replace(class_report(summarise(results)), decimal_comma=memory.assignment.decimal_comma)
    staged.write(REPORT, write_html(report).encode())
    staged.write(RESULTS, results_json(results))
    if any(change.before is not None for change in results.changes):
        folder.keep_a_copy()
    student_ids = {*(student.id for student in results.students), *(earlier.papers if earlier else ())}
    folder.take_over(staged, student_ids, {*memory.uploads, *(earlier.uploads if earlier else ())})


def _cases(
    class_list: ClassList, attributed: Attributed, overrides: Sequence[Override], rules: ClassRules
) -> list[Case]:
    by_student: dict[str, list[Override]] = {}
    for each in overrides:
        if not (student_id := class_list.find(each.student)):
            raise InputError(f"{each.place}: no student of this release has the id '{each.student}'. Correct it.")
        by_student.setdefault(student_id, []).append(each)
    cases = []
    for student in class_list.students.values():
        papers = attributed.papers.get(student.id, ())
        standing, awarded = rules.standing(student.id, papers), awarded_points(student.id, papers)
        cases.append(Case(student, papers, by_student.get(student.id, ()), standing, awarded))
    return cases


def _check_scores(case: Case, release: Release, settings: Assignment) -> None:
    """What a person typed and cannot be applied stops the run before anything is marked."""
    if release.is_exam and not case.papers and (scored := [each for each in case.overrides if each.part]):
        raise InputError(f"{scored[0].place}: {case.student.id} has no paper. Enter one, with its version.")
    for typed in (case.overrides, case.awarded):
        if any(each.part for each in typed):
            overrides_by_part(typed, settings.weighted(release.problems(case.variant)))


def _unlisted(students: Sequence[StudentResult], rows: Mapping[str, int], notes: list[str]) -> list[StudentResult]:
    """Someone who sent nothing and is not in the gradebook is a teacher or has left, and owes no work."""
    gone = dict.fromkeys(each.id for each in students if each.status == "missing" and each.id not in rows)
    if gone:
        notes.append(f"These are not in the gradebook and sent nothing, so they are not missing: {first_few(gone)}.")
    return [replace(each, status="unlisted") if each.id in gone else each for each in students]


def _open_cases(review: Sequence[ReviewItem], attributed: Attributed) -> Iterable[ReviewItem]:
    """A doubt about a student as a whole is settled by a decision on one of their papers."""
    for item in review:
        if item.case:
            yield item
        elif item.student and not item.part:
            yield from (
                for_review(paper, item.reason, item.student) for paper in attributed.papers.get(item.student, ())
            )
