"""Which of a machine's adapters to solve on."""

import os
import threading
from typing import NamedTuple

from polarize.core import job
from polarize.core.errors import quote, warn
from polarize.solver.gpu.device import Device, Refusal, device_error

KINDS = ("DiscreteGPU", "IntegratedGPU", "VirtualGPU", "Unknown", "CPU")  # the best first
SOFTWARE = "CPU"

_opening = threading.Lock()
_open_devices: dict[tuple[int, str, bool], Device] = {}


class Offered(NamedTuple):
    """One of the adapters that wgpu lists."""

    place: int
    name: str
    kind: str

    def __str__(self) -> str:
        return f"gpu:{self.place + 1} ({self.name})"

    def is_called(self, wanted: str) -> bool:
        is_a_number = wanted.isdecimal() and len(wanted) < 3  # and not a model, such as 4090
        return int(wanted) == self.place + 1 if is_a_number else wanted in self.name.lower()


def the_device(wanted: str = "") -> Device:
    """Return this process's device of that name or number, or else its best one that starts.

    It is opened on first use, and again after a loss.
    """
    takes_software = os.environ.get("POLARIZE_GPU", "").strip().lower() == "software"
    key = os.getpid(), wanted.lower(), takes_software
    with _opening:
        if key not in _open_devices or not _open_devices[key].is_open:
            _open_devices[key] = _first_that_starts(wanted.lower(), takes_software)
        return _open_devices[key]


def _first_that_starts(wanted: str, takes_software: bool) -> Device:
    offered, refusals = _offered(), []
    fitting = [one for one in offered if one.is_called(wanted)]
    if not fitting:
        known = f"This machine has {', '.join(map(str, offered))}."
        raise device_error(f"No graphics card is called {quote(wanted)}. {known}")
    for one in sorted(fitting, key=lambda one: KINDS.index(one.kind)):
        if one.kind == SOFTWARE and not (wanted or takes_software):
            refusals.append(f"{one} is software, and far slower than the processor itself")
            continue
        device = Device()  # a process for each, since a driver that fails may end its own
        try:
            device.open(one.place, one.name)
        except Refusal as why:
            refusals.append(f"{one} does not start: {why}")
            continue
        for refusal in refusals:
            warn(f"{refusal}.")
        others = [other for other in offered if other is not one and other.kind != SOFTWARE]
        choice = f" There is also {', '.join(map(str, others))}." if others else ""
        job.report(f"The graphics card is {one.name}.{choice}", None)
        return device
    raise device_error(f"No graphics card can be used: {'; '.join(refusals)}.")


def _offered() -> list[Offered]:
    asking = Device()
    try:
        listed = asking.listed()
    except Refusal as why:
        raise device_error(f"No graphics card starts: {why}.") from None
    finally:
        asking.close()
    if not listed:
        raise device_error("No graphics card was found. Check that its driver is installed.")
    return [
        Offered(place, name, kind if kind in KINDS else "Unknown")
        for place, (name, kind) in enumerate(listed)
    ]
