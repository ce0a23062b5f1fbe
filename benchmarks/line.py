"""The unit cycle: a long run under a PLC, recovery from faults, and the gain from overlap."""

import time
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.common import seconds
from inspector import Preset, Station
from inspector.devices.simulated_camera import SimulatedCamera
from inspector.devices.simulation.look import Look
from inspector.devices.simulator import PATTERN, line_units, write_panels
from inspector.domain.results import UnitResult
from inspector.station.cycle_states import State
from tests.lines import free_port, records, results, running
from tests.pattern_rig import PatternRig
from tests.pictures import QUICK, SMALL
from tests.plc import SimulatedPlc
from tests.producers import TLSIMU, TLSIMU_MONO, FaultyCamera

UNITS, SEED = 1000, 2029
REFRESH_S, OVERLAP_UNITS = 0.5, 9


def panel_station(folder: Path, look: Look, preset: Preset) -> Station:
    write_panels(folder / "panels", 24, 0, SEED, look)
    station = Station(folder / "workspace", preset)
    station.teach("panel", folder / "panels" / "train", pattern=PATTERN)
    return station


def long_run(folder: Path) -> None:
    station, port, truths = panel_station(folder, SMALL, QUICK), free_port(), []
    camera = SimulatedCamera(truths.append(one.truth) or one for one in line_units(SEED, SMALL))
    serials = [f"PLC-{n:04}" for n in range(UNITS)]
    with (
        running(station, "panel", camera, plc=True, plc_port=port, driver="plc") as next_result,
        SimulatedPlc(port, on_pattern=lambda number: None) as plc,
    ):
        outcomes = [(plc.run_unit(serial), next_result().serial)[0] for serial in serials]
    read = [(one.serial, one.verdict) for one in outcomes]
    assert read == records(station), "The PLC read something else than was stored."
    assert [one.serial for one in outcomes] == serials
    assert all(one.ok == (one.verdict == "PASS") for one in outcomes)
    kinds = ("flaw" if t.flaw else "fault" if t.fault else "good" for t in truths)
    tally = Counter(zip(kinds, (one.verdict for one in outcomes), strict=True))
    print(f"{len(read)} units, each with one result under its serial: {dict(tally)}", flush=True)


def recover(
    name: str, plc: SimulatedPlc, next_result: Callable[[], UnitResult], inject: Callable[[], None]
) -> None:
    inject()
    began = time.perf_counter()
    struck, stored = plc.run_unit(name), next_result()
    failed = time.perf_counter()
    plc.reconnect()
    after = plc.run_unit(f"after {name}")
    next_result()
    print(
        f"{name:22} {stored.verdict} after {failed - began:.1f} s (PLC: {struck.verdict}); "
        f"next unit {after.verdict} {time.perf_counter() - failed:.1f} s later",
        flush=True,
    )


def camera_and_plc_faults(folder: Path) -> None:
    station, port = Station(folder / "workspace"), free_port()
    tlsimu = {"camera": f"genicam:{TLSIMU_MONO}", "producers": [TLSIMU], "start": "auto"}
    settings = {"sensor_region": "0,0,2448,2048"}
    station.teach_live("stripes", 24, kind="part", settings=settings, **tlsimu)
    camera = FaultyCamera(folder / "camera")
    grab = camera.grab

    def at_the_grab(strike: Callable[[], None]) -> None:
        def struck(*arguments: object) -> object:
            camera.grab = grab
            strike()
            return grab(*arguments)

        camera.grab = struck

    with (
        running(station, "stripes", camera, plc=True, plc_port=port) as next_result,
        SimulatedPlc(port) as plc,
    ):
        faults = {
            "camera process killed": lambda: at_the_grab(psutil.Process(camera.process_id).kill),
            "frame stalls": lambda: camera.faults.inject("stall"),
            "camera driver hangs": lambda: camera.faults.inject("hang"),
            "camera lost": lambda: camera.faults.inject("lost"),
            "PLC dropped": lambda: at_the_grab(plc.drop),
        }
        for name, inject in faults.items():
            recover(name, plc, next_result, inject)


def silent_driver(station: Station) -> None:
    camera, port = SimulatedCamera(line_units(SEED + 1)), free_port()
    with (
        PatternRig() as board,
        running(
            station, "panel", camera, plc=True, plc_port=port, driver=f"line:{board.url}"
        ) as on,
        SimulatedPlc(port) as plc,
    ):
        recover("pattern driver silent", plc, on, board.ignore_next)


def overlap(station: Station) -> None:
    units = list(islice(line_units(SEED), OVERLAP_UNITS))
    times: dict[State, list[float]] = {state: [] for state in State}
    results(
        station,
        "panel",
        SimulatedCamera(iter(units), REFRESH_S),
        len(units),
        listener=lambda state, _: times[state].append(time.perf_counter()),
    )
    pairs = zip(times[State.JUDGING], times[State.SIGNALLING], strict=True)
    overlapped = median(signalled - taken for taken, signalled in pairs)
    whole = median(seconds(lambda one=one: station.inspect("panel", one.unit)) for one in units)
    print(
        f"Last frame to stored verdict: {overlapped:.2f} s in the cycle, {whole:.2f} s for a "
        f"whole unit, {whole / overlapped:.1f}×"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        camera_and_plc_faults(Path(scratch, "part"))
        full_size = panel_station(Path(scratch, "panel"), Look(), Preset())
        overlap(full_size)
        silent_driver(full_size)
        long_run(Path(scratch, "long run"))
