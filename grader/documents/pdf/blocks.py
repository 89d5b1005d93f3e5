"""Blocks as the strips from which pages are filled."""

from collections.abc import Sequence

from grader.documents.appearance import ICONS
from grader.documents.model import (
    Block,
    Bullets,
    Heading,
    PageBreak,
    Panel,
    Paragraph,
    Plot,
    PlotGrid,
    Preformatted,
    Question,
    Score,
    Table,
    Text,
    Tone,
    Working,
)
from grader.documents.pdf.boxes import (
    PAGE_BREAK,
    Box,
    Strip,
    backed,
    compose,
    discs,
    indented,
    lettering,
    padded,
    rectangle,
    rule,
    stack,
    trail,
    within,
)
from grader.documents.pdf.figures import set_plot, set_plot_grid
from grader.documents.pdf.prose import BODY, SMALL, STRONG, Style, set_lines, set_text
from grader.documents.pdf.steps import set_question, set_working
from grader.documents.pdf.tables import set_table

_PARAGRAPHS = {"normal": BODY, "muted": Style(9.3, colour="muted"), "strong": STRONG}
_HEADINGS = {1: Style(13, "bold", "main"), 2: Style(11, "bold")}
_SPACE_AROUND: dict[type, float] = {Heading: 17, Table: 12, Plot: 12, PlotGrid: 12, Score: 12, Working: 9}
_USUAL_SPACE = 6
_ROW_SPACE = 5.5
"""On each side of the line between two steps or two questions."""
_PANEL_INSET = 10
_SHORT_PANEL = 230
_MONO_SIZE, _SMALLEST_MONO = 8.5, 6.0


def set_blocks(blocks: Sequence[Block], width: float) -> list[Strip]:
    in_margin = any(isinstance(block, Working | Question) and block.label for block in blocks)
    strips: list[Strip] = []
    previous: Block | None = None
    for block in blocks:
        own = set_working(block, width, in_margin) if isinstance(block, Working) else _set_block(block, width)
        if own and own[0] is not PAGE_BREAK:
            own[0] = _after(previous, block, own[0], width)
        strips += own
        previous = block if own else previous
    return strips


def _after(previous: Block | None, block: Block, first: Strip, width: float) -> Strip:
    if type(previous) is type(block) and (isinstance(block, Question) or (isinstance(block, Working) and block.title)):
        box = padded(first.box, _ROW_SPACE, 0)
        return first._replace(box=backed(box, rule(width, box.ascent, "rule", 0.4)), gap=_ROW_SPACE)
    if isinstance(previous, Heading):
        return first._replace(gap=7)
    return first._replace(gap=max(_SPACE_AROUND.get(type(each), _USUAL_SPACE) for each in (previous, block)))


def _set_block(block: Block, width: float) -> list[Strip]:
    match block:
        case Paragraph():
            return _flow(set_lines(block.text, _PARAGRAPHS[block.style], width))
        case Heading():
            return [Strip(_heading(block, width), keep=True)]
        case Question():
            return set_question(block, width)
        case Table():
            return set_table(block, width)
        case Panel():
            return _panel(block, width)
        case Plot():
            return [Strip(set_plot(block, width))]
        case PlotGrid():
            return set_plot_grid(block, width)
        case Bullets():
            return _bullets(block, width)
        case Score():
            return [Strip(_score(block, width))]
        case Preformatted():
            return _preformatted(block, width)
    assert isinstance(block, PageBreak)
    return [PAGE_BREAK]


def _flow(lines: Sequence[Box]) -> list[Strip]:
    """Neither the first line nor the last is left alone on a page."""
    return [Strip(line, 0, at < len(lines) - 1 and at in (0, len(lines) - 2)) for at, line in enumerate(lines)]


def with_aside(text: Text, style: Style, aside: Box, width: float) -> Box:
    aside = within(aside, width / 2)
    return compose(width, [(0, 0, set_text(text, style, width - aside.width - 12)), (width - aside.width, 0, aside)])


def _heading(heading: Heading, width: float) -> Box:
    return with_aside(heading.text, _HEADINGS[heading.level], set_text(heading.aside, SMALL), width)


