"""Putting a problem together from a form and a sample."""

import math
from collections.abc import Mapping
from dataclasses import replace
from string import ascii_lowercase

import numpy as np
from numpy.random import Generator

from grader.errors import InputError
from grader.phrasing import with_and
from grader.stats.distributions import Numbers
from grader.steps.digits import magnitude, to_figures
from grader.steps.model import Key, model_of
from grader.steps.problem import Column, Part, Problem
from grader.steps.quantity import Kind, Quantity
from grader.variants.recipe import Form, Recipe, expand
from grader.variants.sample import Sample

_NOISE = 1e-8
"""A coefficient within this share of its standard error is a zero, spoilt by floats."""
_GIVEN_FIGURES = 4
_COLUMN_FIGURES = 3


def draw_parts(recipe: Recipe, form: Form, number: int, random: Generator) -> tuple[Part, ...]:
    names = form.ask
    if pick := recipe.pick(form):
        names = tuple(names[index] for index in sorted(random.permutation(len(names))[:pick]))
    parts = []
    for index, name in enumerate(names):
        laps, letter = divmod(index, len(ascii_lowercase))
        label = f"{number}{ascii_lowercase[laps - 1] if laps else ''}{ascii_lowercase[letter]}"
        part = Part(f"{number}.{name}", label, name, recipe.spec.points_of(name))
        declared = form.model.askable[name]
        if name in expand(recipe.spec.written, form.shape):
            part = replace(part, written=True)
        elif isinstance(declared, Quantity) and declared.kind is Kind.CHOICE:
            size = len(declared.options)
            part = replace(part, order=tuple(random.permutation(size).tolist() if declared.shuffled else range(size)))
        parts.append(part)
    return tuple(parts)


def assemble(
    recipe: Recipe, form: Form, sample: Sample, settings: Mapping[str, str], parts: tuple[Part, ...], number: int
) -> Problem:
    spec = recipe.spec
    fixed = {"alpha": spec.alpha} | spec.given
    stated = {**settings, **sample.values}
    stated |= {name: np.format_float_positional(value, trim="-") for name, value in fixed.items()}
    for name in form.given:
        if name not in sample.numbers and form.model.quantities[name].kind is Kind.COLUMN:
            sample = _with_worked_column(name, sample, _results(form, sample, stated))
    names = [name for name in form.given if name not in sample.numbers]
    if missing := [name for name in names if name not in stated]:
        results = _results(form, sample, stated)
        stated |= {name: _as_given(name, results) for name in missing}
    words = {**sample.words, "level": f"{100 * (1 - spec.alpha):g}%"} | ({"setting": spec.story} if spec.story else {})
    asked = {part.quantity for part in parts}
    return Problem(
        number=number,
        exercise=spec.exercise,
        title=spec.title or form.exercise.title,
        story=_story(form, words),
        shape=replace(form.shape, questions=tuple(each for each in form.shape.questions if each.name in asked)),
        words=words,
        columns=tuple(column for column in sample.columns if column.role in form.given),
        given={name: stated[name] for name in names},
        parts=parts,
        shows=form.exercise.show,
        formula=recipe.own_data.formula if recipe.own_data else _formula(form, sample),
    )


def _formula(form: Form, sample: Sample) -> str | None:
    names = {column.role: column.name for column in sample.columns}
    roles = [form.shape.x(j) for j in form.shape.slopes]
    if sample.formula or not names.keys() >= {"y", *roles}:
        return sample.formula
    return f"{names['y']} ~ {' + '.join(names[role] for role in roles)}{'' if form.exercise.intercept else ' - 1'}"


def _results(form: Form, sample: Sample, stated: Mapping[str, str]) -> Key:
    """Everything that could be worked out from the data, for problems that give results instead."""
    values = {**sample.numbers, **{name: np.float64(text) for name, text in stated.items()}}
    if form.exercise.intercept:
        fit = sample.fit
        values |= {f"b{j}": value for j, value in enumerate(np.where(np.abs(fit.coef) < _NOISE * fit.se, 0, fit.coef))}
        values |= {f"se_b{j}": value for j, value in enumerate(fit.se)}
        values |= {"ss_regression": fit.ss_regression, "ss_residual": fit.ss_residual}
    return Key(model_of(form.shape, frozenset(values)), values)


def _found(name: str, results: Key) -> Numbers:
    if not results.model.has([name]):
        raise InputError(f"'{name}' cannot be found from this data. Take out 'data', or choose another exercise.")
    return results[name]


def _with_worked_column(role: str, sample: Sample, results: Key) -> Sample:
    """A given column that the data lacks, such as the residuals, with a few figures in its largest value."""
    values = _found(role, results)
    finest = 10.0 ** -(max(column.decimals for column in sample.columns) + _COLUMN_FIGURES)
    decimals = max(_COLUMN_FIGURES - 1 - magnitude(max(np.abs(values).max(), finest)), 0)
    name = results.model.quantities[role].label.lower()
    while any(column.name == name for column in sample.columns):
        name += "_"
    column = Column(role, name, tuple(f"{value:z.{decimals}f}" for value in values.tolist()))
    return replace(sample, columns=(*sample.columns, column))


def _as_given(name: str, results: Key) -> str:
    value, kind = float(_found(name, results)), results.model.quantities[name].kind
    if kind in (Kind.COUNT, Kind.FACT) or not math.isfinite(value):
        return f"{value:.0f}"
    if kind is Kind.TOTAL:
        return np.format_float_positional(value, precision=12, fractional=False, trim="-")
    return to_figures(value, _GIVEN_FIGURES)


def _story(form: Form, words: Mapping[str, str]) -> str:
    def described(role: str) -> str:
        return f"{{{role}}} ([{role}]{f', in {{{role}_unit}}' if words.get(f'{role}_unit') else ''})"

    predictors = with_and([described(form.shape.x(j)) for j in form.shape.slopes])
    story = form.exercise.story.replace("{predictors}", predictors).replace("{response}", described("y"))
    return story if words.get("setting") else story.replace("{setting}", "").strip()
