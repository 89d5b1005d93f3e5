"""The unrounded totals by which many books go from given sums straight to the line and r."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import Askable, Kind, Quantity


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        *(
            Quantity(
                f"n_ss_{a}{b}",
                f"(n SS_{{{a}{b}}})",
                f"[n] times [ss_{a}{b}], from the sums alone",
                (f"n * sum_{a}{b} - sum_{a} * sum_{b}",),
                kind=Kind.TOTAL,
            )
            for a, b in ("xx", "yy", "xy")
        ),
        Quantity(
            "intercept_numerator",
            "(Σy Σx^2 - Σx Σx y)",
            "Numerator of the intercept, from the sums alone",
            ("sum_y * sum_xx - sum_x * sum_xy",),
            kind=Kind.TOTAL,
        ),
    ]
