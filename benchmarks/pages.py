"""Times every page of the web application, and counts its queries, for a small class and a large one.

    python -m benchmarks.pages [STUDENTS ...]

Each simulated student has one marked attempt. Pages are asked through Django's test client, on SQLite, and the LMS is
the test platform on loopback. A time is the median of three visits, by different students. The rows from the forgotten
draft onwards are mostly one visit.
"""

import gc
import html
import io
import re
import sys
import threading
import time
from collections import defaultdict
from pathlib import Path
from statistics import median_low
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl, urlsplit

from django.db import connection
from django.test import Client
from django.urls import get_resolver, reverse

from benchmarks.online_class import as_form, marked_class
from grader.course.simulation import filled_workbook
from grader.tables.write import csv_bytes
from grader.web import server
from grader.web.site import Site, start
from tests.web.lti.lms import INSTRUCTOR, LEARNER, Activity, Lms, User

VISITS = 3


class Browser:
    """Notes the time and the number of queries of each request under its label."""

    def __init__(self, host):
        self.client, self.prefix = Client(HTTP_HOST=host, HTTP_ORIGIN=f"http://{host}"), ""
        self.measures, self.pages_seen = defaultdict(list), set()

    def ask(self, label, name, *args, form=None, query=None):
        path, queries = self.prefix + reverse(name, args=args), []
        with connection.execute_wrapper(lambda execute, *query: queries.append(query[0]) or execute(*query)):
            began = time.perf_counter()
            response = self.client.get(path, query) if form is None else self.client.post(path, form)
            response.body = response.getvalue()
            self.measures[label].append((time.perf_counter() - began, len(queries)))
        if response.status_code >= 400:
            sys.exit(f"{label}: status {response.status_code}\n{response.body.decode()}")
        self.pages_seen.add(name)
        if session := re.match(r"/s/[^/]+", response.get("Location", "")):
            self.prefix = session[0]
        return response

    def sign_in(self, person):
        self.prefix = ""
        self.ask("Anyone: sign in", "link", person.link)


def upload(name, content):
    file = io.BytesIO(content)
    file.name = name
    return file


def visit_as_stranger(browser):
    browser.prefix = ""
    browser.ask("Anyone: welcome", "home")
    browser.ask("Anyone: health", "health")
    browser.ask("Anyone: style sheet", "static", "blocks.css")


def visit_as_student(browser, homework, enrolment, answers):
    def ask(label, name, *args, form=None):
        return browser.ask(f"Student: {label}", name, homework.id, *args, form=form)

    browser.sign_in(enrolment.person)
    browser.ask("Student: course", "course", homework.course_id)
    ask("problems", "assignment")
    ask("save a draft", "draft", form=as_form(answers))
    ask("worksheet PDF", "worksheet")
    ask("data", "data", 1)
    filled = filled_workbook(ask("workbook", "workbook").body, answers)
    ask("upload a workbook", "upload", form={"file": upload("answers.xlsx", filled)})
    ask("practice", "practice", 1)
    ask("practice, read answers", "practice-reading", 1, form=as_form(answers))
    ask("practice, check answers", "practice", 1, form=as_form(answers))
    ask("submit", "submit", form=as_form(answers | {"1.b1": "1"}, 2))
    ask("is it marked?", "marked", 2)
    ask("submit", "submit", form=as_form(answers, 3))  # Solutions open after the last attempt.
    ask("feedback", "attempt", 1)
    ask("feedback PDF", "feedback", 1)
    ask("solution", "solution")
    ask("solution PDF", "solution-pdf")
    browser.ask("Anyone: sign out", "sign-out", form={})


