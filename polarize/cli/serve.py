"""`polarize app`."""

import signal
import webbrowser
from typing import Annotated

import typer

from polarize.cli.feedback import feedback, say, worded
from polarize.cli.options import argument, example, option
from polarize.cli.running import BAD_INPUT
from polarize.core.errors import InputError

app = typer.Typer()


@app.command("app", epilog=example("app"))
def serve(
    file: Annotated[
        str | None, argument("[FILE]", "A solution, an exercise or hand histories to start with.")
    ] = None,
    port: Annotated[int, option("N", "The port, or 0 for any that is free.")] = 0,
    show: Annotated[bool, typer.Option("--open/--no-open", help="Show it in a browser.")] = True,
) -> None:
    """Point and click: boards, solves, played hands and homework."""
    from polarize.app.server import Server
    from polarize.app.start import open_with

    try:
        with feedback():
            server = Server(port)
            if file is not None:
                open_with(file, server.state)
    except InputError as error:
        say(f"Error: {worded(error)}")
        raise typer.Exit(BAD_INPUT) from None
    _end_as_at_ctrl_c()
    print(server.address, flush=True)
    say("polarize is running at that address. Ctrl-C stops it.")
    server.run(lambda: show and webbrowser.open(server.address))


def _end_as_at_ctrl_c() -> None:
    """A kill or a closed terminal must not leave uploaded files behind."""
    for ending in signal.Signals:
        if ending.name in ("SIGTERM", "SIGHUP") and signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, signal.default_int_handler)
