import json
import re
from collections import Counter
from pathlib import Path

import pytest

import grader
from grader.course.assignment_file import read_assignment
from grader.course.variant import Variant, variant_from_json, variant_to_json
from grader.documents.pages.solution import solution_blocks
from grader.documents.pages.worksheet import worksheet_blocks
from grader.errors import InputError
from grader.variants.exercise import exercise_ids
from tests.documents.pages.papers import words

GUIDE = (Path(__file__).parents[2] / "docs" / "writing-exercises.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```toml\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL))


@pytest.fixture
def homework(tmp_path):
    """`homework(file, old, new)` writes the guide's examples with one change, and gives the assignment's path."""

    def write(file="", old="", new=""):
        assert old in EXAMPLES.get(file, "")
        for name, text in EXAMPLES.items():
            (tmp_path / name).write_text(text.replace(old, new, 1) if name == file else text, "utf-8")
        return tmp_path / "homework.toml"

    return write


def test_the_guides_examples_are_issued_and_marked_from_the_stored_copy(homework, tmp_path):
    grader.generate(homework(), out=tmp_path / "release", count=1, seed="s")
    for name in EXAMPLES:
        (tmp_path / name).unlink()
    stored = json.loads((tmp_path / "release/instructor/variants/v001.json").read_bytes())
    parts = [part for problem in stored["problems"] for part in problem["parts"]]
    assert [part["id"] for part in parts if part["answer"] is None] == ["1.t_conclusion", "2.why_plot"]
    # Even the model answer word for word is left to a person.
    lines = "".join(f"{part['id']} = {part.get('model_answer', part['answer'])}\n" for part in parts)
    (tmp_path / "paper.txt").write_text(f"student = v001\n{lines}", "utf-8")
    grader.grade(tmp_path / "release", [tmp_path / "paper.txt"], out=tmp_path / "results")
    results = json.loads((tmp_path / "results/results.json").read_bytes())
    assert Counter(part["verdict"] for part in results["students"][0]["parts"]) == {"correct": 8, "needs_review": 2}
    assert (results["students"][0]["score"], results["students"][0]["max_score"]) == (8, 10)
    assert "A model answer is: “A plot shows curves" in results["review"][1]["reason"]


def test_own_words_reach_the_pages_and_model_answers_only_the_solution(homework):
    drawn = read_assignment(homework()).draw("seed", "ana")
    problems = variant_from_json(variant_to_json(Variant("ana", "", drawn))).problems
    assert problems == drawn
    sheet, worked = (words([page(each) for each in problems]) for page in (worksheet_blocks, solution_blocks))
    for text in ("A baker wants", "Gradient of the line", "Retain H₀", "β̂₁", "It is zero"):
        assert text in sheet
    for text in ("enough evidence that takings", "A plot shows curves", "from one sample of"):
        assert text in worked
        assert text not in sheet


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("homework.toml", "wooldridge", "woolridge", "Did you mean 'wooldridge'"),
        ("homework.toml", '["t_conclusion"]', '["t_conclusoin"]', "in 'written'.*Did you mean 't_conclusion'"),
        ("homework.toml", '["t_conclusion"]', '["b1"]', "in 'written'.*no asked choice 'b1'"),
        ("homework.toml", '"cov", ', "", "number 2 has 2 points and number 1 has 3"),
        ("homework.toml", '"cov"', '"n"', "problem 3: in pool 2, 'n' cannot be asked"),
        ("homework.toml", "n = 8", 'exercise = "correlation"', "either 'exercise' or a pool"),
        ("homework.toml", "n = 8", "sample = 8", "'sample' needs 'data'"),
        ("homework.toml", "n = 8", "symbols = { ss_residul = 'RSS' }", "Did you mean 'ss_residual'"),
        ("homework.toml", '"quiz.toml"', '"quiz.toml"\ntopic = "residual"', "Did you mean 'residuals'"),
        ("homework.toml", "my-words", "my-word", "my-word.toml: cannot be opened"),
        ("slope-only.toml", "simple-regression", "simple-regresion", "'based_on'.*Did you mean"),
        ("slope-only.toml", "{subjects}", "{subjets}", "slope-only.toml: in the story.*Did you mean 'subjects'"),
        ("slope-only.toml", "{subjects}", "{subjects", "starts no placeholder"),
        ("slope-only.toml", "[=n]", "[=x]", "names no number"),
        ("slope-only.toml", "[=n]", "[=b1]", "slope-only.toml: 'b1' cannot be asked"),
        ("slope-only.toml", "[=n]", "$2 + [=b1]$", "'b1' cannot be asked"),
        ("slope-only.toml", "[=n]", "[=b0]", "'b0' would give an answer away"),
        ("slope-only.toml", "[=n]", "{b1?rising|falling}", "'b1' would give an answer away"),
        ("slope-only.toml", "[=n]", "$5 or $6", "for money"),
        ("slope-only.toml", "[=n]", "$x^$", "not finished"),
        ("slope-only.toml", "[=n]", r"$\bar{x}$", "single quotes"),
        ("slope-only.toml", "[=n]", r"$\hat{y}$", "single quotes"),
        ("slope-only.toml", "[8, 12]", "[12, 8]", "lower end first"),
        ("slope-only.toml", "n = [8, 12]", "forms.a.asc = []", "slope-only.toml: form 'a'.*Did you mean 'ask'"),
        ("slope-only.toml", "n = [8, 12]", 'design = "no_data"', "slope-only.toml.*do not fit together"),
        ("slope-only.toml", "n = [8, 12]", 'topics = ["sums"]', "slope-only.toml: in 'given'"),
        ("quiz.toml", ', "That holds for a point on the line."', "", "question 1 wrong.*needs its reason"),
        ("quiz.toml", "It is zero", "It is positive", "question 1, two options are the same"),
        ("quiz.toml", "written = true", "", "question 2, give either"),
        ("quiz.toml", "why_plot", "why plot", "question 2 id"),
        ("quiz.toml", "why_plot", "sign_of_residual", "two questions have the id"),
        ("quiz.toml", "why_plot", "alpha", "name of a quantity"),
        ("quiz.toml", "below the line", "below [lin]", "question 'sign_of_residual'.*names no quantity"),
        ("bakery.toml", "effect", "efect", "bakery.toml, bakery.*Did you mean 'effect'"),
        ("bakery.toml", '"rain"', '"takings"', "two variables have the name"),
        ("bakery.toml", "[bakery]\n", "", "square brackets"),
        ("bakery.toml", "900", "1e300", "use a larger unit"),
        ("bakery.toml", "effect = ", "effect =\u00a0", "column 9.*no-break space"),
        ("my-words.toml", "Gradient of the line of best fit", "", "labels b1 cannot be ''"),
        ("my-words.toml", "[labels]", "[label]", "Did you mean 'labels'"),
        ("my-words.toml", "se_b1 =", "se_bl =", r"my-words.toml: in \[why\].*Did you mean 'se_b"),
        ("my-words.toml", "null proved", "null prove", "Did you mean 't_conclusion.null proved'"),
        ("my-words.toml", "slope-inverted", "slope_inverted", "no mistake.*Did you mean 'slope-inverted'"),
        ("my-words.toml", "[ss_xy]", "[ss_xz]", r"in \[advice\], 'slope-inverted'.*Did you mean 'ss_x"),
        ("my-words.toml", "[=n]", "{t_decision?a|b|c}", "needs 2 texts"),
        ("my-words.toml", "best fit", "best fit, near {y:b1}", r"in \[labels\], 'b1'.*give an answer away"),
        ("my-words.toml", "Retain", "{t_decision?Retain|Rightly retain}", "give an answer away"),
        ("my-words.toml", "s_e", "s_{e", r"in \[symbols\], 's'.*not finished"),
        ("my-words.toml", "s_e", r"\sigma x", "type Greek as is"),
    ],
)
def test_a_mistake_is_reported_with_its_place(homework, file, old, new, message):
    with pytest.raises(InputError, match=message):
        read_assignment(homework(file, old, new))


