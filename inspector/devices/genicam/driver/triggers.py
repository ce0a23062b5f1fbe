"""What starts an exposure. All of it is set each time: a camera keeps what others left."""

from inspector.devices.genicam.driver.faults import RefusalError
from inspector.devices.genicam.driver.nodes import Nodes

_FRAME_SELECTORS = ("FrameStart", "ExposureStart")


def run_freely(nodes: Nodes) -> None:
    """Any trigger that is left on, such as a burst's, would hold the frames back."""
    if nodes.has("AcquisitionMode"):
        nodes.choose("AcquisitionMode", "Continuous")
    for selector in nodes.choices("TriggerSelector"):
        nodes.choose("TriggerSelector", selector)
        nodes.prefer("TriggerMode", "Off")
    nodes.prefer("TriggerMode", "Off")


def await_software(nodes: Nodes) -> bool:
    """False, and free-running, if the camera has no software trigger."""
    if not _select_frame_trigger(nodes) or "Software" not in nodes.choices("TriggerSource"):
        return False
    _switch_on(nodes, "Software")
    return True


def await_line(nodes: Nodes, line: str) -> None:
    if not _select_frame_trigger(nodes):
        raise RefusalError("has no hardware trigger")
    _switch_on(nodes, line)


def _select_frame_trigger(nodes: Nodes) -> bool:
    run_freely(nodes)
    if selectors := nodes.choices("TriggerSelector"):
        usable = [selector for selector in _FRAME_SELECTORS if selector in selectors]
        if not usable:
            return False
        nodes.choose("TriggerSelector", usable[0])
    return "On" in nodes.choices("TriggerMode")


def _switch_on(nodes: Nodes, source: str) -> None:
    nodes.choose("TriggerSource", source)
    nodes.choose("TriggerMode", "On")
