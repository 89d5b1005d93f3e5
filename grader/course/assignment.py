"""An assignment's settings, as the instructor wrote them and as a release keeps them."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel, ConfigDict, Field

from grader.course.rules import GradingRules
from grader.documents.model import Paper
from grader.marking.policy import Policy
from grader.steps.problem import Problem
from grader.variants.spec import ProblemSpec, as_tuple


class Assignment(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    title: str = Field(default="Regression assignment", min_length=1, max_length=200)
    instructions: str = Field(default="", max_length=5000)
    paper: Paper = "A4"
    decimal_comma: bool = False
    marking: Policy = Policy()
    grading: GradingRules = GradingRules()
    notation: str | None = None
    wording: str | tuple[str, ...] = ()
    symbols: dict[str, str] = {}
    problem: tuple[ProblemSpec, ...]

    def worded(self, spec: ProblemSpec) -> ProblemSpec:
        """A problem with the assignment's notation, wording and symbols under its own."""
        update = {
            "notation": spec.notation or self.notation,
            "wording": (*as_tuple(self.wording), *as_tuple(spec.wording)),
            "symbols": self.symbols | spec.symbols,
            "pool": tuple(map(self.worded, spec.pool)),
        }
        return spec.model_copy(update=update)

    def weighted(self, problems: Sequence[Problem]) -> tuple[Problem, ...]:
        """The same problems, with this assignment's points."""
        return tuple(map(_weighted, problems, self.problem))


def _weighted(problem: Problem, spec: ProblemSpec) -> Problem:
    points_of = spec.choices[problem.pool_index].points_of
    if all(part.points == points_of(part.quantity) for part in problem.parts):
        return problem  # It keeps what it has already worked out.
    return replace(problem, parts=tuple(replace(part, points=points_of(part.quantity)) for part in problem.parts))
