"""The variables of a problem, and the direction in which each moves with the response."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from grader.stats.distributions import Numbers
from grader.variants.designs.linear import cast_story
from grader.variants.sample import Brief, story_words
from grader.variants.scenario import Variable


@dataclass(frozen=True)
class Story:
    """Arrays run over the predictors and then the response."""

    words: Mapping[str, str]
    variables: Sequence[Variable]
    signs: Numbers
    """The direction in which each variable plausibly moves with the response."""


def draw_story(brief: Brief, random: Generator) -> Story:
    scenario, drawn = cast_story(brief, random)
    roles = [*map(brief.shape.x, brief.shape.slopes), "y"]
    variables = [*drawn, scenario.response]
    signs = np.array([*(each.direction for each in drawn), 1])
    return Story(story_words(scenario, dict(zip(roles, variables, strict=True))), variables, signs)
