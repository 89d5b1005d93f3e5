"""Times `regrader generate` and `regrader grade` as whole processes, on one problem of 13 parts.

    python -m benchmarks.speed [STUDENTS ...]

The papers are filled in by simulated students, of whom half make an error. Peak memory is measured on Linux only.
"""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from grader.course.release import Release, open_release
from grader.course.simulation import Habit, filled_workbook, filled_worksheet, simulated_answers
from grader.course.storage import write_whole
from grader.jobs.workers import run_each
from grader.tables.write import csv_bytes

ASSIGNMENT = """
title = "Simple regression by hand"

[[problem]]
exercise = "simple-regression"
n = 10
ask = ["mean_x", "mean_y", "ss_xx", "ss_xy", "ss_yy", "b1", "b0", "r", "r2", "ss_residual", "f", "t_b1", "f_decision"]
"""
HABITS = (
    Habit(),
    Habit(slips=("ss_xy",)),
    Habit(figures=3),
    Habit(mistakes={"b0": "intercept-sign"}),
    Habit(figures=6),
    Habit(miscopies=True),
)


def timed(job: str, students: int, *arguments: object) -> None:
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "grader", *map(str, arguments)], stdout=subprocess.DEVNULL)
    usage = ""
    if sys.platform == "linux":
        _, status, used = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        usage = f"{used.ru_utime + used.ru_stime:8.2f} {used.ru_maxrss / 1024:9.0f}"
    if process.wait():
        sys.exit(f"{job} failed")
    print(f"{job:34} {students:8} {time.perf_counter() - began:8.2f} {usage}", flush=True)


def hand_in(release: Release, folder: Path, at: int) -> dict[str, str]:
    student = release.students[at].id
    (problem,) = release.variant(student).problems
    answers, issued = simulated_answers(problem, HABITS[at % len(HABITS)]), release.student_folder(student)
    write_whole(folder / "pdf" / f"{student}.pdf", filled_worksheet((issued / "worksheet.pdf").read_bytes(), answers))
    write_whole(folder / "xlsx" / f"{student}.xlsx", filled_workbook((issued / "answers.xlsx").read_bytes(), answers))
    return {"student": student, **answers}


def measure(folder: Path, students: int) -> None:
    assignment, issued = folder / "assignment.toml", folder / "release"
    assignment.write_text(ASSIGNMENT)
    timed("generate", students, "generate", assignment, "--count", students, "--seed", "speed", "--out", issued)
    rows = run_each(partial(hand_in, open_release(issued), folder), range(students), "", None)
    write_whole(folder / "class.csv", csv_bytes(list(rows[0]), ([*map(row.get, rows[0])] for row in rows)))
    for job, *arguments in (
        ("grade, PDFs", folder / "pdf"),
        ("grade, workbooks", folder / "xlsx"),
        ("grade --no-feedback, class table", folder / "class.csv", "--no-feedback"),
    ):
        timed(job, students, "grade", issued, *arguments, "--out", tempfile.mkdtemp(dir=folder))


if __name__ == "__main__":
    print(f"{'job':34} {'students':>8} {'wall s':>8} {'CPU s':>8} {'peak MB':>9}")
    for size in map(int, sys.argv[1:] or (1, 100, 1000)):
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), size)
