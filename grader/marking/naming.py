"""Which mistakes to name, once the whole paper is known and can speak for or against each diagnosis."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from grader.marking.diagnosis import ODDS_TO_NAME, Diagnosis, fit_with
from grader.marking.entries import Entry
from grader.marking.judgement import Judgement, credited
from grader.marking.marks import Remark, Verdict
from grader.marking.workings.world import World
from grader.steps.problem import Problem
from grader.steps.quantity import Mistake

_SAME_MISTAKE_AGAIN = 10


def name_mistakes(judgements: Sequence[Judgement], world: World) -> None:
    """A mistake that has cost a mark costs no more. `world` holds the paper as written."""
    right = credited(judgements)
    named: set[Mistake] = set()
    for judgement in judgements:
        _name_if_repeated(judgement, judgements)
        if judgement.verdict is Verdict.IMPRECISE and all(each.cause is not judgement.entry for each in judgements):
            continue
        for diagnosis in judgement.diagnoses:
            diagnosis.odds *= fit_with(right, diagnosis, world) if diagnosis.is_unseen else 1
            diagnosis.odds *= _SAME_MISTAKE_AGAIN if diagnosis.mistake in named else 1
        if best := _likeliest(judgement.diagnoses):
            judgement.diagnosis = best
            if judgement.verdict is Verdict.IMPRECISE:
                judgement.verdict, judgement.remark = Verdict.WRONG, None
            if best.mistake in named and judgement.entry.is_possible and not _is_by_chance(best, right, world.problem):
                judgement.verdict, judgement.remark = Verdict.FOLLOW_THROUGH, Remark.REPEATED
            if judgement.entry.part.points:
                named |= {each.mistake for each in judgement.diagnoses if each.odds >= best.odds}


def _likeliest(diagnoses: Sequence[Diagnosis]) -> Diagnosis | None:
    """The best case for the likeliest mistake, if that is sure enough to name. Its cases' odds add up."""
    odds: dict[Mistake, float] = defaultdict(float)
    for diagnosis in diagnoses:
        odds[diagnosis.mistake] += diagnosis.odds
    named = [diagnosis for diagnosis in diagnoses if odds[diagnosis.mistake] >= ODDS_TO_NAME]
    return max(named, key=lambda diagnosis: (odds[diagnosis.mistake], diagnosis.odds), default=None)


def _name_if_repeated(judgement: Judgement, judgements: Sequence[Judgement]) -> None:
    """An answer that follows from a mistake made throughout may be one of the places where it was made."""
    first = judgement.cause and next(each.diagnosis for each in judgements if each.entry is judgement.cause)
    if first and (own := tuple(site for site in first.sites if site[0] == judgement.entry.name)):
        judgement.diagnosis, judgement.remark = replace(first, entry=judgement.entry, sites=own), Remark.REPEATED


def _is_by_chance(diagnosis: Diagnosis, right: Sequence[Entry], problem: Problem) -> bool:
    """Every wrong decision looks like a reversed rule, but someone who has reversed it gets none right."""
    return diagnosis.entry.is_choice and any(
        mistake == diagnosis.mistake and problem.key.of(formula) != problem.key[entry.name]
        for entry in right
        for mistake, formula in problem.model.wrong_routes.get(entry.name, ())
    )
