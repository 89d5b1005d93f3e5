"""A student, and the forms in which their id is compared and names their files."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass

NUMBERED = re.compile(r"v\d{3,}")
SAFE_FILE_NAME = re.compile(r"\w(?:[\w.@+ -]*[\w@+-])?")
RESERVED_ON_WINDOWS = re.compile(r"(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(?:\..*)?", re.IGNORECASE)
MOST_FILE_NAME_BYTES = 100


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    email: str = ""
    number: str = ""
    """The institution's number: SIS User ID, ID number, OrgDefinedId or Student ID."""
    username: str = ""
    participant: str = ""
    """The number in Moodle's `Participant 731`, which holds for one assignment only."""
    variant: str = ""
    """The id of their variant, in a numbered release."""

    @property
    def aliases(self) -> tuple[str, ...]:
        """The identifiers that they have, and that hold from one assignment to the next."""
        return tuple(filter(None, (self.id, self.email, self.number, self.username)))


def numbered(number: int) -> str:
    """The id of a nameless variant."""
    return f"v{number:03}"


def id_key(student_id: str) -> str:
    """Ids with the same key are the same student: letter case and Unicode spelling do not count."""
    return unicodedata.normalize("NFKC", student_id.strip()).upper().casefold()


def alias_key(alias: str) -> str:
    """A spreadsheet drops the leading zeros of a number."""
    key = id_key(alias).removeprefix("#")
    return key.lstrip("0") if key.isdigit() else key


def file_name(student_id: str) -> str:
    """A name for the student's files that is safe on every system, and that differs whenever `id_key` does."""
    if (
        SAFE_FILE_NAME.fullmatch(student_id)
        and not RESERVED_ON_WINDOWS.fullmatch(student_id)
        and len(student_id.encode()) <= MOST_FILE_NAME_BYTES
    ):
        return student_id
    # No safe id holds a tilde, so these names cannot meet the ones above.
    readable = re.sub(r"\W+", "_", student_id).strip("_")[:20] or "student"
    return f"{readable}~{hashlib.sha256(student_id.encode()).hexdigest()[:12]}"
