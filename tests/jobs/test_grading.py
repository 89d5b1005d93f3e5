import csv
import errno
import io
import zipfile
from pathlib import Path

import pytest

from grader import InputError
from grader.course.simulation import filled_workbook, filled_worksheet
from grader.jobs import class_marker
from tests.jobs.downloads import reasons


def pdf_of(course, student, answers=None):
    return filled_worksheet(course.issued(student, "worksheet.pdf"), answers or course.key(student))


def test_files_are_marked_by_what_they_hold_and_not_by_their_names(issued):
    issued.write("in/s3.xlsx", pdf_of(issued, "007"))
    with zipfile.ZipFile(issued.folder / "in/all.zip", "w") as archive:
        archive.writestr("007.pdf", filled_workbook(issued.issued("s2", "answers.xlsx"), issued.key("s2")))
    issued.write("in/broken.pdf", b"%PDF-1.4 nothing")
    results = issued.grade(feedback=True)
    assert results["scores"] == [8, 8, None]
    assert [Path(item["file"]).name for item in results["review"]] == ["broken.pdf"]
    assert {path.name for path in issued.snapshot("results/feedback")} == {"007.pdf", "007.html", "s2.pdf", "s2.html"}
    rows = list(csv.reader(io.StringIO((issued.folder / "results/grades.csv").read_text("utf-8-sig"))))
    assert [row[:4] for row in rows[1:]] == [
        ["007", "José", "8", "8"],
        ["s2", "'=Ольга", "8", "8"],
        ["s3", "王小明", "", "8"],
    ]


def test_a_class_table_may_use_labels_emails_and_ids_without_their_zeros(issued):
    stated = {"007": "7", "s2": "OLGA@example.org", "s3": "S3"}
    rows = [";".join([who, *issued.key(student).values()]) for student, who in stated.items()]
    issued.write("in/table.csv", "\n".join(["Student;1A;1(b);1.SS XX;1_ss_xy;1e;1f;1.f;1h", *rows]))
    results = issued.grade()
    assert (results["scores"], results["review"]) == ([8, 8, 8], [])


def test_a_column_missing_from_a_class_table_is_pointed_out(issued):
    issued.write(
        "in/table.csv", "student,1a,1b,1c,1d,1e,1f,1h\n" + "".join(f"{who},1,1,1,1,1,1,A\n" for who in ("s2", "s3"))
    )
    assert issued.grade()["notes"][0].startswith("Nobody answered 1.f.")


def test_dotted_labels_are_not_taken_for_quantities(issued):
    issued.type_in("s2", dict(zip((f"1.{each}" for each in "abcdefgh"), issued.key("s2").values(), strict=True)))
    assert issued.grade()["scores"] == [None, 8, None]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("student = s9\n1a = 1", "has the id 's9'"),
        ("1a = 1", "does not say whose"),
        ("name = José\n1a = 1", "not the id or email"),
        ("student = s2\nemail = wang@example.org\n1a = 1", "id of s2 but gives the email of s3"),
        ("student = s2\nname = José\n1a = 1", "name of 007"),
        ("student = s2\n4.b1 = 1", "no part called 4.b1"),
    ],
)
def test_a_doubt_is_never_a_guess_or_a_zero(issued, text, reason):
    issued.write("in/paper.txt", text)
    results = issued.grade()
    assert results["scores"] == [None] * 3
    assert reason in reasons(results)


def test_a_file_of_another_assignment_with_the_same_seed_goes_to_review(issued):
    issued.generate(issued.changed("Homework", "Quiz"), "id\ns2\n", out="quiz", seed="secret-seed")
    sheet = (issued.folder / "quiz/students/s2/worksheet.pdf").read_bytes()
    issued.write("in/a.pdf", filled_worksheet(sheet, issued.key("s2")))
    results = issued.grade()
    assert results["scores"] == [None] * 3
    assert "another assignment" in reasons(results)


