"""Finding the submitted files in folders and zips. Nothing is unpacked to the disk."""

import io
import re
import struct
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import IO

from grader.course.submissions.paper import Unreadable, UnreadableError
from grader.errors import InputError
from grader.tables.xlsx import BOUNDED_COMPRESSION, ZIP_SIGNATURE

MOST_FILE_BYTES = 30_000_000
MOST_INNER_ZIP_BYTES = 200_000_000
# The next three hold for one zip on the disk, with all the zips inside it.
MOST_UNPACKED_BYTES = 4_000_000_000
MOST_MEMBERS = 20_000
MOST_ZIP_LEVELS = 3
MOST_PATH_CHARACTERS = 500
"""Within one zip."""

EMPTY_ZIP_SIGNATURE = b"PK\x05\x06"
LITTER = re.compile(
    r"(?:^|/)(?:__MACOSX(?:/|$)|(?:\._|~\$|\.~lock\.)[^/]*$|(?:\.DS_Store|Thumbs\.db|desktop\.ini)$)"
    r"|(?:^|/)\.regrader-lock$"
)
OUTSIDE = re.compile(r"^/|^[A-Za-z]:/|(?:^|/)\.\.(?:/|$)")
# Office, OpenDocument and Apple documents are zips too.
DOCUMENT_PARTS = frozenset({"[Content_Types].xml", "mimetype", "Index/Document.iwa"})
LOCAL_HEADER = struct.Struct("<26xHH")
ENCRYPTED = 0x1


@dataclass(frozen=True, slots=True)
class Member:
    """Where a file lies in a zip: enough to unpack it without reading the zip's directory again."""

    offset: int
    method: int
    packed_size: int
    size: int
    crc: int


@dataclass(frozen=True, slots=True)
class SubmittedFile:
    name: str
    """The path as the instructor sees it: `downloads.zip/Ana Ruiz_731_assignsubmission_file/answers.xlsx`."""
    path: Path
    size: int
    members: tuple[Member, ...] = ()
    """The way in from `path`, one step for each zip."""

    def open(self) -> IO[bytes]:
        if not self.members:
            return self.path.open("rb")
        *outer, member = self.members
        archive = io.BytesIO(_inner_zip(self.path, tuple(outer))) if outer else self.path.open("rb")
        try:
            archive.seek(member.offset)
            archive.seek(sum(LOCAL_HEADER.unpack(archive.read(LOCAL_HEADER.size))), io.SEEK_CUR)
        except Exception:
            archive.close()
            raise
        entry = zipfile.ZipInfo(self.path.name)
        entry.compress_type, entry.compress_size = member.method, member.packed_size
        entry.file_size, entry.CRC = member.size, member.crc
        return zipfile.ZipExtFile(archive, "r", entry, close_fileobj=True)  # type: ignore[return-value]

    def content(self, limit: int = MOST_FILE_BYTES) -> bytes:
        if self.size > limit:
            raise UnreadableError(f"The file is larger than {limit // 10**6} MB, so it was not opened.")
        with self.open() as file:
            return file.read(self.size)


@lru_cache(maxsize=MOST_ZIP_LEVELS)
def _inner_zip(path: Path, members: tuple[Member, ...]) -> bytes:
    """Kept so that a zip in a zip is unpacked once, and not for each file. Its checksum is part of the key."""
    return SubmittedFile("", path, members[-1].size, members).content(MOST_INNER_ZIP_BYTES)


@dataclass(slots=True)
class _Allowance:
    members: int
    unpacked_bytes: int

    def spend(self, entries: list[zipfile.ZipInfo]) -> None:
        # A file over the largest limit is never unpacked, so it costs the others nothing.
        size = sum(entry.file_size for entry in entries if entry.file_size <= MOST_INNER_ZIP_BYTES)
        if len(entries) > self.members:
            raise UnreadableError(f"The zip holds more than {MOST_MEMBERS:,} files. Split it into smaller zips.")
        if size > self.unpacked_bytes:
            raise UnreadableError(f"The zip unpacks to more than {MOST_UNPACKED_BYTES // 10**9} GB. Split it up.")
        self.members -= len(entries)
        self.unpacked_bytes -= size


