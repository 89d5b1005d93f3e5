"""Reading the TOML files that instructors write, with messages that name the place and the cure."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from importlib.resources.abc import Traversable
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from grader.errors import InputError, suggest
from grader.tables.text import decode

Settings = TypeVar("Settings", bound=BaseModel)
MOST_BYTES = 1_000_000
"""The largest bundled file is a few percent of this."""


def read_toml(file: Traversable) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise InputError(f"{file}: cannot be opened ({cause}). Check the name and the folder.") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"{file}: is larger than {MOST_BYTES:,} bytes, so it cannot be a settings file.")
    text = re.sub(r"\r\n?", "\n", decode(content, str(file)).text)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        if place := re.search(r"line (\d+), column (\d+)", str(error)):
            found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
            if found == "`" or not (found.isascii() or found.isalnum()):
                name = unicodedata.name(found, "unnamed").lower()
                raise InputError(
                    f"{file}: at {place[0]} there is a stray character ({name}). "
                    "Take it out, or use a plain space or straight quotes."
                ) from None
        raise InputError(
            f'{file}: {error}. Each line should read name = value, with text in straight double quotes ("), '
            "a point in decimals, and true or false in lower case. Text with a backslash goes in single quotes (')."
        ) from None


def validated(model: type[Settings], content: Mapping[str, Any], place: object) -> Settings:
    try:
        return model.model_validate(content)
    except ValidationError as failure:
        # An unknown name comes first, since it is usually why a needed one is missing.
        error = min(failure.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise InputError(f"{place}: {_describe(error, model)}") from None


def _describe(error: ErrorDetails, model: type[BaseModel]) -> str:
    # Pydantic also puts the names of a union's branches in the path; they are not the user's.
    path = [step for step in error["loc"] if isinstance(step, int) or not _is_branch(step)]
    words = [f"{step + 1}" if isinstance(step, int) else step for step in path]
    within = f"in {' '.join(words[:-1])}, " if len(words) > 1 else ""
    if error["type"] == "extra_forbidden":
        return f"{within}there is no setting '{words[-1]}'. {suggest(words[-1], _names_at(model, path[:-1]))}"
    if error["type"] == "missing":
        return f"{within}the setting '{words[-1]}' is missing. Add it."
    if error["type"] in ("model_type", "dict_type"):
        return f"{' '.join(words)} cannot be {error['input']!r}: it should be a table of settings, under a [heading]."
    reason = error["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if error["type"] == "value_error" and isinstance(error["input"], dict):
        return f"in {' '.join(words)}, {reason}." if words else f"{reason}."
    return f"{' '.join(words)} cannot be {error['input']!r}: {reason}."


def _is_branch(step: str) -> bool:
    return "[" in step or step in ("int", "float", "str", "bool") or step.startswith("constrained-")


def _names_at(model: type[BaseModel], path: list[int | str]) -> list[str]:
    for step in path:
        if field := model.model_fields.get(str(step)):
            model = next(_models_in(field.annotation), model)
    return list(model.model_fields)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
