"""Coding, each group's line and the test of an interaction, from printed coefficients."""

from .. import claims, textbook
from ..catalogue import Mistake
from ..sheet import Sheet, Step, Steps
from ..textbook import always, count, decision, positive, shown

FEW = {
    "two-groups": (("prediction", "gap", "interaction_decision"), ("line_1", "gap", "interaction_t", "t_crit")),
    "three-groups": (("gap", "interaction_decision"), ("line_1", "line_2", "gap", "interaction_f", "f_crit")),
    "two-numbers": (("prediction", "slope_of_z", "interaction_decision"), ("line_1", "line_2", "interaction_t")),
}
SHARED_MISTAKES = {37, 38, 39, 54, 57, 58, 59, 70}

_SHIFTS = {
    "two-groups": {1: ("b2", "b3")},
    "three-groups": {1: ("b2", "b4"), 2: ("b3", "b5")},
    "two-numbers": {j: (f"w(b2 * {z})", f"w(b3 * {z})") for j, z in ((1, "z_low_value"), (2, "z_high_value"))},
}
"""What each line adds to the intercept and to the slope."""
_DROP = "(ss_residual_parallel - ss_residual)"


def steps(sheet: Sheet) -> Steps:
    shift, tilt = _SHIFTS[sheet.form][1]
    known = {
        **textbook.DEGREES,
        **textbook.T_CRITICAL,
        **claims.t_test("interaction", "b3"),
        "coding": always("baseline"),
        "dummy_values": shown("category_asked", "neither", "first", "second"),
        "dummies_needed": count("categories - 1"),
        "intercept_0": Step("b0"),
        "slope_0": Step("b1"),
        "prediction": Step("intercept_1 + w(slope_1 * x_new)", f"b0 + w(b1 * x_new) + {shift} + w({tilt} * x_new)"),
        "gap": Step(f"{shift} + w({tilt} * x_new)", "w(intercept_1 + slope_1 * x_new) - w(b0 + b1 * x_new)"),
        "slope_of_z": Step("b2 + w(b3 * x_new)"),
        "dummy_reading": always("gap at zero"),
        "main_effect_reading": always("slope at zero"),
        "interaction_reading": always("change in slope" if sheet.form == "two-numbers" else "slope difference"),
    }
    for line, (shift, tilt) in _SHIFTS[sheet.form].items():
        known |= {f"intercept_{line}": Step(f"b0 + {shift}"), f"slope_{line}": Step(f"b1 + {tilt}")}
    if sheet.form == "three-groups":
        known |= {
            "interaction_hypotheses": always("products"),
            # The numerator's degrees of freedom: one for each product.
            "df_regression": count("2"),
            "interaction_f": positive(
                f"w({_DROP} / df_regression) / w(ss_residual / df_residual)",
                f"w({_DROP} / ss_residual) * w(df_residual / df_regression)",
            ),
            "f_crit": textbook.F_TEST["f_crit"],
            "interaction_decision": decision("interaction_f > f_crit"),
        }
    return known


def mistakes(sheet: Sheet) -> list[Mistake]:
    lines = _SHIFTS[sheet.form]
    shift, tilt = lines[1]
    found = [
        Mistake(86, "dummy-for-each-category", dummies_needed="categories"),
        Mistake(86, "one-dummy-for-all", dummies_needed="1"),
        Mistake(88, "interaction-ignored", 0.5, **{f"slope_{line}": "b1" for line in lines}),
        Mistake(88, "interaction-ignored", prediction=f"b0 + w(b1 * x_new) + {shift}", gap=shift, slope_of_z="b2"),
        Mistake(0, "shift-ignored", 0.5, **{f"intercept_{line}": "b0" for line in lines}),
        Mistake(87, "shift-read-as-level", 0.5, **{f"slope_{line}": lines[line][1] for line in lines}),
        Mistake(87, "shift-read-as-level", 0.5, **{f"intercept_{line}": lines[line][0] for line in lines}),
        Mistake(19, "intercept-omitted", prediction=f"w(b1 * x_new) + {shift} + w({tilt} * x_new)"),
    ]
    if sheet.form != "three-groups":
        others = (Mistake(0, "t-of-another-term", interaction_t=f"{b} / se_{b}") for b in ("b1", "b2"))
        return [*found, *others, *claims.t_test_mistakes("interaction", "b3")]
    reduced = "w(ss_residual_parallel / (df_residual + df_regression))"
    return [
        *found,
        Mistake(64, "partial-f-omits-q", interaction_f=f"{_DROP} / w(ss_residual / df_residual)"),
        Mistake(65, "partial-f-reduced-denominator", interaction_f=f"w({_DROP} / df_regression) / {reduced}"),
        Mistake(0, "all-terms-counted", df_regression="k", f_crit="f_table(alpha, k, df_residual)"),
        Mistake(0, "interaction-counted-once", df_regression="1"),
        claims.wrong_decision(61, "decision-reversed", "interaction", "interaction_f < f_crit"),
    ]
