"""An instructor's data under a model formula, as the columns of decimal text that students are given."""

from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal
from statistics import median_low

import numpy as np

from grader.errors import InputError
from grader.formula.design import DesignColumn, build_design, fit_design
from grader.formula.model_cases import LeftOut
from grader.formula.model_variable import EXACT
from grader.tables.table import Table

MOST_UNROUNDED_DIGITS = 12
"""A computed column is kept whole, as squares and products usually are, if a calculator could show all of it."""

ROUNDED_DIGITS = 5
"""Otherwise it keeps this many digits of its range or of a typical value, whichever needs more decimals."""


@dataclass(frozen=True, slots=True)
class DataColumn:
    name: str
    values: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ModelData:
    formula: str
    """With its terms written out, and names spelled as in the table."""
    response: DataColumn
    predictors: tuple[DataColumn, ...]
    intercept: bool
    rows: tuple[int, ...]
    """The number in the file of each row that is used."""
    left_out: tuple[LeftOut, ...]


def model_data(table: Table, formula: str) -> ModelData:
    """The table's own columns keep their digits. The model can be fitted to the text that is returned."""
    design = build_design(table, formula, always_exact=True)
    fit_design(design)  # Rounding could hide a collinearity, so the fit is tried before it as well as after.
    response, *predictors = (
        column if column.name in design.sample.cases.numbers else _rounded(column)
        for column in (design.response, *design.predictors)
    )
    if fit_design(replace(design, response=response, predictors=tuple(predictors))).ss_total == 0:
        raise InputError(
            f"{table.source}: the response {response.name} is constant, so there is nothing to explain. "
            "Choose another response."
        )
    return ModelData(
        formula=design.formula.text,
        response=_as_text(response),
        predictors=tuple(map(_as_text, predictors)),
        intercept=design.formula.intercept,
        rows=design.sample.rows,
        left_out=design.sample.left_out,
    )


def _rounded(column: DesignColumn) -> DesignColumn:
    values = [Decimal(value) for value in column.values]
    if all(len(value.normalize(EXACT).as_tuple().digits) <= MOST_UNROUNDED_DIGITS for value in values):
        return column
    typical = median_low(abs(value) for value in values if value)
    size = min(typical, max(values) - min(values) or typical)
    unit = Decimal(1).scaleb(min(0, size.adjusted() + 1 - ROUNDED_DIGITS))
    rounded = [value.quantize(unit, ROUND_HALF_UP, EXACT) for value in values]
    return replace(column, values=np.array(rounded, dtype=object))


def _as_text(column: DesignColumn) -> DataColumn:
    return DataColumn(column.name, tuple(format(Decimal(value), "zf") for value in column.values))
