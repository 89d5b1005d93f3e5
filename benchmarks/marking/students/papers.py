"""The kinds of paper that students hand in."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random

from .catalogue import Mistake, catalogue
from .habit import EXACT, Habit, honest_habit, to_place, two_decimal_habit
from .keyboard import bracket
from .pencil import Errors, NoRouteError, Pencil
from .sheet import Form, Sheet
from .slips import moved, slip

_TRIES = 30
_TRIES_AT_AN_ERROR = 200
"""After these, the sheet is taken to leave no room for one."""
_MOST_ROWS_TYPED = 100
"""Longer data are opened as a file, so nobody miscopies them."""
_COUNTS = frozenset({"n", "df_regression", "df_residual", "df_total"})


@dataclass(frozen=True)
class Paper:
    work: Pencil
    story: str = ""
    """What went wrong, in words."""
    without: Pencil | None = None
    """The same student's work without the last error."""
    steps: tuple[str, ...] = ()
    """Where that error is: steps, or the column or the given value that was miscopied."""
    place: str = ""
    """Which is "asked", "unasked", "copying", or "on a slip" for a mistake that follows an earlier error."""
    mistake: Mistake | None = None

    @property
    def unseen(self) -> bool:
        return not self.work.sheet.asked.issuperset(self.steps)

    @property
    def moves(self) -> bool:
        """The error moves a typed number by 3% or more. A choice or a bracket is no such number."""
        assert self.without
        pairs = zip(_numbers(self.work), _numbers(self.without), strict=True)
        return any(isinstance(a, Decimal) and isinstance(b, Decimal) and moved(a, b) for a, b in pairs)

    @property
    def shows(self) -> bool:
        """The error changes some answer, however little, other than by leaving it undefined."""
        return any(new is not None and new != old for new, old in self._answers())

    def _answers(self) -> list[tuple[object, object]]:
        assert self.without
        return [(_typed(self.work, name), _typed(self.without, name)) for name in self.work.sheet.asked]

    def same_as(self, mistake_id: str) -> bool:
        """Worked without rounding, the error gives the very answers that a mistake of this id gives."""
        assert self.without
        exact = Pencil(self.work.sheet, EXACT, self.work.seed, self.work.errors)
        for mistake in (mistake for mistake in catalogue(exact.sheet) if mistake.id == mistake_id):
            for formulas in (mistake.formulas, *({name: formula} for name, formula in mistake.formulas.items())):
                for seed in (exact.seed, *"abcde"):
                    with suppress(NoRouteError):
                        other = Pencil(self.without.sheet, EXACT, seed, replace(self.without.errors, formulas=formulas))
                        if all(_agree(exact.written(name), other.written(name)) for name in exact.sheet.asked):
                            return True
        return False


def data_parts(work: Pencil) -> list[str]:
    """The numeric parts that depend on the student's own data, which counts and table values do not."""
    data = _data(work.sheet)
    return [
        part
        for part, (name, *_) in work.sheet.parts.items()
        if work.form(name) not in (Form.CHOICE, Form.COUNT, Form.CRITICAL)
        and data & (work.sources(name, _COUNTS) | {name})
    ]


def honest(sheet: Sheet, random: Random, habits: Callable[[Random], Habit] = honest_habit) -> Paper:
    """A student whose rounding alone gives an impossible value starts again in another way."""
    for _ in range(_TRIES):
        work = Pencil(sheet, habits(random), str(random.getrandbits(32)))
        if not work.impossible:
            break
    return Paper(work)


def exact(sheet: Sheet, random: Random) -> Paper:
    """Nothing is rounded, so a lost mark means that the key and the textbook disagree."""
    return honest(sheet, random, lambda _: EXACT)


def two_decimals(sheet: Sheet, random: Random) -> Paper:
    return honest(sheet, random, two_decimal_habit)


def slipped(sheet: Sheet, random: Random) -> Paper | None:
    """One slip: in an asked step for half the papers, else in an unasked one or in copying."""
    for _ in range(_TRIES_AT_AN_ERROR):
        clean = honest(sheet, random).work
        if not any(isinstance(line.written, Decimal) for line in clean.lines.values()):
            break
        place = random.choice(["asked", "asked", "unasked", "copying"])
        if place == "copying":
            paper = _miscopy(clean, random)
        else:
            paper = _slip(clean, [name for name in clean.lines if (name in sheet.asked) == (place == "asked")], random)
        if paper and paper.shows:
            return paper
    return None


def mistaken(sheet: Sheet, random: Random) -> Paper | None:
    """One catalogued mistake that changes an answer. A fifth of the tries put it on top of a slip in an asked step."""
    mistakes = catalogue(sheet)
    for _ in range(_TRIES_AT_AN_ERROR):
        before = honest(sheet, random).work
        if not (within_reach := [m for m in mistakes if m.formulas.keys() & before.lines.keys()]):
            break
        mistake = random.choice(within_reach)
        steps = [name for name in before.lines if name in mistake.formulas and not _bracketed(before, name)]
        if steps and random.random() >= mistake.throughout:
            steps = [random.choice(steps)]
        with suppress(NoRouteError):
            paper = _mistake(before, mistake, steps)
            if steps and random.random() < 0.2:
                earlier = sorted(paper.work.sources(steps[0]) & sheet.asked & before.lines.keys() - set(steps))
                if (first := _slip(before, earlier, random)) and not first.work.impossible:
                    paper = _mistake(first.work, mistake, steps)
                    paper = replace(paper, story=f"{first.story}, then {paper.story}", place="on a slip")
            if paper.shows:
                return paper
    return None


