"""What marking takes in, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum

from grader.formula.expression import Expression
from grader.stats.distributions import Numbers
from grader.steps.problem import Part
from grader.steps.quantity import Mistake, Option


@dataclass(frozen=True)
class Answer:
    text: str
    from_cell: bool = False
    """It was a number in a spreadsheet, so its point is a decimal point."""
    defect: str | None = None
    """Why it cannot be used, such as a cell that turned into a date."""


class Verdict(StrEnum):
    CORRECT = "correct"
    FOLLOW_THROUGH = "follow_through"
    IMPRECISE = "imprecise"
    WRONG = "wrong"
    BLANK = "blank"
    UNREADABLE = "unreadable"
    NEEDS_REVIEW = "needs_review"


class Remark(Enum):
    """Something that a verdict alone does not tell the student. None of them gives an answer away."""

    PERCENTAGE = "It was read as a percentage."
    DRIFT = "It differs a little from the exact value because of rounding on the way. Carry more digits to avoid that."
    TOO_FEW_DIGITS = "It is rightly rounded, but to fewer digits than were asked for."
    COARSE_WORKING = "The method is right, but values on the way were rounded to fewer digits than were asked for."
    IMPRECISE_AGAIN = "Too few digits cost you once in this problem, and not again."
    REPEATED = "This is the same mistake as before."
    IMPOSSIBLE = "This quantity can never have that value, which is a sign to go back and check."
    FROM_IMPOSSIBLE = "It depends on an earlier answer that is impossible or zero, so it earns no follow-through."
    WIDE_BOUND = "Bracket the p-value between two neighbouring columns of the table."
    WITHHELD = "It follows from your earlier answers, but those could not be traced to your own data."


@dataclass(frozen=True)
class Working:
    """A line of the student's own work, as reconstructed. `steps.lines.work_lines` prints it."""

    quantity: str
    """The part's own, or that of an earlier step which was not asked for."""
    formula: Expression
    values: Mapping[str, Numbers]


@dataclass(frozen=True)
class Miscopy:
    """One value of the data that the student seems to have copied wrongly."""

    role: str
    row: int
    """Counted from zero."""
    used: str


@dataclass(frozen=True)
class Mark:
    part: Part
    given: str
    verdict: Verdict
    read_as: str = ""
    """Decimal text, bounds, or an option's key. For an unreadable answer, the reason."""
    score: float = 0
    mistake: Mistake | None = None
    working: Working | None = None
    """The wrong formula on the student's numbers or, for follow-through, the right one."""
    miscopy: Miscopy | None = None
    follows: tuple[str, ...] = ()
    """The labels of the earlier parts whose errors this answer carries forward."""
    option: Option | None = None
    """The option chosen."""
    remarks: tuple[Remark, ...] = ()
    overridden: bool = False
    """The instructor set the score or corrected the answer."""
    comment: str = ""
    """The instructor's own words."""


@dataclass(frozen=True)
class MarkedProblem:
    marks: tuple[Mark, ...]
    """In the order of the sheet."""
    untraced: bool = False
    """The numbers do not seem to come from the student's data. Follow-through is withheld, and a person should look."""
    surprises: int = 0
    """How many numbers follow neither from the data nor from the answers before them."""
