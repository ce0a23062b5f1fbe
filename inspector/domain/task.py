"""One level of one product, and its limits."""

import math
from enum import StrEnum

from pydantic import Field

from inspector.domain.geometry import Box
from inspector.domain.value import Value

LEAST_THRESHOLD, MOST_THRESHOLD = 0.5, 3
_SMALLEST_MEASURE = 1e-6


class Measure(StrEnum):
    ANOMALY = "anomaly"  # CADIC's image score against the shared bank
    FOREIGN = "foreign"  # The worst patches against the task's own entries
    IDENTITY = "identity"  # The mean embedding's distance from the task's
    BRIGHTNESS = "brightness"
    CONTRAST = "contrast"


def log_measure(value: float) -> float:
    return math.log(max(value, _SMALLEST_MEASURE))


class Limit(Value):
    """A bound on the logarithm of one measure."""

    centre: float
    width: float = Field(gt=0)
    uncertainty: float  # Half of the bound's 95% interval
    two_sided: bool

    @property
    def highest(self) -> float:
        return math.exp(self.centre + self.width)

    @property
    def lowest(self) -> float:
        return math.exp(self.centre - self.width)

    def scale(self, value: float) -> float:
        """The value on a scale where the limit is 1."""
        deviation = log_measure(value) - self.centre
        return abs(deviation) / self.width if self.two_sided else math.exp(deviation - self.width)


class ShotReading(Value):
    """What a level's limits need of one good shot."""

    peaks: tuple[float, ...]  # As if unseen, in the order of the surface's limits
    posed: bool
    edge_width: float | None
    saturated: float
    brightness: float
    against_border: float
    texture: float | None = None  # Fine contrast of the ink, which blur lowers


class Surface(Value):
    """The limits of one level at full resolution."""

    sha256: str  # Of the file with its flat field
    limits: dict[str, float]  # For each filter, as contrast
    shows_edges: bool  # Else the level is as bright as all around it
    edge_width: float | None
    saturated: float  # Typically, as a share of the active area
    dulled: float  # The share where good shots differ too much for the usual limits
    tells_upside_down: bool
    outliers: tuple[int, ...]  # Log entries over a limit
    # On the brightness against the border's, for levels nearer together than the lamp drifts.
    level: Limit | None = None
    scores: dict[int, float] = Field(default_factory=dict)  # Of the log entries that were measured
    readings: tuple[ShotReading, ...] = ()  # In the order of `scores`
    fitted: int = 0  # How many of them, from the first, the flat field was made of
    min_texture: float | None = None  # For a shot whose edges cannot show blur
    marks: tuple[Box, ...] = ()  # Sharp lines and spots that most good shots share


class Scores(Value):
    """Defect scores at a threshold of 1, by log entry. Good shots are scored as if unseen."""

    good: dict[int, float] = Field(default_factory=dict)
    bad: dict[int, float] = Field(default_factory=dict)
    synthetic: tuple[float, ...] = ()


class Task(Value):
    id: int
    level: str  # As in the teaching log
    renamed: str | None = None
    brightness: float
    units: int = 0
    limits: dict[Measure, Limit] = Field(default_factory=dict)
    # The log entry under each synthetic defect; its seed follows from its place here.
    probes: tuple[int, ...] = ()
    surface: Surface | None = None
    # The engineer's factor on the limits for defects. Those of identity and exposure stay.
    threshold: float = Field(default=1, ge=LEAST_THRESHOLD, le=MOST_THRESHOLD)
    scores: Scores = Scores()

    @property
    def name(self) -> str:
        return self.renamed or self.level
