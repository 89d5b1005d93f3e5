"""The questions are read as Moodle reads them: the first answer that matches counts."""

import base64
import re
import subprocess
import sys
from html import unescape
from xml.etree import ElementTree

import pytest

from grader import InputError
from grader.jobs import exporting
from grader.jobs.catalogue import exercises
from grader.lms.exports import moodle
from grader.lms.exports.blanks import ChoiceBlank

BLANK = re.compile(r"\{(\d+):([A-Z_]+):([^}]*)\}")
ANSWER = re.compile(r"(=|%-?\d+%)(.+?)(?:(?<!&)(?<!&amp;)#(.*))?", re.DOTALL)


def questions(done, kind="cloze"):
    return ElementTree.parse(done.file).findall(f"question[@type='{kind}']")


def blanks(question):
    return BLANK.findall(question.findtext("questiontext/text"))


def answers(body):
    for alternative in body.split("~"):
        credit, answer, feedback = ANSWER.fullmatch(alternative).groups()
        yield 100 if credit == "=" else int(credit.strip("%")), unescape(answer), unescape(feedback or "")


def mark(blank, typed):
    for credit, answer, feedback in answers(blank[2]):
        centre, tolerance = map(float, answer.split(":"))
        if centre - tolerance <= typed <= centre + tolerance:
            return credit, feedback
    return 0, ""


def test_the_classroom_example_is_marked_and_explained(export, on_houses):
    (question,) = questions(export("moodle", on_houses("b1", "r2", "f_p", "f_decision")))
    slope, r2, p_value, decision = blanks(question)
    assert [mark(slope, typed)[0] for typed in (0.10977, 0.11, 0.109, 0.15)] == [100, 100, 100, 0]
    assert "upside down" in mark(slope, 9.11)[1]
    assert mark(r2, 0.581)[0] == 100
    brackets = {unescape(text)[3:]: credit for credit, text, _ in answers(p_value[2])}
    assert [brackets[each] for each in ("0.01 < p < 0.025", "0.001 < p < 0.005", "p > 0.1")] == [100, 0, 0]
    (right,) = (text for credit, text, _ in answers(decision[2]) if credit)
    assert "Reject" in right
    solution = question.findtext("generalfeedback/text")
    assert "0.10977" in solution
    assert "<svg" in solution
    assert "0.10977" not in BLANK.sub("", question.findtext("questiontext/text"))


def test_two_figures_earn_the_credit_for_imprecise_answers(export, on_houses):
    (question,) = questions(export("moodle", on_houses("f")))
    assert [mark(blanks(question)[0], typed)[0] for typed in (11.08, 11.1)] == [100, 100]
    (question,) = questions(export("moodle", on_houses("mean_y")))
    assert mark(blanks(question)[0], 290)[0] == 50


def test_weights_are_whole_and_keep_their_ratio(export, on_houses):
    done = export("moodle", on_houses("b1", "b0", more="points = { b1 = 1.5 }"))
    assert [weight for weight, _, _ in blanks(questions(done)[0])] == ["3", "2"]
    assert done.points == {1: 2.5}


def test_each_problem_has_a_category_across_batches(export, monkeypatch):
    monkeypatch.setattr(exporting, "_HELD_AT_ONCE", 4)
    done = export("moodle", 'title = "T"\n' + '[[problem]]\nexercise = "simple-regression"\nask = ["b1"]\n' * 2, 3)
    found = [
        each.findtext("category/text") or each.findtext("name/text") for each in ElementTree.parse(done.file).getroot()
    ]
    assert [re.split("[.:]", text)[0] for text in found] == [
        name for n in (1, 2) for name in (f"$course$/top/T/Problem {n}", *(f"v00{v}, problem {n}" for v in (1, 2, 3)))
    ]
    assert len({blanks(question)[0] for question in questions(done)}) == 6


def test_an_instructors_words_stay_text(export, on_houses, hostile):
    words, top = hostile
    done = export("moodle", on_houses("b1", top=top))
    text = questions(done)[0].findtext("questiontext/text")
    assert len(blanks(questions(done)[0])) == 1
    assert unescape(re.match("<p>(.*?)</p>", text)[1]) == words
    assert not re.search(r"<b>|\\\(|\$\$|@@|\(h\)", text)
    assert questions(done, "category")[0].findtext("category/text").startswith("$course$/top/A//B <i> /Problem 1")


