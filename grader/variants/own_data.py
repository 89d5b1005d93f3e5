"""The instructor's own data, as a sample that a problem can be set on."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from grader.errors import InputError
from grader.phrasing import first_few
from grader.steps.model import Shape
from grader.steps.problem import Column
from grader.variants.sample import Sample, plain_words
from grader.variants.spec import MOST_ROWS, ProblemSpec


@dataclass(frozen=True)
class OwnData:
    sample: Sample
    formula: str
    intercept: bool
    notes: tuple[str, ...]
    """What the instructor should know, such as rows that were left out."""

    @property
    def k(self) -> int:
        return len(self.sample.columns) - 1

    def rows_drawn(self, size: int, random: Generator) -> Sample | None:
        """In the order of the file. None if a column is constant, or follows exactly from the others."""
        rows = np.sort(random.choice(len(self.sample.columns[0].values), size, replace=False)).tolist()
        columns = (replace(each, values=tuple(each.values[row] for row in rows)) for each in self.sample.columns)
        sample = replace(self.sample, columns=tuple(columns))
        values = np.column_stack(list(sample.numbers.values()))
        spread = np.ptp(values, axis=0)
        if not spread.all() or np.linalg.matrix_rank((values - values.mean(axis=0)) / spread, tol=1e-9) <= self.k:
            return None
        return sample


def read_own_data(spec: ProblemSpec, file: Path) -> OwnData:
    from grader.formula.model_data import model_data
    from grader.tables.read import read_table

    table = read_table(file)
    if spec.formula is None:
        example = f"{table.header[-1]} ~ {table.header[0]}"
        raise InputError(f"'data' needs a 'formula' that says which column is the response, such as \"{example}\".")
    data = model_data(table, spec.formula)
    n, k = len(data.rows), len(data.predictors)
    if spec.sample and not k + 1 < spec.sample < n:
        raise InputError(f"'sample' must be more than k + 1 = {k + 1}, and less than the {n:,} rows of {table.source}.")
    if not spec.sample and n > MOST_ROWS:
        raise InputError(
            f"{table.source} has {n:,} rows, and a problem may have {MOST_ROWS:,}. Use fewer, or give each student "
            "some of them with 'sample'."
        )
    for name, value, actual in (("n", spec.n, spec.sample or n), ("k", spec.k, k)):
        if value not in (None, actual):
            may_sample = name == "n" and not spec.sample
            cure = f", or write sample = {value} to give each student that many rows" if may_sample else ""
            raise InputError(
                f"{name} = {value}, but {table.source} gives {name} = {actual}. Take out the setting{cure}."
            )
    shape = Shape((), k)
    roles = [*map(shape.x, shape.slopes), "y"]
    columns = tuple(
        Column(role, column.name, column.values)
        for role, column in zip(roles, (*data.predictors, data.response), strict=True)
    )
    rows = first_few([str(each.row) for each in data.left_out])
    notes = (f"{table.source}: rows with missing values are left out ({rows}).",) if rows else ()
    return OwnData(Sample(columns, plain_words(columns)), data.formula, data.intercept, notes)
