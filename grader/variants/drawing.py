"""Drawing one student's problem, again and again until it is well-posed."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, repeat

import numpy as np
from numpy.random import Generator

from grader.errors import InputError
from grader.marking.workings.world import NEAR
from grader.stats.least_squares import CollinearError
from grader.steps.problem import Problem
from grader.variants import posedness
from grader.variants.assembly import assemble, draw_parts
from grader.variants.designs import design_named
from grader.variants.designs._values import one_of
from grader.variants.recipe import Form, Recipe
from grader.variants.sample import Brief, Sample

_DRAWS_PER_STORY = 12
_MOST_DRAWS = 240
_CHOOSY_DRAWS = 8
"""Some mistakes never show, such as n − 1 for n − 2 at large n, so only the first draws are refused for it."""
_EASING = 1.06
"""Each draw that drifts too far raises the limit by this factor, since some parts magnify rounding on any data."""


def draw_problems(recipes: Sequence[Recipe], seed: str, student: str) -> tuple[Problem, ...]:
    """A problem depends on its exercise and not on its number, so adding another changes nobody's data."""
    problems = []
    repeats: Counter[str] = Counter()
    for number, recipe in enumerate(recipes, 1):
        name = " or ".join(each.spec.exercise for each in recipe.choices)
        repeats[name] += 1
        identity = json.dumps([seed, student, name, repeats[name]])
        random = np.random.default_rng(int.from_bytes(hashlib.sha256(identity.encode()).digest()))
        problems.append(draw(recipe, number, random))
    return tuple(problems)


def draw_whole(recipe: Recipe, form: Form) -> Problem:
    """A problem of this form with every part that a student could get, for trying out its words."""
    whole = replace(recipe, forms=(form,), spec=recipe.spec.model_copy(update={"pick": len(form.ask)}))
    for problem in islice(_candidates(whole, 1, np.random.default_rng(0)), _MOST_DRAWS):
        if problem and posedness.is_defined(problem):
            return problem
    raise InputError("some of the parts asked have no value on this data. Ask for fewer parts, or use other data.")


def draw(recipe: Recipe, number: int, random: Generator) -> Problem:
    index = int(random.integers(len(recipe.pool))) if recipe.pool else 0
    try:
        problem = _well_posed(recipe.choices[index], number, random)
    except InputError as error:
        within = f"in pool {index + 1}, " if recipe.pool else ""
        raise InputError(f"problem {number}: {within}{error}") from None
    return replace(problem, pool_index=index) if index else problem


def _well_posed(recipe: Recipe, number: int, random: Generator) -> Problem:
    limit = NEAR
    blurred: set[tuple[str, float]] = set()
    for attempt, problem in enumerate(islice(_candidates(recipe, number, random), _MOST_DRAWS)):
        if not problem or not posedness.is_defined(problem):
            continue
        if recipe.own_data:
            # The data is never refused, but a drawn setting, such as a claim to test, or a sample may be.
            if attempt >= (_MOST_DRAWS // 2 if recipe.spec.sample else _CHOOSY_DRAWS) or math.isfinite(
                posedness.drift(problem)
            ):
                return problem
            continue
        if attempt < _MOST_DRAWS // 4 and posedness.has_tiny_values(problem):
            continue
        if attempt < _CHOOSY_DRAWS and not problem.is_for_software:
            # A mistake that is blurred in just the same way as last time would be on any data.
            before, blurred = blurred, posedness.blurred_mistakes(problem)
            if blurred - before:
                continue
        if (drift := posedness.drift(problem, enough=limit)) <= limit:
            return problem
        limit *= _EASING if math.isfinite(drift) else 1
    cause = "have no value on this data" if recipe.own_data else "cannot be set fairly with so few observations"
    raise InputError(f"some of the parts asked {cause}. Ask for fewer parts, or use more data.")


def _candidates(recipe: Recipe, number: int, random: Generator) -> Iterator[Problem | None]:
    form = one_of(recipe.forms, random)
    design = design_named(form.exercise.design)
    parts = draw_parts(recipe, form, number, random)
    while True:
        brief = Brief(
            form.shape, _size(recipe, form, random), recipe.spec.alpha, form.exercise.rejects, recipe.scenarios
        )
        for sample in islice(_own_samples(recipe, random) or design.samples(brief, random), _DRAWS_PER_STORY):
            if sample is None:
                yield None
                continue
            try:
                yield assemble(recipe, form, sample, design.settings(sample, brief, random), parts, number)
            except CollinearError:
                yield None


def _own_samples(recipe: Recipe, random: Generator) -> Iterator[Sample | None] | None:
    if not (data := recipe.own_data):
        return None
    size = recipe.spec.sample
    return (data.rows_drawn(size, random) for _ in repeat(None)) if size else repeat(data.sample)


def _size(recipe: Recipe, form: Form, random: Generator) -> int:
    if recipe.own_data:
        return recipe.spec.sample or len(recipe.own_data.sample.columns[0].values)
    n = recipe.spec.n or form.exercise.n
    return n if isinstance(n, int) else int(random.integers(*n, endpoint=True))
