"""All that touches the insides of numba and llvmlite: compiling, its cache, threads, lanes."""

import os
import re

from polarize.core.errors import InputError, quote

# numba cannot even be imported with this.
if re.fullmatch(r"\s*(-\d+|\+?0+)\s*", _threads := os.environ.get("NUMBA_NUM_THREADS", "")):
    raise InputError(f"NUMBA_NUM_THREADS is {quote(_threads)}. Set it to 1 or more, or unset it.")
