from dataclasses import replace
from decimal import Decimal

import pytest

from grader.documents.model import Heading, Plot, Working
from grader.documents.pages.solution import solution, solution_blocks
from grader.documents.plot_marks import Marker, Trace
from grader.formula.maths import Digits, Fraction, Letter, Script, Sign, row
from grader.formula.plain import plain
from grader.steps.problem import Column
from grader.variants.exercise import exercise_ids
from tests.documents.pages.calculator import calculate, items_of, split
from tests.documents.pages.line_checks import check_line, check_solution
from tests.documents.pages.papers import COVER, few_parts, has_arithmetic, words
from tests.problems import drawn, of_every_form


@pytest.mark.parametrize("exercise", exercise_ids())
def test_every_printed_line_checks_from_the_digits_shown(exercise):
    if not has_arithmetic(drawn(exercise)):
        pytest.skip("its answers are formulas or choices")
    assert all(map(check_solution, of_every_form(exercise)))


def test_the_calculator_catches_a_last_digit_that_is_one_out():
    line = (Letter("b"), Fraction(Digits("138.6"), Digits("386.9")))
    assert check_line((*line, Digits("0.35823")), {}) == 1
    with pytest.raises(AssertionError):
        check_line((*line, Digits("0.35824")), {})
    assert calculate(Script(Letter("t"), row(Digits("0.025"), Sign(";", False), Digits("8")))) == pytest.approx(
        2.306, 1e-4
    )


@pytest.mark.parametrize(
    ("x_scale", "y_scale"),
    [("1e-4", "1"), ("-1", "1e5"), ("1e4", "-1e-3"), ("1.00371", "0.9173"), ("1234.5", "1234.5")],
)
def test_lines_check_on_data_of_awkward_sizes(x_scale, y_scale):
    problem = drawn("simple-regression")
    columns = tuple(
        Column(column.role, column.name, tuple(f"{Decimal(value) * Decimal(scale):f}" for value in column.values))
        for column, scale in zip(problem.columns, (x_scale, y_scale), strict=True)
    )
    assert check_solution(replace(problem, columns=columns)) > 20


@pytest.mark.parametrize("exercise", exercise_ids())
def test_each_part_is_worked_once_and_unasked_working_is_quiet(exercise):
    for problem in (drawn(exercise), *(few_parts(drawn(exercise), start) for start in range(5))):
        steps = [block for block in solution_blocks(problem) if isinstance(block, Working)]
        assert sorted(step.label for step in steps if step.label) == sorted(part.label for part in problem.parts)
        assert all(step.quiet == (not step.label) for step in steps)


def test_an_interval_is_printed_as_students_write_it():
    problem = drawn("multiple-regression", ask=("ci_b1",))
    (interval,) = solution_blocks(problem)[-1].chosen
    low, high = (calculate(end) for end in split(interval.inner, ",")[0])
    assert (low, high) == pytest.approx((problem.key["ci_b1_low"], problem.key["ci_b1_high"]), 1e-4)
    assert plain(interval) == "({}, {})".format(*(plain(end) for end in items_of(interval.inner)[::2]))


def textbook(y):
    problem = drawn("simple-regression")
    return replace(problem, columns=(Column("x", "x", tuple("12345")), Column("y", "y", y)))


def test_a_p_value_is_bracketed_from_the_table():
    # F = 13.36 on 1 and 3 degrees of freedom, between the table's 10.13 and 17.44.
    assert "From the table, 0.025 < p < 0.05." in words(solution([textbook(tuple("11224"))], COVER))


def test_a_statistic_far_off_the_scale_is_marked_at_the_edge():
    plots = [block for block in solution_blocks(textbook(("1", "2", "3.01", "4", "5"))) if isinstance(block, Plot)]
    for curve in plots[1:]:
        *_, critical, statistic = (mark for mark in curve.marks if isinstance(mark, Marker))
        assert "off the scale" in statistic.label
        assert critical.at < statistic.at <= 3 * critical.at
    assert len(plots) == 3


def test_a_line_through_the_origin_is_drawn_from_the_origin():
    scatter = next(block for block in solution_blocks(drawn("through-origin")) if isinstance(block, Plot))
    assert [(mark.x[0], mark.y[0]) for mark in scatter.marks if isinstance(mark, Trace)] == [(0, 0)]


@pytest.mark.parametrize(("form", "last_step"), [("forward", lambda k: k + 1), ("backward", lambda k: 5 - k)])
def test_a_search_is_worked_only_as_far_as_it_goes(form, last_step):
    for problem in (drawn("model-selection", student, form=form) for student in range(10)):
        kept = len(problem.model.quantities["final"].chosen(problem.key["final"]))
        text = words(solution_blocks(problem))
        assert max(step for step in range(1, 5) if f"at step {step}" in text) == min(last_step(kept), 4)
        assert text.index("What happens to the candidate at step 1") < text.index("Step 2")


def test_what_prepares_for_a_step_stands_under_its_heading():
    blocks = solution_blocks(drawn("ridge-and-components"))
    assert "adds its constant" in words(blocks[blocks.index(Heading("Ridge regression", 2)) + 1])
