"""What a plot can show, in the units of its data."""

from dataclasses import dataclass
from typing import Literal

Colour = Literal["main", "accent", "muted"]
"""Blue for the data, orange for what the reader should look at, grey for what is only a guide."""


@dataclass(frozen=True, slots=True)
class Points:
    x: tuple[float, ...]
    y: tuple[float, ...]
    labels: tuple[str, ...] = ()
    """None, or one for each point; an empty one is not drawn."""
    highlight: tuple[int, ...] = ()
    """The indices of points to ring in the accent colour."""
    colour: Colour = "main"
    name: str = ""
    """Marks that have a name are listed in a legend."""


@dataclass(frozen=True, slots=True)
class Trace:
    """A line or a curve through these points."""

    x: tuple[float, ...]
    y: tuple[float, ...]
    colour: Colour = "main"
    dashed: bool = False
    name: str = ""


@dataclass(frozen=True, slots=True)
class Area:
    """Shading under a curve, or a band between two curves."""

    x: tuple[float, ...]
    upper: tuple[float, ...]
    lower: tuple[float, ...] = ()
    """Zero by default."""
    colour: Colour = "accent"
    name: str = ""


@dataclass(frozen=True, slots=True)
class Marker:
    """A line across the plot at one value of an axis: on "x" it is vertical."""

    axis: Literal["x", "y"]
    at: float
    label: str = ""
    colour: Colour = "muted"
    dashed: bool = True


@dataclass(frozen=True, slots=True)
class Bars:
    """A histogram: there is one more edge than there are heights. For named bars, see `Plot.x_ticks`."""

    edges: tuple[float, ...]
    heights: tuple[float, ...]
    colour: Colour = "main"


@dataclass(frozen=True, slots=True)
class Boxplot:
    """An upright box at x = `at`. Boxes are drawn for positions 1 apart."""

    at: float
    five_numbers: tuple[float, float, float, float, float]
    """The lower whisker's end, the three quartiles, the upper whisker's end."""
    outliers: tuple[float, ...] = ()


Mark = Points | Trace | Area | Marker | Bars | Boxplot
