import html
import io
import re
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import override_settings

from grader.course.variant import written_answer
from grader.jobs import starting
from grader.jobs.catalogue import exercises
from grader.marking.marks import Answer
from grader.marking.policy import Policy
from grader.web import answer_form, assignments, marking, practice
from grader.web.forms import SettingsForm
from grader.web.models import Course, Role
from grader.web.problem_form import ProblemForm

HOUSES = (
    b"price,size\n245,1400\n312,1600\n279,1700\n308,1875\n199,1100\n219,1550\n405,2350\n324,2450\n319,1425\n255,1700\n"
)
OWN_DATA = '[[problem]]\nexercise = "simple-regression"\ndata = "{}"\nformula = "price ~ size"\n'


@pytest.fixture
def staff(join, visit):
    return visit(join("ida", Role.INSTRUCTOR))


def upload(staff, course, **files):
    sent = [SimpleUploadedFile(name.replace("_", "."), content) for name, content in files.items()]
    return staff.post("new", course.id, data={"files": sent})


def as_shown(assignment):
    """What the problem's form posts if nothing is touched."""
    form = ProblemForm(assignments.settings_of(assignment).problem[0], assignments.prepared(assignment).recipes[0])
    return {each.name: each.value() for each in form if each.value() is not None}


@pytest.mark.parametrize("exercise", [each["id"] for each in exercises()])
def test_every_exercise_can_be_set_answered_and_practised(exercise, course, staff, join, visit):
    staff.post("new", course.id, data={"exercise": exercise})
    homework, ana = course.assignments.get(), join("ana")
    assert staff.post("problem", homework.id, 1, data=as_shown(homework)).status_code == 303
    staff.post("manage", homework.id, data={"action": "publish"})
    homework.refresh_from_db()
    student, (problem,) = visit(ana), assignments.problems_of(assignments.issue(homework, ana))
    page, posted = student.get("work", homework.id).text, {"attempt": 1}
    for part in problem.parts:
        field, right = part.id.replace(".", "_"), str(written_answer(part, problem, problem.key))
        if part.order:
            keys = [option.key for option in problem.options(part)]
            letters = [chr(65 + keys.index(key)) if key in keys else key for key in right.split(", ")]
            is_typed = f'type="text" name="{field}"' in page
            assert is_typed or all(f'name="{field}" value="{each}"' in page for each in letters)
            right = ", ".join(letters) if is_typed else sorted(letters)
        assert f'name="{field}"' in page
        posted[field] = right
    readings = student.post("draft", homework.id, data=posted).json()
    assert [each["is_readable"] for each in readings.values()] == [True] * len(problem.parts)
    student.post("submit", homework.id, data=posted)
    while marking.work():
        pass
    assert homework.scores.get().points == sum(part.points for part in problem.parts if not problem.is_written(part))
    assert student.get("practice", homework.id, 1).status_code in ((200, 404) if not problem.columns else (200,))


def test_an_uploaded_assignment_with_its_own_data(course, staff, join):
    assert upload(staff, course, a_toml=OWN_DATA.format("in/houses.csv").encode(), houses_csv=HOUSES).status_code == 303
    variant = assignments.issue(course.assignments.get(), join("ana"))
    (graded,), (practised,) = assignments.problems_of(variant), practice.problems_for(variant, 1, 1)
    assert float(graded.key["b1"]) == pytest.approx(0.10977, abs=1e-5)
    assert not {each.values for each in graded.columns} & {each.values for each in practised.columns}


@pytest.mark.parametrize(
    "setting", ["data = '{}'", "wording = ['{}']", "scenario = '{}'", "[[problem]]\n[[problem.pool]]\nexercise = '{}'"]
)
def test_an_assignment_reads_no_file_of_the_server(setting, course, staff, tmp_path):
    (private := tmp_path / "private.toml").write_bytes(HOUSES)
    content = f'[[problem]]\nexercise = "simple-regression"\n{setting.format(private)}\n'
    assert "needs the file private.toml" in upload(staff, course, a_toml=content.encode()).text


