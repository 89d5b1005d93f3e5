import tomllib

import pytest

from grader.course.assignment_file import read_assignment
from grader.errors import InputError
from grader.jobs import starting
from grader.jobs.catalogue import exercises


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return starting.new_course(tmp_path_factory.mktemp("ready") / "course")[0].parent


@pytest.mark.parametrize("name", starting.course())
def test_each_assignment_is_drawn_and_gives_students_equal_points(folder, name):
    file = read_assignment(folder / f"{name}.toml")
    totals = {sum(part.points for each in file.draw("tests", student) for part in each.parts) for student in "ab"}
    (total,) = totals
    assert total in ([50] if name == "exam" else range(20, 46))


def test_the_course_uses_every_exercise(folder):
    problems = (problem for path in folder.iterdir() for problem in tomllib.loads(path.read_text("utf-8"))["problem"])
    assert {problem["exercise"] for problem in problems} == {each["id"] for each in exercises()}


def test_one_assignment_is_a_copy_of_the_courses(folder, tmp_path):
    starting.new_assignment(tmp_path / "mine.toml", "04-tests")
    assert (tmp_path / "mine.toml").read_bytes() == (folder / "04-tests.toml").read_bytes()
    with pytest.raises(InputError, match="Did you mean '04-tests'"):
        starting.new_assignment(tmp_path / "other.toml", "tests")


def test_nothing_is_written_if_any_file_of_the_course_exists(tmp_path):
    (tmp_path / "exam.toml").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        starting.new_course(tmp_path)
    with pytest.raises(InputError, match="needs a folder"):
        starting.new_course(tmp_path / "exam.toml")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
