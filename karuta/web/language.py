"""The routes by which a person chooses the pages' language."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response

from karuta.languages import Language, language_named
from karuta.languages.choice import COOKIE
from karuta.store import files
from karuta.web.guard import is_local
from karuta.web.links import KINDS, open_to

FORMAT = 1
CHOSEN = ".language.json"
KEPT_S = 400 * 24 * 3600  # the longest that browsers allow


def language_routes(root: Path) -> APIRouter:
    """Each browser keeps its own choice. The library keeps the computer's too: a school's browser forgets cookies."""
    router = APIRouter(prefix="/api/language", dependencies=[open_to(*KINDS)])

    def keep(response: Response, language: Language | None) -> Language | None:
        # A page could set it, but Safari would then drop it after a week.
        if language:
            response.set_cookie(COOKIE, language, KEPT_S, httponly=True, samesite="lax")
        return language

    @router.get("")
    def chosen(request: Request, response: Response) -> Language | None:
        stored = files.first_record(files.contents(root / CHOSEN)) if is_local(request) else {}
        return keep(response, language_named(request.cookies.get(COOKIE) or str(stored.get("language"))))

    @router.post("")
    def choose(request: Request, response: Response, language: Annotated[Language, Body(embed=True)]) -> None:
        if is_local(request):
            files.replace(root / CHOSEN, files.as_line({"format": FORMAT, "language": language}))
        keep(response, language)

    return router
