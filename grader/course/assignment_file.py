"""Reading an assignment with the exercises and data that it names, and which changes to it are safe once issued."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from grader.course.assignment import Assignment
from grader.errors import InputError
from grader.steps.problem import Problem
from grader.variants.files import read_toml, validated
from grader.variants.recipe import Recipe, prepare
from grader.variants.spec import ProblemSpec

MOST_PROBLEMS = 50


@dataclass(frozen=True)
class AssignmentFile:
    path: Path
    assignment: Assignment
    recipes: tuple[Recipe, ...]

    @property
    def fingerprints(self) -> tuple[str, ...]:
        """For each problem, a digest of what it takes from the instructor's other files."""
        return tuple(map(_fingerprint, self.recipes))

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note for recipe in self.recipes for note in recipe.notes)

    def draw(self, seed: str, student_id: str) -> tuple[Problem, ...]:
        from grader.variants.drawing import draw_problems

        try:
            return draw_problems(self.recipes, seed, student_id)
        except InputError as error:
            raise InputError(f"{self.path}, {error}") from None

    def unsafe_change(self, issued: Assignment, fingerprints: Sequence[str]) -> str | None:
        """What this file changes in the problems that students were set. Points and credit may change freely."""
        if len(self.recipes) < len(issued.problem):
            return f"problem {len(issued.problem)} is gone (to drop a problem, give it points = 0)"
        if self.assignment.marking.figures > issued.marking.figures:
            return f"students were asked for {issued.marking.figures} figures, and 'figures' is now higher"
        for number, (before, fingerprint, recipe) in enumerate(
            zip(issued.problem, fingerprints, self.recipes, strict=False), 1
        ):
            was, now = _apart_from_points(issued.worded(before)), _apart_from_points(recipe.spec)
            for name in was:
                if was[name] != now[name]:
                    return f"in problem {number}, '{name}' has changed"
            if fingerprint != _fingerprint(recipe):
                return f"in problem {number}, the wording, scenario, data or exercise file has changed"
        return None


def read_assignment(path: Path | str) -> AssignmentFile:
    path = Path(path)
    content = read_toml(path)
    problems = content.get("problem", [])
    if not isinstance(problems, list):
        raise InputError(f"{path}: each problem starts with the line [[problem]], in double brackets.")
    assignment = validated(Assignment, {**content, "problem": problems}, path)
    if not 1 <= len(problems) <= MOST_PROBLEMS:
        raise InputError(
            f"{path}: there are {len(problems)} problems, and an assignment has 1 to {MOST_PROBLEMS}. "
            'Each is a line [[problem]] followed by one such as exercise = "simple-regression".'
        )
    recipes = []
    for number, spec in enumerate(assignment.problem, 1):
        try:
            recipes.append(_rehearsed(prepare(assignment.worded(spec), path.parent)))
        except InputError as error:
            raise InputError(f"{path}, problem {number}: {error}") from None
    return AssignmentFile(path, assignment, tuple(recipes))


def _rehearsed(recipe: Recipe) -> Recipe:
    for each in recipe.choices:
        if each.own_file or each.edits or each.has_own_scenarios:
            from grader.course.rehearsal import rehearse

            rehearse(each)
    return recipe


def _apart_from_points(spec: ProblemSpec) -> dict[str, Any]:
    return spec.model_dump(exclude={"points": True, "pool": {"__all__": {"points"}}})


def _fingerprint(recipe: Recipe) -> str:
    material = [
        (
            [(column.name, column.values) for column in each.own_data.sample.columns] if each.own_data else None,
            each.exercise.model_dump(exclude_unset=True) if each.own_file else None,
            [scenario.model_dump(exclude_unset=True) for scenario in each.scenarios if each.has_own_scenarios],
            sorted(astuple(own.edit) for own in each.edits),
        )
        for each in recipe.choices
    ]
    return hashlib.sha256(json.dumps(material, sort_keys=True).encode()).hexdigest()[:16]
