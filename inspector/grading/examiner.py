"""Examining a panel's shot at full resolution, against its level's reference."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from inspector.detection.filters import Family, apply_filters
from inspector.detection.flat_field import residual
from inspector.detection.surroundings import level_against_border
from inspector.domain.defects import Defect
from inspector.domain.errors import InspectorError
from inspector.domain.geometry import Geometry, Pose
from inspector.domain.recipe import Recipe
from inspector.domain.results import THRESHOLD, Heat
from inspector.domain.task import Limit, Task
from inspector.grading.measures import LEVEL
from inspector.grading.measuring import Ruler
from inspector.grading.outlining import outline_blemishes
from inspector.grading.station_faults import PanelShot, station_fault
from inspector.grading.surface import Reference
from inspector.imaging.canvas import Canvas
from inspector.imaging.pixels import Plane, frame_size

HEAT_SIDE = 448
_MOST_LOST = 0.005
_HEAT_CELL = 8
_LEVELS_FOR_DRIFT = 3


@dataclass(frozen=True)
class Findings:
    scores: dict[str, float]  # For each family of filters, and LEVEL; the limit is 1
    defects: list[Defect]
    heat: Heat


@dataclass(frozen=True)
class Examiner:
    recipe: Recipe
    geometry: Geometry
    references: Mapping[int, Reference]  # For each task

    @cached_property
    def canvas(self) -> Canvas:
        return Canvas.of(self.geometry, self.recipe.layout)

    def ink_drift(self, shots: Sequence[tuple[PanelShot, str | None]], pose: Pose) -> float:
        """The gain that a unit's close levels share. Capped, so it cannot hide a wrong one."""
        limits = [(shot, self._level_limit(level)) for shot, level in shots]
        close = [(shot, limit) for shot, limit in limits if limit]
        if len(close) < _LEVELS_FOR_DRIFT:
            return 1.0
        shown = [math.log(level_against_border(s.sketch, self.geometry, pose)[1]) for s, _ in close]
        most = min(limit.width for _, limit in close) / 2
        drift = np.median(np.subtract(shown, [limit.centre for _, limit in close]))
        return math.exp(np.clip(drift, -most, most))

    def _level_limit(self, level: str | None) -> Limit | None:
        task = self.recipe.task(level or "")
        return task.surface.level if task and task.surface else None

    def examine(self, shot: PanelShot, pose: Pose | None, task: Task) -> Findings:
        """Raises InspectorError for a shot that cannot be trusted to show a defect."""
        surface, reference = task.surface, self.references[task.id]
        assert surface
        if fault := station_fault(shot, pose, self.geometry, task, reference.orientation):
            raise InspectorError(fault)
        pose = pose or Pose()
        left = residual(shot.gray, shot.depth, self.canvas, pose, reference.flat)
        if left.lost > _MOST_LOST:
            raise InspectorError(self._why_lost(left.lost, frame_size(shot.gray), pose))
        responses = apply_filters(left)
        cells = {
            response.name: response.peaks
            / reference.spreads[response.name]
            / np.float32(surface.limits[response.name] * task.threshold)
            for response in responses
        }
        scores = {
            family.value: float(np.max([cells[r.name].max() for r in own]))
            for family in Family
            if (own := [r for r in responses if r.family is family])
        }
        if not (left.seen.any() and np.isfinite(list(scores.values())).all()):
            raise InspectorError("the flat field gave NaN for this shot")
        size = frame_size(shot.gray)
        defects = []
        if any(plane.max() > THRESHOLD for plane in cells.values()):
            plain = residual(shot.gray, shot.depth, self.canvas, pose, reference.flat, blend=False)
            ruler = Ruler(self.canvas, pose, plain.seen, size, self.recipe.layout.mm_per_pixel)
            defects = ruler.defects(list(outline_blemishes(responses, plain.contrast, cells)))
        return Findings(scores, defects, self._heat(cells, defects, pose, size))

    def _why_lost(self, lost: float, size: tuple[int, int], pose: Pose) -> str:
        frame = np.zeros(size[::-1], np.float32)
        outside = self.canvas.share_lost(
            self.canvas.straighten(lambda window: frame[window], size, pose, blend=True)
        )
        if outside > min(_MOST_LOST, lost / 2):
            return f"{lost:.1%} of the panel is outside the frame"
        return f"a pattern in the taught shots, or stuck pixels, hide {lost:.1%} of the panel"

    def with_level(
        self, findings: Findings, shot: PanelShot, pose: Pose | None, task: Task, drift: float
    ) -> Findings:
        """Apart from `examine`, since the drift is known only after the unit's last shot."""
        limit = self._level_limit(task.level)
        if limit is None:
            return findings
        _, against_border = level_against_border(shot.sketch, self.geometry, pose or Pose())
        score = limit.scale(against_border / drift)
        return replace(findings, scores=findings.scores | {LEVEL: score})

    def _heat(
        self,
        cells: Mapping[str, Plane],
        defects: list[Defect],
        pose: Pose,
        size: tuple[int, int],
    ) -> Heat:
        """Over the threshold only on a defect, though coarse filters answer far around it."""
        height, width = (side // _HEAT_CELL for side in self.canvas.zones.shape)
        grid = np.zeros((height, width), np.float32)
        for scores in cells.values():
            if scores.max() <= THRESHOLD:
                np.maximum(grid, cv2.resize(scores, (width, height)), out=grid)
        to_heat = np.divide(HEAT_SIDE, size)
        mapping = self.canvas.to_frame(pose) @ np.array(
            [[_HEAT_CELL, 0, _HEAT_CELL / 2], [0, _HEAT_CELL, _HEAT_CELL / 2], [0, 0, 1]]
        )
        heat = cv2.warpAffine(grid, mapping * to_heat[:, None], (HEAT_SIDE, HEAT_SIDE))
        for defect in sorted(defects, key=lambda defect: defect.score):
            assert defect.measurement
            points = (np.array(defect.measurement.outline) * to_heat).astype(np.int32)
            cv2.fillPoly(heat, [points], defect.score)
        return np.asarray(heat, np.float32)
