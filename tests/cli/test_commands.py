import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.cli import regrader


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(regrader, arguments, catch_exceptions=False)


def test_the_demo_marks_varied_papers_and_names_files_that_exist(run):
    Path("regrader-demo").mkdir()
    Path("regrader-demo/mine.txt").write_text("mine")
    assert run("demo", "--out", "regrader-demo").exit_code == 2
    listed = run("demo").stdout.partition("Open these:\n")[2].splitlines()
    assert {Path(line.split()[0]).is_file() for line in listed} == {True}
    assert [path.name for path in Path("regrader-demo").iterdir()] == ["mine.txt"]
    results = json.loads(Path("regrader-demo-2/results/results.json").read_bytes())
    students = {student["id"]: student for student in results["students"]}
    verdicts = {part["verdict"] for student in students.values() for part in student["parts"]}
    assert verdicts == {"correct", "follow_through", "imprecise", "wrong", "blank", "unreadable"}
    assert {mistake["id"] for mistake in students["s001"]["mistakes"]} == {"intercept-sign", "alpha-not-halved"}
    slipped = {part["id"]: part["verdict"] for part in students["s001"]["parts"]}
    assert (slipped["1.ss_xy"], slipped["1.b1"]) == ("wrong", "follow_through")
    assert {(each["id"], flag["student"]) for each in students.values() for flag in each["flags"]} == {("s021", "s017")}
    assert [each["id"] for each in students.values() if each["score"] is None] == ["s029", "s030"]


def test_a_new_assignment_is_valid_and_is_never_overwritten(run):
    assert run("new", "hw.toml").exit_code == 0
    assert "1.b1" in run("check", "hw.toml", "--count", "2").stdout
    assert "2 new variants" in run("generate", "hw.toml", "--count", "2", "--out", "release").stdout
    Path("a.txt").write_text("student = [bold]v9\x1b[2J\n" + "".join(f"1{part} = 1.234\n" for part in "abcdefgh"))
    assert "'[bold]v9 [2J'" in run("grade", "release", "a.txt", "--no-feedback", "--out", "results").stdout
    Path("hw.toml").write_text("mine")
    assert run("new", "hw.toml").exit_code == 2
    assert Path("hw.toml").read_text() == "mine"


def test_the_ready_course_is_listed_and_written(run):
    assert "04-tests " in run("list").stdout
    assert run("new", "hw.toml", "--from", "04-tests").exit_code == 0
    assert "13 assignments" in run("new", "course", "--course").stdout
    assert Path("hw.toml").read_bytes() == Path("course/04-tests.toml").read_bytes()
    assert run("new", "both", "--course", "--from", "exam").exit_code == 2


def test_list_gives_exercises_and_their_parts(run):
    assert "simple-regression" in [each["id"] for each in json.loads(run("list", "--json").stdout)]
    parts = {
        each["id"]: each["default"] for each in json.loads(run("list", "correlation", "--json").stdout)["quantities"]
    }
    assert (parts["r"], parts["sum_x"]) == (True, False)


def test_solve_prints_a_summary_or_json(run):
    Path("d.csv").write_text("x,y\n1,2\n2,5\n3,5\n4,9\n")
    arguments = "solve", "d.csv", "--formula", "y ~ x", "--at", "x=10"
    assert json.loads(run(*arguments, "--json").stdout)["coef"] == pytest.approx([0, 2.1])
    assert "Predicted y at x = 10: 21\n" in run(*arguments).stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("list corelation", "Did you mean 'correlation'"),
        ("check absent.toml", "absent.toml"),
        ("grade . a.txt --out results", "not a release"),
        ("solve d.csv --formula y~x --at 3", "--at size=2000"),
    ],
)
def test_refused_input_exits_2_with_a_message(run, command, message):
    result = run(*command.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_help_and_list_import_nothing_heavy():
    for argument in ("--help", "list"):
        command = [sys.executable, "-X", "importtime", "-m", "grader", argument]
        imported = {
            line.split()[-1] for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
        }
        assert imported & {"click", "numpy", "pydantic", "rich"} == {"click"}


@pytest.mark.parametrize(("size", "said"), [("1", "1 copy of version A."), ("2", "2 copies of versions A, B.")])
def test_an_exam_says_what_to_print(run, size, said):
    Path("exam.toml").write_text('[[problem]]\nexercise = "correlation"\nask = ["r"]')
    assert said in run("exam", "exam.toml", "--versions", size, "--count", size, "--spares", "0", "--out", "e").stdout
