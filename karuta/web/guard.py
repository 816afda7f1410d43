"""Who may ask for what. Every request passes through here before it reaches a route."""

import html
import secrets
from dataclasses import dataclass

from fastapi import Request
from fastapi.responses import HTMLResponse, PlainTextResponse, Response
from starlette import types
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send

from karuta.languages import accepted_language, translate
from referee.messages import Message

LOOPBACK = ("127.0.0.1", "localhost", "[::1]", "::1")
MAX_BYTES = 2**18  # a hundred times the longest form
MAX_FILE_BYTES = 2**25  # one piece of an upload
FILE_TYPE = "application/octet-stream"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Sharing:
    addresses: tuple[str, ...]  # this computer's, the likeliest first
    port: int
    key: str

    @property
    def links(self) -> list[str]:
        return [f"http://{address}:{self.port}/?key={self.key}" for address in self.addresses]

    @property
    def cookie(self) -> str:
        """Browsers share cookies between the ports of one host."""
        return f"karuta-{self.port}"

    def opens(self, key: str | None) -> bool:
        return secrets.compare_digest((key or "").encode(errors="replace"), self.key.encode())


def is_local(request: Request) -> bool:
    """Whether it comes from this computer, and not through the shared link."""
    return request.client is not None and request.client.host in LOOPBACK and _host(request) in LOOPBACK


def _host(request: Request) -> str:
    host = request.headers.get("host", "").lower()
    name, colon, port = host.rpartition(":")
    return name if colon and port.isdigit() else host


class Guard:
    def __init__(self, app: ASGIApp, sharing: Sharing | None) -> None:
        self._app, self._sharing = app, sharing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request, sharing = Request(scope), self._sharing
        invited = sharing is not None and sharing.opens(request.query_params.get("key"))

        async def send_with_headers(message: types.Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                if sharing and invited:
                    headers.append("Set-Cookie", f"{sharing.cookie}={sharing.key};Path=/;HttpOnly;SameSite=Strict")
            await send(message)

        answer = self._app
        if refusal := self._stranger(request, invited) or _oversized(request):
            answer = _refusal(request, *refusal)
        await answer(scope, receive, send_with_headers)

    def _stranger(self, request: Request, invited: bool) -> tuple[int, str] | None:
        sharing, headers = self._sharing, request.headers
        # Another site can point a name of its own at this computer, and would then count as the same site.
        if _host(request) not in (*LOOPBACK, *(sharing.addresses if sharing else ())):
            return 403, Message("This page is not served under that name. Open the address that karuta printed.")
        own = f"http://{headers['host']}"
        foreign = headers.get("origin", own) != own or headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign and not (invited and request.method == "GET"):
            return 403, Message("Another site may not use this page. Type its address into the browser yourself.")
        if is_local(request) or invited or (sharing and sharing.opens(request.cookies.get(sharing.cookie))):
            return None
        if sharing and (sharing.cookie in request.cookies or "key" in request.query_params):
            return 403, Message("karuta was started again, and has a new link. Scan the QR code on the computer again.")
        return 403, Message("This page is private. Start karuta with --share, and scan the QR code that it shows.")


def _refusal(request: Request, status: int, why: str) -> Response:
    language = accepted_language(request.headers.get("accept-language"))
    text = translate(why, language)
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(text, status)
    # A phone would show plain text too small to read.
    page = '<!doctype html><html lang="{}"><meta name="viewport" content="width=device-width"><h2>{}</h2>'
    return HTMLResponse(page.format(language, html.escape(text)), status)


def _oversized(request: Request) -> tuple[int, str] | None:
    """The server reads no more of a body than its stated length."""
    length = request.headers.get("content-length", "0")
    if "transfer-encoding" in request.headers or not length.isdecimal():
        return 411, Message("A request must state its length.")
    is_piece = request.headers.get("content-type") == FILE_TYPE and request.url.path.startswith("/api/uploads/")
    limit = MAX_FILE_BYTES if is_piece else MAX_BYTES
    if int(length) > limit:
        return 413, Message("That is over the limit of {limit} KB. Send something smaller.", limit=limit // 1024)
    return None
