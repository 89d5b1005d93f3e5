"""QTI 1.2 for Canvas: one quiz, with a group for each problem from which Canvas draws a variant.

Canvas's numerical questions have one blank, and its groups draw independently. So a problem with several answers is
one question of several blanks, which Canvas compares with lists of text.
"""

import hashlib
import math
import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from html import escape
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.data_files import data_csv
from grader.course.storage import whole_zip
from grader.documents.commas import with_commas
from grader.documents.model import Plot, PlotGrid
from grader.documents.pages.worksheet import precision_rule
from grader.errors import InputError
from grader.lms.exports.bands import Band
from grader.lms.exports.bare_html import TEXT_ONLY, svg
from grader.lms.exports.blanks import NONE, ChoiceBlank, NumberBlank, QuizPart, quiz_parts
from grader.lms.exports.quiz import Item, Layout, Pool, lettered_options, xml
from grader.steps.digits import magnitude
from grader.steps.problem import Problem

_TEMPLATE = "canvas.xml"
MOST_CHARACTERS = 15_800
"""Canvas replaces a question of over 16,384 characters by an apology, and adds to it before it counts."""
_TYPED_DECIMALS = 4
"""Canvas cuts what is typed in a numerical question to this many."""
_MOST_KEY_FIGURES = 10
_HOW_TO_CHOOSE = {
    "one": "Type its letter",
    "several": f"Type the letters in alphabetical order, with commas between them, or “{NONE}”",
    "order": f"Type the letters in order, with commas between them, or “{NONE}”",
}
_ACTED_ON = re.compile(r"\[|\\(?=[(\[])|\$(?=\$)|\{(?=\{)")
"""What would start a blank, TeX or a field's value. Canvas decodes entities, so an unseen character breaks it up."""
_SLOT = re.compile(r"<blank (\w+)>")
_UNEVEN = "Canvas gives each blank the same share of the points, so the parts are not weighted as in the assignment."


def item(problem: Problem, assignment: Assignment, variant: str) -> Item:
    figures, commas = assignment.marking.figures, assignment.decimal_comma
    parts = quiz_parts(problem, assignment.marking, advise=False, decimal_comma=commas)
    numerical = _lone_number(parts, figures)
    files: dict[str, bytes] = {}
    blanks: dict[str, list[str]] = {}

    def address(content: bytes, ending: str) -> str:
        name = f"files/{hashlib.sha256(content).hexdigest()[:20]}.{ending}"
        files[name] = content
        return f"%24IMS-CC-FILEBASE%24/{name}"

    def image(plot: Plot) -> str:
        source = address(svg(plot).encode(), "svg")
        return f'<img src="{source}" alt="{escape(plot.alt)}" width="480" style="max-width:100%">'

    def field(each: QuizPart, at: int) -> str:
        blank, name = each.blanks[at], f"part{each.part.label}" + (f"_{at + 1}" if len(each.blanks) > 1 else "")
        if isinstance(blank, ChoiceBlank):
            blanks[name] = blank.spellings()
            return f"{lettered_options(blank, TEXT_ONLY)}<em>{_HOW_TO_CHOOSE[blank.picks]}:</em> <blank {name}>"
        blanks[name] = spellings(blank, figures, decimal_comma=commas)
        return "?" if numerical else f"<blank {name}>"

    layout = Layout(problem, assignment, replace(TEXT_ONLY, plot=image))
    rule = precision_rule(figures) if numerical else _rounding_rule(figures, commas)
    data = data_csv(problem)
    text = _SLOT.sub(r"[\1]", _inert(layout.question(parts, rule, field, address(data, "csv") if data else "")))
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"problem {problem.number}: its text and tables come to {len(text):,} characters, and Canvas keeps "
            f"{MOST_CHARACTERS:,}. Use less data, or split its parts between two problems."
        )
    # A solution's plots would be files of the course, which students may be able to open.
    solution = TEXT_ONLY.blocks(block for block in layout.solution() if not isinstance(block, Plot | PlotGrid))
    content = xml(
        _TEMPLATE,
        "item",
        ident="i" + hashlib.sha256(f"{variant}{problem.number}{assignment.title}{text}".encode()).hexdigest()[:24],
        title=f"{variant}, problem {problem.number}: {problem.title}",
        points=f"{problem.points:g}",
        text=text,
        solution=_inert(solution),
        ranges=[(_decimal(band.low), _decimal(band.high)) for band in numerical.right] if numerical else None,
        blanks=blanks,
    )
    is_even = len({each.part.points / len(each.blanks) for each in parts}) == 1
    return Item(content, files, () if is_even else (_UNEVEN,))


