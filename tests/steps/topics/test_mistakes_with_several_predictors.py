import pytest


@pytest.mark.parametrize(
    ("exercise", "form", "part", "slip", "mistake"),
    [
        ("software-output", "excel", "ms_residual", lambda v: v["ss_residual"] / (v["n"] - 2), "df-n-minus-2"),
        ("software-output", "excel", "df_residual", lambda v: v["n"] - 5, "df-counts-y"),
        ("software-output", "excel", "ms_regression", lambda v: v["ss_regression"] / 4, "df-counts-intercept"),
        ("software-output", "r", "slope_read", lambda v: v["b0"], "t-of-intercept"),
        ("software-output", "r", "t_b1", lambda v: v["t_b0"], "t-of-intercept"),
        ("matrix-form", "normal-equations", "b1", lambda v: v["ss_1y"] / v["ss_11"], "separate-simple-fits"),
        ("matrix-form", "normal-equations", "se_b1", lambda v: v["s"] / v["ss_11"] ** 0.5, "se-ignores-collinearity"),
        ("ridge-and-components", (), "r2", lambda v: v["r_1y"] ** 2 + v["r_2y"] ** 2, "squared-correlations-added"),
        ("multicollinearity", (), "vif_2", lambda v: 1 / (1 - v["r2"]), "vif-from-main-model"),
        ("multicollinearity", (), "vif_pair", lambda v: 1 / (1 - v["r_12"]), "vif-unsquared"),
        ("multicollinearity", (), "vif_2", lambda v: 1 - v["auxiliary_r2_2"], "tolerance-and-vif-confused"),
        (
            "multicollinearity",
            (),
            "auxiliary_r2_1",
            lambda v: 1 - v["auxiliary_sse"] / v["raw_ss_11"],
            "auxiliary-uncentred",
        ),
        ("model-selection", "forward", "partial_f", lambda v: 2 * v["partial_f"], "partial-f-omits-q"),
        (
            "model-selection",
            "forward",
            "partial_f",
            lambda v: (1 - v["sse_1234"] / v["sse_12"]) * (v["n"] - 3) / 2,
            "partial-f-reduced-denominator",
        ),
    ],
)
def test_mistakes_are_named(drawn, marks, exercise, form, part, slip, mistake):
    (problem,) = drawn(exercise, form=form)
    assert marks(problem, **{part: f"{slip(problem.key):.5g}"}) == {part: mistake}