@pytest.mark.parametrize(
    ("file", "old", "new", "is_safe"),
    [
        ("quiz.toml", "It is zero", "It is 0", False),
        ("bakery.toml", "900", "950", False),
        ("my-words.toml", "Gradient", "Slope", False),
        ("homework.toml", "wooldridge", "levine", False),
        ("homework.toml", '"cov"', '"mean_x"', False),
        ("homework.toml", "n = 8", "n = 8\npoints = 2", True),
        ("my-words.toml", "[labels]", "# A comment\n[labels]", True),
    ],
)
def test_changes_since_issuing_are_noticed(homework, file, old, new, is_safe):
    issued = read_assignment(homework())
    stored = issued.assignment.model_validate_json(issued.assignment.model_dump_json())
    assert (read_assignment(homework(file, old, new)).unsafe_change(stored, issued.fingerprints) is None) == is_safe


def assignment(folder, text):
    (folder / "a.toml").write_text(f"[[problem]]\n{text}", "utf-8")
    return read_assignment(folder / "a.toml")


def test_each_student_draws_one_of_a_pool_and_keeps_its_points(tmp_path):
    file = assignment(
        tmp_path,
        'alpha = 0.01\n[[problem.pool]]\nexercise = "correlation"\nask = ["r"]\npoints = 2\n'
        '[[problem.pool]]\nexercise = "correlation"\nask = ["cov", "r"]\nalpha = 0.05',
    )
    problems = [file.assignment.weighted(file.draw("seed", str(student)))[0] for student in range(10)]
    found = {(each.given["alpha"], *(part.points for part in each.parts)) for each in problems}
    assert found == {("0.01", 2), ("0.05", 1, 1)}


