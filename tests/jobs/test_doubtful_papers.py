"""Whose a paper is, and what waits for the instructor while that or its answers are in doubt."""

import pytest
from openpyxl import Workbook

from tests.jobs.downloads import CANVAS, lines, pdf, reasons, rows


def test_a_file_that_only_looks_like_a_download_is_marked_by_what_it_holds(issued):
    issued.write("in/homework_4_2027_final.pdf", pdf(issued, "s3"))
    assert issued.grade()["scores"] == [None, None, 8]


def test_a_canvas_id_that_is_by_chance_another_students_id_is_not_followed(course):
    course.generate(roster="id,name\n42,José Muñoz\n41,Olga Ivanova\n")
    course.zip({"muñozjosé_41_900_a.txt": lines(course, "42")})
    book = CANVAS.replace(",007,", ",,").replace("=Ольга", '"Ivanova, Olga"')
    assert course.grade(gradebook=course.write("grades.csv", book))["scores"] == [8, None]
    assert rows(course)[-1][1::4] == ["41", "20.00"]


def test_a_sheet_sent_by_another_student_waits_for_a_decision(issued):
    issued.zip({"ольга_42_901_w.pdf": pdf(issued, "s3"), "josé_41_900_scan.png": b"\x89PNG\r\n"})
    results = issued.grade()
    assert results["scores"] == [None] * 3
    assert "was sent by s2 but was issued to s3" in reasons(results)
    assert [each["status"] for each in results["students"]] == ["review", "review", "missing"]

    issued.decide({"w.pdf": "s2,s3", "scan.png": "ignore"})
    results = issued.grade()
    assert (results["scores"], results["review"]) == ([None, 8, None], [])
    assert results["students"][1]["variant"] == "s3"

    issued.zip({"josé_41_900_scan.png": b"\x89PNG\r\n another"})
    assert "a photo or a scan" in reasons(issued.grade())


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["Ann Other_9_assignsubmission_file/w.pdf"], "'Ann Other' sent it, who is not on the roster"),
        ([f"Participant_{each}_assignsubmission_file/w.pdf" for each in (1, 2)], "Different people sent papers"),
    ],
)
def test_a_strangers_copy_does_not_count_for_the_sheets_owner(issued, names, reason):
    issued.zip(dict.fromkeys(names, pdf(issued, "s3")))
    results = issued.grade()
    assert results["scores"] == [None] * 3
    assert reason in reasons(results)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (
            "Timestamp,Username,1a. The mean,1a. The mean [Score],Any remarks?",
            "2027/03/0{} 1:00:00 PM EST,{},{},1 / 1,No",
        ),
        ("ID,Completion time,Email,Name,1.mean_x (mean),Points - 1.mean_x", "1,3/1{}/27 13:00:00,{},,{},"),
    ],
)
def test_the_last_response_to_a_form_counts(issued, header, row):
    responses = [(4, "olga@example.org", issued.key("s2")["1.mean_x"]), (3, "olga@example.org", "123456")]
    issued.write("in/form.csv", "\n".join([header, *(row.format(*each) for each in responses)]))
    results = issued.grade()
    assert (results["scores"], results["review"]) == ([None, 1, None], [])


def test_a_form_with_no_address_lets_nobody_replace_a_classmates_answers(issued):
    issued.write("in/form.csv", "Timestamp,Student ID,1a\n2027-03-01 9:00,s2,1\n2027-03-02 9:00,s2,2\n")
    assert "different answers" in reasons(issued.grade())
    issued.decide({"Row 3": "ignore"})
    assert issued.grade()["students"][1]["parts"][0]["given"] == "1"


def test_a_path_outside_the_download_is_neither_read_nor_returned(issued):
    issued.zip({"../5-90 - José - Mar 4, 2026 104 PM/w.pdf": pdf(issued, "007")})
    results = issued.grade(feedback=True)
    assert (results["scores"], results["uploads"]) == ([None] * 3, [])
    assert "outside its own folder" in reasons(results)


@pytest.mark.parametrize(
    "name",
    [
        "stat_101_2027_hw/ольга_42_901_x_s3_attempt_2026-03-01-10-00-00_a.txt",
        "HW_s2_attempt_2026-03-09-10-00-00_x_s3_attempt_2026-03-01-10-00-00_a.txt",
        "= Ольга_7_assignsubmission_file/5-90 - 王小明 - Mar 4, 2026 104 PM - a.txt",
    ],
)
def test_what_a_student_calls_a_file_does_not_change_its_sender(issued, name):
    issued.zip({name: lines(issued, "s2")})
    assert issued.grade()["scores"] == [None, 8, None]


def test_a_student_cannot_award_themselves_points(issued):
    book = Workbook()
    book.active.title = "Points"
    for row in (["student", "1a", "1b"], ["s2", 1, 1]):
        book.active.append(row)
    book.save(issued.write("in/answers.xlsx", ""))
    results = issued.grade()
    assert results["scores"] == [None] * 3
    assert "only in the entry workbook of an exam" in reasons(results)


@pytest.mark.parametrize(
    ("files", "decision", "override"),
    [
        ({"a.txt": "1a = 1 or 2"}, None, "s2,1a,0"),
        ({"a.txt": "1a = 1\nthe slope is 2"}, {"a.txt": "s2"}, ""),
        ({"a.txt": "1a = 1\n7.b1 = 2"}, {"a.txt": "s2"}, ""),
        ({"a.txt": "1a = 1", "scan.pdf": "%PDF-1.4"}, {"scan.pdf": "ignore"}, ""),
    ],
)
def test_a_grade_waits_while_some_of_the_work_may_not_be_marked(issued, files, decision, override):
    issued.zip({f"ольга_42_901_{name}": text for name, text in files.items()})
    results = issued.grade(gradebook=issued.write("grades.csv", CANVAS), feedback=True)
    assert (results["scores"][1], results["students"][1]["held"]) == (0, True)
    assert (rows(issued)[3:], results["uploads"]) == ([], ["gradebook.csv"])
    assert "The uploads leave out s2" in " ".join(results["notes"])
    issued.decide(decision or {})
    overrides = issued.write("o.csv", f"student,part,score\n{override}")
    issued.grade(gradebook=issued.folder / "grades.csv", overrides=overrides)
    assert [row[-1] for row in rows(issued)[3:]] == ["0.00"]


def test_a_doubt_that_hides_no_answer_does_not_hold_the_grade(issued):
    issued.zip({"ольга_42_901_a.txt": "Homework 4\n" + lines(issued, "s2")})
    results = issued.grade(gradebook=issued.write("grades.csv", CANVAS))
    assert (results["students"][1]["status"], rows(issued)[3][-1]) == ("review", "20.00")


def test_a_moodle_name_of_one_word_is_not_taken_for_anonymous(issued):
    issued.zip(
        {
            "王小明_73_assignsubmission_file/a.pdf": pdf(issued, "s2"),
            "José_71_assignsubmission_file/a.txt": lines(issued, "007"),
        }
    )
    results = issued.grade()
    assert results["scores"] == [8, None, None]
    assert "was sent by s3 but was issued to s2" in reasons(results)
