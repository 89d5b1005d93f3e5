"""What a run of `grade` takes over from the one before it: settings, overrides, papers and open doubts."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.attribution import Attributed
from grader.course.class_list import ClassList
from grader.course.decisions import Decision
from grader.course.overrides import Override, read_overrides
from grader.course.release import Release
from grader.course.results_folder import Memory
from grader.course.submissions import Paper, Unreadable
from grader.errors import InputError
from grader.phrasing import first_few


def settings_for(release: Release, path: Path | str | None, earlier: Memory | None, notes: list[str]) -> Assignment:
    if path is not None:
        from grader.course.assignment_file import read_assignment

        file = read_assignment(path)
        release.check_unchanged(file)
        if len(file.recipes) > len(release.assignment.problem):
            raise InputError(
                f"{path}: problem {len(file.recipes)} was never issued. Run generate with this file first."
            )
        return file.assignment
    if earlier and earlier.assignment != earlier.issued:
        if earlier.issued == release.assignment:
            notes.append("The points and credit of the earlier --assignment were used again.")
            return earlier.assignment
        notes.append("The release has changed since the earlier --assignment, so its own points and credit were used.")
    return release.assignment


def overrides_for(path: Path | str | None, earlier: Memory | None, notes: list[str]) -> Sequence[Override]:
    remembered = earlier.overrides if earlier else ()
    if path is None:
        if remembered:
            notes.append(f"The earlier overrides ({len(remembered)}) were applied again. --overrides replaces them.")
        return remembered
    return read_overrides(path)


def dropped_overrides(earlier: Memory, overrides: Sequence[Override], class_list: ClassList) -> list[str]:
    """A note on those that the new file no longer holds, however it spells their students' ids."""

    def rows(some: Sequence[Override]) -> set[str]:
        return {f"{class_list.find(each.student) or each.student} {each.part}".strip() for each in some}

    dropped = ", ".join(sorted(rows(earlier.overrides) - rows(overrides)))
    return [f"These earlier overrides are not in the new file, and no longer apply: {dropped}."] if dropped else []


def still_open(earlier: Memory, decisions: Mapping[str, Decision], class_list: ClassList) -> Memory:
    ignored = {case for case, decision in decisions.items() if decision.ignores}
    papers = {
        student_id: [each for each in own if each.case not in ignored]
        for student_id, own in earlier.papers.items()
        if student_id in class_list.students
    }
    unmarked = [each for each in earlier.unmarked if each.case not in ignored]
    return earlier.model_copy(update={"papers": papers, "unmarked": unmarked})


def with_earlier(
    now: Attributed, found: Sequence[Paper | Unreadable], paths: Sequence[Path], earlier: Memory, notes: list[str]
) -> Attributed:
    """Grading only the late papers keeps everyone else's. A file that now says it is another's is not kept."""
    papers_now = [each for each in found if isinstance(each, Paper)]
    reassigned = {*map(_content, papers_now), *(each.case for each in papers_now)}
    kept = {
        student_id: remaining
        for student_id, papers in earlier.papers.items()
        if student_id not in now.papers
        and (remaining := [each for each in papers if reassigned.isdisjoint((_content(each), each.case))])
    }
    if kept:
        notes.append(
            f"These files hold no paper of {first_few(kept)}, so their earlier answers were marked again. "
            "To start afresh, give --out a new folder."
        )
    seen = {each.case for each in found}
    # A file in doubt that is gone from a folder or zip given now was replaced. Any other still waits for a decision.
    given = [path.resolve() for path in paths]
    waiting = [
        item
        for item in earlier.unmarked
        if item.case not in seen and not any(map(Path(item.file).resolve().is_relative_to, given))
    ]
    return Attributed(kept | now.papers, [*waiting, *now.review])


def _content(paper: Paper) -> object:
    return paper.file, *paper.answers.items(), *paper.points.items()
