"""Reading an assignment from uploaded files, so that no path in it can reach a file of the server."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w

from grader.course import assignment as engine
from grader.course.assignment_file import AssignmentFile, read_assignment
from grader.errors import InputError
from grader.variants.exercise import is_file_name
from grader.variants.files import validated

_NAME = "The assignment"
_MOST_NAME_CHARACTERS = 60
_NO_PATHS = ("symbols", "given", "points", "grading")
"""Tables whose keys are the instructor's words, and not settings."""


def checked(content: Mapping[str, Any], files: Mapping[str, bytes]) -> AssignmentFile:
    """An assignment that is valid and can be drawn."""
    file = prepare(validated(engine.Assignment, content, _NAME), files)
    file.draw("", "")
    return file


def base_name(path: str) -> str:
    """What an uploaded file is stored as, and what any path in an assignment is taken to mean."""
    return re.sub(r"[^\w.-]", "_", PureWindowsPath(path).name)[-_MOST_NAME_CHARACTERS:].strip(".") or "file"


def prepare(settings: engine.Assignment, files: Mapping[str, bytes]) -> AssignmentFile:
    """The engine reads only from a folder that holds the uploaded files, whatever paths the assignment gives."""
    content, names = _confined(settings)
    with TemporaryDirectory() as folder:
        for name in names:
            if name not in files:
                raise InputError(f"The assignment needs the file {name}. Upload it too.")
            Path(folder, name).write_bytes(files[name])
        Path(folder, _NAME).write_bytes(tomli_w.dumps(content).encode())
        try:
            return replace(read_assignment(Path(folder, _NAME)), path=Path(_NAME))
        except InputError as error:
            raise InputError(str(error).replace(folder + os.sep, "")) from None


def needed(settings: engine.Assignment) -> set[str]:
    """The names of the files that these settings use."""
    return _confined(settings)[1]


def _confined(settings: engine.Assignment) -> tuple[dict[str, Any], set[str]]:
    """The settings with each path cut down to a file's name, and those names."""
    paths: dict[str, PureWindowsPath] = {}

    def walked(value: Any, setting: str) -> Any:
        if isinstance(value, dict):
            return {name: each if name in _NO_PATHS else walked(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [walked(each, setting) for each in value]
        if setting in ("data", "wording") or (setting in ("exercise", "scenario") and is_file_name(value)):
            path, value = PureWindowsPath(value), base_name(value)
            if paths.setdefault(value, path) != path:
                both = f"{paths[value].as_posix()} and {path.as_posix()}"
                raise InputError(f"The assignment names both {both}, but uploads have no folders. Rename one of them.")
        return value

    return walked(settings.model_dump(mode="json", exclude_none=True), ""), set(paths)
