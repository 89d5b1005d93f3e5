"""Practice: an assignment's problems on fresh numbers, with hints. Nothing of it is stored."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from grader.documents.model import Block, Working
from grader.documents.pages.solution import step_block
from grader.errors import InputError
from grader.formula.expression import inputs
from grader.steps.model import members
from grader.steps.order import own_steps
from grader.steps.problem import Part, Problem
from grader.steps.quantity import Compound, Kind, Quantity
from grader.steps.solution import work_step
from grader.variants.drawing import draw_problems
from grader.variants.recipe import Recipe
from grader.web import assignments, confinement
from grader.web.models import Assignment, Variant


@lru_cache(maxsize=128)
def problems_for(variant: Variant, turn: int, _revision: int) -> tuple[Problem, ...]:
    """It leaves out whatever would be the graded question again, such as a derivation or a question with no numbers."""
    assignment, problems = variant.assignment, []
    for recipe, graded in zip(assignments.prepared(assignment).recipes, assignments.problems_of(variant), strict=True):
        with suppress(InputError):
            seed = f"practice {turn} {graded.number} {assignment.seed}"
            fresh = _on_drawn_data(recipe.choices[graded.pool_index], assignment)
            (drawn,) = draw_problems([fresh], seed, variant.enrolment.student_id)
            parts = tuple(_renumbered(part, graded.number) for part in drawn.parts if _varies(part, drawn))
            if parts and _numbers(drawn) != _numbers(graded):
                problems.append(replace(drawn, number=graded.number, parts=parts))
    return tuple(problems)


def hints(part: Part, problem: Problem) -> Iterator[Block]:
    """For each step on the way to the answer: how it is done, and then the step worked."""
    for name in own_steps(problem)[part.id] or (part.quantity,):
        step = replace(step_block(work_step(name, problem), problem), label="")
        formulas = tuple(line[:2] for line in step.lines if len(line) > 2 and not step.chosen)
        if formulas or step.why:
            yield Working("", step.title, formulas, why=step.why, emphasise_result=False, quiet=True)
        yield replace(step, title="" if formulas or step.why else step.title, why="")


def _on_drawn_data(recipe: Recipe, assignment: Assignment) -> Recipe:
    """The instructor's own data is the same for everyone, so practice on it would work the graded problem."""
    spec = recipe.spec.model_copy(update={"written": ()})
    if not recipe.own_data:
        return replace(recipe, spec=spec)
    content = spec.model_dump(exclude={"data", "formula", "sample", "story", "given"}) | {"k": recipe.own_data.k}
    return confinement.checked({"problem": [content]}, assignments.files_of(assignment)).recipes[0]


def _varies(part: Part, problem: Problem) -> bool:
    declared, model = problem.declared(part), problem.model
    if not isinstance(declared, Quantity | Compound) or problem.is_written(part):
        return False
    names = members(declared)
    read = {*names, *(name for step in model.steps_to(names) for name in inputs(model.method[step]))}
    drawn = read & problem.values.keys() - {"alpha"}
    return any(problem.columns or model.quantities[name].kind is not Kind.FACT for name in drawn)


def _numbers(problem: Problem) -> object:
    return [column.values for column in problem.columns] or dict(problem.given)


def _renumbered(part: Part, number: int) -> Part:
    return replace(part, id=f"{number}{part.id[1:]}", label=f"{number}{part.label[1:]}")
