"""Files that are either whole or absent, whenever the program stops."""

import errno
import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from grader.errors import InputError

LOCK = ".regrader-lock"
FORMAT = 1
"""The version of the JSON files in releases and results."""


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps a second run out of the folder. The system frees the lock however this one ends."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / LOCK, blocking=False)
    with writing(folder):
        is_new = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(f"{folder}: another run is writing to it. Wait for that one to finish.") from None
    try:
        yield
    finally:
        is_unused = is_new and [path.name for path in folder.iterdir()] in ([], [LOCK])
        lock.release()
        if is_unused:
            with suppress(OSError):
                (folder / LOCK).unlink(missing_ok=True)
                folder.rmdir()


def with_ending(path: Path | str, ending: str, option: str = "--out") -> Path:
    """Insisting on the ending keeps an assignment or a roster from being overwritten."""
    if Path(path).suffix.lower() != ending:
        raise InputError(f"{option} {path}: give the name of a file that ends in {ending}.")
    return Path(path)


def zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    _pack(content := io.BytesIO(), files)
    return content.getvalue()


def write_zip(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    with _replacing(path) as file:
        _pack(file, files)


@contextmanager
def whole_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """A compressed zip to fill."""
    with _replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        yield archive


def _pack(file: BinaryIO, files: Iterable[tuple[str, bytes]]) -> None:
    """PDFs and workbooks are compressed already, so they are only stored."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files:
            archive.writestr(name, content)


def write_whole(path: Path, content: bytes | Iterable[bytes]) -> None:
    with _replacing(path) as file:
        file.writelines([content] if isinstance(content, bytes) else content)


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """The temporary name is always the same, so that running again clears up after a run that was killed."""
    partial = path.with_name(f".{path.name}.partial")
    with writing(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with partial.open("wb") as file:
                yield file
            partial.replace(path)
        except BaseException:
            with suppress(OSError):
                partial.unlink()
            raise


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause = "the disk is full. Free some space"
        else:
            cause = f"it cannot be written ({error.strerror}). Check the folder, close any program that has it open,"
        raise InputError(f"{path}: {cause} and run this again. Nothing that was finished is lost.") from None


@contextmanager
def reading(path: Path, cure: str) -> Iterator[bytes]:
    """The content of one of our own files. Whatever goes wrong in making sense of it is reported as damage."""
    try:
        yield path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: it cannot be opened ({error.strerror}). {cure}") from None
    except (ValueError, LookupError, TypeError, AttributeError, ImportError, RecursionError):
        raise InputError(f"{path}: it is damaged, or was written by a newer Regrader. {cure}") from None
