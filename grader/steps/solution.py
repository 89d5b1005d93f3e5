"""Worked steps: each with its title, its lines of working and its reason."""

from dataclasses import dataclass

from grader.formula.expression import parse
from grader.formula.maths import Fenced, Maths, Prose, Sign, row
from grader.formula.printing import write_number
from grader.stats.distributions import TABLE_AREAS
from grader.steps.exhibit import Exhibit
from grader.steps.lines import Line, work_lines
from grader.steps.order import solution_order
from grader.steps.problem import Part, Problem
from grader.steps.quantity import Algebraic, Askable, Compound, Kind, Quantity
from grader.steps.wording import algebra, markup, maths, say, symbol, value_text


@dataclass(frozen=True)
class Step:
    declared: Askable
    part: Part | None
    """None for working that was not asked for."""
    title: Prose
    lines: tuple[Line, ...]
    """A number has one line. A choice has the comparisons that settle it, if there are any."""
    chosen: Prose
    """A choice's right option, or the model answer of a written part."""
    why: Prose


def solve_problem(problem: Problem) -> list[Step | Exhibit]:
    """The worked solution, with each table and plot in its place."""
    return [work_step(item, problem) if isinstance(item, str) else item for item in solution_order(problem)]


def answer_line(name: str, problem: Problem) -> Line:
    """A numerical answer with no working."""
    declared = problem.model.askable[name]
    if isinstance(declared, Compound):
        return _assembled(declared, problem)
    if isinstance(declared, Algebraic):
        return markup(declared.symbol, problem), algebra(parse(declared.formula), problem)
    return symbol(name, problem), write_number(value_text(name, problem))


def right_options(quantity: Quantity, problem: Problem) -> Prose:
    """The right answer to a choice, with no letters; or the model answer of a written part."""
    between = ", then " if quantity.picks == "order" else "; "
    return say(
        between.join(each.text for each in quantity.chosen(problem.key[quantity.name])) or "None of them", problem
    )


def work_step(name: str, problem: Problem) -> Step:
    declared = problem.model.askable.get(name) or problem.model.quantities[name]
    part = next((part for part in problem.parts if part.quantity == name), None)
    chosen: Prose = ()
    if isinstance(declared, Compound):
        lines: tuple[Line, ...] = (_assembled(declared, problem),)
    elif isinstance(declared, Algebraic):
        worked = (tuple(maths(side, problem) for side in line.split(" = ")) for line in declared.derivation)
        lines = (*worked, answer_line(name, problem))
    else:
        lines = work_lines(name, problem.model.method[name], problem.key, problem)
        if declared.options:
            chosen = right_options(declared, problem)
    why = say(declared.why, problem)
    if isinstance(declared, Quantity) and declared.kind is Kind.P_VALUE and not problem.model.is_read_off(name):
        why = (*why, " From the table, ", _bracket(declared, problem), ".")
    return Step(declared, part, say(declared.label, problem), lines, chosen, why)


def _bracket(p_value: Quantity, problem: Problem) -> Maths:
    """The p-value between the neighbouring columns of a printed table."""
    p, name = problem.key[p_value.name], symbol(p_value.name, problem)
    columns = [area * (2 if p_value.two_sided else 1) for area in TABLE_AREAS]
    below = [write_number(f"{area:g}") for area in columns if area < p]
    above = [write_number(f"{area:g}") for area in columns if area >= p]
    if not above:
        return row(name, Sign(">"), below[0])
    return row(*((below[0], Sign("<")) if below else ()), name, Sign("<"), above[-1])


def _assembled(compound: Compound, problem: Problem) -> Line:
    """An interval or an equation, from members that have been worked already."""
    texts = [value_text(name, problem) for name in compound.members]
    if compound.terms is None:
        return (Fenced(row(*[each for text in texts for each in (Sign(",", spaced=False), write_number(text))][1:])),)
    right = [write_number(texts[0])]
    for text, term in zip(texts[1:], compound.terms, strict=True):
        right += [Sign("−" if text.startswith("-") else "+"), write_number(text.lstrip("-")), symbol(term, problem)]
    return (markup(compound.symbol, problem), row(*right))
