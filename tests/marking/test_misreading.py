"""A search on 16 cases with SST = 2200, where the best pair is x1 x2 (option A, SSE = 565). Option E has SSE = 888."""

import pytest

from tests.steps.topics.comparing import losses, search


@pytest.fixture(scope="module")
def problem():
    return search("best-subsets")


def test_one_misread_digit_costs_the_pick_and_nothing_after_it(problem):
    # 288 for 888: R² = 1 − 288/2200, adjusted R² = 1 − (288/13)/(2200/15), and s = √(288/13).
    assert list(losses(problem, best_2="E", r2_2="0.8691", adj_r2_2="0.8490", s_2="4.707")) == ["best_2"]


def test_a_misreading_that_would_not_change_the_pick_excuses_nothing(problem):
    # R² = 1 − 688/2200, but 688 is still more than 565.
    assert list(losses(problem, best_2="E", r2_2="0.6873")) == ["best_2", "r2_2"]


def test_numbers_that_need_different_misreadings_are_not_all_excused(problem):
    # R² = 1 − 288/2200, but s = √(488/13).
    assert len(losses(problem, best_2="E", r2_2="0.8691", s_2="6.127")) > 1


def test_a_right_pick_leaves_the_misread_number_to_be_charged(problem):
    # 465 for 565: R² = 1 − 465/2200, and s = √(465/13).
    assert list(losses(problem, best_2="A", r2_2="0.7886", s_2="5.981")) == ["r2_2"]


def test_a_guessed_pick_and_an_invented_number_seldom_pass_for_a_misreading(problem):
    guesses = [f"{0.503 + 0.012 * step:.4f}" for step in range(40)]
    assert sum("r2_2" not in losses(problem, best_2="E", r2_2=guess) for guess in guesses) <= 4
