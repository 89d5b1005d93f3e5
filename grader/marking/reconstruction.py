"""The line of working that a student most probably wrote, for their feedback."""

from collections.abc import Mapping, Sequence

import numpy as np

from grader.formula.evaluation import evaluate
from grader.formula.expression import Expression
from grader.marking.entries import Entry
from grader.marking.judgement import Judgement
from grader.marking.marks import Working
from grader.marking.workings.world import NEAR, SMALL, World
from grader.stats.distributions import Numbers
from grader.steps.problem import Problem

_UNSEEN_INPUT = 0.001
"""What an input that is not on the paper adds to a line's strangeness, so that lines without one come first."""


def line_followed(judgement: Judgement, problem: Problem) -> Working | None:
    """The right formula on the student's own numbers, for an answer that is follow-through."""
    entry = judgement.entry
    if judgement.working or not judgement.world:
        return judgement.working
    return reconstruct(entry, judgement.world, entry.name, problem.model.routes.get(entry.name, ()))


def reconstruct(entry: Entry, world: World, name: str, formulas: Sequence[Expression]) -> Working | None:
    """Of the workings that reach the entry through a formula for `name`, the one that the student would recognise."""
    lines = (line for formula in formulas if (line := _least_strange(entry, world, name, formula)))
    strangeness, working = min(lines, key=lambda line: line[0], default=(0, None))
    return working if strangeness < NEAR else None


def _least_strange(entry: Entry, world: World, name: str, formula: Expression) -> tuple[float, Working] | None:
    sample = world.sample(SMALL)
    inputs = sample.inputs_of(name, formula)
    written = {each.name: each for each in world.written}
    if any(needed in written and written[needed].is_bracket for needed in inputs):
        return None
    if name == entry.name:
        fits = np.broadcast_to(entry.hits(evaluate(formula, inputs), NEAR / 10), SMALL)
    else:
        fits = entry.hits(sample.results(entry.name, afresh=True), NEAR)
    if not fits.any():
        return None
    strangeness = np.where(fits, 0, np.inf)
    for needed, values in inputs.items():
        if np.ndim(values) < 2:
            usual = written[needed].value if needed in written else world.usual_result(needed)
            strangeness = strangeness + np.nan_to_num(np.abs(values - usual) / (abs(usual) or 1), nan=np.inf)
        strangeness += 0 if needed in written or needed in world.problem.given else _UNSEEN_INPUT
    best = int(strangeness.argmin())
    return float(strangeness[best]), Working(name, formula, _of_one_working(inputs, best))


def _of_one_working(inputs: Mapping[str, Numbers], index: int) -> dict[str, Numbers]:
    return {
        name: np.broadcast_to(values, (*np.shape(values)[:-1], SMALL))[..., index][()]
        for name, values in inputs.items()
    }
