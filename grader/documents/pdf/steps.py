"""Worked steps and questions: a label in the margin, words at the left, mathematics or a field at the right."""

from grader.documents.appearance import has_result, terms
from grader.documents.model import Question, Working, option_letter
from grader.documents.pdf.boxes import (
    EMPTY,
    Box,
    Field,
    Strip,
    backed,
    coloured,
    compose,
    indented,
    lettering,
    padded,
    rectangle,
    side_by_side,
    stack,
    within,
)
from grader.documents.pdf.formulas import set_maths
from grader.documents.pdf.prose import BODY, LABEL, SMALL, STRONG, Style, set_lines, set_text
from grader.formula.maths import Maths
from grader.formula.plain import plain

_MARGIN = 27.0
_MATHS_SIZE = 10.0
_QUIET = Style(9.3, colour="muted")
_WORDS_SHARE = 0.35
_COLUMN_GAP = 16
_NARROW = 380
_LINE_GAP, _WHY_GAP = 5, 2
_TALLEST_IN_LINE = 21
"""Mathematics that rises no higher than this shares its baseline with the title."""
_HANDWRITING = 20
"""The height of a line of it."""
_FIELD_WIDTH, _LETTER_WIDTH, _FIELD_HEIGHT = 104, 44, 21
_FIELD_INSET = 2.5
_POINTS_WIDTH = 44
_OPTION_INDENT = 16


def _margin(label: str) -> float:
    return max(_MARGIN, set_text(label, LABEL).width + 7)


def _labelled(label: str, box: Box, margin: float) -> Box:
    return compose(margin + box.width, [(0, 0, set_text(label, LABEL)), (margin, 0, box)])


def set_working(step: Working, width: float, in_margin: bool) -> list[Strip]:
    """`in_margin` indents a step that has no label, to line up with those that have."""
    margin = _margin(step.label) if step.label or in_margin else 0
    room = width - margin
    lines = [[set_maths(side, _MATHS_SIZE) for side in sides] for sides in step.lines]
    if has_result(step):
        lines[-1][-1] = _emphasised(set_maths(step.lines[-1][-1], _MATHS_SIZE, bold=True))

    title_style = _QUIET if step.quiet else STRONG
    words_width = width * _WORDS_SHARE - margin
    maths_width = room - words_width - _COLUMN_GAP
    widest = max(
        (sides[0].width + side.width + 14 for sides in lines for side in sides[1:] or [EMPTY] if sides), default=0
    )
    if step.title and width > _NARROW and widest <= maths_width:
        words = set_text(step.title, title_style, words_width)
        why = [set_text(step.why, SMALL, maths_width)] if step.why else []
        maths = stack([stack(_working_rows(step, lines, maths_width), _LINE_GAP), *why], _WHY_GAP)
        drop = max(maths.ascent - _TALLEST_IN_LINE, 0)
        both = compose(room, [(0, 0, words), (room - maths_width, -drop, maths)])
        return [Strip(_labelled(step.label, both, margin))]

    strips = [Strip(line, 0, True) for line in set_lines(step.title, title_style, room)]
    strips += [Strip(row, _LINE_GAP, True) for row in _working_rows(step, lines, room)]
    strips += [Strip(line, 0 if at else 3, True) for at, line in enumerate(set_lines(step.why, SMALL, room))]
    return [
        Strip(_labelled("" if at else step.label, strip.box, margin), strip.gap, at < len(strips) - 1)
        for at, strip in enumerate(strips)
    ]


def _emphasised(result: Box) -> Box:
    box = padded(compose(result.width + 7, [(3.5, 0, coloured(result, "main"))]), 3, 1.5)
    return backed(box, rectangle(0, -box.descent, box.width, box.height, "main-tint"))


def _working_rows(step: Working, lines: list[list[Box]], width: float) -> list[Box]:
    rows = [row for sides, boxes in zip(step.lines, lines, strict=True) if sides for row in _wrap(sides, boxes, width)]
    if step.chosen:
        rows.append(_emphasised(padded(set_text(step.chosen, LABEL, width - 7), -2, -1)))
    return rows


