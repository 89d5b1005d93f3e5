"""Going through a problem's answers in order, and finding the simplest account of each."""

from collections.abc import Sequence

import numpy as np

from grader.marking.belief import is_believable, is_common, is_far_likelier
from grader.marking.diagnosis import ODDS_TO_NAME, Diagnosis, chance_of_slip, diagnose, fit_with
from grader.marking.entries import Entry
from grader.marking.judgement import Judgement, credited, wrong_count
from grader.marking.marks import Remark, Verdict, Working
from grader.marking.naming import name_mistakes
from grader.marking.policy import Policy
from grader.marking.slips import UnseenSlip
from grader.marking.workings.habits import Precision, Precisions, fixed_decimals, precisions_for
from grader.marking.workings.plain import plain_working
from grader.marking.workings.world import NEAR, SMALL, World
from grader.steps.problem import Problem
from grader.steps.quantity import Kind

_SECOND_MISTAKE = 0.05
"""The prior odds of a new mistake against an earlier unseen slip showing again."""
_SLIPS_FITTED = 2
_USUAL, _STRAY = 0.2, 0.1
"""Shares of the workings."""
_WORTH_FOLLOWING = 0.3
_CONTRADICTED = 0.01
_CONFIRMED = 4
"""A later answer that fits a diagnosis also fits a slip of the same size in the same step, so it adds only this."""


def judge(problem: Problem, entries: Sequence[Entry], policy: Policy, *, explain: bool = True) -> list[Judgement]:
    """Without `explain`, no unseen error is looked for and no mistake is named."""
    with np.errstate(all="ignore"):
        return _Judge(problem, entries, policy, explain).run()


