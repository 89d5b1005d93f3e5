from decimal import ROUND_DOWN, ROUND_HALF_UP, Context

import numpy as np
import pytest

from grader.marking.workings.habits import Habits, Precision

SIZE = 64


def by_hand(value):
    """Rounded, cut, or left as it is."""
    contexts = (Context(3, ROUND_HALF_UP), Context(3, ROUND_DOWN), Context(14, ROUND_HALF_UP), Context(14, ROUND_DOWN))
    return [float(context.create_decimal(repr(value))) for context in contexts]


@pytest.mark.parametrize(
    "draw",
    [
        lambda random: np.float64(random.normal(0, 500)),
        lambda random: random.uniform(2, 9, SIZE) * random.choice([-1e-4, 1e5]),
        lambda random: random.normal(size=SIZE) * 10.0 ** random.integers(-8, 8, SIZE),
        lambda random: random.normal(size=(5, 1)),
    ],
    ids=["one number", "one decade", "any size and sign", "a column"],
)
def test_every_working_rounds_as_decimal_arithmetic_does(draw):
    habits, random = Habits(SIZE, (Precision(3),)), np.random.default_rng(1)
    for _ in range(10):
        values = draw(random)
        carried = habits.carried(values, "b1")
        ways = np.array([by_hand(each) for each in np.broadcast_to(values, carried.shape).ravel().tolist()])
        taken = np.isclose(carried.reshape(-1, 1), ways, rtol=1e-12, atol=0)
        assert taken.any(axis=1).all()
        assert taken[:, :2].any(axis=1).mean() > 0.5


def test_undefined_values_and_zeros_stay_as_they_are():
    values = np.resize([np.nan, 0, np.inf, 0.5], SIZE)
    with np.errstate(all="ignore"):
        np.testing.assert_array_equal(Habits(SIZE, (Precision(3),)).carried(values, "b1"), values)
