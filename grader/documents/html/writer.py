"""A document through the templates in templates/html."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grader.documents import appearance
from grader.documents.html.mathml import write_side, write_text
from grader.documents.html.svg import write_icon, write_plot
from grader.documents.model import Block, Document, option_letter
from grader.formula.plain import plain

_DEEPEST_HEADING = 6


@dataclass
class _Outline:
    """Numbers headings so that no level is skipped, which would mislead a screen reader's user."""

    top: int
    started: bool = False

    def level(self, asked: int) -> int:
        self.started = self.started or asked == 1
        return min(self.top + (asked - 1 if self.started else 0), _DEEPEST_HEADING)


def _as_markup(write: Callable[..., str]) -> Callable[..., Markup]:
    """For a writer that has escaped its text already."""
    return lambda *arguments, **options: Markup(write(*arguments, **options))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("grader.templates", "html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        text=_as_markup(write_text),
        side=_as_markup(write_side),
        plot=_as_markup(write_plot),
        icon=_as_markup(write_icon),
        plain=plain,
        letter=option_letter,
        alignment=appearance.alignment,
        has_result=appearance.has_result,
        kind=lambda block: type(block).__name__,
    )
    return environment


@cache
def stylesheet() -> Markup:
    """The styles of fragments. They apply only inside an element of class `regrader`."""
    return Markup(_environment().get_template("blocks.css").render(colours=appearance.COLOURS))


def write_fragment(blocks: Sequence[Block], heading_level: int = 2) -> Markup:
    """Blocks for the body of another page. Headings of level 1 become `heading_level`."""
    return Markup(_environment().get_template("blocks.html").render(blocks=blocks, outline=_Outline(heading_level)))


def write_html(document: Document) -> str:
    page = _environment().get_template("page.html")
    return page.render(document=document, body=write_fragment(document.blocks), stylesheet=stylesheet())
