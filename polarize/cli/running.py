"""What every command does around its one library call."""

import errno
import inspect
import json
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import typer

from polarize.cli.feedback import discard, feedback, say, worded
from polarize.cli.options import Output, example, flags_of, grouped
from polarize.core.errors import InputError, quote
from polarize.files import paths, writing
from polarize.files.report_folder import write_report

if TYPE_CHECKING:
    from polarize.core.result import Result
    from polarize.reports.blocks import Report

MISTAKES = 1
BAD_INPUT = 2
MACHINE_FAILED = 3
INTERRUPTED = 130


class Answer(NamedTuple):
    """What a command returns: its result, how to show that, and the exit status."""

    result: "Result"
    view: Callable[[Any], "Report"]
    status: int = 0


Command = Callable[..., Answer]


def command(app: typer.Typer, sample: str, name: str | None = None) -> Callable[[Command], Command]:
    """Make a function a command, with the options that all commands share."""

    def register(answer: Command) -> Command:
        def invoke(**flags: Any) -> None:
            output = Output(*map(flags.pop, Output._fields))
            run(partial(answer, **grouped(answer, flags)), output)

        invoke.__signature__ = inspect.Signature([*flags_of(answer), *flags_of(Output)])  # type: ignore[attr-defined]
        called = name or answer.__name__.replace("_", "-")
        app.command(called, help=answer.__doc__, epilog=example(sample))(invoke)
        return answer

    return register


def run(answer: Callable[[], Answer], output: Output) -> None:
    folder = None if output.out is None else paths.locate(output.out)
    try:
        with feedback():
            if folder:
                writing.check_writable(folder)
            result, view, status = answer()
            if output.open_page and not folder:
                folder = _folder_for_a_browser()
            report = view(result) if folder or not output.as_json else None
            page = _write(result, report, folder) if report and folder else None
        _print(result, None if output.as_json else report)
    except InputError as error:
        say(f"Error: {worded(error)}")
        raise typer.Exit(BAD_INPUT) from None
    except MemoryError:
        say("Error: The machine ran out of memory. Close other programs, or ask for less.")
        raise typer.Exit(MACHINE_FAILED) from None
    except OSError as error:
        say(
            f"Error: {error.strerror or error}"
            + (f": {quote(error.filename)}." if error.filename else ".")
        )
        raise typer.Exit(MACHINE_FAILED) from None
    except KeyboardInterrupt:
        say("Stopped.")
        raise typer.Exit(INTERRUPTED) from None
    if page:
        say(f"Wrote {page} and the files beside it.")
        if output.open_page and not _open(page):
            say("Warning: no browser was found. Open the report yourself.")
    raise typer.Exit(status)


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
            raise OSError(error.errno, f"Cannot write the output: {error.strerror}") from None


def _write(result: "Result", report: "Report", folder: Path) -> Path:
    from polarize.reports.folder import PAGE, contents

    writing.check_writable(folder)  # again, since the call may have made a file of that name
    write_report(folder, contents(result, report))
    return folder / PAGE


def _folder_for_a_browser() -> Path:
    """A snap or flatpak browser can read Downloads, but no temporary or hidden folder."""
    import platformdirs

    home = platformdirs.user_downloads_path() / "polarize"
    writing.check_writable(home)
    home.mkdir(parents=True, exist_ok=True)
    return Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M-"), dir=home))


def _open(page: Path) -> bool:
    import webbrowser

    return webbrowser.open(page.resolve().as_uri())
