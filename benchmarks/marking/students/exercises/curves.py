"""Polynomials in a centred x, and straight lines in logarithms."""

from .. import claims, textbook
from ..catalogue import Mistake
from ..sheet import SHARE, Form, Sheet, Step, Steps
from ..textbook import always, choice, count, positive

FEW = {
    "quadratic": (("prediction", "turning_point"), ("b1", "b2", "b0", "prediction", "local_slope", "turning_height")),
    "cubic": (("prediction", "cubic_decision"), ("local_slope", "inflection", "cubic_t", "cubic_conclusion")),
    "log-x": (("prediction", "exact_effect"), ("b1", "b0", "r2", "prediction", "small_effect", "local_slope")),
    "log-y": (("prediction", "exact_effect"), ("b1", "b0", "r2", "prediction", "small_effect", "doubling")),
    "log-log": (("prediction", "exact_effect"), ("b1", "b0", "r2", "prediction", "small_effect", "exact_effect")),
}
SHARED_MISTAKES = {37, 54, 70}

_LINEAR, _SQUARE, _CUBE = "w(b1 * u_new)", "w(b2 * u_new ** 2)", "w(b3 * u_new ** 3)"
_RATIO = "(1 + percent_step / 100)"

_POLYNOMIAL = {"u_new": Step("x_new - centre", form=Form.TOTAL), "linear_term_reading": always("slope at centre")}
_LINE = {
    "b1": Step("ss_uv / ss_uu"),
    "b0": Step("mean_v - w(b1 * mean_u)"),
    "r2": Step("w(ss_uv ** 2) / w(ss_uu * ss_vv)", "w(b1 * ss_uv) / ss_vv", form=Form.PROPORTION, possible=SHARE),
    "u_new": Step("ln(x_new)"),
    "log_prediction": Step(f"b0 + {_LINEAR}"),
    "back_transformed_reading": always("median"),
}
_STEPS = {
    "quadratic": {
        **_POLYNOMIAL,
        "determinant": positive("w(ss_uu * ss_vv) - w(ss_uv ** 2)"),
        "b1": Step("(w(ss_uy * ss_vv) - w(ss_vy * ss_uv)) / determinant", "(ss_uy - w(b2 * ss_uv)) / ss_uu"),
        "b2": Step("(w(ss_vy * ss_uu) - w(ss_uy * ss_uv)) / determinant", "(ss_vy - w(b1 * ss_uv)) / ss_vv"),
        "b0": Step("mean_y - w(b1 * mean_u) - w(b2 * mean_v)"),
        "prediction": Step(f"b0 + {_LINEAR} + {_SQUARE}"),
        "local_slope": Step("b1 + w(2 * b2 * u_new)"),
        "turning_u": Step("-b1 / (2 * b2)"),
        "turning_point": Step("centre + turning_u"),
        "turning_kind": choice("'maximum' if b2 < 0 else 'minimum'"),
        "turning_height": Step("b0 + w(b1 * turning_u) + w(b2 * turning_u ** 2)", "b0 - w(b1 ** 2 / (4 * b2))"),
    },
    "cubic": {
        **_POLYNOMIAL,
        **textbook.T_CRITICAL,
        **claims.t_test("cubic", "b3"),
        "df_residual": count("n - 4"),
        "prediction": Step(f"b0 + {_LINEAR} + {_SQUARE} + {_CUBE}"),
        "local_slope": Step("b1 + w(2 * b2 * u_new) + w(3 * b3 * u_new ** 2)"),
        "inflection": Step("centre - w(b2 / (3 * b3))"),
    },
    "log-x": {
        **_LINE,
        "r2_comparable": always("same response"),
        "prediction": Step(f"b0 + {_LINEAR}"),
        "log_reading": always("log-level"),
        "small_effect": Step("b1 / 100"),
        "exact_effect": Step(f"b1 * w(ln({_RATIO}))"),
        "local_slope": Step("b1 / x_new"),
    },
    "log-y": {
        **_LINE,
        "log_prediction": Step("b0 + w(b1 * x_new)"),
        "prediction": positive("exp(log_prediction)", "w(exp(b0)) * w(exp(w(b1 * x_new)))"),
        "log_reading": always("log-log"),
        "small_effect": Step("100 * b1"),
        "exact_effect": Step("100 * (w(exp(w(b1 * x_step))) - 1)"),
        "doubling": positive("w(ln(2)) / abs(b1)"),
    },
    "log-log": {
        **_LINE,
        "prediction": positive("exp(log_prediction)", "w(exp(b0)) * w(x_new ** b1)"),
        "log_reading": always("level-log"),
        "small_effect": Step("b1"),
        "exact_effect": Step(f"100 * (w({_RATIO} ** b1) - 1)", f"100 * (w(exp(w(b1 * w(ln({_RATIO}))))) - 1)"),
    },
}