def test_options_survive_both_decodings():
    awkward = "=y ~ x #1 } \\ <b> &amp; &"
    body = moodle._choice(ChoiceBlank((awkward, "b"), "one", ((1,),), {0: awkward})).partition(":")[2]
    (credit, option, feedback), second = answers(body)
    assert (credit, unescape(option), unescape(feedback), second) == (0, f"A. {awkward}", awkward, (100, "B. b", ""))
    assert "}" not in body
    assert "<b>" not in option


def test_several_options_and_orders():
    def credits(picks, right):
        body = moodle._choice(ChoiceBlank(("a", "b", "c"), picks, (right,), {})).partition(":")[2]
        return {text: credit for credit, text, _ in answers(body)}

    assert list(credits("several", (0, 2)).values()) == [100, -100, 100, -100]
    assert [text for text, credit in credits("several", ()).items() if credit > 0] == ["None of them"]
    assert {"C, A", "CA", "C A"} < {text for text, credit in credits("order", (2, 0)).items() if credit}


def test_long_data_is_attached(export):
    (question,) = questions(export("moodle", '[[problem]]\nexercise = "simple-regression"\nn = 80\nask = ["b1"]'))
    assert 'href="@@PLUGINFILE@@/data.csv"' in question.findtext("questiontext/text")
    assert len(base64.b64decode(question.findtext("questiontext/file")).splitlines()) == 81


def test_every_exercise_is_exported_or_reported(export):
    ids = [each["id"] for each in exercises()]
    done = export("moodle", "".join(f'[[problem]]\nexercise = "{each}"\n' for each in ids))
    assert len(questions(done)) == len(done.points)
    for number in set(range(1, len(ids) + 1)) - done.points.keys():
        assert any(note.startswith(f"Problem {number} was left out") for note in done.notes)
    assert f"{ids.index('derivations') + 1}." in done.notes[-1]
    for question in questions(done):
        assert question.findtext("questiontext/text").count("{") == len(blanks(question))
        assert all(any(credit == 100 for credit, _, _ in answers(body)) for _, _, body in blanks(question))


def test_a_refusal_leaves_the_earlier_file(export, on_houses, tmp_path):
    earlier = export("moodle", on_houses("b1")).file.read_bytes()
    with pytest.raises(InputError, match="no part with points"):
        export("moodle", on_houses("b1", more="points = 0"))
    with pytest.raises(InputError, match="1 to 10,000 variants"):
        export("moodle", on_houses("b1"), count=0)
    with pytest.raises(InputError, match=r"ends in \.xml"):
        exporting.export_quiz("moodle", tmp_path / "quiz.toml", count=1, out=tmp_path / "quiz.toml")
    assert (tmp_path / "quiz.xml").read_bytes() == earlier


def test_the_command_loads_nothing_of_pdf(export, on_houses, tmp_path):
    (tmp_path / "quiz.toml").write_text(on_houses("b1"))
    command = [sys.executable, "-X", "importtime", "-m", "grader", "export", "moodle", "quiz.toml", "--count", "1"]
    run = subprocess.run([*command, "--out", "new.xml"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "Wrote 1 variant of 1 problem" in run.stdout
    assert not re.search("reportlab|pypdf|sympy|xlsxwriter|openpyxl", run.stderr)


def test_decimal_commas_are_shown_and_the_answers_keep_their_syntax(export, on_houses):
    (question,) = questions(export("moodle", on_houses("b1", "f_p", "f_decision", top="decimal_comma = true")))
    slope, p_value, _ = blanks(question)
    assert [mark(slope, typed)[0] for typed in (0.10977, 0.15)] == [100, 0]
    assert "0,01 &lt; p" in unescape(p_value[2])
    shown = BLANK.sub("", question.findtext("questiontext/text")) + question.findtext("generalfeedback/text")
    assert "0,10977" in shown
    assert not re.findall(r"\d\.\d", re.sub(r"<[^<>]*>", " ", shown))
