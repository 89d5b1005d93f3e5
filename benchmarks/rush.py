"""A deadline rush on `regrader serve`, the same with the server killed halfway, and a backup restored afterwards.

    python -m benchmarks.rush [--students 1000] [--seconds 60] [--database sqlite postgresql]

Simulated students have the assignment open. At a random moment each saves a draft and submits, some with a double
click, and then waits for their feedback as the page does. The killed rush repeats the first fifth, at the same rate.
It needs Linux, and Debian's PostgreSQL, which it runs on loopback from a temporary folder.
The exit status is 1 if anything is lost, or if p95 is over 250 ms for submitting or for all requests together.
"""

import argparse
import json
import multiprocessing
import os
import random
import subprocess
import sys
import threading
import time
import zipfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.online_class import RIGHT, answers_of, as_form, enrol
from benchmarks.servers import REGRADER, Server, options, postgresql
from grader.course.simulation import Habit
from grader.web.site import Site, start

P95_LIMIT = 0.250
DOUBLE_CLICKERS = 0.1
KILLED_SHARE = 0.2
PATIENCE = 60
OPENERS = 4
REQUESTS = ("draft", "submit", "receipt", "poll", "feedback")


@dataclass
class Simulated:
    enrolment: int
    habit: Habit
    moment: float
    clicks: int
    page: str = ""
    cookie: str = ""
    answers: dict = field(default_factory=dict)
    acknowledged: bool = False


def open_the_assignment(server, size, seconds):
    (homework, enrolled), chance = enrol(size), random.Random(2)

    def opened(student, enrolment):
        headers, _ = server.ask("sign in", f"/link/{enrolment.person.link}")
        student.page = f"{headers['Location']}assignments/{homework.id}/"
        student.cookie = headers["Set-Cookie"].partition(";")[0].strip()
        server.ask("first opening", student.page, student.cookie)
        return student, enrolment

    students = [
        Simulated(enrolment.id, habit, chance.uniform(0, seconds), 2 if chance.random() < DOUBLE_CLICKERS else 1)
        for enrolment, habit in enrolled
    ]
    with ThreadPoolExecutor(OPENERS) as pool:
        for student, enrolment in pool.map(opened, students, dict(enrolled)):
            student.answers = answers_of(homework, enrolment, student.habit)
    return homework, students


def hand_in(server, student):
    form = as_form(student.answers)
    server.ask("draft", student.page + "draft", student.cookie, form)

    def click(_):
        headers, _ = server.ask("submit", student.page + "submit", student.cookie, form)
        student.acknowledged = True
        return headers["Location"]

    began = time.perf_counter()
    with ThreadPoolExecutor(student.clicks) as clicks:
        (receipt,) = set(clicks.map(click, range(student.clicks)))
    _, page = server.ask("receipt", receipt, student.cookie)
    pause = 0.4
    while b'class="score"' not in page:
        if time.perf_counter() - began > PATIENCE:
            raise RuntimeError("no feedback came")
        time.sleep(pause)
        pause = min(2 * pause, 5)
        if json.loads(server.ask("poll", receipt + "/marked", student.cookie)[1])["marked"]:
            _, page = server.ask("feedback", receipt, student.cookie)
    server.times["until feedback"].append(time.perf_counter() - began)


def rush(server, students):
    """The failures. Nobody waits for anybody else, so a slow server does not thin out the load."""
    began, outcomes = time.monotonic(), []
    with ThreadPoolExecutor(len(students) or 1) as pool:
        for student in sorted(students, key=lambda each: each.moment):
            time.sleep(max(0, began + student.moment - time.monotonic()))
            outcomes.append(pool.submit(hand_in, server, student))
    return [error for outcome in outcomes if (error := outcome.exception())]


def lost(homework, students):
    """How many of these students do not have exactly one submission, with the answers that they sent."""
    from grader.web import classwork, submitting

    stored = defaultdict(list)
    for enrolment, text in classwork.submissions_to(homework).values_list("variant__enrolment", "paper"):
        stored[enrolment].append({part: each.text for part, each in submitting.from_json(text)[0].answers.items()})
    return sum(stored[student.enrolment] != [student.answers] for student in students)