def visit_as_instructor(browser, homework, student, size):
    def in_course(label, name, *args, form=None):
        return browser.ask(f"Instructor: {label}", name, homework.course_id, *args, form=form)

    def ask(label, name, *args, form=None):
        return browser.ask(f"Instructor: {label}", name, homework.id, *args, form=form)

    browser.ask("Instructor: home", "home")
    in_course("course", "course")
    in_course("people", "people")
    in_course("one person", "person", student.id)
    in_course("links", "links")
    in_course("new assignment", "new")
    in_course("make an assignment", "new", form={"exercise": "simple-regression"})
    ask("problems", "problems")
    ask("one problem", "problem", 1)
    ask("preview", "preview", 1, form={"alpha": 0.05, "ask": ["b1", "b0", "f"]})
    ask("settings", "settings")
    ask("try it", "work")
    ask("students", "assignment")
    ask("one student", "student", student.id)
    ask("review an attempt", "review", student.id, 1)
    ask("report", "report")
    ask("grades", "grades")
    ask("files", "files")
    ask("override a score", "review", student.id, 1, form={"1.b1:score": 0.5})
    ask("give an extension", "extension", student.id, form={"attempts": 1})
    ask("publish", "manage", form={"action": "publish"})
    made = browser.ask("Instructor: make a course", "home", form={"title": "Other", "time_zone": "UTC"})
    roster = csv_bytes(["id", "name"], ([f"n{number}", f"Newcomer {number}"] for number in range(size)))
    for label in ("load a roster", "load it again"):
        course_id = int(made.url.split("/")[-2])
        browser.ask(f"Instructor: {label}", "people", course_id, form={"file": upload("roster.csv", roster)})


def work_on_the_class(browser, homework, answers):
    """What changes the class, or is too slow to repeat."""
    from grader.course.submissions import Paper
    from grader.marking.marks import Answer
    from grader.web import assignments, submitting

    def ask(label, name, *args, form=None):
        browser.ask(f"Instructor: {label}", name, homework.id, *args, form=form)

    last = list(answers)[-1]
    submitting.save_draft(assignments.issue(homework, last), Paper("", {"1.b1": Answer("1")}))
    ask("submit a forgotten draft", "take-draft", last.id, form={})
    ask("all worksheets", "worksheets")
    parts = list(dict.fromkeys(part for typed in answers.values() for part in typed))
    table = csv_bytes(["student", *parts], ([each.student_id, *map(answers[each].get, parts)] for each in answers))
    ask("upload a class table", "files", form={"files": upload("class.csv", table)})
    ask("start a regrade", "manage", form={"action": "regrade"})
    deletion = {"action": "delete", "confirmation": last.student_id}
    browser.ask("Instructor: delete a student", "person", homework.course_id, last.id, form=deletion)
    browser.ask("Instructor: replace the link", "new-link", form={})


def launch(browser, label, lms, user, place):
    browser.prefix = ""
    page = browser.ask("LTI: log in", "lti-login", form=lms.login_fields(user, place)).text
    onward, proof = (re.search(f'{name}="(.*?)"', page)[1] for name in ("data-onward", '"proof" value'))
    message = lms.authorize(dict(parse_qsl(urlsplit(html.unescape(onward)).query)))
    browser.ask("LTI: relay", "lti-launch", form=message)
    return browser.ask(f"LTI: {label}", "lti-enter", form=message | {"proof": proof}).url


def connect(browser, lms):
    from grader.web import people
    from grader.web.lti.models import Invitation, Platform, Proposal

    browser.sign_in(people.administrator())
    for _ in range(2):
        browser.ask("LTI: invite an LMS", "lti-platforms", form={"name": "Campus", "address": lms.url})
    unused, used = Invitation.objects.order_by("id")
    query = dict(parse_qsl(urlsplit(lms.registration_page("")).query))
    browser.ask("LTI: register", "lti-register", used.secret, query=query)
    platform = Platform.objects.get(client_id=lms.client_id)
    proposal = platform.proposals.create(setting=Proposal.Setting.DEPLOYMENTS, value=lms.deployment)
    browser.ask("LTI: connections", "lti-platforms")
    browser.ask("LTI: withdraw an invitation", "lti-withdraw", unused.id, form={})
    browser.ask("LTI: accept a deployment", "lti-decide", proposal.id, form={"accept": ""})
    browser.ask("LTI: one connection", "lti-platform", platform.id)
    for label, name in (("connect by hand", "new-platform"), ("keys", "keys"), ("Canvas's JSON", "canvas")):
        browser.ask(f"LTI: {label}", f"lti-{name}")
    return platform


