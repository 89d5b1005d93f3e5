"""The rules under `[grading]`."""

import pytest

from grader import InputError
from tests.jobs.downloads import CANVAS, lines, reasons, rows

RULES = "[grading]\ndue = 2026-03-04\nlate_penalty = 0.1\nlate_penalty_limit = 0.25\n"


def test_late_penalties_and_extensions(issued):
    times = {"007": "05-00-00-01", "s2": "09-08-00-00", "s3": "06-23-59-59"}
    issued.zip({f"HW_{who}_attempt_2026-03-{time}_a.txt": lines(issued, who) for who, time in times.items()})
    assert issued.grade()["scores"] == [8, 8, 8]
    rules = issued.write("rules.toml", issued.changed(more=RULES + "extensions = { s3 = 2026-03-06 }"))
    assert issued.grade(assignment=rules, feedback=True)["scores"] == [7.2, 6, 8]
    assert "7.2 / 8" in (issued.folder / "results/feedback/007.html").read_text("utf-8")
    assert issued.grade()["scores"] == [7.2, 6, 8]


def test_canvas_does_not_say_how_late(issued):
    issued.zip({"josé_LATE_41_900_a.txt": lines(issued, "007")})
    results = issued.grade(assignment=issued.write("rules.toml", issued.changed(more=RULES)))
    assert (results["scores"][0], "not by how much" in reasons(results)) == (7.2, True)
    results = issued.grade(
        assignment=issued.write("rules.toml", issued.changed(more=RULES + "days_late = { 007 = 2 }"))
    )
    assert (results["scores"][0], results["review"]) == (6.4, [])


def test_zeros_wait_for_unknown_files_and_replace_no_grade(issued):
    rules = issued.write("rules.toml", issued.changed(more='[grading]\nzero_for_missing = true\nexcused = ["s2"]'))
    book = issued.write("grades.csv", CANVAS)
    issued.write("in/scan.png", b"\x89PNG\r\n")
    assert issued.grade(assignment=rules, gradebook=book)["scores"] == [None] * 3
    issued.decide({"scan.png": "ignore"})
    assert issued.grade(gradebook=book)["scores"] == [0, None, 0]
    assert [row[1::4] for row in rows(issued)[3:]] == [["41", "0.00"], ["42", "EX"]]


def test_a_rule_for_an_unknown_student_is_refused(issued):
    issued.type_in("s2", issued.key("s2"))
    with pytest.raises(InputError, match="excused names 's9'"):
        issued.grade(assignment=issued.write("rules.toml", issued.changed(more='[grading]\nexcused = ["s9"]')))