def misgraded(homework, students):
    """How many have no grade, or other than full marks for a right paper, or full marks with a part blank."""
    from grader.web import classwork

    give_up = time.monotonic() + PATIENCE
    while classwork.submissions_to(homework).filter(waiting__gt=0).exists() and time.monotonic() < give_up:
        time.sleep(0.5)
    is_full = {score.enrolment_id: score.points == score.maximum for score in homework.scores.all()}
    right = [each for each in students if each.habit is RIGHT and not is_full.get(each.enrolment, True)]
    wrong = [each for each in students if each.habit.blanks and is_full.get(each.enrolment)]
    return sum(each.enrolment not in is_full for each in students) + len(right) + len(wrong)


def faults_in(homework, students, failures):
    counts = len(failures), lost(homework, students), misgraded(homework, students)
    first = f" (the first: {failures[0]!r})" if failures else ""
    return any(counts), f"{counts[0]} failed{first}, {counts[1]} lost or doubled, {counts[2]} misgraded"


def plain_rush(server, homework, students):
    before, failures = server.cpu_seconds(), rush(server, students)
    cpu = 1000 * (server.cpu_seconds() - before) / len(students)
    times = server.times | {"all": [each for kind in REQUESTS for each in server.times[kind]]}
    spread = {kind: 1000 * np.percentile(each, [50, 95]) for kind, each in times.items() if each}
    shown = (kind for kind in ("all", *REQUESTS, "until feedback") if kind in spread)
    print("  median/p95 ms: " + ", ".join("{} {:.0f}/{:.0f}".format(kind, *spread[kind]) for kind in shown))
    is_faulty, faults = faults_in(homework, students, failures)
    print(f"  rush: {len(times['all'])} requests, {cpu:.0f} ms of server CPU a student; {faults}")
    return not is_faulty and max(spread["all"][1], spread["submit"][1]) < 1000 * P95_LIMIT


def killed_rush(server, homework, everyone, seconds):
    from grader.web import classwork

    students = [replace(each, acknowledged=False) for each in everyone if each.moment < seconds]
    theirs = classwork.submissions_to(homework).filter(variant__enrolment__in=[each.enrolment for each in students])
    theirs.delete()
    killer = threading.Timer(seconds / 2, server.kill)
    killer.start()
    refused = [error for error in rush(server, students) if not isinstance(error, OSError | HTTPException)]
    killer.join()
    told, untold = ([each for each in students if each.acknowledged is state] for state in (True, False))
    missing, unmarked = lost(homework, told), theirs.filter(waiting__gt=0).count()
    print(f"  killed: {len(told)} acknowledged, {missing} of them lost, {unmarked} not yet marked")
    server.start()
    for student in untold:
        student.moment = max(0, student.moment - seconds / 2)
    is_faulty, faults = faults_in(homework, students, refused + rush(server, untold))
    print(f"  restarted: {len(untold)} sent again; {faults}")
    return bool(told and untold) and not missing and not is_faulty


def restored(site, spare):
    """Whether a backup of the restored copy holds the very same rows."""
    first, second = site.data / "first.zip", site.data / "second.zip"
    for step, file, place in (("backup", first, site), ("restore", first, spare), ("backup", second, spare)):
        subprocess.run([*REGRADER, "server", step, file, *options(place)], check=True, stdout=subprocess.DEVNULL)
    before, after = (sorted(zipfile.ZipFile(each).read("rows.jsonl").splitlines()) for each in (first, second))
    print(f"  backup: {len(before)} rows, {'the same' if before == after else 'DIFFERENT'} after restoring")
    return before == after


def trial(site, spare, size, seconds):
    start(site)
    server = Server(site)
    server.start()
    try:
        work = open_the_assignment(server, size, seconds)
        passed = plain_rush(server, *work), killed_rush(server, *work, KILLED_SHARE * seconds)
        return all([*passed, restored(site, spare)])
    finally:
        if server.process.poll() is None:
            server.kill()
        sys.stdout.flush()


def in_own_process(url, size, seconds):
    """A process can start Django on one database only."""
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        sites = (Site(Path(folder, name), url and f"{url}/{name}") for name in ("rush", "restored"))
        return pool.submit(trial, *sites, size, seconds).result()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--database", nargs="+", choices=("sqlite", "postgresql"), default=("sqlite", "postgresql"))
    asked, passed = parser.parse_args(), []
    for name in asked.database:
        print(
            f"{name}: {asked.students} simulated students in {asked.seconds:g} s, load {os.getloadavg()[0]:.1f}",
            flush=True,
        )
        began = time.monotonic()
        with postgresql("rush", "restored") if name == "postgresql" else nullcontext("") as url:
            passed.append(in_own_process(url, asked.students, asked.seconds))
        print(f"  {'passed' if passed[-1] else 'FAILED'} in {time.monotonic() - began:.0f} s")
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