def test_files_of_one_name_are_never_taken_for_each_other(course, staff):
    both = (OWN_DATA.format("a/houses.csv") + OWN_DATA.format("b/houses.csv")).encode()
    assert "both a/houses.csv and b/houses.csv" in upload(staff, course, a_toml=both, houses_csv=HOUSES).text
    twins = [SimpleUploadedFile(name, name.encode()) for name in ("my data.csv", "my_data.csv")]
    assert "both be stored as my_data.csv" in staff.post("new", course.id, data={"files": twins}).text
    upload(staff, course, a_toml=OWN_DATA.format("houses.csv").encode() * 2, houses_csv=HOUSES)
    homework, other = course.assignments.get(), HOUSES.replace(b"245,", b"260,")
    staff.post("problem", homework.id, 1, data=as_shown(homework) | {"upload": SimpleUploadedFile("houses.csv", other)})
    homework.refresh_from_db()
    assert assignments.files_of(homework) == {"2-houses.csv": other, "houses.csv": HOUSES}
    assert [each.data for each in assignments.settings_of(homework).problem] == ["2-houses.csv", "houses.csv"]


def test_the_ready_course_is_offered(course, staff):
    assert 'value="02-least-squares"' in staff.get("new", course.id).text
    assert staff.post("new", course.id, data={"ready": "../assignment"}).status_code == 400
    assert staff.post("new", course.id, data={"ready": "02-least-squares"}).status_code == 303
    assert course.assignments.get().title == starting.course()["02-least-squares"]


@pytest.mark.parametrize("decimal_comma", [False, True])
def test_every_page_has_the_assignments_decimal_mark(decimal_comma, course, staff, join, visit, hand_in):
    problem = {"exercise": "simple-regression", "n": 6, "ask": ["b1", "t_crit", "f_decision"]}
    content = {"decimal_comma": decimal_comma, "problem": [problem]}
    homework = assignments.create(course, content, published=True)
    hand_in(homework, ana := join("ana"), blanks=("b1", "t_crit"))
    pages = [
        visit(ana).get("work", homework.id),
        visit(ana).get("practice", homework.id, 1),
        staff.get("review", homework.id, ana.id, 1),
        staff.post("preview", homework.id, 1, data=as_shown(homework) | {"show": "solution"}),
    ]
    for page in pages:
        text = re.sub(r"<[^>]*>", " ", page.text)
        assert bool(found := re.findall(r".{0,30}\d\.\d.{0,30}", text)) != decimal_comma, found
    reading = visit(ana).post("draft", homework.id, data={"1_b1": "2.5"}).json()["1.b1"]["text"]
    assert reading == ("Read as 2,5" if decimal_comma else "Read as 2.5")


def test_the_settings_page_shows_every_setting_so_that_saving_it_changes_none(course, staff):
    homework = assignments.create(course, {"decimal_comma": True, "problem": [{"exercise": "correlation"}]})
    page = staff.get("settings", homework.id).text
    assert set(SettingsForm.base_fields) <= set(re.findall(r' name="(\w+)"', page))
    assert re.search(r'name="decimal_comma"[^>]* checked', page)


def test_a_course_keeps_a_time_zone_that_an_lms_gave_it(course, staff):
    Course.objects.filter(pk=course.pk).update(time_zone="CET")
    assert '<option value="CET" selected>' in staff.get("course", course.id).text
    refused = staff.post("course", course.id, data={"title": '"><b>', "time_zone": "Mars"}).text
    assert "Statistics 101</h1>" in refused and 'value="&#34;&gt;&lt;b&gt;"' in refused
    staff.post("course", course.id, data={"title": "New", "time_zone": "Europe/Oslo"})
    assert Course.objects.filter(pk=course.pk, title="New", time_zone="Europe/Oslo").exists()


def test_the_worksheets_come_with_data_that_is_too_long_to_print(course, staff, join):
    homework = assignments.create(course, {"problem": [{"exercise": "correlation", "n": 80, "ask": ["r"]}]})
    join("ana")
    with zipfile.ZipFile(io.BytesIO(staff.get("worksheets", homework.id).getvalue())) as archive:
        assert archive.namelist() == ["ana/worksheet.pdf", "ana/answers.xlsx", "ana/data.csv"]
        assert len(archive.read("ana/data.csv").splitlines()) == 81


