"""The design matrix that a model formula makes of a table, and its fit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import localcontext
from itertools import product
from math import prod

import numpy as np

from grader.errors import InputError
from grader.formula.model_cases import Cases, Sample, read_sample
from grader.formula.model_formula import ModelFormula, Term, parse_model_formula, term_label
from grader.formula.model_variable import EXACT, MOST_MAGNITUDE, Values, Variable, check_range, evaluate, label
from grader.stats.exact import exact_least_squares, fits_exactly
from grader.stats.fit import Fit
from grader.stats.least_squares import CollinearError, least_squares
from grader.tables.table import Table

MOST_PREDICTORS = 200
MOST_DESIGN_CELLS = 25_000_000

Levels = Mapping[Variable, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class DesignColumn:
    name: str
    term: str
    """The term that the column belongs to: `regionWest` belongs to `region`."""
    values: Values


@dataclass(frozen=True, eq=False)
class Design:
    source: str
    formula: ModelFormula
    sample: Sample
    response: DesignColumn
    predictors: tuple[DesignColumn, ...]


def build_design(table: Table, text: str, *, always_exact: bool = False) -> Design:
    """Values are Decimals where the fit can be exact, or on request, and otherwise floats."""
    formula = parse_model_formula(text, table)
    exact = always_exact or fits_exactly(len(table.rows), len(formula.terms))
    sample = read_sample(table, formula, exact=exact)
    _check_size(table.source, formula, sample)
    name = label(formula.response)
    response = DesignColumn(name, name, evaluate(formula.response, sample.cases.numbers, sample.cases.place))
    predictors = predictor_columns(formula, sample.levels, sample.cases)
    for column in (response, *predictors):
        if column.values.any() and float(np.abs(column.values).max()) < 1 / MOST_MAGNITUDE:
            raise InputError(
                f"{table.source}: all of {column.name} is below {1 / MOST_MAGNITUDE:g}. Use smaller units."
            )
    return Design(table.source, formula, sample, response, predictors)


def predictor_columns(formula: ModelFormula, levels: Levels, cases: Cases) -> tuple[DesignColumn, ...]:
    """Each term's columns, named and ordered as in R."""
    numbers = {
        variable: evaluate(variable, cases.numbers, cases.place)
        for variable in formula.predictors
        if variable not in levels
    }
    kind = next((values.dtype for values in cases.numbers.values()), float)
    columns = []
    for term, coded in _codings(formula, levels):
        parts = [
            [
                (label(variable) + level, (cases.groups[variable] == level).astype(int).astype(kind))
                for level in coded[variable]
            ]
            if variable in coded
            else [(label(variable), numbers[variable])]
            for variable in term
        ]
        for choice in product(*reversed(parts)):
            names, (first, *others) = zip(*reversed(choice), strict=True)
            with localcontext(EXACT), np.errstate(all="ignore"):
                columns.append(DesignColumn(":".join(names), term_label(term), prod(others, start=first)))
            if others:
                check_range(columns[-1].name, columns[-1].values, cases.place)
    return tuple(columns)


def _codings(formula: ModelFormula, levels: Levels) -> Iterator[tuple[Term, Levels]]:
    """Each term, with the levels that get a dummy. A baseline has none where the model already covers it."""
    earlier: list[set[Variable]] = [set()] if formula.intercept else []
    for term in formula.terms:
        coded = {}
        for variable in filter(levels.__contains__, term):
            rest = set(term) - {variable}
            covered = any(rest <= other and other - rest <= levels.keys() for other in earlier)
            coded[variable] = levels[variable][int(covered) :]
        earlier.append(set(term))
        yield term, coded


def _check_size(source: str, formula: ModelFormula, sample: Sample) -> None:
    n = len(sample.rows)
    for variable, levels in sample.levels.items():
        if len(levels) == 1:
            raise _constant(source, label(variable), f"'{levels[0]}'")
    k = sum(prod(map(len, coded.values())) for _, coded in _codings(formula, sample.levels)) if n else 1
    if n <= k + formula.intercept:
        advice = "Add rows or use fewer predictors."
        if sample.left_out:
            gaps = dict.fromkeys(name for row in sample.left_out for name in row.missing)
            advice = f"Rows left out for a missing value of {', '.join(gaps)}: {len(sample.left_out)}. {advice}"
        if sample.levels:
            advice += f" Each category of {', '.join(map(label, sample.levels))} counts as a predictor."
        raise InputError(
            f"{source}: there are too few rows. With k = {k} the model needs at least {k + formula.intercept + 1} "
            f"complete rows, but n = {n}. {advice}"
        )
    if k > MOST_PREDICTORS or n * k > MOST_DESIGN_CELLS:
        raise InputError(
            f"{source}: the model has {k} predictors and {n} rows; the limits are {MOST_PREDICTORS} predictors and "
            f"{MOST_DESIGN_CELLS:,} values in all. Use fewer terms."
        )


def fit_design(design: Design) -> Fit:
    columns, y = [column.values for column in design.predictors], design.response.values
    try:
        if y.dtype == object:
            return exact_least_squares(list(map(list, columns)), list(y), intercept=design.formula.intercept)
        return least_squares(np.array(columns).T, y, intercept=design.formula.intercept)
    except CollinearError as error:
        redundant = design.predictors[error.column]
        if not error.others:
            raise _constant(design.source, redundant.name, f"{float(redundant.values[0]):g}") from error
        others = [design.predictors[index].name for index in error.others]
        raise _collinear(design.source, redundant.name, others) from error


def _constant(source: str, name: str, value: str) -> InputError:
    return InputError(
        f"{source}: {name} is constant ({value} in every row used), so its effect cannot be estimated. "
        "Leave it out of the formula, or add rows in which it differs."
    )


def _collinear(source: str, name: str, others: Sequence[str]) -> InputError:
    return InputError(
        f"{source}: the predictors are perfectly collinear. {name} is a linear function of {', '.join(others)}, "
        "so their effects cannot be told apart. Leave one of them out of the formula."
    )
