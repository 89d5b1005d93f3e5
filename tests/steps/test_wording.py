from dataclasses import replace

import pytest

from grader.formula.plain import plain
from grader.steps.wording import say
from tests.problems import drawn


def with_own(alpha, x):
    problem = drawn("simple-regression")
    return replace(problem, given={**problem.given, "alpha": alpha}, words={**problem.words, "x": x})


@pytest.mark.parametrize(
    ("wording", "first", "second"),
    [
        ("[b1] of {x}", "b₁ of rain", "b₁ of [b0] $5"),
        ("at [=alpha].", "at 0.05.", "at 0.1."),
        ("$[alpha] = [=alpha]$", "α = 0.05", "α = 0.1"),
        (r"\$1 \[=alpha] $x^2$", "$1 [=alpha] x²", "$1 [=alpha] x²"),
    ],
)
def test_students_of_one_model_each_get_their_own_words_and_values(wording, first, second):
    problems = with_own("0.05", "rain"), with_own("0.1", "[b0] $5")
    assert problems[0].model is problems[1].model
    assert [plain(say(wording, problem)) for problem in problems] == [first, second]
