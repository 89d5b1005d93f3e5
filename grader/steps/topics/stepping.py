"""Forward, backward and stepwise selection. Each step goes on from the student's own earlier picks."""

from collections.abc import Sequence
from dataclasses import replace

from grader.formula.functions.choices import packed
from grader.formula.functions.searches import at
from grader.steps.exhibit import Exhibit
from grader.steps.model import Shape
from grader.steps.quantity import NOT_NEGATIVE, Askable, Kind, Mistake, Option, Quantity, section
from grader.steps.topics._asking import concept, predictor_options
from grader.steps.topics._testing import DECISION_REVERSED
from grader.steps.topics.f_test import ALPHA_HALVED, DEGREES_SWAPPED, F_INVERTED, LOWER_TAIL, NO_DEGREES_OF_FREEDOM
from grader.steps.topics.subsets import REDUCED_DENOMINATOR, Subset, after, from_r_squared, sse, wrong_df

LEVELS_CONFUSED = Mistake(
    "entry-and-removal-confused",
    "Confused the entry and removal levels",
    "You used the other level. A predictor enters at [alpha], and is removed at [alpha_remove].",
)
FULL_MODEL_DF = Mistake(
    "step-uses-full-model-df",
    "Used the full model's degrees of freedom in a step",
    "You used the degrees of freedom of the model with every predictor. Count only the predictors in the larger of "
    "the two models that this step compares.",
)

_SEARCH = "The search"
_IF_REACHED = ", if the search gets that far"
_ENTERS = (Option("enters", "It enters"), Option("stays out", "It stays out, and the search stops"))
_LEAVES = (Option("stays", "It stays in the model"), Option("removed", "It is removed"))
_LIMITS = {
    "forward": ("never removes", "A predictor that has entered stays, even if later ones make it redundant."),
    "backward": ("never returns", "A predictor that has been removed cannot return, even if it would now help."),
    "stepwise": ("one at a time", "It moves one predictor at a time, and so may never see the best subset."),
}


def declare(shape: Shape) -> list[Askable | Exhibit]:
    searches = {"backward": _backward, "stepwise": _stepwise}
    return [
        *searches.get(shape.form, _forward)(shape),
        *section("Limits of the method", _limit(shape.form if shape.form in _LIMITS else "forward")),
    ]


def _picks(count: int) -> list[str]:
    return [f"pick_{step}" for step in range(1, count + 1)]


def _forward(shape: Shape) -> list[Askable]:
    steps = [item for step in shape.slopes for item in _if_reached(step, _entry(step, shape), goes_on=0)]
    final = f"all_of({', '.join(_picks(shape.k))})"
    for step in reversed(shape.slopes):
        so_far = f"all_of({', '.join(_picks(step - 1))})" if step > 1 else "0"
        final = f"choose(decision_{step}, {final}, {so_far})"
    why = "The search stops at the first step whose best candidate does not reach the entry level."
    return [*steps, _model("Which predictors does forward selection end with?", final, why, shape)]


def _backward(shape: Shape) -> list[Askable]:
    everything = frozenset(shape.slopes)
    steps: list[Askable] = []
    for step in shape.slopes:
        before = _picks(step - 1)
        pick = after(before, shape, lambda gone: _weakest(everything - gone))
        left = after(_picks(step), shape, lambda gone: sse(everything - gone))
        larger = f"sse_step_{step - 1}" if before else sse(everything)
        steps += _if_reached(step, _removal(step, pick, left, larger, shape.k - step + 1, shape), goes_on=1)
    final = "0"
    for step in reversed(shape.slopes):
        final = f"choose(decision_{step}, all_but({', '.join([str(shape.k), *_picks(step - 1)])}), {final})"
    why = "The search stops at the first step whose weakest predictor is significant at the removal level."
    return [*steps, _model("Which predictors does backward elimination end with?", final, why, shape)]


def _stepwise(shape: Shape) -> list[Askable]:
    """As far as the first check that can remove a predictor."""
    picks = _picks(3)
    weakest = after(picks, shape, _weakest)
    left = after(picks, shape, lambda held: f"choose(pick_4, {', '.join(sse(held - {j}) for j in shape.slopes)})")
    checked = after(
        picks, shape, lambda held: f"choose(pick_4, {', '.join(_as_choice(held - {j}) for j in shape.slopes)})"
    )
    final = f"choose(decision_4, all_of({', '.join(picks)}), {checked})"
    for step, so_far in ((3, "all_of(pick_1, pick_2)"), (2, "all_of(pick_1)"), (1, "0")):
        final = f"choose(decision_{step}, {final}, {so_far})"
    why = (
        "A predictor that entered early may add little once others are in. No check was needed after step 2: the "
        "first predictor was the better one alone, so its $F$ beside the second is at least the second's."
    )
    return [
        *(item for step in (1, 2, 3) for item in _if_reached(step, _entry(step, shape), goes_on=0)),
        *_if_reached(4, _removal(4, weakest, left, "sse_step_3", 3, shape), goes_on=0),
        _model("Which predictors are in the model after step 4?", final, why, shape),
    ]


def _if_reached(step: int, declared: list[Quantity], goes_on: int) -> list[Askable]:
    """`goes_on` is the index of the decision after which the search takes another step."""
    reached = " * ".join(("1", *(f"choose(decision_{each}, {1 - goes_on}, {goes_on})" for each in range(1, step))))
    return [replace(item, reached=reached, section=_SEARCH) for item in declared]


def _as_choice(subset: Subset) -> str:
    return str(int(packed(j - 1 for j in sorted(subset))))