def test_a_sample_of_own_data_is_never_degenerate(tmp_path):
    """Most samples of four of these rows have one value of x, or lie on a line."""
    rows = [(1, 2)] * 9 + [(2, 4), (3, 6), (4, 11)]
    (tmp_path / "d.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in rows))
    file = assignment(
        tmp_path, 'exercise = "simple-regression"\ndata = "d.csv"\nformula = "y ~ x"\nsample = 4\nask = ["b1"]'
    )
    samples = set()
    for student in range(12):
        (problem,) = file.draw("seed", str(student))
        pairs = tuple(zip(problem.values["x"], problem.values["y"], strict=True))
        assert len(pairs) == 4
        assert not Counter(pairs) - Counter(rows)
        assert (4, 11) in pairs
        assert len(set(pairs)) > 2
        samples.add(pairs)
    assert len(samples) > 1


def test_own_words_cannot_leave_algebra_unanswerable(tmp_path):
    (tmp_path / "w.toml").write_text('[labels]\nmean_of_fit = "Find the mean of the fit."')
    with pytest.raises(InputError, match=r"'mean_of_fit' needs \[=target_x\]"):
        assignment(tmp_path, 'exercise = "derivations"\nwording = "w.toml"')
    with pytest.raises(InputError, match="stands for two things"):
        assignment(tmp_path, 'exercise = "derivations"\nsymbols = { b1 = "n" }')


@pytest.mark.parametrize("exercise", exercise_ids())
def test_every_bundled_exercise_passes_as_an_instructors_own(tmp_path, exercise):
    (tmp_path / "own.toml").write_text(f'based_on = "{exercise}"\ntitle = "Mine"')
    file = assignment(tmp_path, 'exercise = "own.toml"\nnotation = "gujarati"')
    assert file.recipes[0].forms[0].exercise.title == "Mine"
