"""Drawn problems, the same on every run. Drawing is slow, so each is drawn once for all the tests."""

from functools import cache

from grader.variants.drawing import draw_problems
from grader.variants.exercise import load_exercise
from grader.variants.recipe import prepare
from grader.variants.spec import ProblemSpec

_OF_AN_EXERCISE, _OF_A_FORM = 12, 4


def drawn(exercise, student=0, **settings):
    return _drawn(exercise, student, frozenset(settings.items()))


@cache
def _drawn(exercise, student, settings):
    return draw_problems([_recipe(exercise, settings)], "tests", f"s{student}")[0]


@cache
def _recipe(exercise, settings):
    return prepare(ProblemSpec(exercise=exercise, **dict(settings)))


def on_file(path, exercise, formula, **settings):
    """The exercise, set on an instructor's own data."""
    spec = ProblemSpec(exercise=exercise, data=path.name, formula=formula, **settings)
    return draw_problems([prepare(spec, path.parent)], "tests", "s1")[0]


@cache
def forms_of(exercise):
    """The settings that choose each form."""
    return [{"form": form} if form else {} for form in load_exercise(exercise).in_each_form()]


def of_every_form(exercise, fewest=None):
    """A dozen problems or more, with the forms in turn; or the `fewest` of them that leave out no form."""
    forms = forms_of(exercise)
    count = max(fewest, len(forms)) if fewest else max(_OF_AN_EXERCISE, _OF_A_FORM * len(forms))
    return [drawn(exercise, at // len(forms), **forms[at % len(forms)]) for at in range(count)]
