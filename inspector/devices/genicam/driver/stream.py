"""The acquisition: starting and stopping it, and its buffers in order."""

import time
from collections import deque
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from genicam import gentl
from harvesters.core import Callback, ImageAcquirer

from inspector.devices.genicam.driver.buffers import copy_out, fact
from inspector.devices.genicam.driver.faults import RefusalError
from inspector.devices.genicam.driver.nodes import DRIVER_ERRORS, Nodes
from inspector.devices.genicam.frame_ids import lost_between
from inspector.devices.genicam.frame_memory import FrameMemory
from inspector.devices.genicam.messages import PACKET_HINT

_FETCH_S = 0.001  # Zero would wait for ever
_FEW_BUFFERS, _MANY_BUFFERS, _QUEUE_BYTES = 6, 64, 512 << 20


class _Tally(Callback):  # type: ignore[misc]
    count = 0

    def emit(self, context: object = None) -> None:
        self.count += 1


class Stream:
    """No buffer leaves it: each is copied and handed back to the producer in one step."""

    def __init__(self, acquirer: ImageAcquirer, nodes: Nodes, memory: FrameMemory) -> None:
        if len(acquirer.data_streams) != 1:
            raise RefusalError(f"has {len(acquirer.data_streams)} data streams instead of one")
        self._acquirer, self._nodes, self._memory = acquirer, nodes, memory
        self._stream = acquirer.data_streams[0]
        self._skips_zero = acquirer.device.tl_type == "GEV"
        self.incomplete = _Tally()  # Since the last whole frame
        acquirer.add_callback(ImageAcquirer.Events.INCOMPLETE_BUFFER, self.incomplete)
        # For each trigger its buffer, or the text of why there is none.
        self._arrived: deque[Any] = deque()
        self._last_id: int | None = None
        self._underruns: int | None = None
        self._quiet_at = 0.0

    def start(self, newest_only: bool = False, long_queue: bool = False) -> None:
        with suppress(RefusalError):  # Few producers offer a choice, and `newest` copes without
            handling = "NewestOnly" if newest_only else "OldestFirst"
            Nodes(self._stream.node_map).prefer("StreamBufferHandlingMode", handling)
        affordable = _QUEUE_BYTES // (self._nodes.read("PayloadSize") or 1) if long_queue else 0
        fewest = max(_FEW_BUFFERS, self._acquirer.min_num_buffers)
        self._acquirer.num_buffers = max(fewest, min(affordable, _MANY_BUFFERS))
        time.sleep(max(self._quiet_at - time.monotonic(), 0))
        self._last_id, self.incomplete.count = None, 0
        self._acquirer.start()
        self._underruns = fact(self._stream, "num_underrun")

    def stop(self, exposure_us: float | None) -> None:
        if self._acquirer.is_acquiring():
            self._arrived.clear()
            with suppress(*DRIVER_ERRORS):
                if self._nodes.has("AcquisitionAbort"):
                    self._nodes.execute("AcquisitionAbort")
            self._acquirer.stop()
            self._wait_out(exposure_us)

    def unlock(self, exposure_us: float | None) -> None:
        """A camera whose last owner was killed may still be acquiring, its features locked."""
        with suppress(*DRIVER_ERRORS):
            self._nodes.execute("AcquisitionStop")
        with suppress(RefusalError):
            if self._nodes.read("TLParamsLocked"):
                self._nodes.write("TLParamsLocked", 0)
        self._wait_out(exposure_us)

    def kill(self) -> None:
        """After a stop that failed half way, the producer's threads still fill the buffers."""
        self._stream.stop_acquisition(gentl.ACQ_STOP_FLAGS_LIST.ACQ_STOP_FLAGS_KILL)

    def has_overflowed(self) -> bool:
        """Not every producer's ids show the frames for which it had no buffer."""
        filled = (fact(self._stream, "num_awaiting_delivery") or 0) + bool(self._arrived)
        is_full: bool = filled >= self._acquirer.num_buffers
        return is_full or fact(self._stream, "num_underrun") != self._underruns

    def has_arrival(self) -> bool:
        if not self._arrived:
            self._collect()
        return bool(self._arrived)

    def oldest(self) -> dict[str, Any]:
        """One answer for each trigger, so that a bad frame does not shift those after it."""
        if not self.has_arrival():
            return {}
        arrival = self._arrived.popleft()
        if isinstance(arrival, str):
            return {"missing": arrival}
        try:
            return self._deliver(arrival)
        except RefusalError as refusal:
            return {"missing": str(refusal)}

    def newest(self) -> dict[str, Any]:
        room, taken, newest = self._acquirer.num_buffers, 0, None
        while taken <= room and (arrival := self._fetch()) is not None:
            self._hand_back(newest)
            newest, taken = None if isinstance(arrival, str) else arrival, taken + 1
            if self._is_drained():
                break
        # A queue that filled up during a pause holds only stale frames. One beyond it is new.
        if newest is None or room - 1 <= taken <= room:
            self._hand_back(newest)
            return {}
        self.incomplete.count = 0
        return self._deliver(newest)

    def _wait_out(self, exposure_us: float | None) -> None:
        """An exposure that has begun may run on, and must be over before the next start."""
        self._quiet_at = time.monotonic() + (exposure_us or 0) / 1e6

    def _collect(self) -> None:
        if (arrival := self._fetch()) is None:
            return
        if not isinstance(arrival, str):
            frame_id = fact(arrival, "frame_id")
            lost = lost_between(self._last_id, frame_id, self._skips_zero) - self.incomplete.count
            self._arrived += [f"lost a frame on the way: {PACKET_HINT}"] * min(lost, _MANY_BUFFERS)
            self._last_id, self.incomplete.count = frame_id, 0
        self._arrived.append(arrival)

    def _fetch(self) -> Any:
        """A buffer, a text for one that was incomplete, or None."""
        before = self.incomplete.count
        # Twice: on a busy computer the time can be up before harvesters has looked at all.
        for _ in range(2):
            if (buffer := self._acquirer.try_fetch(timeout=_FETCH_S, is_raw=True)) is not None:
                return buffer
            if self.incomplete.count > before:
                return f"sent an incomplete frame: {PACKET_HINT}"
            if self._is_drained():
                break
        return None

    def _is_drained(self) -> bool:
        """Spares a fetch that finds nothing, which takes a whole 16 ms clock tick on Windows."""
        return bool(fact(self._stream, "num_awaiting_delivery") == 0)

    def _deliver(self, buffer: Any) -> dict[str, Any]:
        try:
            return {"frame": asdict(copy_out(buffer, self._nodes, self._memory))}
        finally:
            self._hand_back(buffer)

    def _hand_back(self, buffer: Any) -> None:
        if buffer is not None:
            self._stream.queue_buffer(buffer)
