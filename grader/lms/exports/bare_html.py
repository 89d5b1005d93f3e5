"""Blocks as HTML for another system's page, where no style sheet is kept and every character counts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from html import escape
from typing import Any

from grader.documents import model
from grader.documents.appearance import alignment, has_result
from grader.documents.html.mathml import write_side, write_text
from grader.documents.html.svg import write_plot
from grader.documents.model import Block, Plot, Text, as_prose
from grader.formula.maths import Maths, Script, Upright
from grader.formula.plain import plain

_TABLE = '<table border="1" cellpadding="4" style="border-collapse:collapse;margin:.75em 0;text-align:right">'
_CELL_STYLE = {"l": ' style="text-align:left"', "c": ' style="text-align:center"', "r": ""}
_EMPHASIS = {"normal": "<p>{}</p>", "muted": "<p><em>{}</em></p>", "strong": "<p><strong>{}</strong></p>"}
_TONES = {"right": "✓ ", "partly": "◐ ", "wrong": "✗ ", "note": ""}


@dataclass(frozen=True)
class BareHtml:
    """The three functions say how a system wants its words, its formulas and its plots."""

    text: Callable[[Text], str]
    side: Callable[[Maths], str]
    plot: Callable[[Plot], str]

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case model.Working():
                return self._working(block)
            case model.Paragraph():
                return _EMPHASIS[block.style].format(self.text(block.text))
            case model.Heading():
                return f"<h{block.level + 3}>{self.text(block.text)}</h{block.level + 3}>"
            case model.Table():
                return _table(block, self.text)
            case Plot():
                return self._figure(self.plot(block), block.caption)
            case model.PlotGrid():
                return self._plot_grid(block)
            case model.Panel():
                aside = f" ({escape(block.aside)})" if block.aside else ""
                title = f"<p><strong>{_TONES[block.tone]}{self.text(block.title)}</strong>{aside}</p>"
                return f"<hr>{title}{self.blocks(block.blocks)}"
            case model.Bullets():
                tag = "ol" if block.numbered else "ul"
                return f"<{tag}>{''.join(f'<li>{self.text(item)}</li>' for item in block.items)}</{tag}>"
            case model.Preformatted():
                return f"<pre>{escape(block.text)}</pre>"
        raise TypeError(f"A {type(block).__name__} has no place in an export.")

    def _working(self, step: model.Working) -> str:
        lines = [list(map(self.side, sides)) for sides in step.lines]
        if has_result(step):
            lines[-1][-1] = f"<strong>{lines[-1][-1]}</strong>"
        shown = list(map(" = ".join, lines))
        if step.chosen:
            shown.append(f"<strong>{self.text(step.chosen)}</strong>")
        if step.why:
            shown.append(f"<em>{self.text(step.why)}</em>")
        title = f"{self.text(step.label)} {self.text(step.title)}".strip()
        body = "".join([f'<p style="margin-left:2em">{line}</p>' for line in shown])
        return f"<p><strong>{title}</strong></p>{body}" if title else body

    def _plot_grid(self, grid: model.PlotGrid) -> str:
        cells = [f"<td>{escape(cell) if isinstance(cell, str) else self._block(cell)}</td>" for cell in grid.cells]
        rows = (f"<tr>{''.join(cells[at : at + grid.columns])}</tr>" for at in range(0, len(cells), grid.columns))
        table = f'<table style="table-layout:fixed;width:100%;text-align:center">{"".join(rows)}</table>'
        return self._figure(table, grid.caption)

    def _figure(self, picture: str, caption: Text) -> str:
        return f"<div>{picture}</div>" + (f"<p>{self.text(caption)}</p>" if caption else "")


@lru_cache(maxsize=32)
def _table(table: model.Table, text: Callable[[Text], str]) -> str:
    """Remembered, since a class shares its statistical tables."""
    styles = [_CELL_STYLE[letter] for letter in alignment(table)]
    body = [list(map(text, cells)) for cells in (*table.rows, table.totals)]
    first = int(table.row_headers)
    for row, column in {*table.highlight, *((len(table.rows), at) for at in range(len(table.totals)))}:
        if column >= first:
            body[row][column] = f"<strong>{body[row][column]}</strong>"
    rows = ["".join([f'<th scope="col"{styles[at]}>{text(cell)}</th>' for at, cell in enumerate(table.header)])]
    for cells in filter(None, body):
        name = f'<th scope="row"{styles[0]}>{cells[0]}</th>' if first else ""
        rows.append(name + "".join([f"<td{styles[at]}>{cells[at]}</td>" for at in range(first, len(cells))]))
    caption = f"<p>{text(table.caption)}</p>" if table.caption else ""
    return f"{caption}{_TABLE}{''.join([f'<tr>{row}</tr>' for row in rows if row])}</table>"


def svg(plot: Plot) -> str:
    """It stands as a file of its own as well as in a page."""
    opening = '<svg xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" style="max-width:100%;height:auto"'
    return write_plot(plot).replace("<svg", opening, 1)


def linear_text(text: Text) -> str:
    """Formulas on one line, with nothing but subscripts for a sanitiser to remove."""
    return "".join(write_text(each) if isinstance(each, str) else linear_side(each) for each in as_prose(text))


@lru_cache(maxsize=4096)
def linear_side(maths: Maths) -> str:
    return plain(_with_tags(maths))


def _with_tags(node: Any) -> Any:
    """The same tree with HTML in place of its text."""
    if isinstance(node, str):
        return escape(node)
    if isinstance(node, tuple):
        return tuple(map(_with_tags, node))
    if isinstance(node, Script) and node.sub is not None:
        lowered = Upright(f"{linear_side(Script(node.base))}<sub>{linear_side(node.sub)}</sub>")
        return Script(lowered, None, _with_tags(node.sup))
    if not isinstance(node, Maths):
        return node
    return replace(node, **{field.name: _with_tags(getattr(node, field.name)) for field in fields(node)})


def described(plot: Plot) -> str:
    return f"<em>{escape(plot.alt)}</em>"


WITH_MATHML = BareHtml(write_text, write_side, svg)
TEXT_ONLY = BareHtml(linear_text, linear_side, described)
