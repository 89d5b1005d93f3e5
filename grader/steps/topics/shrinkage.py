"""Least squares, ridge and principal components for two standardized predictors, worked from their correlations."""

from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, ZERO_TO_ONE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.tables import Grid, Matrices
from grader.steps.topics._asking import concept
from grader.steps.topics._overlap import (
    SEPARATE_FITS,
    SIGN_HIDES_SIZE,
    SQUARED_CORRELATIONS_ADDED,
    correlation,
    correlation_grid,
)
from grader.steps.topics.line import INTERCEPT_SIGN

PENALTY_LEFT_OUT = Mistake(
    "ridge-penalty-left-out",
    "Left the ridge constant out of a formula",
    "You used 1 for the diagonal. In ridge regression it is $1 + [penalty]$ wherever it appears.",
)
PENALTY_ADDED_ONCE = Mistake(
    "ridge-diagonal-unsquared",
    "Did not square the ridge diagonal",
    "You added [penalty] to one diagonal entry. Both get it, so the determinant starts with $(1 + [penalty])^2$.",
)
SCALES_INVERTED = Mistake(
    "unstandardized-upside-down",
    "Inverted the scales of a standardized slope",
    "Your ratio of standard deviations is upside down. A slope has the units of [y] over those of its predictor.",
)
VARIANCE_LEFT_OUT = Mistake(
    "component-slope-not-divided",
    "Did not divide by the component's variance",
    "You stopped at the covariance of the component with [y]. Divide it by the component's variance, its eigenvalue.",
)

_VARIABLES = ("x1", "x2", "y")
_OTHER = {1: 2, 2: 1}
_METHODS = {"ls": "Least squares", "ridge": "Ridge", "pc": "First component"}


def declare(shape: Shape) -> list[Askable | Exhibit]:
    return [
        *(correlation(*pair) for pair in ((1, 2), (1, "y"), (2, "y"))),
        correlation_grid([1, 2, "y"], "Correlations"),
        *(
            Quantity(f"mean_{v}", rf"\bar{{{v[0]}}}{'_' + v[1:] if v[1:] else ''}", f"Mean of {{{v}}}")
            for v in _VARIABLES
        ),
        *(Quantity(f"sd_{v}", f"s_{v[-1]}", f"Standard deviation of {{{v}}}") for v in _VARIABLES),
        Quantity("penalty", "λ", "Ridge constant", kind=Kind.SETTING),
        Grid(
            name="summaries",
            caption="Means and standard deviations",
            header=("Variable", "Mean", "Standard deviation"),
            rows=tuple((f"[{v}], {{{v}}}", f"?mean_{v}", f"?sd_{v}") for v in _VARIABLES),
        ),
        *section("Least squares", *_least_squares()),
        *section("Ridge regression", *_ridge()),
        *section("Principal components", *_components()),
        *section("Comparing the methods", *_comparison()),
        _equations("ls", "1", "The normal equations for standardized variables"),
        _equations("ridge", "1 + λ", "Ridge regression adds its constant to the diagonal"),
        Grid(
            name="comparison",
            caption="The standardized slopes",
            header=("Method", "[x1]", "[x2]"),
            rows=tuple((name, f"?{method}_1", f"?{method}_2") for method, name in _METHODS.items()),
            before=("wrong_signs",),
        ),
    ]


def _symbol(method: str, j: int) -> str:
    return rf"b_{j}^{{\text{{{'R' if method == 'ridge' else method.upper()}}}}}"


def _equations(method: str, diagonal: str, caption: str) -> Matrices:
    left = (((diagonal, "?r_12"), ("?r_12", diagonal)), tuple((_symbol(method, j),) for j in _OTHER))
    before = (f"{method}_1", f"{method}_2", f"{method}_determinant")
    return Matrices(
        name=f"{method}_equations", caption=caption, lines=((left, ((("?r_1y",), ("?r_2y",)),)),), before=before
    )


