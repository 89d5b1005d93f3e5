"""What is found about one number or choice on a paper."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from grader.marking.diagnosis import Diagnosis
from grader.marking.entries import Entry
from grader.marking.marks import Miscopy, Remark, Verdict, Working
from grader.marking.workings.world import World
from grader.steps.model import Key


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
    numbers = (each for each in judgements if not (each.entry.is_choice or each.explained))
    return [each for each in numbers if each.verdict is Verdict.WRONG or each.cause]


def credited(judgements: Iterable[Judgement]) -> list[Entry]:
    """Answers that are right with no unseen error supposed."""
    credit = (Verdict.CORRECT, Verdict.FOLLOW_THROUGH)
    return [each.entry for each in judgements if each.verdict in credit and not each.cause]


def following_one_error(
    original: Sequence[Judgement], replayed: Sequence[Judgement], true: Key, used: Key, named: Miscopy | None = None
) -> list[Judgement]:
    """A number changed the key from `true` to `used`. That costs the first answer that it spoils, and no other."""
    merged: list[Judgement] = []
    spoiled = None
    for before, after in zip(original, replayed, strict=True):
        is_untouched = true[before.entry.name] == used[before.entry.name] and before.verdict is not Verdict.WRONG
        follows_another = before.verdict is Verdict.FOLLOW_THROUGH and not (before.cause or spoiled)
        if before.verdict is Verdict.CORRECT or is_untouched or follows_another:
            merged.append(before)
        elif after.verdict in (Verdict.WRONG, Verdict.IMPRECISE):
            merged.append(
                replace(after, entry=before.entry, rests_on_error=after.rests_on_error or spoiled is not None)
            )
        elif spoiled:
            merged.append(Judgement(before.entry, Verdict.FOLLOW_THROUGH, cause=spoiled))
        else:
            spoiled = before.entry
            merged.append(Judgement(spoiled, Verdict.WRONG, explained=True, miscopy=named))
    return merged
