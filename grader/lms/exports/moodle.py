"""Moodle XML: a cloze question for each variant, in a category for each problem."""

import base64
import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.data_files import data_csv
from grader.course.storage import write_whole
from grader.documents.model import Text, as_prose, option_letter
from grader.documents.pages.worksheet import precision_rule
from grader.lms.exports.bands import Band
from grader.lms.exports.bare_html import WITH_MATHML
from grader.lms.exports.blanks import NONE, ChoiceBlank, NumberBlank, QuizPart, quiz_parts
from grader.lms.exports.quiz import Item, Layout, Pool, lettered_options, xml
from grader.marking.marks import Remark
from grader.marking.policy import Policy
from grader.steps.digits import magnitude
from grader.steps.problem import Problem

_TEMPLATE = "moodle.xml"
_FINEST_POINTS = 100
_ACTED_ON = "{\\$@"
"""What would start a blank, TeX or a file's address."""
_EMOTICON = re.compile(r"\((?=[hny]\))")
_SLOT, _DATA_SLOT = "<blank>", "<data>"
"""Escaped text cannot hold these."""
_WIDE_BOX = "*" * 24
"""Moodle makes a box as wide as its longest answer, which would tell how many letters are right."""


def item(problem: Problem, assignment: Assignment, variant: str) -> Item:
    policy = assignment.marking
    parts = quiz_parts(problem, policy, advise=True, decimal_comma=assignment.decimal_comma)
    shares = {each.part.id: _share(each.part.points, len(each.blanks)) for each in parts}
    # Moodle takes only whole weights.
    scale = math.lcm(*(share.denominator for share in shares.values()))
    weights = {part: share.numerator * scale // share.denominator for part, share in shares.items()}
    blanks: list[str] = []

    def field(each: QuizPart, at: int) -> str:
        blank = each.blanks[at]
        body = _numerical(blank, policy) if isinstance(blank, NumberBlank) else _choice(blank)
        blanks.append(f"{{{weights[each.part.id]}:{body}}}")
        return _order_prompt(blank) + _SLOT if isinstance(blank, ChoiceBlank) and blank.picks == "order" else _SLOT

    layout = Layout(problem, assignment, WITH_MATHML)
    data = data_csv(problem)
    html = layout.question(parts, precision_rule(policy.figures), field, _DATA_SLOT if data else "")
    pieces = _inert(html).replace(_DATA_SLOT, "@@PLUGINFILE@@/data.csv").split(_SLOT)
    text = "".join(piece + blank for piece, blank in zip(pieces, [*blanks, ""], strict=True))
    solution = _inert(WITH_MATHML.blocks(layout.solution()))
    name = f"{variant}, problem {problem.number}: {problem.title}"
    encoded = base64.b64encode(data or b"").decode()
    return Item(xml(_TEMPLATE, "cloze", name=name, text=_in_cdata(text), solution=_in_cdata(solution), data=encoded))


def write(out: Path, title: str, pools: Sequence[Pool], files: Path, code: str) -> None:
    def content() -> Iterator[bytes]:
        yield xml(_TEMPLATE, "opening")
        for pool in pools:
            yield xml(_TEMPLATE, "category", path=f"$course$/top/{_category(title)}/{_category(pool.name)}")
            yield from pool.chunks()
        yield xml(_TEMPLATE, "closing")

    write_whole(out, content())


@lru_cache(maxsize=256)
def _share(points: float, blanks: int) -> Fraction:
    return Fraction(points).limit_denominator(_FINEST_POINTS) / blanks


def _numerical(blank: NumberBlank, policy: Policy) -> str:
    """The first answer that matches counts, and the very first is the one that Moodle shows as right."""
    answers = [f"={blank.key:.{policy.figures + 3}g}:0" if not blank.is_exact else f"={round(blank.key)}:0"]
    if not blank.is_exact:
        answers += [f"={_range(band)}" for band in blank.right]
        credit, remark = f"%{round(100 * policy.imprecise)}%", _in_blank(Remark.TOO_FEW_DIGITS.value)
        answers += [f"{credit}{value:.12g}:0#{remark}" for value in _too_short(blank, policy)]
    answers += [f"%0%{_range(band)}#{_in_blank(advice)}" for band, advice in blank.mistakes]
    return "NUMERICAL:" + "~".join(answers)


def _range(band: Band) -> str:
    """A hair wider, so that an end of the band is inside it after Moodle's own arithmetic."""
    centre, half = (band.low + band.high) / 2, (band.high - band.low) / 2
    return f"{centre:.10g}:{half + 2e-9 * (abs(centre) + half) if half else 0:.10g}"


def _too_short(blank: NumberBlank, policy: Policy) -> list[float]:
    """The key to one figure too few, or to two decimals."""
    values = dict.fromkeys((round(blank.key, policy.figures - 2 - magnitude(blank.key)), round(blank.key, 2)))
    return [value for value in values if value and not any(band.holds(value) for band in blank.right)]


def _choice(blank: ChoiceBlank) -> str:
    if blank.picks == "order":
        return "SHORTANSWER:" + "~".join([*(f"={each}" for each in blank.spellings()), f"%0%{_WIDE_BOX}"])
    options = [(f"{option_letter(at)}. ", *as_prose(option)) for at, option in enumerate(blank.options)]
    if blank.picks == "one":
        kind, wrong, right = "MULTICHOICE_V", "%0%", {answer[0] for answer in blank.right}
    else:
        kind, wrong, right = "MULTIRESPONSE", "%-100%", set(blank.right[0] or [len(options)])
        options.append(("None of them",))
    answers = (
        ("=" if at in right else wrong)
        + _in_blank(option)
        + (f"#{_in_blank(blank.feedback[at])}" if at in blank.feedback else "")
        for at, option in enumerate(options)
    )
    return f"{kind}:" + "~".join(answers)


def _order_prompt(blank: ChoiceBlank) -> str:
    options = lettered_options(blank, WITH_MATHML)
    return f"{options}<em>Type the letters in order, with commas between them, or “{NONE}”:</em> "


def _inert(html: str) -> str:
    return _EMOTICON.sub("&#40;", _as_entities(html, _ACTED_ON))


def _as_entities(html: str, characters: str) -> str:
    for character in characters:
        if character in html:  # many times quicker than a replacement that finds nothing
            html = html.replace(character, f"&#{ord(character)};")
    return html


@lru_cache(maxsize=4096)
def _in_blank(text: Text) -> str:
    """Moodle decodes entities once when it reads a blank, so HTML's own are encoded a second time."""
    return _as_entities(_inert(WITH_MATHML.text(text)).replace("&", "&amp;"), "#~}")


def _in_cdata(html: str) -> str:
    return html.replace("]]>", "]]&gt;") if "]" in html else html


def _category(name: str) -> str:
    """A slash is doubled, and kept apart from those that divide the path."""
    name = " ".join(name.split()).replace("/", "//")
    return " " * name.startswith("/") + name + " " * name.endswith("/")
