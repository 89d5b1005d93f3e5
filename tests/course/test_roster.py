import random
import re

import pytest

from grader.course.roster import read_roster
from grader.course.student import Student, file_name, id_key
from grader.errors import InputError


@pytest.fixture
def roster(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "class.csv")

    return read


def test_a_plain_roster_under_a_title(roster):
    text = "Course;Stats;Spring\nID;Name;E-mail\n007;Test Student;t@example.com\n"
    assert roster(text) == [Student("007", "Test Student", "t@example.com")]


def test_canvas(roster):
    text = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab (12)\n,,,,,Manual Posting\n    Points Possible,,,,,20.00\n"
        '"Ruiz, Ana",41,00912,aruiz,A,17.50\n"Student, Test",99,,9f8e,A,\n'
    )
    assert roster(text) == [Student("41", "Ruiz, Ana", number="00912", username="aruiz")]


def test_brightspace(roster):
    text = "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#00912,#aruiz,Ruiz,Ana,#\n"
    assert roster(text) == [Student("00912", "Ana Ruiz", number="00912", username="aruiz")]


def test_blackboard(roster):
    text = "Last Name\tFirst Name\tUsername\tStudent ID\nRuiz\tAna\taruiz\t\nKim_PreviewUser\tJo\tjk_previewuser\t\n"
    assert roster(text, "utf-16") == [Student("aruiz", "Ana Ruiz", username="aruiz")]


def test_an_email_column_is_known_in_any_language(roster):
    assert roster("Имя,Почта\nОльга,o@example.com\n")[0].id == "o@example.com"


@pytest.mark.parametrize("release", ["moodle-4.3", "moodle-4.5"])
def test_real_moodle_exports(shared, release):
    folder = shared / "lms" / release
    gradebook = read_roster(folder / "gradebook.csv")
    assert [student.id for student in gradebook] == ["0004", "alee2@example.com", "S001", "S002", "S003"]
    assert gradebook[2].name == "José Muñoz Peña"
    worksheet = read_roster(folder / "worksheet_graded.csv")
    assert {student.id for student in worksheet} == {student.email for student in gradebook}
    assert {student.participant for student in worksheet} == set("12345")
    assert len(read_roster(folder / "worksheet_anonymous.csv")) == 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\ns1,A\n\nS1,B\n", "line 4: 'S1' is also the student at .*line 2"),
        ("id,name\ns1,A\n,B\n", "line 3: 'B' has no id"),
        ("id,name\n1.23457E+11,A\n", "rounded the id"),
        ("id,name\n", "no students"),
        ("s1,Ann,a@example.com\ns2,Bo,b@example.com\n", "Put the names id, name and email"),
    ],
)
def test_bad_rosters_are_refused(roster, text, message):
    with pytest.raises(InputError, match=message):
        roster(text)


@pytest.mark.parametrize("student_id", ["s001", "007", "a.b+c@example.com", "Participant 9", "王小明", "console"])
def test_a_safe_id_is_its_own_file_name(student_id):
    assert file_name(student_id) == student_id


def test_file_names_are_safe_and_distinct():
    draw = random.Random(2)
    ids = ["CON", "nul.txt", "com1", "..", "x" * 300, "x" * 301]
    ids += ["".join(draw.choices('aAé._ /\\:*?"~', k=draw.randint(1, 4))) for _ in range(3000)]
    names = [file_name(student_id) for student_id in {id_key(student_id): student_id for student_id in ids}.values()]
    assert len({name.casefold() for name in names}) == len(names)
    for name in names:
        assert not re.search(r'[/\\:*?"]|^\.|[. ]$|^(con|nul|com1)(\.|$)|.{101}', name, re.IGNORECASE)


def test_staff_are_left_out_where_a_column_tells(roster):
    text = 'Name,Email,Roles\nA,a@x.org,Student\nB,b@x.org,"Teacher, Manager"\nC,c@x.org,"Teacher, Student"\n'
    assert [student.name for student in roster(text)] == ["A", "C"]


def test_a_column_of_full_marks_does_not_make_a_moodle_worksheet(roster):
    assert roster("id,name,a,b,c,d,e\nst1,Ann,1,10.00,,,\n") == [Student("st1", "Ann")]
