"""Let in only the page that this run has served."""

import secrets

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from polarize.core.limits import MAX_BYTES, MAX_UNPACKED

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    ),
    (b"referrer-policy", b"same-origin"),  # the address holds the token
    (b"x-content-type-options", b"nosniff"),
]
_LARGE = ("/api/histories", "/api/solutions")  # these are written to disk as they come


class Guard:
    """Refuses any request that is not from this run's own page.

    The token is the first part of every path, so that all the page's own links carry it.
    """

    def __init__(self, app: ASGIApp, host: str, token: str) -> None:
        self._app, self._host, self._start = app, host, f"/{token}/"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A browser asks for the icon at each change of address, and so at each stroke.
        caching = (
            b"cache-control",
            b"max-age=86400" if scope["path"].endswith(".svg") else b"no-store",
        )

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS, caching]
            await send(message)

        answer = self._refusal(scope) or self._app
        await answer({**scope, "root_path": self._start[:-1]}, receive, with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers, path, origin = Headers(scope=scope), scope["path"], f"http://{self._host}"
        has_token = secrets.compare_digest(path[: len(self._start)].encode(), self._start.encode())
        if not has_token or (headers.get("host"), headers.get("origin", origin)) != (
            self._host,
            origin,
        ):
            return PlainTextResponse("Use the whole address that `polarize app` printed.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("A request must say how long it is.", 411)
        most = MAX_UNPACKED if path.endswith(_LARGE) else MAX_BYTES
        if int(headers.get("content-length", 0)) > most:
            return PlainTextResponse(f"That is over the limit of {most // 2**20:,} MiB.", 413)
        return None
