"""Papers on the house-price example that have two accounts. SSyy = 32600.5, SSR = 18934.9 and SSE = 13665.6."""

import pytest

from tests.documents.pages.papers import marked


@pytest.fixture
def found(houses):
    def marks(**typed):
        (result,) = marked(houses(ask=tuple(typed)), **typed)
        return [mark.mistake.id if mark.mistake else mark.verdict for mark in result.marks]

    return marks


def test_a_known_mistake_is_preferred_to_working_in_two_decimals_only_if_it_shows_again(found):
    # 18934.9 / (13665.6/7), and the table's F for 1 and 7 degrees of freedom
    assert found(ss_yy="32600.50", f="9.70") == ["correct", "imprecise"]
    assert found(ss_yy="32600.50", f="9.70", f_crit="5.59") == ["correct", "df-counts-y", "follow_through"]


def test_a_usual_working_in_two_decimals_stays_imprecise(found):
    # 0.11 / 0.03
    assert found(ss_yy="32600.50", t_b1="3.67") == ["correct", "imprecise"]


def test_a_paper_that_has_shown_two_decimals_keeps_that_account(found):
    assert found(se_b1="0.03", f="9.70") == ["imprecise", "imprecise"]


def test_a_small_miscopy_needs_no_other_evidence(found):
    # 289 for 312: Σy² = 853423 − 312² + 289² = 839600, and SSyy = 839600 − 2842²/10 = 31903.6.
    assert found(sum_y="2842", ss_yy="31900") == ["wrong", "follow_through"]


def test_two_numbers_are_not_fitted_to_a_value_far_outside_the_data(found):
    # 940 for 312: Σy² = 853423 − 312² + 940² = 1639679, and SSyy = 1639679 − 3493²/10 = 419574.1.
    assert found(sum_y="3493", ss_yy="419574") == ["wrong", "wrong"]


def test_a_larger_change_is_not_supposed_on_weak_evidence(found):
    # 230 for 312: Σy² = 853423 − 312² + 230² = 808979, and SSyy = 808979 − 2783²/10 = 34470.1, which is 6% off.
    assert found(sum_y="2783", ss_yy="34470") == ["wrong", "wrong"]
