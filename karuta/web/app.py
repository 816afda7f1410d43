"""What every page has: the guard, the static files, its language, and errors that a person can read."""

import mimetypes
from pathlib import Path
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from karuta.errors import KarutaError
from karuta.languages import Language, accepted_language, translate, words
from karuta.web.guard import Guard, Sharing, is_local, refusal
from karuta.web.links import KINDS, Closed, Holder, holder, new_key, open_to
from reading.kanji import READINGS
from reading.spellings import spellings
from referee.deck import poems

STATIC = Path(__file__).parent / "static"
# Windows takes these from the registry, where other programs often leave text/plain.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def language_of(request: Request) -> Language:
    return accepted_language(request.headers.get("accept-language"))


def _only_here(request: Request) -> None:
    if not is_local(request):
        raise KarutaError("This can be done only on the computer that runs karuta.")


Speaks = Annotated[Language, Depends(language_of)]
ONLY_HERE = Depends(_only_here)  # for a route that is not for those with the shared link


def page(name: str) -> HTMLResponse:
    return HTMLResponse(b"".join((STATIC / f"{part}.html").read_bytes() for part in ("head", name)))


def codes(urls: list[str]) -> list[dict[str, str]]:
    return [{"url": url, "qr": segno.make(url).svg_data_uri(scale=6, light="#fff")} for url in urls]


def make_app(*routers: APIRouter, sharing: Sharing | None = None) -> FastAPI:
    shared = sharing or Sharing((), 0, new_key())
    app = FastAPI(openapi_url=None, dependencies=[Depends(holder)])
    app.add_middleware(Guard, sharing=shared)

    @app.exception_handler(Closed)
    def turn_away(request: Request, error: Exception) -> Response:
        return refusal(request, 403, str(error))

    @app.exception_handler(KarutaError)
    def refuse(request: Request, error: Exception) -> JSONResponse:
        message = translate(str(error), language_of(request))
        return JSONResponse({"error": message.encode(errors="replace").decode()}, 400)

    @app.exception_handler(RequestValidationError)
    def misunderstand(request: Request, error: Exception) -> JSONResponse:
        return refuse(request, KarutaError("The request cannot be understood. Reload the page, and try again."))

    @app.get("/api/links")
    def links(request: Request) -> list[dict[str, str]]:
        return codes(shared.links if is_local(request) else [])

    @app.get("/api/basics", dependencies=[open_to(*KINDS)])
    def basics(request: Request, language: Speaks, link: Holder) -> dict[str, Any]:
        return {
            "language": language,
            "words": words(language),
            "poems": dict(poems()),
            "spellings": dict(spellings()),
            "kanji": READINGS,
            "local": is_local(request),
            "links": links(request),
            "link": link and {"kind": link.kind, "subject": link.subject},
        }

    for router in routers:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
