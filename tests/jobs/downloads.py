"""What a made-up class hands in, and what comes back from grading it."""

import csv
import io
import zipfile

from grader.course.simulation import filled_workbook, filled_worksheet

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (4),Homework (55),Current Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    '    Points Possible,,,,,"2,000.00",20.00,(read only)\r\n'
    '"Muñoz, José",41,007,jose@example.org,A,"1,234.56",,"1,234.56"\r\n'
    "=Ольга,42,s2,olga@example.org,A,,3.00,3.00\r\n"
    "王小明,43,s3,wang@example.org,A,,11.00,11.00\r\n"
    '"Student, Test",99,,9f8e,A,,,\r\n'
)


def lines(course, student, count=8):
    """The first few right answers, in a file that does not say whose it is."""
    return "\n".join(f"{part} = {text}" for part, text in list(course.key(student).items())[:count])


def pdf(course, student):
    return filled_worksheet(course.issued(student, "worksheet.pdf"), course.key(student))


def workbook(course, student):
    return filled_workbook(course.issued(student, "answers.xlsx"), course.key(student))


def rows(course, ending="csv", encoding="utf-8-sig", separator=","):
    text = (course.folder / f"results/upload/gradebook.{ending}").read_bytes().decode(encoding)
    return list(csv.reader(io.StringIO(text), delimiter=separator))


def returned(course):
    with zipfile.ZipFile(course.folder / "results/upload/feedback.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def reasons(results):
    return " ".join(item["reason"] for item in results["review"])
