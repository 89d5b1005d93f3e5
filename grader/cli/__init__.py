"""The `regrader` command. Each command imports its job only when it runs, so that help appears at once."""

import atexit
import gc
import io
import os
import sys

import click

from grader import __version__
from grader.cli import authoring, classwork, exporting, handing_out, serving, solving
from grader.cli.terminal import as_text
from grader.errors import InputError
from grader.jobs import ONE_BLAS_THREAD

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""More than the imports make. Pages have few cycles, yet Python's default of 700 would search them again and again."""
_NO_PLUGINS = {"PYDANTIC_DISABLE_PLUGINS": "__all__"}
"""Pydantic would look for them in every installed package."""


class _Refusal(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _Refusal(as_text(str(error))) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise _Refusal(as_text(f"{error.filename}: {error.strerror}. Check the name and the folder.")) from None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_Commands,
    commands=[
        classwork.demo,
        authoring.list_exercises,
        authoring.new,
        authoring.check,
        classwork.generate,
        handing_out.handout,
        handing_out.numbers,
        handing_out.exam,
        classwork.grade,
        solving.solve,
        serving.serve,
        serving.upkeep,
        exporting.export,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, message="regrader %(version)s")
def regrader() -> None:
    """A different regression problem for every student, marked like a careful teacher.

    Start with `regrader demo`.
    """


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Taking every module apart would add a tenth of a second.
    for name, value in (ONE_BLAS_THREAD | _NO_PLUGINS).items():
        os.environ.setdefault(name, value)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    regrader(prog_name="regrader")
