import json
import re

import numpy as np
import pandas as pd
import pytest
from statsmodels.formula.api import ols

from grader.errors import InputError
from grader.jobs.analysis import analyse

SHOPS = """sales,size,staff,total,region,year
12,1.5,2,3.5,North,2020
15,2.5,0,2.5,South,2020
19,3,5,8,North,2020
24,4.5,3,7.5,South,2020
22,4,7,11,North,2020
31,6,4,10,South,2020
"""


@pytest.fixture(params=["exact", "qr"])
def solve(request, tmp_path, monkeypatch):
    if request.param == "qr":
        monkeypatch.setattr("grader.stats.exact.MOST_EXACT_ROWS", 0)

    def run(text, formula, **options):
        (tmp_path / "data.csv").write_text(text, encoding="utf-8")
        return json.loads(json.dumps(analyse(tmp_path / "data.csv", formula, **options).to_json(), allow_nan=False))

    return run


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("y ~ a * g", None),
        ("y ~ g * h + b", None),
        ("y ~ g + h + a - 1", None),
        ("y ~ a:g", None),
        ("y ~ g + g:h", None),
        ("y ~ a:g + a:h", None),
        ("y ~ factor(m) + a", "y ~ C(m) + a"),
        ("log(y) ~ sqrt(a) + I(-b^2/3) + I(a^-1)", "np.log(y) ~ np.sqrt(a) + I(-b**2/3) + I(1/a)"),
        ("y^0.5 ~ exp(a):log10(b) + abs(a - 4)", "np.sqrt(y) ~ np.exp(a):np.log10(b) + np.abs(a - 4)"),
    ],
)
def test_formulas_give_the_model_that_statsmodels_fits(solve, ours, theirs):
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.uniform(1, 9, (40, 3)).round(2), columns=["y", "a", "b"])
    frame = frame.assign(g=rng.choice(list("uvw"), 40), h=rng.choice(list("pq"), 40), m=rng.choice([4, 6, 10], 40))
    model = ols(theirs or ours, frame).fit()
    new = {"a": 2.5, "b": 7.0, "g": "v", "h": "q", "m": 10}
    at = {name: new[name] for name in re.findall(r"\b[abghm]\b", ours)}
    result = solve(frame.to_csv(index=False), ours, at=at)
    assert sorted(result["coef"]) == pytest.approx(sorted(model.params))
    assert result["fitted"] == pytest.approx(list(model.fittedvalues))
    limits = model.get_prediction(pd.DataFrame([new])).conf_int(obs=True)[0]
    assert [result["predict"]["pred_low"], result["predict"]["pred_high"]] == pytest.approx(limits)


def test_dummies_are_named_as_in_r(solve):
    result = solve(SHOPS, "sales ~ size * region", at={"SIZE": "7,5", "region": "south"})
    assert result["terms"] == ["(Intercept)", "size", "regionSouth", "size:regionSouth"]
    assert result["levels"] == {"region": ["North", "South"]}
    assert result["predict"]["at"] == {"size": 7.5, "region": "South"}
    assert result["predict"]["extrapolated"] == ["size"]


def test_an_accent_is_one_level_however_it_is_encoded(solve):
    text = SHOPS.replace("North", "Cafe\u0301", 1).replace("North", "Caf\u00e9")
    assert solve(text, "sales ~ region")["levels"] == {"region": ["Café", "South"]}


def test_factor_takes_categories_as_they_stand(solve):
    text = SHOPS.replace("North", "Aa").replace("South", "aa")
    assert solve(text, "sales ~ factor(region)")["coef"] == pytest.approx([53 / 3, 17 / 3])


def test_rows_with_missing_values_are_named(solve):
    result = solve(SHOPS + ",2,1,,West,2020\n9,NA,1,1,,2020\n", "sales ~ size + region")
    assert result["left_out"] == [{"row": 8, "missing": ["sales"]}, {"row": 9, "missing": ["size", "region"]}]
    assert result["n_left_out"] == 2
    assert result["coef"] == solve(SHOPS, "sales ~ size + region")["coef"]


def test_a_gap_in_an_unused_column_costs_no_row(solve):
    assert solve(SHOPS.replace("3.5", ""), "sales ~ . - total - year")["n"] == 6


@pytest.mark.filterwarnings("error")
def test_undefined_values_are_null(solve):
    perfect = solve("y,x\n0.3,1\n0.5,2\n0.9,4\n1.1,5\n", "y ~ x", select=True, at={"x": 3})
    assert (perfect["r"], perfect["s"], perfect["predict"]["pred_low"]) == pytest.approx((1, 0, 0.7))
    assert [perfect[key] for key in ("f", "r_t", "dw", "dw_p")] == [None] * 4
    assert solve(SHOPS, "year ~ size", select=True)["r2"] is None
    smallest = solve("y,x\n1,1\n3,2\n2,4\n", "y ~ x", select=True)
    assert (smallest["r_ci_low"], smallest["studentized_residuals"]) == (None, [None] * 3)


@pytest.mark.parametrize(
    ("text", "formula", "message"),
    [
        (SHOPS, "sales ~ sise", "no column 'sise'. Did you mean 'size'"),
        (SHOPS, "sales ~ size + year", r"year is constant \(2020"),
        (SHOPS.replace("South", "North"), "sales ~ region", "region is constant"),
        (SHOPS, "sales ~ region + size + staff + total", "total is a linear function of size, staff,"),
        (SHOPS, "sales ~ size * staff + region + I(size^2)", "k = 5 .* n = 6"),
        ("y,x\n1,NA\n2,NA\n3,NA\n", "y ~ x", "n = 0.* missing value of x"),
        (SHOPS, "sales ~ log(staff)", r"line 3: log\(staff\) is undefined, because staff is 0"),
        (SHOPS.replace("12,", ","), "sales ~ I(1/staff)", "line 3: 1/staff is undefined"),
        (SHOPS.replace("4.5", "about 4"), "sales ~ size", "line 5, column 'size': 'about 4' is not a number"),
        (SHOPS.replace("8,North", "8,north"), "sales ~ region", "line 4, .* 'north' is also spelled 'North'"),
        (SHOPS.replace("8,North", "8,North."), "sales ~ region", "also spelled"),
        (SHOPS.replace("8,North", "8,Ｎorth"), "sales ~ region", "also spelled"),
        (SHOPS.replace("8,North", "8,2"), "sales ~ region", "line 4, .* '2' is a number"),
        (SHOPS, "region ~ size", "'North' is not a number"),
        (SHOPS, "sales ~ log(region)", "'North' is not a number"),
    ],
    ids=lambda value: value[-20:],
)
def test_bad_data_is_named(solve, text, formula, message):
    with pytest.raises(InputError, match=message):
        solve(text, formula)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"at": {"size": 2}}, "no value for region"),
        ({"at": {"size": 2, "regoin": "North"}}, "Did you mean 'region'"),
        ({"at": {"size": 2, "region": "Nort"}}, "Did you mean 'North'"),
        ({"at": {"size": "1,500", "region": "North"}}, "two readings"),
        ({"at": {"size": "nan", "region": "North"}}, "not a number"),
        ({"at": {"size": -1, "region": "North"}}, r"--at: log\(size\) is undefined"),
        ({"alpha": 5}, "For 5% write 0.05"),
        ({"alpha": float("nan")}, "--alpha"),
        ({"enter": 0.2, "remove": 0.1}, "below --enter"),
    ],
)
def test_bad_options_are_named(solve, options, message):
    with pytest.raises(InputError, match=message):
        solve(SHOPS, "sales ~ log(size) + region", **options)
