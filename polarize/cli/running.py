"""What every command does around its one library call."""

import errno
import json
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import typer

from polarize import files
from polarize.cli.feedback import discard, feedback, say
from polarize.errors import InputError

if TYPE_CHECKING:
    from polarize.reports.blocks import Report
    from polarize.result import Result

Found = TypeVar("Found", bound="Result")

MISTAKES = 1
BAD_INPUT = 2
INTERRUPTED = 130


def run(call: Callable[[], Found], as_json: bool, out: Path | None, open_page: bool) -> Found:
    try:
        with feedback(), files.sparing_inputs():
            if out is not None:
                out = files.locate(out)
                files.check_writable(out)
            result = call()
            if open_page and out is None:
                out = Path(tempfile.mkdtemp(prefix="polarize-"))
            report = _report(result) if out or not as_json else None
            page = _write(result, report, out) if report and out else None
        _print(result, None if as_json else report)
    except InputError as error:
        say(f"Error: {error}")
        raise typer.Exit(BAD_INPUT) from None
    except KeyboardInterrupt:
        say("Stopped.")
        os._exit(INTERRUPTED)  # a normal exit would wait for the kernels that are still running
    if page:
        say(f"Wrote {page} and the files beside it.")
        if open_page and not _open(page):
            say("Warning: no browser was found. Open the report yourself.")
    return result


def _report(result: "Result") -> "Report":
    from polarize.reports.views import report_of

    return report_of(result)


def _print(result: "Result", report: "Report | None") -> None:
    """Print the report, or without one the result as JSON."""
    try:
        if report is None:
            print(json.dumps(result.to_dict(), allow_nan=False))
        else:
            from polarize.reports.terminal import show

            show(report)
        sys.stdout.flush()
    except OSError as error:
        discard(sys.stdout)
        # A reader such as `head` may leave early. Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise InputError(f"Cannot write the output: {error.strerror}.") from None


def _write(result: "Result", report: "Report", folder: Path) -> Path:
    from polarize.reports.folder import PAGE, contents

    files.write_files(folder, contents(result, report))
    return folder / PAGE


def _open(page: Path) -> bool:
    import webbrowser

    return webbrowser.open(page.resolve().as_uri())
