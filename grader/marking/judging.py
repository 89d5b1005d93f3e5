"""Going through a problem's answers in order, and finding the simplest account of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from grader.marking.belief import by_any_route, is_believable, is_far_likelier
from grader.marking.diagnosis import (
    ODDS_TO_NAME,
    Diagnosis,
    chance_of_slip,
    diagnose,
    fit_with,
    likeliest,
)
from grader.marking.entries import Entry
from grader.marking.marks import Miscopy, Remark, Verdict, Working
from grader.marking.policy import Policy
from grader.marking.slips import UnseenSlip
from grader.marking.workings.habits import Precision, Precisions, fixed_decimals, precisions_for
from grader.marking.workings.plain import plain_working
from grader.marking.workings.world import NEAR, SMALL, World
from grader.steps.problem import Problem
from grader.steps.quantity import Kind, Mistake

_SECOND_MISTAKE = 0.05
"""The prior odds of a new mistake against an earlier unseen slip showing again."""
_SLIPS_FITTED = 2
_USUAL, _STRAY = 0.2, 0.1
"""Shares of the workings."""
_WORTH_FOLLOWING = 0.3
_CONTRADICTED = 0.01
_CONFIRMED = 4
"""A later answer that fits a diagnosis also fits a slip of the same size in the same step, so it adds only this."""
_SAME_MISTAKE_AGAIN = 10


@dataclass(eq=False)
class Judgement:
    entry: Entry
    verdict: Verdict
    world: World | None = None
    """Where the answer is right."""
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


def judge(problem: Problem, entries: Sequence[Entry], policy: Policy, *, explain: bool = True) -> list[Judgement]:
    """Without `explain`, no unseen error is looked for and no mistake is named."""
    with np.errstate(all="ignore"):
        return _Judge(problem, entries, policy, explain).run()


def wrong_count(judgements: Sequence[Judgement]) -> int:
    return sum(each.verdict is Verdict.WRONG for each in judgements)


def surprises(judgements: Sequence[Judgement]) -> list[Judgement]:
    """The numbers that follow neither from the data nor from the answers before them."""
    numbers = (each for each in judgements if each.entry.quantity.kind is not Kind.CHOICE and not each.explained)
    return [each for each in numbers if each.verdict is Verdict.WRONG or each.cause]


class _Judge:
    def __init__(self, problem: Problem, entries: Sequence[Entry], policy: Policy, explain: bool) -> None:
        self.problem = problem
        self.entries = entries
        self.explain = explain
        self.figures = precisions_for(policy)[0].figures
        self.right: list[Entry] = []
        self.written: list[Entry] = []
        self.judgements: list[Judgement] = []
        self.slips: dict[Entry, UnseenSlip] = {}
        precisions = precisions_for(policy)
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
        self._settle_names()
        return self.judgements

    def _judge(self, entry: Entry) -> Judgement:
        key = float(self.problem.key[entry.name])
        if not entry.admissible:
            return Judgement(entry, Verdict.WRONG, remark=Remark.WIDE_BOUND, explained=True)
        if entry.is_rounding_of(key) if entry.short else entry.hits(key):
            return Judgement(entry, Verdict.CORRECT)
        acceptable = self._as_it_stands(entry) or self._with_too_few_digits(entry, key)
        if acceptable and not entry.is_nonsense:
            return acceptable
        if acceptable and not entry.is_possible:
            return Judgement(entry, Verdict.WRONG, remark=Remark.IMPOSSIBLE, explained=True)
        if self._depends_on_nonsense(entry):
            return Judgement(entry, Verdict.WRONG, remark=Remark.FROM_IMPOSSIBLE, explained=True)
        return self._explained(entry) if self.explain else Judgement(entry, Verdict.WRONG)

    def _as_it_stands(self, entry: Entry) -> Judgement | None:
        # Zeros are put back on a result that rounding has moved only where the paper shows such rounding elsewhere.
        if entry.short and not self.rounds_by_hand:
            return None
        if judgement := self._by_plain_working(entry) or self._by_any_working(entry):
            return judgement
        if fitting := [diagnosis for diagnosis in self._unseen_diagnoses() if self._shows_again(diagnosis, entry)]:
            best = max(fitting, key=lambda diagnosis: diagnosis.odds)
            self._weigh_diagnoses(best.entry, fitting)
            return Judgement(entry, Verdict.FOLLOW_THROUGH, best.world, cause=best.entry)
        return None

    def _by_plain_working(self, entry: Entry) -> Judgement | None:
        """Only where it leaves no doubt: rounding explains what is near the key, and an earlier error what is not."""
        if entry.hits(self.problem.key[entry.name], NEAR):
            return self._correct(entry) if self._plain_working(entry, self.right) else None
        working = self._plain_working(entry, self.written) if self._has_strayed else None
        if working and not self._plain_working(entry, self.right):
            return Judgement(entry, Verdict.FOLLOW_THROUGH, working=working)
        return None

    def _by_any_working(self, entry: Entry) -> Judgement | None:
        if is_believable(entry, self.clean) and not (
            self._has_strayed and is_far_likelier(entry, self.own, self.clean)
        ):
            return self._correct(entry)
        if self._has_strayed and (
            (working := self._plain_working(entry, self.written)) or is_believable(entry, self.own)
        ):
            return Judgement(entry, Verdict.FOLLOW_THROUGH, self.own, working=working)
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
        is_given = diagnosis.world.support(entry) > _least_support(entry)
        return is_given and fit_with(self._credited(), diagnosis, self.own) > 0

    def _weigh_diagnoses(self, cause: Entry, fitting: Sequence[Diagnosis]) -> None:
        """The error behind `cause` has shown again, in an answer that only these of its diagnoses account for."""
        for diagnosis in next(each for each in self.judgements if each.entry is cause).diagnoses:
            diagnosis.odds *= _CONFIRMED if diagnosis in fitting else _CONTRADICTED

    def _with_too_few_digits(self, entry: Entry, key: float) -> Judgement | None:
        # Few digits span so much that some rare working would give almost any of them.
        least_support = 0 if self.coarse and (entry.figures > 1 or entry.decimals > 1) else _USUAL
        after_error = wrong_count(self.judgements) > 0
        as_typed = entry.coarsely(truncated=self.coarse is not None) if entry.coarse_place else entry
        if entry.coarse_place:
            if as_typed.hits(key) or self.clean.support(as_typed) > least_support:
                return Judgement(entry, Verdict.IMPRECISE, remark=Remark.TOO_FEW_DIGITS)
            worlds = (self.own, *(diagnosis.world for diagnosis in self._unseen_diagnoses()))
            if any(world.support(as_typed) > least_support for world in worlds):
                return Judgement(entry, Verdict.IMPRECISE, remark=Remark.TOO_FEW_DIGITS, rests_on_error=after_error)
        if self.coarse and any(each.support(as_typed) > least_support for each in by_any_route(entry, self.coarse)):
            return Judgement(entry, Verdict.IMPRECISE, remark=Remark.COARSE_WORKING, rests_on_error=after_error)
        return None

    def _explained(self, entry: Entry) -> Judgement:
        expected = self.own.usual_result(entry.name)
        as_typed = entry.coarsely(truncated=False) if entry.coarse_place and self.coarse else entry
        # One figure matches too many formulas to name any, unless it is all that a table or a p-value has.
        is_telling = entry.figures > 1 or entry.quantity.kind in (Kind.CRITICAL, Kind.P_VALUE)
        diagnoses = diagnose(as_typed, self._likeliest_world(), expected) if is_telling else []
        for diagnosis in diagnoses:
            diagnosis.entry = entry
        named_odds = max((diagnosis.odds for diagnosis in diagnoses), default=0)
        for slip in self._unseen_slips() if entry.value or not entry.is_nonsense else ():
            support = slip.support(as_typed, self._credited())
            if support > max(_least_support(entry), _SECOND_MISTAKE * named_odds * chance_of_slip(as_typed, expected)):
                self._weigh_diagnoses(slip.entry, ())
                if not entry.is_possible:
                    return Judgement(entry, Verdict.WRONG, remark=Remark.IMPOSSIBLE, explained=True)
                return Judgement(entry, Verdict.FOLLOW_THROUGH, cause=slip.entry)
        return Judgement(entry, Verdict.WRONG, None, None if entry.is_possible else Remark.IMPOSSIBLE, diagnoses)

    def _credited(self) -> list[Entry]:
        """Answers that are right with no unseen error supposed."""
        credit = (Verdict.CORRECT, Verdict.FOLLOW_THROUGH)
        return [each.entry for each in self.judgements if each.verdict in credit and not each.cause]

    def _unseen_diagnoses(self) -> list[Diagnosis]:
        """Those that may show again."""
        diagnoses = (diagnosis for each in self.judgements for diagnosis in each.diagnoses)
        return [diagnosis for diagnosis in diagnoses if diagnosis.is_unseen and diagnosis.odds >= _WORTH_FOLLOWING]

    def _likeliest_world(self) -> World:
        likely = [diagnosis for diagnosis in self._unseen_diagnoses() if diagnosis.odds >= ODDS_TO_NAME]
        likely = [diagnosis for diagnosis in likely if fit_with(self._credited(), diagnosis, self.own) > 0]
        return max(likely, key=lambda diagnosis: diagnosis.odds).world if likely else self.own

    def _unseen_slips(self) -> list[UnseenSlip]:
        wrong = [each.entry for each in self.judgements if each.verdict is Verdict.WRONG and not each.explained]
        for entry in [entry for entry in wrong if entry.quantity.kind is not Kind.CHOICE and not entry.is_nonsense][
            :_SLIPS_FITTED
        ]:
            if entry not in self.slips:
                self.slips[entry] = UnseenSlip(entry, self.own)
        return list(self.slips.values())

    def _depends_on_nonsense(self, entry: Entry) -> bool:
        nonsense = any(each.is_nonsense for each in self.written)
        return nonsense and np.isnan(self.own.sample(SMALL).results(entry.name)).mean() > 0.5

    def _settle_names(self) -> None:
        """Only now is the whole paper known, to speak for or against each diagnosis."""
        credited = self._credited()
        named: set[Mistake] = set()
        for judgement in self.judgements:
            self._name_if_repeated(judgement)
            for diagnosis in judgement.diagnoses:
                diagnosis.odds *= fit_with(credited, diagnosis, self.own) if diagnosis.is_unseen else 1
                diagnosis.odds *= _SAME_MISTAKE_AGAIN if diagnosis.mistake in named else 1
            if best := likeliest(judgement.diagnoses):
                judgement.diagnosis = best
                if best.mistake in named and judgement.entry.is_possible and not self._is_by_chance(best, credited):
                    judgement.verdict, judgement.remark = Verdict.FOLLOW_THROUGH, Remark.REPEATED
                if judgement.entry.part.points:
                    named |= {each.mistake for each in judgement.diagnoses if each.odds >= best.odds}

    def _name_if_repeated(self, judgement: Judgement) -> None:
        """An answer that follows from a mistake made throughout may be one of the places where it was made."""
        first = next((each.diagnosis for each in self.judgements if each.entry is judgement.cause), None)
        if first and (own := tuple(site for site in first.sites if site[0] == judgement.entry.name)):
            judgement.diagnosis, judgement.remark = replace(first, entry=judgement.entry, sites=own), Remark.REPEATED

    def _is_by_chance(self, diagnosis: Diagnosis, credited: Sequence[Entry]) -> bool:
        """Every wrong decision looks like a reversed rule, but someone who has reversed it gets none right."""
        return diagnosis.entry.quantity.kind is Kind.CHOICE and any(
            mistake == diagnosis.mistake and self.problem.key.of(formula) != self.problem.key[entry.name]
            for entry in credited
            for mistake, formula in self.problem.model.wrong_routes.get(entry.name, ())
        )


def _least_support(entry: Entry) -> float:
    """For an unseen error to explain it. A choice has so few values that a stray working is no evidence."""
    return _STRAY if entry.quantity.kind is Kind.CHOICE else 0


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
