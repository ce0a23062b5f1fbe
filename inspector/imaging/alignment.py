"""Following a known panel: its pose in a shot, and how sharp its edges are."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from inspector.domain.geometry import EdgePair, Geometry, Pose
from inspector.imaging.calipers import measure_pair, middle_of_side
from inspector.imaging.crew import side_by_side
from inspector.imaging.pixels import Plane, shrink

ANGLES = np.radians(np.arange(-6, 6.01, 0.25))
_MOST_SHIFT = 0.07
_SKETCH_SIDE = 640
_BANDS = 12
# Steps in log brightness: one that is no evidence of an edge, and one that is proof.
_FAINT_STEP, _PLAIN_STEP = 0.02, 0.06
_SEEN = 0.55  # The evidence for an edge that counts as finding it
_MOST_REFINEMENTS, _SETTLED = 8, 0.15
_OUTER_WEIGHT = 0.6
_STEP_KERNEL = np.array([[-1, -1, 0, 1, 1]], np.float32) / 2
_BLACK_OFFSET = 0.02


@dataclass(frozen=True)
class Sketch:
    """A shot in brief: log brightness, with `scale` frame pixels to each of its own."""

    image: Plane
    scale: int

    @classmethod
    def of(cls, gray: Plane, depth: int) -> Sketch:
        scale = math.ceil(max(gray.shape) / _SKETCH_SIDE)
        small = shrink(gray, scale, scale).astype(np.float32) / (2**depth - 1)
        return cls(np.log(small + _BLACK_OFFSET), scale)

    def from_frame(self, position: Plane | float) -> Plane:
        return np.asarray((position + 0.5) / self.scale - 0.5)

    def to_frame(self, position: Plane | float) -> Plane:
        return np.asarray((position + 0.5) * self.scale - 0.5)

    def steps(self, axis: int, first: float, last: float) -> tuple[Plane, Plane]:
        """Brightness steps along an axis, in bands between two frame positions across it.

        Also returns where each band lies, in the sketch's pixels.
        """
        image = self.image.T if axis else self.image
        start = int(np.clip(first / self.scale, 0, len(image) - 1))
        rows = image[start : max(start + 1, round(last / self.scale))]
        bands = cv2.resize(rows, (image.shape[1], _BANDS), interpolation=cv2.INTER_AREA)
        places = start - 0.5 + (np.arange(_BANDS) + 0.5) * len(rows) / _BANDS
        return cv2.filter2D(bands, -1, _STEP_KERNEL, borderType=cv2.BORDER_REPLICATE), places


@dataclass(frozen=True)
class Placement:
    pose: Pose
    edge_width: float | None = None  # In pixels; grows with blur


def along_lines(bands: Plane, rows: Plane, axis: int, centre: float, distances: Plane) -> Plane:
    """Values on lines at each of ANGLES and `distances` from `centre`: [angle, band, distance].

    `rows` are the bands' own distances from the centre.
    """
    lean = np.tan(ANGLES)[:, None, None] * rows[:, None] * (1 if axis else -1)
    x = (centre + distances / np.cos(ANGLES)[:, None, None] + lean).astype(np.float32)
    y = np.broadcast_to(np.arange(len(bands), dtype=np.float32)[:, None], x.shape)
    flat = (-1, len(distances))
    return cv2.remap(bands, x.reshape(flat), y.reshape(flat), cv2.INTER_LINEAR).reshape(x.shape)


def locate(gray: Plane, sketch: Sketch, geometry: Geometry) -> Placement | None:
    """None if the panel's edges are not in this shot."""
    rough = _rough_pose(sketch, geometry) if geometry.edges else None
    if rough is None:
        return None
    # Edges that lie close together part only once the panel is nearly straight.
    for _ in range(_MOST_REFINEMENTS):
        placement = _refined(gray, sketch.scale, geometry, rough)
        moved = abs(geometry.to_frame(placement.pose) - geometry.to_frame(rough)).max()
        if moved < _SETTLED:
            break
        rough = placement.pose
    return placement


