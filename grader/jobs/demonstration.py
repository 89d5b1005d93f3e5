"""The whole job on a made-up class: what `regrader demo` does."""

from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from itertools import chain, count
from pathlib import Path

from grader.course.release import Release, open_release
from grader.course.results import Results
from grader.course.simulation import Habit, filled_workbook, filled_worksheet, simulated_answers
from grader.course.storage import write_whole
from grader.errors import InputError
from grader.jobs import Progress
from grader.jobs.generating import generate
from grader.jobs.grading import grade
from grader.jobs.workers import run_each

_FOLDER = "regrader-demo"
_SEED = "made-up class"
_INVERTED = Habit(mistakes={"b1": "slope-inverted"})
_ONE_TAIL = Habit(mistakes={"t_crit": "alpha-not-halved"})
_HABITS = {
    "s001": Habit(mistakes={"b0": "intercept-sign", "t_crit": "alpha-not-halved"}, slips=("ss_xy",)),
    "s002": Habit(mistakes={"ss_xx": "no-correction-term"}),
    "s003": Habit(miscopies=True),
    "s005": _INVERTED,
    "s006": Habit(figures=3),
    "s007": _ONE_TAIL,
    "s008": Habit(mistakes={"b0": "intercept-sign", "t_crit": "alpha-not-halved"}, blanks=("f", "f_decision")),
    "s010": Habit(blanks=("se_b1", "t_b1", "t_crit", "t_decision", "f", "f_crit", "f_decision", "adj_r2")),
    "s011": Habit(figures=2),
    "s012": Habit(mistakes={"ss_yy": "no-correction-term", "t_crit": "normal-for-t"}),
    "s014": Habit(mistakes={"b0": "intercept-sign"}, slips=("f",)),
    "s015": _ONE_TAIL,
    "s016": Habit(figures=3),
    "s018": Habit(mistakes={"t_decision": "decision-reversed", "f_decision": "decision-reversed"}),
    "s019": Habit(slips=("mean_x", "ms_residual"), blanks=("s", "se_b1", "t_b1", "t_decision")),
    "s020": Habit(mistakes={"b0": "means-swapped", "t_crit": "alpha-not-halved"}),
    "s023": Habit(mistakes={"b1": "x-and-y-swapped", "b0": "intercept-sign"}, blanks=("r2", "adj_r2", "s")),
    "s024": Habit(figures=6),
    "s026": Habit(slips=("r2", "s")),
    "s027": _INVERTED,
}
_BORROWS_FROM = {"s021": "s017"}
_TYPES_TEXT, _TWO_ANSWERS, _DAMAGED, _SENDS_NOTHING = "s009", "s013", "s029", "s030"


@dataclass(frozen=True)
class Demo:
    results: Results
    to_open: dict[Path, str]
    """Files worth a look, each with what it is."""


def demo(out: Path | str | None = None, *, progress: Progress | None = None) -> Demo:
    folder = _new_folder(out)
    for file in (files("grader.data") / "example").iterdir():
        write_whole(folder / file.name, file.read_bytes())
    issued, returned, marked = folder / "release", folder / "submissions", folder / "results"
    generate(folder / "assignment.toml", roster=folder / "class.csv", seed=_SEED, out=issued, progress=progress)
    release = open_release(issued)
    senders = [(at, student.id) for at, student in enumerate(release.students) if student.id != _SENDS_NOTHING]
    run_each(partial(_hand_in, release, returned), senders, "Simulating students", progress)
    to_open = {
        marked / "report.html": "the class report",
        marked / "feedback" / "s001.pdf": "a student's feedback, with a slip and two named mistakes",
        marked / "grades.csv": "the grades",
        release.student_folder("s001") / "worksheet.pdf": "what that student was given",
        returned / "s001.pdf": "what they handed in",
        release.solution_path("s001"): "their worked solution",
        folder / "assignment.toml": "the assignment, to copy and edit",
    }
    return Demo(grade(issued, returned, out=marked, progress=progress), to_open)


def _new_folder(out: Path | str | None) -> Path:
    if out is None:
        names = chain([_FOLDER], (f"{_FOLDER}-{number}" for number in count(2)))
        return next(path for path in map(Path, names) if not path.exists())
    folder = Path(out)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder}: it is already in use, and was left as it is. Give --out a new folder.")
    return folder


def _hand_in(release: Release, folder: Path, sender: tuple[int, str]) -> None:
    position, student = sender
    answers: dict[str, str] = {}
    for problem in release.variant(_BORROWS_FROM.get(student, student)).problems:
        answers |= simulated_answers(problem, _HABITS.get(student, Habit()))
    if student == _TWO_ANSWERS:
        answers["1.r2"] += " or 0.5"
    if student == _TYPES_TEXT:
        lines = [f"student = {student}", *(f"{part} = {text}" for part, text in answers.items())]
        name, content = f"{student}.txt", "\n".join(lines).encode()
    else:
        issued, fill = ("answers.xlsx", filled_workbook) if position % 2 else ("worksheet.pdf", filled_worksheet)
        path = release.student_folder(student) / issued
        name, content = student + path.suffix, fill(path.read_bytes(), answers)
    write_whole(folder / name, content[: len(content) // 3] if student == _DAMAGED else content)