def _bullets(bullets: Bullets, width: float) -> list[Strip]:
    indent = 12 + 6 * len(str(len(bullets.items))) if bullets.numbered else 14
    strips: list[Strip] = []
    for number, item in enumerate(bullets.items, 1):
        lines = [indented(line, indent) for line in set_lines(item or " ", BODY, width - indent)]
        marker = set_text(f"{number}." if bullets.numbered else "•", Style(BODY.size, colour="main"))
        first, *rest = _flow([compose(width, [(2, 0, marker), *((0, 0, line) for line in lines[:1])]), *lines[1:]])
        strips += [first._replace(gap=2), *rest]
    return strips


def _preformatted(block: Preformatted, width: float) -> list[Strip]:
    """The type shrinks to keep columns in line, and only then do lines wrap."""
    lines = block.text.expandtabs().splitlines()
    room = (width - 2 * _PANEL_INSET) / lettering("0", "mono", 1).width
    size = max(min(_MONO_SIZE, room / max([1, *map(len, lines)])), _SMALLEST_MONO)
    most = max(round(room / size), 1)
    pieces = [line[start : start + most] for line in lines for start in range(0, len(line) or 1, most)]
    return _on_ground(_flow([padded(lettering(piece, "mono", size), 2, 1.5) for piece in pieces]), width, "note-tint")


def _on_ground(strips: list[Strip], width: float, tint: str, bar: str = "") -> list[Strip]:
    """Each strip carries its own share of the ground, so that the whole can break between pages."""

    def grounded(box: Box, above: float, below: float) -> Box:
        box = padded(indented(box, _PANEL_INSET), above, below)
        # Shares overlap a little, since viewers show a seam between shapes that only touch.
        bottom, height = -box.descent - 0.4, box.height + 0.4
        ground = rectangle(0, bottom, width, height, tint) + (rectangle(0, bottom, 2.2, height, bar) if bar else "")
        return backed(box, ground)

    strips = [strip for strip in strips if strip is not PAGE_BREAK]
    short = sum(strip.gap + strip.box.height for strip in strips) < _SHORT_PANEL
    return [
        Strip(
            grounded(strip.box, strip.gap if at else 4.5, 0 if at < len(strips) - 1 else 4.5),
            0,
            at < len(strips) - 1 and (strip.keep or short),
            strip.reminder and grounded(strip.reminder, 4.5, 0),
        )
        for at, strip in enumerate(strips)
    ]


def _icon(tone: Tone) -> str:
    strokes = "".join(trail([(x, 9.5 - y) for x, y in stroke]) for stroke in ICONS[tone])
    return discs([(6, 3.5)], 12, tone) + f"q 1 G 1.4 w 1 J 1 j {strokes}S Q\n"


def _panel(panel: Panel, width: float) -> list[Strip]:
    room = width - 2 * _PANEL_INSET
    title = with_aside(panel.title, Style(10, "bold", panel.tone), set_text(panel.aside, STRONG), room - 18)
    inner = set_blocks(panel.blocks, room - 18)
    inner = [
        Strip(indented(box, 18), gap if at else 3, keep, reminder and indented(reminder, 18))
        for at, (box, gap, keep, reminder) in enumerate(strip for strip in inner if strip is not PAGE_BREAK)
    ]
    head = Strip(backed(indented(title, 18), _icon(panel.tone)), keep=True)
    return _on_ground([head, *inner], width, f"{panel.tone}-tint", panel.tone)


def _score(score: Score, width: float) -> Box:
    headline = within(set_text(score.headline, Style(24, "bold", "main")), width / 2)
    left = headline.width + 34
    room = width - left - 16
    filled = room * min(max(score.share, 0), 1)
    bar = Box(room, 0, 6, rectangle(0, -6, room, 6, "rule") + rectangle(0, -6, filled, 6, "main"))
    right = stack([bar, *([padded(set_text(score.detail, BODY, room), 4, -3)] if score.detail else [])])
    box = padded(compose(width, [(16, -8.4, headline), (left, right.height / 2, right)]), 8, 8)
    return backed(box, rectangle(0, -box.descent, width, box.height, "note-tint"))
