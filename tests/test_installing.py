import io
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from inspector.domain.recipe import Recipe
from inspector.domain.shots import Shot, Unit
from inspector.station.captures import Captures
from tests.pictures import part

ROOT = Path(__file__).parents[1]
INSTALLED_AS = {"inspector": "inspector", "resources": "inspector/resources"}


def test_the_wheel_holds_every_module_and_resource(tmp_path):
    expected = set()
    for source, target in INSTALLED_AS.items():
        copy = shutil.copytree(
            ROOT / source, tmp_path / source, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
        files = filter(Path.is_file, copy.rglob("*"))
        expected |= {(target / file.relative_to(copy)).as_posix() for file in files}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=tmp_path, check=True)
    with ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_the_packaging_folder_does_not_hide_the_library_of_that_name():
    assert str(ROOT) in sys.path
    assert Path(find_spec("packaging.version").origin).parent != ROOT / "packaging"


def test_a_name_outside_the_code_page_is_printed_escaped(run, workspace, monkeypatch):
    monkeypatch.setattr(sys, "stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert run("simulate", workspace / "panels", "--train", 1, "--test", 0)[0] == 0
    assert rb"\u5de5\u4f4d #1" in pipe.buffer.getvalue()


def test_windows_gets_no_file_with_the_name_of_a_device(station, monkeypatch):
    captures = Captures.begin(station.workspace, Recipe(name="panel"), good=True)
    shots = tuple(Shot(level, part("washer", 0), level) for level in ("aux", "auxiliary"))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        captures.keep(Unit("nul", shots, grouped=True))
    assert {path.name for path in captures.folder.rglob("*.png")} == {"aux_.png", "auxiliary.png"}
