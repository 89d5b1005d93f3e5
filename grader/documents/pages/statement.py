"""What a problem tells the student before it asks anything: its story, its tables and its given values."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from grader.documents.model import Block, Paragraph, Table
from grader.documents.pages.exhibits import exhibit_block
from grader.formula.expression import inputs
from grader.steps.digits import signed
from grader.steps.exhibit import Exhibit
from grader.steps.model import Model
from grader.steps.problem import Problem
from grader.steps.quantity import Kind
from grader.steps.tables import Listing, TableExhibit
from grader.steps.wording import say, symbol, values_in


class _Outline(NamedTuple):
    """What decides which tables and values a statement shows. Most students of a class have the same."""

    model: Model
    story: str
    shows: tuple[str, ...]
    roles: tuple[str, ...]
    asked: tuple[str, ...]
    labels: tuple[str, ...]


def paragraphs(text: str) -> list[str]:
    return [paragraph.strip() for paragraph in re.split(r"\n\s*\n", text) if paragraph.strip()]


def statement(problem: Problem, worked_later: Collection[Exhibit] = ()) -> list[Block]:
    """It holds no answer. A listing that is `worked_later` on the same page is left until then."""
    shows, unstated = _contents(_outline(problem))
    blocks: list[Block] = [Paragraph(say(paragraph, problem)) for paragraph in paragraphs(problem.story)]
    for exhibit in shows:
        if not (isinstance(exhibit, Listing) and exhibit in worked_later):
            blocks += filter(None, [exhibit_block(exhibit, problem, worked=False)])
    if names := [name for name in problem.given if name in unstated]:
        blocks.append(_given(names, problem))
    return blocks


def columns_to_calculate_from(problem: Problem) -> tuple[str, ...]:
    """The roles of the columns whose numbers a student needs. A choice can be read from a plot on the sheet."""
    return _needed_columns(_outline(problem))


def sections(problem: Problem) -> dict[str, str]:
    """The heading that each part stands under, by the part's id. A part with no section continues the one before."""
    current = ""
    return {part.id: (current := problem.declared(part).section or current) for part in problem.parts}


def section_starts(problem: Problem) -> dict[str, str]:
    """The heading to put before each part that opens a section, by the part's id."""
    headings = sections(problem)
    previous = ("", *headings.values())
    return {
        part: heading for (part, heading), before in zip(headings.items(), previous, strict=False) if heading != before
    }


def _outline(problem: Problem) -> _Outline:
    roles = tuple(column.role for column in problem.columns)
    labels = tuple(problem.declared(part).label for part in problem.parts)
    return _Outline(problem.model, problem.story, problem.shows, roles, tuple(problem.asked), labels)


@lru_cache(maxsize=256)
def _contents(outline: _Outline) -> tuple[tuple[Exhibit, ...], frozenset[str]]:
    """The exhibits, and the values that the working needs but that no sentence or table states."""
    model = outline.model
    shows = [model.exhibits[name] for name in outline.shows]
    stated = {formula for each in shows if isinstance(each, TableExhibit) for formula in each.formulas}
    stated.update(name for sentence in (outline.story, *outline.labels) for name in values_in(sentence, signs=False))
    if set(columns := _needed_columns(outline)) - stated:
        shows.insert(0, Listing(name="data", caption="The data", columns=columns))
    needed = {name for step in model.steps_to(outline.asked) for name in inputs(model.method[step])}
    return tuple(shows), frozenset(name for name in needed - stated if model.quantities[name].kind is not Kind.FACT)


@lru_cache(maxsize=256)
def _needed_columns(outline: _Outline) -> tuple[str, ...]:
    model = outline.model
    plots = (model.exhibits[name] for name in outline.shows if not isinstance(model.exhibits[name], TableExhibit))
    plotted = _sources((name for plot in plots for name in plot.needs), outline)
    choices = {name for name in outline.asked if model.quantities[name].kind is Kind.CHOICE}
    needed = _sources(set(outline.asked) - choices, outline) | (_sources(choices, outline) - plotted)
    variables = {"y", *map(model.shape.x, model.shape.slopes)}
    if needed & variables:
        needed |= variables
    return tuple(role for role in outline.roles if role in needed)


def _sources(names: Iterable[str], outline: _Outline) -> set[str]:
    """These and all that they are worked from, short of the values that the story states."""
    found: set[str] = set()
    told, method = values_in(outline.story, signs=False), outline.model.method
    waiting = set(names)
    while waiting:
        found.add(name := waiting.pop())
        if name in method and name not in told:
            waiting |= set(inputs(method[name])) - found
    return found


def _given(names: list[str], problem: Problem) -> Table:
    rows = (
        (
            say(problem.model.quantities[name].label, problem),
            (symbol(name, problem),),
            signed(problem.given[name]),
        )
        for name in names
    )
    return Table((), tuple(rows), caption="Given", align="llr", row_headers=True)
