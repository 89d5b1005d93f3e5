"""The steps that the topics declare, worked on an analysis."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from grader.documents.commas import Verbatim
from grader.documents.model import Block, Heading, Paragraph, Working
from grader.documents.pages.exhibits import exhibit_block
from grader.formula.maths import Prose
from grader.jobs.analysis import Analysis
from grader.jobs.report.phrases import joined, level, number
from grader.stats.distributions import Numbers
from grader.steps.digits import shown
from grader.steps.model import Shape
from grader.steps.problem import Column, Problem
from grader.steps.quantity import Kind
from grader.steps.solution import answer_line, work_step
from grader.steps.topics.prediction import new_x
from grader.steps.wording import in_symbols, symbol
from grader.variants.sample import plain_words

MOST_SLOPES_WORKED = 5
_MOST_ROWS_IN_SUMS = 30
_MOST_CHARACTERS_IN_SUMS = 9
"""The squares of longer numbers have more digits than a calculator shows."""
_LARGEST_EXACT_TOTAL = 1e15
"""The last digits of a greater sum would be noise."""

_VARIANCE = ("anova", "fit", "f_test")
_LINE = ("sample", "sums", "line", "correlation", "anova", "fit", "standard_errors", "t_tests", "f_test")
_THROUGH_ORIGIN = ("sample", "sums", "through_origin", *_VARIANCE, "t_tests")


@dataclass(frozen=True)
class _Fitted(Problem):
    """Its values come from the fit with all their digits, where a student's come from the printed sheet."""

    known: Mapping[str, Numbers] = field(default_factory=dict)

    @cached_property
    def values(self) -> Mapping[str, Numbers]:
        return self.known


class Worked:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._problem = problem = _problem(analysis)
        self._said: set[Prose] = set()
        # Each step starts from the fit's own values, so that a shortcut's loss of digits goes no further.
        exact = {name: np.float64(value) for name, value in _results(analysis).items()}
        problem.key.update({name: value for name, value in exact.items() if name in problem.model.method})

    def fitting(self) -> Iterator[Block]:
        fit = self._analysis.fit
        yield Heading("Worked steps")
        yield Paragraph(self._legend())
        if fit.k == 1:
            yield Heading("The line", 2)
            if self._problem.columns:
                yield from self.exhibit("sums")
            if fit.intercept:
                totals = ("sum_x", "sum_y", "sum_xx", "sum_yy", "sum_xy")
                yield from self.steps(*totals * (not self._problem.columns), "mean_x", "mean_y")
                yield from self.steps("ss_xx", "ss_yy", "ss_xy", "b1", "b0", "r")
            else:
                yield from self.steps("sum_xx", "sum_xy", "b1")
        yield Heading("Analysis of variance", 2)
        if "ss_total" in self._problem.values:
            yield Paragraph(
                f"The least-squares fit gives the total sum of squares, SST = {number(fit.ss_total)}, and the part of "
                f"it that the model explains, SSR = {number(fit.ss_regression)}."
            )
        yield from self.steps("ss_total", "ss_regression", "ss_residual", "df_residual")
        yield from self.steps("ms_regression", "ms_residual", "s", "r2", "adj_r2")

    def steps(self, *names: str) -> Iterator[Working]:
        """Those that this model has, and whose value is defined."""
        problem = self._problem
        for name in filter(problem.model.method.__contains__, names):
            value, kind = float(problem.key[name]), problem.model.quantities[name].kind
            if not math.isfinite(value) or (kind is Kind.P_VALUE and not value):
                continue
            if kind is Kind.TOTAL and abs(value) >= _LARGEST_EXACT_TOTAL:
                continue
            step, route = work_step(name, problem), problem.model.method[name]
            lines, why = step.lines, () if step.why in self._said else step.why
            self._said.add(step.why)
            if kind is not Kind.CHOICE and shown(float(problem.key.of(route)), kind) != shown(value, kind):
                left, result = answer_line(name, problem)
                lines = ((left, in_symbols(route, problem), result),)
            yield Working("", step.title, lines, step.chosen, why if value or kind is Kind.CHOICE else ())

    def exhibit(self, name: str) -> Iterator[Block]:
        if block := exhibit_block(self._problem.model.exhibits[name], self._problem, worked=True):
            yield block

    def _legend(self) -> Prose:
        analysis, problem = self._analysis, self._problem
        roles = ["y", *map(problem.shape.x, problem.shape.slopes if analysis.fit.k <= MOST_SLOPES_WORKED else ())]
        named = (role for role in roles if problem.words[role] != role)
        legend = [(symbol(role, problem), " is ", Verbatim(problem.words[role]), ",") for role in named]
        size = (symbol("n", problem), f" = {analysis.fit.n} and ", symbol("k", problem), f" = {analysis.fit.k}.")
        return joined([("Here",), *legend, size])