def list_files(paths: Iterable[Path | str]) -> list[SubmittedFile | Unreadable]:
    """Every file in these files, folders and zips, once each, with the reason for any that cannot be reached."""
    seen: set[Path] = set()
    found: list[SubmittedFile | Unreadable] = []
    for path in map(Path, paths):
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check its name.")
        found.extend(_on_disk(path, seen))
    return found


def _on_disk(path: Path, seen: set[Path]) -> Iterator[SubmittedFile | Unreadable]:
    name = path.as_posix().encode(errors="replace").decode()
    try:
        real = path.resolve()
        if real in seen or LITTER.search(path.name):
            return
        seen.add(real)
        if path.is_dir():
            children = sorted(child for child in path.iterdir() if not LITTER.search(child.name))
            if not children:
                yield Unreadable(name, "The folder is empty.")
            for child in children:
                yield from _on_disk(child, seen)
        elif path.is_file():
            allowance = _Allowance(MOST_MEMBERS, MOST_UNPACKED_BYTES)
            yield from _unpacked(SubmittedFile(name, real, path.stat().st_size), allowance)
        else:
            yield Unreadable(name, "This is not a file, or it is a link to one that is gone.")
    except (OSError, RuntimeError) as error:
        yield Unreadable(name, f"It cannot be opened: {error}.")


def _unpacked(file: SubmittedFile, allowance: _Allowance) -> Iterator[SubmittedFile | Unreadable]:
    """The file itself, or what it holds if it is a zip."""
    try:
        entries = _zip_entries(file)
        if entries is None:
            yield file
            return
        if len(file.members) >= MOST_ZIP_LEVELS:
            raise UnreadableError(f"Zips are opened only {MOST_ZIP_LEVELS} deep. Unpack this one yourself.")
        if not entries:
            raise UnreadableError("The zip holds no files.")
        allowance.spend(entries)
    except UnreadableError as error:
        yield Unreadable(file.name, str(error))
        return
    except Exception:  # zipfile and zlib report damage with many kinds of exception
        yield Unreadable(file.name, "The file is damaged or incomplete. Download it again, or ask for a new copy.")
        return

    for entry in entries:
        name = f"{file.name}/{_path_of(entry)[:MOST_PATH_CHARACTERS]}"
        if reason := _refusal(entry):
            yield Unreadable(name, reason)
        else:
            member = Member(entry.header_offset, entry.compress_type, entry.compress_size, entry.file_size, entry.CRC)
            yield from _unpacked(replace(file, name=name, size=member.size, members=(*file.members, member)), allowance)


def _zip_entries(file: SubmittedFile) -> list[zipfile.ZipInfo] | None:
    with file.open() as stream:
        if stream.read(len(ZIP_SIGNATURE)) not in (ZIP_SIGNATURE, EMPTY_ZIP_SIGNATURE):
            return None
    with zipfile.ZipFile(io.BytesIO(file.content(MOST_INNER_ZIP_BYTES)) if file.members else file.path) as archive:
        if DOCUMENT_PARTS.intersection(archive.namelist()):
            return None
        entries = sorted(archive.infolist(), key=_path_of)
    return [entry for entry in entries if not _path_of(entry).endswith("/") and not LITTER.search(_path_of(entry))]


def _path_of(entry: zipfile.ZipInfo) -> str:
    return entry.filename.replace("\\", "/")


def _refusal(entry: zipfile.ZipInfo) -> str | None:
    if OUTSIDE.search(_path_of(entry)):
        return "The zip names a path outside its own folder, so this file was not opened."
    if len(entry.filename) > MOST_PATH_CHARACTERS:
        return (
            f"Its path in the zip has over {MOST_PATH_CHARACTERS} characters. Unpack it yourself, with a shorter name."
        )
    if entry.flag_bits & ENCRYPTED:
        return "The zip has a password. Unpack it yourself, or ask for a copy without one."
    if entry.compress_type not in BOUNDED_COMPRESSION:
        return "The zip uses an unusual kind of compression. Unpack it yourself."
    return None
