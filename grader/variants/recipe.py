"""An assignment's problem, checked against its exercise and ready to be drawn for any student."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.errors import InputError, suggest
from grader.phrasing import counted
from grader.steps.model import Model, Shape, declarations, model_of, topic_names
from grader.steps.quantity import Kind, Quantity
from grader.steps.wording import values_in
from grader.variants.designs import design_named
from grader.variants.exercise import Exercise, is_file_name, load_exercise
from grader.variants.own_data import OwnData, read_own_data
from grader.variants.own_wording import OwnEdit, own_edits, wording_of
from grader.variants.questions import topic_id
from grader.variants.scenario import Scenario
from grader.variants.scenarios import scenarios_named
from grader.variants.spec import ProblemSpec, as_tuple


@dataclass(frozen=True)
class Form:
    """One way of setting the problem: what is given, and so what is asked."""

    exercise: Exercise
    shape: Shape
    given: tuple[str, ...]
    ask: tuple[str, ...]

    @property
    def model(self) -> Model:
        return model_of(self.shape, frozenset(self.given))


@dataclass(frozen=True)
class Recipe:
    spec: ProblemSpec
    exercise: Exercise
    forms: tuple[Form, ...]
    scenarios: Sequence[Scenario]
    own_data: OwnData | None
    own_file: Path | None = None
    """The exercise's file, if it is the instructor's."""
    edits: tuple[OwnEdit, ...] = ()
    pool: tuple["Recipe", ...] = ()
    """If there are any, each student gets one of these. Apart from `spec`, the other fields are those of the first."""

    @property
    def choices(self) -> tuple["Recipe", ...]:
        return self.pool or (self,)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(note for each in self.choices if each.own_data for note in each.own_data.notes)

    @property
    def has_own_scenarios(self) -> bool:
        return any(map(is_file_name, as_tuple(self.spec.scenario)))

    def pick(self, form: Form) -> int | None:
        """How many of a form's parts each student gets, unless it is all of them."""
        pick = self.spec.pick or (None if self.spec.ask else form.exercise.pick)
        return pick if pick and pick < len(form.ask) else None


def prepare(spec: ProblemSpec, folder: Path = Path()) -> Recipe:
    """Paths are taken from `folder`. Messages leave it to the caller to say which problem of which file is meant."""
    if spec.pool:
        return _pooled(spec, folder)
    exercise = load_exercise(spec.exercise, folder)
    own_file = folder / spec.exercise if is_file_name(spec.exercise) else None
    if spec.data is None and (spec.formula is not None or spec.sample):
        raise InputError(f"'{'sample' if spec.sample else 'formula'}' needs 'data', the file that it refers to.")
    own_data = read_own_data(spec, folder / spec.data) if spec.data else None
    try:
        forms = _forms(spec, exercise, own_data)
    except InputError as error:
        raise InputError(f"{own_file}: {error}" if own_file else str(error)) from None
    edits = own_edits(spec, folder, (replace(form.shape, questions=()) for form in forms))
    forms = tuple(_reworded(form, spec.notation, edits) for form in forms)
    if isinstance(spec.points, dict):
        _require(spec.points, (name for form in forms for name in form.ask), "asked part", "in 'points', ")
    for form in forms:
        _require(expand(spec.written, form.shape), _choices(forms), "asked choice", "in 'written', ")
    stated = (name for form in forms for name in form.given if form.model.quantities[name].kind is Kind.SETTING)
    _require(spec.given, (name for name in stated if name != "alpha"), "setting", "in 'given', ")
    scenarios = [] if own_data else scenarios_named(as_tuple(spec.scenario), folder)
    return Recipe(spec, exercise, forms, scenarios, own_data, own_file, edits)


def expand(names: Iterable[str], shape: Shape) -> tuple[str, ...]:
    """Names with {j} written out for each predictor; x{j} is plain x where there is only one."""
    each = (name.replace("x{j}", shape.x(j)).replace("{j}", str(j)) for name in names for j in shape.slopes)
    return tuple(dict.fromkeys(each))


def _choices(forms: Sequence[Form]) -> list[str]:
    asked = (form.model.askable[name] for form in forms for name in form.ask)
    return [each.name for each in asked if isinstance(each, Quantity) and each.options]


def _pooled(spec: ProblemSpec, folder: Path) -> Recipe:
    recipes, totals = [], []
    for number, each in enumerate(spec.pool, 1):
        try:
            recipes.append(recipe := prepare(each, folder))
            totals += [(round(_total_points(recipe, form), 6), number) for form in recipe.forms]
        except InputError as error:
            raise InputError(f"in pool {number}, {error}") from None
    (least, first), (most, second) = min(totals), max(totals)
    if least != most:
        raise InputError(
            f"every problem of a pool must be worth the same, but number {first} has {least:g} points and number "
            f"{second} has {most:g}. Change their 'ask' or their 'points'."
        )
    return replace(recipes[0], spec=spec, pool=tuple(recipes))


def _total_points(recipe: Recipe, form: Form) -> float:
    points = [recipe.spec.points_of(name) for name in form.ask]
    if recipe.pick(form) and len(set(points)) > 1:
        raise InputError("students who get different parts would get different totals. Give all parts the same points.")
    return sum(points[: recipe.pick(form)])


