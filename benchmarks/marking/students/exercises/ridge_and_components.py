"""Least-squares, ridge and first-component slopes of two standardized predictors."""

from ..catalogue import Mistake
from ..sheet import SHARE, Form, Sheet, Step, Steps
from ..textbook import always, choice, positive, those

FEW = (
    ("ridge_b1", "ridge_b0", "pc_1", "wrong_signs"),
    ("ls_1", "r2", "ridge_1", "ridge_2", "ridge_b0", "component_share", "pc_2", "pc_r2"),
)
SHARED_MISTAKES = ()

_BOTH = ((1, 2), (2, 1))
_SIGN = "(1 if r_12 > 0 else -1)"
"""Of the second weight of the first component."""
_COVARIANCE = f"w((r_1y + {_SIGN} * r_2y) / w(sqrt(2)))"
"""Of that component with y."""


def _share(*routes: str) -> Step:
    return Step(*routes, form=Form.PROPORTION, possible=SHARE)


def _each(step: str, formula: str) -> dict[str, str]:
    return {step.format(j=j): formula.format(j=j, other=other) for j, other in _BOTH}


def steps(sheet: Sheet) -> Steps:
    methods = {"least squares": "ls", "ridge": "ridge", "first component": "pc"}
    known = {
        "ls_determinant": positive("1 - w(r_12 ** 2)"),
        "r2": _share(
            "w(ls_1 * r_1y) + w(ls_2 * r_2y)",
            "(w(r_1y ** 2) + w(r_2y ** 2) - w(2 * r_12 * r_1y * r_2y)) / ls_determinant",
        ),
        "ridge_determinant": positive("w((1 + penalty) ** 2) - w(r_12 ** 2)"),
        "ridge_b0": Step("mean_y - w(ridge_b1 * mean_x1) - w(ridge_b2 * mean_x2)"),
        "eigenvalue": positive("1 + abs(r_12)"),
        "component_share": _share("eigenvalue / 2"),
        "component_slope": Step(
            f"{_COVARIANCE} / eigenvalue",
            f"(w(w(sqrt(0.5)) * r_1y) + {_SIGN} * w(w(sqrt(0.5)) * r_2y)) / eigenvalue",
            f"(ls_1 + {_SIGN} * ls_2) / w(sqrt(2))",
        ),
        "pc_1": Step(
            "component_slope / w(sqrt(2))",
            "component_slope * w(sqrt(0.5))",
            f"(r_1y + {_SIGN} * r_2y) / (2 * eigenvalue)",
        ),
        "pc_2": Step(f"{_SIGN} * pc_1", f"{_SIGN} * component_slope * w(sqrt(0.5))"),
        "pc_r2": _share(
            "w(component_slope ** 2) * eigenvalue",
            "w(pc_1 * r_1y) + w(pc_2 * r_2y)",
            f"w({_COVARIANCE} ** 2) / eigenvalue",
        ),
        "wrong_signs": choice(those({key: f"{b}_1 * r_1y < 0 or {b}_2 * r_2y < 0" for key, b in methods.items()})),
        "trade_off": always("biased and steadier"),
        "large_penalty": always("to zero"),
    }
    for j, other in _BOTH:
        known |= {
            f"ls_{j}": Step(f"(r_{j}y - w(r_12 * r_{other}y)) / ls_determinant", f"r_{j}y - w(r_12 * ls_{other})"),
            f"ridge_{j}": Step(
                f"(w((1 + penalty) * r_{j}y) - w(r_12 * r_{other}y)) / ridge_determinant",
                f"w(w((1 + penalty) / ridge_determinant) * r_{j}y) - w(w(r_12 / ridge_determinant) * r_{other}y)",
                f"(r_{j}y - w(r_12 * ridge_{other})) / (1 + penalty)",
            ),
            f"ridge_b{j}": Step(f"ridge_{j} * w(sd_y / sd_x{j})", f"w(ridge_{j} * sd_y) / sd_x{j}"),
        }
    return known


def mistakes(sheet: Sheet) -> list[Mistake]:
    unpenalized = _each("ridge_{j}", "(r_{j}y - w(r_12 * r_{other}y)) / ridge_determinant")
    return [
        Mistake(13, "unstandardized-upside-down", 0.5, **_each("ridge_b{j}", "ridge_{j} * w(sd_x{j} / sd_y)")),
        Mistake(15, "intercept-sign", ridge_b0="mean_y + w(ridge_b1 * mean_x1) + w(ridge_b2 * mean_x2)"),
        Mistake(73, "separate-simple-fits", 1, **_each("ls_{j}", "r_{j}y")),
        Mistake(74, "squared-correlations-added", r2="w(r_1y ** 2) + w(r_2y ** 2)"),
        Mistake(0, "ridge-penalty-left-out", ridge_determinant="1 - w(r_12 ** 2)"),
        Mistake(0, "ridge-penalty-left-out", 1, **unpenalized),
        Mistake(0, "ridge-diagonal-unsquared", ridge_determinant="1 + penalty - w(r_12 ** 2)"),
        Mistake(0, "negative-correlation-overlooked", eigenvalue="1 + r_12"),
        Mistake(0, "negative-correlation-overlooked", component_slope="w((r_1y + r_2y) / w(sqrt(2))) / eigenvalue"),
        Mistake(0, "component-slope-not-divided", component_slope=_COVARIANCE),
    ]
