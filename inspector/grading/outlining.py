"""From filters over their limits to the pixels of each defect."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from inspector.detection.filters import Family, Response, smoothed_views
from inspector.domain.recipe import FINEST_FILTER
from inspector.domain.results import THRESHOLD
from inspector.imaging.pixels import Plane

MOST_DEFECTS = 24  # Outlined in one shot
_CLEAR = 9  # A peak this many noise deviations high can be outlined at half its height.
_SKIRT_NOISE, _SKIRT_SHARE = 4, 0.2
_SHARP_EDGE = 3.0  # Pixels from the core's rim to the skirt's, on average
_SPOT_SKIRT = 8
_BOLD = 3 * THRESHOLD
_HOLLOW = 0.8
_ECHO = 0.1  # Under this share of the worst score, a vague blemish may be an echo of that one.


@dataclass(frozen=True)
class Blemish:
    """A patch of the canvas."""

    x: int
    y: int
    pixels: Plane
    contrast: float
    sharp: bool
    hollow: bool  # Fainter in its middle
    family: Family  # Of the filter that found it
    score: float

    @property
    def window(self) -> tuple[slice, slice]:
        height, width = self.pixels.shape
        return slice(self.y, self.y + height), slice(self.x, self.x + width)


def outline_blemishes(
    responses: Sequence[Response], contrast: Plane, scores: Mapping[str, Plane]
) -> Iterator[Blemish]:
    """Worst first. `scores` are each filter's peaks over their limits."""
    left = {r.name: scores[r.name].copy() for r in responses}
    views = smoothed_views(contrast)
    noise = cache(lambda view: _noise(views[view][1]))
    worst = max(cells.max() for cells in left.values())
    for _ in range(MOST_DEFECTS):
        response = max(responses, key=lambda r: left[r.name].max())
        if left[FINEST_FILTER].max() > _BOLD:  # Coarser filters may peak beside a defect.
            response = next(r for r in responses if r.name == FINEST_FILTER)
        cells = left[response.name]
        row, column = map(int, np.unravel_index(cells.argmax(), cells.shape))
        score = float(cells[row, column])
        if score <= THRESHOLD:
            return
        x, y = _peak_in_cell(response, column, row)
        # In the sharpest view that shows it clearly; failing that, in the filter's own answer.
        usable = sum(step <= min(response.step) for step, _ in views)
        for view in range(0 if response.family is Family.SHADING else usable):
            step, plane = views[view]
            seed = _highest_near(plane, step, x, y, response)
            if abs(plane[seed]) > _CLEAR * noise(view):
                blemish = _grown(plane, (step, step), seed, noise(view), response, score)
                break
        else:
            seed, values = (y // response.step[1], x // response.step[0]), response.values
            blemish = _grown(values, response.step, seed, _noise(values), response, score)
        cells[row, column] = 0
        for other in responses:
            if left[other.name].max() > THRESHOLD:
                score = max(score, _discount(left[other.name], other, blemish))
        if blemish.sharp or score > _ECHO * worst:
            yield replace(blemish, score=score)


def _noise(plane: Plane) -> float:
    stride = max(1, min(plane.shape) // 100)
    sample = abs(plane[::stride, ::stride])
    sample = sample[sample > 0]
    return max(1.48 * float(np.median(sample)), 5e-4) if len(sample) else 5e-4


def _peak_in_cell(response: Response, column: int, row: int) -> tuple[int, int]:
    (across, down), (width, height) = response.step, response.cell
    left, top = column * width // across, row * height // down
    values = abs(response.values[top : top + height // down, left : left + width // across])
    y, x = np.unravel_index(values.argmax(), values.shape)
    return int(left + x) * across, int(top + y) * down


def _highest_near(plane: Plane, step: int, x: int, y: int, found: Response) -> tuple[int, int]:
    across, down = (max(side, 6) for side in found.step)
    left, top = max(x - across, 0) // step, max(y - down, 0) // step
    near = abs(plane[top : (y + down) // step + 1, left : (x + across) // step + 1])
    row, column = np.unravel_index(near.argmax(), near.shape)
    return top + int(row), left + int(column)


def _grown(
    plane: Plane,
    step: tuple[int, int],
    seed: tuple[int, int],
    noise: float,
    found: Response,
    score: float,
) -> Blemish:
    """The pixels that join the seed at half of the peak, or a fading scratch's whole skirt."""
    signed = plane if plane[seed] > 0 else -plane
    peak = float(signed[seed])
    for _ in range(2):  # The seed may lie on the defect's flank.
        box, core = _joined(signed, seed, peak / 2)
        inside = signed[box[1] : box[1] + box[3], box[0] : box[0] + box[2]][core > 0]
        peak = min(float(np.quantile(inside, 0.9)), 1.999 * float(signed[seed]))
    low = min(max(_SKIRT_SHARE * peak, _SKIRT_NOISE * noise), 0.4 * peak)
    skirt_box, skirt = _joined(signed, seed, low)
    contours, _ = cv2.findContours(skirt, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    rim = max(sum(cv2.arcLength(contour, True) for contour in contours), 1)
    edge = (int(skirt.sum()) - int(core.sum())) / rim * 0.3 / (0.5 - low / peak)
    sharp = step == (1, 1) and plane is not found.values and edge < _SHARP_EDGE
    if sharp and max(skirt_box[2:]) > max(box[2:]) + _SPOT_SKIRT and low > 3 * noise:
        box, core = skirt_box, skirt
    hollow = bool(signed[box[1] + box[3] // 2, box[0] + box[2] // 2] < _HOLLOW * peak)
    core = np.repeat(np.repeat(core, step[1], axis=0), step[0], axis=1)
    # An octave's value stands at its block's corner, a strip's at its middle.
    x, y = (box[i] * step[i] - (step[i] // 2 if step[0] == step[1] else 0) for i in (0, 1))
    core = core[max(-y, 0) :, max(-x, 0) :]
    contrast = math.copysign(peak, plane[seed])
    return Blemish(max(x, 0), max(y, 0), core, contrast, sharp, hollow, found.family, score)


def _joined(plane: Plane, seed: tuple[int, int], least: float) -> tuple[list[int], Plane]:
    above = (plane >= least).view(np.uint8)
    x, y, width, height = cv2.floodFill(above, None, seed[::-1], 2, flags=8)[3]
    return [x, y, width, height], (above[y : y + height, x : x + width] == 2).view(np.uint8)


def _discount(cells: Plane, response: Response, blemish: Blemish) -> float:
    """Clear the cells where this filter may be answering to the blemish. Returns the highest."""
    rows, columns = np.nonzero(blemish.pixels)
    touched = np.zeros(cells.shape, np.uint8)
    touched[
        np.minimum((rows + blemish.y) // response.cell[1], cells.shape[0] - 1),
        np.minimum((columns + blemish.x) // response.cell[0], cells.shape[1] - 1),
    ] = 1
    # A soft defect goes on beyond its outline.
    skirt = 0 if blemish.sharp else min(blemish.pixels.shape) // 2
    across, down = (
        2 * min(math.ceil((reach + skirt) / cell), max(cells.shape)) + 1
        for reach, cell in zip(response.reach, response.cell, strict=True)
    )
    reached = cv2.dilate(touched, np.ones((down, across), np.uint8)) > 0
    highest = float(cells[reached].max())
    cells[reached] = 0
    return highest
