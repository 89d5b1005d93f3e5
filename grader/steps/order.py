"""Which steps a solution works, and in which order."""

from collections.abc import Mapping
from functools import lru_cache

from grader.formula.expression import Apply, Constant, Expression, inputs, parse
from grader.steps.exhibit import Exhibit
from grader.steps.model import Model, members
from grader.steps.problem import Part, Problem


def solution_order(problem: Problem) -> tuple[str | Exhibit, ...]:
    """The names of the steps, with each table and plot in its place among them."""
    names = _reached([name for names in own_steps(problem).values() for name in names], problem)
    return _with_exhibits(tuple(names), problem.model)


def own_steps(problem: Problem) -> Mapping[str, tuple[str, ...]]:
    """By part id, the steps to a part's answer that no earlier part has taken."""
    return _own_steps(problem.model, tuple([(part.id, part.quantity) for part in problem.parts]))


def steps_between_answers(part: Part, problem: Problem) -> list[str]:
    """The unasked steps from what is given, and from the other parts' answers, to this part's own."""
    model = problem.model
    wanted = set(members(problem.declared(part)))
    steps = []
    for name in reversed(_steps_to(part.quantity, model)):
        if name in wanted and (name == part.quantity or problem.asked.get(name, part) == part):
            wanted.update(inputs(model.method[name]))
            steps.append(name)
    return _reached([name for name in reversed(steps) if name != part.quantity and not _trivial(name, model)], problem)


@lru_cache(maxsize=256)
def _with_exhibits(names: tuple[str, ...], model: Model) -> tuple[str | Exhibit, ...]:
    placed: list[tuple[float, str | Exhibit]] = list(enumerate(names))
    for exhibit in model.exhibits.values():
        before = [names.index(name) - 0.25 for name in exhibit.before if name in names]
        after = [names.index(name) + 0.25 for name in exhibit.after if name in names]
        if (before or after) and model.has(exhibit.needs):
            placed.append((min(before) if before else max(after), exhibit))
    return tuple(item for _, item in sorted(placed, key=lambda pair: pair[0]))


@lru_cache(maxsize=256)
def _own_steps(model: Model, parts: tuple[tuple[str, str], ...]) -> dict[str, tuple[str, ...]]:
    asked = {quantity for _, quantity in parts}
    steps: dict[str, tuple[str, ...]] = {}
    taken: set[str] = set()
    for part, quantity in parts:
        needed = dict.fromkeys((*_steps_to(quantity, model), quantity))
        steps[part] = tuple(
            name for name in needed if name not in taken and (name in asked or not _trivial(name, model))
        )
        taken.update(needed)
    return steps


@lru_cache(maxsize=4096)
def _steps_to(name: str, model: Model) -> tuple[str, ...]:
    """In the order of the declarations, which is a textbook's: all the sums, then the means, and so on."""
    # The decisions that let a procedure get as far as a step are worked before it.
    condition = _conditions(model).get(name)
    needed = set(model.steps_to((*members(model.askable[name]), *(inputs(condition) if condition else ()))))
    return tuple(each for each in model.method if each in needed)


def _trivial(name: str, model: Model) -> bool:
    """Unasked counting of rows and of predictors would only lengthen the solution."""
    route = model.method.get(name)
    return isinstance(route, Constant) or (isinstance(route, Apply) and route.operator == "count")


def _reached(names: list[str], problem: Problem) -> list[str]:
    """Without the steps after a procedure has stopped, unless a part asks what would happen at one of them."""
    conditions = _conditions(problem.model)
    past_the_end = {
        name for name in conditions.keys() & {*names, *problem.asked} if not problem.key.of(conditions[name])
    }
    wanted = problem.model.steps_to(past_the_end.intersection(problem.asked))
    return [name for name in names if name in wanted or name not in past_the_end]


@lru_cache(maxsize=256)
def _conditions(model: Model) -> Mapping[str, Expression]:
    """The steps that a procedure may stop before, each with the formula that says whether it is reached."""
    conditions = ((name, parse(model.quantities[name].reached)) for name in model.method)
    return {name: condition for name, condition in conditions if inputs(condition)}
