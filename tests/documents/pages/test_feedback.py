from dataclasses import replace

import pytest

from grader.documents.html import write_html
from grader.documents.model import Panel, PlotGrid, Table, Working
from grader.documents.pages.feedback import feedback
from grader.documents.pdf import write_pdf
from grader.formula.plain import plain
from grader.marking.marks import Miscopy, Verdict
from grader.marking.marks import Working as Line
from grader.steps.model import Key
from grader.steps.problem import Column
from grader.steps.wording import say
from grader.variants.exercise import exercise_ids
from tests.documents.pages.papers import (
    COVER,
    answers_among,
    few_parts,
    flattened,
    marked,
    numbers_in,
    with_other_key,
    words,
)
from tests.problems import drawn


def textbook(*ask):
    """SSxy = 7, SSxx = 10, the line is −0.1 + 0.7x, and t = 3.656 against 3.182."""
    problem = drawn("simple-regression", ask=ask)
    return replace(problem, columns=(Column("x", "x", tuple("12345")), Column("y", "y", tuple("11224"))))


def panels(document):
    return [block for block in document.blocks if isinstance(block, Panel)]


def careless_answers(problem, turn):
    """Every third number comes from a wrong formula and is carried forward, and no choice is right."""
    own, typed = Key(problem.model, problem.values), {}
    for at, part in enumerate(problem.parts):
        name = part.quantity
        if part.order:
            wrong = [at for at, index in enumerate(part.order) if index != problem.key[name]]
            typed[name] = "ABCDEFGHIJ"[wrong[turn % len(wrong)]]
        elif name in problem.model.method and (at + turn) % 7:
            if (formulas := problem.model.wrong_routes[name]) and (at + turn) % 3 == 0:
                own[name] = own.of(formulas[0][1])
            typed[name] = f"{own[name]:.5g}"
    return typed


@pytest.mark.parametrize("exercise", exercise_ids())
def test_withheld_feedback_holds_nothing_of_the_key(exercise):
    for turn, problem in enumerate((drawn(exercise), few_parts(drawn(exercise, 1), 1), few_parts(drawn(exercise, 2)))):
        results = marked(problem, **careless_answers(problem, turn))
        page = feedback([problem], results, COVER, withhold=True)
        assert page == feedback([with_other_key(problem)], results, COVER, withhold=True)
        assert not any(isinstance(block, Working) for block in flattened(page.blocks))
        own = numbers_in(" ".join(f"{mark.given} {mark.read_as}" for mark in results[0].marks))
        assert not answers_among(numbers_in(words(page)) - own, problem)
        for mark in results[0].marks:
            if mark.option and mark.option.reason:
                assert words(say(mark.option.reason, problem)) not in words(page)
        if not turn and problem.asked:
            assert feedback([problem], results, COVER) != feedback([with_other_key(problem)], results, COVER)


@pytest.mark.parametrize("exercise", exercise_ids())
def test_feedback_on_an_empty_paper_works_every_step_once(exercise):
    problem = few_parts(drawn(exercise), 3)
    page = feedback([problem], marked(problem), COVER)
    lines = [block.lines for block in flattened(page.blocks) if isinstance(block, Working) and block.quiet]
    assert len(lines) == len(set(lines))
    assert [plain(panel.title).split()[0] for panel in panels(page)] == [part.label for part in problem.parts]
    assert write_pdf(page).startswith(b"%PDF")


def test_a_named_mistake_shows_the_students_line_then_the_right_one_and_what_follows():
    problem = textbook("ss_xx", "ss_xy", "b1", "b0")
    page = feedback([problem], marked(problem, ss_xx="10", ss_xy="7", b1="1,4286", b0="-2.2858"), COVER)
    right, wrong, followed = panels(page)
    assert page.blocks[0].headline == "3 / 4"
    assert "The fitted line: 1 point lost in 1c. Turned the slope upside down." in words(page)
    assert (right.aside, [type(block) for block in right.blocks]) == ("2 / 2", [Table])
    assert "1,4286, read as 1.4286" in words(wrong)
    assert "upside down" in words(wrong)
    assert [plain(step.lines[0][2]) for step in wrong.blocks if isinstance(step, Working)] == ["10/7", "7/10"]
    assert "follows correctly from your answer to 1c" in words(followed)
    assert "−0.1" in words(followed)