def _forms(spec: ProblemSpec, exercise: Exercise, own_data: OwnData | None) -> tuple[Form, ...]:
    settings = exercise.in_each_form(own_data=own_data is not None)
    _require(as_tuple(spec.form), filter(None, settings), "form")
    topics = (topic_id(question.topic) for each in settings.values() for question in each.question)
    _require(map(topic_id, as_tuple(spec.topic)), filter(None, topics), "topic of questions")
    wanted = {name: each for name, each in settings.items() if not spec.form or name in as_tuple(spec.form)}
    return _able_to_ask([form_of(spec, *each, own_data) for each in _of_right_size(wanted, spec, own_data)], spec)


def _reworded(form: Form, notation: str | None, edits: Sequence[OwnEdit]) -> Form:
    wording = wording_of(replace(form.shape, questions=()), notation, edits) if notation is not None or edits else ()
    return replace(form, shape=replace(form.shape, wording=wording))


def _require(names: Iterable[str], valid: Iterable[str], what: str, where: str = "") -> None:
    valid = dict.fromkeys(valid)
    for name in names:
        if name not in valid:
            raise InputError(f"{where}there is no {what} '{name}'. {suggest(name, valid) if valid else 'Take it out.'}")


def _of_right_size(
    settings: dict[str, Exercise], spec: ProblemSpec, own_data: OwnData | None
) -> list[tuple[str, Exercise]]:
    k = own_data.k if own_data else spec.k
    ranges = {name: each.k_range or (each.k, each.k) for name, each in settings.items()}
    if fitting := [(name, settings[name]) for name, (low, high) in ranges.items() if k is None or low <= k <= high]:
        return fitting
    fewest, most = min(low for low, _ in ranges.values()), max(high for _, high in ranges.values())
    allowed = counted(fewest, "predictor") if fewest == most else f"{fewest} to {most} predictors"
    raise InputError(
        f"'{spec.exercise}' takes {allowed}, not {k}. Change k or the formula, or choose another exercise."
    )


def form_of(spec: ProblemSpec, name: str, exercise: Exercise, own_data: OwnData | None) -> Form:
    design_named(exercise.design)
    _require(exercise.topics, topic_names(), "topic")
    k = own_data.k if own_data else spec.k or exercise.k
    n = spec.n or (exercise.n if isinstance(exercise.n, int) else exercise.n[0])
    if not own_data and n <= k + 1:
        raise InputError(f"n = {n} leaves no residual degrees of freedom with k = {k}. n must be more than k + 1.")
    if own_data and own_data.intercept != exercise.intercept:
        cure = (
            "an intercept. Take the - 1 or + 0 out of" if exercise.intercept else "no intercept. Put - 1 at the end of"
        )
        raise InputError(f"'{spec.exercise}' fits {cure} the formula.")
    shape = Shape(exercise.topics, k, name)
    given = expand((*exercise.given, "alpha"), shape)
    quantities = (name for name, item in declarations(shape).items() if isinstance(item, Quantity))
    _require(given, quantities, "quantity", "in 'given', ")
    if taken := [each.id for each in exercise.question if each.id in declarations(shape)]:
        raise InputError(f"the question '{taken[0]}' has the name of a quantity. Give it another id.")
    topics = set(map(topic_id, as_tuple(spec.topic)))
    questions = [each for each in exercise.question if not topics or topic_id(each.topic) in topics]
    shape = replace(shape, questions=tuple(each.as_question() for each in questions))
    left_out = {each.id for each in exercise.question} - {each.id for each in questions}
    usual = (*(name for name in exercise.ask if name not in left_out), *(each.id for each in questions))
    if not (ask := expand(spec.ask or usual, shape)):
        raise InputError("nothing is asked. List the parts in 'ask', or add a [[question]].")
    form = Form(exercise, shape, given, ask if spec.ask else tuple(name for name in ask if name not in given))
    _require(exercise.show, form.model.exhibits, "table or plot", "in 'show', ")
    return form


def _asked_but_stated(form: Form) -> list[str]:
    stated = {*form.given, *values_in(form.exercise.story, signs=False)}
    return [name for name in form.ask if name in stated]


def _able_to_ask(forms: Sequence[Form], spec: ProblemSpec) -> tuple[Form, ...]:
    askable = [name for form in forms for name in form.model.askable]
    stated = [_asked_but_stated(form) for form in forms]
    for name in (name for names in stated for name in names):
        if not spec.ask or all(name in names for names in stated):
            raise InputError(f"'{name}' cannot be asked, since the problem states its value. Take it out of 'ask'.")
    for form, names in zip(forms, stated, strict=True):
        valid = [*askable, *names] if spec.ask else form.model.askable
        _require(form.ask, valid, "quantity to ask", "in 'ask', ")
    obstacles = [
        [name for name in form.ask if name not in form.model.askable or name in names]
        for form, names in zip(forms, stated, strict=True)
    ]
    if all(obstacles):
        raise InputError(
            f"no form of '{spec.exercise}' can ask for all of these parts. "
            f"Take out {'; or '.join(dict.fromkeys(map(', '.join, obstacles)))}."
        )
    return tuple(form for form, names in zip(forms, obstacles, strict=True) if not names)
