"""A live page in `karuta open`. It offers the cameras until one is being judged, and then passes requests on."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import quote, urlsplit

from fastapi import APIRouter, Body, Depends, Request, Response

from karuta.errors import KarutaError
from karuta.languages import translate
from karuta.media.live.cameras import cameras as connected
from karuta.store.formats.header import GAME
from karuta.web.app import ONLY_HERE, Speaks, page
from karuta.web.guard import is_local
from karuta.web.links import Closed
from karuta.web.live.cameras import Cameras, Choice, most_cameras
from karuta.web.live.judge import Judge, Task, not_judging


@dataclass(frozen=True)
class Place:
    """What a live page is for."""

    task: Callable[[], Task]
    mat: int = 0
    bout: str = ""
    names: tuple[str, ...] = ()


def live_routes(cameras: Cameras, place_of: Callable[..., Place], prefix: str, marks: Sequence[Any] = ()) -> APIRouter:
    """`place_of` may take the parameters of `prefix`. `marks` say which links it is open to."""
    router, at = APIRouter(prefix=prefix, dependencies=marks), Depends(place_of)

    def judge_of(place: Place) -> Judge | None:
        """What is meant for one bout never reaches the judge of the next."""
        judge = cameras.judges.get(place.mat)
        return judge if judge and judge.task.bout == place.bout else None

    @router.get("")
    def live_page(place: Place = at) -> Response:
        judge = judge_of(place)
        return page("live" if judge and judge.state in ("judging", "ended") else "live-camera")

    @router.get("/api/camera")
    def state(language: Speaks, place: Place = at) -> dict[str, Any]:
        judge, chosen = judge_of(place), cameras.chosen.get(place.mat)
        return {
            "state": judge.state if judge else "stopped",
            "problem": judge and judge.problem and translate(judge.problem, language),
            "chosen": chosen and chosen.discreet(),
            "most": most_cameras(),
            "names": place.names,
        }

    @router.post("/api/camera")
    def choose(
        request: Request,
        language: Speaks,
        choice: Annotated[Choice | None, Body()] = None,
        start: Annotated[bool, Body()] = True,
        place: Place = at,
    ) -> dict[str, Any]:
        if choice:
            choice.address = choice.address.strip().strip('"')  # as Windows copies a path
            _check_choice(request, place, choice, cameras.chosen.get(place.mat))
            cameras.choose(place.mat, choice)
        if start:
            cameras.start(place.mat, place.task())
        return state(language, place)

    @router.post("/api/camera/stop")
    def stop(language: Speaks, place: Place = at) -> dict[str, Any]:
        if judge_of(place):
            cameras.stop(place.mat)
        return state(language, place)

    async def pass_on(request: Request, language: Speaks, place: Place = at) -> Response:
        if not (judge := judge_of(place)):
            raise not_judging()
        path = "/api/" + request.scope["path"].partition("/api/")[2]
        if place.mat and await _leaves_the_bout(request, path, place):
            raise Closed
        target = f"{quote(path)}?{quote(request.url.query, '=&%')}"
        return await asyncio.wrap_future(judge.ask(request.method, target, await request.body(), language))

    for path in ("/api/live", "/api/live/{rest:path}", "/api/match", "/api/match/{rest}"):
        router.add_api_route(path, pass_on, methods=["GET", "POST"])
    return router


def camera_routes() -> APIRouter:
    router = APIRouter(dependencies=[ONLY_HERE])

    @router.get("/api/cameras")
    def listed() -> list[dict[str, str]]:
        return [vars(camera) for camera in connected()]

    return router


async def _leaves_the_bout(request: Request, path: str, place: Place) -> bool:
    """A mat's match keeps its game and its two names, though they may change seats."""
    with suppress(ValueError, AttributeError):  # the judge refuses what cannot be read
        if path == "/api/match/rename":
            return (await request.json()).get("name") not in place.names
        if path == "/api/live/seats":
            return bool((await request.json()).get("game") != GAME)
    return False


def _check_choice(request: Request, place: Place, choice: Choice, earlier: Choice | None) -> None:
    """A phone cannot have the computer switch on a camera, read a file or call another machine."""
    if choice.poems == "reader" and place.mat:
        raise KarutaError("The built-in reader would be heard on the other mats too. Choose another way.")
    same = earlier and (choice.camera, choice.address) == (earlier.camera, earlier.discreet().address)
    if not (is_local(request) or same or _is_from_the_caller(request, choice)):
        raise KarutaError("A phone can give only its own stream. Any other camera is chosen on the computer.")


def _is_from_the_caller(request: Request, choice: Choice) -> bool:
    with suppress(ValueError):
        if request.client and choice.is_stream and not choice.camera:
            return urlsplit(choice.address).hostname == request.client.host
    return False