def test_advice_on_a_decision_is_withheld_but_advice_on_a_number_is_not():
    problem = textbook("b1", "t_b1", "t_crit", "t_decision")
    results = marked(problem, b1="0.7", t_b1="3.656", t_crit="2.353", t_decision="B")
    assert "opposite of what your numbers say" in words(feedback([problem], results, COVER))
    withheld = words(feedback([problem], results, COVER, withhold=True))
    assert "in one tail" in withheld
    assert "opposite" not in withheld
    assert "Reversed" not in withheld


def test_a_miscopy_a_comment_and_notes_are_shown_as_plain_text():
    problem = textbook("b1")
    (result,) = marked(problem, b1="<b>$x$</b>")
    mark = replace(result.marks[0], miscopy=Miscopy("y", 4, "9"), comment="See {y} & [b1].")
    page = feedback([problem], [replace(result, marks=(mark,))], COVER, notes=["One day late."])
    for text in ("y = 9 in row 5, where the sheet has 4", "See {y} & [b1].", "One day late.", "<b>$x$</b>"):
        assert text in words(page)
    assert "<b>$x$" not in write_html(page)


def test_the_instructors_score_is_not_contradicted_by_the_verdict():
    problem = textbook("b1")
    (result,) = marked(problem, b1="seven tenths or so")
    assert result.marks[0].verdict is Verdict.UNREADABLE
    accepted = replace(result, marks=(replace(result.marks[0], score=1, overridden=True),))
    text = words(feedback([problem], [accepted], COVER))
    assert "Accepted by your instructor" in text
    assert "could not" not in text.lower()


def test_suspicion_about_a_paper_is_for_the_instructor_only():
    problem = textbook("b1")
    (result,) = marked(problem, b1="5")
    suspect = replace(result, untraced=True, surprises=9)
    assert feedback([problem], [suspect], COVER) == feedback([problem], [result], COVER)


def test_a_line_of_the_students_that_has_no_value_is_printed_as_undefined():
    problem = textbook("b1")
    (result,) = marked(problem, b1="5")
    own = Line("b1", problem.model.method["b1"], {"ss_xy": 7.0, "ss_xx": 0.0})
    page = feedback([problem], [replace(result, marks=(replace(result.marks[0], working=own),))], COVER)
    assert "undefined" in words(page)


def test_a_misread_plot_is_shown_again():
    def plots_shown(exercise, name):
        problem = drawn(exercise)
        page = feedback([problem], marked(problem, **{name: careless_answers(problem, 0)[name]}), COVER)
        (wrong,) = (panel for panel in panels(page) if panel.tone == "wrong")
        return [plain(plot.caption) for grid in wrong.blocks if isinstance(grid, PlotGrid) for plot in grid.cells]

    assert plots_shown("assumptions", "independence") == ["In order of collection"]
    assert plots_shown("assumptions", "normality") == ["Normal probability plot", "Histogram"]
    assert plots_shown("scatterplots", "shape_3") == ["Plot 3"]
    assert len(plots_shown("durbin-watson", "cause")) == 4


def test_several_letters_are_spelt_out():
    problem = drawn("residuals")
    page = feedback([problem], marked(problem, flags_a="a c"), COVER)
    assert "a c, read as A. An outlier; C. An influential point" in words(page)


def test_answers_that_rounding_moved_stay_among_the_right_ones():
    problem = textbook("b1", "se_b1", "t_b1")
    # 0.7 / 0.191 is 3.665.
    document = feedback([problem], marked(problem, b1="0.7", se_b1="0.191", t_b1="3.665"), COVER)
    assert len(panels(document)) == 1
    assert "Rounding on the way moved 1c a little" in words(document)


@pytest.mark.parametrize(
    ("name", "told"), [("ss_residual", "It is never negative."), ("r", "It lies between −1 and 1.")]
)
def test_an_impossible_answer_is_told_what_is_possible(name, told):
    problem = textbook(name)
    assert told in words(feedback([problem], marked(problem, **{name: "-37.1"}), COVER))
