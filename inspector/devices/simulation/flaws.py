"""Flaws of simulated panels: how large and strong they are, and which levels show them."""

from dataclasses import dataclass

from numpy.random import Generator

from inspector.devices.simulation.look import LEVELS, Look
from inspector.devices.simulation.pose import Pose
from inspector.devices.simulation.shapes import SHAPES, Shape
from inspector.domain.errors import InspectorError

DEFECTS = tuple(SHAPES)

# Least and most millimetres, then the least camera pixels, which keep it visible in small frames.
_SIZES = {
    "spot": (0.1, 1, 2),
    "mura": (3, 30, 8),
    "ghost": (3, 20, 6),
    "bubble": (0.2, 2, 4),
    "scratch": (0.03, 0.5, 1),
    "seal_ingress": (0.5, 5, 3),
    "dead_block": (3, 20, 8),
}
# The kinds that are absent here are ink stuck at another level.
_CONTRASTS = {
    "line": (0.15, 0.5),
    "mura": (0.05, 0.09),
    "ghost": (0.04, 0.08),
    "bubble": (0.5, 1.0),
    "scratch": (0.25, 0.6),
    "seal_ingress": (0.2, 0.4),
}
_BRIGHTEST_UNCLIPPED = 0.95
_PLAIN_STEP = 0.03


@dataclass(frozen=True)
class Flaw:
    """What is None is drawn at random."""

    kind: str
    size: float | None = None  # Camera pixels
    contrast: float | None = None  # Relative, before blur. Negative is darker; positive is either

    def __post_init__(self) -> None:
        if self.kind not in DEFECTS:
            raise InspectorError(f"There is no flaw {self.kind}: choose {', '.join(DEFECTS)}.")
        if (self.size is not None and self.size <= 0) or self.contrast == 0:
            raise InspectorError("A flaw needs a size above 0 and a contrast other than 0.")


@dataclass(frozen=True)
class Mark:
    """A shape, and the reflectance that it adds on each level that shows it."""

    shape: Shape
    steps: dict[str, float]


def draw_flaw(
    flaw: Flaw, pose: Pose, reflectances: dict[str, float], random: Generator
) -> tuple[Mark, float | None, float]:
    """The mark, its size, and its signed contrast on the level where it changes the most."""
    # Apart, so that giving a size or a contrast leaves the other choices as they were.
    for_size, for_shape, for_levels, for_contrast = random.spawn(4)
    size = None if flaw.kind == "no_refresh" else flaw.size or _size(flaw.kind, pose.look, for_size)
    contrast = flaw.contrast
    if contrast is None and flaw.kind in _CONTRASTS:
        contrast = for_contrast.uniform(*_CONTRASTS[flaw.kind])
    if contrast is None:
        steps = _stuck_steps(flaw.kind, reflectances, for_levels)
    else:
        steps = _relative_steps(flaw.kind, contrast, reflectances, for_levels)
    strongest = max(steps, key=lambda level: abs(steps[level]))
    mark = Mark(SHAPES[flaw.kind](pose, size or 0, for_shape), steps)
    return mark, size, round(steps[strongest] / reflectances[strongest], 6)


def opposite_ink(reflectance: float) -> float:
    return LEVELS["black" if reflectance > LEVELS["gray"] else "white"]


def _size(kind: str, look: Look, random: Generator) -> float:
    if kind == "line":
        return max(1.0, int(random.integers(1, 4)) * look.active_size[0] / look.display_pixels[0])
    least, most, least_pixels = _SIZES[kind]
    return max(float(least_pixels), random.uniform(least, most) / look.mm_per_pixel)


def _stuck_steps(kind: str, reflectances: dict[str, float], random: Generator) -> dict[str, float]:
    names, values = list(reflectances), list(reflectances.values())
    if kind == "no_refresh":
        place = int(random.integers(1, len(names))) if len(names) > 1 else 0
        stuck_at, shown, least = values[place - 1], [names[place]], _PLAIN_STEP
    elif kind == "spot":
        stuck_at, shown = min(values) if random.random() < 0.5 else max(values), names
        least = max(0.4 * (max(values) - min(values)), _PLAIN_STEP)
    else:
        stuck_at, shown, least = values[random.integers(len(values))], names, _PLAIN_STEP
    steps = {level: stuck_at - reflectances[level] for level in shown}
    plain = {level: step for level, step in steps.items() if abs(step) >= least}
    return plain or {name: opposite_ink(reflectances[name]) - reflectances[name] for name in shown}


def _relative_steps(
    kind: str, contrast: float, reflectances: dict[str, float], random: Generator
) -> dict[str, float]:
    shown = {level: reflectances[level] for level in _levels(kind, reflectances, random)}
    # A bright flaw that the sensor clipped would not have the contrast it claims.
    has_room = max(shown.values()) * (1 + contrast) <= _BRIGHTEST_UNCLIPPED
    brighter = has_room and (kind == "bubble" or random.random() < 0.5)
    steps = {}
    for level, reflectance in shown.items():
        if kind == "seal_ingress":  # Faded ink tends to gray
            brighter = reflectance < LEVELS["gray"]
        signed = contrast if brighter else -abs(contrast)
        steps[level] = reflectance * max(signed, -1)
    return steps


def _levels(kind: str, reflectances: dict[str, float], random: Generator) -> list[str]:
    rising = sorted(reflectances, key=reflectances.__getitem__)
    if kind == "mura":
        return rising[1:-1] or rising[-1:]
    if kind == "bubble":
        return rising[: (len(rising) + 1) // 2]
    if kind == "seal_ingress":
        return [rising[0], rising[-1]]
    if kind == "no_refresh":
        return [rising[random.integers(len(rising))]]
    if kind in ("line", "ghost"):
        # Always a bright level, since a few percent of black drown in the noise.
        bright = rising[random.integers(len(rising) // 2, len(rising))]
        return [level for level in rising if random.random() < 0.35 or level == bright]
    return rising
