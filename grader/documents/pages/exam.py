"""A paper exam: a cover, the problems, a formula sheet and the tables."""

from collections.abc import Iterator, Sequence

from grader.documents.model import Block, Bullets, Document, Heading, PageBreak, Paragraph, Question, Table, Text
from grader.documents.pages.cover import Cover, problem_heading, score_text
from grader.documents.pages.lookup_tables import lookup_tables
from grader.documents.pages.statement import paragraphs
from grader.documents.pages.worksheet import precision_rule, worksheet_blocks
from grader.formula.expression import Apply, Expression, inputs, walk
from grader.formula.maths import Maths, Sign, row
from grader.steps.problem import Problem
from grader.steps.quantity import Algebraic, Kind
from grader.steps.wording import in_symbols, say, symbol, values_in

_WITH_FORMULAS = (Kind.NUMBER, Kind.PROPORTION, Kind.COUNT, Kind.COLUMN)
_NOT_FORMULAS = frozenset({"choose", "count", "first", "those"})


def exam_paper(problems: Sequence[Problem], cover: Cover, *, formulas: bool = True) -> Document:
    reference = [*(formula_sheet(problems) if formulas else ())]
    if tables := lookup_tables(problems):
        reference += [Heading("Statistical tables"), *tables]
    blocks = [*_cover_page(problems, cover, bool(reference))]
    for problem in problems:
        blocks += [PageBreak(), problem_heading(problem), *worksheet_blocks(problem)]
    return cover.document("", [*blocks, PageBreak(), *reference])


def _cover_page(problems: Sequence[Problem], cover: Cover, has_reference: bool) -> Iterator[Block]:
    """It shows nothing of the problems, so that it can lie face up before the start."""
    yield from (Question("", prompt, "", wide=True) for prompt in ("Your name", "Your student id", "Your signature"))
    yield Heading("Instructions")
    yield from map(Paragraph, paragraphs(cover.instructions))
    rules = ["Write each answer in its box, and show your working beside it.", precision_rule(cover.figures)]
    yield Bullets((*rules, *["The pages for reference are at the end."] * has_reference))
    points = [problem.points for problem in problems]
    yield Heading("For the marker")
    yield Table(
        ("Problem", "Out of", "Points"),
        tuple((str(problem.number), score_text(worth), "") for problem, worth in zip(problems, points, strict=True)),
        totals=("Total", score_text(sum(points)), ""),
        align="lrr",
        write_in=True,
    )


def formula_sheet(problems: Sequence[Problem]) -> list[Block]:
    """The formulas that the key uses. A problem that asks for formulas gives none."""
    formulas: dict[Maths, Text] = {}
    for problem in problems:
        if any(isinstance(problem.declared(part), Algebraic) for part in problem.parts):
            continue
        model, needed = problem.model, set(problem.model.steps_to(problem.asked))
        for name, quantity in model.quantities.items():
            if name in needed and quantity.kind in _WITH_FORMULAS and _is_general(model.method[name]):
                formula = row(symbol(name, problem), Sign("="), in_symbols(model.method[name], problem))
                formulas.setdefault(formula, "" if values_in(quantity.label) else say(quantity.label, problem))
    rows = tuple((label, (formula,)) for formula, label in formulas.items())
    return [Heading("Formulas"), Table((), rows, align="ll")] if rows else []


def _is_general(route: Expression) -> bool:
    """A constant, or a formula that was picked for these data, would give an answer away."""
    is_picked = any(isinstance(node, Apply) and node.operator in _NOT_FORMULAS for node in walk(route))
    return bool(inputs(route)) and not is_picked
