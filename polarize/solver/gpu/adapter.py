"""The only code that calls wgpu. It runs as a process of its own, which device.py talks to.

wgpu aborts its process when a device is lost, and drivers print as they please. Here neither can
touch the command or the app.
"""

import os
import pickle
import signal
from collections.abc import Iterable, Sequence
from typing import Any

import wgpu
from wgpu.backends.wgpu_native.extras import set_instance_extras

STORAGE = "STORAGE|COPY_SRC|COPY_DST"
JOB_BYTES = 256
# WebGPU's defaults, which every device offers. Asking no more has wgpu hold the shaders to them.
LIMITS = {
    "max-compute-workgroup-storage-size": 16384,
    "max-compute-invocations-per-workgroup": 256,
    "max-storage-buffers-per-shader-stage": 8,
}

BUFFER_LIMITS = ("max-storage-buffer-binding-size", "max-buffer-size")


class Adapter:
    """A device's buffers and shaders, each under the number that the other process gave it."""

    def __init__(self) -> None:
        self._buffers: dict[int, Any] = {}
        self._pipelines: dict[int, Any] = {}
        self._bound: dict[tuple[int, ...], Any] = {}

    def listed(self) -> list[tuple[str, str]]:
        """Return each adapter's name and kind."""
        set_instance_extras(backends=["Primary"])  # Vulkan, Metal or Direct3D, and no OpenGL
        self._adapters = wgpu.gpu.enumerate_adapters_sync()
        return [(one.info["device"], one.info["adapter_type"]) for one in self._adapters]

    def open(self, place: int) -> int:
        """Start one of those listed, and return the bytes that its device lets one buffer have."""
        self.listed()
        adapter = self._adapters[place]
        for name, needed in LIMITS.items():
            if adapter.limits[name] < needed:
                raise ValueError(f"its {name} is {adapter.limits[name]}, under {needed}")
        wanted = LIMITS | {name: adapter.limits[name] for name in BUFFER_LIMITS}
        self._device = adapter.request_device_sync(required_limits=wanted)
        self._job = self._device.create_buffer(size=JOB_BYTES, usage="UNIFORM|COPY_DST")
        return min(self._device.limits[name] for name in BUFFER_LIMITS)

    def create(self, buffer: int, size: int) -> None:
        self._buffers[buffer] = self._device.create_buffer(size=size, usage=STORAGE)

    def free(self, buffers: Iterable[int]) -> None:
        for buffer in buffers:
            if buffer in self._buffers:
                self._buffers.pop(buffer).destroy()
                self._bound.clear()

    def write(self, pieces: Iterable[tuple[int, int, Any]]) -> None:
        for buffer, start, data in pieces:
            self._device.queue.write_buffer(self._buffers[buffer], start, data)
        self._device.queue.submit([])  # which lets go of the copies that wait

    def read(self, buffer: int, start: int, size: int) -> bytes:
        return bytes(self._device.queue.read_buffer(self._buffers[buffer], start, size))

    def copy(self, pieces: Iterable[tuple[int, int, int, int, int]]) -> None:
        encoder, buffers = self._device.create_command_encoder(), self._buffers
        for source, at, target, to, size in pieces:
            encoder.copy_buffer_to_buffer(buffers[source], at, buffers[target], to, size)
        self._device.queue.submit([encoder.finish()])

    def compile(self, shader: int, code: str) -> None:
        stage = {"module": self._device.create_shader_module(code=code), "entry_point": "main"}
        self._pipelines[shader] = self._device.create_compute_pipeline(layout="auto", compute=stage)

    def run(self, dispatches: Iterable[tuple[int, Sequence[int], bytes, tuple[int, int]]]) -> None:
        """Start these once the earlier ones are done, so that a stop never waits for many."""
        self._device.queue.on_submitted_work_done_sync()
        for shader, buffers, job, workgroups in dispatches:
            self._device.queue.write_buffer(self._job, 0, job)
            encoder = self._device.create_command_encoder()
            computing = encoder.begin_compute_pass()
            computing.set_pipeline(self._pipelines[shader])
            computing.set_bind_group(0, self._group(shader, buffers))
            computing.dispatch_workgroups(*workgroups)
            computing.end()
            self._device.queue.submit([encoder.finish()])

    def _group(self, shader: int, buffers: Sequence[int]) -> Any:
        if (key := (shader, *buffers)) not in self._bound:
            bound = [self._job, *(self._buffers[buffer] for buffer in buffers)]
            self._bound[key] = self._device.create_bind_group(
                layout=self._pipelines[shader].get_bind_group_layout(0),
                entries=[{"binding": k, "resource": {"buffer": b}} for k, b in enumerate(bound)],
            )
        return self._bound[key]


def serve() -> None:
    """Answer each call with its result and any error, until the other process ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # a stopped solve is still to be read
    answers, adapter = os.fdopen(os.dup(1), "wb"), Adapter()
    os.dup2(2, 1)  # so that nothing a driver prints gets among the answers
    calls = os.fdopen(0, "rb")
    while calls.peek(1):
        method, arguments, unused = pickle.load(calls)
        answer: tuple[Any, tuple[bool, str] | None]
        try:
            adapter.free(unused)
            answer = getattr(adapter, method)(*arguments), None
        except Exception as error:  # whatever it is, the other process says it
            answer = None, (isinstance(error, MemoryError), str(error))
        pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()


if __name__ == "__main__":
    serve()
