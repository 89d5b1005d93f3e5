"""The fits of every model that uses only some of a full model's terms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from grader.stats.fit import Fit, Floats, ratio
from grader.stats.least_squares import ROUNDING

MOST_BEST_SUBSET_TERMS = 15
"""Best subsets tries all 2ᵏ − 1 models, which takes about a second at this size."""

Model = tuple[str, ...]
"""Names of terms, in the order of the full model."""


@dataclass(frozen=True, slots=True)
class Subset:
    size: int
    terms: Model
    ss_residual: float
    r2: float
    adj_r2: float
    s: float
    cp: float


class Submodels:
    """Works from the full fit's triangle, so the cost of a submodel does not depend on the number of rows.

    `names` gives the term of each predictor column. Columns that share a name, such as the dummies of one
    category, enter and leave together.
    """

    def __init__(self, fit: Fit, names: Sequence[str]) -> None:
        self.fit = fit
        self.terms: Model = tuple(dict.fromkeys(names))
        self._columns = {term: [j for j, name in enumerate(names) if name == term] for term in self.terms}
        self._data = np.column_stack([fit.triangle, fit.effects])[fit.predictors, fit.predictors]
        self._noise = (10 * ROUNDING) ** 2 * float(fit.y @ fit.y)
        self._known: dict[Model, float] = {self.terms: fit.ss_residual, (): fit.ss_total}

    def model(self, terms: Iterable[str]) -> Model:
        chosen = set(terms)
        return tuple(term for term in self.terms if term in chosen)

    def columns(self, model: Model) -> list[int]:
        return [column for term in model for column in self._columns[term]]

    def df_residual(self, model: Model) -> int:
        return self.fit.df_total - len(self.columns(model))

    def ss_residual(self, model: Model) -> float:
        if model not in self._known:
            corner = np.asarray(np.linalg.qr(self._data[:, [*self.columns(model), -1]], mode="r"))[-1, -1]
            lost = float(corner**2)
            self._known[model] = self.fit.ss_residual + (lost if lost > self._noise else 0.0)
        return self._known[model]

    def r2(self, model: Model) -> float:
        return 1 - float(ratio(self.ss_residual(model), self.fit.ss_total))

    def coef(self, model: Model) -> Floats:
        """The intercept, if any, and then the model's own coefficients."""
        fit = self.fit
        kept = [0] * fit.intercept + [column + fit.intercept for column in self.columns(model)]
        basis, triangle = np.linalg.qr(fit.triangle[:, kept])
        return fit.coef if model == self.terms else np.asarray(np.linalg.solve(triangle, fit.effects @ basis), float)

    def subset(self, model: Model) -> Subset:
        fit, ss_residual, df = self.fit, self.ss_residual(model), self.df_residual(model)
        return Subset(
            size=len(model),
            terms=model,
            ss_residual=ss_residual,
            r2=self.r2(model),
            adj_r2=1 - float(ratio(ss_residual / df, fit.ss_total / fit.df_total)),
            s=(ss_residual / df) ** 0.5,
            cp=float(ratio(ss_residual, fit.ms_residual)) + fit.n - 2 * df,
        )


def best_subsets(models: Submodels) -> tuple[Subset, ...]:
    """The model of each size with the least residual sum of squares."""
    if len(models.terms) > MOST_BEST_SUBSET_TERMS:
        raise ValueError("too many terms to try every subset")
    sizes = range(1, len(models.terms) + 1)
    return tuple(models.subset(min(combinations(models.terms, size), key=models.ss_residual)) for size in sizes)
