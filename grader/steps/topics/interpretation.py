"""Saying what a fitted model means in the story's terms, for any number of predictors."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, ZERO_TO_ONE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics._asking import concept

INTERCEPT_IN_CHANGE = Mistake(
    "intercept-in-change",
    "Added the intercept to a change",
    "You added the intercept. It is the same in both predictions, so it drops out of their difference.",
)
EXPLAINED_SHARE = Mistake(
    "explained-for-unexplained",
    "Gave the explained share for the unexplained",
    "You gave [r2] itself. It is the explained share, so subtract it from 1.",
)
AGAINST_SPREAD = Mistake(
    "s-against-sd",
    "Compared s with the spread of y",
    "You divided by the standard deviation of [y]. The size of [y] is its mean.",
)

_CLOSE, _ROUGH = 0.1, 0.2
"""Limits on s as a share of the mean response."""


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        *(Quantity(f"expected_b{j}", kind=Kind.FACT) for j in shape.slopes),
        Quantity("zero_observed", kind=Kind.FACT),
        Quantity("x_step", "Δx", f"Difference in {{{shape.x(1)}}}", kind=Kind.SETTING),
        *section(
            "Reading the coefficients",
            _roles(shape),
            _slope(shape),
            _change(shape),
            *_intercept(shape),
            _unexpected_sign(shape),
            _cause(shape),
        ),
        *section("Reading the fit", *_r_squared(shape), *_standard_error()),
    ]


def _roles(shape: Shape) -> Quantity:
    x = f"{{{shape.x(1)}}}"
    return concept(
        "roles",
        # The other parts all name this model's response, so the question is about another model.
        f"A second regression is to estimate {x} for {{subjects}} whose {{y}} is known. Which variable plays which "
        "role in it?",
        "The response, or dependent variable, is what a model predicts. A predictor, or independent variable, is "
        "what it predicts from. The second regression exchanges the roles that they have in the first.",
        ("x responds", f"The response is {x}, and {{y}} is the predictor."),
        (
            "y responds",
            f"The response is {{y}}, and {x} is the predictor.",
            "Those are their roles in the first regression. The response is whichever variable is to be estimated.",
        ),
        (
            "no roles",
            f"Either {x} or {{y}} may be called the response: the fit is the same.",
            "Correlation is symmetric, but regression is not: exchanging the roles gives another line.",
        ),
    )


def _slope(shape: Shape) -> Quantity:
    x, one = f"{{{shape.x(1)}}}", f"{{{shape.x(1)}_one}}"
    held = ", if the other predictors stay the same" if shape.k > 1 else ""
    step = f"When {x} is higher by {one}, the predicted {{y}} is"
    moves = "{b1?higher|lower}"
    unadjusted = (
        "others free",
        f"{step} {moves} by {{y:b1}}, whatever happens to the other predictors.",
        "This is a partial coefficient. If other predictors change too, their own terms add to the change.",
    )
    opposite = (
        "opposite direction",
        f"{step} {{b1?lower|higher}} by {{y:b1}}.",
        "The sign of the slope gives the direction, and it points the other way.",
    )
    return concept(
        "slope_reading",
        "What does [b1] = [=b1] say?",
        "A slope is in units of the response for one unit of its predictor."
        + (" With several predictors, it compares {subjects} that are alike in all the others." if held else ""),
        ("change in y", f"{step} {moves} by {{y:b1}}{held}."),
        (
            "change in x",
            f"When {{y}} is higher by {{y_one}}, the predicted {x} is {moves} by {{{shape.x(1)}:b1}}{held}.",
            "That swaps the roles: the equation predicts {y}.",
        ),
        (
            "relative step",
            f"When {x} is higher by 1% of its value, the predicted {{y}} is {moves} by {{y:b1}}{held}.",
            "A slope goes with one unit of its predictor, not with one percent of it.",
        ),
        unadjusted if held else opposite,
    )


def _change(shape: Shape) -> Quantity:
    x = shape.x(1)
    held = " and the other predictors stay the same" if shape.k > 1 else ""
    return Quantity(
        "change",
        r"Δ\hat{y}",
        f"Change in the predicted {{y}}, with its sign, when [{x}] is higher by [=x_step]{held}",
        ("b1 * x_step",),
        "A line has the same slope everywhere, so it does not matter where the step starts.",
        {INTERCEPT_IN_CHANGE: "b0 + b1 * x_step"},
    )


def _intercept(shape: Shape) -> list[Askable]:
    zero = "{x} is zero" if shape.k == 1 else "every predictor is zero"
    return [
        concept(
            "intercept_reading",
            "What does [b0] = [=b0] stand for?",
            f"When {zero}, only the intercept is left in the equation.",
            ("level at zero", f"The predicted {{y}} when {zero}."),
            (
                "mean",
                "The mean {y} of the {subjects} in the sample.",
                "The model predicts the mean at the means of the data, not at zero.",
            ),
            (
                "lowest",
                "The lowest {y} that the model can predict.",
                "The line goes on in both directions, so it has no lowest value.",
            ),
            (
                "root",
                f"The value of {{{shape.x(1)}}} at which the predicted {{y}} is zero.",
                "The intercept is a value of the response, not of a predictor.",
            ),
        ),
        Quantity(
            "intercept_use",
            label="Do the data support taking [b0] at face value?",
            routes=("zero_observed",),
            why="Look for zero between the lowest and highest values. {zero_observed?The data do not reach it, so the "
            "intercept only sets the height of the fit|The data reach it, so the intercept is a real prediction}."
            + " With several predictors, it is safest if some cases are near zero in all at once."
            * (shape.k > 1),
            kind=Kind.CHOICE,
            options=(
                Option("extrapolation", "No: what it describes is outside the observed range of a predictor."),
                Option("within range", "Yes: what it describes is within the observed range of each predictor."),
                Option(
                    "good fit",
                    "Yes, provided that [r2] is high.",
                    "A good fit within the data says nothing about what lies beyond them.",
                ),
            ),
            shuffled=True,
        ),
    ]


def _unexpected_sign(shape: Shape) -> Quantity:
    *others, last = (f"to {{expected_b{j}?rise|fall}} with {{{shape.x(j)}}}" for j in shape.slopes)
    expected = f"{', '.join(others)} and {last}" if others else last
    against = (f"choose(expected_b{j}, b{j} < 0, b{j} > 0)" for j in shape.slopes)
    return Quantity(
        "unexpected_sign",
        label=f"From experience, you would expect {{y}} {expected}. Which slope, if any, has an implausible sign?",
        routes=(f"first({', '.join(against)})",),
        why="A rise needs a positive slope and a fall a negative one. An implausible sign may come from chance, an "
        "error in the data, a variable left out or predictors that move together. Look into it before using the model.",
        kind=Kind.CHOICE,
        options=(
            *(Option(shape.x(j), f"The slope for {{{shape.x(j)}}}") for j in shape.slopes),
            Option("none", "None"),
        ),
    )


def _cause(shape: Shape) -> Quantity:
    x = f"{{{shape.x(1)}}}"
    return concept(
        "cause",
        f"Suppose that the data were only observed, with nothing assigned at random. Do they show that changing {x} "
        "would change {y}?",
        "Regression measures association. To show a cause, assign the predictor at random, so that nothing else can "
        "move with it.",
        ("lurking variable", "No: {lurking}, which is not in the model, may influence both."),
        (
            "significance",
            "Yes, provided that its slope is significant, which rules out {lurking} as the reason.",
            "A test speaks against chance. It does not rule out a third variable.",
        ),
        (
            "good fit",
            "Yes, provided that [r2] is high, which leaves no room for {lurking} to matter.",
            "Two effects of one cause can follow each other very closely.",
        ),
        (
            "no cause",
            "No: they show that it would have no effect.",
            "The data do not prove a cause, but they do not disprove one either.",
        ),
    )


def _r_squared(shape: Shape) -> list[Askable]:
    return [
        concept(
            "r2_reading",
            "What does [r2] = [=r2] measure?",
            "It compares the squared misses of the model with those of always predicting the mean.",
            ("variation in y", "The share of the variation in {y} that the model accounts for."),
            (
                "variation in x",
                f"The share of the variation in {{{shape.x(1)}}} that the model accounts for.",
                "The model explains its response, not a predictor.",
            ),
            (
                "cases right",
                "The share of the {subjects} whose {y} the model predicts correctly.",
                "It is a share of variation, not of cases. No case need lie on the fit.",
            ),
            (
                "chance",
                "The probability that the model is the true one.",
                "It describes the fit to this sample and is not a probability.",
            ),
        ),
        Quantity(
            "unexplained",
            "U",
            "Residual sum of squares as a share of the total sum of squares",
            ("1 - r2",),
            "It is the share of the variation in {y} that is left to chance and to everything that the model omits.",
            {EXPLAINED_SHARE: "r2"},
            Kind.PROPORTION,
            ZERO_TO_ONE,
        ),
    ]


def _standard_error() -> list[Askable]:
    return [
        concept(
            "s_reading",
            "What does [s] = [=s] say?",
            "It is the standard deviation of the points about the fit, in the units of the response.",
            ("typical miss", "The observed {y} typically differs from its prediction by about {y:s}."),
            (
                "spread of y",
                "The observed {y} typically differs from its overall mean by about {y:s}.",
                "That describes [sd_y], which takes no account of the model.",
            ),
            (
                "largest miss",
                "The observed {y} never differs from its prediction by more than {y:s}.",
                "It is a typical miss. About a third of the misses are larger.",
            ),
            (
                "bias",
                "The observed {y} is on average above its prediction by {y:s}.",
                "The residuals average zero: misses fall on both sides.",
            ),
        ),
        Quantity(
            "relative_s",
            r"\text{CV}",
            "Standard error of the estimate as a share of the mean {y}",
            ("s / abs(mean_y)",),
            "Whether a miss is large depends on the size of what is predicted.",
            {AGAINST_SPREAD: "s / sd_y"},
            Kind.PROPORTION,
            NOT_NEGATIVE,
        ),
        Quantity(
            "s_verdict",
            label="How good is the fit, if [s] is judged against the size of [y]?",
            routes=(f"first(relative_s < {_CLOSE}, relative_s < {_ROUGH})",),
            why="These limits are a rule of thumb. What is close enough depends on the use of the predictions.",
            kind=Kind.CHOICE,
            options=(
                Option("close", f"Close: [s] is below {_CLOSE:.0%} of the mean."),
                Option("fair", f"Fair: it is from {_CLOSE:.0%} to {_ROUGH:.0%} of the mean."),
                Option("rough", f"Rough: it is above {_ROUGH:.0%} of the mean."),
            ),
        ),
    ]
