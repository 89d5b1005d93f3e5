"""`analyse` against values from R, NIST and course slides."""

import json
from decimal import Decimal

import numpy as np
import pytest

from grader.jobs.analysis import analyse

R_CASES = ["anscombe3", "cars", "cement", "mtcars", "stackloss", "swiss", "trees", "women"]
NIST_CASES = ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius", *(f"Wampler{i}" for i in range(1, 6))]


def assert_matches(ours, theirs, path=""):
    if isinstance(theirs, dict):
        for key, value in theirs.items():
            assert_matches(ours[key], value, f"{path}/{key}")
    elif isinstance(theirs, list):
        for index, (mine, value) in enumerate(zip(ours, theirs, strict=True)):
            assert_matches(mine, value, f"{path}/{index}")
    elif isinstance(theirs, str):
        assert ours == theirs, path
    elif path == "/dw_p":
        assert ours == pytest.approx(theirs, rel=1e-5, abs=1e-9), path
    else:
        assert ours == pytest.approx(theirs, rel=1e-9, abs=0), path


@pytest.mark.parametrize("method", ["exact", "qr"])
@pytest.mark.parametrize("name", R_CASES)
def test_every_value_matches_r(shared, name, method, monkeypatch):
    if method == "qr":
        monkeypatch.setattr("grader.stats.exact.MOST_EXACT_ROWS", 0)
    data = shared / "reference" / "r" / f"{name}.csv"
    expected = json.loads(data.with_suffix(".json").read_text())
    at_10 = expected.get("selection", {}).pop("stepwise_enter_10", None)
    ours = analyse(data, expected["formula"], at=expected["predict"]["at"], select=bool(at_10)).to_json()
    assert ours["exact"] == (method == "exact")
    assert_matches(ours, expected)
    if at_10:
        looser = analyse(data, expected["formula"], select=True, enter=0.10).to_json()
        assert_matches(looser["selection"]["stepwise"], at_10)


@pytest.mark.parametrize("name", NIST_CASES)
def test_fourteen_digits_of_every_certified_value(shared, name):
    folder = shared / "reference" / "nist"
    certified = json.loads((folder / "certified.json").read_text())[name]
    ours = analyse(folder / f"{name}.csv", certified.pop("formula")).to_json()
    for key, text in certified.items():
        if text == "Infinity":
            assert ours[key] is None
        else:
            assert ours[key] == pytest.approx(np.array(text, dtype=float).tolist(), rel=1e-14, abs=0), key


@pytest.mark.parametrize("name", ["houses", "stores"])
def test_every_digit_on_the_slides(shared, name):
    folder = shared / "reference" / "textbook"
    printed = json.loads((folder / "printed.json").read_text())[name]
    ours = analyse(folder / f"{name}.csv", printed.pop("formula")).to_json()
    if name == "houses":
        # The slides' limits rest on t = 2.3060056, where the true value is 2.3060041; it shows in the intercept's.
        assert ours["t_crit"] == pytest.approx(2.306004135204166, rel=1e-12)
        for key, sign in (("ci_low", -1), ("ci_high", 1)):
            ours[key][0] += sign * (2.3060056 - ours["t_crit"]) * ours["se"][0]
    for key, texts in printed.items():
        pairs = zip(ours[key], texts, strict=True) if isinstance(texts, list) else [(ours[key], texts)]
        for value, text in pairs:
            assert Decimal(value).quantize(Decimal(text)) == Decimal(text), key
