"""Curved relationships: a parabola that turns within the data, an S, or a line in logarithms."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from grader.errors import InputError
from grader.stats.distributions import Numbers, t_critical
from grader.stats.least_squares import least_squares
from grader.steps.model import Shape
from grader.steps.topics.logarithms import logged
from grader.steps.topics.polynomial import degree
from grader.variants.designs._values import (
    evenly,
    one_of,
    placed,
    preferably,
    round_step,
    span,
    unexplained,
    unit_errors,
    with_figures,
)
from grader.variants.designs.linear import clear_multiple, new_value
from grader.variants.sample import Brief, Sample, column_of, story_words
from grader.variants.scenario import Predictor, Scenario, Variable

_GIVEN_FIGURES = 4


@dataclass(frozen=True)
class _Draw:
    x: Numbers
    predictor: Predictor
    response: Variable
    rejects: bool
    alpha: float
    random: Generator

    @property
    def sign(self) -> int:
        return self.predictor.direction

    @property
    def scaled(self) -> Numbers:
        """x from −1 to 1."""
        return 2 * (self.x - self.x.min()) / np.ptp(self.x) - 1

    def scattered(self, curve: Numbers) -> Numbers:
        noise = unit_errors(curve[:, None], self.random) * curve.std() * self.random.uniform(0.2, 0.4)
        return curve + noise


def _parabola(draw: _Draw) -> Numbers:
    """It follows the predictor's usual effect over most of the range, and turns before the end."""
    curve = -draw.sign * (draw.scaled - draw.random.uniform(0.25, 0.55)) ** 2
    return placed(draw.scattered(curve), draw.response, draw.random)


def _s_curve(draw: _Draw) -> Numbers:
    """With s = 1, the cube is scaled to give the t that is wanted."""
    z = draw.scaled - one_of((-1, 1), draw.random) * draw.random.uniform(0.15, 0.35)
    powers = np.column_stack([z, z**2, z**3])
    t = clear_multiple(draw.rejects, draw.random) * t_critical(draw.alpha / 2, len(z) - 4)
    cube = t / np.linalg.norm(unexplained(z**3, powers[:, :2]))
    curve = draw.sign * cube * (draw.random.uniform(3.5, 5) * z - z**3)
    return placed(curve + unit_errors(powers, draw.random), draw.response, draw.random)


def _log_x(draw: _Draw) -> Numbers:
    return placed(draw.scattered(draw.sign * np.log(draw.x)), draw.response, draw.random)


def _log_y(draw: _Draw) -> Numbers:
    return _exponentiated(draw.x, draw)


def _log_log(draw: _Draw) -> Numbers:
    return _exponentiated(np.log(draw.x), draw)


def _exponentiated(u: Numbers, draw: _Draw) -> Numbers:
    """Stretched over the range on the log scale, since a shift in the original units would spoil the line."""
    line = draw.scattered(draw.sign * u)
    low, high = np.log(draw.response.range) + np.array([1, -1]) * draw.random.uniform(0.01, 0.12, 2)
    return np.exp(np.interp(line, (line.min(), line.max()), (low, high)))


def _is_convex(predictor: Predictor) -> bool:
    return predictor.curve == ("accelerates" if predictor.effect == "rises" else "levels-off")


def _ratio(variable: Variable) -> float:
    low, high = variable.range
    return high / low if low > 0 else 0


def _suits_a_power(x: Predictor, y: Variable) -> bool:
    """A rising power levels off only if it is below 1."""
    levels_off = x.curve == "levels-off" and (x.effect == "falls" or 2 * _ratio(y) < _ratio(x))
    return levels_off and _ratio(y) > 2.5 and 3 < _ratio(x) < 15


_MODELS: dict[str, tuple[Callable[[_Draw], Numbers], Callable[[Predictor, Variable], bool]]] = {
    "quadratic": (_parabola, lambda x, y: x.curve in ("peak", "trough") and span(y) > 0.05 * span(x) ** 2),
    "cubic": (_s_curve, lambda x, y: x.curve == "levels-off" and span(y) > 0.02 * span(x) ** 3),
    "log-x": (_log_x, lambda x, _: x.curve == "levels-off" and _ratio(x) > 4),
    "log-y": (_log_y, lambda x, y: _is_convex(x) and _ratio(y) > 2.5 and 10 < span(x) < 30),
    "log-log": (_log_log, _suits_a_power),
}
"""How each model is drawn, and whether it suits a predictor and a response: believable, with no tiny coefficients."""


