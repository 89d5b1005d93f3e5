"""Reading one submitted file. Its content says what kind it is; its name never does."""

import io
import re
import zipfile

from grader.course.submissions.lines import read_lines
from grader.course.submissions.listing import SubmittedFile
from grader.course.submissions.paper import Paper, Unreadable, UnreadableError
from grader.course.submissions.pdf import read_pdf
from grader.course.submissions.sheets import read_delimited, read_workbook
from grader.errors import InputError
from grader.tables.text import decode
from grader.tables.xlsx import OFFICE_97_SIGNATURE, ZIP_SIGNATURE

MOST_TEXT_BYTES = 10_000_000
WANTED = "Ask for the filled worksheet.pdf or answers.xlsx."
PDF_START = re.compile(rb".{0,1024}?%PDF-\d", re.DOTALL)
OTHER_KINDS = {
    re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF....WEBP|....ftyp", re.DOTALL): "a photo or a scan",
    re.compile(re.escape(OFFICE_97_SIGNATURE)): "an old Office file (.xls or .doc), or one with a password",
    re.compile(rb"\{\\rtf"): "a rich text (.rtf) document",
    re.compile(rb"Rar!|7z\xbc\xaf|\x1f\x8b"): "an archive that is not a zip",
}
OTHER_DOCUMENTS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint file",
    "xl/workbook.bin": "a binary workbook (.xlsb), which must be saved as .xlsx",
    "mimetype": "an OpenDocument file, such as .ods, which must be saved as .xlsx",
    "Index/Document.iwa": "an Apple Numbers or Pages file, which must be exported as .xlsx",
}


def read_file(file: SubmittedFile) -> list[Paper] | Unreadable:
    """The papers in a file: one, or one for each row of a class table. A bad file raises nothing."""
    try:
        content = file.content()
    except UnreadableError as error:
        return Unreadable(file.name, str(error))
    except Exception:  # zipfile and zlib report damage with many kinds of exception
        return Unreadable(file.name, "The file cannot be opened, or the zip that holds it is damaged.")
    return read_content(content, file.name)


def read_content(content: bytes, name: str) -> list[Paper] | Unreadable:
    """As `read_file`, for a file that is already in memory."""
    try:
        return _read(content, name)
    except UnreadableError as error:
        return Unreadable(name, str(error))
    except InputError as error:
        reason = str(error).removeprefix(name).lstrip(":, ")
        return Unreadable(name, reason[:1].upper() + reason[1:])
    except Exception:  # pypdf and openpyxl raise many kinds, and one file must not stop the class from being marked
        return Unreadable(name, "The file is damaged or incomplete. Ask for a new copy.")


def _read(content: bytes, name: str) -> list[Paper] | Unreadable:
    if not content.strip():
        raise UnreadableError("The file is empty.")
    if content.startswith(ZIP_SIGNATURE):
        for part in zipfile.ZipFile(io.BytesIO(content)).namelist():
            if part in OTHER_DOCUMENTS:
                raise UnreadableError(f"This is {OTHER_DOCUMENTS[part]}. {WANTED}")
        return read_workbook(content, name)
    if PDF_START.match(content):
        return read_pdf(content, name)
    for signature, kind in OTHER_KINDS.items():
        if signature.match(content):
            raise UnreadableError(f"This is {kind}. {WANTED}")
    if len(content) > MOST_TEXT_BYTES:
        raise UnreadableError(f"This is not a PDF or a workbook, and text is read up to {MOST_TEXT_BYTES // 10**6} MB.")
    decoded = decode(content, name)
    return read_delimited(decoded, name) or [read_lines(decoded.text, name)]
