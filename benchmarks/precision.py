"""A workspace that was taught in float32, inspecting in float32 and in the fastest precision."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import datasets_from_arguments, in_float32, show_agreement
from inspector import Station
from inspector.devices.folder_camera import FolderCamera
from inspector.station.datasets import Dataset


def scores(workspace: Path, datasets: list[Dataset]) -> list[float]:
    station = Station(workspace)
    print(station.inspection(datasets[0].name).backbone.precision, flush=True)
    results = (station.inspect(one.name, image.path) for one in datasets for image in one.test)
    return [result.score or 0 for result in results]


def main() -> None:
    datasets = datasets_from_arguments(__doc__)
    with TemporaryDirectory() as scratch:
        workspace = Path(scratch, "workspace")
        with in_float32():
            for one in datasets:
                camera = FolderCamera.of_files(one.name, one.train)
                Station(workspace).teach(one.name, camera, kind="part", accept=True, grow=False)
            exact = scores(workspace, datasets)
        show_agreement(list(zip(exact, scores(workspace, datasets), strict=True)))


if __name__ == "__main__":
    main()
