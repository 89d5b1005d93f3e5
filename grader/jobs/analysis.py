"""The full analysis of a data file under a model formula: what `regrader solve` reports."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from grader.errors import InputError
from grader.formula.design import Design, build_design, fit_design, predictor_columns
from grader.formula.model_cases import LeftOut, typed_case
from grader.formula.model_variable import Column, column_names, label
from grader.jobs.analysis_json import analysis_json
from grader.stats import assumptions, diagnostics, selection, shrinkage, subsets
from grader.stats.correlation import Correlation, correlation, correlation_matrix
from grader.stats.durbin_watson import DurbinWatson, durbin_watson_test
from grader.stats.fit import Fit, Floats, Prediction
from grader.tables.read import read_table
from grader.tables.table import Table

INTERCEPT = "(Intercept)"
DEFAULT_REMOVE = 0.10
RIDGE_PENALTIES = (0.01, 0.1)
COMPONENTS = 2
MOST_SELECTION_TERMS = 50
SMALLEST_LEVEL = 1e-9


@dataclass(frozen=True, slots=True)
class Forecast:
    at: Mapping[str, float | str]
    prediction: Prediction
    """On the scale of the formula's response: a prediction of log(y) stays a logarithm."""
    extrapolated: tuple[str, ...]
    """The columns whose value lies outside the range of the data."""
    row: tuple[float, ...]
    """The value of each predictor, after any transformation or coding."""


@dataclass(frozen=True, slots=True)
class Selection:
    """The searches that look at many models are None above `subsets.MOST_BEST_SUBSET_TERMS` terms."""

    forward: selection.Search
    backward: selection.Search
    stepwise: selection.Search
    best_subsets: tuple[subsets.Subset, ...] | None
    maxr: selection.Improvement | None
    minr: selection.Improvement | None
    ridge: tuple[shrinkage.Ridge, ...]
    pcr: shrinkage.PrincipalComponents


@dataclass(frozen=True, eq=False)
class Analysis:
    """Numbers that are undefined are NaN or infinite here, and null in JSON."""

    source: str
    formula: str
    """As typed."""
    r_formula: str
    """Written out, as R would read it."""
    alpha: float
    response: str
    predictors: tuple[str, ...]
    levels: Mapping[str, tuple[str, ...]]
    """Those of each category, the baseline first."""
    rows: tuple[int, ...]
    """The number in the file of each row that is used."""
    left_out: tuple[LeftOut, ...]
    fit: Fit
    influence: diagnostics.Influence
    assumptions: assumptions.Assumptions
    durbin_watson: DurbinWatson
    vif: Floats
    condition_indices: Floats
    std_coef: Floats
    elasticity: Floats | None
    """None for a transformed response, whose mean is not that of the data."""
    correlations: Floats
    """Between the response and the predictors, in that order."""
    correlation: Correlation | None
    """For one predictor with an intercept."""
    forecast: Forecast | None
    selection: Selection | None

    @property
    def terms(self) -> tuple[str, ...]:
        """The name of each coefficient."""
        return (INTERCEPT,) * self.fit.intercept + self.predictors

    def to_json(self) -> dict[str, Any]:
        return analysis_json(self)


def analyse(
    data: Path | str,
    formula: str,
    *,
    at: Mapping[str, str | float] | None = None,
    alpha: float = 0.05,
    select: bool = False,
    enter: float = 0.05,
    remove: float | None = None,
) -> Analysis:
    """Fit `formula` to the table in `data`. `remove` is 0.10 by default, or `enter` if that is greater."""
    remove = max(DEFAULT_REMOVE, enter) if remove is None else remove
    _check_levels(alpha, enter, remove)
    table = read_table(data)
    design = build_design(table, formula)
    fit = fit_design(design)
    return Analysis(
        source=table.source,
        formula=formula,
        r_formula=design.formula.text,
        alpha=alpha,
        response=design.response.name,
        predictors=tuple(column.name for column in design.predictors),
        levels={label(variable): levels for variable, levels in design.sample.levels.items()},
        rows=design.sample.rows,
        left_out=design.sample.left_out,
        fit=fit,
        influence=diagnostics.influence(fit),
        assumptions=assumptions.check_assumptions(fit),
        durbin_watson=durbin_watson_test(fit, alpha),
        vif=diagnostics.variance_inflation(fit),
        condition_indices=diagnostics.condition_indices(fit),
        std_coef=diagnostics.standardized_coefficients(fit),
        elasticity=diagnostics.elasticities(fit) if isinstance(design.formula.response, Column) else None,
        correlations=correlation_matrix(np.column_stack([fit.y, fit.x])),
        correlation=correlation(fit, alpha) if fit.k == 1 and fit.intercept else None,
        forecast=_forecast(table, design, fit, at, alpha) if at else None,
        selection=_select(design, fit, enter, remove) if select else None,
    )


def _check_levels(alpha: float, enter: float, remove: float) -> None:
    for option, level in (("alpha", alpha), ("enter", enter), ("remove", remove)):
        if not SMALLEST_LEVEL <= level < 1:
            raise InputError(
                f"--{option} is {level:g}, but must be between {SMALLEST_LEVEL:g} and 1. For 5% write 0.05."
            )
    if remove < enter:
        raise InputError(
            f"--remove ({remove:g}) is below --enter ({enter:g}), so a term could enter and leave for ever. "
            "Make --remove at least as large."
        )


def _forecast(table: Table, design: Design, fit: Fit, at: Mapping[str, str | float], alpha: float) -> Forecast:
    case = typed_case(table, design.formula, design.sample, at)
    row = [column.values[0] for column in predictor_columns(design.formula, design.sample.levels, case)]
    numbers = {name: float(values[0]) for name, values in case.numbers.items()}
    categories = {column_names(variable)[0]: str(values[0]) for variable, values in case.groups.items()}
    seen = design.sample.cases.numbers
    outside = (
        name for name, value in numbers.items() if not float(seen[name].min()) <= value <= float(seen[name].max())
    )
    return Forecast({**categories, **numbers}, fit.predict(row, alpha), tuple(outside), tuple(map(float, row)))


def _select(design: Design, fit: Fit, enter: float, remove: float) -> Selection:
    models = subsets.Submodels(fit, [column.term for column in design.predictors])
    if len(models.terms) > MOST_SELECTION_TERMS:
        raise InputError(
            f"--select can choose among {MOST_SELECTION_TERMS} terms, and the formula has {len(models.terms)}. "
            "Leave some out."
        )
    few = len(models.terms) <= subsets.MOST_BEST_SUBSET_TERMS
    return Selection(
        forward=selection.forward(models, enter),
        backward=selection.backward(models, remove),
        stepwise=selection.stepwise(models, enter, remove),
        best_subsets=subsets.best_subsets(models) if few else None,
        maxr=selection.greatest_improvement(models) if few else None,
        minr=selection.least_improvement(models) if few else None,
        ridge=tuple(shrinkage.ridge(fit, penalty) for penalty in RIDGE_PENALTIES),
        pcr=shrinkage.principal_components(fit, COMPONENTS),
    )