def _weakest(held: Subset) -> str:
    return at("smallest", ((j - 1, f"{sse(held - {j})} - {sse(held)}") for j in sorted(held)))


def _entry(step: int, shape: Shape) -> list[Quantity]:
    def strongest(held: Subset) -> str:
        return at("largest", ((j - 1, f"{sse(held)} - {sse(held | {j})}") for j in shape.slopes if j not in held))

    pick = Quantity(
        f"pick_{step}",
        label=f"Step {step}{_IF_REACHED * (step > 3)}: which predictor is the best candidate to enter?",
        routes=(after(_picks(step - 1), shape, strongest),),
        why="The one that lowers the residual sum of squares most has the largest partial $F$.",
        kind=Kind.CHOICE,
        options=predictor_options(shape),
    )
    smaller = f"sse_step_{step - 1}" if step > 1 else "ss_total"
    larger = _sum_after(step, after(_picks(step), shape, sse), "with")
    test = _test(step, (smaller, larger.name), step, ("alpha", "alpha_remove"), _ENTERS, shape)
    return [pick, larger, *test]


def _removal(step: int, pick: str, left: str, larger: str, size: int, shape: Shape) -> list[Quantity]:
    smaller = _sum_after(step, left, "without")
    return [
        Quantity(
            f"pick_{step}",
            label=f"Step {step}{_IF_REACHED * (size < 3)}: which predictor is the candidate for removal?",
            routes=(pick,),
            why="The one whose removal raises the residual sum of squares least has the smallest partial $F$.",
            kind=Kind.CHOICE,
            options=predictor_options(shape),
        ),
        smaller,
        *_test(step, (smaller.name, larger), size, ("alpha_remove", "alpha"), _LEAVES, shape),
    ]


def _sum_after(step: int, formula: str, how: str) -> Quantity:
    label = f"Residual sum of squares {how} the candidate of step {step}"
    return Quantity(f"sse_step_{step}", f"SSE_{{({step})}}", label, (formula,), possible=NOT_NEGATIVE)


def _test(
    step: int, sums: tuple[str, str], size: int, levels: tuple[str, str], options: Sequence[Option], shape: Shape
) -> list[Quantity]:
    """`sums` are the smaller and the larger model's, `size` is the larger's, and the first of `levels` applies."""
    (smaller, larger), (level, other_level), df = sums, levels, f"df_step_{step}"
    fall = f"({smaller} - {larger})"
    full_model = {FULL_MODEL_DF: "n - k - 1"} if size < shape.k else {}
    why = "A predictor belongs in the model if its partial $F$ is above the critical value."
    return [
        Quantity(
            df,
            rf"\text{{df}}_{step}",
            f"Residual degrees of freedom of the larger model at step {step}",
            (f"n - {size} - 1",),
            "One goes on each predictor of that model, and one on the intercept.",
            wrong_df(size) | full_model,
            Kind.COUNT,
        ),
        Quantity(
            f"f_{step}",
            f"F_{step}",
            f"Partial $F$ of the candidate at step {step}",
            (f"{fall} / ({larger} / {df})", f"{fall} / {larger} * {df}"),
            "It is the change in the residual sum of squares, over the larger model's residual mean square.",
            {
                REDUCED_DENOMINATOR: f"{fall} / ({smaller} / ({df} + 1))",
                NO_DEGREES_OF_FREEDOM: f"{fall} / {larger}",
                F_INVERTED: f"({larger} / {df}) / {fall}",
            },
            possible=NOT_NEGATIVE,
            unstable_routes=(from_r_squared(smaller, larger, "1", df),),
        ),
        Quantity(
            f"f_crit_{step}",
            r"F_{\text{crit}}",
            f"Critical value of $F$ at step {step}",
            (f"f_table({level}, 1, {df})",),
            mistakes={
                LEVELS_CONFUSED: f"f_table({other_level}, 1, {df})",
                DEGREES_SWAPPED: f"f_table({level}, {df}, 1)",
                ALPHA_HALVED: f"f_table({level} / 2, 1, {df})",
                LOWER_TAIL: f"f_table(1 - {level}, 1, {df})",
            },
            kind=Kind.CRITICAL,
            possible=NOT_NEGATIVE,
        ),
        Quantity(
            f"decision_{step}",
            label=f"What happens to the candidate at step {step}?",
            routes=(f"first(f_{step} > f_crit_{step})",),
            why=why,
            mistakes={DECISION_REVERSED: f"first(f_{step} < f_crit_{step})"},
            kind=Kind.CHOICE,
            options=tuple(options),
        ),
    ]


def _model(question: str, formula: str, why: str, shape: Shape) -> Quantity:
    options = predictor_options(shape)
    final = Quantity("final", label=question, routes=(formula,), why=why, kind=Kind.CHOICE, options=options)
    return replace(final, picks="several", section=_SEARCH)


def _limit(method: str) -> Quantity:
    return concept(
        "limit",
        f"Which is a weakness of {method} {'elimination' if method == 'backward' else 'selection'}?",
        "Searches by steps can end at different models, and none of them need be the best.",
        _LIMITS[method],
        (
            "every subset",
            "It has to fit every subset of the predictors, which is slow when there are many.",
            "Only best subsets does. A search fits few.",
        ),
        (
            "fixed size",
            "The number of predictors in the final model must be chosen before it starts.",
            "The tests decide where it stops.",
        ),
        (
            "units",
            "Its result depends on the units in which the predictors are measured.",
            "A change of units changes no $F$ statistic.",
        ),
    )
