"""Making an assignment: from the catalogue or a file, problem by problem, and its settings."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from grader.documents.model import Block, Panel, Paragraph
from grader.documents.pages.cover import problem_heading
from grader.documents.pages.solution import solution_blocks
from grader.documents.pages.worksheet import worksheet_blocks
from grader.errors import InputError
from grader.jobs import starting
from grader.jobs.catalogue import exercises
from grader.variants.files import read_toml
from grader.web import access, assignments, classwork, confinement, limits, marking
from grader.web.forms import SettingsForm
from grader.web.history import record, shown
from grader.web.models import Assignment, Enrolment, Role
from grader.web.problem_form import ProblemForm
from grader.web.rendering import not_found
from grader.web.sessions import done
from grader.web.uploads import read_with

_CHANGE_GRADES = {"due", "late_penalty", "counts", "figures", "decimal_comma", *SettingsForm.CREDITS}
_catalogue, _ready_course = cache(exercises), cache(starting.course)


@limits.accepts(limits.MOST_FILE_BYTES)
def new(request: HttpRequest, course_id: int) -> HttpResponse:
    me, error = access.member(request, course_id, Role.INSTRUCTOR), ""
    try:
        if exercise := request.POST.get("exercise"):
            title = next((each["title"] for each in _catalogue() if each["id"] == exercise), exercise)
            made = assignments.create(me.course, {"title": title, "problem": [{"exercise": exercise}]})
            return done(request, "Adjust the problem, or save it as it is.", "problem", made.id, 1)
        if request.method == "POST":
            files = _ready_file(request.POST["ready"]) if "ready" in request.POST else _uploaded_files(request)
            content = _assignment_among(files)
            unused = " Its [grading] table is not used here." if content.pop("grading", None) else ""
            made = assignments.create(me.course, content, files)
            return done(request, f"It is made.{unused} Now set the dates and attempts.", "settings", made.id)
    except InputError as refusal:
        error = str(refusal)
    context = {"me": me, "catalogue": _catalogue(), "ready": _ready_course(), "error": error}
    return render(request, "new.html", context, status=400 if error else 200)


def problems(request: HttpRequest, assignment_id: int) -> HttpResponse:
    me, assignment = access.at_assignment(request, assignment_id, Role.INSTRUCTOR)
    if request.method == "POST":
        content, files = assignments.settings_of(assignment).model_dump(), assignments.files_of(assignment)
        kept = [each for at, each in enumerate(content["problem"], 1) if str(at) != request.POST.get("remove")]
        added = [{"exercise": name} for name in request.POST.getlist("exercise")]
        assignments.revise(assignment, content | {"problem": kept + added}, files)
        if added:
            return done(request, "Adjust the problem, or save it as it is.", "problem", assignment.id, len(kept) + 1)
        return done(request, "The problem was removed.", "problems", assignment.id)
    samples, notes = assignments.sample(assignment), assignments.prepared(assignment).notes
    return _page(request, "problems.html", me, assignment, samples=samples, notes=notes, catalogue=_catalogue())


@limits.accepts(limits.MOST_FILE_BYTES)
def problem(request: HttpRequest, assignment_id: int, number: int) -> HttpResponse:
    me, assignment = access.at_assignment(request, assignment_id, Role.INSTRUCTOR)
    form = _problem_form(request, assignment, number)
    if form.is_valid():
        try:
            with transaction.atomic():
                assignments.revise(assignment, *_with_problem(assignment, number, form))
                if marking.mark_again(classwork.submissions_to(assignment)):
                    record(me, assignment, f"Changed the points of problem {number}, and regraded.")
            return done(request, f"Problem {number} was saved.", "problems", assignment.id)
        except InputError as error:
            form.add_error(None, str(error))
    spec = assignments.settings_of(assignment).problem[number - 1]
    return _page(request, "problem.html", me, assignment, form=form, number=number, spec=spec)


@limits.accepts(limits.MOST_FILE_BYTES)
@require_POST
def preview(request: HttpRequest, assignment_id: int, number: int) -> HttpResponse:
    _, assignment = access.at_assignment(request, assignment_id, Role.INSTRUCTOR)
    form = _problem_form(request, assignment, number)
    blocks: list[Block]
    try:
        if not form.is_valid():
            raise InputError(" ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()))
        file = confinement.checked(*_with_problem(assignment, number, form))
        sample = file.draw(request.POST.get("student", ""), "preview")[number - 1]
        write = solution_blocks if request.POST.get("show") == "solution" else worksheet_blocks
        blocks = [problem_heading(sample), *write(sample)]
    except InputError as error:
        blocks = [Panel("wrong", "This cannot be set yet", (Paragraph(str(error)),))]
    return HttpResponse(assignments.fragment(assignment, blocks, heading_level=3))


def settings(request: HttpRequest, assignment_id: int) -> HttpResponse:
    me, assignment = access.at_assignment(request, assignment_id, Role.INSTRUCTOR)
    content = assignments.settings_of(assignment).model_dump()
    credits = {name: round(100 * content["marking"][name], 6) for name in SettingsForm.CREDITS}
    form = SettingsForm(request.POST or None, initial=vars(assignment) | content | content["marking"] | credits)
    if form.is_valid():
        try:
            _save_settings(me, assignment, form, content)
            return done(request, "The settings were saved.", "assignment", assignment.id)
        except InputError as error:
            form.add_error(None, str(error))
    seen = assignment.variants.filter(enrolment__role=Role.STUDENT, solutions_seen__isnull=False).count()
    return _page(request, "settings.html", me, assignment, form=form, solutions_seen=seen)


@transaction.atomic
def _save_settings(me: Enrolment, assignment: Assignment, form: SettingsForm, content: dict[str, Any]) -> None:
    typed, changed = form.cleaned_data, form.changed_data
    if set(changed) - set(form.RULES):
        content |= {name: typed[name] for name in ("title", "instructions", "paper", "decimal_comma")}
        content["notation"] = typed["notation"] or None
        content["marking"] |= {"figures": typed["figures"]} | {name: typed[name] / 100 for name in form.CREDITS}
        assignments.revise(assignment, content, assignments.files_of(assignment))
    Assignment.objects.filter(pk=assignment.pk).update(**{name: typed[name] for name in form.RULES})
    if changed:
        record(me, assignment, " ".join(f"{form[name].label}: {shown(typed[name])}." for name in changed))
    if _CHANGE_GRADES.intersection(changed):
        marking.mark_again(classwork.submissions_to(assignment))


def _page(request: HttpRequest, template: str, me: Enrolment, assignment: Assignment, **more: Any) -> HttpResponse:
    context = {"me": me, "assignment": assignment, "is_issued": assignments.is_issued(assignment)}
    return render(request, template, context | more, status=400 if "form" in more and more["form"].errors else 200)


def _problem_form(request: HttpRequest, assignment: Assignment, number: int) -> ProblemForm:
    recipes = assignments.prepared(assignment).recipes
    if not 1 <= number <= len(recipes):
        raise not_found()
    spec = assignments.settings_of(assignment).problem[number - 1]
    if spec.pool:
        raise InputError("This problem is a pool. To change it, edit the assignment file and upload it again.")
    return ProblemForm(spec, recipes[number - 1], request.POST or None, request.FILES or None)


def _with_problem(assignment: Assignment, number: int, form: ProblemForm) -> tuple[dict[str, Any], dict[str, bytes]]:
    content, files = assignments.settings_of(assignment).model_dump(), assignments.files_of(assignment)
    specs = list(content["problem"])
    others = (each for at, spec in enumerate(specs, 1) if at != number for each in (spec, *spec["pool"]))
    changed, new_files = form.content({confinement.base_name(each["data"]) for each in others if each["data"]})
    specs[number - 1] = changed
    return content | {"problem": specs}, files | new_files


def _uploaded_files(request: HttpRequest) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for each in request.FILES.getlist("files"):
        name, content = confinement.base_name(each.name or ""), each.read()
        if files.setdefault(name, content) != content:
            raise InputError(f"Two of these files would both be stored as {name}. Rename one of them.")
    return files


def _ready_file(name: str) -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        starting.new_assignment(path := Path(folder, "ready.toml"), name)
        return {path.name: path.read_bytes()}


def _assignment_among(files: Mapping[str, bytes]) -> dict[str, Any]:
    """The others are the data and exercises that it names."""
    found = [read_with(read_toml, name, content) for name, content in files.items() if name.lower().endswith(".toml")]
    with_problems = [content for content in found if "problem" in content]
    if len(with_problems) != 1:
        raise InputError("Choose one .toml file that has [[problem]] in it, together with any files that it names.")
    return with_problems[0]
