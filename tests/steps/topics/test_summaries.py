import pytest


@pytest.mark.parametrize("form", ["sums", "means-and-r"])
def test_summaries_of_the_house_prices_give_the_published_fit(houses, form):
    problem = houses("from-summaries", form=form)
    assert not problem.columns
    published = {"b1": 0.10977, "b0": 98.248, "r2": 0.58082, "s": 41.330, "se_b1": 0.03297, "t_b1": 3.3294}
    assert {name: problem.key[name] for name in published} == pytest.approx(published, rel=2e-3)


def test_an_inverted_ratio_of_standard_deviations_is_named_and_followed(drawn, marks):
    (problem,) = drawn("from-summaries", form="means-and-r")
    given = problem.values
    slope = given["r"] * given["sd_x"] / given["sd_y"]
    typed = {"b1": slope, "b0": given["mean_y"] - slope * given["mean_x"]}
    assert marks(problem, **typed) == {"b1": "x-and-y-swapped", "b0": "follow_through"}


def test_a_wrong_slope_is_followed_through_the_sum_of_products(houses, marks):
    # SSxy = 9 · 0.7621 · 417.9 · 60.19 = 172,500 and SSyy = 32,600.
    problem = houses("from-summaries", form="means-and-r")
    assert marks(problem, b1="0.1298", ss_residual="10210") == {"b1": "wrong", "ss_residual": "follow_through"}
    assert marks(problem, b1="0.09879") == {"b1": "mixed-divisors"}
    assert marks(problem, ss_yy="3623") == {"ss_yy": "variance-for-ss"}


def test_an_intercept_straight_from_the_sums_does_not_hide_the_slopes_mistake(houses, marks):
    # Σxy / Σx² = 5,085,975 / 30,983,750.
    problem = houses("from-summaries", form="sums", ask=("b1", "b0"))
    assert marks(problem, b1="0.16415", b0="98.248") == {"b1": "no-correction-term", "b0": "correct"}


def test_s_may_come_from_the_raw_sums_and_the_rounded_line(houses, marks):
    # SSE = 853,423 − 98.2 · 2865 − 0.110 · 5,085,975 = 12,623.
    problem = houses("from-summaries", form="sums", ask=("b1", "b0", "s"))
    assert set(marks(problem, b1="0.110", b0="98.2", s="39.7").values()) == {"correct"}