_OF_LINES = [
    Mistake(11, "x-and-y-swapped", b1="ss_uv / ss_vv"),
    Mistake(12, "slope-inverted", b1="ss_uu / ss_uv"),
    Mistake(15, "intercept-sign", b0="mean_v + w(b1 * mean_u)"),
    Mistake(16, "means-swapped", b0="mean_u - w(b1 * mean_v)"),
    Mistake(27, "r-and-r2-confused", r2="ss_uv / w(sqrt(ss_uu * ss_vv))"),
    Mistake(93, "log-base-10", u_new="log10(x_new)"),
    Mistake(0, "x-not-logged", u_new="x_new"),
]
_OF_LOG_Y = [
    Mistake(92, "not-back-transformed", prediction="log_prediction"),
    Mistake(93, "log-base-10", prediction="10 ** log_prediction", doubling="w(log10(2)) / abs(b1)"),
]
_MISTAKES = {
    "quadratic": [
        Mistake(73, "separate-simple-fits", 0.5, b1="ss_uy / ss_uu", b2="ss_vy / ss_vv"),
        Mistake(0, "intercept-lacks-square", b0="mean_y - w(b1 * mean_u)"),
        Mistake(15, "intercept-sign", b0="mean_y + w(b1 * mean_u) + w(b2 * mean_v)"),
        Mistake(19, "intercept-omitted", prediction=f"{_LINEAR} + {_SQUARE}"),
        Mistake(0, "curvature-ignored", prediction=f"b0 + {_LINEAR}", local_slope="b1"),
        Mistake(89, "derivative-lacks-factor", 0.5, local_slope="b1 + w(b2 * u_new)", turning_u="-b1 / b2"),
        Mistake(0, "turning-point-sign", turning_u="b1 / (2 * b2)"),
        Mistake(
            0,
            "centre-forgotten",
            u_new="x_new",
            turning_point="turning_u",
            turning_height="b0 + w(b1 * turning_point) + w(b2 * turning_point ** 2)",
        ),
    ],
    "cubic": [
        *claims.t_test_mistakes("cubic", "b3"),
        *(Mistake(0, "t-of-another-term", cubic_t=f"{b} / se_{b}") for b in ("b1", "b2")),
        Mistake(38, "df-n-minus-2", df_residual="n - 2", t_crit="t_table(alpha / 2, n - 2)"),
        Mistake(39, "df-counts-y", df_residual="n - 5", t_crit="t_table(alpha / 2, n - 5)"),
        Mistake(19, "intercept-omitted", prediction=f"{_LINEAR} + {_SQUARE} + {_CUBE}"),
        Mistake(0, "curvature-ignored", prediction=f"b0 + {_LINEAR}", local_slope="b1"),
        Mistake(
            89,
            "derivative-lacks-factor",
            0.5,
            local_slope="b1 + w(b2 * u_new) + w(b3 * u_new ** 2)",
            inflection="centre - w(b2 / b3)",
        ),
        Mistake(0, "centre-forgotten", u_new="x_new", inflection="-b2 / (3 * b3)"),
    ],
    "log-x": [
        *_OF_LINES,
        Mistake(19, "intercept-omitted", prediction=_LINEAR),
        Mistake(90, "percent-approximated", exact_effect="b1 * percent_step / 100"),
        Mistake(91, "percent-factor-of-100", small_effect="b1"),
        Mistake(93, "log-base-10", exact_effect=f"b1 * w(log10({_RATIO}))"),
        Mistake(0, "log-slope-as-constant", local_slope="b1"),
    ],
    "log-y": [
        *_OF_LINES,
        *_OF_LOG_Y,
        Mistake(19, "intercept-omitted", log_prediction="b1 * x_new"),
        Mistake(90, "percent-approximated", exact_effect="100 * b1 * x_step"),
        Mistake(91, "percent-factor-of-100", 0.5, small_effect="b1", exact_effect="w(exp(w(b1 * x_step))) - 1"),
        Mistake(0, "ratio-for-percent-change", exact_effect="100 * exp(w(b1 * x_step))"),
    ],
    "log-log": [
        *_OF_LINES,
        *_OF_LOG_Y,
        Mistake(19, "intercept-omitted", log_prediction=_LINEAR),
        Mistake(90, "percent-approximated", exact_effect="b1 * percent_step"),
        Mistake(91, "percent-factor-of-100", small_effect="100 * b1", exact_effect=f"w({_RATIO} ** b1) - 1"),
        Mistake(0, "ratio-for-percent-change", exact_effect=f"100 * {_RATIO} ** b1"),
    ],
}


def steps(sheet: Sheet) -> Steps:
    return _STEPS[sheet.form]


def mistakes(sheet: Sheet) -> list[Mistake]:
    return _MISTAKES[sheet.form]
