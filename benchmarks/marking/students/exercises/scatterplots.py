"""Shapes and strengths. The eye is as good as a correlation worked from the plotted points."""

from itertools import combinations

import numpy as np

from ..catalogue import Mistake
from ..sheet import CORRELATION, SHARE, Form, Sheet, Step, Steps
from ..textbook import always, shown

FEW = (("shape_1", "plot_r_first", "r2_of_second"), ("r_of_best", "plot_s", "pair_direction"))

_SHAPES = ("rising line", "falling line", "rising curve", "falling curve", "u", "no relationship")


def steps(sheet: Sheet) -> Steps:
    columns = {name: np.array(values, dtype=float) for name, values in sheet.columns.items()}

    def r(a: str, b: str) -> float:
        return float(np.corrcoef(columns[a], columns[b])[0, 1])

    def plot_with(stated: str) -> Step:
        return always(min(strengths, key=lambda plot: abs(strengths[plot] - float(sheet.given[stated]))))

    strengths = {f"plot {letter}": r("u_strengths", f"v_{letter}") for letter in "abcd"}
    scatter = {plot: float(np.var(columns[f"v_{plot[-1]}"])) * (1 - each**2) for plot, each in strengths.items()}
    best = max(strengths, key=lambda plot: abs(strengths[plot]))
    predictors = [f"x{j}" for j in range(1, sheet.k + 1)]
    pair = max(combinations(predictors, 2), key=lambda names: abs(r(*names)))
    return {
        **{f"shape_{plot}": shown(f"true_shape_{plot}", *_SHAPES) for plot in range(1, 5)},
        "plot_r_first": plot_with("r_first"),
        "plot_r_second": plot_with("r_second"),
        "r2_of_second": Step("r_second ** 2", form=Form.PROPORTION, possible=SHARE),
        "plot_r2": always(best),
        "r_of_best": Step(f"{np.sign(strengths[best])} * sqrt(r2_highest)", possible=CORRELATION),
        "plot_s": always(max(scatter, key=scatter.__getitem__)),
        "best_predictor": always(max(predictors, key=lambda x: abs(r(x, "y")))),
        "related_pair": always(" and ".join(pair)),
        "pair_direction": always("positive" if r(*pair) > 0 else "negative"),
    }


def mistakes(sheet: Sheet) -> list[Mistake]:
    return [
        Mistake(26, "r-sign-lost", r_of_best="sqrt(r2_highest)"),
        Mistake(27, "r-and-r2-confused", r2_of_second="r_second", r_of_best="r2_highest"),
    ]
