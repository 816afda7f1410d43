"""The routes by which the computer lets phones in, and gives out and revokes their links."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Body

from karuta.errors import KarutaError
from karuta.store.formats.header import LONGEST_NAME
from karuta.web.app import ONLY_HERE, codes
from karuta.web.guard import Sharing
from karuta.web.links import Kind, Link

Subject = Annotated[str, Body(max_length=LONGEST_NAME)]


def phone_routes(sharing: Sharing, connect: Callable[[bool], None]) -> APIRouter:
    router = APIRouter(prefix="/api/phones", dependencies=[ONLY_HERE])

    @router.get("")
    def state() -> dict[str, Any]:
        def shown(link: Link) -> dict[str, Any]:
            return {"kind": link.kind, "subject": link.subject}

        return {"on": bool(sharing.addresses), "links": [shown(link) for link in sharing.scoped.given]}

    @router.post("")
    def switch(on: Annotated[bool, Body(embed=True)]) -> dict[str, Any]:
        connect(on)
        return state()

    @router.post("/link")
    def give(kind: Annotated[Kind, Body()], subject: Subject = "") -> list[dict[str, str]]:
        subject = "" if kind == "spectator" else subject.strip()
        is_number = subject.isascii() and subject.isdecimal() and not subject.startswith("0")
        if (kind == "mat" and not is_number) or (kind == "player" and not subject):
            raise KarutaError("The request cannot be understood. Reload the page, and try again.")
        link = sharing.scoped.issue(kind, subject)
        connect(True)
        return codes(sharing.urls(link))

    @router.post("/revoke")
    def revoke(kind: Annotated[Kind | None, Body()] = None, subject: Subject = "") -> dict[str, Any]:
        """With no `kind`, all of them."""
        sharing.scoped.revoke(lambda link: kind is None or link.is_for(kind, subject))
        return state()

    return router
