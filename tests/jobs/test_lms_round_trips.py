"""Roster in, download in, gradebook and feedback out. The class is made up."""

import csv
import io
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from grader import InputError
from tests.jobs.downloads import CANVAS, lines, pdf, reasons, returned, rows, workbook

BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,Homework Points Grade <Numeric MaxPoints:20 Weight:5>,"
    "End-of-Line Indicator\r\n#007,#jose,Muñoz,José,,#\r\n#s2,#olga,Lee,Alex,3,#\r\n#s3,#wang,Lee,Alex,11,#\r\n"
)
BLACKBOARD = (
    '"Nachname"\t"Vorname"\t"Benutzername"\t"Teilnehmer-ID"\t"Letzter Zugriff"\t"Verfügbarkeit"\t'
    '"Homework [Gesamtpunkte: 20 Punktzahl] |66"\r\n'
    '"Muñoz"\t"José"\t"a_smith"\t"007"\t""\t"Ja"\t""\r\n'
    '"Smith"\t"Olga"\t"smith"\t"s2"\t""\t"Ja"\t"3,00"\r\n'
    '"Wang"\t"Ming"\t"wang"\t"s3"\t""\t"Ja"\t"11,00"\r\n'
)
MOODLE = (
    "\ufeffID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
    "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
    'Teilnehmer/in71,José Muñoz,jose@example.org,Abgegeben,,"20,00",Ja,-,-,\n'
    'Teilnehmer/in72,Alex Lee,olga@example.org,Abgegeben,"3,00","20,00",Ja,-,-,gut\n'
    'Teilnehmer/in73,Alex Lee,wang@example.org,Keine Abgabe,"11,00","20,00",Ja,-,-,\n'
)


def test_canvas(issued):
    issued.zip(
        {"muñozjosé_LATE_41_900_answers-2.xlsx": workbook(issued, "007"), "ольга_42_901_a.txt": lines(issued, "s2", 3)}
    )
    results = issued.grade(gradebook=issued.write("grades.csv", CANVAS), feedback=True)
    assert (results["scores"], results["review"]) == ([8, 3, None], [])
    assert [each["late"] for each in results["students"]] == [True, False, False]
    # No totals, no other assignment, no ungraded row whose blank would erase a grade, and bare ASCII numbers.
    assert (issued.folder / "results/upload/gradebook.csv").read_bytes().decode() == (
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework (55)\r\n,,,,,Manual Posting\r\n"
        '    Points Possible,,,,,20.00\r\n"Muñoz, José",41,007,jose@example.org,A,20.00\r\n'
        "'=Ольга,42,s2,olga@example.org,A,7.50\r\n"
    )
    files = returned(issued)
    assert set(files) == {"muñozjosé_LATE_41_900_feedback.xlsx", "ольга_42_901_feedback.txt"}
    sheet = load_workbook(io.BytesIO(files["muñozjosé_LATE_41_900_feedback.xlsx"]))["Feedback"]
    assert sheet["A3"].value == "Score: 8 / 8"
    assert "Score: 3 / 8" in files["ольга_42_901_feedback.txt"].decode()


@pytest.mark.parametrize(("book", "grade"), [(CANVAS, -1), (BRIGHTSPACE, -2)])
def test_headings_in_capitals_are_scaled_the_same(issued, book, grade):
    issued.type_in("007", issued.key("007"))
    header, _, body = book.partition("\r\n")
    issued.grade(gradebook=issued.write("grades.csv", f"{header.upper()}\r\n{body}"))
    assert [row[grade] for row in rows(issued) if "007" in "".join(row)] == ["20.00"]


def test_canvas_never_gets_feedback_of_another_type_than_the_file_sent(issued):
    inner = issued.zip({"w.pdf": pdf(issued, "007")}, "inner.zip").read_bytes()
    issued.zip({"josé_41_900_work.zip": inner, "ольга_42_901_a.md": lines(issued, "s2")})
    results = issued.grade(feedback=True)
    assert results["scores"] == [8, 8, None]
    assert {name: zipfile.is_zipfile(io.BytesIO(each)) for name, each in returned(issued).items()} == {
        "josé_41_900_feedback.zip": True
    }
    assert "feedback of s2 the ending of the file" in " ".join(results["notes"])


@pytest.mark.parametrize("row", ['"Muñoz, José",41,007,olga@example.org', "王小明,41,007,jose@example.org"])
def test_a_gradebook_row_with_conflicting_identifiers_is_refused(issued, row):
    issued.type_in("s2", issued.key("s2"))
    book = issued.write("grades.csv", CANVAS.replace('"Muñoz, José",41,007,jose@example.org', row))
    with pytest.raises(InputError, match="line 4: this row is of more than one student"):
        issued.grade(gradebook=book)