def visit_from_an_lms(browser, lms, homework, enrolments):
    """The class becomes that of a course in the LMS, with all its grades held up by a fault."""
    from grader.web.lti.models import Delivery
    from grader.web.models import Person

    platform, course_id = connect(browser, lms), homework.course_id
    context = platform.contexts.create(deployment=lms.deployment, lms_id="old", course_id=course_id)
    Person.objects.filter(realm=f"course:{course_id}").update(realm=platform.realm)
    teacher, activity = User("teacher", "Teacher", [INSTRUCTOR]), lms.add(Activity("old"))
    users = [User(each.student_id, each.person.name, [LEARNER]) for each in enrolments]

    choice_id = launch(browser, "an instructor's launch", lms, teacher, activity).split("/")[-2]
    browser.ask("LTI: choose an assignment", "lti-choose", choice_id)
    browser.ask("LTI: link it", "lti-choose", choice_id, form={"assignment": homework.id})
    Delivery.objects.filter(link__context=context).update(error="The LMS refused.")
    browser.ask("LTI: grades held up", "lti-course", course_id)
    browser.ask("LTI: send every grade again", "lti-retry", course_id, form={"all": ""})
    browser.ask("LTI: change a link", "lti-change-link", course_id, context.links.get().id, form={})
    launch(browser, "a student's launch", lms, users[0], activity)

    lms.courses["new"] = {f"n{user.id}": User(f"n{user.id}", user.name, user.roles) for user in users}
    launch(browser, "an instructor's launch", lms, teacher, "new")
    new_course = platform.contexts.get(lms_id="new").course_id
    for label in ("fetch a roster", "fetch it again"):
        browser.ask(f"LTI: {label}", "lti-roster", new_course, form={})
    if error := platform.contexts.get(lms_id="new").roster_error:
        sys.exit(error)


def measure(host, size):
    from grader.web import marking, people
    from grader.web.models import Assignment, Role, Solutions

    browser, (homework, answers) = Browser(host), marked_class(size)
    Assignment.objects.filter(pk=homework.pk).update(solutions=Solutions.FINISHED)
    people.enrol(homework.course, people.administrator(), Role.INSTRUCTOR)
    for student in list(answers)[:VISITS]:
        visit_as_stranger(browser)
        visit_as_student(browser, homework, student, answers[student])
        while marking.work():
            pass
        browser.sign_in(people.administrator())
        visit_as_instructor(browser, homework, student, size)
    work_on_the_class(browser, homework, answers)
    visit_from_an_lms(browser, lms := Lms("canvas"), homework, answers)
    lms.stop()
    if missed := {name for name in get_resolver().reverse_dict if isinstance(name, str)} - browser.pages_seen:
        print(f"Not timed: {', '.join(sorted(missed))}", file=sys.stderr)
    return browser.measures


def cells(visits):
    seconds, queries = map(median_low, zip(*visits, strict=True))
    return f"{1000 * seconds:,.0f} ms | {queries:,}"


def main():
    sizes = [int(size) for size in sys.argv[1:]] or [10, 1000]
    with TemporaryDirectory() as folder:
        start(Site(Path(folder)))
        listener = server.listen("127.0.0.1", 0)  # The LMS fetches Regrader's public key from it.
        threading.Thread(target=server.web_server(listener).run, daemon=True).start()
        gc.freeze()  # As the server does.
        columns = [measure(f"127.0.0.1:{listener.getsockname()[1]}", size) for size in sizes]
    print("| Page |" + "".join(f" {size:,} students | Queries |" for size in sizes))
    print("|---|" + "--:|--:|" * len(sizes))
    for label in columns[0]:
        print(f"| {label} | {' | '.join(cells(column[label]) for column in columns)} |")


if __name__ == "__main__":
    main()
