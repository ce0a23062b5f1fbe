"""Run by bundle.py, which prepares the work folder.

Only the libraries are analysed, and Inspector is added as files. The analysis takes minutes, and so
holds until a library changes or is added. Alembic and Numba need the files in any case.
"""

import json
import sys
import sysconfig
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, copy_metadata

work = Path(workpath).parent
plan = json.loads((work / "plan.json").read_text(encoding="utf-8"))

IMPORTED_BY_NAME = [
    "PySide6.QtOpenGL",
    "PySide6.QtOpenGLWidgets",
    "serial.urlhandler.protocol_rfc2217",
    "serial.urlhandler.protocol_socket",
]
# PyInstaller would add __main__ itself, and then take the list for a changed one.
LEFT_OUT = [
    "__main__",
    "hypothesis",
    "inspector",
    "mypy",
    "pytest",
    "readline",
    "tkinter",
    "triton",
]

# A new import of what the last analysis came across anyway is no reason for another.
record = work / "analysed.json"
asked, found = json.loads(record.read_text(encoding="utf-8")) if record.exists() else ([], [])
if not {*asked, *found, *sys.builtin_module_names} >= set(plan["imports"]):
    asked = plan["imports"]

libraries = Analysis(
    [str(work / "launcher.py")],
    hiddenimports=[*asked, *IMPORTED_BY_NAME],
    binaries=[
        *collect_dynamic_libs("genicam"),
        *collect_dynamic_libs("torchvision", search_patterns=["*.so", "*.pyd", "*.dll"]),
    ],
    excludes=LEFT_OUT,
)
record.write_text(json.dumps([asked, [name for name, *_ in libraries.pure]]), encoding="utf-8")

# cuDNN and NVRTC load parts of themselves by name, from the folder that they were found in.
installed = Path(sysconfig.get_path("platlib"))
cuda = [
    (str(f.relative_to(installed)), str(f), "BINARY") for f in installed.glob("nvidia/*/lib/*.so*")
]


def without_cuda_links(entries):
    return [e for e in entries if not (e[2] == "SYMLINK" and e[1].startswith("nvidia"))]


def with_pythons_own(binaries):
    """A Python that brings its own OpenSSL cannot use the system's older one, which Qt asks for."""
    own = Path(sysconfig.get_config_var("LIBDIR"))
    return [
        (name, str(own / name) if (own / name).is_file() else source, kind)
        for name, source, kind in binaries
    ]


def tree(folder, target):
    files = filter(Path.is_file, Path(folder).rglob("*"))
    return [(str(target / file.relative_to(folder)), str(file), "DATA") for file in files]


# For the libraries' licences, and for those that look each other's versions up.
metadata = {found for name in plan["requirements"] for found in copy_metadata(name, recursive=True)}
kept = [(source, Path(name)) for source, name in metadata if name.split("-")[0] not in LEFT_OUT]

options = [
    ("X utf8", None, "OPTION"),
    # Numba trusts its cache for as long as the executable is the same. The bootloader ignores an
    # unknown option, whereas a second "X" one crashes it (PyInstaller 6.22).
    (f"source={plan['source']}", None, "OPTION"),
]
modules = PYZ(libraries.pure)
executables = [
    EXE(
        modules,
        libraries.scripts,
        options,
        name=name,
        console=console,
        exclude_binaries=True,
        icon=str(work / "inspector.ico"),
    )
    for name, console in {"inspector": True, "inspector-window": False}.items()
]
COLLECT(
    *executables,
    without_cuda_links([*with_pythons_own(libraries.binaries), *libraries.datas]),
    cuda,
    tree(work / "installed" / "inspector", Path("inspector")),
    *(tree(*folder) for folder in kept),
    name="inspector",
)