def _least_squares() -> list[Askable]:
    return [
        Quantity(
            "ls_determinant",
            "D",
            "Determinant of the predictors' correlation matrix",
            ("1 - r_12**2",),
            "It is near zero, so small changes in the correlations move the slopes a long way.",
        ),
        *(
            Quantity(
                f"ls_{j}",
                _symbol("ls", j),
                f"Standardized least-squares slope for {{x{j}}}",
                (f"(r_{j}y - r_12 * r_{other}y) / ls_determinant", f"r_{j}y - r_12 * ls_{other}"),
                "It is in standard deviations of [y] for one standard deviation of the predictor.",
                {SEPARATE_FITS: f"r_{j}y"},
            )
            for j, other in _OTHER.items()
        ),
        Quantity(
            "r2",
            "R^2",
            "Coefficient of determination of the least-squares fit",
            ("ls_1 * r_1y + ls_2 * r_2y", "(r_1y**2 + r_2y**2 - 2 * r_12 * r_1y * r_2y) / ls_determinant"),
            "No other slopes can explain more of this sample's variation.",
            {SQUARED_CORRELATIONS_ADDED: "r_1y**2 + r_2y**2"},
            Kind.PROPORTION,
            ZERO_TO_ONE,
        ),
    ]


def _ridge() -> list[Askable]:
    return [
        Quantity(
            "ridge_determinant",
            "D_λ",
            "Determinant once [penalty] = [=penalty] is added to the diagonal of the correlation matrix",
            ("(1 + penalty)**2 - r_12**2",),
            "A small constant moves it well away from zero, which steadies the slopes.",
            {PENALTY_LEFT_OUT: "1 - r_12**2", PENALTY_ADDED_ONCE: "1 + penalty - r_12**2"},
            possible=NOT_NEGATIVE,
        ),
        *(
            Quantity(
                f"ridge_{j}",
                _symbol("ridge", j),
                f"Standardized ridge slope for {{x{j}}} at [penalty] = [=penalty]",
                (
                    f"((1 + penalty) * r_{j}y - r_12 * r_{other}y) / ridge_determinant",
                    f"(r_{j}y - r_12 * ridge_{other}) / (1 + penalty)",
                    f"r_{j}y * ((1 + penalty) / ridge_determinant) - r_{other}y * (r_12 / ridge_determinant)",
                ),
                "The two predictors now share their common effect more evenly.",
                {PENALTY_LEFT_OUT: f"(r_{j}y - r_12 * r_{other}y) / ridge_determinant"},
            )
            for j, other in _OTHER.items()
        ),
        *(
            Quantity(
                f"ridge_b{j}",
                f"b_{j}",
                f"Ridge slope for {{x{j}}} in the original units",
                (f"ridge_{j} * sd_y / sd_x{j}", f"ridge_{j} * (sd_y / sd_x{j})"),
                "This undoes the standardizing.",
                {SCALES_INVERTED: f"ridge_{j} * sd_x{j} / sd_y"},
            )
            for j in _OTHER
        ),
        Quantity(
            "ridge_b0",
            "b_0",
            "Ridge intercept in the original units",
            ("mean_y - ridge_b1 * mean_x1 - ridge_b2 * mean_x2",),
            "The intercept is not shrunk: the fit still passes through the point of means.",
            {INTERCEPT_SIGN: "mean_y + ridge_b1 * mean_x1 + ridge_b2 * mean_x2"},
        ),
    ]