def write(out: Path, title: str, pools: Sequence[Pool], files: Path, code: str) -> None:
    """Canvas overwrites a quiz with one of the same identifier, so each export has its own `code`."""
    attached = {path.relative_to(files).as_posix(): path for path in sorted(files.rglob("*")) if path.is_file()}
    with whole_zip(out) as archive:
        archive.writestr("imsmanifest.xml", xml(_TEMPLATE, "manifest", ident=f"q{code}", files=list(attached)))
        with archive.open("quiz.xml", "w", force_zip64=_size(pools) > zipfile.ZIP64_LIMIT // 2) as quiz:
            quiz.write(xml(_TEMPLATE, "opening", ident=f"q{code}", title=title))
            for pool in pools:
                quiz.write(xml(_TEMPLATE, "group", ident=f"g{code}_{pool.number}", pool=pool))
                quiz.writelines(pool.chunks())
                quiz.write(xml(_TEMPLATE, "end_of_group"))
            quiz.write(xml(_TEMPLATE, "closing"))
        for name, path in attached.items():
            archive.write(path, name)


def spellings(blank: NumberBlank, figures: int, *, decimal_comma: bool = False) -> list[str]:
    """Every right value to the figures that are asked for, and the key to more, as people type them."""
    if blank.is_exact or not blank.key:
        values = [Decimal(round(blank.key)), Decimal(f"{round(blank.key)}.0")]
    else:
        values = [Decimal(f"{blank.key:.{digits - 1}e}") for digits in range(figures, _MOST_KEY_FIGURES + 1)]
        values += [value for band in blank.right for value in _grid(band, figures, magnitude(blank.key))]
    numbers = [each for value in values for each in (value, value.normalize())]
    if decimal_comma:
        # Thousands are not grouped, since 1,215 would then pass for 1215.
        return list(dict.fromkeys(f"{each:f}".replace(".", mark) for each in numbers for mark in ",."))
    texts = (format(each, style) for each in numbers for style in ("f", ",f"))
    return list(dict.fromkeys(each for text in texts for each in (text, re.sub(r"^(-?)0\.", r"\1.", text))))


def _grid(band: Band, figures: int, key_magnitude: int) -> Iterator[Decimal]:
    """The band's numbers of so many figures, down to a tenth of the key."""
    for sign in (1, -1):
        low, high = sorted((sign * band.low, sign * band.high))
        for power in range(key_magnitude - 1, magnitude(high) + 2) if high > 0 else ():
            last = power - figures + 1
            first_unit = max(math.ceil(low / 10.0**last - 1e-6), 10 ** (figures - 1))
            last_unit = min(math.floor(high / 10.0**last + 1e-6), 10**figures - 1)
            yield from (Decimal(sign * unit).scaleb(last) for unit in range(first_unit, last_unit + 1))


def _lone_number(parts: Sequence[QuizPart], figures: int) -> NumberBlank | None:
    """The only blank, if a numerical question can mark it. Canvas reads an answer that is no number as 0."""
    blank, *others = (blank for each in parts for blank in each.blanks)
    if others or not isinstance(blank, NumberBlank) or any(band.holds(0) for band in blank.right):
        return None
    return blank if magnitude(blank.key) - figures + 1 >= -_TYPED_DECIMALS else None


def _rounding_rule(figures: int, decimal_comma: bool) -> str:
    mark = "comma" if decimal_comma else "point"
    example = f"{2718.28183:.{figures - 1}e}", f"{0.0314159265:.{figures - 1}e}"
    rule = (
        f"Round each answer to exactly {figures} significant figures: type 2718.2818 as {Decimal(example[0]):f}, and "
        f"0.03141593 as {Decimal(example[1]):f}. Use a decimal {mark} and no units. Carry more digits than that in "
        "your working, and do not round sums of the data."
    )
    return with_commas(rule) if decimal_comma else rule


def _inert(html: str) -> str:
    return _ACTED_ON.sub("\\g<0>\u2060", html)


def _decimal(value: float) -> str:
    return f"{Decimal(f'{value:.12g}'):f}"


def _size(pools: Sequence[Pool]) -> int:
    return sum(pool.items.tell() for pool in pools)