def invented(sheet: Sheet, random: Random) -> Paper | None:
    """Plausible numbers: for the data, for the answers that come straight from the data, or for every answer."""
    clean, data = honest(sheet, random).work, _data(sheet)
    what = random.choice(["data", "first answers", "all answers"])
    numeric = [name for part in data_parts(clean) for name in sheet.parts[part]]
    if not numeric:
        return None
    if what == "first answers":
        numeric = [name for name in numeric if data & (clean.sources(name, sheet.asked - data | _COUNTS) | {name})]
    for _ in range(_TRIES):
        given = {
            name: _near(text, random) if name in (data if what == "data" else numeric) else text
            for name, text in sheet.given.items()
        }
        if what == "data":
            columns = {name: tuple(_near(text, random) for text in texts) for name, texts in sheet.columns.items()}
            work = Pencil(replace(sheet, columns=columns, given=given), clean.habit, clean.seed)
        else:
            guesses = {name: _near(str(clean.written(name)), random) for name in numeric if name in clean.lines}
            work = Pencil(replace(sheet, given=given), clean.habit, clean.seed, Errors(formulas=guesses))
        if not work.impossible:
            break
    return Paper(work, f"invented {what}")


def _near(text: str, random: Random) -> str:
    value = Decimal(text)
    factor = Decimal(random.uniform(1.05, 1.5) ** random.choice([-1, 1]))
    return f"{to_place(value * factor, int(value.as_tuple().exponent)):f}"


def _data(sheet: Sheet) -> frozenset[str]:
    return frozenset(sheet.columns) | sheet.given.keys() - sheet.settings - sheet.counts


def _bracketed(work: Pencil, name: str) -> bool:
    return work.form(name) is Form.P_VALUE and work.habit.p_values == "bracketed"


def _typed(work: Pencil, name: str) -> object:
    written = work.written(name)
    if isinstance(written, Decimal) and _bracketed(work, name):
        return bracket(written, work.steps[name].two_sided)
    return written


def _numbers(work: Pencil) -> Iterator[object]:
    """An interval is the same interval with its ends in either order."""
    sheet = work.sheet
    for part, names in sheet.parts.items():
        values = [_typed(work, name) for name in names]
        is_interval = len(names) == 2 and part not in sheet.terms and part not in sheet.lists
        yield from sorted(values) if is_interval and all(isinstance(each, Decimal) for each in values) else values


def _agree(a: object, b: object) -> bool:
    return math.isclose(a, b, rel_tol=1e-6) if isinstance(a, Decimal) and isinstance(b, Decimal) else a == b


def _slip(clean: Pencil, steps: list[str], random: Random) -> Paper | None:
    steps = [name for name in steps if isinstance(clean.written(name), Decimal) and not _bracketed(clean, name)]
    if not steps or not (right := clean.written(name := random.choice(steps))):
        return None
    assert isinstance(right, Decimal)
    wrong = slip(right, random, clean.form(name) is Form.COUNT)
    if clean.steps[name].two_sided and wrong == -right:
        return None
    if name in clean.sheet.asked:
        key = Pencil(clean.sheet, EXACT, clean.seed).written(name)
        # A slip that undoes the drift of rounding gives the right answer.
        if not isinstance(key, Decimal) or not moved(wrong, key):
            return None
    work = Pencil(clean.sheet, clean.habit, clean.seed, Errors(factors={name: float(wrong / right)}))
    place = "asked" if name in clean.sheet.asked else "unasked"
    return Paper(work, f"slip in {name}: {wrong:f} for {right:f}", clean, (name,), place)


def _miscopy(clean: Pencil, random: Random) -> Paper | None:
    sheet = clean.sheet
    used = sheet.asked.union(*(line.inputs for line in clean.lines.values()))
    typed_in = {name: len(texts) for name, texts in sheet.columns.items() if len(texts) <= _MOST_ROWS_TYPED}
    cells = [(name, row) for name, rows in typed_in.items() if name in used for row in range(rows)]
    cells += [(name, 0) for name in sheet.given if name in used and name != "alpha"]
    if not cells:
        return None
    name, row = random.choice(cells)
    right = Decimal(sheet.columns[name][row] if name in sheet.columns else sheet.given[name])
    if not right:
        return None
    wrong = f"{slip(right, random, name in sheet.counts):f}"
    if name in sheet.columns:
        column = (*sheet.columns[name][:row], wrong, *sheet.columns[name][row + 1 :])
        copy = replace(sheet, columns={**sheet.columns, name: column})
    else:
        copy = replace(sheet, given={**sheet.given, name: wrong})
    return Paper(
        Pencil(copy, clean.habit, clean.seed), f"miscopied {name}: {wrong} for {right}", clean, (name,), "copying"
    )


def _mistake(before: Pencil, mistake: Mistake, steps: list[str]) -> Paper:
    errors = replace(before.errors, formulas={name: mistake.formulas[name] for name in steps})
    work = Pencil(before.sheet, before.habit, before.seed, errors)
    made = tuple(name for name in steps if name in work.lines)
    place = "asked" if before.sheet.asked.issuperset(made) else "unasked"
    return Paper(work, f"mistake {mistake.number} ({mistake.id}) in {', '.join(made)}", before, made, place, mistake)
