"""What a page holds, whatever it is written as. Strings are plain text and are never read as markup."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from grader.documents.commas import with_commas
from grader.documents.plot_marks import Mark
from grader.formula.maths import Maths, Prose

Text = str | Prose
"""Plain words, or words with mathematics among them. A newline starts a new line."""

Tone = Literal["right", "partly", "wrong", "note"]
Paper = Literal["A4", "Letter"]


@dataclass(frozen=True, slots=True)
class Heading:
    """It stays on the page of the block after it."""

    text: Text
    level: Literal[1, 2] = 1
    """1 for a problem or a section, 2 for a division of one. The document's title is above both."""
    aside: str = ""
    """At the right margin: "12 points"."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: Text
    style: Literal["normal", "muted", "strong"] = "normal"


@dataclass(frozen=True, slots=True)
class Bullets:
    items: tuple[Text, ...]
    numbered: bool = False


@dataclass(frozen=True, slots=True)
class Preformatted:
    """Lines in a fixed-width font, such as a program's output."""

    text: str
    is_code: bool = True
    """Commands keep their decimal points in a document with decimal commas. A table of results does not."""


@dataclass(frozen=True, slots=True)
class Working:
    """One worked step, kept together on a page. Any part may be empty: with only `lines` it is a displayed formula."""

    label: str = ""
    """In the margin: "1c"."""
    title: Text = ""
    lines: tuple[tuple[Maths, ...], ...] = ()
    """Each line is sides that are equal. They are joined by = and wrap there."""
    chosen: Text = ""
    """The right option of a choice."""
    why: Text = ""
    emphasise_result: bool = True
    """Whether to mark the last side of the last line, where that is a number and nothing is `chosen`."""
    quiet: bool = False
    """Set in a lighter type, as working on the way to an answer."""


@dataclass(frozen=True, slots=True)
class Table:
    """An empty cell is left blank. A long table breaks between pages and repeats its header."""

    header: tuple[Text, ...]
    """May be empty."""
    rows: tuple[tuple[Text, ...], ...]
    _: KW_ONLY
    caption: Text = ""
    totals: tuple[Text, ...] = ()
    """A last row, under a rule."""
    align: str = ""
    """A letter for each column: l, c or r. By default columns of numbers go right and all others left."""
    row_headers: bool = False
    """Whether the first column names the rows."""
    write_in: bool = False
    """Rule every cell, and leave room for handwriting in the empty ones."""
    fold: bool = False
    """Let a long, narrow table be set in several columns side by side."""
    highlight: tuple[tuple[int, int], ...] = ()
    """Cells to mark, as (row, column) counted from 0 in `rows`."""
    bare: bool = False
    """A list in columns: as wide as its place, with no rules."""


@dataclass(frozen=True, slots=True)
class Question:
    """A prompt and the field that takes its answer."""

    label: str
    prompt: Text
    field: str
    """The field's name, such as 1_b1. Empty for a box that is only written in."""
    _: KW_ONLY
    symbol: Maths | None = None
    """Set before the field, with an equals sign."""
    points: str = ""
    """As it is printed: "2 points"."""
    options: tuple[Text, ...] = ()
    """They are lettered A, B, C, and the field takes the letter."""
    several: bool = False
    """Whether more than one option may be chosen."""
    answer_lines: int = 1
    """More than one makes a field as wide as the page, for a written answer."""
    wide: bool = False
    """A longer single line, for an equation or a list."""
    work_lines: int = 0
    """Blank room to work in, as lines of handwriting."""
    hint: Text = ""
    """How to write the answer, in small type under the prompt."""


@dataclass(frozen=True, slots=True)
class Panel:
    """Blocks on a tinted ground. The title says in words what the colour says."""

    tone: Tone
    title: Text
    blocks: tuple[Block, ...] = ()
    aside: str = ""
    """At the right of the title: "0.5 / 1"."""


@dataclass(frozen=True, slots=True)
class Score:
    """A banner, with a bar filled to `share`."""

    headline: str
    """Such as "10.5 / 13"."""
    share: float
    """From 0 to 1."""
    detail: Text = ""


@dataclass(frozen=True, slots=True)
class PageBreak:
    """What follows starts a new page."""


@dataclass(frozen=True, slots=True)
class Plot:
    """Marks are drawn in order, on axes that hold them all. Values that are not finite are left out."""

    marks: tuple[Mark, ...]
    alt: str
    """What the plot shows, for a reader who cannot see it."""
    _: KW_ONLY
    caption: Text = ""
    x_label: str = ""
    y_label: str = ""
    x_ticks: tuple[tuple[float, str], ...] = ()
    """Positions and their names, in place of numbers."""
    y_axis: bool = True
    """False where heights mean nothing to the reader, as under a density."""
    aspect: float = 0.56
    """Height over width."""
    decimal_comma: bool = False
    """For the numbers along the axes."""


@dataclass(frozen=True, slots=True)
class PlotGrid:
    """Small plots, row by row. A string takes a plot's place, as on the diagonal of a scatterplot matrix."""

    cells: tuple[Plot | str, ...]
    columns: int
    caption: Text = ""


Block = (
    Heading
    | Paragraph
    | Bullets
    | Preformatted
    | Working
    | Table
    | Question
    | Panel
    | Score
    | PageBreak
    | Plot
    | PlotGrid
)


@dataclass(frozen=True, slots=True)
class Document:
    title: str
    blocks: tuple[Block, ...]
    _: KW_ONLY
    subtitle: str = ""
    recipient: str = ""
    """The name of the person it is for."""
    recipient_id: str = ""
    footer: str = ""
    """On every page, beside "Page 1 of 3"."""
    paper: Paper = "A4"
    identity: str = ""
    """Carried unseen, so that a returned file says which one it is. Anyone who has the file can read it."""
    decimal_comma: bool = False
    """The blocks are converted as the document is made, so that no writer has to know."""

    def __post_init__(self) -> None:
        if self.decimal_comma:
            object.__setattr__(self, "blocks", with_commas(self.blocks))


IDENTITY_FIELD = "regrader_identity"
IDENTITY_KEYWORD = "regrader:"
"""A PDF holds its identity twice: in a hidden field, and in its keywords after this prefix."""


def as_prose(text: Text) -> Prose:
    if isinstance(text, str):
        return (text,) if text else ()
    return text


def option_letter(index: int) -> str:
    return chr(ord("A") + index)
