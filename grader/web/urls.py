"""Every page."""

from django.urls import include, path

from grader.web.views import building, courses, entrance, overview, practising, reviewing, working

_COURSE = [
    path("", courses.course, name="course"),
    path("people", courses.roster, name="people"),
    path("people/<int:enrolment_id>", courses.person, name="person"),
    path("links.csv", courses.links, name="links"),
    path("new", building.new, name="new"),
]
_ASSIGNMENT = [
    path("", overview.assignment, name="assignment"),
    path("work", working.work, name="work"),
    path("draft", working.draft, name="draft"),
    path("submit", working.submit, name="submit"),
    path("upload", working.upload, name="upload"),
    path("worksheet.pdf", working.worksheet_pdf, name="worksheet"),
    path("answers.xlsx", working.workbook, name="workbook"),
    path("data/<int:number>.csv", working.data, name="data"),
    path("attempts/<int:number>", working.attempt, name="attempt"),
    path("attempts/<int:number>/marked", working.marked, name="marked"),
    path("attempts/<int:number>/feedback.pdf", working.feedback_pdf, name="feedback"),
    path("solution", working.worked_solution, name="solution"),
    path("solution.pdf", working.worked_solution, {"as_pdf": True}, name="solution-pdf"),
    path("practice/<int:turn>", practising.practice, name="practice"),
    path("practice/<int:turn>/reading", practising.reading, name="practice-reading"),
    path("problems", building.problems, name="problems"),
    path("problems/<int:number>", building.problem, name="problem"),
    path("problems/<int:number>/preview", building.preview, name="preview"),
    path("settings", building.settings, name="settings"),
    path("manage", overview.manage, name="manage"),
    path("report", overview.report, name="report"),
    path("grades.csv", overview.grades, name="grades"),
    path("files", overview.files, name="files"),
    path("worksheets.zip", overview.worksheets, name="worksheets"),
    path("students/<int:enrolment_id>", reviewing.student, name="student"),
    path("students/<int:enrolment_id>/extension", reviewing.extension, name="extension"),
    path("students/<int:enrolment_id>/draft", reviewing.take_draft, name="take-draft"),
    path("students/<int:enrolment_id>/<int:number>", reviewing.review, name="review"),
]

urlpatterns = [
    path("", entrance.home, name="home"),
    path("health", entrance.health, name="health"),
    path("static/<name>", entrance.static, name="static"),
    path("link/<slug:secret>", entrance.link, name="link"),
    path("sign-out", entrance.sign_out, name="sign-out"),
    path("new-link", entrance.new_link, name="new-link"),
    path("courses/<int:course_id>/", include(_COURSE)),
    path("assignments/<int:assignment_id>/", include(_ASSIGNMENT)),
    path("lti/", include("grader.web.lti.urls")),
]

handler404 = entrance.no_such_page
handler500 = entrance.failure
