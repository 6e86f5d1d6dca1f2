"""Put the routes together, and serve them on this machine alone."""

import secrets
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles

from polarize.app import (
    board,
    drill,
    exercises,
    hands,
    leaks,
    lessons,
    preflop,
    ranges,
    replay,
    solve,
    start,
    table,
)
from polarize.app.answers import AsciiResponse, stop_the_requests
from polarize.app.guard import Guard
from polarize.app.state import State
from polarize.core.errors import InputError
from polarize.reports.page import WEB
from polarize.spots.arguments import SpotArguments

HOST = "127.0.0.1"
SHARE_FOR_SOLUTIONS = 0.25  # of the memory limit


class Server:
    """The app's local web server.

    It listens from the moment that it is made, so that its address can be given out at once.
    """

    def __init__(self, port: int = 0) -> None:
        try:
            self._socket = socket.create_server((HOST, port))
        except (OSError, OverflowError) as error:
            why = getattr(error, "strerror", None) or "it must be from 0 to 65535"
            problem = f"The port {port} cannot be used: {why.partition(' (')[0]}. Choose another."
            raise InputError(problem) from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        host, token = f"{HOST}:{self._socket.getsockname()[1]}", secrets.token_urlsafe(18)
        self.address = f"http://{host}/{token}/"
        self.state = State(SHARE_FOR_SOLUTIONS * SpotArguments({}).goal().memory)
        guarded = Guard(_routes(self.state), host, token)
        settings = uvicorn.Config(
            guarded,
            lifespan="off",
            ws="none",
            log_level="error",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = _Uvicorn(settings)

    def run(self, when_ready: Callable[[], object] = lambda: None) -> None:
        """Serve until Ctrl-C, or until `stop`."""
        for work in (_warm_up, when_ready):
            threading.Thread(target=work, daemon=True).start()
        try:
            with suppress(KeyboardInterrupt):
                self._uvicorn.run([self._socket])
        finally:
            self.state.close()

    def stop(self) -> None:
        self._uvicorn.should_exit = True


class _Uvicorn(uvicorn.Server):
    """Does not wait for a request that may take many seconds."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        stop_the_requests()
        await super().shutdown(sockets)


def _warm_up() -> None:
    board.warm_up()  # first, since the app opens on that screen
    solve.warm_up()


def _routes(state: State) -> FastAPI:
    app = FastAPI(openapi_url=None, exception_handlers={RequestValidationError: _malformed})
    app.state.held = state
    screens = start, ranges, board, solve, lessons, table, drill, preflop, exercises
    for screen in (*screens, hands, replay, leaks):
        app.include_router(screen.routes, prefix="/api")
    app.get("/")(lambda: FileResponse(WEB / "app" / "index.html"))
    app.mount("/web", _Files(directory=WEB))
    return app


class _Files(StaticFiles):
    """Serves the app's JavaScript and CSS."""

    def file_response(self, full_path: Any, *others: Any, **named: Any) -> Response:
        response = super().file_response(full_path, *others, **named)
        if str(full_path).endswith(".js"):  # Windows may call it plain text, which no browser runs
            response.headers["content-type"] = "text/javascript; charset=utf-8"
        return response


async def _malformed(_: object, error: RequestValidationError) -> JSONResponse:
    first = error.errors()[0]
    where = ".".join(map(str, first["loc"]))
    return AsciiResponse({"error": f"The request is malformed at {where}: {first['msg']}."}, 400)
