"""File to verdict through Python, the command and the window, at two frame sizes.

Uses the first set named, as it is and enlarged to 20 megapixels. Needs a screen, or `xvfb-run`.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from benchmarks.common import datasets_from_arguments, seconds
from benchmarks.driving import opened, run_until
from inspector import Station
from inspector.devices.folder_camera import FolderCamera
from inspector.domain.rig import Rig
from inspector.imaging.decoding import read_image, write_image

IMAGES = 40
LARGE = (5472, 3648)


def through_window(station: Station, folder: Path, pattern: str | None = None) -> float:
    """Until the last unit's images are kept."""
    with opened(station) as desk:
        desk.session.line.use(Rig(rate=1000), FolderCamera.open(folder, pattern))
        (product,), line = station.products, desk.session.line

        def run() -> None:
            desk.page("line").start(product)
            run_until(lambda: line.is_running)
            run_until(lambda: not line.is_busy)

        return seconds(run)


def measure(scratch: Path, sources: list[Path], size: tuple[int, int] | None) -> None:
    for number, path in enumerate(sources):
        frame = read_image(path, path.name)[0]
        frame = cv2.resize(frame, size) if size else frame
        write_image(scratch / ("good" if number < IMAGES else "line") / f"{number}.jpg", frame)
    station, line = Station(scratch / "workspace"), scratch / "line"
    teaching = seconds(lambda: station.teach("part", scratch / "good", kind="part"))
    command = [sys.executable, "-m", "inspector", "replay", "-w", str(scratch / "workspace")]
    command += ["--product", "part", "--out", str(scratch / "out"), str(line)]
    times = {
        "Station.inspect": seconds(lambda: [station.inspect("part", f) for f in line.iterdir()]),
        "Station.replay": seconds(lambda: station.replay("part", line, scratch / "out")),
        "inspector replay": seconds(
            lambda: subprocess.run(command, check=True, capture_output=True)
        ),
        "window": through_window(station, line),
    }
    print(f"{frame.shape[1]}×{frame.shape[0]}: teaching {IMAGES} images takes {teaching:.0f} s")
    for name, taken in times.items():
        ratio = taken / times["Station.inspect"]
        print(f"  {name:17} {taken / IMAGES * 1000:4.0f} ms an image, {ratio:.2f}×")


def main() -> None:
    sources = datasets_from_arguments(__doc__)[0].train[: 2 * IMAGES]
    for size in (None, LARGE):
        with TemporaryDirectory() as scratch:
            measure(Path(scratch), sources, size)


if __name__ == "__main__":
    main()