def _shape(analysis: Analysis) -> Shape:
    fit = analysis.fit
    if fit.k == 1:
        return Shape((*_LINE, "prediction", "intervals") if fit.intercept else _THROUGH_ORIGIN)
    if fit.k > MOST_SLOPES_WORKED:
        return Shape(("sample", *_VARIANCE), fit.k)
    return Shape(("sample", "coefficients", *_VARIANCE, "t_tests", "prediction"), fit.k)


def _problem(analysis: Analysis) -> Problem:
    fit, shape = analysis.fit, _shape(analysis)
    names = {"y": analysis.response} | dict(zip(map(shape.x, shape.slopes), analysis.predictors, strict=True))
    words = plain_words([Column(role, name, ()) for role, name in names.items()]) | {"level": level(analysis.alpha)}
    given = {"alpha": np.format_float_positional(analysis.alpha)}
    known: dict[str, Numbers] = {"alpha": np.float64(analysis.alpha), "n": np.float64(fit.n)}
    results = _results(analysis)
    from_the_fit = [] if fit.k == 1 and fit.intercept else ["ss_total", "ss_regression"]
    columns: tuple[Column, ...] = ()
    if fit.k == 1:
        known |= {"x": fit.x[:, 0], "y": fit.y}
        columns = _columns_by_hand({role: known[role] for role in "xy"}, names)
    else:
        from_the_fit += [f"{each}{j}" for j in range(not fit.intercept, fit.k + 1) for each in ("b", "se_b")]
        from_the_fit += [] if fit.intercept else ["df_residual", "df_total"]
    known |= {name: np.float64(results[name]) for name in from_the_fit}
    if forecast := analysis.forecast:
        known |= {new_x(shape, j): np.float64(value) for j, value in enumerate(forecast.row, 1)}
    return _Fitted(1, "", "", "", shape, words, columns, given, (), known=known)


def _columns_by_hand(data: Mapping[str, Numbers], names: Mapping[str, str]) -> tuple[Column, ...]:
    """None where a table of sums would be too long or too wide."""
    if len(data["y"]) > _MOST_ROWS_IN_SUMS:
        return ()
    columns = []
    for role, values in data.items():
        decimals = max(len(np.format_float_positional(value).partition(".")[2]) for value in values)
        columns.append(Column(role, names[role], tuple(f"{value:z.{decimals}f}" for value in values)))
    longest = max(len(text) for column in columns for text in column.values)
    return tuple(columns) if longest <= _MOST_CHARACTERS_IN_SUMS else ()


def _results(analysis: Analysis) -> dict[str, float]:
    """The analysis's values, under the names that the topics give them."""
    fit = analysis.fit
    shared = ("ss_total", "ss_regression", "ss_residual", "df_total", "df_residual", "r2", "adj_r2", "s", "f")
    results = {name: getattr(fit, name) for name in shared}
    for j, (coef, se) in enumerate(zip(fit.coef, fit.se, strict=True), not fit.intercept):
        results |= {f"b{j}": coef, f"se_b{j}": se}
    if analysis.correlation:
        results |= {name: getattr(analysis.correlation, name) for name in ("ss_xx", "ss_yy", "ss_xy", "r")}
    if analysis.forecast:
        results |= {
            "prediction": analysis.forecast.prediction.fit,
            "leverage_new": analysis.forecast.prediction.leverage,
        }
    return results
