"""The results folder: what it remembers from one run to the next, and replacing its files safely."""

import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from grader.course.assignment import Assignment
from grader.course.overrides import Override
from grader.course.release import Release
from grader.course.results import ReviewItem, Scores, read_scores
from grader.course.storage import reading, write_whole, writing
from grader.course.student import Student, file_name
from grader.course.submissions import Paper
from grader.errors import InputError

GRADES, REPORT, MEMORY, RESULTS = "grades.csv", "report.html", "remembered.json", "results.json"
REVIEW, UPLOAD = "review.csv", "upload"
_FEEDBACK, _EARLIER, _STAGING = "feedback", "earlier", ".regrader-partial"


class Memory(BaseModel):
    """What a regrade needs of the run before it."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1]
    release: str
    issued: Assignment
    """The release's own settings at the time."""
    assignment: Assignment
    """The settings that were used."""
    overrides: Sequence[Override] = ()
    papers: Mapping[str, Sequence[Paper]] = {}
    unmarked: Sequence[ReviewItem] = ()
    """Files that could not be read, or matched to a student."""
    students: Sequence[Student] = ()
    """The class, where the release does not name it."""
    uploads: Sequence[str] = ()


@dataclass(frozen=True)
class ResultsFolder:
    path: Path

    @property
    def outputs(self) -> list[Path]:
        names = (GRADES, REPORT, MEMORY, RESULTS, REVIEW, UPLOAD, _FEEDBACK, _EARLIER, _STAGING)
        return [self.path / name for name in names]

    def feedback_path(self, student_id: str, suffix: str) -> Path:
        return self.path / _FEEDBACK / (file_name(student_id) + suffix)

    def check_place(self, release: Release) -> None:
        if self.path.resolve().is_relative_to((release.folder / "students").resolve()):
            raise InputError(
                f"{self.path}: students would get the results with their files. Give --out another folder."
            )

    def memory(self, release: Release) -> Memory | None:
        """None for a folder with no results. One that holds anything else under our names is refused."""
        if not (self.path / MEMORY).is_file():
            for name in (GRADES, REPORT, RESULTS, REVIEW, UPLOAD, _FEEDBACK):
                if (self.path / name).exists():
                    raise InputError(f"{self.path / name}: it would be overwritten. Give --out a new folder.")
            return None
        with reading(self.path / MEMORY, "Give --out a new folder.") as content:
            memory = Memory.model_validate_json(content)
        if memory.release != release.id:
            raise InputError(f"{self.path}: it holds the results of another release. Give --out a new folder.")
        return memory

    def scores(self) -> Scores | None:
        return read_scores(self.path / RESULTS) if (self.path / RESULTS).exists() else None

    def write(self, name: str, content: bytes | Iterable[bytes]) -> None:
        write_whole(self.path / name, content)

    @contextmanager
    def staging(self) -> Iterator["ResultsFolder"]:
        """A folder to write new results in, so that a run that fails leaves the earlier ones as they were."""
        staged = ResultsFolder(self.path / _STAGING)
        shutil.rmtree(staged.path, ignore_errors=True)
        try:
            yield staged
        finally:
            shutil.rmtree(staged.path, ignore_errors=True)

    def keep_a_copy(self) -> None:
        paths = (self.path / _EARLIER / f"results-{number}.json" for number in count(1))
        write_whole(next(path for path in paths if not path.exists()), (self.path / RESULTS).read_bytes())

    def take_over(self, staged: "ResultsFolder", student_ids: Collection[str], uploads: Collection[str]) -> None:
        """results.json goes last: until then, a rerun still lists the changes since the last finished run.

        Feedback and uploads that were not written again are removed, since they could be out of date.
        """
        self._move(staged.path / MEMORY, self.path / MEMORY)
        has_feedback = any((folder.path / _FEEDBACK).exists() for folder in (staged, self))
        for student_id in student_ids if has_feedback else ():
            for suffix in (".pdf", ".html"):
                self._move(staged.feedback_path(student_id, suffix), self.feedback_path(student_id, suffix))
        for name in (*(f"{UPLOAD}/{Path(name).name}" for name in uploads), REVIEW, GRADES, REPORT, RESULTS):
            self._move(staged.path / name, self.path / name)

    def _move(self, new: Path, path: Path) -> None:
        with writing(path):
            if new.exists():
                path.parent.mkdir(exist_ok=True)
                new.replace(path)
            else:
                path.unlink(missing_ok=True)
