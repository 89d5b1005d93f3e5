"""SciPy's special functions, imported without the parts of NumPy that nothing here uses."""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec

import numpy as np

__all__ = ["special"]


def _load_when_used(name: str) -> None:
    if f"numpy.{name}" not in sys.modules and (spec := find_spec(f"numpy.{name}")) and spec.loader:
        spec.loader = LazyLoader(spec.loader)
        module = sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(module)
        setattr(np, name, module)


# SciPy runs `from numpy import *`, and these two would take as long to load as all of scipy.special.
_load_when_used("f2py")
_load_when_used("testing")

from scipy import special  # noqa: E402
