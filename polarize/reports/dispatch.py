"""Find the view that says what to show of a result."""

import pkgutil
from functools import singledispatch
from importlib import import_module

from polarize.core.result import Result
from polarize.reports.blocks import Report


@singledispatch
def view(result: Result) -> Report:
    raise TypeError(f"No view is registered for {type(result)}.")


def report_of(result: Result) -> Report:
    """Return any result's report. A view registers itself when its room's `view` is imported."""
    kinds = (kind.__module__.split(".") for kind in type(result).__mro__)
    room = next(name[1] for name in kinds if name[0] == "polarize")
    views = import_module(f"polarize.{room}.view")
    for module in pkgutil.iter_modules(views.__path__, f"{views.__name__}."):
        import_module(module.name)
    return view(result)