def test_duplicates_are_marked_only_if_they_agree_or_are_settled(issued):
    for student in ("007", "s2"):
        issued.type_in(student, issued.key(student))
    issued.type_in("007", issued.key("007"), "again")
    issued.type_in("s2", issued.key("s2") | {"1.f": "99999"}, "changed")
    results = issued.grade()
    assert results["scores"] == [8, None, None]
    assert "different answers to 1.f," in reasons(results)
    results = issued.grade(overrides=issued.write("o.csv", f"student,part,answer\ns2,1g,{issued.key('s2')['1.f']}"))
    assert (results["scores"], results["review"]) == ([8, 8, None], [])


def test_a_sheet_from_before_a_problem_was_added_is_no_silent_zero(issued):
    issued.write("in/a.pdf", pdf_of(issued, "s2"))
    issued.generate(issued.changed(more='[[problem]]\nexercise = "correlation"\nask = ["r"]'))
    assert "before problem 2 was added" in reasons(issued.grade())


def test_borrowed_answers_are_flagged_for_the_instructor_only(issued):
    issued.type_in("s2", issued.key("s3"))
    student = issued.grade(feedback=True)["students"][1]
    assert [(flag["kind"], flag["student"]) for flag in student["flags"]] == [("other_variant", "s3")]
    assert "follow_through" not in {part["verdict"] for part in student["parts"]}
    assert "王小明" not in (issued.folder / "results/feedback/s2.html").read_text("utf-8")
    assert "fits the variant of 王小明" in (issued.folder / "results/report.html").read_text("utf-8")


def test_overrides_are_marked_afresh_and_survive_regrading(issued):
    key = {part: float(text) for part, text in issued.key("s2").items() if part != "1.f_decision"}
    slipped = key["1.ss_xy"] * 0.8
    issued.type_in("s2", {"1.ss_xx": key["1.ss_xx"], "1.ss_xy": "see <b>photo", "1.b1": slipped / key["1.ss_xx"]})
    assert "could not be read" in reasons(issued.grade())
    table = f"student,part,score,answer,comment\ns2,1d,,{slipped},\ns2,1.f,0.5,,Fair try\ns2,,,,See me\ns3,1a,1,,\n"
    first = issued.grade(overrides=issued.write("o.csv", table))
    assert (first["scores"], first["review"]) == ([None, 2.5, 1], [])
    assert [part["verdict"] for part in first["students"][1]["parts"][3:5]] == ["wrong", "follow_through"]
    (issued.folder / "o.csv").unlink()
    again = issued.grade(feedback=True)
    assert (again["scores"], again["changes"]) == (first["scores"], [])
    page = (issued.folder / "results/feedback/s2.html").read_text("utf-8")
    assert "Fair try" in page
    assert "See me" in page
    assert issued.grade(overrides=issued.write("o.csv", "student,part,score\n"))["scores"][2] is None


def test_only_overrides_that_are_gone_are_said_to_be(issued):
    issued.type_in("s2", issued.key("s2"))
    issued.grade(overrides=issued.write("o.csv", "student,part,score\nS2,1a,0\ns3,1a,1\n"))
    notes = issued.grade(overrides=issued.write("o.csv", "student,part,score\ns2,1a,0\n"))["notes"]
    assert [note.partition(": ")[2] for note in notes if "no longer apply" in note] == ["s3 1a."]


@pytest.mark.parametrize(
    ("row", "message"),
    [("s9,1a,1", "'s9'"), ("s2,1.b7,1", "no part '1.b7'"), ("s2,1a,2", "too high"), ("s2,1e,1\ns2,1.b1,0", "already")],
)
def test_an_override_that_cannot_be_applied_is_refused(issued, row, message):
    issued.type_in("s2", issued.key("s2"))
    with pytest.raises(InputError, match=rf"o\.csv.*{message}"):
        issued.grade(overrides=issued.write("o.csv", f"student,part,score\n{row}"))


