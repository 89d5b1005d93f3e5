"""Ways of drawing data, one module each. An exercise names its design, and the module is found by that name."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Protocol, cast

from numpy.random import Generator

from grader.errors import InputError, suggest
from grader.variants.sample import Brief, Sample


class Design(Protocol):
    def samples(self, brief: Brief, random: Generator) -> Iterator[Sample]:
        """Chooses the story and the outcomes once, then draws within them for as long as it is asked."""

    def settings(self, sample: Sample, brief: Brief, random: Generator) -> Mapping[str, str]:
        """Values that a problem states besides its data, such as the x to predict at. The data may be anyone's."""


@cache
def design_named(name: str) -> Design:
    names = [module.name for module in iter_modules(__path__) if not module.name.startswith("_")]
    if name not in names:
        raise InputError(f"there is no design '{name}'. {suggest(name, names)}")
    return cast(Design, import_module(f"{__name__}.{name}"))