def samples(brief: Brief, random: Generator) -> Iterator[Sample]:
    if "polynomial" in brief.shape.topics:
        _require_enough(brief.n, brief.n, degree(brief.shape))
    respond, suits = _MODELS[_model(brief.shape)]
    casts: Sequence[tuple[Scenario, Predictor]]
    casts = [(scenario, predictor) for scenario in brief.scenarios for predictor in scenario.predictors]
    # A percentage rise in a percentage could be taken for percentage points.
    casts = preferably(casts, lambda cast: cast[1].unit != "percent")
    scenario, predictor = one_of(preferably(casts, lambda cast: suits(cast[1], cast[0].response)), random)
    words = story_words(scenario, {"x": predictor, "y": scenario.response})
    rejects = random.random() < brief.rejects
    while True:
        x = placed(evenly(brief.n, random), predictor, random)
        y = respond(_Draw(x, predictor, scenario.response, rejects, brief.alpha, random))
        columns = (column_of("x", predictor, x), column_of("y", scenario.response, y))
        yield Sample(columns, words, formula=_formula(predictor.name, scenario.response.name, x, brief.shape))


def settings(sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
    is_polynomial = "polynomial" in brief.shape.topics
    stated = _polynomial_settings(sample, degree(brief.shape)) if is_polynomial else _steps(sample, brief.shape, random)
    # The higher powers and the logarithm hardly show in the middle of the data.
    middle, candidates = sample.numbers["x"].mean(), [new_value(sample.columns[0], random) for _ in range(3)]
    return stated | {"x_new": max(candidates, key=lambda text: abs(float(text) - middle))}


def _formula(x_name: str, y_name: str, x: Numbers, shape: Shape) -> str:
    if "polynomial" in shape.topics:
        u = f"{x_name} - {_centre(x)}"
        return f"{y_name} ~ I({u})" + "".join(f" + I(({u})^{power})" for power in range(2, degree(shape) + 1))
    right, left = (f"log({name})" if log else name for name, log in zip((x_name, y_name), logged(shape), strict=True))
    return f"{left} ~ {right}"


def _centre(x: Numbers) -> str:
    step = round_step(np.ptp(x) / 5)
    return with_figures(round(x.mean() / step) * step, 12)


def _model(shape: Shape) -> str:
    if "polynomial" in shape.topics:
        return "cubic" if degree(shape) == 3 else "quadratic"
    return {(True, False): "log-x", (False, True): "log-y", (True, True): "log-log"}[logged(shape)]


def _require_enough(rows: int, distinct: int, highest: int) -> None:
    if rows <= highest + 1 or distinct <= highest:
        raise InputError(
            f"a polynomial of degree {highest} needs {highest + 2} rows and {highest + 1} different values of the "
            "predictor. Use more data, or set another 'form'."
        )


def _polynomial_settings(sample: Sample, highest: int) -> dict[str, str]:
    """A round centre, and the coefficients that software would find about it."""
    x = sample.numbers["x"]
    _require_enough(len(x), len(set(x)), highest)
    centre = _centre(x)
    fit = least_squares(np.vander(x - float(centre), highest + 1, increasing=True)[:, 1:], sample.numbers["y"])
    found = {
        f"{prefix}b{j}": value for prefix, values in (("", fit.coef), ("se_", fit.se)) for j, value in enumerate(values)
    }
    return {name: with_figures(value, _GIVEN_FIGURES) for name, value in found.items()} | {"centre": centre}


def _steps(sample: Sample, shape: Shape, random: Generator) -> dict[str, str]:
    """Rises in x that are large enough for the rule of thumb to miss clearly."""
    for column, is_logged in zip(sample.columns, logged(shape), strict=True):
        if is_logged and sample.numbers[column.role].min() <= 0:
            raise InputError(f"{column.name} has a value of zero or less, which has no logarithm. Set another 'form'.")
    return {
        "percent_step": str(one_of((50, 60, 75, 80), random)),
        "x_step": with_figures(round_step(np.ptp(sample.numbers["x"]) / 2), 1),
    }
