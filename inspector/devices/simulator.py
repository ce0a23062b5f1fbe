"""Seeded e-paper panels in a nest, good and defective, with masks and the truth about each."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import count, islice
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.devices.simulation import faults, panel, sensor
from inspector.devices.simulation.faults import FAULTS
from inspector.devices.simulation.flaws import DEFECTS, Flaw, Mark, draw_flaw
from inspector.devices.simulation.look import DEFAULT_LOOK, Look
from inspector.devices.simulation.pose import Plane, Point, draw_pose
from inspector.domain.errors import InspectorError
from inspector.domain.progress import Progress, silent, track
from inspector.domain.shots import Pixels, Shot, Unit
from inspector.imaging.decoding import write_image

PATTERN = "{serial}/{level}"
_UNITS_IN_LOT = 5
_FLAW_EVERY, _FAULT_EVERY = 4, 20
_FLAW_ORDER = tuple(dict.fromkeys(("spot", "line", "scratch", *DEFECTS)))


@dataclass(frozen=True)
class Truth:
    """Lengths and places are in camera pixels."""

    fault: str | None
    dx: float
    dy: float
    degrees: float  # Anticlockwise about the active area's centre
    corners: tuple[Point, ...]  # Of the active area, clockwise from the panel's own top left
    flaw: str | None = None
    size: float | None = None
    contrast: float | None = None  # Signed, on the level that changes the most
    x: float | None = None
    y: float | None = None


@dataclass(frozen=True)
class SimulatedUnit:
    unit: Unit
    masks: dict[str, NDArray[np.uint8]]  # For each level that shows the flaw
    truth: Truth


def simulate_unit(
    serial: str,
    seed: tuple[int, ...],
    flaw: Flaw | None = None,
    fault: str | None = None,
    look: Look = DEFAULT_LOOK,
) -> SimulatedUnit:
    """The seed's last number counts units, and neighbours share a lot."""
    if fault is not None and fault not in FAULTS:
        raise InspectorError(f"There is no fault {fault}: choose {', '.join(FAULTS)}.")
    if fault in faults.SEQUENCE_FAULTS and len(look.levels) == 1:
        fault = None
    # Separate streams, so that a flaw or a fault changes nothing else about the unit.
    for_panel, for_station, for_flaw, for_fault = np.random.default_rng(seed).spawn(4)
    for_lot = np.random.default_rng((*seed[:-1], seed[-1] // _UNITS_IN_LOT))
    pose = draw_pose(look, for_station, fault == "upside_down")
    truth = Truth(fault, pose.dx, pose.dy, pose.degrees, pose.corners((0, 0), look.active_size))
    empty = fault == "empty_nest"
    surround = panel.surround(pose, empty)
    ink = np.zeros_like(surround) if empty else panel.ink_texture(pose, for_panel)
    reflectances = panel.draw_reflectances(look, for_lot, for_panel)
    marks, masks = [], {}
    if flaw is not None and not empty:
        mark, size, contrast = draw_flaw(flaw, pose, reflectances, for_flaw)
        x, y = pose.to_camera(*mark.shape.centre)
        truth = replace(truth, flaw=flaw.kind, size=size, contrast=contrast, x=x, y=y)
        marks.append(mark)
        masks = dict.fromkeys(mark.steps, _mask(mark, ink))
    if fault == "mid_refresh":
        marks.append(faults.unfinished_refresh(pose, reflectances, for_fault))
    light = sensor.lighting(look, for_station)
    faults.disturb_lighting(light, fault, pose, for_fault)
    sigma = faults.blur_sigma(fault, look, for_fault)
    images = _images(surround, ink, marks, reflectances, light, sigma)
    noises = sensor.white_noise(look.size, len(reflectances), for_station)
    frames: dict[str, Pixels] = {
        level: sensor.digitise(image, noise, look)
        for level, image, noise in zip(reflectances, images, noises, strict=True)
    }
    sources = faults.delivered_frames(fault, look, for_fault)
    shots = (Shot(f"{serial}/{level}.png", frames[seen], level) for level, seen in sources.items())
    masks = {level: masks[seen] for level, seen in sources.items() if seen in masks}
    return SimulatedUnit(Unit(serial, tuple(shots)), masks, truth)


def _images(
    surround: Plane,
    ink: Plane,
    marks: list[Mark],
    reflectances: dict[str, float],
    light: Plane,
    sigma: float,
) -> Iterator[Plane]:
    """What falls on the sensor at each level. Each image overwrites the one before it."""

    def through_lens(plane: Plane, lit: Plane) -> Plane:
        seen = sensor.blurred(plane, sigma)
        seen *= lit
        return seen

    # Blur and lighting are linear, so the layers pass the lens once and are mixed for each level.
    seen_surround, seen_ink = through_lens(surround, light), through_lens(ink, light)
    seen_marks = [
        through_lens(mark.shape.strength * ink[mark.shape.window], light[mark.shape.window])
        for mark in marks
    ]
    image = np.empty_like(ink)
    for level, reflectance in reflectances.items():
        cv2.scaleAdd(seen_ink, reflectance, seen_surround, image)
        for mark, seen in zip(marks, seen_marks, strict=True):
            if level in mark.steps:
                image[mark.shape.window] += mark.steps[level] * seen
        yield image


def _mask(mark: Mark, ink: Plane) -> NDArray[np.uint8]:
    """Where the flaw has half its greatest strength or more, before blur."""
    strength = mark.shape.strength * (ink[mark.shape.window] > 0.5)
    mask = np.zeros(ink.shape, np.uint8)
    mask[mark.shape.window] = (strength >= strength.max(initial=2e-9) / 2) * np.uint8(255)
    return mask


def teaching_units(seed: int, look: Look = DEFAULT_LOOK) -> Iterator[SimulatedUnit]:
    return (simulate_unit(f"T{n:05}", (seed, 0, n), look=look) for n in count(1))


def line_units(seed: int, look: Look = DEFAULT_LOOK) -> Iterator[SimulatedUnit]:
    """Every fourth unit has a flaw and units 10, 30, 50... a fault, of each kind in turn."""
    return (line_unit(seed, n, look) for n in count(1))


def line_unit(seed: int, n: int, look: Look) -> SimulatedUnit:
    turn, rest = divmod(n, _FLAW_EVERY)
    flaw = None if rest else Flaw(_FLAW_ORDER[(turn - 1) % len(_FLAW_ORDER)])
    turn, rest = divmod(n, _FAULT_EVERY)
    fault = FAULTS[turn % len(FAULTS)] if rest == _FAULT_EVERY // 2 else None
    return simulate_unit(f"S{n:05}", (seed, 1, n), flaw, fault, look)


def write_panels(
    out: Path,
    train: int,
    test: int,
    seed: int = 0,
    look: Look = DEFAULT_LOOK,
    progress: Progress = silent,
) -> None:
    """Write `train/`, `test/` and `masks/`, each as PATTERN, and `truth.json` by serial."""
    if out.exists() and any(out.iterdir()):
        raise InspectorError(f"The folder {out} is not empty.")
    truths = {}
    sets = (("train", teaching_units(seed, look), train), ("test", line_units(seed, look), test))
    for folder, units, total in sets:
        for simulated in track(islice(units, total), total, f"Simulating {folder} units", progress):
            truths[simulated.unit.serial] = asdict(simulated.truth)
            for shot in simulated.unit.shots:
                assert shot.pixels is not None
                write_image(out / folder / shot.file, shot.pixels)
                if shot.level in simulated.masks:
                    write_image(out / "masks" / shot.file, simulated.masks[shot.level])
    out.mkdir(parents=True, exist_ok=True)
    (out / "truth.json").write_text(json.dumps(truths, indent=1), encoding="utf-8")
