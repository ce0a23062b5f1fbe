"""One level's good shots, measured at full resolution."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from inspector.detection.filters import Response, apply_filters
from inspector.detection.flat_field import FlatField, residual
from inspector.detection.flat_field_fit import fit_flat_field
from inspector.detection.surroundings import Orientation
from inspector.domain.geometry import Box, Pose
from inspector.domain.manifest import LogEntry
from inspector.domain.recipe import FINEST_FILTER
from inspector.domain.task import ShotReading, Surface
from inspector.grading.consensus import Cells, Consensus, get_cells, make_uniform_field
from inspector.grading.level_readings import LevelReadings, read_shot
from inspector.grading.screening import DEFECTIVE, LEAST_SHOTS
from inspector.grading.station_faults import View
from inspector.grading.surface import Reference, fit_spread, least_contrasts
from inspector.imaging.canvas import Canvas
from inspector.imaging.pixels import Plane, shrink, to_gray
from inspector.station.prefetch import prefetch
from inspector.station.taught_shots import TaughtShots
from inspector.workspace.workspace import Workspace

_KEPT_BYTES = 400_000_000  # Of decoded frames, which every pass reads again
_SHOTS_FOR_ORIENTATION = 15
_DULLED_FROM = 3


@dataclass(frozen=True)
class _Glance:
    entry: LogEntry
    gray: Plane | None  # Unless the level's frames are too large to keep
    view: View

    @property
    def pose(self) -> Pose:
        return self.view.pose or Pose()


class LevelSurvey:
    """For a false-reject `rate`. `step` is called for each shot in each pass."""

    def __init__(
        self,
        workspace: Workspace,
        shots: TaughtShots,
        canvas: Canvas,
        rate: float,
        step: Callable[[], None],
    ) -> None:
        self._workspace, self._shots, self._canvas = workspace, shots, canvas
        self._geometry, self._rate, self._step = canvas.geometry, rate, step
        self._least: dict[str, float] = {}  # Known once a shot has been filtered

    def fit(
        self, entries: Sequence[LogEntry], others: Sequence[LogEntry], size: tuple[int, int]
    ) -> tuple[Surface, dict[LogEntry, str]]:
        """Store a reference. Returns its limits, and which of `entries` and `others` look wrong."""
        glances = list(self._over(partial(self._glance, kept_with=len(entries)), entries))
        posed = [(g.view.sketch, g.pose) for g in glances if g.view.pose][:_SHOTS_FOR_ORIENTATION]
        orientation, tells_upside_down = Orientation.learn(posed, self._geometry)
        reference, shots = self._reference(glances, orientation, size)
        readings = LevelReadings(shots, self._least)
        uniform, cells, consensus = self._find_consensus(reference.flat, glances, ())
        if marks := consensus.find_marks(self._canvas):  # They disturb the fit of the moiré.
            uniform, cells, consensus = self._find_consensus(reference.flat, glances, marks)
        surface = Surface(
            sha256=self._workspace.store_reference(reference),
            dulled=self._dulled(reference.spreads[FINEST_FILTER]),
            tells_upside_down=tells_upside_down,
            fitted=len(entries),
            marks=tuple(marks),
            **readings.surface_fields(self._rate),
        )
        if len(entries) < LEAST_SHOTS:
            return surface, {}

        def find_cause(view: View, reading: ShotReading, shot_cells: Cells) -> str:
            cause = self._cause(surface, reference, readings, view, reading)
            return cause or (DEFECTIVE if consensus.is_outlier(shot_cells) else "")

        def screen_unseen(entry: LogEntry) -> str:
            glance = self._glance(entry, kept_with=1)
            reading = self._read_unseen(reference, glance)
            return find_cause(glance.view, reading, get_cells(self._filter(uniform, glance)))

        causes = {
            glance.entry: find_cause(glance.view, shots[glance.entry.id], shot_cells)
            for glance, shot_cells in zip(glances, cells, strict=True)
        }
        causes |= dict(zip(others, self._over(screen_unseen, others), strict=True))
        return surface, {entry: found for entry, found in causes.items() if found}

    def extend(self, surface: Surface, entries: Sequence[LogEntry]) -> Surface | None:
        """The same reference with its limits fitted again; None unless every new shot fits it."""
        reference = self._workspace.load_reference(surface.sha256)

        def read_entry(entry: LogEntry) -> tuple[View, ShotReading]:
            glance = self._glance(entry, kept_with=1)
            return glance.view, self._read_unseen(reference, glance)

        unseen = list(self._over(read_entry, entries))
        shots = dict(zip(surface.scores, surface.readings, strict=True))
        before = LevelReadings(shots, self._least)
        for view, shot in unseen:
            over = np.greater(shot.peaks, list(surface.limits.values())).any()
            if over or self._cause(surface, reference, before, view, shot):
                return None
        added = {entry.id: shot for entry, (_, shot) in zip(entries, unseen, strict=True)}
        after = LevelReadings(shots | added, self._least)
        return surface.changed(**after.surface_fields(self._rate))

    def _find_consensus(
        self, flat: FlatField, glances: Sequence[_Glance], marks: Sequence[Box]
    ) -> tuple[FlatField, list[Cells], Consensus]:
        """Return the uniform field, each shot's responses against it, and their consensus."""
        uniform = make_uniform_field(flat, self._canvas, marks)
        cells = list(self._over(lambda glance: get_cells(self._filter(uniform, glance)), glances))
        return uniform, cells, Consensus(cells, self._least, uniform)

    def _reference(
        self, glances: Sequence[_Glance], orientation: Orientation, size: tuple[int, int]
    ) -> tuple[Reference, dict[int, ShotReading]]:
        def each_shot[T](work: Callable[[Plane, int, Pose], T]) -> Iterator[T]:
            return self._over(lambda g: work(self._gray(g), g.entry.bit_depth, g.pose), glances)

        flat = fit_flat_field(each_shot, self._canvas, size)
        cells = list(self._over(partial(self._cells, flat), glances))
        fits = {name: fit_spread([shot[name] for shot in cells], flat) for name in self._least}
        # Each shot is part of the flat field, which makes it look a little better than it is.
        peaks = np.transpose([own for _, own in fits.values()]) * len(cells) / (len(cells) - 1)
        spreads = {name: spread for name, (spread, _) in fits.items()}
        return Reference(flat, orientation, spreads), {
            glance.entry.id: read_shot(glance.view, own, self._geometry)
            for glance, own in zip(glances, peaks, strict=True)
        }

    def _read_unseen(self, reference: Reference, glance: _Glance) -> ShotReading:
        cells = self._cells(reference.flat, glance)
        peaks = [(own / reference.spreads[name]).max() for name, own in cells.items()]
        return read_shot(glance.view, peaks, self._geometry)

    def _cause(
        self,
        usual: Surface,
        reference: Reference,
        level: LevelReadings,
        view: View,
        shot: ShotReading,
    ) -> str:
        if not usual.shows_edges:
            view = replace(view, pose=view.pose or Pose())
        fault = view.fault(usual, self._geometry, reference.orientation, level.suspect_edge_width)
        return fault.value if fault else DEFECTIVE if level.looks_defective(shot) else ""

    def _dulled(self, spread: Plane) -> float:
        inspected = np.zeros(self._canvas.zones.shape, np.float32)
        active = self._canvas.window(self._geometry.active)
        inspected[active] = self._canvas.zones[active] > 0
        cell = len(inspected) // len(spread)
        weights = shrink(inspected, cell, cell)
        return float(weights[spread > _DULLED_FROM].sum() / max(weights.sum(), 1))

    def _glance(self, entry: LogEntry, kept_with: int) -> _Glance:
        shot = self._shots.panel_shot(entry, self._geometry)
        pose = self._shots.pose(entry, shot, self._geometry)
        kept = shot.gray if shot.gray.nbytes * kept_with <= _KEPT_BYTES else None
        return _Glance(entry, kept, shot.view(pose, self._geometry))

    def _gray(self, glance: _Glance) -> Plane:
        return to_gray(self._shots.pixels(glance.entry)) if glance.gray is None else glance.gray

    def _cells(self, flat: FlatField, glance: _Glance) -> dict[str, Plane]:
        return {response.name: response.peaks for response in self._filter(flat, glance)}

    def _filter(self, flat: FlatField, glance: _Glance) -> list[Response]:
        left = residual(self._gray(glance), glance.entry.bit_depth, self._canvas, glance.pose, flat)
        responses = apply_filters(left)
        self._least = least_contrasts(responses)
        return responses

    def _over[S, T](self, work: Callable[[S], T], shots: Sequence[S]) -> Iterator[T]:
        for done in prefetch(work, shots):
            self._step()
            yield done
