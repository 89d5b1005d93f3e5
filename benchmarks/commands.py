"""Times, as whole processes, each command that the other benchmarks leave out, for a small class and a large one.

    python -m benchmarks.commands [STUDENTS ...]

The assignment is that of `benchmarks.speed`, and the server's class is that of `benchmarks.pages`. `check` draws a
variant for each student, and `solve` has a row for each. Each figure is one run. It needs Linux.
"""

import multiprocessing
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.online_class import marked_class
from benchmarks.servers import REGRADER, Server
from benchmarks.solve import write_data
from benchmarks.speed import ASSIGNMENT
from grader.tables.write import csv_bytes
from grader.web.site import Site, start

PREDICTORS = 5
WITHOUT_INPUT = {
    "--version": "",
    "list simple-regression": "",
    "list --markdown": "",
    "new": "new.toml",
    "new --course": "course",
    "demo": "",
}
SET_UP = ("generate hw.toml --roster moodle.csv --out named", "generate hw.toml --count {size} --out numbered")
FOR_A_CLASS = {
    "check": "hw.toml --count {size}",
    "generate": "hw.toml --roster moodle.csv --out named",
    "handout --as moodle": "named --out moodle.zip",
    "handout --as print": "named --out print.pdf",
    "handout --as numbered": "numbered --out numbered.zip",
    "numbers": "canvas.csv --out numbers.csv",
    "exam": "hw.toml --roster moodle.csv --out exam",
    "export gradescope": "named --out autograder.zip",
    "solve --select": "data.csv --formula {formula}",
    "server backup": "backup.zip --data server",
    "server restore": "backup.zip --data restored",
    "server forget": "s0 --yes --data server",
    "server new-link": "--data server",
}
REMARKS = {"generate": ", with nothing left to do", "serve": ", until it answers"}


def seconds(folder, command):
    began = time.perf_counter()
    done = subprocess.run([*REGRADER, *command.split()], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command}: {done.stderr}")
    return time.perf_counter() - began


def write_class_lists(folder, size):
    """Made up, in the forms of Moodle's grading worksheet and Canvas's gradebook."""
    moodle = ([f"Participant {at}", f"Student {at}", f"s{at}@example.edu", "", None, 13] for at in range(1, size + 1))
    header = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade"]
    (folder / "moodle.csv").write_bytes(csv_bytes(header, moodle))
    canvas = ([f"Student, {at}", at, f"s{at}", f"login{at}", "Statistics", None] for at in range(1, size + 1))
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Variant number (7)"]
    (folder / "canvas.csv").write_bytes(csv_bytes(header, canvas))


def until_serving(site):
    began, server = time.perf_counter(), Server(site)
    server.start()
    taken = time.perf_counter() - began
    server.kill()
    return taken


def for_a_class(size):
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "hw.toml").write_text(ASSIGNMENT)
        write_class_lists(folder, size)
        formula = write_data(folder / "data.csv", size, PREDICTORS).replace(" ", "")
        start(site := Site(folder / "server"))
        marked_class(size)
        for command in SET_UP:
            seconds(folder, command.format(size=size))
        return {
            command: seconds(folder, f"{command} {rest}".format(size=size, formula=formula))
            for command, rest in FOR_A_CLASS.items()
        } | {"serve": until_serving(site)}


def main():
    sizes = [int(size) for size in sys.argv[1:]] or [10, 1000]
    print("| Command |" + "".join(f" {size:,} students |" for size in sizes) + "\n|---|" + "--:|" * len(sizes))
    with TemporaryDirectory() as folder:
        for command, rest in WITHOUT_INPUT.items():
            print(f"| `{command}` | {seconds(folder, f'{command} {rest}'):.2f} s |" + " |" * (len(sizes) - 1))
    # A process can start Django on one database only.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        columns = list(pool.map(for_a_class, sizes))
    for command in columns[0]:
        print(f"| `{command}`{REMARKS.get(command, '')} |" + "".join(f" {each[command]:.2f} s |" for each in columns))


if __name__ == "__main__":
    main()
