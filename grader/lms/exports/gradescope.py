"""The autograder zip: two scripts, this package as it is installed, and a release's variants without its seed."""

import re
import sys
import zipfile
from collections.abc import Iterator
from importlib import metadata, resources
from importlib.resources.abc import Traversable
from pathlib import Path

from grader.course.attribution import Directory
from grader.course.release import Release
from grader.course.storage import whole_zip
from grader.course.student import Student
from grader.lms.exports.autograder import RELEASE, SETTINGS, Settings

_SCRIPTS = ("setup.sh", "run_autograder")
_BESIDE_THE_CODE = ("data", "exercises", "templates")
"""In an editable install, these packages lie outside the folder of `grader`."""
_EXECUTABLE = 0o100755 << 16
_UNIX = 3


def write_autograder(release: Release, settings: Settings, out: Path) -> None:
    with whole_zip(out) as archive:
        for name in _SCRIPTS:
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, _EXECUTABLE
            archive.writestr(entry, (resources.files("grader.templates") / "exports" / name).read_text("utf-8"))
        archive.writestr("python-version.txt", f"{sys.version_info.major}.{sys.version_info.minor}\n")
        archive.writestr("requirements.txt", "".join(f"{line}\n" for line in _requirements()))
        archive.writestr(SETTINGS, settings.model_dump_json())
        seedless = release.manifest.model_copy(update={"seed": ""})
        archive.writestr(f"{RELEASE}/instructor/release.json", seedless.model_dump_json())
        for student in release.students:
            release.problems(student.id)  # A damaged or unfinished variant is refused here, and not in Gradescope.
            path = release.variant_path(student.id)
            archive.write(path, f"{RELEASE}/{path.relative_to(release.folder).as_posix()}")
        files = dict(_files(resources.files("grader"), "grader"))
        for name in _BESIDE_THE_CODE:
            files |= _files(resources.files(f"grader.{name}"), f"grader/{name}")
        for name, file in files.items():
            archive.writestr(name, file.read_bytes())


def without_email(release: Release) -> list[Student]:
    """The students whom no email names, or who share theirs."""
    directory = Directory(release)
    return [
        student
        for student in release.students
        if not any(
            "@" in alias and directory.find(alias) == student.id
            for alias in (student.email, student.id, student.username)
        )
    ]


def _requirements() -> Iterator[str]:
    """The versions in use here, so that Gradescope gives the marks that `regrader grade` gives."""
    for requirement in metadata.requires("regrader") or ():
        if ";" not in requirement:
            name = re.split(r"[^\w.-]", requirement, maxsplit=1)[0]
            yield f"{name}=={metadata.version(name).partition('+')[0]}"


def _files(folder: Traversable, name: str) -> Iterator[tuple[str, Traversable]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.name == "__pycache__" or each.name.startswith("."):
            continue
        if each.is_dir():
            yield from _files(each, f"{name}/{each.name}")
        else:
            yield f"{name}/{each.name}", each
