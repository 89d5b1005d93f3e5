"""What is found about one number or choice on a paper."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from grader.marking.diagnosis import Diagnosis
from grader.marking.entries import Entry
from grader.marking.marks import Miscopy, Remark, Verdict, Working
from grader.marking.workings.world import World
from grader.steps.quantity import Kind


@dataclass(eq=False)
class Judgement:
    entry: Entry
    verdict: Verdict
    world: World | None = None
    """Where the answer follows."""
    remark: Remark | None = None
    diagnoses: list[Diagnosis] = field(default_factory=list)
    diagnosis: Diagnosis | None = None
    """The one that is sure enough to name."""
    cause: Entry | None = None
    """An earlier answer whose unseen error shows again in this one."""
    explained: bool = False
    """It is wrong for a known reason that is no catalogued mistake: an earlier error, or a miscopied value."""
    miscopy: Miscopy | None = None
    rests_on_error: bool = False
    """It is imprecise, and is also follow-through from a wrong answer."""
    working: Working | None = None
    """The line that gives it from earlier answers, if that is plain to see."""


def wrong_count(judgements: Sequence[Judgement]) -> int:
    return sum(each.verdict is Verdict.WRONG for each in judgements)


def surprises(judgements: Sequence[Judgement]) -> list[Judgement]:
    """The numbers that follow neither from the data nor from the answers before them."""
    numbers = (each for each in judgements if each.entry.quantity.kind is not Kind.CHOICE and not each.explained)
    return [each for each in numbers if each.verdict is Verdict.WRONG or each.cause]


def credited(judgements: Iterable[Judgement]) -> list[Entry]:
    """Answers that are right with no unseen error supposed."""
    credit = (Verdict.CORRECT, Verdict.FOLLOW_THROUGH)
    return [each.entry for each in judgements if each.verdict in credit and not each.cause]