def _wrap(sides: tuple[Maths, ...], boxes: list[Box], width: float) -> list[Box]:
    """A line that is too long goes on under its first equals sign; a side that is too long breaks between terms."""
    equals = lettering(" = ", "regular", _MATHS_SIZE)
    if sum(box.width + equals.width for box in boxes) - equals.width <= width:
        return [side_by_side([part for box in boxes for part in (equals, box)][1:])]
    indent = boxes[0].width if boxes[0].width < width / 3 else 2 * _MATHS_SIZE
    room = width - indent - equals.width
    rows: list[list[Box]] = [[]]
    for at, (side, box) in enumerate(zip(sides, boxes, strict=True)):
        pieces = [box] if box.width <= room else [within(set_maths(term, _MATHS_SIZE), room) for term in terms(side)]
        for index, piece in enumerate(pieces):
            starts_side = at > 0 and index == 0
            parts = [equals, piece] if starts_side else [piece]
            # The numbers go under the symbols that they replace; only the result may share their row.
            own_row = starts_side and 1 < at < len(sides) - 1
            if rows[-1] and (own_row or sum(part.width for part in rows[-1] + parts) > width):
                rows.append([Box(indent if starts_side else indent + equals.width, 0, 0)])
            rows[-1] += parts
    return [side_by_side(row) for row in rows]


def set_question(question: Question, width: float) -> list[Strip]:
    margin = _margin(question.label) if question.label else 0
    room = width - margin - _POINTS_WIDTH
    answer = _answer(question, room)
    beside = not question.options and answer.width < 0.55 * room and question.answer_lines == 1
    prompt_width = room - answer.width - _COLUMN_GAP if beside else room
    prompt = (*set_lines(question.prompt, BODY, prompt_width), *set_lines(question.hint, SMALL, prompt_width))
    letter_beside = bool(question.options) and width > _NARROW
    answer_width = answer.width
    answer = indented(answer, room - answer_width)
    work = Box(0, 0, question.work_lines * _HANDWRITING)

    if beside:
        strips = [Strip(compose(room, [(0, 0, stack([*prompt, work])), (0, 0, answer)]))]
    else:
        strips = [Strip(line) for line in prompt]
        option_width = room - _OPTION_INDENT - (answer_width + 10 if letter_beside else 0)
        for index, option in enumerate(question.options):
            strips.append(
                Strip(_labelled(option_letter(index), set_text(option, BODY, option_width), _OPTION_INDENT), 2)
            )
        if letter_beside:
            last = strips.pop()
            rise = last.box.height - last.box.ascent - answer.descent
            strips += [last._replace(box=compose(room, [(0, 0, last.box), (0, -rise, answer._replace(ascent=0))]))]
            strips += [Strip(work)]
        else:
            strips += [Strip(work), Strip(answer, 4)]

    points = set_text(question.points, SMALL)
    points = within(points, _POINTS_WIDTH - 5)
    first = _labelled(question.label, strips[0].box, margin)
    boxes = [compose(width, [(0, 0, first), (width - points.width, 0, points)])]
    boxes += [indented(strip.box, margin) for strip in strips[1:]]
    return [Strip(box, strip.gap, strip is not strips[-1]) for box, strip in zip(boxes, strips, strict=True)]


def _answer(question: Question, room: float) -> Box:
    """The field, after its symbol or its hint."""
    if question.options:
        lead = set_text("Letters of all that apply" if question.several else "Letter", SMALL)
        lead, width = lead._replace(width=lead.width + 6), float(_LETTER_WIDTH * (1.5 if question.several else 1))
    else:
        equals = lettering(" = ", "regular", _MATHS_SIZE)
        lead = side_by_side([set_maths(question.symbol, _MATHS_SIZE), equals]) if question.symbol else EMPTY
        lead = within(lead._replace(width=lead.width + 2) if question.symbol else lead, room / 2)
        width = room if question.wide or question.answer_lines > 1 else _FIELD_WIDTH
    width = min(width, room - lead.width)
    height = _FIELD_HEIGHT + (question.answer_lines - 1) * _HANDWRITING
    ascent = 14
    tooltip = f"{question.label} {plain(question.prompt)} {plain(question.hint)}".strip()
    tooltip += "".join(f" {option_letter(at)}: {plain(option)}" for at, option in enumerate(question.options))
    multiline = question.answer_lines > 1
    field = Field(question.field, tooltip, multiline, _FIELD_INSET, ascent - height, width - 2 * _FIELD_INSET, height)
    outline = rectangle(0, field.y, width, height, "white", "edge")
    return side_by_side([lead, Box(width, ascent, height - ascent, outline, (field,) if question.field else ())])
