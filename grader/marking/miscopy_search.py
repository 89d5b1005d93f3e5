"""The search for one miscopied value in the data that would account for a paper's answers."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from grader.formula.expression import Apply, walk
from grader.formula.functions import software
from grader.marking.entries import Entry
from grader.marking.marks import Miscopy
from grader.marking.provenance import reads_data
from grader.stats.distributions import Numbers
from grader.steps.model import Key, Model
from grader.steps.problem import Column, Problem
from grader.steps.quantity import Kind

_FACTORS = np.concatenate([[-1, 0, 0.01, 0.1], np.linspace(0.2, 2, 37), np.geomspace(2.2, 12, 16), [100]])
"""The first, rough search multiplies each value by these."""
_UNITS = np.delete(np.arange(-120, 121), 120)
"""Changes in the last digit that are all tried."""
_ROWS_REFINED = 4
_FINE_STEPS = 41
_REFINEMENTS = 2
_ROUNDING = 0.01
"""The share by which honest rounding usually moves an answer that is not a total."""
_TYPING_ERROR_BONUS = 0.1
_WORST_MISFIT = 2.5
"""In units of the logarithm of one plus the squared miss; more than this on average is no fit."""


def likely_miscopies(problem: Problem, entries: Sequence[Entry], *, typos: bool) -> dict[Miscopy, float]:
    """The few changes of one value under which exact work comes near to the entries, with their misfits.

    They are `typos`, or else changes of any size.
    """
    numbers = [entry for entry in entries if entry.place and entry.quantity.kind is not Kind.P_VALUE]
    # An answer that is worked from other answers alone adds nothing but its rounding.
    written = {entry.name for entry in numbers}
    numbers = [entry for entry in numbers if reads_data(problem.model, entry.name, written)]
    if not numbers or problem.is_for_software or _is_fitted_by_software(problem.model):
        return {}
    # Totals are exact, whereas later answers drift once the data are no longer kind to rounding.
    totals = [entry for entry in numbers if entry.quantity.kind is Kind.TOTAL]
    if sum(not entry.hits(problem.key[entry.name]) for entry in totals) > 1:
        numbers = totals
    found = {}
    if typos:
        searches = [(column, *_typos(column)) for column in problem.columns]
    else:
        searches = [(column, *_nearby(problem, column)) for column in problem.columns]
        searches += [(column, *_narrowed(problem, column, numbers)) for column in problem.columns]
    for column, rows, trials in searches:
        misfits = _misfits(problem, column.role, rows, trials, numbers) - (_TYPING_ERROR_BONUS if typos else 0)
        for row, values, misfit in zip(rows.tolist(), trials, misfits, strict=True):
            best = misfit.argmin()
            if misfit[best] < _WORST_MISFIT and values[best] != problem.values[column.role][row]:
                used = np.format_float_positional(values[best] + 0.0, trim="-")
                found[Miscopy(column.role, row, used)] = float(misfit[best])
    return found


@lru_cache(maxsize=4096)
def typing_errors(text: str) -> frozenset[float]:
    """What a value becomes with one digit changed, dropped, doubled or swapped, or with its sign or point wrong."""
    value = float(text)
    texts = set()
    for at, digit in enumerate(text):
        if digit.isdigit():
            texts |= {text[:at] + other + text[at + 1 :] for other in (*"0123456789", "", digit * 2)}
            if after := re.compile(r"(\.?)(\d)").match(text, at + 1):
                texts.add(text[:at] + after[2] + after[1] + digit + text[after.end() :])
    moved = (-value, float(f"{text}e1"), float(f"{text}e-1"))
    return frozenset((*moved, *(float(each) for each in texts if each.strip("-.")))) - {value}


@lru_cache(maxsize=256)
def _is_fitted_by_software(model: Model) -> bool:
    """Then nobody copies the data by hand, and each value tried would cost a whole fit."""
    nodes = (node for route in model.method.values() for node in walk(route))
    return any(isinstance(node, Apply) and node.operator in software.FUNCTIONS for node in nodes)


def _typos(column: Column) -> tuple[Numbers, Numbers]:
    """Every row, and the values to try in it. Shorter lists repeat, to make them all as long."""
    errors = [sorted(typing_errors(text)) for text in column.values]
    width = max(map(len, errors))
    return np.arange(len(errors)), np.array([(each * width)[:width] for each in errors])


def _nearby(problem: Problem, column: Column) -> tuple[Numbers, Numbers]:
    """Every row, and each value close to its own. A rough search cannot tell the rows apart for so small a change."""
    true = problem.values[column.role]
    return np.arange(len(true)), np.round(true[:, None] + _UNITS / 10**column.decimals, column.decimals)


def _narrowed(problem: Problem, column: Column, entries: Sequence[Entry]) -> tuple[Numbers, Numbers]:
    """The likelier rows, and a fine range of values to try in each."""
    true = problem.values[column.role]
    decimals = column.decimals
    rows = np.arange(len(true))
    trials = np.where(true == 0, true.mean(), true)[:, None] * _FACTORS
    for _ in range(_REFINEMENTS):
        misfits = _misfits(problem, column.role, rows, np.round(trials, decimals), entries)
        kept = np.argsort(misfits.min(axis=1))[: max(_ROWS_REFINED, len(rows) // 2)]
        at = misfits[kept].argmin(axis=1)
        rows, trials = rows[kept], trials[kept]
        below, above = (trials[np.arange(len(kept)), np.clip(at + step, 0, trials.shape[1] - 1)] for step in (-1, 1))
        trials = np.linspace(below, above, _FINE_STEPS, axis=1)
    return rows, np.round(trials, decimals)


def _misfits(problem: Problem, role: str, rows: Numbers, trials: Numbers, entries: Sequence[Entry]) -> Numbers:
    """For each row and each value tried in it, how far exact work on the changed data is from the entries."""
    values = {name: value[:, None] if np.ndim(value) else value for name, value in problem.values.items()}
    values[role] = np.repeat(values[role], trials.size, axis=1)
    values[role][np.repeat(rows, trials.shape[1]), np.arange(trials.size)] = trials.ravel()
    key = Key(problem.model, values)
    total = np.zeros(trials.size)
    for entry in entries:
        leeway = entry.place + (0 if entry.quantity.kind is Kind.TOTAL else _ROUNDING * abs(entry.value))
        total += np.log1p(np.square(np.divide(key[entry.name] - entry.value, leeway)))
    return np.nan_to_num(total, nan=np.inf).reshape(trials.shape) / len(entries)