def _components() -> list[Askable]:
    covariance = "(r_1y + sign(r_12) * r_2y) / sqrt(2)"
    return [
        Quantity(
            "eigenvalue",
            "ℓ_1",
            "Larger eigenvalue of the predictors' correlation matrix",
            ("1 + abs(r_12)",),
            r"It is the variance of the first component, which is the {r_12?sum|difference} of the two standardized "
            r"predictors, divided by $\sqrt{2}$.",
            {SIGN_HIDES_SIZE: "1 + r_12"},
            possible=(0.0, 2.0),
        ),
        Quantity(
            "component_share",
            "P_1",
            "Share of the predictors' variance that the first principal component holds",
            ("eigenvalue / 2",),
            "The eigenvalues add up to the number of predictors. Little is lost by dropping the second component.",
            kind=Kind.PROPORTION,
            possible=ZERO_TO_ONE,
        ),
        Quantity(
            "component_slope",
            "g",
            r"Slope of standardized [y] on the first component, whose weight on standardized [x1] is $1/\sqrt{2}$",
            (
                f"({covariance}) / eigenvalue",
                "(r_1y * sqrt(0.5) + sign(r_12) * r_2y * sqrt(0.5)) / eigenvalue",
                "(ls_1 + sign(r_12) * ls_2) / sqrt(2)",
            ),
            "Like any slope, it is a covariance divided by a variance.",
            {VARIANCE_LEFT_OUT: covariance, SIGN_HIDES_SIZE: "((r_1y + r_2y) / sqrt(2)) / eigenvalue"},
        ),
        *(
            Quantity(
                f"pc_{j}",
                _symbol("pc", j),
                f"Standardized slope for {{x{j}}} from the first component alone",
                (
                    f"{sign}component_slope / sqrt(2)",
                    f"{sign}component_slope * sqrt(0.5)",
                    f"sign(r_12) * pc_{_OTHER[j]}",
                ),
                "It is the component's slope times this predictor's weight in the component.",
            )
            for j, sign in ((1, ""), (2, "sign(r_12) * "))
        ),
        Quantity(
            "pc_r2",
            r"R^2_{\text{PC}}",
            "Coefficient of determination of the fit on the first component",
            ("component_slope**2 * eigenvalue", "pc_1 * r_1y + pc_2 * r_2y", f"({covariance})**2 / eigenvalue"),
            "The gap to least squares is the price, in this sample, of steadier slopes.",
            kind=Kind.PROPORTION,
            possible=ZERO_TO_ONE,
        ),
    ]


def _comparison() -> list[Askable]:
    opposed = (f"min({method}_1 / r_1y, {method}_2 / r_2y) < 0" for method in _METHODS)
    return [
        Quantity(
            "wrong_signs",
            label="Which methods give a slope whose sign is opposite to that predictor's correlation with [y]?",
            routes=(f"those({', '.join(opposed)})",),
            why="A negative ratio shows opposite signs. With close predictors, least squares often overstates one "
            "slope and makes up for it with the other.",
            kind=Kind.CHOICE,
            options=tuple(Option(name.lower(), name) for name in _METHODS.values()),
            picks="several",
        ),
        concept(
            "trade_off",
            "How do ridge and principal-component estimates compare with those of least squares?",
            "They accept some bias to lose variance, and so may lie nearer the true slopes.",
            ("biased and steadier", "They are biased, but vary less from sample to sample."),
            (
                "unbiased",
                "They are unbiased, and vary less from sample to sample.",
                "Among linear unbiased estimates, none varies less.",
            ),
            (
                "better fit",
                "They leave a smaller residual sum of squares in this sample.",
                "Least squares has the least residual sum of squares.",
            ),
            (
                "less steady",
                "They are biased, and vary more from sample to sample.",
                "Then there would be no reason to use them.",
            ),
        ),
        concept(
            "large_penalty",
            "What happens to the ridge slopes as [penalty] becomes very large?",
            "In practice one takes the smallest constant at which the slopes have settled.",
            ("to zero", "They approach zero."),
            ("to least squares", "They approach the least-squares slopes.", "That happens as it approaches zero."),
            ("dropped", "They become exactly zero, one by one.", "That is the lasso. Ridge drops no predictor."),
            ("grow", "They grow without limit.", "The determinant grows faster than the numerators."),
        ),
    ]
