"""Papers on the house-price example. Each typed value was worked out with a calculator, as its comment says."""

import csv
from dataclasses import replace

import pytest

from grader.formula.plain import plain_line
from grader.marking.borrowing import ClassKeys
from grader.marking.marker import mark_paper
from grader.marking.marks import Answer, Miscopy, Remark
from grader.marking.policy import Policy
from grader.steps.lines import work_lines
from grader.steps.quantity import Kind
from tests.problems import on_file


@pytest.fixture
def marked(houses):
    def marks(policy=None, **typed):
        problem = houses(ask=tuple(typed))
        answers = {f"1.{name}": text if isinstance(text, Answer) else Answer(text) for name, text in typed.items()}
        (result,) = mark_paper([problem], answers, policy or Policy())
        return {mark.part.quantity: mark for mark in result.marks}

    return marks


def verdicts(marks):
    return " ".join(mark.verdict for mark in marks.values())


def test_typed_answers_of_the_reference(shared, marked):
    with (shared / "reference/textbook/typed-answers.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            (mark,) = marked(**{row["quantity"]: row["typed"]}).values()
            assert mark.verdict == row["verdict"], row
            assert mark.mistake or not row["why"].startswith("named"), row


@pytest.mark.parametrize(
    ("name", "typed", "verdict", "mistake"),
    [
        ("b1", "0.109", "correct", None),  # truncated
        ("b1", "0.1", "wrong", None),
        ("b1", "0.1734", "wrong", None),
        ("b1", "9.110", "wrong", "slope-inverted"),
        ("b1", "5.291", "wrong", "x-and-y-swapped"),  # 172500 / 32600.5
        ("b1", "0.1641", "wrong", "no-correction-term"),  # 5085975 / 30983750, in steps that were not asked
        ("ss_xx", "1570000", "correct", None),
        ("ss_xx", "1600000", "imprecise", None),
        ("ss_xx", "1399750", "correct", None),  # 30983750 − 10 × 1720²
        ("ss_xx", "1450000", "wrong", None),
        ("sum_xy", "5085985", "wrong", None),
        ("r", "3.367e-6", "wrong", "r-lacks-root"),  # 172500 / (1571500 × 32600.5)
        ("r2", "0.58%", "wrong", None),
        ("s", "38.97", "wrong", "df-n-minus-1"),
        ("t_crit", "-2.306", "correct", None),
        ("t_crit", "1.96", "wrong", "normal-for-t"),
        ("t_b1", "±3.329", "unreadable", None),
        ("f_crit", "238.9", "wrong", "f-df-swapped"),
        ("f_p", "p < 0.05", "wrong", None),
        ("f_p", "1.04%", "correct", None),
        ("t_p", "0.01 < p < 0.02", "correct", None),
        ("t_p", "0.0052", "wrong", "p-wrong-tails"),
        ("ci_b1", "(0.0337, 0.186)", "correct", None),
        ("ci_b1", "0.1858 to 0.03374", "correct", None),
        ("ci_b1", "(0.0768, 0.1427)", "wrong", "margin-lacks-multiplier"),
        ("equation", "price = 0,110 size + 98,25", "correct", None),
        ("equation", "ŷ = 0.110 + 98.25x", "wrong", None),
    ],
)
def test_one_answer(marked, name, typed, verdict, mistake):
    mark = marked(**{name: typed})[name]
    assert (mark.verdict, mark.mistake and mark.mistake.id) == (verdict, mistake)


def test_data_that_magnifies_rounding_still_lets_few_slips_pass(marked):
    """Rounding these means to three figures can move the slope by a quarter."""
    slips = [f"{0.10977 * factor / 100:.4f}" for factor in (*range(70, 96), *range(105, 131))]
    assert sum(marked(b1=slip)["b1"].verdict == "correct" for slip in slips) <= len(slips) / 5


def test_one_slip_costs_one_mark(marked):
    # SSxy = 127500: b1 = 127500/1571500, b0 = 286.5 − 1715 b1, r = 127500/√(1571500 × 32600.5), F = 8r²/(1 − r²)
    marks = marked(ss_xy="127500", b1="0.08113", b0="147.4", r="0.5633", f="3.718", f_decision="do not reject")
    assert verdicts(marks) == "wrong" + " follow_through" * 5
    assert marks["b0"].follows == ("1a",)


def test_a_slip_that_was_not_asked_for_costs_one_mark(marked):
    marks = marked(b1="0.08113", r="0.5633", s="52.74", f="3.718")
    assert verdicts(marks) == "wrong" + " follow_through" * 3


def test_a_miscounted_n_costs_one_mark(marked):
    # n = 60: 17150/60, 2865/60, 30983750 − 17150²/60, and 60 − 2
    marks = marked(mean_x="285.83", mean_y="47.75", ss_xx="26081708", df_residual="58")
    assert verdicts(marks) == "follow_through " * 3 + "wrong"


def test_a_mistake_on_top_of_a_slip_is_named_with_the_students_numbers(marked, houses):
    marks = marked(ss_xy="127500", b1="0.08113", b0="425.6")  # 286.5 + 0.08113 × 1715
    assert marks["b0"].mistake.id == "intercept-sign"
    working = marks["b0"].working
    (line,) = work_lines(working.quantity, working.formula, working.values, houses())
    assert plain_line(line).endswith("286.5 + 0.08113 × 1715 = 425.64")


def test_the_same_mistake_twice_costs_one_mark(marked):
    marks = marked(ss_xx="174611", ss_yy="3622.3")  # both divided by 9
    assert verdicts(marks) == "wrong follow_through"
    assert {mark.mistake.id for mark in marks.values()} == {"variance-for-ss"}


def test_a_miscopied_value_is_found(marked):
    # 1875 copied as 1785
    marks = marked(sum_x="17060", sum_y="2865", sum_xx="30654350", sum_xy="5058255", ss_xx="1549990")
    assert verdicts(marks) == "wrong correct follow_through follow_through follow_through"
    assert marks["sum_x"].miscopy == Miscopy("x", 3, "1785")


def test_a_small_miscopy_that_is_no_typing_error_is_found(marked):
    # 199 copied as 201: Σy² gains 201² − 199², and Σxy gains 2 × 1100.
    marks = marked(sum_y="2867", sum_yy="854223", sum_xy="5088175", mean_y="286.7")
    assert verdicts(marks) == "wrong" + " follow_through" * 3
    assert marks["sum_y"].miscopy == Miscopy("y", 4, "201")


def test_two_small_slips_are_still_work_on_ones_own_data(marked):
    # (5085775 − 17160 × 286.5) is SSxy from the student's own totals.
    marks = marked(sum_x="17160", sum_yy="853523", sum_xy="5085775", ss_xy="169435")
    assert verdicts(marks) == "wrong wrong wrong follow_through"


def test_invented_numbers_earn_no_follow_through(marked):
    marks = marked(ss_xx="2000", ss_yy="800", ss_xy="1000", b1="0.500", r="0.7906", r2="0.625")
    assert set(verdicts(marks).split()) == {"wrong"}
    assert marks["b1"].remarks == (Remark.WITHHELD,)


def test_nothing_follows_from_an_impossible_value(marked):
    assert verdicts(marked(ss_xx="-1200000", b1="-0.14375")) == "wrong wrong"
    assert verdicts(marked(b1="0", b0="286.5")) == "wrong wrong"


def test_a_shortcut_that_magnifies_rounding_is_right_at_its_own_result(marked):
    # 853423 − 98.2 × 2865 − 0.110 × 5085975
    assert verdicts(marked(b1="0.110", b0="98.2", ss_residual="12622.75")) == "correct correct correct"


def test_that_shortcut_is_also_right_in_a_step_that_was_not_asked(marked):
    # √(12622.75 / 8)
    assert verdicts(marked(b1="0.110", b0="98.2", s="39.722")) == "correct correct correct"


def test_an_interval_that_a_slip_has_turned_round_has_one_wrong_end(houses):
    problem = houses(ask=("ci_b1",))
    (result,) = mark_paper([problem], {"1.ci_b1": Answer("(0.573, 0.186)")}, Policy())  # 0.573 for 0.0337
    assert (result.marks[0].verdict, result.marks[0].read_as, result.surprises) == ("wrong", "0.573; 0.186", 1)


def test_one_minus_a_square_may_be_rounded_on_the_way(drawn):
    (problem,) = drawn("multicollinearity", ask=("vif_pair",))
    problem = replace(problem, given={**problem.given, "r_12": "0.28"})
    (result,) = mark_paper([problem], {"1.vif_pair": Answer("1.085")}, Policy())  # 1 / 0.922, for 1 / 0.9216
    assert result.marks[0].verdict == "correct"


def test_a_follow_through_that_ends_early_may_take_any_route(drawn):
    (problem,) = drawn("matrix-form", form="inverse", ask=("c01", "ms_residual", "cov_b"))
    data = {"x": ("2", "3", "5", "7", "3"), "y": ("2", "1", "17", "27", "13")}
    problem = replace(problem, columns=tuple(replace(each, values=data[each.role]) for each in problem.columns))
    typed = {"1.c01": "0.25", "1.ms_residual": "24", "1.cov_b": "6"}  # c01 is −20/80, and the covariance 24 × c01
    (result,) = mark_paper([problem], {part: Answer(text) for part, text in typed.items()}, Policy())
    assert [mark.verdict for mark in result.marks] == ["wrong", "correct", "follow_through"]


def test_a_follow_through_may_come_to_zero(marked):
    # 188.65 − 0.110 × 1715
    assert verdicts(marked(mean_y="188.65", b1="0.110", b0="0")) == "wrong correct follow_through"


def test_a_follow_through_that_ends_early_is_not_imprecise(marked):
    # 314300 / 1571500 is 0.2 exactly
    assert verdicts(marked(ss_xy="314300", b1="0.2")) == "wrong follow_through"


@pytest.mark.parametrize("exercise", ["simple-regression", "anova-table", "durbin-watson", "multicollinearity"])
@pytest.mark.parametrize("text", ["0", "1", "1e-300", "-1e300"])
def test_one_number_in_every_box_earns_next_to_nothing(drawn, exercise, text):
    (problem,) = drawn(exercise)
    (result,) = mark_paper([problem], {part.id: Answer(text) for part in problem.parts}, Policy())
    assert sum(mark.score for mark in result.marks) <= 1


def test_imprecise_follow_through_gets_both_credits(marked):
    assert marked(Policy(follow_through=0.5), ss_xy="127500", b1="0.08")["b1"].score == 0.25


def test_the_line_shown_has_the_students_own_numbers(marked):
    working = marked(ss_xy="127500", b1="0.08113")["b1"].working
    assert working.values == {"ss_xy": 127500, "ss_xx": pytest.approx(1571500)}


def test_a_miscopy_is_not_charged_to_an_answer_that_it_cannot_touch(marked):
    # ȳ has a slip of its own, and SSyy = 853423 − 10 × 268.5² follows it. Then 1875 is copied as 1785.
    marks = marked(mean_y="268.5", ss_yy="132500.5", sum_x="17060", sum_xx="30654350", sum_xy="5058255")
    assert verdicts(marks) == "wrong follow_through wrong follow_through follow_through"
    assert marks["sum_x"].miscopy == Miscopy("x", 3, "1785")


@pytest.mark.parametrize("typed", ["0.11", "0.110", "0.1098"])
def test_more_figures_never_earn_less(marked, typed):
    assert marked(Policy(figures=5), b1=typed)["b1"].verdict == "imprecise"


def test_an_intercept_that_is_truly_zero_is_zero(tmp_path):
    # y = 173.3x + e, where e = 100, −200, 0, 200, −100 is orthogonal to 1 and x.
    rows = zip((11.1, 14.1, 17.1, 20.1, 23.1), (2023.63, 2243.53, 2963.43, 3683.33, 3903.23), strict=True)
    (file := tmp_path / "data.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in rows))
    problem = on_file(file, "simple-regression", "y ~ x", ask=("b0",))
    assert mark_paper([problem], {"1.b0": Answer("0")}, Policy())[0].marks[0].verdict == "correct"
    assert float(on_file(file, "intervals", "y ~ x").given["b0"]) == 0


def test_a_blank_blocks_nothing(marked):
    assert verdicts(marked(ss_xy="", b1="0.1098")) == "blank correct"


def test_two_decimals_cost_half_a_mark_once(marked):
    # t = 0.11/0.03 and F = t²
    marks = marked(b1="0.11", r="0.76", r2="0.58", se_b1="0.03", t_b1="3.67", f="13.47", f_decision="reject")
    assert sum(mark.score for mark in marks.values()) == 6.5


def test_the_papers_decimal_mark_settles_a_doubtful_spelling(marked):
    assert marked(b1="0,1098", t_b1="3,329")["t_b1"].verdict == "correct"
    assert marked(b1="0.1098", t_b1="3,329")["t_b1"].read_as == "3329"
    assert marked(b1="0,1098", t_b1=Answer("3.329", from_cell=True))["t_b1"].verdict == "correct"


def test_a_spoilt_cell_goes_to_review(marked):
    mark = marked(r=Answer("2027-01-02", defect="the cell holds a date"))["r"]
    assert (mark.verdict, mark.read_as) == ("unreadable", "the cell holds a date")


def test_the_instructors_settings(marked):
    assert marked(Policy(follow_through=0.5), ss_xy="127500", b1="0.08113")["b1"].score == 0.5
    assert marked(Policy(figures=4), f_crit="5.32")["f_crit"].verdict == "correct"
    assert marked(Policy(figures=2), s="41")["s"].verdict == "correct"
    assert marked(Policy(figures=4), s="41.3")["s"].verdict == "imprecise"
    assert verdicts(marked(Policy(tolerance=0.05), s="43", r="0.820")) == "correct wrong"


def test_a_choice_does_not_follow_from_a_mistake_that_the_paper_rules_out(drawn):
    """Without any correction terms r would be positive, but this student's SSxy is right, and negative."""
    ask = ("ss_xx", "ss_xy", "direction")
    problem = next(each for each in drawn("correlation", 8, ask=ask) if each.key["r"] < 0)
    typed = (f"{(problem.values['x'] ** 2).sum():.4f}", f"{problem.key['ss_xy']:.4f}", "positive")
    answers = {f"1.{name}": Answer(text) for name, text in zip(ask, typed, strict=True)}
    assert [mark.verdict for mark in mark_paper([problem], answers, Policy())[0].marks] == ["wrong", "correct", "wrong"]


def exact_answers(problem):
    numbers = (part for part in problem.parts if problem.declared(part).kind is not Kind.CHOICE)
    return {part.id: Answer(f"{problem.key[part.quantity]:.6g}") for part in numbers}


def test_a_borrowed_paper_is_traced_to_its_owner(drawn):
    problems = {f"s{index}": [problem] for index, problem in enumerate(drawn("simple-regression", 80))}
    keys = ClassKeys(list(problems), problems.__getitem__)

    def owners(student, answers):
        marks = mark_paper(problems[student], answers, Policy())
        return [each.student for each in keys.borrowings(problems[student], answers, marks, Policy())]

    assert owners("s3", exact_answers(problems["s17"][0])) == ["s17"]
    assert owners("s17", exact_answers(problems["s17"][0])) == []


def test_two_intervals_are_too_few_to_flag_anyone(drawn):
    """Their four ends fix only three numbers."""
    own, other = drawn("intervals", 2, ask=("ci_mean", "prediction_interval"))
    ends = {part.id: [other.key[name] for name in other.declared(part).members] for part in other.parts}
    answers = {part: Answer(f"({low:.5g}, {high:.5g})") for part, (low, high) in ends.items()}
    keys = ClassKeys(["own", "other"], {"own": [own], "other": [other]}.__getitem__)
    assert keys.borrowings([own], answers, mark_paper([own], answers, Policy()), Policy()) == []
