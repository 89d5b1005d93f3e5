"""Scenarios: the story, variables, units and plausible ranges that drawn data is dressed in."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Curve = Literal["peak", "trough", "levels-off", "accelerates"]
_LARGEST = 10**9


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Variable(_Strict):
    name: str = Field(pattern=r"^[^\W\d]\w*$")
    """The column's heading, usable in a model formula."""
    label: str
    """As it reads in mid-sentence, with no article: "selling price"."""
    unit: str
    """As it reads after "in": "thousands of dollars"."""
    amount: str
    """How a number of them is written, with {} for the number: "${} thousand", "{} years"."""
    one: str
    """A step of one unit: "one year", "$1,000"."""
    range: tuple[float, float]
    """Drawn values stay between these."""
    decimals: int = Field(default=0, ge=0, le=4)

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        low, high = self.range
        if (high - low) * 10**self.decimals < 8:
            raise ValueError("the range must run from low to high and hold at least 9 values; widen it or add decimals")
        if max(-low, high) > _LARGEST:
            raise ValueError(f"the range must lie within ±{_LARGEST:,}; use a larger unit")
        if self.amount.count("{}") != 1:
            raise ValueError("'amount' needs one {} where the number goes")
        return self


class Predictor(Variable):
    effect: Literal["rises", "falls"]
    """What the response plausibly does as this predictor grows."""
    curve: Curve | None = None
    """A bend that would be believable in this predictor's effect."""

    @property
    def direction(self) -> int:
        return 1 if self.effect == "rises" else -1


class Group(_Strict):
    name: str = Field(pattern=r"^[^\W\d]\w*$")
    label: str
    levels: tuple[str, ...] = Field(min_length=2, max_length=6)


class Scenario(_Strict):
    field: str = ""
    setting: str
    """Who looks at what, and why. It names no predictor, sample size or result, since those are drawn."""
    subject: str
    subjects: str
    in_time_order: bool = False
    """The subjects are successive periods, so that autocorrelation makes sense."""
    zero_at_zero: bool = False
    """The response must be zero when the first predictor is, so that a line through the origin makes sense."""
    lurking: str | None = None
    """A third variable that could drive both the first predictor and the response."""
    response: Variable
    predictors: tuple[Predictor, ...] = Field(min_length=1)
    group: Group | None = None

    @model_validator(mode="after")
    def _has_distinct_names(self) -> Self:
        names = [each.name for each in (self.response, *self.predictors)] + ([self.group.name] if self.group else [])
        if repeated := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two variables have the name '{repeated[0]}'. Change one")
        return self
