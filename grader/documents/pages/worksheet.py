"""The sheet that a student works on and hands in. It holds no answer, and nothing worked out from one."""

from collections.abc import Sequence

from grader.documents.model import Block, Document, Heading, Paragraph, Question, Text
from grader.documents.pages.cover import Cover, points_text, problem_heading
from grader.documents.pages.lookup_tables import lookup_tables
from grader.documents.pages.statement import paragraphs, section_starts, statement
from grader.formula.maths import Maths, Sign, row
from grader.formula.plain import plain
from grader.marking.reading.symbols import keyboard_form
from grader.steps.order import own_steps
from grader.steps.problem import Part, Problem
from grader.steps.quantity import Algebraic, Askable, Compound, Kind, Quantity
from grader.steps.wording import markup, say, symbol

_NO_WORKING = (Kind.CHOICE, Kind.COUNT, Kind.TOTAL, Kind.CRITICAL, Kind.P_VALUE, Kind.WRITTEN)
_MOST_WORK_LINES = 6
_WRITTEN_LINES = 4
_CHOICE_HINTS = {
    "several": "Give the letter of each one that applies, or write “none”.",
    "order": "Give the letters in order, with commas between them.",
}
_P_VALUE_HINT = "Give a number, or the closest bounds that the table allows, in the form a < p < b, p < a or p > a."


def worksheet(problems: Sequence[Problem], cover: Cover) -> Document:
    blocks: list[Block] = [] if cover.name else [Question("", "Your name", "", wide=True)]
    blocks += map(Paragraph, paragraphs(cover.instructions))
    if any(not problem.model.quantities[name].options for problem in problems for name in problem.asked):
        blocks.append(Paragraph(precision_rule(cover.figures), "muted"))
    for problem in problems:
        blocks += [problem_heading(problem), *worksheet_blocks(problem)]
    if tables := lookup_tables(problems):
        blocks += [Heading("Statistical tables"), *tables]
    return cover.document("Worksheet", blocks, returnable=True)


def worksheet_blocks(problem: Problem) -> list[Block]:
    """One problem's statement and questions, without its heading or the statistical tables."""
    blocks = statement(problem)
    headings = section_starts(problem)
    for part in problem.parts:
        if part.id in headings:
            blocks.append(Heading(headings[part.id], 2))
        blocks.append(question(part, problem))
    return blocks


def precision_rule(figures: int) -> str:
    return (
        f"Give each answer to at least {figures} significant figures, and carry more digits than that in your working. "
        "Do not round sums of the data."
    )


def question(part: Part, problem: Problem) -> Question:
    declared = problem.declared(part)
    return Question(
        part.label,
        say(declared.label, problem),
        part.id.replace(".", "_"),
        symbol=answer_symbol(declared, problem),
        points=points_text(part.points),
        options=tuple(say(option.text, problem) for option in problem.options(part)),
        several=bool(part.order) and isinstance(declared, Quantity) and declared.picks != "one",
        answer_lines=_WRITTEN_LINES if problem.is_written(part) else 1,
        wide=not isinstance(declared, Quantity),
        work_lines=_work_lines(part, problem),
        hint=_hint(declared, problem),
    )


def answer_symbol(declared: Askable, problem: Problem) -> Maths | None:
    tells = isinstance(declared, Quantity) and declared.symbol_tells
    return markup(declared.symbol, problem) if declared.symbol and not tells else None


def _hint(declared: Askable, problem: Problem) -> Text:
    if isinstance(declared, Algebraic):
        return _symbols_allowed(declared, problem)
    if not isinstance(declared, Compound):
        if declared.kind is Kind.WRITTEN:
            return "Answer in your own words. Your instructor marks this part."
        if declared.kind is Kind.P_VALUE:
            return "" if problem.model.is_read_off(declared.name) else _P_VALUE_HINT
        return _CHOICE_HINTS.get(declared.picks, "")
    if declared.terms is None and not declared.is_interval:
        return f"Give {len(declared.members)} numbers in order, with semicolons between them."
    if declared.terms is None:
        return "Give both ends, as (lower; upper)."
    form = [symbol(declared.members[0], problem)]
    for coefficient, term in zip(declared.members[1:], declared.terms, strict=True):
        form += [Sign("+"), symbol(coefficient, problem), symbol(term, problem)]
    return ("Write it as ", row(*form), ", with numbers for the coefficients.")


def _symbols_allowed(declared: Algebraic, problem: Problem) -> Text:
    pieces: list[str | Maths] = []
    for each in (symbol(name, problem) for name in declared.allowed):
        typed = keyboard_form(plain(each))
        pieces += [", " if pieces else "Use only ", each, *([f" (type {typed})"] if typed != plain(each) else [])]
    return (*pieces, ".")


def _work_lines(part: Part, problem: Problem) -> int:
    """A line for each calculation that is new in this part, and one to spare. Software needs none."""
    if isinstance(declared := problem.declared(part), Algebraic):
        return min(len(declared.derivation) + 1, _MOST_WORK_LINES)
    if problem.is_for_software:
        return 0
    quantities = problem.model.quantities
    count = sum(name in quantities and quantities[name].kind not in _NO_WORKING for name in own_steps(problem)[part.id])
    return min(count + 1, _MOST_WORK_LINES) if count else 0
