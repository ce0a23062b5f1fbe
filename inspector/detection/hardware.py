"""Where tensors live, and what differs on a GPU."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from threading import Lock

import torch
from torch import Tensor

from inspector.detection.distances import snap_to_grid, squared_distances, squared_norms
from inspector.domain.errors import InspectorError

_WARM_UPS = 2
_RECORDING = Lock()  # A recording begins by waiting for the whole GPU, which would spoil another


def best_device() -> torch.device:
    """Return the GPU if there is one and it passes `find_cuda_fault`, otherwise the CPU."""
    return torch.device("cuda" if torch.cuda.is_available() and not find_cuda_fault() else "cpu")


@cache
def find_cuda_fault() -> str:
    """Return why the GPU cannot be used, or "" if it gives the CPU's distances on a fixed input.

    `torch.cuda.is_available` is also true for a card that this PyTorch has no kernels for.
    """
    vectors = snap_to_grid(torch.randn(256, 384, generator=torch.Generator().manual_seed(0)))

    def compute_distances(device: str) -> Tensor:
        rows = vectors.to(device)
        return squared_distances(rows, rows, squared_norms(rows)).cpu()

    try:
        if torch.equal(compute_distances("cuda"), compute_distances("cpu")):
            return ""
        fault = "its distances differ from the CPU's"
    except Exception as error:  # Initialisation also raises AssertionError and its own types.
        fault = summarize_error(error)
    logging.getLogger(__name__).warning("The GPU is not used: %s", fault)
    return fault


def summarize_error(error: Exception) -> str:
    """Return the first line of the message. CUDA errors append lines of debugging advice."""
    return str(error).partition("\n")[0] or type(error).__name__


@dataclass(frozen=True)
class ComputePath:
    """One way to run the backbone."""

    device: torch.device
    precision: torch.dtype
    uses_graph: bool = False

    def __str__(self) -> str:
        precision = str(self.precision).removeprefix("torch.")
        return "/".join([self.device.type, precision, *["graph"] * self.uses_graph])


PLAIN_PATH = ComputePath(torch.device("cpu"), torch.float32)


def list_compute_paths(precision: torch.dtype | None = None) -> list[ComputePath]:
    """Return the paths to try, fastest first. `precision` replaces each device's fastest."""
    paths = []
    for device in (best_device(), PLAIN_PATH.device):
        fastest = precision or fastest_dtype(device)
        paths += [
            ComputePath(device, fastest, uses_graph=device.type == "cuda"),
            ComputePath(device, fastest),
            ComputePath(device, torch.float32),
        ]
    return list(dict.fromkeys(paths))


def fastest_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it; emulated, it is far slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu.get_capabilities().get("avx512_bf16", False)
    if native:
        return torch.bfloat16
    return torch.int8 if multiplies_integers(device) else torch.float32


@cache
def multiplies_integers(device: torch.device) -> bool:
    has_avx2 = device.type == "cpu" and torch.cpu.get_capabilities().get("avx2", False)
    return bool(has_avx2) and torch.backends.mkldnn.is_available()


@contextmanager
def within_gpu_memory() -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        raise InspectorError(
            "The GPU ran out of memory: close other programs that use it, or set "
            "CUDA_VISIBLE_DEVICES=-1 to work on the CPU."
        ) from error


class Recorded:
    """A function of one fixed-shape tensor as a CUDA graph, since launching its kernels one by one
    takes several times as long as running them. Threads take turns.
    """

    def __init__(self, function: Callable[[Tensor], Tensor], example: Tensor) -> None:
        self._turn, self._input, self._graph = Lock(), example, torch.cuda.CUDAGraph()
        self._function = function  # The graph reads its tensors but holds no reference to them.
        side = torch.cuda.Stream()
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):
            for _ in range(_WARM_UPS):
                function(example)
        # The line may be using the GPU on another thread meanwhile.
        recording = torch.cuda.graph(self._graph, stream=side, capture_error_mode="thread_local")
        with _RECORDING, recording:
            self._output = function(example)

    def __call__(self, given: Tensor) -> Tensor:
        with self._turn:
            self._input.copy_(given)
            self._graph.replay()
            return self._output.clone()
