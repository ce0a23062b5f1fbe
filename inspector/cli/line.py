"""The commands that run the line without a window."""

import json
import signal
from collections import Counter
from contextlib import closing, suppress
from functools import cache, lru_cache
from itertools import islice
from threading import Event
from typing import Annotated

from typer import Exit, Option

import inspector
from inspector.cli import options
from inspector.cli.tables import print_limit_changes
from inspector.cli.terminal import say, showing_progress
from inspector.domain.errors import DatabaseError, InspectorError
from inspector.domain.records import Context, Purpose
from inspector.domain.results import UnitResult, Verdict


def run(
    workspace: options.Workspace,
    product: options.Product,
    camera: options.CameraName = None,
    pattern: options.Pattern = None,
    driver: options.Driver = None,
    start: options.StartedBy = None,
    rate: options.Rate = None,
    lot: Annotated[str, Option(help="Stored with each unit.")] = "",
    units: Annotated[int | None, Option(min=1, help="Stop after this many.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print each unit as a line of JSON.")] = False,
) -> None:
    """Run the station without a window, until Ctrl-C."""
    from inspector.station.alarms import Alarms  # Loads torch, which --help must not.

    stop, counts, signals = Event(), Counter[Verdict](), []

    def stop_on(number: int, _: object) -> None:
        signals.append(number)
        stop.set()

    station, alarms = inspector.Station(workspace), Alarms()
    recipes = lru_cache(1)(lambda _version: station.products)
    preferences = cache(lambda: station.workspace.database.preferences())
    if station.rig.for_one_run(camera=camera).is_stand_in:
        say("These frames stand in for the station's own: no PLC or driver is used.", error=True)
    line = station.run(
        product,
        stop=stop,
        lot=lot,
        camera=camera,
        pattern=pattern,
        driver=driver,
        start=start,
        rate=rate,
    )
    before = {number: signal.signal(number, stop_on) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        with closing(line):
            for result in line:
                counts[result.verdict] += 1
                say(json.dumps(result.record()) if as_json else _in_brief(result))
                with suppress(DatabaseError):  # The unit's ERROR has said so.
                    recipe = recipes(result.version).get(result.product)
                    for alarm in alarms.add(result, recipe, preferences().rejects_to_alarm):
                        say(f"ALARM  {alarm.text}", error=True)
                if counts.total() == units:
                    stop.set()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    say(", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict) + ".", error=True)
    if signal.SIGINT in signals:
        raise KeyboardInterrupt


def check(
    workspace: options.Workspace, product: options.Product, camera: options.CameraName = None
) -> None:
    """Take the shift check: a golden unit must pass, and then a known-bad one must fail."""
    from inspector.station.equipment import equipped
    from inspector.station.shift import is_as_expected, note_check, proves_nothing
    from inspector.station.single_units import for_check

    station = inspector.Station(workspace)
    recipe = station.inspection(product).recipe
    with equipped(station.rig.for_one_run(camera=camera), station.workspace) as equipment:
        for purpose in (Purpose.GOLDEN, Purpose.KNOWN_BAD):
            if not (on := for_check(equipment, recipe, purpose)):
                raise InspectorError("The shift check needs the station's own camera.")
            say(f"Next is the {purpose} unit.", error=True)
            line = station.cycle(product, on, Event(), None, Context(purpose=purpose))
            with closing(line):
                taken = [result for result, _ in islice(line, 1)]
            for result in taken:
                note_check(station, result, purpose)
                say(_in_brief(result))
            if not any(
                is_as_expected(r, purpose) and not proves_nothing(r, purpose) for r in taken
            ):
                say("The shift check has not passed.", error=True)
                raise Exit(1)
    say("The shift check has passed.", error=True)


def _in_brief(result: UnitResult) -> str:
    return f"{result.verdict:6} {result.serial}  {result.reason}".rstrip()


def teach_live(
    workspace: options.Workspace,
    product: options.Product,
    kind: options.ProductKind = None,
    units: Annotated[int, Option(min=1, help="Good units to take.")] = 30,
    camera: options.CameraName = None,
    driver: options.Driver = None,
    start: options.StartedBy = None,
    order: options.Order = None,
    settle: options.Settle = None,
    exposure_us: options.Exposure = None,
    gain_db: options.Gain = None,
    sensor_region: options.SensorRegion = None,
    pixel_format: options.PixelFormat = None,
    accept: options.Accept = False,
) -> None:
    """Take good units from the camera, and teach them."""
    settings = options.given(
        order=order,
        settle_s=settle,
        exposure_us=exposure_us,
        gain_db=gain_db,
        sensor_region=sensor_region,
        pixel_format=pixel_format,
    )
    with showing_progress(asks=True) as progress:
        report = inspector.Station(workspace).teach_live(
            product,
            units,
            kind=kind,
            settings=settings,
            accept=accept,
            progress=progress,
            camera=camera,
            driver=driver,
            start=start,
        )
    print_limit_changes(report.limits)
    say("\n".join(report.notes()))
