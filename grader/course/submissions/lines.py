"""Answers typed as `part = value` lines, in a text file or an LMS's text box."""

import html
import re

from grader.course.submissions.paper import PART, Paper, UnreadableError, answer_from, collect_answers, who_field
from grader.documents.model import IDENTITY_KEYWORD

MOST_LINES = 5_000
MOST_NOTES = 10
SHOWN_CHARACTERS = 80
# `1.f_p < 0.001` keeps its sign as part of the answer.
ANSWER_LINE = re.compile(rf"(?:[-*•] +)?\(?({PART.pattern})(?:\s*[=:＝：≈]|\s*(?=[<>≤≥])|\t|(?<=\)) )(.*)")
NAMED_LINE = re.compile(r"([^=:＝：\t]{1,40})[=:＝：\t](.*)")
HTML_START = re.compile(r"\s*<(?:!doctype|html|body|p|div)\b", re.IGNORECASE)
LINE_BREAK_TAG = re.compile(r"<(?:br|/p|/div|/li|/tr|/h\d|/title)\b[^<>]*>", re.IGNORECASE)
TAG = re.compile(r"<[a-zA-Z/!][^<>]*>")
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff\x1a"))


def read_lines(text: str, file: str) -> Paper:
    if HTML_START.match(text):
        text = html.unescape(TAG.sub("", LINE_BREAK_TAG.sub("\n", text)))
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text.translate(INVISIBLE))]
    if len(lines) > MOST_LINES:
        raise UnreadableError(f"The file has more than {MOST_LINES:,} lines, so it is not a list of answers.")

    entries, notes = [], []
    who: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        named = NAMED_LINE.fullmatch(line)
        if line.startswith(IDENTITY_KEYWORD):
            _state(who, "identity", line.removeprefix(IDENTITY_KEYWORD))
        elif answer := ANSWER_LINE.fullmatch(line):
            part = answer[1] if "(" in answer[1] else answer[1].removesuffix(")")
            entries.append((part, answer_from(answer[2].strip().removeprefix("=").strip())))
        elif named and (field := who_field(named[1])):
            _state(who, field, named[2])
        elif any(map(str.isalnum, line)):
            notes.append(f"Line {number} was not understood: {line[:SHOWN_CHARACTERS]}")
    if not entries:
        raise UnreadableError(
            "No answers were found. A text file needs lines such as '1.b1 = 0.25'; a table needs the columns "
            "'part' and 'answer', or a 'student' column and columns named by part, such as '1.b1'."
        )
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"{len(notes) - MOST_NOTES} more lines were not understood."]
    identity, student, email, name = map(who.get, ("identity", "student", "email", "name"))
    return Paper(
        file, collect_answers(entries), identity, student, email, name, notes=tuple(notes), variant=who.get("variant")
    )


def _state(who: dict[str, str], field: str, written: str) -> None:
    value = written.strip().removeprefix("=").strip()
    if value and who.setdefault(field, value).casefold() != value.casefold():
        raise UnreadableError(
            f"The file gives its {field} as both '{who[field]}' and '{value}'. "
            "Keep one, or make a file for each student."
        )