def test_moodle_in_german_with_namesakes(issued):
    issued.zip(
        {
            "Alex Lee_72_assignsubmission_file/a.txt": lines(issued, "s2", 3),
            "José Muñoz_71_assignsubmission_onlinetext_/onlinetext.html": "<p>1a = " + issued.key("007")["1.mean_x"],
        }
    )
    results = issued.grade(gradebook=issued.write("Bewertungen.csv", MOODLE), feedback=True)
    assert (results["scores"], results["review"]) == ([1, 3, None], [])
    before = list(csv.reader(io.StringIO(MOODLE.lstrip("\ufeff"))))
    before[1][4], before[2][4] = "2.50", "7.50"  # Moodle would store 7,50 as 7
    assert rows(issued) == before
    assert set(returned(issued)) == {
        "José_71_assignsubmission_file/feedback.pdf",
        "Ольга_72_assignsubmission_file/feedback.pdf",
    }


def test_brightspace_with_attempts_and_namesakes(issued):
    issued.zip(
        {
            "index.html": "<html><p>Submissions</p>",
            "5-90 - José Muñoz - Mar 4, 2026 1159 AM/a.txt": "1a = 123456\n1b = 123456",
            "5-90 - José Muñoz - Mar 4, 2026 104 PM/a.txt": lines(issued, "007", 2),
            "6-90 - Alex Lee - Mar 4, 2026 1159 PM/w.pdf": pdf(issued, "s2"),
            "7-90 - Alex Lee - Mar 4, 2026 1159 PM/a.txt": lines(issued, "s3"),
        }
    )
    results = issued.grade(gradebook=issued.write("grades.csv", BRIGHTSPACE), feedback=True)
    assert results["scores"] == [2, 8, None]
    assert len(results["review"]) == 2
    assert "could be the paper of s2 or s3" in reasons(results)
    assert "who share a name" in reasons(results)
    assert rows(issued)[1:] == [
        ["#007", "#jose", "5.00", "#"],
        ["#s2", "#olga", "20.00", "#"],
        ["#s3", "#wang", "11", "#"],
    ]
    assert "5-90 - José Muñoz - Mar 4, 2026 104 PM/feedback.pdf" in returned(issued)

    issued.decide({"7-90": "s3", "6-90": "s2"})
    for _ in range(2):
        results = issued.grade(gradebook=issued.folder / "grades.csv")
        assert (results["scores"], results["review"]) == ([2, 8, 8], [])
    assert not (issued.folder / "results/upload/feedback.zip").exists()


def test_blackboard_in_german_keeps_its_headers_and_encoding(course):
    course.generate(roster=BLACKBOARD.encode("utf-16"))
    course.zip(
        {
            "HW_a_a_smith_attempt_2026-03-04-23-59-01_my_answers.txt": lines(course, "007", 3),
            "HW_a_a_smith_attempt_2026-03-04-23-59-01.txt": "Name: José Muñoz (a_smith)\nFiles:\n",
            "HW_a_smith_attempt_2026-03-01-10-00-00_a.txt": "1a = 123456",
            "HW_a_smith_attempt_2026-03-02-10-00-00.txt": "Submission Field:\n" + lines(course, "s2"),
        }
    )
    results = course.grade(gradebook=course.write("gc.xls", BLACKBOARD.encode("utf-16")))
    assert (results["scores"], results["review"]) == ([3, 8, None], [])
    filled = BLACKBOARD.replace('"Ja"\t""', '"Ja"\t"7,50"').replace("3,00", "20,00")
    assert (course.folder / "results/upload/gradebook.xls").read_bytes() == filled.encode("utf-16")


def test_blackboard_takes_feedback_in_the_gradebook_and_keeps_the_instructors_own(issued):
    book = (
        "Last Name,First Name,Username,Student ID,Homework [Total Pts: 8 Score] |6,"
        "Feedback to Learner,Feedback Format\n"
        "M,J,jose,007,,,\nI,O,olga,s2,,See me,SMART_TEXT\n"
    )
    for student in ("007", "s2"):
        issued.type_in(student, dict(list(issued.key(student).items())[:7]))
    overrides = issued.write("o.csv", "student,part,comment\n007,,p < 0.05")
    issued.grade(gradebook=issued.write("gc.csv", book), overrides=overrides)
    assert [row[4:] for row in rows(issued)[1:]] == [
        ["7.00", "<p>Score: 7 of 8.</p><p>1h: 0 of 1.</p><p>p &lt; 0.05</p>", "HTML"],
        ["7.00", "See me", "SMART_TEXT"],
    ]


