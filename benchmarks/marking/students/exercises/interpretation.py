"""What the printed coefficients mean, and their unit-free forms."""

from ..catalogue import Mistake
from ..sheet import POSITIVE, SHARE, Form, Sheet, Step, Steps
from ..textbook import always, choice

FEW = {
    "one-predictor": (("change", "s_verdict", "elasticity_b1"), ("unexplained", "relative_s", "standardized_b1")),
    "several-predictors": (("s_verdict", "elasticity_b1", "most_important"), ("standardized_b{j}", "most_important")),
}

_READINGS = {
    "roles": "x responds",
    "slope_reading": "change in y",
    "intercept_reading": "level at zero",
    "cause": "lurking variable",
    "r2_reading": "variation in y",
    "s_reading": "typical miss",
    "elasticity_reading": "percent for percent",
    "standardized_reading": "sd for sd",
}


def _predictors(sheet: Sheet) -> dict[str, str]:
    """By the name of their slope."""
    return {f"b{j}": "x" if sheet.k == 1 else f"x{j}" for j in range(1, sheet.k + 1)}


def _largest(sheet: Sheet, size: str) -> str:
    return "max([" + ", ".join(f"({size.format(b=b)}, {x!r})" for b, x in _predictors(sheet).items()) + "])[1]"


def _unit_free(b: str, x: str, measure: str) -> tuple[str, str]:
    return f"{b} * w({measure}_{x} / {measure}_y)", f"w({b} * {measure}_{x}) / {measure}_y"


def steps(sheet: Sheet) -> Steps:
    predictors = _predictors(sheet)
    zero_observed = " and ".join(f"lowest_{x} <= 0 <= highest_{x}" for x in predictors.values())
    # A slope's expected direction is 0 for a rise and 1 for a fall.
    surprises = "".join(f"{x!r} if ({b} < 0) != expected_{b} else " for b, x in predictors.items())
    return {
        **{name: always(key) for name, key in _READINGS.items()},
        **{f"elasticity_{b}": Step(*_unit_free(b, x, "mean")) for b, x in predictors.items()},
        **{f"standardized_{b}": Step(*_unit_free(b, x, "sd")) for b, x in predictors.items()},
        "change": Step("b1 * x_step"),
        "intercept_use": choice(f"'within range' if {zero_observed} else 'extrapolation'"),
        "unexpected_sign": choice(surprises + "'none'"),
        "unexplained": Step("1 - r2", form=Form.PROPORTION, possible=SHARE),
        "relative_s": Step("s / mean_y", form=Form.PROPORTION, possible=POSITIVE),
        "s_verdict": choice("'close' if relative_s < 0.1 else 'fair' if relative_s <= 0.2 else 'rough'"),
        "most_important": choice(_largest(sheet, "abs(standardized_{b})")),
    }


def mistakes(sheet: Sheet) -> list[Mistake]:
    def each(step: str, formula: str) -> dict[str, str]:
        return {f"{step}_{b}": formula.format(b=b, x=x) for b, x in _predictors(sheet).items()}

    return [
        Mistake(94, "elasticity-inverted", 0.5, **each("elasticity", "{b} * w(mean_y / mean_{x})")),
        Mistake(0, "standardized-inverted", 0.5, **each("standardized", "{b} * w(sd_y / sd_{x})")),
        Mistake(0, "elasticity-and-standardized-confused", 0.5, **each("elasticity", "{b} * w(sd_{x} / sd_y)")),
        Mistake(0, "elasticity-and-standardized-confused", 0.5, **each("standardized", "{b} * w(mean_{x} / mean_y)")),
        Mistake(0, "intercept-in-change", change="b0 + w(b1 * x_step)"),
        Mistake(29, "explained-for-unexplained", unexplained="r2"),
        Mistake(0, "s-against-sd", relative_s="s / sd_y"),
        Mistake(0, "ranked-by-raw-slope", most_important=_largest(sheet, "abs({b})")),
        Mistake(0, "ranked-with-signs", most_important=_largest(sheet, "standardized_{b}")),
    ]
