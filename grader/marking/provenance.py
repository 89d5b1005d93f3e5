"""Whether a paper's numbers come from the student's own data, which is what earns follow-through."""

from collections.abc import Collection, Sequence

from grader.formula.expression import inputs
from grader.marking.judgement import Judgement
from grader.marking.marks import Verdict
from grader.marking.workings.world import NEAR
from grader.steps.model import Model
from grader.steps.problem import Problem
from grader.steps.quantity import Kind


def is_untraced(problem: Problem, judgements: Sequence[Judgement]) -> bool:
    """More than one unexplained error among the values that come straight from the data.

    Values that rest partly on an earlier answer count too, unless enough others are right from the data. One that is
    nearly right does not count, since it takes the student's own data to come so near.
    """
    model = problem.model
    direct = _reading_data(model, judgements)
    written = {each.entry.name for each in judgements if not each.entry.is_exact}
    unexplained = [each.entry for each in direct if is_unexplained(each)]
    unexplained = [entry for entry in unexplained if not entry.hits(problem.key[entry.name], NEAR / 2)]
    if len({entry.part for entry in unexplained if written.isdisjoint(model.leading_to[entry.name])}) > 1:
        return True
    right = right_from_data(model, judgements)
    if unexplained and not right:
        unexplained += [each.entry for each in direct if each.diagnosis and not each.diagnosis.is_sure]
    return len({entry.part for entry in unexplained}) > right + 1


def right_from_data(model: Model, judgements: Sequence[Judgement]) -> int:
    """How many right answers show that the student used their own numbers."""
    direct = (each for each in _reading_data(model, judgements) if not each.rests_on_error)
    return sum(each.verdict in (Verdict.CORRECT, Verdict.IMPRECISE) for each in direct)


def is_unexplained(judgement: Judgement) -> bool:
    wrong_number = judgement.verdict is Verdict.WRONG and not judgement.entry.is_exact
    return wrong_number and not (judgement.diagnosis or judgement.explained)


def reads_data(model: Model, name: str, written: Collection[str] = ()) -> bool:
    """Whether the key reaches a quantity from the student's own numbers without passing through `written`."""
    if model.quantities[name].kind in (Kind.COUNT, Kind.SETTING, Kind.FACT):
        return False
    if name in model.given:
        return True
    return any(reads_data(model, needed, written) for needed in inputs(model.method[name]) if needed not in written)


def _reading_data(model: Model, judgements: Sequence[Judgement]) -> list[Judgement]:
    numbers = [each for each in judgements if not each.entry.is_exact and each.entry.name not in model.given]
    written = {each.entry.name for each in numbers}
    return [
        each
        for each in numbers
        if each.entry.quantity.kind is not Kind.P_VALUE and reads_data(model, each.entry.name, written)
    ]
