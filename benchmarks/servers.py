"""`regrader serve` and PostgreSQL, run on loopback for a benchmark. It needs Linux."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

REGRADER = (sys.executable, "-m", "grader")


class Server:
    def __init__(self, site):
        self.site, self.port = site, free_port()
        self.times = defaultdict(list)

    def start(self):
        command = [*REGRADER, "serve", "--port", str(self.port), *options(self.site)]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True)
        while self.process.poll() is None:
            with suppress(OSError):
                return self.ask("health", "/health")
            time.sleep(0.05)
        raise SystemExit("The server did not start.")

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def cpu_seconds(self):
        """Of all its processes, without PostgreSQL's."""
        ticks = 0
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                fields = path.read_text().rpartition(")")[2].split()
                ticks += int(fields[11]) + int(fields[12]) if int(fields[2]) == self.process.pid else 0
        return ticks / os.sysconf("SC_CLK_TCK")

    def ask(self, kind, path, cookie="", form=None):
        began = time.perf_counter()
        headers = {"Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
            response = connection.getresponse()
            body = response.read()
        self.times[kind].append(time.perf_counter() - began)
        if response.status not in (200, 303):
            raise RuntimeError(f"{kind} was answered with {response.status}")
        return response.headers, body


def options(site):
    return ["--data", str(site.data), "--database", site.database]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def postgresql(*names):
    """The URL of a new cluster, with these databases."""
    if not (installed := list(Path("/usr/lib/postgresql").glob("*/bin/initdb"))):
        raise SystemExit("PostgreSQL is missing. Install Debian's package postgresql, or give --database sqlite.")
    programs, port = max(installed).parent, free_port()
    owner = None if os.geteuid() else "postgres"
    with TemporaryDirectory() as folder:

        def run(program, *arguments):
            subprocess.run(
                [programs / program, *arguments], check=True, user=owner, cwd=folder, stdout=subprocess.DEVNULL
            )

        if owner:
            shutil.chown(folder, owner)
        run("initdb", "-D", "data", "-U", "regrader", "-A", "trust", "-E", "UTF8", "--no-sync")
        run("pg_ctl", "-D", "data", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}", "-w", "start")
        try:
            for name in names:
                run("createdb", "-h", "127.0.0.1", "-p", str(port), "-U", "regrader", name)
            yield f"postgresql://regrader@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "-D", "data", "-m", "immediate", "stop")
