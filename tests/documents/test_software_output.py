from dataclasses import replace

from grader.documents.software_output import Output, Term, lay_out, share_text

# What R prints for summary(lm(dist ~ speed, data = d)) with d <- cars.
FROM_R = """
Call:
lm(formula = dist ~ speed, data = d)

Residuals:
    Min      1Q  Median      3Q     Max
-29.069  -9.525  -2.272   9.215  43.201

Coefficients:
            Estimate Std. Error t value Pr(>|t|)
(Intercept) -17.5791     6.7584  -2.601   0.0123 *
speed         3.9324     0.4155   9.464 1.49e-12 ***
---
Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1

Residual standard error: 15.38 on 48 degrees of freedom
Multiple R-squared:  0.6511,\tAdjusted R-squared:  0.6438
F-statistic: 89.57 on 1 and 48 DF,  p-value: 1.49e-12
"""
CARS = Output(
    response="dist",
    formula="dist ~ speed",
    terms=(Term("", "-17.5791", "6.7584", "-2.601", "0.0123"), Term("speed", "3.9324", "0.4155", "9.464", "1.49e-12")),
    df_regression="1",
    df_residual="48",
    r2="0.6511",
    adj_r2="0.6438",
    s="15.38",
    f="89.57",
    f_p="1.49e-12",
    residual_quartiles=("-29.069", "-9.525", "-2.272", "9.215", "43.201"),
)


def test_the_layout_is_the_one_that_r_prints():
    assert lay_out(CARS, "r") == FROM_R.strip().expandtabs()


def test_r_puts_back_quotes_round_names_that_are_not_syntactic():
    formula = "`sale price` ~ log(`floor area`) + `in` * income + `2020` + x2020 + `sales region`"
    quoted = ["log(`floor area`)", "`in`", "income", "`2020`", "x2020", "`sales region`West", "`in`:income"]
    terms = tuple(replace(CARS.terms[1], name=name.replace("`", "")) for name in quoted)
    lines = lay_out(replace(CARS, formula=formula, terms=terms), "r").splitlines()
    assert lines[1] == f"lm(formula = {formula}, data = d)"
    assert [line.partition(" 3.9324")[0].strip() for line in lines if "3.9324" in line] == quoted


def test_a_hole_gets_no_stars_and_a_tiny_p_value_is_a_bound():
    text = lay_out(replace(CARS, terms=tuple(replace(each, p="(1a)") for each in CARS.terms), f_p="3e-40"), "r")
    assert "*" not in text
    assert text.endswith("p-value: < 2.2e-16")


def test_excel_writes_exponents_in_capitals_but_leaves_holes_alone():
    lines = lay_out(replace(CARS, f="(1e)"), "excel").splitlines()
    assert ["Regression", "1", "(1e)", "1.49E-12"] in [line.split() for line in lines]


def test_minitab_writes_the_equation_with_its_signs_and_shares_as_percentages():
    falling = replace(CARS, terms=(CARS.terms[0], replace(CARS.terms[1], coef="-3.9")))
    assert "dist = -17.5791 - 3.9 speed" in lay_out(falling, "minitab")
    assert "dist = 3.9324 speed" in lay_out(replace(CARS, terms=CARS.terms[1:]), "minitab")
    assert share_text(0.65108, "minitab") == "65.11%"