@pytest.mark.parametrize(
    ("release", "download", "worksheet"),
    [
        ("moodle-4.3", "submissions_flat.zip", "worksheet_graded.csv"),
        ("moodle-4.3", "submissions_folders.zip", "worksheet_ungraded.csv"),
        ("moodle-4.3", "submissions_anonymous_folders.zip", "worksheet_anonymous.csv"),
        ("moodle-4.5", "submissions_flat.zip", "worksheet_ungraded.csv"),
        ("moodle-4.5", "submissions_folders.zip", "worksheet_graded.csv"),
        ("moodle-4.5", "submissions_anonymous_folders.zip", "worksheet_anonymous.csv"),
    ],
)
def test_real_moodle_files(shared, moodle_class, release, download, worksheet):
    """The real zips hold placeholders, so each sender's file gets their own number of right answers."""
    course, folder = moodle_class, shared / "lms" / release
    header, *before = csv.reader(io.StringIO((folder / worksheet).read_text("utf-8-sig")))
    emails = [each["email"] for each in course.students()]
    whose = {row[0].split()[1]: row[2] if "@" in row[2] else emails[at] for at, row in enumerate(before)}
    files, expected = {}, {}
    for name in zipfile.ZipFile(folder / download).namelist():
        number = name.split("_")[1]
        count = expected[number] = emails.index(whose[number]) + 1
        stated = f"email = {whose[number]}\n" if "anonymous" in download else ""
        files[name] = stated + lines(course, whose[number], count)
    course.zip(files)
    results = course.grade(gradebook=folder / worksheet, feedback=True)
    assert results["review"] == []
    grade = header.index("Grade")
    for row in before:
        row[grade] = f"{12.5 * expected[number]:.2f}" if (number := row[0].split()[1]) in expected else row[grade]
    assert rows(course) == [header, *before]
    assert {name.split("_", 1)[1] for name in returned(course)} == {
        f"{number}_assignsubmission_file/feedback.pdf" for number in expected
    }


def test_the_real_moodle_gradebook_needs_its_column_and_points(shared, moodle_class):
    course, book = moodle_class, shared / "lms/moodle-4.5/gradebook.csv"
    course.type_in("xwang@example.com", course.key("xwang@example.com"))
    with pytest.raises(InputError, match="--column"):
        course.grade(gradebook=book)
    with pytest.raises(InputError, match="--points"):
        course.grade(gradebook=book, column="homework 1")
    results = course.grade(gradebook=book, column="homework 1", points=100)
    assert [each["id"] for each in results["students"] if each["status"] == "unlisted"] == ["teacher@example.com"]
    assert [row[6] for row in rows(course)[1:]] == ["0.00", "66.67", "87.50", "72.00", "100.00"]


@pytest.mark.parametrize(
    "text",
    [
        "Marks;;;;\n\nid;;name;Homework;Exam\n007;; José ;{};1,5\n\ns2;;Olga;4;\nTotal;;;4;1,5\n",
        "sep=;\r\nID;NAME;HOMEWORK;\r\n7;José;{};\r\ns3;Wang;2,5;\r\n",
    ],
)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_spreadsheet_comes_back_with_only_its_cell_changed(issued, text, encoding):
    issued.type_in("007", issued.key("007"))
    issued.grade(gradebook=issued.write("mine.csv", text.format("").encode(encoding)))
    assert (issued.folder / "results/upload/gradebook.csv").read_bytes() == text.format("8,00").encode(encoding)


def test_a_workbook_gains_a_column_and_keeps_its_formulas(issued):
    book = Workbook()
    for row in (["Marks"], [], ["id", None, "Quiz"], ["s2", None, 4], ["007", None, 5], ["Total", None, "=C4+C5"]):
        book.active.append(row)
    book.save(issued.folder / "mine.xlsx")
    issued.type_in("007", issued.key("007"))
    issued.grade(gradebook=issued.folder / "mine.xlsx", column="=HW", points=10)
    sheet = load_workbook(issued.folder / "results/upload/gradebook.xlsx").active
    assert [[cell.value for cell in row] for row in sheet["C3:D6"]] == [
        ["Quiz", "=HW"],
        [4, None],
        [5, 10],
        ["=C4+C5", None],
    ]
    assert sheet["D3"].data_type == "s"
