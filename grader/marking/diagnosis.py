"""Which catalogued mistakes would give a wrong answer, and how much likelier each is than a slip."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from grader.marking.entries import Entry
from grader.marking.suspects import Site, Suspect, suspects_in
from grader.marking.workings.sample import Errors
from grader.marking.workings.world import LARGE, NEAR, SMALL, World
from grader.steps.digits import magnitude
from grader.steps.model import Model
from grader.steps.quantity import Kind, Mistake

ODDS_TO_NAME = 4.0
"""A mistake is named only if it is this much likelier than a slip that happened to give the same digits."""
_BEYOND_COINCIDENCE = 100
_OWN_PRIOR, _UNSEEN_PRIORS = 0.5, 3.0
"""Mistakes in earlier steps share theirs, since each is one more chance of a coincidence."""
_OFF_THE_USUAL_WAY = 0.5
_FEWEST_WORKINGS_EACH = 24
_SLIP_SIZES = ((0.25, 0.05), (0.25, 0.3), (0.5, 2.5))
"""Shares of slips, and the typical logarithm of the factor by which they miss: most are near, and some are wild."""
_SLIPS_THAT_FLIP_SIGN = 0.3
_CHANCE_AMONG_COUNTS, _CHANCE_AMONG_BRACKETS = 0.05, 0.2


@dataclass(eq=False)
class Diagnosis:
    entry: Entry
    mistake: Mistake
    sites: tuple[Site, ...]
    world: World
    odds: float

    @property
    def is_sure(self) -> bool:
        return self.odds >= _BEYOND_COINCIDENCE

    @property
    def is_unseen(self) -> bool:
        """Then it may show again in later answers, by ways that do not pass through this one."""
        return any(name != self.entry.name for name, _ in self.sites)


def diagnose(entry: Entry, world: World, expected: float) -> list[Diagnosis]:
    """`expected` is what the student should have had, from their own earlier answers."""
    model = world.problem.model
    suspects = suspects_in(model, world.unseen_steps(entry.name), frozenset(each.name for each in world.written))
    diagnoses: list[Diagnosis] = []
    for routed in world.by_any_route(entry) if suspects else ():
        for mistake, sites in _screened(suspects, entry, routed):
            errors = Errors([(name, formula, True) for name, formula in sites])
            supposed = world.supposing(errors)
            if support := (supposed if routed is world else routed.supposing(errors)).support(entry):
                prior = _prior(sites, entry, model, len(suspects)) * (1 if routed is world else _OFF_THE_USUAL_WAY)
                odds = prior * support / chance_of_slip(entry, expected)
                diagnoses.append(Diagnosis(entry, mistake, sites, supposed, odds))
        if diagnoses:
            break
    return diagnoses


def _prior(sites: Sequence[Site], entry: Entry, model: Model, suspects: int) -> float:
    nearest, _ = sites[-1]
    if nearest == entry.name:
        return _OWN_PRIOR / len(sites)
    is_usual = nearest in model.leading_to[entry.name]
    return min(_UNSEEN_PRIORS / suspects, 0.8 * _OWN_PRIOR) * (1 if is_usual else _OFF_THE_USUAL_WAY)


def chance_of_slip(entry: Entry, expected: float) -> float:
    """The chance that a slip which should have been `expected` lands on this answer."""
    if not entry.place:
        return _CHANCE_AMONG_COUNTS if entry.is_exact else _CHANCE_AMONG_BRACKETS
    size = max(abs(entry.value), entry.place)
    if not (expected and math.isfinite(expected)):
        return 0.01
    miss = abs(math.log(size) - math.log(abs(expected)))
    density = sum(share / (2 * scale) * math.exp(-miss / scale) for share, scale in _SLIP_SIZES)
    flipped, width = entry.value * expected < 0, entry.high - entry.low
    # Slips among short numbers give short numbers, so one figure is no sign of a match to three.
    if entry.figures == 1 and not entry.hits(-expected) and entry.quantity.kind not in (Kind.CRITICAL, Kind.P_VALUE):
        width = max(width, 10.0 ** magnitude(size) / 2)
    return max(density * width / size * (_SLIPS_THAT_FLIP_SIGN if flipped else 1), 1e-12)


def fit_with(credited: Sequence[Entry], diagnosis: Diagnosis, unsuspected: World) -> float:
    """How much less likely the answers that are right as they stand become if the diagnosis is true."""
    supposed, actual = diagnosis.world.sample(SMALL), unsuspected.sample(SMALL)
    names = {name for name, _ in diagnosis.sites} - {diagnosis.entry.name}
    fit = 1.0
    for entry in credited:
        if names & supposed.plan.slot(entry.name).upstream:
            with_mistake, without = (
                np.count_nonzero(entry.hits(sample.results(entry.name, afresh=True), NEAR / 2))
                for sample in (supposed, actual)
            )
            fit *= min(with_mistake / without, 1) if without else 1
    return fit


def _screened(suspects: Sequence[Suspect], entry: Entry, world: World) -> list[Suspect]:
    """Tries every suspect at once, each in its own share of one sample, and keeps those that come near."""
    size = SMALL if len(suspects) * _FEWEST_WORKINGS_EACH <= SMALL else LARGE
    whose = np.arange(size) % len(suspects)
    users: dict[Site, list[int]] = defaultdict(list)
    for index, (_, sites) in enumerate(suspects):
        for site in sites:
            users[site].append(index)
    errors = Errors(
        [(*site, np.bincount(indices, minlength=len(suspects))[whose] > 0) for site, indices in users.items()]
    )
    results = world.supposing(errors).sample(size).results(entry.name)
    # Workings that bypass the mistake give what they gave without it, and say nothing for it.
    changed = ~np.isclose(results, world.sample(size).results(entry.name), rtol=1e-9, atol=0)
    near = entry.hits(results, NEAR if entry.quantity.kind is not Kind.P_VALUE else 3 * NEAR)
    return [suspects[index] for index in np.unique(whose[changed & near])]
