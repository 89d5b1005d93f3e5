"""Answers typed into the fields of worksheet.pdf."""

import io
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from grader.course.submissions.paper import Paper, Unreadable, UnreadableError, answer_from, collect_answers
from grader.documents.model import IDENTITY_FIELD, IDENTITY_KEYWORD
from grader.marking.marks import Answer

MOST_PAGES = 200
MOST_OBJECTS = 20_000
PART_FIELD = re.compile(r"(\d+)_(.+)")
# What a viewer's text, pen, signature and comment tools leave on a page.
WRITING = frozenset({"/FreeText", "/Ink", "/Stamp", "/Text", "/Circle", "/Square"})
CURE = "Mark it by hand, or ask for the worksheet with the answers typed into its boxes and saved, not printed."

# pypdf logs each flaw that it works around. What matters is reported as the file's reason.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


@dataclass(frozen=True, slots=True)
class _Area:
    """A field's box or a piece of added writing, with the field's name or the writing's text."""

    page: int
    rectangle: tuple[float, ...]
    text: str

    def overlaps(self, other: "_Area") -> bool:
        ours, theirs = self.rectangle, other.rectangle
        return self.page == other.page and all(
            min(ours[axis::2]) < max(theirs[axis::2]) and min(theirs[axis::2]) < max(ours[axis::2]) for axis in (0, 1)
        )


def read_pdf(content: bytes, file: str) -> list[Paper] | Unreadable:
    reader = _open(content)
    # Some viewers update only the boxes on the pages, and others only the form's list of fields.
    fields = list(_form_fields(reader.root_object))
    boxes, writing = [], []
    for page, annotation in _annotations(reader):
        kind = _get(annotation, "/Subtype")
        rectangle = tuple(float(edge.get_object()) for edge in _get(annotation, "/Rect", ())) or (0, 0, 0, 0)
        if kind == "/Widget":
            name, value = _name_and_value(annotation)
            fields.append((name, value))
            boxes.append(_Area(page, rectangle, name))
        elif kind in WRITING:
            writing.append(_Area(page, rectangle, _text(_get(annotation, "/Contents"))))

    identity = next((value for name, value in fields if name == IDENTITY_FIELD and value), None) or _keyword(reader)
    if len({value for name, value in fields if name == IDENTITY_FIELD and value}) > 1:
        raise UnreadableError("The PDF joins the worksheets of more than one variant. Split it into one file for each.")
    entries = [(part, answer_from(value)) for name, value in fields if (part := _part(name))]
    if not entries:
        return Unreadable(file, _why_no_fields(reader, identity), identity)

    answers = collect_answers(entries)
    empty = [box for box in boxes if (part := _part(box.text)) and part not in answers]
    covered, notes = _writing_near(empty, writing)
    if not answers and not covered:
        notes.append("Every answer box is empty. The answers may be written on the pages, or were not saved.")
    return [Paper(file, answers | covered, identity, notes=tuple(notes))]


def _open(content: bytes) -> Any:
    from pypdf import PdfReader
    from pypdf.errors import DependencyError

    locked = UnreadableError("The PDF is encrypted or has a password. Ask for a copy saved without protection.")
    try:
        reader = PdfReader(io.BytesIO(content))
        if reader.is_encrypted and not reader.decrypt(""):
            raise locked
        if (
            sum(map(len, reader.xref.values())) + len(reader.xref_objStm) > MOST_OBJECTS
            or len(reader.pages) > MOST_PAGES
        ):
            raise UnreadableError(
                f"The PDF has over {MOST_PAGES} pages or {MOST_OBJECTS:,} objects, unlike a worksheet."
            )
    except (DependencyError, NotImplementedError):
        raise locked from None
    return reader


def _get(dictionary: Any, key: str, default: Any = None) -> Any:
    """An entry of a PDF dictionary, with references followed. PDF's null counts as absent."""
    from pypdf.generic import is_null_or_none

    value = dictionary.get(key) if isinstance(dictionary, dict) else None
    return default if is_null_or_none(value) else value.get_object()  # type: ignore[union-attr]


def _annotations(reader: Any) -> Iterator[tuple[int, Any]]:
    for number, page in enumerate(reader.pages, 1):
        for annotation in _get(page, "/Annots", ()):
            yield number, annotation.get_object()


def _form_fields(root: Any) -> Iterator[tuple[str, str]]:
    for field in _get(_get(root, "/AcroForm"), "/Fields", ()):
        yield _name_and_value(field.get_object())


def _name_and_value(field: Any) -> tuple[str, str]:
    """A box without a name of its own, such as one radio button, belongs to the field above it."""
    parent = _get(field, "/Parent")
    owner = field if _get(field, "/T") else parent
    value = _get(field, "/V") or _get(parent, "/V")
    if value is None or value == "/Off":
        value = _get(field, "/AS")
    return _text(_get(owner, "/T")), _text(value)


def _text(value: Any) -> str:
    from pypdf.generic import NameObject, StreamObject, create_string_object

    if value is None:
        return ""
    if isinstance(value, NameObject):
        return "" if value == "/Off" else value[1:]
    if isinstance(value, list):
        return ", ".join(_text(item.get_object()) for item in value)
    if isinstance(value, StreamObject):
        value = create_string_object(value.get_data())
    return str(value).strip()


def _part(field_name: str) -> str | None:
    match = PART_FIELD.fullmatch(field_name)
    return f"{match[1]}.{match[2]}" if match else None


def _keyword(reader: Any) -> str | None:
    keywords = _text(_get(_get(reader.trailer, "/Info"), "/Keywords"))
    match = re.search(re.escape(IDENTITY_KEYWORD) + r'([^"]+)', keywords)
    return match[1].strip() if match else None


def _writing_near(empty: list[_Area], writing: list[_Area]) -> tuple[dict[str, Answer], list[str]]:
    """Answers that were written over empty boxes, and notes on writing elsewhere on their pages."""
    fault = "The answer was written over its box with a text or pen tool, not typed into it."
    covered = {}
    for box in empty:
        if over := [area.text for area in writing if area.overlaps(box)]:
            covered[_part(box.text) or ""] = Answer(" ".join(filter(None, over)), defect=fault)
    pages = {box.page for box in empty if _part(box.text) not in covered} & {area.page for area in writing}
    return covered, [f"Page {page} has an empty answer box, and writing outside the boxes." for page in sorted(pages)]


def _why_no_fields(reader: Any, identity: str | None) -> str:
    resources = [_get(page, "/Resources") for page in reader.pages]
    if any(_get(page, "/XObject") for page in resources) and not any(_get(page, "/Font") for page in resources):
        return f"The PDF is a scan or a picture, with no answer boxes to read. {CURE}"
    if identity:
        return f"The worksheet was flattened or printed to PDF, which removed its answer boxes. {CURE}"
    return f"The PDF has no answer boxes: it was printed to PDF, or it is not a worksheet. {CURE}"
