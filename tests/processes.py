"""Python in a process of its own, which Ctrl-C reaches."""

import os
import signal
import subprocess
import sys


def spawn(*arguments, **environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell ignores Ctrl-C in what it runs in the background, and a child would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen([sys.executable, *arguments], env=os.environ | environment, **pipes)
    finally:
        signal.signal(signal.SIGINT, before)
