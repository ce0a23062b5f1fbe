"""Use the Linux bundle as a new station would: read-only, with no network and an empty home."""

import os
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import ImageGrab

ROOT = Path(__file__).resolve().parents[1]
BUNDLE = ROOT / "dist" / "inspector"
SCREENSHOT = ROOT / "dist" / "demo.png"
OLD_WORKSPACE = ROOT / "tests" / "workspaces" / "format-1"
PRODUCER = Path(sysconfig.get_path("platlib"), "genicam", "viky.cti")  # It opens no socket.
RARELY_LOADED = ("inspector.station.metrics", "inspector.workspace.plant_link")
PATIENCE_S = 600
DEMO_UNITS = 4


class Computer:
    def __init__(self, command: Path, home: Path) -> None:
        self._command, self.home = command, home
        passed = ("DISPLAY", "XAUTHORITY", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
        self.environment = {name: os.environ[name] for name in passed if name in os.environ}
        self.environment |= {"HOME": str(home), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}

    def start(self, *arguments: object) -> subprocess.Popen[str]:
        print("inspector", *arguments, flush=True)
        command = [str(self._command), *map(str, arguments)]
        return subprocess.Popen(
            command, cwd=self.home, env=self.environment, stdout=subprocess.PIPE, text=True
        )

    def run(self, *arguments: object, says: str = "") -> None:
        process = self.start(*arguments)
        print(output := process.communicate(timeout=PATIENCE_S)[0])
        require(process.returncode == 0 and says in output, "that command went wrong")


def require(condition: object, otherwise: str) -> None:
    if not condition:
        sys.exit(f"The smoke test failed: {otherwise}.")


def shut_in(empty: Path) -> None:
    """Within this process's own namespaces: loopback only, and no Python to fall back on."""
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    subprocess.run(["mount", "--bind", "-o", "ro", BUNDLE, BUNDLE], check=True)
    for libraries in (sysconfig.get_path("platlib"), sysconfig.get_path("stdlib")):
        subprocess.run(["mount", "--bind", empty, libraries], check=True)


def verdicts_in(home: Path) -> list[str]:
    for file in home.glob(".cache/inspector/demo-*/workspace.sqlite"):
        with closing(sqlite3.connect(file)) as database, suppress(sqlite3.OperationalError):
            return [row[0] for row in database.execute("SELECT verdict FROM inspections")]
    return []


def try_demo(computer: Computer, screenshot: Path) -> None:
    deadline = time.monotonic() + PATIENCE_S
    with computer.start("demo") as window:
        while len(verdicts := verdicts_in(computer.home)) < DEMO_UNITS:
            if window.poll() is not None or time.monotonic() > deadline:
                break
            time.sleep(1)
        ImageGrab.grab().save(screenshot)
        window.terminate()
    print(*verdicts, f"See {screenshot}.\n")
    require("PASS" in verdicts and "ERROR" not in verdicts, "the demo did not inspect")
    require(window.returncode == 0, "the window did not close cleanly")


def compiled_loops(home: Path) -> dict[Path, int]:
    return {file: file.stat().st_mtime_ns for file in home.glob(".cache/inspector/**/*.nb?")}


def try_camera(computer: Computer, producer: Path) -> None:
    """On the oldest workspace, which has to be migrated, and which refuses this camera's frames."""
    shutil.copytree(OLD_WORKSPACE, computer.home / "old")
    camera = ("--camera", "genicam:0", "--producer", producer, "--start", "auto")
    computer.run("setup", "-w", "old", *camera, says="viky")
    computer.run("doctor", "-w", "old", says="Qt: starts on xcb")
    computer.run("run", "-w", "old", "--product", "washer", "--units", 1, says="is 400×400")


def try_teaching(computer: Computer) -> None:
    home, compiled = computer.home, compiled_loops(computer.home)
    computer.run("simulate", "面板", "--train", 1, "--test", 1, says="Wrote")
    product = ("-w", "new", "--product", "面板")
    model = ("--kind", "part", "--input-size", 140, "--coreset-size", 200, "--accept")
    computer.run("teach", *product, *model, "面板/train", says="is active")
    require(compiled and compiled.items() <= compiled_loops(home).items(), "Numba's cache failed")
    computer.run("replay", *product, "--out", "out", "面板/test", says="0 ERROR")
    require("面板" in (home / "out/report.html").read_text(encoding="utf-8"), "there is no report")


def main() -> None:
    if sys.argv[1:] != ["--inside"]:
        namespaces = ["unshare", "--map-root-user", "--net", "--mount"]
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24"]
        sys.exit(subprocess.call([*namespaces, *screen, sys.executable, __file__, "--inside"]))
    with TemporaryDirectory() as home, TemporaryDirectory() as empty:
        computer = Computer(BUNDLE / "inspector", Path(home))
        producer = Path(shutil.copy(PRODUCER, home))
        ImageGrab.grab().save(SCREENSHOT)  # Pillow loads what it needs before that is hidden.
        shut_in(Path(empty))
        try_demo(computer, SCREENSHOT)
        try_camera(computer, producer)
        try_teaching(computer)
        for module in RARELY_LOADED:
            computer.run("-P", "-m", module)
    print("The bundle works.")


if __name__ == "__main__":
    main()
