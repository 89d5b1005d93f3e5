from itertools import combinations

import pytest
from scipy import stats

from tests.steps.topics.comparing import X, Y, agrees, losses, ols, picked, search


def sse(problem, subset):
    return problem.values[f"sse_{''.join(map(str, sorted(subset)))}" if subset else "ss_total"]


def p_of(problem, larger, j):
    df = problem.values["n"] - len(larger) - 1
    return stats.f.sf((sse(problem, larger - {j}) / sse(problem, larger) - 1) * df, 1, df)


def searched(problem, held, enter, remove, moves=9):
    for _ in range(moves):
        leaving = [(p, j) for j in held if (p := p_of(problem, held, j)) > remove]
        entering = [(p, j) for j in {1, 2, 3, 4} - held if (p := p_of(problem, held | {j}, j)) < enter]
        if leaving or entering:
            held = held ^ {max(leaving)[1] if leaving else min(entering)[1]}
    return held


@pytest.mark.parametrize(
    ("form", "start", "enter", "remove"),
    [("forward", set(), 0.05, 1), ("backward", {1, 2, 3, 4}, 0, 0.1), ("stepwise", set(), 0.05, 0.1)],
)
def test_searches_end_where_p_values_lead(drawn, form, start, enter, remove):
    sizes = set()
    for problem in drawn("model-selection", 10, form=form):
        end = searched(problem, start, enter, remove, 4 if form == "stepwise" else 9)
        if form == "stepwise" and len(end) == 4:
            end = searched(problem, start, enter, remove, 3)
        assert picked(problem, "final") == end
        sizes.add(len(end))
    assert len(sizes) > 1


def test_best_subsets_and_the_partial_test_agree_with_statsmodels(own):
    problem, full = own("model-selection", 4, form="best-subsets"), ols(Y, X)
    pair = min(combinations(range(4), 2), key=lambda pair: ols(Y, X[:, pair]).ssr)
    best = ols(Y, X[:, pair])
    assert picked(problem, "best_2") == {j + 1 for j in pair}
    expected = {"adj_r2_2": best.rsquared_adj, "s_2": best.scale**0.5, "cp_2": best.ssr / full.scale - 30 + 6}
    agrees(problem, expected | {"partial_f": full.compare_f_test(ols(Y, X[:, :2]))[0]}, 1e-4)


def test_searches_by_improvement_take_the_greatest_and_the_least_gain(drawn):
    for problem in drawn("model-selection", 8, form="r2-improvement"):
        best, _, next_worst, worst = sorted((1, 2, 3, 4), key=lambda j: sse(problem, {j}))
        added = sorted(({best, j} for j in (1, 2, 3, 4) if j != best), key=lambda pair: sse(problem, pair))
        near = (set(pair) for pair in combinations((1, 2, 3, 4), 2) if added[0] & set(pair))
        expected = {"maxr_added": added[0], "maxr_swapped": min(near, key=lambda pair: sse(problem, pair))}
        expected |= {"minr_first": {worst}, "minr_swapped": {next_worst}, "minr_added": added[-1]}
        assert {name: picked(problem, name) for name in expected} == expected


def test_a_search_is_followed_from_a_wrong_first_pick(drawn, marks):
    (problem,) = drawn("model-selection", form="forward")
    first = max((1, 2, 3, 4), key=lambda j: sse(problem, {j}))
    second = min({1, 2, 3, 4} - {first}, key=lambda j: sse(problem, {first, j}))
    f = (sse(problem, {first}) / sse(problem, {first, second}) - 1) * (problem.values["n"] - 3)
    typed = {"pick_1": "ABCD"[first - 1], "pick_2": "ABCD"[second - 1], "f_2": f"{f:.5g}"}
    assert list(losses(problem, **typed)) == ["pick_1"]
    assert marks(problem, **typed)["f_2"] == "follow_through"


@pytest.mark.parametrize(
    ("form", "part", "value", "mistake"),
    [
        ("forward", "f_2", (996 - 565) / (565 / 12), "df-counts-y"),
        ("forward", "f_2", (996 - 565) / 565, "f-lacks-df"),
        ("forward", "f_crit_3", 6.554, "alpha-halved"),
        ("forward", "partial_f", (427 / 11) / ((565 - 427) / 2), "f-inverted"),
        ("best-subsets", "s_2", (565 / 14) ** 0.5, "df-n-minus-2"),
    ],
)
def test_a_mistake_in_a_search_is_named(marks, form, part, value, mistake):
    assert marks(search(form), **{part: value}) == {part: mistake}


def test_the_size_follows_from_the_students_own_adjusted_r2(marks):
    """The key's values are 0.704 for two predictors and 0.741 for three."""
    verdicts = marks(search("best-subsets"), adj_r2_2=0.804, size_by_adj_r2="B")
    assert verdicts == {"adj_r2_2": "wrong", "size_by_adj_r2": "follow_through"}


def test_swapped_degrees_at_every_step_cost_one_mark():
    lost = losses(search("forward"), f_crit_3="243.9", decision_3="B", final="none", partial_f_crit="3.982")
    assert lost == {"f_crit_3": "f-df-swapped"}


def test_a_misread_sum_that_changes_a_pick_costs_one_mark():
    """With 288 for 888, x2 and x4 look the best pair."""
    assert list(losses(search("best-subsets"), best_2="E", r2_2="0.8691")) == ["best_2"]


def test_wrong_degrees_are_named_in_an_f_worked_from_r2():
    r2_reduced, r2_full = 0.7432, 0.8059
    f = (r2_full - r2_reduced) / 2 / ((1 - r2_full) / 15)
    assert losses(search("forward"), partial_f=f"{f:.4f}") == {"partial_f": "df-n-minus-1"}
