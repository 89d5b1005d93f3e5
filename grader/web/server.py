"""Running the server: Waitress processes that share one socket, and processes that mark."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any

from grader.errors import InputError
from grader.jobs.workers import follow_parent
from grader.web.site import Site, start

_THREADS = 6
_MOST_CONNECTIONS = 450 if sys.platform == "win32" else 900
"""Under the 512 sockets that Windows can watch, and the 1,024 files that other systems open by default."""
_IDLE_SECONDS = 15
_SWITCH_SECONDS = 0.001
"""A thread that holds the database's write lock should not wait long for the interpreter."""
_MARKING_NICENESS = 10
"""In a rush, taking answers in comes before marking them."""
_log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise InputError(f"{host} port {port}: {reason}. Choose another with --port or --host.") from None


def web_server(listener: socket.socket) -> Any:
    from django.core.wsgi import get_wsgi_application
    from django.urls import reverse
    from waitress.server import create_server

    from grader.web.limits import MOST_COLLECTION_BYTES

    application = get_wsgi_application()
    reverse("health")  # Loads every view now, and not while a student waits.
    return create_server(
        application,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_MOST_CONNECTIONS,
        channel_timeout=_IDLE_SECONDS,
        cleanup_interval=5,
        max_request_body_size=MOST_COLLECTION_BYTES,
        max_request_header_size=32_000,
        asyncore_use_poll=True,
        ident="Regrader",
    )


def run(site: Site, listener: socket.socket, processes: int, ready: Callable[[], None]) -> None:
    """Until it is interrupted. `site` has been started."""
    from grader.web import background

    jobs = [partial(_mark, site, share, processes) for share in range(processes)]
    jobs += [partial(_serve, site, listener)] * (processes - 1)
    children, stop = [_spawn(job) for job in jobs], threading.Event()

    def replace_the_dead() -> bool:
        for position, child in enumerate(children):
            if not child.is_alive() and not stop.is_set():
                _log.error("A process ended with status %s, and is being replaced", child.exitcode)
                children[position] = _spawn(jobs[position])
        return False

    server = web_server(listener)
    background.in_thread(replace_the_dead, 2, stop)
    background.start_chores(stop)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _tune()
    ready()
    try:
        server.run()
    finally:
        stop.set()


def _tune() -> None:
    gc.freeze()
    sys.setswitchinterval(_SWITCH_SECONDS)


def _spawn(job: Callable[[], None]) -> BaseProcess:
    process = multiprocessing.get_context("spawn").Process(target=job, daemon=True)
    process.start()
    return process


def _serve(site: Site, listener: socket.socket) -> None:
    _start_child(site)
    server = web_server(listener)
    _tune()
    server.run()


def _mark(site: Site, share: int, shares: int) -> None:
    """Judging has a thread of low priority. Storing has not, since requests would wait for its lock."""
    _start_child(site)
    from django.db import connections
    from django.db.backends.signals import connection_created

    from grader.web import background, marking
    from grader.web.models import Submission

    def judged(submission: Submission) -> marking.Outcome:
        try:
            return patient.submit(marking.judge, submission).result()
        except Exception:
            patient.submit(connections.close_all)
            raise

    patient = ThreadPoolExecutor(1, initializer=_give_way)
    connection_created.connect(_commit_without_waiting)
    _tune()
    background.repeat(partial(marking.work, share, shares, judged), background.MARKING_PAUSE, threading.Event())


def _give_way() -> None:
    """On Linux it slows the calling thread alone."""
    if sys.platform != "win32":
        os.nice(_MARKING_NICENESS)


def _commit_without_waiting(connection: Any, **_: Any) -> None:
    """Marks need not be on the disk at once: if a power cut loses them, the paper is still waiting."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=NORMAL" if connection.vendor == "sqlite" else "SET synchronous_commit=off")


def _start_child(site: Site) -> None:
    follow_parent()
    start(site, migrate=False)
