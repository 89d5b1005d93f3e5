"""The worked solution: each step in symbols, in numbers and in words, with its tables and plots."""

from collections.abc import Sequence
from dataclasses import replace

from grader.documents.model import Block, Document, Heading, Text, Working, option_letter
from grader.documents.pages.cover import Cover, problem_heading
from grader.documents.pages.exhibits import exhibit_block
from grader.documents.pages.statement import sections, statement
from grader.formula.maths import Prose, Sign, row
from grader.steps.order import own_steps, solution_order
from grader.steps.problem import Part, Problem
from grader.steps.quantity import Compound, Quantity
from grader.steps.solution import Step, solve_problem
from grader.steps.wording import say


def solution(problems: Sequence[Problem], cover: Cover) -> Document:
    blocks = (block for problem in problems for block in (problem_heading(problem), *solution_blocks(problem)))
    return cover.document("Worked solution", blocks)


def solution_blocks(problem: Problem) -> list[Block]:
    """One problem's statement and working, without its heading."""
    exhibits = [item for item in solution_order(problem) if not isinstance(item, str)]
    return statement(problem, exhibits) + working_blocks(problem)


def working_blocks(problem: Problem) -> list[Block]:
    by_part = sections(problem)
    headings = {name: by_part[part] for part, names in own_steps(problem).items() for name in names}
    blocks: list[Block] = []
    current = ""
    said: list[Prose] = []
    for item in solve_problem(problem):
        if isinstance(item, Step):
            heading = headings[item.declared.name]
        else:
            # A table that prepares for a step belongs under that step's heading.
            heading = next((heading for name, heading in headings.items() if name in item.before), current)
        if heading != current:
            current = heading
            blocks.append(Heading(current, 2))
            said.clear()
        if not isinstance(item, Step):
            blocks += filter(None, [exhibit_block(item, problem, worked=True)])
            continue
        blocks.append(step_block(replace(item, why=()) if item.why and item.why in said else item, problem))
        said.append(item.why)
    return blocks


def step_block(step: Step, problem: Problem) -> Working:
    if not step.part:
        return Working("", step.title, step.lines, step.chosen, step.why, emphasise_result=False, quiet=True)
    if isinstance(step.declared, Compound):
        *names, answer = step.lines[0]
        whole = row(*(piece for name in names for piece in (name, Sign("="))), answer)
        return Working(step.part.label, step.title, (), (whole,), step.why)
    return Working(step.part.label, step.title, step.lines, _chosen(step, step.part, problem), step.why)


def _chosen(step: Step, part: Part, problem: Problem) -> Text:
    if problem.is_written(part):
        return ("A model answer: ", *step.chosen)
    if not isinstance(declared := step.declared, Quantity) or not part.order:
        return ""
    return (f"{letters}. ", *step.chosen) if (letters := right_letters(declared, part, problem)) else step.chosen


def right_letters(choice: Quantity, part: Part, problem: Problem) -> str:
    """Those that the right options have on this student's sheet."""
    printed = problem.options(part)
    return ", ".join(option_letter(printed.index(each)) for each in choice.chosen(problem.key[choice.name]))


def option_text(part: Part, declared_index: int, problem: Problem) -> Text:
    """With the letter that it has on this student's sheet."""
    position = part.order.index(declared_index)
    return (f"{option_letter(position)}. ", *say(problem.options(part)[position].text, problem))
