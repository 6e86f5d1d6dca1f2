"""Exact hold'em range equity, polarizability, and where EV comes from.

`__init__.pyi` names the public library. Each name loads on first use, which keeps
`import polarize` and `polarize --help` quick.
"""

import lazy_loader

__version__ = "0.4.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