def test_too_many_files_are_refused_with_the_cure(homework, staff):
    files = [SimpleUploadedFile(name, b"1a = 1") for name in "abc"]
    with override_settings(DATA_UPLOAD_MAX_NUMBER_FILES=2):
        refused = staff.post("files", homework.id, data={"files": files})
    assert refused.status_code == 413 and "up to 2 at a time, or put them in a zip" in refused.text


def test_a_faulty_file_is_named(course, staff):
    assert re.search(r"alert\">a\.toml: .*line 1", upload(staff, course, a_toml=b"title = Homework").text)
    page = html.unescape(upload(staff, course, a_toml=b'[[problem]]\nexercise = "simple-regresion"').text)
    assert "The assignment, problem 1: there is no exercise 'simple-regresion'" in page
    assert not course.assignments.exists()


def test_once_issued_only_points_change(homework, staff, join, hand_in):
    hand_in(homework, ana := join("ana"))
    issued = bytes(assignments.issue(homework, ana).content)
    assert "Students already have" in staff.post("problem", homework.id, 1, data=as_shown(homework) | {"n": 9}).text
    assert staff.post("problems", homework.id, data={"exercise": "correlation"}).status_code == 400
    assert staff.post("manage", homework.id, data={"action": "delete"}).status_code == 400
    staff.post("problem", homework.id, 1, data=as_shown(homework) | {"points:b1": 5})
    while marking.work():
        pass
    assert (homework.scores.get().points, homework.scores.get().maximum) == (10, 10)
    assert bytes(homework.variants.get().content) == issued


def test_a_copy_starts_clean_with_other_numbers(homework, join, hand_in, answers_of):
    hand_in(homework, ana := join("ana"))
    copy = assignments.copy(homework, other := Course.objects.create(title="Next term"))
    assert (copy.published, copy.attempts, copy.variants.count(), copy.scores.count()) == (False, 2, 0, 0)
    assert answers_of(copy, join("ana", course=other)) != answers_of(homework, ana)


def test_reading_an_answer_tells_nothing_of_the_key(drawn):
    typed = {"1.ss_xx": Answer("3,329"), "1.r2": Answer("45"), "1.b1": Answer("5%")}
    seen = [answer_form.readings([each], typed, Policy()) for each in drawn("simple-regression", 12)]
    assert all(each == seen[0] for each in seen)
    assert seen[0]["1.ss_xx"].text == "Read as 3.329 or 3329, whichever fits better"


def test_only_data_that_is_listed_can_be_downloaded(course, join, visit):
    problems = [{"exercise": "assumptions"}, {"exercise": "simple-regression", "n": 200}]
    homework = assignments.create(course, {"problem": problems}, published=True)
    ana = join("ana")
    assert assignments.problems_of(assignments.issue(homework, ana))[0].columns
    assert visit(ana).get("data", homework.id, 1).status_code == 404
    assert len(visit(ana).get("data", homework.id, 2).content.splitlines()) == 201


def test_practice_never_repeats_a_question_that_has_no_numbers(course, join):
    question = b'title = "Ideas"\nsummary = ""\n'
    question += b'[[question]]\nid = "sign"\nask = "Why?"\nanswer = "So."\nwrong = [["No.", "No."]]'
    content = {"problem": [{"exercise": "own.toml"}, {"exercise": "derivations"}, {"exercise": "correlation"}]}
    variant = assignments.issue(assignments.create(course, content, {"own.toml": question}), join("ana"))
    assert [each.parts[0].label for each in practice.problems_for(variant, 1, 1)] == ["3a"]


def test_an_order_is_typed_since_ticks_have_none(drawn, monkeypatch):
    (problem,) = drawn("multicollinearity", ask=("inflated",))
    monkeypatch.setitem(vars(problem.declared(problem.parts[0])), "picks", "order")
    field = list(answer_form.pieces(problem))[-1].html
    assert ('type="text"' in field, "checkbox" in field) == (True, False)
    assert (
        answer_form.readings([problem], {"1.inflated": Answer("c, a")}, Policy())["1.inflated"].text == "Read as C, A"
    )
