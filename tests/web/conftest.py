"""One database serves all these tests, so each makes its own course.

Django is started when this file is imported, so test modules may import models at the top. To use PostgreSQL, set
REGRADER_TEST_DATABASE to the URL of an empty database.
"""

import atexit
import gc
import os
import shutil
import tempfile
import threading
from pathlib import Path

import pytest

pytest.importorskip("django")

from grader.web.site import Site, start

# Playwright keeps an event loop in the thread that runs the tests.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
DATA = Path(tempfile.mkdtemp(prefix="regrader-tests-"))
atexit.register(shutil.rmtree, DATA, ignore_errors=True)
start(Site(DATA, os.environ.get("REGRADER_TEST_DATABASE", "")))

from django.test import Client  # noqa: E402
from django.urls import reverse  # noqa: E402

from grader.course.simulation import Habit, simulated_answers  # noqa: E402
from grader.course.student import Student  # noqa: E402
from grader.web import assignments, background, marking, people, server  # noqa: E402
from grader.web.models import Assignment, Course, Role  # noqa: E402

gc.freeze()  # As the server does: scanning all that is imported would slow every test.

HOMEWORK = {
    "title": "Homework 4",
    "problem": [{"exercise": "simple-regression", "n": 6, "ask": ["ss_xx", "ss_xy", "b1", "b0", "r2", "f_decision"]}],
}


@pytest.fixture(autouse=True)
def same_numbers_in_every_run(monkeypatch):
    monkeypatch.setattr(Assignment._meta.get_field("seed"), "get_default", lambda: "tests")


@pytest.fixture
def course():
    return Course.objects.create(title="Statistics 101")


@pytest.fixture
def homework(course):
    """A published assignment of six one-point parts, with two attempts."""
    return assignments.create(course, HOMEWORK, published=True, attempts=2)


@pytest.fixture
def join(course):
    """`join("ana", role)` enrols a made-up person who has a personal link."""

    def enrolled(name, role=Role.STUDENT, course=course):
        return people.add(course, [Student(name, name.title(), f"{name}@example.edu")], role)[0]

    return enrolled


@pytest.fixture
def client():
    """Django's test client. Nothing is marked until the test calls `marking.work()`."""
    return Client(HTTP_HOST="localhost")


@pytest.fixture(scope="session")
def listening():
    """The address of Waitress on loopback, with no background work. A page on `localhost` is cross-site to it."""
    listener = server.listen("127.0.0.1", 0)
    threading.Thread(target=server.web_server(listener).run, daemon=True).start()
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture
def live_server(listening):
    """The same address, with marking and the other background work running for this test."""
    stop = threading.Event()
    threads = [background.in_thread(marking.work, 0.05, stop), *background.start_chores(stop)]
    yield listening
    stop.set()
    for thread in threads:
        thread.join()


@pytest.fixture(scope="session")
def chromium():
    """A Playwright browser that blocks third-party cookies."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=path, args=["--test-third-party-cookie-phaseout", "--disable-gpu"]
        )
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium):
    """`new_page(**context_options)` gives a page with cookies of its own, as another person's browser would have."""
    contexts = []

    def opened(**options):
        contexts.append(chromium.new_context(**options))
        return contexts[-1].new_page()

    yield opened
    for context in contexts:
        context.close()


@pytest.fixture(scope="session")
def violations():
    """`violations(page)` lists what axe-core finds against WCAG 2.1 AA."""
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    options = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}

    def found(page):
        results = axe.run(page, options=options).response["violations"]
        return [(each["id"], node["html"]) for each in results for node in each["nodes"]]

    return found


class Visitor:
    """A person signed in through their link, who asks for pages by name."""

    def __init__(self, person):
        self.client = Client(HTTP_HOST="localhost")
        self.prefix = self.client.get(f"/link/{person.link}").url.rstrip("/")

    def get(self, name, *args, **options):
        return self.client.get(self.prefix + reverse(name, args=args), **options)

    def post(self, name, *args, data=None, **options):
        return self.client.post(self.prefix + reverse(name, args=args), data or {}, **options)


@pytest.fixture
def visit():
    return lambda enrolment: Visitor(enrolment.person)


@pytest.fixture
def answers_of():
    """`answers_of(assignment, enrolment, **habit)` is a simulated student's paper, by field name."""

    def answers(assignment, enrolment, **habit):
        problems = assignments.problems_of(assignments.issue(assignment, enrolment))
        worked = (simulated_answers(problem, Habit(**{"figures": 7} | habit)) for problem in problems)
        return {part.replace(".", "_"): text for each in worked for part, text in each.items()}

    return answers


@pytest.fixture
def hand_in(visit, answers_of):
    """`hand_in(assignment, enrolment, attempt, **habit)` submits such a paper, and has it marked."""

    def handed_in(assignment, enrolment, attempt=1, **habit):
        data = answers_of(assignment, enrolment, **habit) | {"attempt": attempt}
        response = visit(enrolment).post("submit", assignment.id, data=data)
        while marking.work():
            pass
        return response

    return handed_in
