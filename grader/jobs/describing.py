"""What one exercise offers: its settings, forms, parts and mistakes. Nothing here depends on the numbers drawn."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from grader.course.rehearsal import rehearse
from grader.errors import InputError
from grader.formula.plain import plain
from grader.steps.model import members
from grader.steps.problem import Column, Problem
from grader.steps.quantity import Algebraic, Kind, Mistake, Quantity
from grader.steps.wording import say
from grader.variants.drawing import draw_whole
from grader.variants.own_data import OwnData
from grader.variants.own_wording import notation_names
from grader.variants.questions import topic_id
from grader.variants.recipe import Form, Recipe, form_of, prepare
from grader.variants.sample import Sample, plain_words
from grader.variants.scenarios import bundled_scenarios
from grader.variants.spec import ProblemSpec

_ABOUT_DATA = ("n", "k", "alpha", "scenario", "given")
_DRAWN = re.compile(r"\[=\w+\]|\{\w+[:?][^{}]*\}")
"""The places in a label that differ from student to student."""
_TRIAL_ROWS = 30


def describe_exercise(name: str) -> dict[str, Any]:
    recipe = prepare(ProblemSpec(exercise=name))
    if recipe.own_file:
        rehearse(recipe)
    problems = [draw_whole(recipe, form) for form in recipe.forms]
    forms = [
        {
            "id": form.shape.form,
            "parts": recipe.pick(form) or len(form.ask),
            "ask": list(form.ask),
            "own_data": _takes_own_data(recipe, form),
        }
        for form in recipe.forms
    ]
    usual = [mistake for each in problems for mistake in _mistakes(each, (part.quantity for part in each.parts))]
    possible = (mistake for each in problems for mistake in _mistakes(each, each.model.askable))
    mistakes = {each.id: {"id": each.id, "title": each.title, "default": each in usual} for each in (*usual, *possible)}
    options = _options(recipe, takes_own_data=any(form["own_data"] for form in forms))
    return {
        "id": name,
        "title": recipe.exercise.title,
        "summary": recipe.exercise.summary,
        "options": [dict(zip(("name", "default", "meaning"), option, strict=True)) for option in options],
        "forms": forms,
        "topics": _topics(recipe),
        "quantities": _parts(problems),
        "mistakes": list(mistakes.values()),
        "words": sorted({word for problem in problems for word in problem.words}),
        "scenarios": [*sorted({each.field for each in bundled_scenarios().values()}), *bundled_scenarios()],
    }


def part_labels(recipe: Recipe) -> dict[str, str]:
    """Every part that can be asked, in words that suit any student's story."""
    return {each["id"]: each["label"] for each in _parts([draw_whole(recipe, form) for form in recipe.forms])}


def _options(recipe: Recipe, *, takes_own_data: bool) -> list[tuple[str, str, str]]:
    exercise, topics = recipe.exercise, _topics(recipe)
    forms = [form.exercise for form in recipe.forms]
    sizes = [n for each in forms for n in (each.n if isinstance(each.n, tuple) else (each.n,))]
    allowed = [k for each in forms for k in each.k_range or (each.k,)]
    fixable = dict.fromkeys(
        name
        for form in recipe.forms
        for name in form.given
        if form.model.quantities[name].kind is Kind.SETTING and name != "alpha"
    )
    own_data = [
        ("data, formula", "", "Your own data file, and its model"),
        ("sample", "all", "How many rows of your data each student gets"),
    ]
    options = [
        ("n", _span(sizes), "The number of observations"),
        ("k", _span([each.k for each in forms]), f"The number of predictors: {_span(allowed)}"),
        ("alpha", f"{recipe.spec.alpha:g}", "The level of tests and intervals"),
        ("ask", "below", "The parts, in order"),
        ("points", "1", "For every part, or by part: { b1 = 2 }"),
        ("pick", str(exercise.pick or "all"), "How many of those parts each student gets"),
        *([("form", "any", f"The forms to draw from: {', '.join(exercise.forms)}")] if exercise.forms else []),
        *([("topic", "any", f"The topics to draw from: {', '.join(topics)}")] if topics else []),
        ("written", "none", "Choices to be answered in words, which you mark"),
        ("notation", "Regrader's", f"A textbook's symbols: {', '.join(notation_names())}"),
        ("scenario", "any", "The stories, fields or scenario files to draw from"),
        *(own_data if takes_own_data else []),
        *([("given", "drawn", f"Values to fix: {', '.join(fixable)}")] if fixable else []),
    ]
    return [option for option in options if exercise.design != "no_data" or option[0] not in _ABOUT_DATA]


def _span(numbers: Sequence[int]) -> str:
    return " to ".join(map(str, dict.fromkeys((min(numbers), max(numbers)))))


def _topics(recipe: Recipe) -> dict[str, list[str]]:
    topics: dict[str, list[str]] = {}
    for question in recipe.exercise.question:
        if question.topic:
            topics.setdefault(topic_id(question.topic), []).append(question.id)
    return topics


def _parts(problems: Sequence[Problem]) -> list[dict[str, Any]]:
    """The usual parts come first. Each is worded as in the first form that asks it."""
    usual = [(part.quantity, problem) for problem in problems for part in problem.parts]
    others = [(name, problem) for problem in problems for name in problem.model.askable]
    asked = {name for name, _ in usual}
    parts: dict[str, dict[str, Any]] = {}
    for name, problem in usual + others:
        if name not in parts:
            declared = problem.model.askable[name]
            options = [option.key for option in declared.options] if isinstance(declared, Quantity) else []
            label = _for_anyone(declared.label, problem)
            parts[name] = {"id": name, "label": label, "default": name in asked, "options": options}
    return list(parts.values())


def _for_anyone(label: str, problem: Problem) -> str:
    roles = dict.fromkeys(word.removesuffix("_name") for word in problem.words if word.endswith("_name"))
    words = {word: re.sub(r"_|(?<=\D)(?=\d)", " ", word) for word in problem.words}
    words |= plain_words([Column(role, role, ()) for role in roles]) | {"level": problem.words["level"]}
    return plain(say(_DRAWN.sub("…", label.replace(" = [=alpha]", "")), replace(problem, words=words)))


def _mistakes(problem: Problem, parts: Iterable[str]) -> Iterator[Mistake]:
    """Those in these parts, or on the way to them, whose wrong formula can be worked out from what is given."""
    model = problem.model
    for declared in (model.askable[part] for part in parts):
        if isinstance(declared, Algebraic):
            yield from declared.mistakes
        for name in model.steps_to(members(declared)):
            yield from (mistake for mistake, _ in model.wrong_routes[name])


def _takes_own_data(recipe: Recipe, form: Form) -> bool:
    """Found by trying some, since it is the design that accepts or refuses data."""
    random = np.random.default_rng(0)
    x = random.integers(10, 100, (form.shape.k, _TRIAL_ROWS))
    y = x.sum(axis=0) + random.integers(10, 50, _TRIAL_ROWS)
    roles = (*map(form.shape.x, form.shape.slopes), "y")
    columns = tuple(Column(role, role, tuple(map(str, values))) for role, values in zip(roles, (*x, y), strict=True))
    data = OwnData(Sample(columns, plain_words(columns)), "", form.exercise.intercept, ())
    try:
        settings = recipe.exercise.in_each_form(own_data=True)[form.shape.form]
        draw_whole(replace(recipe, own_data=data, scenarios=()), form_of(recipe.spec, form.shape.form, settings, data))
    except InputError:
        return False
    return True