def test_new_weights_are_listed_and_remembered_and_new_data_is_refused(issued):
    issued.type_in("s2", issued.key("s2"))
    issued.grade(feedback=True)
    results = issued.grade(assignment=issued.write("new.toml", issued.changed(more="points = { b1 = 3 }")))
    assert results["changes"] == [{"student": "s2", "before": 8, "after": 10, "parts": ["1.b1"]}]
    assert not issued.snapshot("results/feedback")
    assert len(issued.snapshot("results/earlier")) == 1
    assert issued.grade()["scores"] == [None, 10, None]
    with pytest.raises(InputError, match="'alpha' has changed"):
        issued.grade(assignment=issued.write("new.toml", issued.changed(more="alpha = 0.01")))


def test_grading_only_a_late_paper_keeps_the_earlier_marks_and_doubts(issued):
    issued.type_in("s2", issued.key("s2"))
    issued.write("in/scan.pdf", b"%PDF-1.4")
    issued.grade()
    results = issued.grade(issued.type_in("s3", issued.key("s3")))
    assert results["scores"] == [None, 8, 8]
    assert "no paper of s2" in results["notes"][0]
    assert len(results["review"]) == 1


def test_a_paper_whose_id_is_corrected_leaves_the_wrong_student(issued):
    issued.type_in("s2", issued.key("s3"), "paper")
    issued.grade(feedback=True)
    issued.type_in("s3", issued.key("s3"), "paper")
    assert issued.grade(feedback=True)["scores"] == [None, None, 8]
    assert {path.stem for path in issued.snapshot("results/feedback")} == {"s3"}


def test_withholding_leaves_the_right_answer_out(issued):
    issued.type_in("s2", {"1.b0": "123456"})
    digits, page = f"{abs(float(issued.key('s2')['1.b0'])):.5g}", issued.folder / "results/feedback/s2.html"
    for withhold in (False, True):
        issued.grade(feedback=True, withhold=withhold)
        assert (digits in page.read_text("utf-8")) is not withhold


def test_one_failure_does_not_stop_the_class(issued, monkeypatch):
    for student in ("007", "s2", "s3"):
        issued.type_in(student, issued.key(student))
    issued.write("release/instructor/variants/s3.json", "{")
    assess = class_marker.assess
    monkeypatch.setattr(
        class_marker, "assess", lambda case, *rest: assess(case, *rest) if case.student.id != "s2" else 1 / 0
    )
    results = issued.grade()
    assert results["scores"] == [8, None, None]
    assert "ZeroDivisionError" in reasons(results)
    assert "s3.json: it is damaged" in reasons(results)


def test_a_full_disk_leaves_the_earlier_results_whole(issued, monkeypatch):
    issued.type_in("s2", issued.key("s2"))
    issued.grade(feedback=True)
    before, replace = issued.snapshot("results"), Path.replace

    def failing(path, target):
        if target.name == "results.json":
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(path, target)

    issued.type_in("s2", {"1a": "1"})
    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(InputError, match="the disk is full"):
        issued.grade(feedback=True)
    assert issued.snapshot("results") == before


def test_a_folder_of_other_results_is_refused(issued):
    issued.type_in("s2", issued.key("s2"))
    issued.write("results/grades.csv", "my own")
    with pytest.raises(InputError, match="would be overwritten"):
        issued.grade()


def test_a_file_in_doubt_stays_on_the_list_until_it_is_replaced_or_ignored(issued):
    scan = issued.write("first/scan.pdf", b"%PDF-1.4")
    issued.grade(scan.parent)
    scan.parent.rename(issued.folder / "moved")
    assert len(issued.grade(issued.type_in("s3", issued.key("s3")))["review"]) == 1
    assert issued.grade(issued.write("first/typed.txt", "student = s2\n1a = 1").parent)["review"] == []
