"""The memory through which a frame passes from the child to its parent."""

import mmap
import os
import sys
import tempfile
import uuid

import numpy as np
from numpy.typing import NDArray

_STEP = 1 << 20


class FrameMemory:
    """Room for one frame, which is written only while the parent waits for it.

    The system frees it with its last user, however that ends. multiprocessing's SharedMemory
    would need a tracker process for this.
    """

    def __init__(self, key: str = "") -> None:
        """The parent makes it, and the child joins by its `key`."""
        self.key = key or _create()
        self.descriptors = () if sys.platform == "win32" else (int(self.key),)
        self._mapping: mmap.mmap | None = None

    def write(self, data: memoryview) -> None:
        self._mapped(len(data))[: len(data)] = data

    def read(self, size: int) -> NDArray[np.uint8]:
        """A copy."""
        return np.frombuffer(self._mapped(size), np.uint8, size).copy()

    def close(self) -> None:
        self._unmap()
        descriptors, self.descriptors = self.descriptors, ()
        for descriptor in descriptors:
            os.close(descriptor)

    def _mapped(self, size: int) -> mmap.mmap:
        room = (size // _STEP + 1) * _STEP
        if self._mapping is None or len(self._mapping) != room:
            self._unmap()
            if sys.platform == "win32":
                self._mapping = mmap.mmap(-1, room, tagname=f"{self.key}-{room}")
            else:
                if os.fstat(int(self.key)).st_size < room:
                    os.ftruncate(int(self.key), room)
                self._mapping = mmap.mmap(int(self.key), room)
        return self._mapping

    def _unmap(self) -> None:
        if self._mapping is not None:
            self._mapping.close()
            self._mapping = None


def _create() -> str:
    if sys.platform == "win32":
        return f"inspector-{uuid.uuid4().hex}"
    if hasattr(os, "memfd_create"):
        return str(os.memfd_create("inspector-frame"))
    with tempfile.TemporaryFile() as nameless:
        return str(os.dup(nameless.fileno()))
