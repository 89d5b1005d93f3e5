"""Stopping `generate` and `grade` halfway.

Files change only by being renamed into place, so a copy taken before each renaming is what a kill there leaves. That
covers every moment. Real signals and real failures to write are tried at a few, on the command with its workers.
"""

import json
import multiprocessing
import os
import re
import shutil
import signal
import sys
from pathlib import Path

import pytest
from filelock import FileLock

from grader import cli
from grader.course.storage import LOCK
from grader.jobs import workers

ROSTER = "id,name\ns2,=Ольга\n"
PDF_STAMPS = re.compile(rb"\(D:\d{14}|/ID\s*\[[^\]]*")
SHORT = '[[problem]]\nexercise = "correlation"\nask = ["r"]\n'
CLASS = "id\n" + "".join(f"s{number}\n" for number in range(6))
# The fault, the file at whose renaming it comes, and the exit status and last words that it leads to.
FAULTS = [
    ("Ctrl+C", "s1", 1, "Aborted!"),
    ("Ctrl+C", "s4", 1, "Aborted!"),
    ("kill", "s4", -9, ""),
    ("kill a worker", "s4", 2, "Run this again to finish the job."),
    ("no room", "s1", 2, "Nothing that was finished is lost."),
    ("no room", "s4", 2, "Nothing that was finished is lost."),
]


@pytest.fixture
def moments(course, monkeypatch):
    """`moments(folder, job)` runs the job, and gives the folder's files at each moment and at the end."""

    def run(folder, job):
        states, replace = [], Path.replace

        def recording(path, target):
            states.append(course.snapshot(folder))
            return replace(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", recording)
            job()
        return states, course.snapshot(folder)

    return run


def restore(course, folder, state):
    shutil.rmtree(course.folder / folder)
    for path, content in state.items():
        course.write(path, content)


def undated(state):
    return {path: PDF_STAMPS.sub(b"", content) for path, content in state.items()}


def in_use(state):
    """Without temporary files and copies of former results."""
    return {
        path: content
        for path, content in state.items()
        if path.parent.name != "earlier" and not any(name.endswith("partial") for name in path.parts)
    }


def assert_whole(state, before, finished):
    assert before.keys() <= state.keys()
    assert all(content in (before.get(path), finished[path]) for path, content in in_use(state).items())


@pytest.mark.parametrize("is_revision", [False, True])
def test_generate_killed_at_any_moment_finishes_the_same(course, moments, is_revision):
    if is_revision:
        course.generate(SHORT, ROSTER, seed="tests")
    before = course.snapshot("release")

    def job():
        course.generate(SHORT * (1 + is_revision), ROSTER, seed="tests")

    states, finished = moments("release", job)
    assert len(states) == 6
    for state in states:
        assert_whole(state, before, finished)
        restore(course, "release", state)
        job()
        assert undated(course.snapshot("release")) == undated(finished)


def test_grade_killed_at_any_moment_keeps_every_paper_and_finishes_the_same(issued, moments):
    issued.grade(issued.type_in("s3", {"1a": issued.key("s3")["1.mean_x"]}, "on-time"))
    before, late = issued.snapshot("results"), issued.type_in("s2", {"1b": issued.key("s2")["1.mean_y"]})
    book = issued.write("book.csv", "id,Homework\n007,\ns2,\ns3,\n")
    states, finished = moments("results", lambda: issued.grade(late, gradebook=book))
    assert len(states) == 12
    for state in states:
        assert_whole(state, before, finished)
        restore(issued, "results", state)
        issued.grade(late, gradebook=book)
        assert issued.snapshot("results") == finished
    results = json.loads(finished[issued.folder / "results/results.json"])
    assert [student["score"] for student in results["students"]] == [None, 1, 1]


def command_with_fault(folder, arguments, fault, student):
    """Two students are done by the command itself, and the rest by its workers."""
    import resource

    def replace(path, target, rename=Path.replace):
        if student in target.with_suffix("").parts and not struck:
            struck.append(target)
            strikes[fault]()
        return rename(path, target)

    os.setsid()
    os.chdir(folder)
    os.dup2(os.open("said", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), sys.stderr.fileno())
    command, struck = os.getpid(), []
    strikes = {
        "Ctrl+C": lambda: os.killpg(command, signal.SIGINT),
        "kill": lambda: os.kill(command, signal.SIGKILL),
        "kill a worker": lambda: os.kill(os.getpid(), signal.SIGKILL),
        "no room": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    }
    workers._WORTH_STARTING["fork"], workers._cores = 0, lambda: 2
    Path.replace, sys.argv = replace, ["regrader", *arguments.split()]
    cli.main()


def survives(course, arguments, out, job, fault, student, status, words):
    before = course.snapshot(out)
    job()
    finished = undated(course.snapshot(out))
    restore(course, out, before)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "grader.jobs.generating", "grader.jobs.grading"])
    process = context.Process(target=command_with_fault, args=(course.folder, arguments, fault, student))
    process.start()
    process.join(60)
    said = (course.folder / "said").read_text().strip()
    assert process.exitcode == status and said.endswith(words) and len(said.splitlines()) <= 1, said
    assert_whole(undated(course.snapshot(out)), undated(before), finished)
    wait_for_the_workers(course.folder / out)
    job()
    assert undated(course.snapshot(out)) == finished


def wait_for_the_workers(folder):
    """They share the command's lock, and must not outlive it for long."""
    with FileLock(folder / LOCK, timeout=30):
        pass


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux only")
@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: " at ".join(fault[:2]))
def test_generate_survives(course, fault):
    course.generate(SHORT, "id\ns0\n", seed="tests")
    arguments = "generate hw.toml --roster class.csv --out release"
    survives(course, arguments, "release", lambda: course.generate(SHORT, CLASS), *fault)


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux only")
@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: " at ".join(fault[:2]))
def test_grade_survives(course, fault):
    course.generate(SHORT, CLASS, seed="tests")
    course.grade(course.type_in("s1", course.key("s1")), feedback=True)
    for student in CLASS.split()[1:]:
        course.type_in(student, course.key(student))
    survives(course, "grade release in --out results", "results", lambda: course.grade(feedback=True), *fault)
