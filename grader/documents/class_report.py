"""The instructor's report on a class: what needs a decision first, then how the class did and what to reteach."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from grader.documents.commas import Verbatim
from grader.documents.model import Block, Bullets, Document, Heading, Panel, Paragraph, Plot, Score, Table
from grader.documents.plot_marks import Bars
from grader.phrasing import first_few
from grader.steps.digits import signed

_BANDS = 10
_MISTAKES_SHOWN = 10
_STUDENTS_NAMED = 12
_HARD = 0.6
_NONE = "–"


@dataclass(frozen=True)
class PartStatistics:
    id: str
    topic: str
    students: int
    difficulty: float | None
    """The mean share of its points that students earned."""
    discrimination: float | None
    """The correlation of its score with the score on the rest of the paper."""
    wrong: int
    blank: int


@dataclass(frozen=True)
class CommonMistake:
    title: str
    advice: str
    topic: str
    parts: tuple[str, ...]
    students: int


@dataclass(frozen=True)
class Doubt:
    file: str
    reason: str
    students: tuple[str, ...]


@dataclass(frozen=True)
class Likeness:
    """A paper whose answers fit another student's variant."""

    student: str
    other: str
    problem: int
    evidence: tuple[tuple[str, str, float, float], ...]
    """The part, what was typed, the student's own key and the other's."""


@dataclass(frozen=True)
class ClassSummary:
    title: str
    size: int
    shares: Sequence[float]
    """Each marked student's share of their points."""
    missing: Sequence[str]
    parts: Sequence[PartStatistics]
    mistakes: Sequence[CommonMistake]
    """The commonest first."""
    review: Sequence[Doubt]
    flags: Sequence[Likeness]
    changes: Sequence[tuple[str, float | None, float | None, Sequence[str]]]
    notes: Sequence[str]


def class_report(summary: ClassSummary) -> Document:
    sections = (_overview, _review, _changes, _flags, _distribution, _reteach, _parts, _missing)
    blocks = tuple(block for section in sections for block in section(summary))
    return Document(summary.title, blocks, subtitle="Class report, for the instructor only")


def _overview(summary: ClassSummary) -> Iterator[Block]:
    shares = summary.shares
    counts = f"{len(shares)} of {summary.size} students marked"
    if shares:
        spread = f"median {median(shares):.0%}, lowest {min(shares):.0%}, highest {max(shares):.0%}"
        yield Score(f"Mean {fmean(shares):.0%}", fmean(shares), f"{counts}; {spread}.")
    else:
        yield Paragraph(f"{counts}.", "strong")
    if summary.notes:
        yield Bullets(tuple(summary.notes))


def _review(summary: ClassSummary) -> Iterator[Block]:
    yield Heading("To review")
    if not summary.review:
        yield Paragraph("Nothing needs your review.")
        return
    yield Paragraph(
        "Settle each in review.csv, in an overrides table or by correcting the file, and grade again.", "muted"
    )
    for each in summary.review:
        where = (Paragraph(each.file, "muted"),) if each.file else ()
        yield Panel("partly", _some(each.students) or "Student unknown", (Paragraph(each.reason), *where))


def _changes(summary: ClassSummary) -> Iterator[Block]:
    if summary.changes:
        yield Heading("Scores that changed in this run")
        rows = tuple((who, _number(old), _number(new), ", ".join(parts)) for who, old, new, parts in summary.changes)
        yield Table(("Student", "Before", "Now", "Parts"), rows, align="lrrl", row_headers=True)


def _flags(summary: ClassSummary) -> Iterator[Block]:
    if summary.flags:
        yield Heading("Answers that fit another student's variant")
        yield Paragraph("This shows whose numbers were used, and not why. Students are not told of it.", "muted")
    for flag in summary.flags:
        rows = tuple(
            (part, typed, _number(own, ".6g"), _number(other, ".6g")) for part, typed, own, other in flag.evidence
        )
        table = Table(("Part", "Typed", "Own key", "The other's key"), rows, align="lrrr", row_headers=True)
        title = Verbatim(f"{flag.student}: problem {flag.problem} fits the variant of {flag.other}")
        yield Panel("note", title, (table,))


def _distribution(summary: ClassSummary) -> Iterator[Block]:
    if not summary.shares:
        return
    heights = [0] * _BANDS
    for share in summary.shares:
        heights[min(int(round(share * _BANDS, 9)), _BANDS - 1)] += 1
    edges = tuple(100 * band / _BANDS for band in range(_BANDS + 1))
    bands = (f"{height} from {edges[at]:g}% to {edges[at + 1]:g}%" for at, height in enumerate(heights) if height)
    alt = f"Histogram of students' scores: {', '.join(bands)}."
    yield Heading("Scores")
    yield Plot((Bars(edges, tuple(heights)),), alt, x_label="Score (%)", y_label="Students", aspect=0.4)


def _reteach(summary: ClassSummary) -> Iterator[Block]:
    if summary.mistakes:
        yield Heading("Commonest mistakes")
        rows = tuple(
            (each.title, str(each.students), ", ".join(each.parts), f"{each.topic}. “{each.advice}”".lstrip(". "))
            for each in summary.mistakes[:_MISTAKES_SHOWN]
        )
        header = ("Mistake", "Students", "Parts", "What to reteach, and the advice for students")
        yield Table(header, rows, align="lrll", row_headers=True)


def _parts(summary: ClassSummary) -> Iterator[Block]:
    if not summary.parts:
        return
    yield Heading("Parts")
    yield Paragraph(
        f"Difficulty is the mean share of the points earned, so a low value means a hard part; those under {_HARD:.0%} "
        "are marked. Discrimination is the correlation with the rest of the paper: near zero or below, the part does "
        "not tell stronger students from weaker ones.",
        "muted",
    )
    rows = tuple(
        (
            each.id,
            each.topic,
            str(each.students),
            _number(each.difficulty, ".0%"),
            _number(each.discrimination, "z.2f"),
            str(each.wrong),
            str(each.blank),
        )
        for each in summary.parts
    )
    hard = tuple((at, 3) for at, each in enumerate(summary.parts) if (each.difficulty or 0) < _HARD and each.wrong)
    header = ("Part", "Topic", "Students", "Difficulty", "Discrimination", "Wrong", "Blank")
    yield Table(header, rows, align="llrrrrr", row_headers=True, highlight=hard)


def _missing(summary: ClassSummary) -> Iterator[Block]:
    if summary.missing:
        yield Heading("No paper found")
        yield Paragraph(Verbatim("; ".join(summary.missing)))
        if any(not each.students for each in summary.review):
            yield Paragraph("A file on the review list whose student is unknown may be theirs.", "muted")


def _some(students: Sequence[str]) -> str:
    return Verbatim(first_few(students, _STUDENTS_NAMED, "; "))


def _number(value: float | None, style: str = "g") -> str:
    return _NONE if value is None else signed(format(value, style))
