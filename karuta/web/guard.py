"""Who may ask for what. Every request passes through here before it reaches a route."""

import html
from dataclasses import dataclass, field

from fastapi import Request
from fastapi.responses import HTMLResponse, PlainTextResponse, Response
from starlette import types
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send

from karuta.languages import accepted_language, translate
from karuta.web.links import HELD, Link, Links, fits
from referee.messages import Message

LOOPBACK = ("127.0.0.1", "localhost", "[::1]", "::1")
MAX_BYTES = 2**18  # a hundred times the longest form
MAX_FILE_BYTES = 2**25  # one piece of an upload
FILE_TYPE = "application/octet-stream"
FILE_ROUTES = ("/api/uploads/", "/api/import/")
MOST_HELD = 40  # links on one phone
HELD_S = 400 * 24 * 3600  # the longest that a browser keeps a cookie
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@dataclass
class Sharing:
    addresses: tuple[str, ...]  # this computer's, the likeliest first. None while phones are not let in
    port: int
    key: str  # of the shared link, which is for everything that is not only for the computer itself
    scoped: Links = field(default_factory=Links)

    @property
    def links(self) -> list[str]:
        return [f"http://{address}:{self.port}/?key={self.key}" for address in self.addresses]

    def urls(self, link: Link) -> list[str]:
        joint = "&" if "?" in link.page else "?"
        return [f"http://{address}:{self.port}{link.page}{joint}key={link.key}" for address in self.addresses]

    @property
    def cookie(self) -> str:
        """Browsers share cookies between the ports of one host."""
        return f"karuta-{self.port}"

    def opens(self, key: str) -> bool:
        return fits(self.key, key) or self.scoped.opened_by(key) is not None


def is_local(request: Request) -> bool:
    """Whether it comes from this computer, and not through the shared link."""
    return request.client is not None and request.client.host in LOOPBACK and _host(request) in LOOPBACK


def _host(request: Request) -> str:
    host = request.headers.get("host", "").lower()
    name, colon, port = host.rpartition(":")
    return name if colon and port.isdigit() else host


class Guard:
    def __init__(self, app: ASGIApp, sharing: Sharing) -> None:
        self._app, self._sharing = app, sharing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request, sharing = Request(scope), self._sharing
        # A phone keeps every link that it has opened, since each may be in a tab of its own.
        brought, kept = request.query_params.get("key", ""), request.cookies.get(sharing.cookie, "").split(".")
        keys = [key for key in dict.fromkeys([brought, *kept][:MOST_HELD]) if sharing.opens(key)]
        invited, links = brought in keys, tuple(map(sharing.scoped.opened_by, keys))
        unlimited = is_local(request) or any(fits(sharing.key, key) for key in keys)
        scope[HELD] = () if unlimited else tuple(filter(None, links))

        async def send_with_headers(message: types.Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                if invited:
                    lasting = f";Max-Age={HELD_S}" if all(links) else ""
                    cookie = f"{sharing.cookie}={'.'.join(keys)};Path=/;HttpOnly;SameSite=Strict{lasting}"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        answer = self._app
        if why := self._stranger(request, invited, known=unlimited or bool(scope[HELD])) or _oversized(request):
            answer = refusal(request, *why)
        await answer(scope, receive, send_with_headers)

    def _stranger(self, request: Request, invited: bool, *, known: bool) -> tuple[int, str] | None:
        sharing, headers = self._sharing, request.headers
        # Another site can point a name of its own at this computer, and would then count as the same site.
        if _host(request) not in (*LOOPBACK, *sharing.addresses):
            return 403, Message("This page is not served under that name. Open the address that karuta printed.")
        own = f"http://{headers['host']}"
        foreign = headers.get("origin", own) != own or headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign and not (invited and request.method == "GET"):
            return 403, Message("Another site may not use this page. Type its address into the browser yourself.")
        if known:
            return None
        if sharing.cookie in request.cookies or "key" in request.query_params:
            return 403, Message("This link has been replaced or revoked. Scan the QR code on the computer again.")
        return 403, Message("This page is private. Scan the QR code that the computer shows.")


def refusal(request: Request, status: int, why: str) -> Response:
    language = accepted_language(request.headers.get("accept-language"))
    text = translate(why, language)
    if "text/html" not in request.headers.get("accept", ""):
        return PlainTextResponse(text, status)
    # A phone would show plain text too small to read.
    page = f'<!doctype html><html lang="{language}"><meta name="viewport" content="width=device-width">'
    page += f"<h2>{html.escape(text)}</h2>"
    for link in request.scope[HELD][:1]:
        page += f'<h2><a href="{html.escape(link.page)}">{translate(Message("Back to your page"), language)}</a></h2>'
    return HTMLResponse(page, status)


def _oversized(request: Request) -> tuple[int, str] | None:
    """The server reads no more of a body than its stated length."""
    length = request.headers.get("content-length", "0")
    if "transfer-encoding" in request.headers or not length.isdecimal():
        return 411, Message("A request must state its length.")
    is_piece = request.headers.get("content-type") == FILE_TYPE and request.url.path.startswith(FILE_ROUTES)
    limit = MAX_FILE_BYTES if is_piece else MAX_BYTES
    if int(length) > limit:
        return 413, Message("That is over the limit of {limit} KB. Send something smaller.", limit=limit // 1024)
    return None