class _Judge:
    def __init__(self, problem: Problem, entries: Sequence[Entry], policy: Policy, explain: bool) -> None:
        self.problem = problem
        self.entries = entries
        self.explain = explain
        self.right: list[Entry] = []
        self.written: list[Entry] = []
        self.judgements: list[Judgement] = []
        self.slips: dict[Entry, UnseenSlip] = {}
        precisions = precisions_for(policy)
        self.figures = min(each.figures for each in precisions)
        self.clean = World(problem, precisions, self.right)
        self.own = World(problem, precisions, self.written, base=self.clean)
        coarse = () if policy.tolerance else _coarse_habit(problem, entries, policy)
        self.coarse = World(problem, coarse, self.written) if coarse else None
        self.rounds_by_hand = any(
            not (entry.coarse_place or entry.is_exact or entry.hits(problem.key[entry.name])) for entry in entries
        )

    def run(self) -> list[Judgement]:
        for entry in self.entries:
            judgement = self._judge(entry)
            self.judgements.append(judgement)
            self.written.append(entry)
            if judgement.verdict is Verdict.CORRECT:
                self.right.append(entry)
        name_mistakes(self.judgements, self.own)
        return self.judgements

    def _judge(self, entry: Entry) -> Judgement:
        key = float(self.problem.key[entry.name])
        if not entry.admissible:
            return Judgement(entry, Verdict.WRONG, remark=Remark.WIDE_BOUND, explained=True)
        if entry.is_rounding_of(key) if entry.short else entry.hits(key):
            return Judgement(entry, Verdict.CORRECT)
        acceptable = self._as_it_stands(entry) or self._with_too_few_digits(entry, key)
        # A zero is earned only where the student's own numbers give exactly that, or their coarse working does.
        may_be_zero = acceptable and (acceptable.working or acceptable.remark is Remark.COARSE_WORKING)
        if acceptable and entry.is_possible and (may_be_zero or not entry.is_nonsense):
            return self._with_suspicions(acceptable)
        if acceptable and not entry.is_possible:
            return Judgement(entry, Verdict.WRONG, remark=Remark.IMPOSSIBLE, explained=True)
        if self._depends_on_nonsense(entry):
            return Judgement(entry, Verdict.WRONG, remark=Remark.FROM_IMPOSSIBLE, explained=True)
        return self._explained(entry) if self.explain else Judgement(entry, Verdict.WRONG)

    def _as_it_stands(self, entry: Entry) -> Judgement | None:
        # Zeros are put back on a result that rounding has moved only where the paper shows such rounding elsewhere.
        if entry.short and not self.rounds_by_hand:
            return self._exactly_following(entry) if self._has_strayed else None
        if judgement := self._by_plain_working(entry) or self._by_any_working(entry):
            return judgement
        if fitting := [diagnosis for diagnosis in self._unseen_diagnoses() if self._shows_again(diagnosis, entry)]:
            best = max(fitting, key=lambda diagnosis: diagnosis.odds)
            self._weigh_diagnoses(best.entry, fitting)
            return Judgement(entry, Verdict.FOLLOW_THROUGH, best.world, cause=best.entry)
        return None

    def _exactly_following(self, entry: Entry) -> Judgement | None:
        """A result that ends early, as whole numbers give, is not short of figures."""
        if working := self._plain_working(entry, self.written):
            return Judgement(entry, Verdict.FOLLOW_THROUGH, working=working)
        for world, cause in ((self.own, None), *((each.world, each.entry) for each in self._unseen_diagnoses())):
            if entry.is_rounding_of(world.usual_result(entry.name)):
                return Judgement(entry, Verdict.FOLLOW_THROUGH, world, cause=cause)
        return None

    def _by_plain_working(self, entry: Entry) -> Judgement | None:
        if entry.short:
            return None
        if self._plain_working(entry, self.right):
            return self._correct(entry)
        if not (self._has_strayed and (working := self._plain_working(entry, self.written))):
            return None
        # An error may change so little that rounding would commonly give the same.
        if entry.hits(self.problem.key[entry.name], NEAR) and is_common(entry, self.clean):
            return self._correct(entry)
        return Judgement(entry, Verdict.FOLLOW_THROUGH, working=working)

    def _by_any_working(self, entry: Entry) -> Judgement | None:
        strayed = self._has_strayed
        if is_believable(entry, self.clean) and not (strayed and is_far_likelier(entry, self.own, self.clean)):
            return self._correct(entry)
        if strayed and (self.own.support(entry) > _STRAY if entry.is_choice else is_believable(entry, self.own)):
            return Judgement(entry, Verdict.FOLLOW_THROUGH, self.own)
        return None

    def _plain_working(self, entry: Entry, earlier: Sequence[Entry]) -> Working | None:
        return plain_working(entry, self.problem, earlier, self.figures)

    def _correct(self, entry: Entry) -> Judgement:
        is_rounded = not entry.is_exact and entry.quantity.kind is not Kind.CRITICAL
        return Judgement(entry, Verdict.CORRECT, remark=Remark.DRIFT if is_rounded else None)

    @property
    def _has_strayed(self) -> bool:
        return len(self.written) > len(self.right)

    def _shows_again(self, diagnosis: Diagnosis, entry: Entry) -> bool:
        is_given = any(each.support(entry) > _least_support(entry) for each in diagnosis.world.by_any_route(entry))
        return is_given and fit_with(credited(self.judgements), diagnosis, self.own) > 0

    def _weigh_diagnoses(self, cause: Entry, fitting: Sequence[Diagnosis]) -> None:
        """The error behind `cause` has shown again, in an answer that only these of its diagnoses account for."""
        mistakes = {diagnosis.mistake for diagnosis in fitting}
        for diagnosis in next(each for each in self.judgements if each.entry is cause).diagnoses:
            if diagnosis in fitting:
                diagnosis.odds *= _CONFIRMED
            elif diagnosis.mistake not in mistakes:
                diagnosis.odds *= _CONTRADICTED

    def _with_too_few_digits(self, entry: Entry, key: float) -> Judgement | None:
        # Few digits span so much that some rare working would give almost any of them.
        least_support = _least_support(entry) if self.coarse and (entry.figures > 1 or entry.decimals > 1) else _USUAL
        after_error = wrong_count(self.judgements) > 0
        as_typed = entry.coarsely(truncated=self.coarse is not None) if entry.coarse_place else entry
        if entry.coarse_place:
            if as_typed.hits(key) or self.clean.support(as_typed) > least_support:
                return Judgement(entry, Verdict.IMPRECISE, remark=Remark.TOO_FEW_DIGITS)
            worlds = (self.own, *(diagnosis.world for diagnosis in self._unseen_diagnoses()))
            if any(world.support(as_typed) > least_support for world in worlds):
                return Judgement(entry, Verdict.IMPRECISE, remark=Remark.TOO_FEW_DIGITS, rests_on_error=after_error)
        if self.coarse and any(each.support(as_typed) > least_support for each in self.coarse.by_any_route(entry)):
            return Judgement(entry, Verdict.IMPRECISE, remark=Remark.COARSE_WORKING, rests_on_error=after_error)
        return None

    def _with_suspicions(self, judgement: Judgement) -> Judgement:
        """Coarse working scatters so widely that it may reach what a mistake gives. Only a later answer can tell."""
        entry, is_first = judgement.entry, all(each.verdict is not Verdict.IMPRECISE for each in self.judgements)
        if self.explain and is_first and judgement.remark is Remark.COARSE_WORKING and not entry.coarse_place:
            judgement.diagnoses = diagnose(entry, self._likeliest_world(), self.own.usual_result(entry.name))
        return judgement

    def _explained(self, entry: Entry) -> Judgement:
        expected = self.own.usual_result(entry.name)
        as_typed = entry.coarsely(truncated=False) if entry.coarse_place and self.coarse else entry
        diagnoses = diagnose(as_typed, self._likeliest_world(), expected)
        for diagnosis in diagnoses:
            diagnosis.entry = entry
        named_odds = max((diagnosis.odds for diagnosis in diagnoses), default=0)
        for slip in self._unseen_slips(entry):
            support = slip.support(as_typed, credited(self.judgements))
            if support > max(_least_support(entry), _SECOND_MISTAKE * named_odds * chance_of_slip(as_typed, expected)):
                self._weigh_diagnoses(slip.entry, ())
                if not entry.is_possible:
                    return Judgement(entry, Verdict.WRONG, remark=Remark.IMPOSSIBLE, explained=True)
                return Judgement(entry, Verdict.FOLLOW_THROUGH, cause=slip.entry)
        return Judgement(entry, Verdict.WRONG, None, None if entry.is_possible else Remark.IMPOSSIBLE, diagnoses)

    def _unseen_diagnoses(self) -> list[Diagnosis]:
        """Those that may show again."""
        diagnoses = (diagnosis for each in self.judgements for diagnosis in each.diagnoses)
        return [diagnosis for diagnosis in diagnoses if diagnosis.is_unseen and diagnosis.odds >= _WORTH_FOLLOWING]

    def _likeliest_world(self) -> World:
        likely = [diagnosis for diagnosis in self._unseen_diagnoses() if diagnosis.odds >= ODDS_TO_NAME]
        likely = [diagnosis for diagnosis in likely if fit_with(credited(self.judgements), diagnosis, self.own) > 0]
        return max(likely, key=lambda diagnosis: diagnosis.odds).world if likely else self.own

    def _unseen_slips(self, later: Entry) -> list[UnseenSlip]:
        """Those that may show in a later answer. Some slip fits any choice, so there a sure diagnosis comes first."""
        if later.is_nonsense and not later.value:
            return []
        wrong = [each for each in self.judgements if each.verdict is Verdict.WRONG and not each.explained]
        numbers = [each for each in wrong if not (each.entry.is_choice or each.entry.is_nonsense)][:_SLIPS_FITTED]
        if later.is_choice:
            numbers = [each for each in numbers if not any(diagnosis.is_sure for diagnosis in each.diagnoses)]
        for each in numbers:
            if each.entry not in self.slips:
                self.slips[each.entry] = UnseenSlip(each.entry, self.own)
        return [self.slips[each.entry] for each in numbers]

    def _depends_on_nonsense(self, entry: Entry) -> bool:
        nonsense = any(each.is_nonsense for each in self.written)
        return nonsense and np.isnan(self.own.sample(SMALL).results(entry.name)).mean() > 0.5


def _least_support(entry: Entry) -> float:
    """For something unseen to explain it. A choice has so few values that a stray working is no evidence."""
    return _STRAY if entry.is_choice else 0


def _coarse_habit(problem: Problem, entries: Sequence[Entry], policy: Policy) -> Precisions:
    """The too-short precision that all of a paper's results are written to, if there is one."""
    numbers = [entry for entry in entries if entry.quantity.kind in (Kind.NUMBER, Kind.PROPORTION)]
    results = [entry for entry in numbers if entry.name not in problem.given and abs(entry.value) >= 0.01]
    if not results or len(entries) < 2:
        return ()
    if all(entry.coarse_place for entry in results) and len({entry.decimals for entry in results}) > 1:
        return (Precision(policy.figures - 1), *fixed_decimals(2))
    decimals = max(2, *(entry.decimals for entry in results))
    to_fixed_decimals = sum(entry.decimals == decimals for entry in results) * 2 > len(results)
    return fixed_decimals(decimals) if decimals <= policy.figures and to_fixed_decimals else ()
