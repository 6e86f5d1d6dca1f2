"""Long work reports how far it is. The library stays silent unless someone listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Listener = Callable[[str, float | None], None]

_listeners: list[Listener] = []


def report(task: str, done: float | None) -> None:
    """Tell listeners which share of a task is done. None is a notice without a measure."""
    for listener in _listeners:
        listener(task, done)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)
