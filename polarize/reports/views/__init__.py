"""What to say about each kind of result.

A command imports only its own view, since each brings its result's kernels with it.
"""

import pkgutil
from functools import singledispatch
from importlib import import_module

from polarize.core.result import Result
from polarize.reports.blocks import Report


@singledispatch
def view(result: Result) -> Report:
    raise TypeError(f"No view is registered for {type(result)}.")


def report_of(result: Result) -> Report:
    """Find the view for any result."""
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        import_module(module.name)
    return view(result)
