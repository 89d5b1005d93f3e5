"""A line with no intercept, from the uncentred sums."""

from .. import claims, textbook
from ..catalogue import Mistake
from ..sheet import SHARE, Form, Sheet, Step, Steps
from ..textbook import always, count, positive

FEW = (
    ("b1", "s", "slope_decision"),
    ("b1", "prediction", "s", "r2", "se_b1", "slope_t", "ci_b1"),
)
SHARED_MISTAKES = {1, 2, 3, 43, 54, 70, 72}


def steps(sheet: Sheet) -> Steps:
    return {
        **textbook.PAIRED_DATA,
        **textbook.T_CRITICAL,
        **textbook.slope_interval(1),
        **claims.t_test("slope", "b1", "b1_null"),
        "b1": Step("sum_xy / sum_xx"),
        "prediction": Step("b1 * x_new"),
        "origin_reason": always("known proportion"),
        "origin_residuals": always("weighted sum"),
        # The sheet says not to round before subtracting.
        "ss_residual": positive("sum_yy - sum_xy ** 2 / sum_xx", "sum_yy - b1 * sum_xy", "total((y - b1 * x) ** 2)"),
        "df_residual": count("n - 1"),
        "ms_residual": positive("ss_residual / df_residual"),
        "s": positive("sqrt(ms_residual)"),
        "r2": Step(
            "1 - w(ss_residual / sum_yy)",
            "w(sum_xy ** 2) / w(sum_xx * sum_yy)",
            "w(b1 * sum_xy) / sum_yy",
            form=Form.PROPORTION,
            possible=SHARE,
        ),
        "se_b1": positive("s / w(sqrt(sum_xx))", "sqrt(w(ms_residual / sum_xx))"),
    }


def mistakes(sheet: Sheet) -> list[Mistake]:
    xy, xx, yy = (f"(sum_{a}{b} - sum_{a} * sum_{b} / n)" for a, b in ("xy", "xx", "yy"))
    return [
        *claims.t_test_mistakes("slope", "b1", "b1_null"),
        Mistake(
            0,
            "origin-centred-sums",
            b1=f"{xy} / {xx}",
            ss_residual=f"{yy} - {xy} ** 2 / {xx}",
            r2=f"1 - w(ss_residual / {yy})",
            se_b1=f"s / w(sqrt({xx}))",
        ),
        Mistake(0, "origin-ratio-of-sums", b1="sum_y / sum_x"),
        Mistake(11, "x-and-y-swapped", b1="sum_xy / sum_yy"),
        Mistake(12, "slope-inverted", b1="sum_xx / sum_xy"),
        Mistake(29, "r2-unexplained-share", r2="ss_residual / sum_yy"),
        Mistake(
            38,
            "df-n-minus-2",
            df_residual="n - 2",
            ms_residual="ss_residual / (n - 2)",
            t_crit="t_table(alpha / 2, n - 2)",
        ),
        Mistake(46, "se-lacks-root", se_b1="s / sum_xx"),
    ]
