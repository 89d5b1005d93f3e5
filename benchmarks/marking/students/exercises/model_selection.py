"""Searches through a table of the residual sums of squares of every subset of four predictors.

A model is written as its option's key, such as "x1 x3".
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from .. import textbook
from ..catalogue import Mistake
from ..sheet import SHARE, Form, Sheet, Step, Steps
from ..textbook import always, choice, count, critical, decision, positive

FEW = {
    "forward": (("f_2", "final", "partial_decision"), ("f_1", "f_2", "f_3", "decision_3", "partial_f")),
    "backward": (("f_2", "final", "partial_decision"), ("pick_1", "f_1", "f_2", "f_crit_2", "decision_2", "partial_f")),
    "stepwise": (("f_4", "final", "partial_decision"), ("f_1", "f_2", "f_3", "pick_4", "f_4", "final", "partial_f")),
    "best-subsets": (("adj_r2_2", "cp_2", "size_by_cp"), ("r2_2", "s_2", "cp_2", "cp_3", "adj_r2_3", "partial_f")),
    "r2-improvement": (("r2_swapped", "r2_minr"), ("maxr_added", "r2_added", "minr_added", "r2_minr", "partial_f")),
}
SHARED_MISTAKES = ()

_ALL = "x1 x2 x3 x4"
_MODELS = [" ".join(subset) for size in range(5) for subset in combinations(_ALL.split(), size)]
_TABLE = "(ss_total, " + ", ".join("sse_" + model.replace("x", "").replace(" ", "") for model in _MODELS[1:]) + ")"
_SIZES = {"one": 1, "two": 2, "three": 3, "four": 4}
_LIMITS = {
    "forward": "never removes",
    "backward": "never returns",
    "stepwise": "one at a time",
    "best-subsets": "doubling",
    "r2-improvement": "one swap",
}

Table = Sequence[float]


def _toggled(*models: str) -> str:
    """Each predictor named goes in if it was out, and out if it was in."""
    return " ".join(x for x in _ALL.split() if " ".join(models).split().count(x) % 2)


def _sse(table: Table, model: str) -> float:
    return table[_MODELS.index(model)]


def _ranked(table: Table, models: Iterable[str]) -> list[str]:
    return sorted(models, key=lambda model: _sse(table, model))


def _moves(table: Table, model: str, among: str) -> list[str]:
    """The predictors to put in or take out, the one that leaves the best fit first."""
    return sorted(among.split(), key=lambda x: _sse(table, _toggled(model, x)))


def _swaps(table: Table, model: str) -> list[str]:
    """The better models that are one swap away, the best first, or else the model itself."""
    swapped = (_toggled(model, a, b) for a in model.split() for b in _toggled(_ALL, model).split())
    return _ranked(table, (each for each in swapped if _sse(table, each) < _sse(table, model))) or [model]


def _ended(model: str, *moves: tuple[str, bool]) -> frozenset[str]:
    """The search stops at the first move that is refused."""
    for x, made in moves:
        if not made:
            break
        model = _toggled(model, x)
    return frozenset(model.split())


FUNCTIONS = {
    "toggled": _toggled,
    "sse": _sse,
    "entrants": lambda table, model: _moves(table, model, _toggled(_ALL, model)),
    "leavers": lambda table, model: _moves(table, model, model),
    "of_size": lambda table, size: _ranked(table, (model for model in _MODELS if len(model.split()) == size)),
    "swaps": _swaps,
    "ended": _ended,
}


def _looked_up(model: str) -> Step:
    return Step(f"sse({_TABLE}, {model})", form=Form.TOTAL)


def _share(sse: str) -> Step:
    return Step(f"1 - w({sse} / ss_total)", f"(ss_total - {sse}) / ss_total", form=Form.PROPORTION, possible=SHARE)


def _partial_f(reduced: str, full: str, df: str, q: int = 1) -> Step:
    gain = f"w(1 - {full} / ss_total) - w(1 - {reduced} / ss_total)"
    return Step(
        f"w(({reduced} - {full}) / {q}) / w({full} / {df})",
        f"w(({reduced} - {full}) / {full}) * w({df} / {q})",
        f"w(({gain}) / {q}) / w((1 - w(1 - {full} / ss_total)) / {df})",
        possible=(-1e-9, float("inf")),
    )


class _Move:
    """One step of a search, with the names of its two sums of squares."""

    def __init__(self, form: str, i: int) -> None:
        self.i = i
        self.removes = form == "backward" or (form == "stepwise" and i == 4)
        self.size = 5 - i if form == "backward" else i - self.removes
        """Of the larger model."""
        self.start = _ALL if form == "backward" else ""
        before = f"sse_step_{i - 1}" if i > 1 else "sse_1234" if self.start else "ss_total"
        self.reduced, self.full = (f"sse_step_{i}", before) if self.removes else (before, f"sse_step_{i}")
        self.level, self.other_level = ("alpha_remove", "alpha") if self.removes else ("alpha", "alpha_remove")
        self.outcomes = ("stays", "removed") if self.removes else ("enters", "stays out")

    def decided(self, sign: str) -> str:
        return f"{self.outcomes[0]!r} if f_{self.i} {sign} f_crit_{self.i} else {self.outcomes[1]!r}"

    def steps(self) -> Steps:
        i = self.i
        model = f"toggled({', '.join([repr(self.start), *(f'pick_{j}' for j in range(1, i))])})"
        return {
            f"pick_{i}": choice(f"{'leavers' if self.removes else 'entrants'}({_TABLE}, {model})[0]"),
            f"sse_step_{i}": _looked_up(f"toggled({model}, pick_{i})"),
            f"df_step_{i}": count(f"n - {self.size} - 1"),
            f"f_{i}": _partial_f(self.reduced, self.full, f"df_step_{i}"),
            f"f_crit_{i}": critical(f"f_table({self.level}, 1, df_step_{i})"),
            f"decision_{i}": choice(self.decided(">")),
        }


def _search(form: str) -> list[_Move]:
    return [_Move(form, i) for i in range(1, 5)] if form in ("forward", "backward", "stepwise") else []


def _best_subsets() -> Steps:
    def size_by(best: str, criterion: str) -> str:
        return f"{best}(" + ", ".join(f"({criterion}_{p}, {word!r})" for word, p in _SIZES.items()) + ")[1]"

    known = {
        "subset_count": count("2 ** (k + 3) - 1"),
        "size_by_adj_r2": choice(size_by("max", "adj_r2"), size_by("min", "mse")),
        "size_by_cp": choice(size_by("min", "cp")),
    }
    for p in _SIZES.values():
        known |= {
            f"best_{p}": choice(f"of_size({_TABLE}, {p})[0]"),
            f"sse_best_{p}": _looked_up(f"best_{p}"),
            f"mse_{p}": positive(f"sse_best_{p} / (n - {p} - 1)"),
            f"r2_{p}": _share(f"sse_best_{p}"),
            f"adj_r2_{p}": Step(
                f"1 - w((1 - r2_{p}) * w((n - 1) / (n - {p} - 1)))",
                f"1 - w(mse_{p} / w(ss_total / (n - 1)))",
                f"r2_{p} - w((1 - r2_{p}) * {p} / (n - {p} - 1))",
                form=Form.PROPORTION,
                possible=(-float("inf"), 1),
            ),
            f"s_{p}": positive(f"sqrt(mse_{p})"),
            f"cp_{p}": Step(
                f"w(sse_best_{p} / mse_full) - (n - 2 * ({p} + 1))",
                f"{p} + 1 + w((mse_{p} - mse_full) * (n - {p} - 1) / mse_full)",
                f"w((1 - r2_{p}) * df_residual / (1 - r2_4)) - (n - 2 * ({p} + 1))",
            ),
        }
    return known


_IMPROVED = {"r2_added": "maxr_added", "r2_swapped": "maxr_swapped", "r2_minr": "minr_added"}
_BEST_SINGLE = f"of_size({_TABLE}, 1)[0]"
_IMPROVEMENT: Steps = {
    "maxr_first": choice(_BEST_SINGLE),
    "maxr_added": choice(f"toggled(maxr_first, entrants({_TABLE}, maxr_first)[0])"),
    "maxr_swapped": choice(f"swaps({_TABLE}, maxr_added)[0]"),
    "minr_first": choice(f"of_size({_TABLE}, 1)[-1]"),
    "minr_swapped": choice(f"swaps({_TABLE}, minr_first)[-1]"),
    "minr_added": choice(f"toggled({_BEST_SINGLE}, entrants({_TABLE}, {_BEST_SINGLE})[-1])"),
    **{f"sse_{model}": _looked_up(model) for model in _IMPROVED.values()},
    **{r2: _share(f"sse_{model}") for r2, model in _IMPROVED.items()},
}


def steps(sheet: Sheet) -> Steps:
    known = {
        **textbook.DEGREES,
        "mse_full": positive("sse_1234 / df_residual"),
        "partial_f": textbook.also(
            _partial_f("sse_12", "sse_1234", "df_residual", 2), "(sse_12 - sse_1234) / 2 / mse_full"
        ),
        "partial_f_crit": critical("f_table(alpha, 2, df_residual)"),
        "partial_decision": decision("partial_f > partial_f_crit"),
        "limit": always(_LIMITS[sheet.form]),
        "after_selection": always("too small"),
    }
    if not (search := _search(sheet.form)):
        return known | (_best_subsets() if sheet.form == "best-subsets" else _IMPROVEMENT)
    for move in search:
        known |= move.steps()
    made = ", ".join(f"(pick_{move.i}, decision_{move.i} in ('enters', 'removed'))" for move in search)
    return known | {"final": choice(f"ended({search[0].start!r}, {made})")}


def mistakes(sheet: Sheet) -> list[Mistake]:
    def each_move(number: int, id: str, step: str, formula: str) -> Mistake:
        moves = (vars(move) | {"reversed": move.decided("<")} for move in _search(sheet.form))
        return Mistake(number, id, 0.5, **{step.format(**move): formula.format(**move) for move in moves})

    def each_size(number: int, id: str, step: str, formula: str) -> Mistake:
        return Mistake(number, id, 0.5, **{step.format(p=p): formula.format(p=p) for p in _SIZES.values()})

    return [
        Mistake(37, "df-n-minus-1", df_residual="n - 1"),
        Mistake(38, "df-n-minus-2", df_residual="n - 2"),
        Mistake(39, "df-counts-y", df_residual="n - k - 2"),
        Mistake(41, "f-lacks-df", partial_f="(sse_12 - sse_1234) / sse_1234"),
        Mistake(42, "f-inverted", partial_f="mse_full / w((sse_12 - sse_1234) / 2)"),
        Mistake(57, "f-df-swapped", partial_f_crit="f_table(alpha, df_residual, 2)"),
        Mistake(58, "alpha-halved", partial_f_crit="f_table(alpha / 2, 2, df_residual)"),
        Mistake(59, "f-lower-tail", partial_f_crit="f_table(1 - alpha, 2, df_residual)"),
        Mistake(61, "decision-reversed", partial_decision=decision("partial_f < partial_f_crit").routes[0]),
        Mistake(64, "partial-f-omits-q", partial_f="(sse_12 - sse_1234) / mse_full"),
        Mistake(65, "partial-f-reduced-denominator", partial_f="w((sse_12 - sse_1234) / 2) / w(sse_12 / (n - 3))"),
        each_move(37, "df-n-minus-1", "df_step_{i}", "n - 1"),
        each_move(38, "df-n-minus-2", "df_step_{i}", "n - 2"),
        each_move(39, "df-counts-y", "df_step_{i}", "n - {size} - 2"),
        each_move(41, "f-lacks-df", "f_{i}", "({reduced} - {full}) / {full}"),
        each_move(42, "f-inverted", "f_{i}", "w({full} / df_step_{i}) / ({reduced} - {full})"),
        each_move(57, "f-df-swapped", "f_crit_{i}", "f_table({level}, df_step_{i}, 1)"),
        each_move(58, "alpha-halved", "f_crit_{i}", "f_table({level} / 2, 1, df_step_{i})"),
        each_move(61, "decision-reversed", "decision_{i}", "{reversed}"),
        each_move(65, "partial-f-reduced-denominator", "f_{i}", "({reduced} - {full}) / w({reduced} / (n - {size}))"),
        each_move(0, "entry-and-removal-confused", "f_crit_{i}", "f_table({other_level}, 1, df_step_{i})"),
        each_move(0, "step-uses-full-model-df", "df_step_{i}", "n - k - 1"),
        each_size(29, "r2-unexplained-share", "r2_{p}", "sse_best_{p} / ss_total"),
        each_size(30, "r2-over-sse", "r2_{p}", "(ss_total - sse_best_{p}) / sse_best_{p}"),
        each_size(31, "adjustment-hybrid", "adj_r2_{p}", "r2_{p} - w((1 - r2_{p}) * (n - 1) / (n - {p} - 1))"),
        each_size(32, "adjustment-inverted", "adj_r2_{p}", "1 - w((1 - r2_{p}) * (n - {p} - 1) / (n - 1))"),
        each_size(33, "adjustment-n-minus-k", "adj_r2_{p}", "1 - w((1 - r2_{p}) * (n - 1) / (n - {p}))"),
        each_size(37, "df-n-minus-1", "mse_{p}", "sse_best_{p} / (n - 1)"),
        each_size(38, "df-n-minus-2", "mse_{p}", "sse_best_{p} / (n - 2)"),
        each_size(43, "variance-for-sd", "s_{p}", "mse_{p}"),
        each_size(0, "cp-omits-intercept", "cp_{p}", "w(sse_best_{p} / mse_full) - (n - 2 * {p})"),
        each_size(0, "cp-uses-own-mse", "cp_{p}", "w(sse_best_{p} / mse_{p}) - (n - 2 * ({p} + 1))"),
        Mistake(29, "r2-unexplained-share", 0.5, **{r2: f"sse_{model} / ss_total" for r2, model in _IMPROVED.items()}),
        Mistake(0, "size-chosen-by-r2", 0.5, size_by_adj_r2="'four'", size_by_cp="'four'"),
        Mistake(0, "empty-model-counted", subset_count="2 ** (k + 3)"),
    ]
