"""Choices that are settled by matching: with a set of chosen options, or with a value."""

import math

import numpy as np

from grader.formula.functions._function import Function, each_distinct, listed
from grader.formula.functions.choices import smallest, unpacked
from grader.stats.distributions import Numbers


def _first_chosen(chosen: float, *options: float) -> float:
    if math.isnan(chosen):
        return chosen
    return next((at for at, option in enumerate(options) if option in unpacked(chosen)), len(options))


def _nearest(value: Numbers, *candidates: Numbers) -> Numbers:
    return smallest(*(np.abs(candidate - value) for candidate in candidates))


FUNCTIONS = {
    # The place of the first of these options that is among the chosen, or the place after the last if none is.
    "first_chosen": Function(each_distinct(_first_chosen), listed),
    # The place of the candidate that is nearest to the value. It is judged by eye, so a solution shows no comparison.
    "nearest": Function(_nearest, listed),
}