def _refined(gray: Plane, scale: int, geometry: Geometry, rough: Pose) -> Placement:
    offsets, slopes, widths = [0.0, 0.0], [], []
    for axis in (0, 1):
        pairs = sorted((p for p in geometry.edges if p.axis == axis), key=lambda p: not p.inner)
        measured = [measure_pair(gray, scale, geometry, rough, pair) for pair in pairs]
        if plain := [pair for pair in measured if pair]:
            offsets[axis] = float(np.mean([edge.offset for edge in plain[0]]))
            slopes += [edge.slope * (1 if axis else -1) for edge in plain[0]]
            widths.append(min(edge.width for pair in plain for edge in pair))
    dx, dy = geometry.to_frame(rough)[:, :2] @ offsets
    turn = math.degrees(np.mean(slopes)) if slopes else 0
    pose = Pose(float(rough.dx + dx), float(rough.dy + dy), rough.degrees + turn)
    return Placement(pose, max(widths, default=None))


def shared_pose(placements: Sequence[Placement | None]) -> Pose | None:
    """For a unit's shot that shows no edge, its level being as bright as the border."""
    found = [placement for placement in placements if placement]
    return min(found, key=lambda one: one.edge_width is None).pose if found else None


def _rough_pose(sketch: Sketch, geometry: Geometry) -> Pose | None:
    """The angle and shifts that put most of the known edges on edges of the shot."""
    reach = round(_MOST_SHIFT * max(sketch.image.shape))
    shifts = np.arange(-reach, reach + 0.1, 0.5)
    found = side_by_side(lambda pair: _evidence(sketch, geometry, pair, shifts), geometry.edges)
    evidence = dict(zip(geometry.edges, found, strict=True))
    votes = np.zeros((2, len(ANGLES), len(shifts))) - 1e-4 * abs(shifts)
    for pair, sides in evidence.items():
        # The weaker side again, since one edge alone may be the nest's.
        votes[pair.axis] += (sides.sum(0) + sides.min(0)) * (1 if pair.inner else _OUTER_WEIGHT)
    # Smoothed, since a thin dark gap is two edges, and a tilted line can touch both.
    angle = np.convolve(votes.max(axis=2).sum(axis=0), [1, 2, 3, 2, 1], "same").argmax()
    best = votes[:, angle].argmax(axis=1)
    seen = {p.axis for p, sides in evidence.items() if sides[:, angle, best[p.axis]].min() > _SEEN}
    if seen != {pair.axis for pair in geometry.edges}:
        return None
    degrees = math.degrees(ANGLES[angle])
    dx, dy = geometry.to_frame(Pose(degrees=degrees))[:, :2] @ shifts[best] * sketch.scale
    return Pose(dx, dy, degrees)


def _evidence(sketch: Sketch, geometry: Geometry, pair: EdgePair, shifts: Plane) -> Plane:
    """From 0 to 1: [side, angle, shift]."""
    axis, centre = pair.axis, sketch.from_frame(np.array(geometry.active.centre))
    steps, rows = sketch.steps(axis, *middle_of_side(geometry, 1 - axis))
    steps = abs(steps)
    peaks = steps == cv2.dilate(steps, np.ones((1, 3), np.uint8))
    # Capped, so that a faint active area counts as much as a bold nest.
    edges = peaks * np.clip((steps - _FAINT_STEP) / (_PLAIN_STEP - _FAINT_STEP), 0, 1)
    edges = cv2.dilate(edges, np.ones((1, 3), np.uint8)) * 0.7 + edges * 0.3
    distances = [sketch.from_frame(position) - centre[axis] + shifts for position in pair.positions]
    rows = rows - centre[1 - axis]
    return np.stack([along_lines(edges, rows, axis, centre[axis], d).mean(1) for d in distances])
