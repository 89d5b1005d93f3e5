"""Pages, fonts and form fields handed to ReportLab, which writes the file."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import BasicFonts, PDFArray, PDFDictionary, PDFDocument, PDFPage, PDFStream, PDFString
from reportlab.pdfbase.ttfonts import makeToUnicodeCMap

from grader.documents.model import IDENTITY_FIELD, IDENTITY_KEYWORD, Document
from grader.documents.pdf.boxes import Field
from grader.documents.pdf.fonts import CJK_FONTS, load_face, subset_characters
from grader.documents.pdf.pages import PAPER_SIZES, set_pages

_FONT_IN_USE = re.compile(r"/([\w-]+) ")
_FIELD_FONT = "/Helv 11 Tf 0 g"
_HIDDEN, _PRINTED = 2, 4
_READ_ONLY, _MULTILINE, _NO_SPELL_CHECK = 1, 1 << 12, 1 << 22
_SYMBOLIC = 4


@dataclass(frozen=True)
class Side:
    """A page that is laid out, and ready for any file."""

    compressed: bytes
    fonts: frozenset[str]
    size: tuple[float, float]


def write_pdf(document: Document) -> bytes:
    file = _File(document.title, document.identity and IDENTITY_KEYWORD + document.identity)
    if document.identity:
        hidden = Field(IDENTITY_FIELD, "", False, 0, 0, 1, 1)
        file.add_field(hidden, V=_string(document.identity), F=_HIDDEN, Ff=_READ_ONLY)
    for page in set_pages(document):
        for field in page.fields:
            file.add_field(field, F=_PRINTED, Ff=_MULTILINE if field.multiline else _NO_SPELL_CHECK)
        file.add_page(_side(page.code, document))
    return file.finish()


def printed(document: Document) -> list[Side]:
    """Its pages for printing on both sides, so that what follows starts a fresh sheet."""
    drawings = [page.code for page in set_pages(document)]
    return [_side(drawing, document) for drawing in drawings + [""] * (len(drawings) % 2)]


def write_pack(documents: Iterable[Iterable[Side]], title: str) -> bytes:
    """One file of `printed` documents. It has no fields and no identity."""
    file = _File(title)
    for side in chain.from_iterable(documents):
        file.add_page(side)
    return file.finish()


def _side(drawing: str, document: Document) -> Side:
    return Side(zlib.compress(drawing.encode()), frozenset(_FONT_IN_USE.findall(drawing)), PAPER_SIZES[document.paper])


def _string(text: str) -> PDFString:
    return PDFString(_encodable(text))


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()


def _stream(compressed: bytes, **entries: object) -> PDFStream:
    return PDFStream(PDFDictionary({"Filter": "/FlateDecode", **entries}), compressed)


class _File:
    """ReportLab's canvas sets text and subsets fonts afresh for every file, so this uses the objects beneath it."""

    def __init__(self, title: str, keywords: str = "") -> None:
        self._objects: Any = PDFDocument(lang="en")
        catalog, info = self._objects.Catalog, self._objects.info  # type: ignore[attr-defined]
        info.title, info.keywords = _encodable(title), keywords
        info.author, info.subject, info.creator = "", "", "Regrader"
        catalog.ViewerPreferences = PDFDictionary({"DisplayDocTitle": "true"})
        self._fonts: Any = self._objects.idToObject[BasicFonts]
        self._fonts_used: set[str] = set()
        self._fields: list[object] = []
        self._fields_placed = 0

    def add_field(self, field: Field, **entries: object) -> None:
        """On the page that is added next."""
        widget = PDFDictionary(
            {
                "Type": "/Annot",
                "Subtype": "/Widget",
                "FT": "/Tx",
                "T": _string(field.name),
                "TU": _string(field.tooltip),
                "DA": f"({_FIELD_FONT})",
                "Rect": f"[{field.x:.2f} {field.y:.2f} {field.x + field.width:.2f} {field.y + field.height:.2f}]",
                "P": self._objects.thisPageRef(),
                **entries,
            }
        )
        self._fields.append(self._objects.Reference(widget))

    def add_page(self, side: Side) -> None:
        self._fonts_used |= side.fonts
        page: Any = PDFPage()
        page.pagewidth, page.pageheight = side.size
        page.Contents = _stream(side.compressed)
        page.Resources = PDFDictionary({"Font": self._objects.Reference(self._fonts)})
        page.Annots, self._fields_placed = self._fields[self._fields_placed :], len(self._fields)
        self._objects.addPage(page)

    def finish(self) -> bytes:
        for name in sorted(self._fonts_used):
            self._fonts[name] = self._cjk_font(CJK_FONTS[name]) if name in CJK_FONTS else self._embed(name)
        if self._fields:
            resources = PDFDictionary({"Font": PDFDictionary({"Helv": self._viewers_font("Helvetica")})})
            form = {"Fields": PDFArray(self._fields), "DA": f"({_FIELD_FONT})", "DR": resources}
            self._objects.Catalog.AcroForm = PDFDictionary(form)
        return bytes(self._objects.GetPDFData(None))

    def _viewers_font(self, face: str) -> object:
        return self._fonts[self._objects.getInternalFontName(face).removeprefix("/")]

    def _cjk_font(self, face: str) -> object:
        from reportlab.pdfbase.cidfonts import UnicodeCIDFont

        if face not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(UnicodeCIDFont(face))
        return self._viewers_font(face)

    def _embed(self, name: str) -> object:
        font, descriptor, program, program_length, to_unicode = _subset(name)
        refer = self._objects.Reference
        described = refer(PDFDictionary({**descriptor, "FontFile2": refer(_stream(program, Length1=program_length))}))
        return refer(PDFDictionary({**font, "FontDescriptor": described, "ToUnicode": refer(_stream(to_unicode))}))


@cache
def _subset(name: str) -> tuple[dict[str, str], dict[str, str], bytes, int, bytes]:
    """A font's entries, its descriptor's, its compressed program with its length, and its compressed Unicode map."""
    face_name, _, stretch = name.partition("-")
    face, characters = load_face(face_name), subset_characters(name)
    tag = "".join(chr(ord("A") + int(digit)) for digit in f"{int(stretch or -1) + 1:06}")
    full_name = f"{tag}+{face.name.decode()}"
    font = {
        "Type": "/Font",
        "Subtype": "/TrueType",
        "BaseFont": f"/{full_name}",
        "FirstChar": "0",
        "LastChar": str(len(characters) - 1),
        "Widths": _array(map(face.getCharWidth, characters)),
    }
    descriptor = {
        "Type": "/FontDescriptor",
        "FontName": f"/{full_name}",
        "Flags": str(_SYMBOLIC),
        "FontBBox": _array(face.bbox),
        "Ascent": f"{face.ascent:g}",
        "Descent": f"{face.descent:g}",
        "CapHeight": f"{face.capHeight:g}",
        "ItalicAngle": f"{face.italicAngle:g}",
        "StemV": f"{face.stemV:g}",
    }
    program = face.makeSubset(characters)
    to_unicode = makeToUnicodeCMap(full_name, characters).encode()
    return font, descriptor, zlib.compress(program), len(program), zlib.compress(to_unicode)


def _array(numbers: Iterable[float]) -> str:
    return "[" + " ".join(f"{number:g}" for number in numbers) + "]"
