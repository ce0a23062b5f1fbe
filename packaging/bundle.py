"""Build dist/inspector, which needs neither Python nor a network, and on Windows its installer."""

import argparse
import ast
import compileall
import filecmp
import hashlib
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path
from py_compile import PycInvalidationMode

from PIL import Image
from PySide6.QtGui import QImageReader

from inspector.detection.weights import locate_weights
from inspector.domain.preset import Preset

HERE = Path(__file__).resolve().parent
WORK = HERE.parent / "build" / "bundle"
BUNDLE = HERE.parent / "dist" / "inspector"
PACKAGE = WORK / "installed" / "inspector"
ICON = PACKAGE / "resources" / "icon.svg"


def python(module: str, *arguments: object) -> None:
    subprocess.run([sys.executable, "-m", module, *map(str, arguments)], check=True)


def install(source: str) -> Distribution:
    shutil.rmtree(PACKAGE.parent, ignore_errors=True)
    options = ("--quiet", "--no-deps", "--no-build-isolation", "--no-compile")
    python("pip", "install", *options, "--target", PACKAGE.parent, source)
    return next(iter(distributions(path=[str(PACKAGE.parent)])))


def imported_names(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from filter(is_file, (f"{node.module}.{alias.name}" for alias in node.names))


def is_file(name: str) -> bool:
    """Whether a dotted name is a module rather than something in one. Nothing is imported."""
    folders = sys.path
    for part in name.split("."):
        if not (found := PathFinder.find_spec(part, folders)):
            return False
        folders = list(found.submodule_search_locations or ())
    return True


def write_plan(installed: Distribution) -> None:
    sources = [file.read_bytes() for file in sorted(PACKAGE.rglob("*.py"))]
    imports = {name for source in sources for name in imported_names(source)}
    needed = [line for line in installed.requires or () if "extra ==" not in line]
    plan = {
        "imports": sorted(name for name in imports if name.split(".")[0] != "inspector"),
        "requirements": [re.split(r"[^\w.-]", line)[0] for line in needed],
        "source": hashlib.sha256(b"".join(sources)).hexdigest(),
    }
    (WORK / "plan.json").write_text(json.dumps(plan), encoding="utf-8")


def copy_launcher() -> None:
    """Unless it is the same, since a new date would start the analysis again."""
    ours, copy = HERE / "launcher.py", WORK / "launcher.py"
    if not (copy.exists() and filecmp.cmp(ours, copy, shallow=False)):
        shutil.copyfile(ours, copy)


def add_weights() -> None:
    weights = locate_weights(Preset())
    target = PACKAGE / "resources" / "weights" / weights.place
    target.parent.mkdir(parents=True)
    shutil.copyfile(weights.path, target)


def draw_icon() -> None:
    reader = QImageReader(str(ICON))
    reader.setScaledSize(reader.size() * (256 / reader.size().width()))
    reader.read().save(str(WORK / "inspector.png"))
    with Image.open(WORK / "inspector.png") as picture:
        picture.save(WORK / "inspector.ico")


def add_notice() -> None:
    # This library comes with the weights' licence in its unfilled form.
    apache = distribution("huggingface-hub").read_text("licenses/LICENSE")
    notice = (HERE / "NOTICE.txt").read_text(encoding="utf-8")
    (BUNDLE / "NOTICE.txt").write_text(f"{notice}\n{apache}", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    head = f"git+{HERE.parent.as_uri()}"
    parser.add_argument("source", nargs="?", default=head, help="for pip; else the last commit")
    installed = install(parser.parse_args().source)
    write_plan(installed)
    copy_launcher()
    add_weights()
    draw_icon()
    folders = ("--workpath", WORK, "--distpath", BUNDLE.parent)
    python("PyInstaller", "--noconfirm", *folders, HERE / "inspector.spec")
    # By content, since an installer changes dates and nothing can be cached in a read-only folder.
    by_content = PycInvalidationMode.CHECKED_HASH
    compileall.compile_dir(BUNDLE / "_internal/inspector", quiet=1, invalidation_mode=by_content)
    add_notice()
    if sys.platform == "win32":
        subprocess.run(
            ["iscc", f"/DVersion={installed.version}", HERE / "inspector.iss"], check=True
        )
    else:
        shutil.copyfile(ICON, BUNDLE / "inspector.svg")
        shutil.copy(HERE / "inspector.desktop", BUNDLE)


if __name__ == "__main__":
    main()
