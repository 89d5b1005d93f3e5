"""The catalogued mistakes that could lie behind an answer, each with the steps in which it would have been made."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from string import digits

from grader.formula.expression import Expression, inputs
from grader.steps.model import Model
from grader.steps.quantity import Kind, Mistake

Site = tuple[str, Expression]
Suspect = tuple[Mistake, tuple[Site, ...]]
"""The last site is the one nearest to the answer."""


@lru_cache(maxsize=4096)
def suspects_in(model: Model, steps: tuple[str, ...], written: frozenset[str]) -> Sequence[Suspect]:
    """`steps` are the answer's own quantity, and then those behind it that are not `written`."""
    answer = steps[0]
    if model.quantities[answer].kind is Kind.CHOICE:
        # Any error at all can lead to a wrong choice, so only what is on the paper can tell which it was.
        counts = {name for name in model.method if model.quantities[name].kind is Kind.COUNT}
        known = model.given | counts | written
        wrong = [(mistake, formula) for mistake, formula in model.wrong_routes[answer] if known >= set(inputs(formula))]
        once: list[Suspect] = [(mistake, ((answer, formula),)) for mistake, formula in wrong]
        repeated = list(_in_series(model, answer, written))
    else:
        once = [
            (mistake, ((name, formula),)) for name in steps for mistake, formula in model.wrong_routes.get(name, ())
        ]
        elsewhere = [name for name in model.method if name not in steps and name not in written]
        nearest_of_series = {_stem(name): name for name in reversed(steps)}.values()
        repeated = [
            *_throughout(model, steps[::-1]),
            *_throughout(model, (*elsewhere, *steps[::-1])),
            *(suspect for name in nearest_of_series for suspect in _in_series(model, name, written)),
        ]
    near = {mistake for mistake, _ in once}
    return tuple(dict.fromkeys((*once, *(suspect for suspect in repeated if suspect[0] in near))))


def _in_series(model: Model, name: str, written: frozenset[str]) -> Iterator[Suspect]:
    """A mistake made in each of f_1, f_2 and so on, but in no other formula."""
    others = (each for each in model.method if each != name and each not in written and _stem(each) == _stem(name))
    return (suspect for suspect in _throughout(model, (*others, name)) if suspect[1][-1][0] == name)


def _stem(name: str) -> str:
    return name.rstrip(digits)


def _throughout(model: Model, names: Sequence[str]) -> Iterator[Suspect]:
    """Someone who misremembers a formula uses it wherever it applies."""
    formulas: dict[Mistake, dict[str, list[Expression]]] = defaultdict(lambda: defaultdict(list))
    for name in names:
        for mistake, formula in model.wrong_routes.get(name, ()):
            formulas[mistake][name].append(formula)
    return (
        (mistake, tuple(zip(by_name, alike, strict=True)))
        for mistake, by_name in formulas.items()
        if len(by_name) > 1 and not _feed_one_another(model, by_name)
        for alike in zip(*by_name.values(), strict=False)
    )


def _feed_one_another(model: Model, sites: Mapping[str, object]) -> bool:
    """A wrong formula is not used again on its own result, but a wrong rule for choosing is."""
    numbers = (name for name in sites if model.quantities[name].kind is not Kind.CHOICE)
    return any(sites.keys() & model.leading_to[name] for name in numbers)
