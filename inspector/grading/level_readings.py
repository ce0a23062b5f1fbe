"""A level's limits, from what was read off each of its good shots."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median
from typing import Any

from inspector.detection.surroundings import level_against_border
from inspector.domain.geometry import Geometry, Pose
from inspector.domain.task import ShotReading, Surface
from inspector.grading.limits import LevelBrightness, prediction_limit
from inspector.grading.station_faults import View
from inspector.grading.surface import peak_limit, suspect_limit

_SHOWS_EDGES_FROM = 0.7
_LEAST_BLUR_RATIO, _SUSPECT_BLUR_RATIO = 1.35, 1.5


def read_shot(view: View, peaks: Sequence[float], geometry: Geometry) -> ShotReading:
    brightness, against_border = level_against_border(view.sketch, geometry, view.pose or Pose())
    return ShotReading(
        peaks=tuple(float(f"{peak:.5g}") for peak in peaks),  # Every version stores them.
        posed=view.pose is not None,
        edge_width=view.edge_width,
        saturated=view.saturated,
        brightness=brightness,
        against_border=against_border,
        texture=view.texture,
    )


def level_brightness(surface: Surface) -> LevelBrightness:
    shots = surface.readings
    return LevelBrightness([s.brightness for s in shots], [s.against_border for s in shots])


@dataclass(frozen=True)
class LevelReadings:
    shots: Mapping[int, ShotReading]  # By log entry
    least: Mapping[str, float]  # For each filter in order, the contrast that is never a defect

    def surface_fields(self, rate: float) -> dict[str, Any]:
        """Those that follow from the readings, for a false-reject `rate`."""
        shots, rate = self.shots.values(), rate / (len(self.least) + 1)
        limits = {
            name: peak_limit(own, rate, self.least[name]) for name, own in self._peaks.items()
        }
        scores = {
            entry: max(peak / limit for peak, limit in zip(s.peaks, limits.values(), strict=True))
            for entry, s in self.shots.items()
        }
        return {
            "limits": limits,
            "shows_edges": fmean(shot.posed for shot in shots) >= _SHOWS_EDGES_FROM,
            "edge_width": self._blur_limit(rate),
            "min_texture": self._texture_limit(rate),
            "saturated": median(shot.saturated for shot in shots),
            "outliers": tuple(entry for entry, score in scores.items() if score > 1),
            "scores": scores,
            "readings": tuple(shots),
        }

    @property
    def suspect_edge_width(self) -> float | None:
        return _SUSPECT_BLUR_RATIO * median(self._widths) if self._widths else None

    def looks_defective(self, shot: ShotReading) -> bool:
        return any(peak > most for peak, most in zip(shot.peaks, self._suspect_from, strict=True))

    @cached_property
    def _suspect_from(self) -> list[float]:
        return [suspect_limit(own, self.least[name]) for name, own in self._peaks.items()]

    @cached_property
    def _peaks(self) -> dict[str, Sequence[float]]:
        by_filter = zip(*(shot.peaks for shot in self.shots.values()), strict=True)
        return dict(zip(self.least, by_filter, strict=True))

    @cached_property
    def _widths(self) -> list[float]:
        return [shot.edge_width for shot in self.shots.values() if shot.edge_width]

    def _texture_limit(self, rate: float) -> float | None:
        textures = [shot.texture for shot in self.shots.values() if shot.texture]
        if len(textures) < max(3, len(self.shots) / 2):
            return None
        return prediction_limit(textures, rate, least_width=math.log(_LEAST_BLUR_RATIO)).lowest

    def _blur_limit(self, rate: float) -> float | None:
        if len(self._widths) < max(3, len(self.shots) / 2):
            return None
        return prediction_limit(self._widths, rate, least_width=math.log(_LEAST_BLUR_RATIO)).highest
