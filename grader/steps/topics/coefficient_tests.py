"""Claims about the slope and the intercept. The form says which of the two is tested on one side, and on which."""

from dataclasses import replace

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import Askable, section
from grader.steps.topics._claims import Claim, Tails, claim_test
from grader.steps.topics._other_topics import quantities_of

_ONE_SIDED: dict[str, Tails] = {"above": "upper", "below": "lower"}


def claims(shape: Shape) -> list[Claim]:
    """Both are two-sided unless the form is named like `slope-above` or `intercept-below`."""
    tested, _, side = shape.form.partition("-")
    return [
        Claim(j, _ONE_SIDED.get(side, "both") if name == tested else "both")
        for j, name in ((1, "slope"), (0, "intercept"))
    ]


def declare(shape: Shape) -> list[Askable | Exhibit]:
    errors = quantities_of(shape, "standard_errors").values()
    return [
        # With s given, this is only ever its square.
        replace(quantities_of(shape, "anova")["ms_residual"], mistakes={}),
        *section("Standard errors", *errors),
        *(item for claim in claims(shape) for item in claim_test(claim, shape)),
    ]
