"""The honest workings of a problem that nobody has answered yet."""

from collections import deque

from grader.marking.policy import Policy
from grader.marking.workings.habits import habits_of, precisions_for
from grader.marking.workings.sample import Sample
from grader.steps.problem import Problem

WORKINGS = 384

_recent: deque[Sample] = deque(maxlen=8)


def honest_sample(problem: Problem, policy: Policy) -> Sample:
    """The last few are kept: a quiz takes its bands from the sample that has just shown its problem to be fair."""
    habits = habits_of(WORKINGS, precisions_for(policy))
    for sample in tuple(_recent):
        if sample.problem is problem and sample.habits is habits:
            return sample
    _recent.append(sample := Sample(problem, habits))
    return sample
