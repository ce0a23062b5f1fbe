"""Kill teaching, releasing and inspecting at random moments, and look at what is left.

Each victim is forked from a process that has loaded everything, so this needs a system with fork.
"""

import argparse
import multiprocessing
import os
import random
import shutil
import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from unittest.mock import patch

import cv2
import torch

from inspector import Station, Verdict
from inspector.devices.auto_start import AutoStart
from inspector.devices.folder_camera import FolderCamera
from inspector.devices.operator import TerminalOperator
from inspector.domain.rig import Rig
from inspector.station import active_model
from inspector.station.equipment import Equipment
from inspector.station.opening import prepare_workspace
from inspector.workspace import unit_images
from inspector.workspace.unit_images import UnitImages
from tests.pictures import QUICK, part, write_parts

PRODUCT, STAIN = "washer", (60, 96)
PATIENCE = 600

Job = Callable[[Station, Path], object]


def teach(station: Station, images: Path) -> None:
    station.teach(PRODUCT, images / "more")


def release(station: Station, _: Path) -> None:
    station.versions.release()


def inspect(station: Station, images: Path) -> None:
    def signal(_: AutoStart, verdict: Verdict, serial: str) -> None:
        with (station.workspace.folder.parent / "signalled").open("ab", buffering=0) as plc:
            plc.write(f"{serial} {verdict}\n".encode())

    equipment = Equipment(Rig(), FolderCamera.open(images / "line"), TerminalOperator())
    with patch.object(AutoStart, "signal", signal):
        for _ in station.cycle(PRODUCT, equipment, Event()):
            pass


def run_until(job: Job, workspace: Path, images: Path, kill_after: float) -> tuple[float, bool]:
    """How long the job ran, and whether it was killed before its end."""
    fork = multiprocessing.get_context("fork")
    ready, says_ready = fork.Pipe(duplex=False)

    def victim() -> None:
        torch.set_num_threads(1)  # Makes torch's pool anew, before two threads race to do so.
        station = Station(workspace)
        station.inspection(PRODUCT)
        says_ready.send(True)
        job(station, images)

    (process := fork.Process(target=victim)).start()
    says_ready.close()
    with ready:
        ready.recv()
    began = time.perf_counter()
    process.join(kill_after)
    process.kill()
    process.join()
    assert process.exitcode is not None
    assert process.exitcode <= 0, f"{job.__name__} failed by itself."
    return time.perf_counter() - began, process.exitcode < 0


def query(workspace: Path, statement: str) -> list[tuple[object, ...]]:
    with closing(sqlite3.connect(workspace / "workspace.sqlite")) as database:
        return database.execute(statement).fetchall()


def state(station: Station) -> object:
    """The versions, and the files that they need."""
    workspace = station.workspace
    files = {
        path.name for folder in (workspace.models, workspace.images) for path in folder.iterdir()
    }
    version = workspace.active_version()
    assert version
    numbers = version.number, workspace.candidate_number(), len(workspace.database.log())
    return numbers, version.sha256, version.manifest.log_ids, files


def files_in(folder: Path) -> set[Path]:
    return {path for path in folder.rglob("*") if path.is_file()}


def check(workspace: Path, old: object, new: object) -> Counter[str]:
    """Raises if the kill did harm."""
    prepare_workspace(station := Station(workspace))
    assert query(workspace, "PRAGMA integrity_check") == [("ok",)]
    stored = {f"{s} {v}" for s, v in query(workspace, "SELECT serial, verdict FROM inspections")}
    signalled = (workspace.parent / "signalled").read_text().splitlines()
    assert stored.issuperset(signalled), "A signalled result is lost."
    before = files_in(workspace)
    with station.workspace.writing(), patch.object(unit_images, "_ABANDONED_AFTER", -1):
        station.image_keeper.tidy()
    after, images = files_in(workspace), UnitImages(station.workspace)
    assert not [path for path in after if path.suffix == ".partial"]
    kept = images.folders()
    assert {path.parent for path in files_in(station.workspace.unit_images)} == {*kept.values()}
    assert all(images.read(record_id).shots for record_id in kept)
    found = state(station)
    assert found in (old, new), "It is neither the old version nor the new."
    for stain, verdict in ((None, Verdict.PASS), (STAIN, Verdict.FAIL)):
        assert station.inspect(PRODUCT, part(PRODUCT, 100, stain)).verdict is verdict
    return Counter(
        {
            "on the old version" if found == old else "on the new version": 1,
            "left files that were cleared": int(bool(before - after)),
            "signalled results found": len(signalled),
        }
    )


def kill_often(job: Job, template: Path, images: Path, kills: int, chance: random.Random) -> None:
    def fresh() -> Path:
        shutil.rmtree(trial := template.parent / "trial", ignore_errors=True)
        copy = shutil.copytree(template, trial / "workspace")
        (trial / "signalled").touch()
        return copy

    whole, _ = run_until(job, workspace := fresh(), images, PATIENCE)
    old, new = state(Station(template)), state(Station(workspace))
    tally = Counter[str]()
    while tally["kills"] < kills:
        took, was_killed = run_until(job, workspace := fresh(), images, chance.uniform(0, whole))
        outcome = check(workspace, old, new)
        if was_killed:
            tally += outcome + Counter(kills=1)
        else:
            whole = took
    print(f"{job.__name__}: {', '.join(f'{n} {what}' for what, n in tally.items())}", flush=True)


def main(scratch: Path, kills: int, seed: int, taught: Path | None) -> None:
    images, plain, drafted = scratch / "images", scratch / "plain", scratch / "drafted"
    write_parts(images / "more", PRODUCT, range(24, 26))
    write_parts(images / "line", PRODUCT, range(101, 104))
    write_parts(images / "line", PRODUCT, range(200, 202), STAIN)
    if taught:
        shutil.copytree(taught, plain)
    else:
        first = write_parts(images / "first", PRODUCT, range(24))
        Station(plain, QUICK).teach(PRODUCT, first, kind="part")
    Station(shutil.copytree(plain, drafted)).draft.teach(PRODUCT, images / "more")
    chance, jobs = random.Random(seed), ((teach, plain), (release, drafted), (inspect, plain))
    for place, (job, template) in enumerate(jobs):
        kill_often(job, template, images, len(range(place, kills, len(jobs))), chance)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--taught", type=Path, help="a workspace that knows the tests' washer")
    arguments = parser.parse_args()
    # A pool of threads does not survive a fork, and nor does a GPU.
    os.environ["CUDA_VISIBLE_DEVICES"] = ""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    with (
        TemporaryDirectory() as folder,
        patch.object(active_model, "Backbone", cache(active_model.Backbone)),
    ):
        main(Path(folder), arguments.kills, arguments.seed, arguments.taught)
