"""Inspecting one unit. The line, replay and the checks of an update all come here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from inspector.detection.hardware import within_gpu_memory
from inspector.detection.observation import Observation
from inspector.detection.search import Matches
from inspector.domain.defects import Defect
from inspector.domain.errors import InspectorError, report_error
from inspector.domain.geometry import Pose
from inspector.domain.results import ShotResult, UnitResult
from inspector.domain.shots import Pixels, Shot, Unit
from inspector.domain.task import Task
from inspector.grading.examiner import Findings
from inspector.grading.excusing import settle_defects
from inspector.grading.measures import Measures
from inspector.grading.resemblance import with_resemblance
from inspector.grading.station_faults import PanelShot
from inspector.grading.verdicts import grade_unit
from inspector.imaging.alignment import shared_pose
from inspector.imaging.crew import both, crew
from inspector.imaging.pixels import checked, erase, frame_size, to_gray
from inspector.station.defect_naming import with_kinds
from inspector.station.inspection import Inspection
from inspector.station.repeated_frames import RepeatedFrames

# Where the backbone leaves the cores free. On the CPU, its threads would wait for each other.
_OVERLAPPING_DEVICES = ("cuda",)


def inspect_unit(
    inspection: Inspection, unit: Unit, repeats: RepeatedFrames | None = None
) -> UnitResult:
    """Whatever the inspection raises makes the unit an ERROR."""
    try:
        under_way = UnitInspection(inspection, unit.serial, unit.grouped, repeats)
        for shot in unit.shots:
            under_way.add(shot)
        return under_way.finish()
    except Exception as error:
        product, version = inspection.recipe.name, inspection.model.version
        return UnitResult.error(unit.serial, product, version, report_error(error), unit.shots)


@dataclass(frozen=True)
class _Frame:
    """A shot whose pixels can be used."""

    shot: Shot
    pixels: Pixels
    depth: int
    panel: PanelShot | None
    seen: Observation | None = None

    def without(self, defects: Sequence[Defect]) -> _Frame:
        pixels = erase(self.pixels, [d.measurement.outline for d in defects if d.measurement])
        panel = self.panel and replace(self.panel, gray=to_gray(pixels))
        return _Frame(self.shot, pixels, self.depth, panel)


@dataclass(frozen=True)
class _Measured:
    task: Task
    pose: Pose | None
    measures: Measures
    matches: Matches
    resembled: str | None
    findings: Findings | None = None


class UnitInspection:
    """One unit, shot by shot. Only what needs the unit's other shots waits for `finish`."""

    def __init__(
        self, inspection: Inspection, serial: str, grouped: bool, repeats: RepeatedFrames | None
    ) -> None:
        self._inspection, self._serial, self._grouped = inspection, serial, grouped
        self._recipe, self._examiner = inspection.recipe, inspection.examiner
        self._repeats = repeats if grouped and self._recipe.has_levels else None
        self._has_named_levels = True
        self._levels_by_digest: dict[str, str | None] = {}
        self._frames: list[_Frame | ShotResult] = []
        self._measured: dict[int, _Measured | ShotResult] = {}

    def add(self, shot: Shot, seen: Observation | None = None) -> None:
        """`seen` spares the backbone, for a caller that has already observed the shot."""
        with crew():
            frame = self._attempt(shot, self._frame, shot, seen)
            if isinstance(frame, _Frame) and (frame.panel is None or frame.panel.placement):
                self._measured[len(self._frames)] = self._attempt(shot, self._measure, frame, None)
        self._frames.append(frame)
        self._has_named_levels &= shot.level is not None

    def _use_one_depth(self) -> None:
        """A dark shot alone understates the depth of a file, which does not say what it is."""
        frames = [(place, f) for place, f in enumerate(self._frames) if isinstance(f, _Frame)]
        deepest = max((frame.depth for _, frame in frames), default=0)
        for place, frame in frames:
            if 8 < frame.depth < deepest and not frame.shot.depth:
                shot = frame.shot
                self._frames[place] = self._attempt(shot, self._usable, shot, None, deepest)
                self._measured.pop(place, None)

    def finish(self) -> UnitResult:
        self._use_one_depth()
        frames, recipe = self._frames, self._recipe
        panels = [(f.panel, f.shot.level) for f in frames if isinstance(f, _Frame) and f.panel]
        pose = shared_pose([panel.placement for panel, _ in panels])
        drift = self._examiner.ink_drift(panels, pose) if self._examiner and pose else 1.0

        def look(place: int, erased: Sequence[Defect] = ()) -> ShotResult:
            frame = frames[place]
            if isinstance(frame, ShotResult):
                return frame
            measured = None if erased else self._measured.get(place)
            frame = frame.without(erased) if erased else frame
            measured = measured or self._attempt(frame.shot, self._measure, frame, pose)
            if isinstance(measured, ShotResult):
                return measured
            return self._attempt(frame.shot, self._grade, frame, measured, drift)

        with crew():
            shots, defects = settle_defects([look(n) for n in range(len(frames))], recipe, look)
        verdict, reason = grade_unit(
            shots, defects, recipe, grouped=self._grouped, has_named_levels=self._has_named_levels
        )
        product, version = recipe.name, self._inspection.model.version
        result = UnitResult(self._serial, product, version, verdict, reason, (*shots,), (*defects,))
        usable = {n: (f.pixels, f.depth) for n, f in enumerate(frames) if isinstance(f, _Frame)}
        return with_kinds(result, self._inspection, usable)

    def _attempt[T](self, shot: Shot, work: Callable[..., T], *arguments: object) -> T | ShotResult:
        try:
            with within_gpu_memory():
                return work(*arguments)
        except InspectorError as error:
            reason = str(error)
        except Exception as error:  # Such as running out of memory: the next unit may be fine.
            reason = f"{shot.file} could not be inspected: {report_error(error)}"
        task = self._recipe.task(shot.level or "")
        return ShotResult.error(shot.file, task.name if task else shot.level, reason)

    def _frame(self, shot: Shot, seen: Observation | None) -> _Frame | ShotResult:
        if not (repeats := self._repeats):
            return self._usable(shot, seen)
        frame, flagged = both(
            lambda: self._attempt(shot, self._usable, shot, seen),
            lambda: repeats.flagged(shot, self._serial, self._levels_by_digest),
        )
        if flagged.fault:
            raise InspectorError(flagged.fault)
        return frame

    def _usable(self, shot: Shot, seen: Observation | None, depth: int = 0) -> _Frame:
        if shot.pixels is None or shot.fault:
            raise InspectorError(shot.fault or f"{shot.file} has no pixels.")
        pixels = checked(shot.pixels, shot.file)
        depth, panel = depth or self._inspection.depth(pixels, shot.depth), None
        if self._examiner and frame_size(pixels) == self._recipe.frame_size:
            panel = PanelShot.of(pixels, depth, self._examiner.geometry)
        return _Frame(shot, pixels, depth, panel, seen)

    def _measure(self, frame: _Frame, unit_pose: Pose | None) -> _Measured | ShotResult:
        panel, inspection = frame.panel, self._inspection
        pose = panel.placement.pose if panel and panel.placement else unit_pose

        def by_cadic() -> _Measured:
            seen = frame.seen or inspection.observe(frame.pixels, pose or Pose(), frame.depth)
            task = inspection.task(frame.shot, seen)
            measures, matches = inspection.model.measure(seen, task)
            resembled = inspection.resembled(seen, task, measures, matches)
            return _Measured(task, pose, measures, matches, resembled)

        # Without a level's name, the task is known only once the shot has been observed.
        named = self._recipe.task(frame.shot.level or "")
        if panel and named and inspection.backbone.device.type in _OVERLAPPING_DEVICES:
            measured, examined = both(by_cadic, lambda: self._examine(frame, pose, named))
        else:
            measured = by_cadic()
            examined = self._examine(frame, pose, measured.task)
        if isinstance(examined, ShotResult):
            cause = with_resemblance(examined.reason, measured.resembled)
            return ShotResult.error(examined.file, examined.level, cause)
        return replace(measured, findings=examined)

    def _examine(
        self, frame: _Frame, pose: Pose | None, task: Task
    ) -> Findings | ShotResult | None:
        if not (self._examiner and frame.panel and task.surface):
            return None
        try:
            return self._examiner.examine(frame.panel, pose, task)
        except InspectorError as fault:
            return ShotResult.error(frame.shot.file, task.name, str(fault))

    def _grade(self, frame: _Frame, measured: _Measured, drift: float) -> ShotResult:
        task, findings = measured.task, measured.findings
        if self._examiner and frame.panel and findings:
            findings = self._examiner.with_level(findings, frame.panel, measured.pose, task, drift)
        file, size = frame.shot.file, frame_size(frame.pixels)
        return self._inspection.grade(
            file, size, task, measured.measures, measured.matches, findings, measured.resembled
        )
