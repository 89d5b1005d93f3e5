"""What the Moodle and Canvas exports share: the layout of a question, and the writing of XML."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import IO, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.course.assignment import Assignment
from grader.documents.commas import with_commas
from grader.documents.model import Block, Heading, Paragraph, option_letter
from grader.documents.pages.lookup_tables import lookup_tables
from grader.documents.pages.solution import working_blocks
from grader.documents.pages.statement import paragraphs, section_starts, statement
from grader.lms.exports.bare_html import BareHtml
from grader.lms.exports.blanks import ChoiceBlank, NumberBlank, QuizPart
from grader.steps.problem import Problem

_NOT_IN_XML = bytes(set(range(32)) - set(b"\t\n\r"))
_CHUNK_BYTES = 1 << 20


@dataclass(frozen=True)
class Item:
    """One variant of one problem."""

    xml: bytes
    files: Mapping[str, bytes] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    """Sentences for the instructor."""


@dataclass
class Pool:
    """The variants of one problem, of which a quiz draws one."""

    number: int
    title: str
    """Empty if the variants have different ones."""
    points: float
    items: IO[bytes]
    """Their XML, one after another."""

    @property
    def name(self) -> str:
        return f"Problem {self.number}" + (f". {self.title}" if self.title else "")

    def chunks(self) -> Iterator[bytes]:
        self.items.seek(0)
        return iter(lambda: self.items.read(_CHUNK_BYTES), b"")


class Layout:
    """A question and its solution as HTML."""

    def __init__(self, problem: Problem, assignment: Assignment, html: BareHtml) -> None:
        self._problem = problem
        self._instructions = assignment.instructions
        self._html = html
        self._decimal_comma = assignment.decimal_comma
        self._statement = statement(problem)

    def question(
        self, parts: Sequence[QuizPart], rule: str, field: Callable[[QuizPart, int], str], data_address: str = ""
    ) -> str:
        """`rule` says how to type numbers, and `field` gives the HTML that stands for a part's blank."""
        html, problem = self._html, self._problem
        opening: list[Block] = [*map(Paragraph, paragraphs(self._instructions)), *self._shown(self._statement)]
        if any(isinstance(blank, NumberBlank) and not blank.is_exact for each in parts for blank in each.blanks):
            opening.append(Paragraph(rule, "muted"))
        pieces = [html.blocks(opening)]
        if data_address:
            pieces.append(f'<p><a href="{data_address}">Download all the data (CSV)</a></p>')
        headings = section_starts(problem)
        for each in parts:
            if each.part.id in headings:
                pieces.append(html.blocks([Heading(headings[each.part.id], 2)]))
            pieces.append(self._part(each, field))
        if tables := lookup_tables([problem]):
            pieces.append(html.blocks([Heading("Statistical tables", 2), *self._shown(tables)]))
        return "".join(pieces)

    def solution(self) -> list[Block]:
        """Without the statement, which the student has just above it."""
        return self._shown(block for block in working_blocks(self._problem) if block not in self._statement)

    def _shown(self, blocks: Iterable[Block]) -> list[Block]:
        return list(map(with_commas, blocks) if self._decimal_comma else blocks)

    def _part(self, each: QuizPart, field: Callable[[QuizPart, int], str]) -> str:
        text = self._html.text
        hint = f"<br><em>{text(each.hint)}</em>" if each.hint else ""
        fields = (
            (f"{text((blank.symbol,))} = " if isinstance(blank, NumberBlank) and blank.symbol else "") + field(each, at)
            for at, blank in enumerate(each.blanks)
        )
        return (
            f"<p><strong>{each.part.label}</strong> {text(each.prompt)}{hint}</p>"
            f'<div style="margin:0 0 1em 2em">{"<br>".join(fields)}</div>'
        )


def lettered_options(blank: ChoiceBlank, html: BareHtml) -> str:
    """For a choice whose letters are typed."""
    return "".join(f"{option_letter(at)}. {html.text(each)}<br>" for at, each in enumerate(blank.options))


def xml(template: str, macro: str, **values: Any) -> bytes:
    """Characters that XML cannot hold are left out, since one of them would spoil the whole file."""
    text = str(getattr(_macros(template), macro)(**values))
    if "\ufffe" in text or "\uffff" in text:
        text = text.replace("\ufffe", "").replace("\uffff", "")
    return text.encode().translate(None, _NOT_IN_XML)


@cache
def _macros(template: str) -> object:
    loader = PackageLoader("grader.templates", "exports")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.get_template(template).module
