"""The extracts from the t, F and Durbin–Watson tables that a worksheet's problems need."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from grader.documents.model import Table
from grader.formula.expression import Apply, walk
from grader.formula.markup import parse_markup
from grader.stats.distributions import TABLE_AREAS, f_critical, t_critical, z_critical
from grader.stats.durbin_watson import durbin_watson_bounds
from grader.steps.digits import shown
from grader.steps.model import Model
from grader.steps.problem import Problem
from grader.steps.quantity import Kind

_ROWS, _NUMERATORS, _NUMERATORS_WITH_AREAS = 6, 5, 3
"""Extracts are fixed runs of this length, so that where a row stands does not say that it is the one to use."""
_USUAL_T_AREAS = TABLE_AREAS[:-1]
_LOOKUPS = {f"{letter}_{use}": letter for letter in "tfz" for use in ("table", "above")} | {
    "dw_lower_table": "d",
    "dw_upper_table": "d",
}
_BOUND_COLUMNS = 4
_MOST_F_TABLES = 2
_T, _F, _Z, _DF, _DF1, _DF2 = map(parse_markup, ("t", "F", "z", r"\text{df}", r"\text{df}_1", r"\text{df}_2"))


@dataclass
class _Need:
    areas: set[float] = field(default_factory=set)
    df: set[tuple[int, ...]] = field(default_factory=set)


def lookup_tables(problems: Sequence[Problem]) -> list[Table]:
    t, f = _Need(), _Need()
    bounds: dict[float, set[tuple[int, ...]]] = {}
    for problem in problems:
        for call in _lookups(problem.model, tuple(problem.asked)):
            first, *others = (float(problem.key.of(operand)) for operand in call.operands)
            table, df = _LOOKUPS[call.operator], tuple(map(round, others))
            if table == "d":
                bounds.setdefault(first, set()).add(df)
                continue
            need = f if table == "f" else t
            need.df.add(df)
            need.areas.update(TABLE_AREAS if call.operator.endswith("above") else [round(first, 10)])
            if "alpha" in problem.given:
                need.areas.add(float(problem.given["alpha"]))
    tables = [*_t_tables(t), *_f_tables(f)]
    for alpha, sizes in sorted(bounds.items()):
        ns, ks = zip(*sizes, strict=True)
        tables.append(_bounds_table(alpha, _runs(ns, _ROWS), _runs(ks, _BOUND_COLUMNS)))
    return tables


def _t_tables(need: _Need) -> list[Table]:
    rows = _runs((df[0] for df in need.df if df), _ROWS)
    return [_t_table(_falling({*need.areas, *_USUAL_T_AREAS}), rows)] if need.df else []


def _f_tables(need: _Need) -> list[Table]:
    """One for each area or, where there are many areas, one for each run of denominators."""
    areas = _falling(need.areas)
    if len(areas) <= _MOST_F_TABLES:
        columns, rows = _runs((df[0] for df in need.df), _NUMERATORS), _runs((df[1] for df in need.df), _ROWS)
        return [_f_table(area, columns, rows) for area in areas]
    by_run: dict[tuple[int, ...], set[int]] = {}
    for numerator, denominator in need.df:
        by_run.setdefault(_runs([denominator], _ROWS), set()).add(numerator)
    return [
        _f_table_of_areas(areas, _runs(numerators, _NUMERATORS_WITH_AREAS), run)
        for run, numerators in sorted(by_run.items())
    ]


@lru_cache(maxsize=256)
def _lookups(model: Model, asked: tuple[str, ...]) -> tuple[Apply, ...]:
    nodes = (node for name in model.steps_to(asked) for node in walk(model.method[name]))
    return tuple(node for node in nodes if isinstance(node, Apply) and node.operator in _LOOKUPS)


def _falling(areas: Iterable[float]) -> tuple[float, ...]:
    return tuple(sorted(areas, reverse=True))


def _runs(needed: Iterable[int], length: int) -> tuple[int, ...]:
    return tuple(sorted({(df - 1) // length * length + 1 + step for df in needed for step in range(length)}))


def _entry(value: float) -> str:
    return shown(float(value), Kind.CRITICAL)


@lru_cache(maxsize=256)
def _t_table(areas: tuple[float, ...], rows: tuple[int, ...]) -> Table:
    return Table(
        ((_DF,), *(f"{area:g}" for area in areas)),
        (
            *((str(df), *(_entry(t_critical(area, df)) for area in areas)) for df in rows),
            (("∞ (", _Z, ")"), *(_entry(z_critical(area)) for area in areas)),
        ),
        caption=("Critical values of ", _T if rows else _Z, ". Each column is headed by the area in the upper tail."),
        align="r" * (len(areas) + 1),
        row_headers=True,
    )


@lru_cache(maxsize=256)
def _f_table(area: float, numerators: tuple[int, ...], rows: tuple[int, ...]) -> Table:
    caption = f" with an area of {area:g} in the upper tail. "
    return Table(
        ((_DF2,), *((_DF1, f" = {df1}") for df1 in numerators)),
        tuple((str(df2), *(_entry(f_critical(area, df1, df2)) for df1 in numerators)) for df2 in rows),
        caption=("Critical values of ", _F, caption, _DF1, " is the numerator’s."),
        align="r" * (len(numerators) + 1),
        row_headers=True,
    )


@lru_cache(maxsize=256)
def _f_table_of_areas(areas: tuple[float, ...], numerators: tuple[int, ...], rows: tuple[int, ...]) -> Table:
    caption = ". Each column is headed by the area in the upper tail. "
    return Table(
        ((_DF1,), (_DF2,), *(f"{area:g}" for area in areas)),
        tuple(
            (str(df1), str(df2), *(_entry(f_critical(area, df1, df2)) for area in areas))
            for df1 in numerators
            for df2 in rows
        ),
        caption=("Critical values of ", _F, caption, _DF1, " is the numerator’s."),
        align="r" * (len(areas) + 2),
    )


@lru_cache(maxsize=256)
def _bounds_table(alpha: float, rows: tuple[int, ...], ks: tuple[int, ...]) -> Table:
    n_symbol, k_symbol, *bounds = map(parse_markup, ("n", "k", "d_L", "d_U"))
    caption = f"Durbin–Watson bounds at a level of {alpha:g} in one direction. "
    return Table(
        ((n_symbol,), *((k_symbol, f" = {k}\n", bound) for k in ks for bound in bounds)),
        tuple((str(n), *(_entry(bound) for k in ks for bound in durbin_watson_bounds(n, k, alpha))) for n in rows),
        caption=(caption, k_symbol, " counts the predictors, without the intercept."),
        align="r" * (2 * len(ks) + 1),
        row_headers=True,
    )
