"""What the bundle's two executables run."""

import logging
import os
import runpy
import sys
from pathlib import Path

from platformdirs import user_cache_path

# Or Numba would try the install folder, which on Windows hangs it if that is read-only. Its cache
# holds for one executable only.
numba_cache = user_cache_path("inspector") / "numba" / Path(sys.executable).stem
os.environ.setdefault("NUMBA_CACHE_DIR", str(numba_cache))

# It would warn at every start that Triton, which nothing here uses, was left out.
logging.getLogger("torch.utils.flop_counter").disabled = True

for stream in ("stdout", "stderr"):
    if getattr(sys, stream) is None:  # In a windowed executable
        setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115

module = "inspector"
match sys.argv[1:]:
    case ["-P", "-m", module, *arguments]:  # How the station starts its child processes
        sys.argv[1:] = arguments
    case [] if Path(sys.executable).stem == "inspector-window":
        sys.argv.append("gui")
runpy.run_module(module, run_name="__main__")
