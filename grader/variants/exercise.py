"""Exercise files: what data to draw, what to show and what to ask. They hold no arithmetic and no tolerances."""

from collections import Counter
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from grader.errors import InputError, suggest
from grader.variants.bundled import bundled_files
from grader.variants.files import read_toml, validated
from grader.variants.questions import QuestionEntry
from grader.variants.spec import MOST_ROWS

MOST_PREDICTORS = 15


class Exercise(BaseModel):
    """In a list of names, one with {j} stands for one for each predictor: `t_b{j}`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    title: str = Field(min_length=1, max_length=200)
    summary: str = ""
    based_on: str | None = None
    """A bundled exercise, whose settings this one takes unless it has its own."""
    topics: tuple[str, ...] = ("sample",)
    """Modules of `grader.steps.topics`."""
    design: str = "linear"
    """The module of `grader.variants.designs` that draws the data."""
    n: int | tuple[int, int] = 10
    """The number of observations, or a range to draw it from."""
    k: int = Field(default=1, ge=1, le=MOST_PREDICTORS)
    k_range: tuple[int, int] | None = None
    """The numbers of predictors that an assignment may set, if it may change k."""
    intercept: bool = True
    rejects: float = Field(default=0.6, ge=0, le=1)
    """The share of students whose overall test rejects."""
    story: str = ""
    """Wording. {response} and {predictors} name the variables with their symbols and units."""
    given: tuple[str, ...] = ()
    """What the problem starts from."""
    show: tuple[str, ...] = ()
    ask: tuple[str, ...] = ()
    """The parts, unless the assignment lists its own. Any that a student is given are left out."""
    pick: int | None = Field(default=None, ge=1)
    """Each student gets this many of the parts."""
    question: tuple[QuestionEntry, ...] = ()
    """Those that `ask` does not place are asked after its parts."""
    forms: dict[str, dict[str, Any]] = {}
    """Ways of setting the exercise, of which each student gets one. A form replaces any of the settings above."""
    with_own_data: dict[str, Any] = {}
    """Settings that replace the others, in every form, when the instructor supplies the data."""

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        low, high = self.n if isinstance(self.n, tuple) else (self.n, self.n)
        if not 3 <= low <= high <= MOST_ROWS:
            raise ValueError(f"n must be from 3 to {MOST_ROWS:,}, or a range such as [10, 20] with the lower end first")
        if self.k_range and not 1 <= self.k_range[0] <= self.k <= self.k_range[1] <= MOST_PREDICTORS:
            raise ValueError(f"k_range must hold k, and lie from 1 to {MOST_PREDICTORS}")
        if repeated := [name for name, times in Counter(each.id for each in self.question).items() if times > 1]:
            raise ValueError(f"two questions have the id '{repeated[0]}'. Change one")
        return self

    def in_each_form(self, *, own_data: bool = False) -> dict[str, "Exercise"]:
        """An exercise without forms has one, with no name."""
        if own_data and self.with_own_data:
            changed = {name: each.model_dump() | self.with_own_data for name, each in self.in_each_form().items()}
            return {name: validated(Exercise, settings, "'with_own_data'") for name, settings in changed.items()}
        common = self.model_dump(exclude={"forms"})
        forms = {name: validated(Exercise, common | own, f"form '{name}'") for name, own in self.forms.items()}
        return forms or {"": self}


@cache
def _bundled() -> dict[str, Traversable]:
    return bundled_files("grader.exercises")


def exercise_ids() -> list[str]:
    return list(_bundled())


def load_exercise(name: str, folder: Path = Path()) -> Exercise:
    """A bundled exercise by its id, or the instructor's own by its path from `folder`."""
    file = folder / name if is_file_name(name) else _bundled_file(name)
    content = read_toml(file)
    if is_file_name(name) and "based_on" in content:
        content = _laid_over(content, read_toml(_bundled_file(str(content["based_on"]), f"{file}: in 'based_on', ")))
    elif content.get("question") and not {"topics", "design", "given", "forms"} & content.keys():
        content["design"] = "no_data"
    return validated(Exercise, content, file)


def is_file_name(name: str) -> bool:
    return name.lower().endswith(".toml")


def _bundled_file(name: str, where: str = "") -> Traversable:
    if name not in _bundled():
        raise InputError(f"{where}there is no exercise '{name}'. {suggest(name, _bundled())}")
    return _bundled()[name]


def _laid_over(own: dict[str, Any], base: dict[str, Any]) -> dict[str, Any]:
    """The file's own settings hold in every form of the base, and its questions join those of the base."""

    def not_own(settings: dict[str, Any]) -> dict[str, Any]:
        return {key: settings[key] for key in settings if key not in own}

    forms = {name: not_own(form) for name, form in base.get("forms", {}).items()}
    questions = own.get("question", [])
    joined = [*questions, *base.get("question", [])] if isinstance(questions, list) else questions
    return base | {"forms": forms, "with_own_data": not_own(base.get("with_own_data", {}))} | own | {"question": joined}
