"""A link allows only what it is for."""

import json
import re
import socket
import time
from datetime import date

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from playwright.sync_api import expect

from karuta.club.bouts import Bout, add_bouts, find_bout
from karuta.web import home, server
from karuta.web.library import Library
from karuta.web.links import KINDS, Links
from tests.karuta.stories import story

expect.set_options(timeout=30_000)
TAP, LIVE = "/mats/{mat}/{bout}/tap", "/mats/{mat}/{bout}/live"
FOR_ALL = {"GET /api/basics", "GET /api/language", "POST /api/language"}
OPEN = {
    "spectator": {"GET /board", "GET /api/board"},
    "mat": {
        *("GET /mats/{mat}", "GET /api/mats/{mat}", "POST /api/bouts/{bout_id}/result"),
        *(f"GET {TAP}{end}" for end in ("", "/api/tap", "/api/match")),
        *(f"POST {TAP}/api/{end}" for end in ("tap", "tap/{step}", "match/decide", "match/undo")),
        *(f"GET {LIVE}", f"GET {LIVE}/api/camera", f"POST {LIVE}/api/camera", f"POST {LIVE}/api/camera/stop"),
        *(
            f"{method} {LIVE}/api/{end}"
            for method in ("GET", "POST")
            for end in ("live", "live/{rest:path}", "match", "match/{rest}")
        ),
    },
    "player": {
        *("GET /players", "GET /compare", "GET /record.css", "POST /api/player/layout"),
        *("GET /drills", "GET /reader", "POST /api/drills/runs", "POST /api/reader/order"),
        *(f"GET /api/{end}" for end in ("drills", "drills/flip", "drills/quiz", "reader", "reader/sound")),
        *(f"GET /api/player{end}" for end in ("", "/export/{form}", "/takes")),
        *(
            f"GET /api/player/matches/{{match_id}}/{end}"
            for end in ("takes", "rounds/{number}", "film", "film/frame", "film/file", "film/piece")
        ),
    },
}
SUBJECTS = {"mat": "3", "player": "Aoi", "spectator": ""}


def phone(*links):
    client = httpx.Client(base_url=re.match(r"http://[^/]+", links[0])[0], trust_env=False, timeout=60)
    for link in links:
        client.get(link)
    return client


def laptop(opened):
    return httpx.Client(base_url=opened.url, trust_env=False, timeout=60)


def reached(opened, client, **values):
    """Every route of the app that does not turn this caller away."""
    found = set()
    for route in iter_route_contexts(opened.server._app.routes):
        assert route.methods or route.path == "/static"
        path = re.sub(r"\{(\w+)[^}]*\}", lambda name: str(values.get(name[1], 1)), route.path)
        for method in route.methods or ():
            body = {} if method == "POST" else None
            if client.request(method, path, params={"name": values.get("name", "")}, json=body).status_code != 403:
                found.add(f"{method} {route.path}")
    return found


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("kind", KINDS)
def test_every_route_is_closed_to_a_link_but_those_that_it_is_for(opened, kind):
    story(opened.root / "final")
    (bout,) = add_bouts(opened.root, [Bout(date.today(), "Aoi", "Ren", 1, 3)])
    (match,) = laptop(opened).get("/api/matches").json()
    client, before = phone(opened.link(kind, SUBJECTS[kind])), contents(opened.root)
    values = {"mat": 3, "bout": bout.id, "bout_id": bout.id, "match_id": match["id"], "name": "Aoi"}
    assert reached(opened, client, **values) == FOR_ALL | OPEN[kind]
    if kind == "mat":
        assert not any("{mat}" in route for route in reached(opened, client, **values | {"mat": 4}))
    else:
        assert contents(opened.root) == before


def test_with_no_link_nothing_is_reached(opened):
    assert not reached(opened, phone(opened.link("spectator").partition("?")[0]))


def test_a_phone_with_two_mats_links_scores_those_two_and_no_third(opened):
    bouts = add_bouts(opened.root, [Bout(date.today(), f"a{n}", f"b{n}", 1, n) for n in (1, 2, 3)])
    client = phone(opened.link("mat", 1), opened.link("mat", 2), opened.link("spectator"))
    for bout, status in zip(bouts, (200, 200, 403), strict=True):
        page = {"referer": f"{client.base_url}/mats/{bout.mat}"}
        result = {"names": bout.names, "winner": "B", "margin": bout.mat}
        assert client.post(f"/api/bouts/{bout.id}/result", json=result, headers=page).status_code == status
    assert [find_bout(opened.root, bout.id).margin for bout in bouts] == [1, 2, None]
    page = {"referer": f"{client.base_url}/mats/1"}
    assert client.get("/api/basics", headers=page).json()["link"] == {"kind": "mat", "subject": "1"}
    assert "not on this mat" in client.get(f"/mats/1/{bouts[2].id}/tap/api/tap").json()["error"]


def test_the_shared_link_corrects_but_neither_deletes_nor_gives_out_links(opened):
    story(opened.root / "final")
    client = phone(opened.link("spectator"), opened.server.sharing.links[0])
    (match,) = client.get("/api/matches").json()
    assert client.post(f"/api/matches/{match['id']}/decide", json={"onset_s": 10, "what": "confirm"}).is_success
    for path in (f"/api/matches/{match['id']}/delete", "/api/phones", "/api/phones/link", "/api/phones/revoke"):
        assert "only on the computer" in client.post(path, json={"on": False, "kind": "spectator"}).json()["error"]


def test_a_phone_can_point_the_computer_at_no_file_and_no_other_machine(opened):
    (bout,) = add_bouts(opened.root, [Bout(date.today(), "Aoi", "Ren", 1, 1)])
    client, camera = phone(opened.link("mat", 1)), f"/mats/1/{bout.id}/live/api/camera"

    def choose(caller, **choice):
        return caller.post(camera, json={"choice": choice, "start": False}).json()

    for choice in ({"address": "demo.mp4"}, {"address": "rtsp://127.0.0.9/"}, {"camera": {"name": "a", "device": "0"}}):
        assert "only its own stream" in choose(client, **choice)["error"]
    assert choose(client, address="rtsp://127.0.0.1:8554/")["chosen"]["address"] == "rtsp://127.0.0.1:8554/"
    shown = choose(laptop(opened), address="rtsp://me:hush@127.0.0.9/a")["chosen"]["address"]
    assert choose(client, address=shown, poems="tap")["chosen"]["address"] == "rtsp://127.0.0.9/a"
    assert "hush" in opened.hall.cameras.chosen[1].address
    assert "hush" not in (opened.root.parent / "cameras.json").read_text()


def test_phones_are_let_in_on_the_page_carry_on_through_a_restart_and_can_be_shut_out(opened, visit):
    add_bouts(opened.root, [Bout(date.today(), "葵", "蓮", 1, 1)])
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", opened.port))
    computer = visit(f"{opened.url}/mats", "ja")
    computer.on("dialog", lambda asked: asked.accept())
    computer.get_by_role("button", name="QRコード", exact=True).click()
    link = computer.locator(".qr code").inner_text()
    scorer = visit(link, "ja", phone=True)
    expect(scorer.locator("#now")).to_contain_text("葵")
    expect(scorer.locator("header.bar :is(a, button):visible")).to_have_count(0)

    opened.close()
    expect(scorer.locator("#lost")).to_contain_text("Wi-Fi")
    opened.start()
    expect(scorer.locator("#lost")).to_be_hidden()
    assert scorer.goto(f"http://127.0.0.2:{opened.port}/").status == 403
    scorer.get_by_role("link", name="自分のページに戻る").tap()
    expect(scorer.locator("#now")).to_contain_text("葵")

    computer.get_by_role("button", name="無効にして作り直す").click()
    expect(computer.locator(".qr code")).not_to_have_text(link)
    expect(scorer.locator("#lost")).to_contain_text("無効になりました")
    assert phone(link).get(link).status_code == 403
    laptop(opened).post("/api/phones", json={"on": False})
    assert opened.start().server.sharing.addresses == ()


def test_a_network_that_comes_after_the_restart_is_joined(opened, monkeypatch):
    link, addresses = opened.link("spectator"), []
    monkeypatch.setattr(server, "LOOK_EVERY_S", 0.02)
    monkeypatch.setattr(server, "_addresses", lambda: tuple(addresses))
    sharing = opened.start().server.sharing
    addresses.append("127.0.0.2")
    while not sharing.addresses:
        time.sleep(0.01)
    assert phone(link).get("/api/board").is_success
    addresses.clear()
    assert "no network" in laptop(opened).post("/api/phones", json={"on": True}).json()["error"]


def test_the_links_of_format_1_open_and_yesterdays_practice_lets_nobody_in(tmp_path):
    stored = {"format": 1, "connected_at": 1.7e9, "links": [{"kind": "player", "subject": "山田 太郎", "key": "abc"}]}
    (path := tmp_path / "links.json").write_text(json.dumps(stored))
    links = Links(path)
    assert links.opened_by("abc") == links.issue("player", "山田太郎")
    assert not links.were_in_use
    path.write_text("{")
    assert not Links(path).given


def test_a_second_start_finds_the_first_and_leaves_its_links_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    root = tmp_path / "library"
    assert home.served_at(root) is None
    with home.serving(Library(root), port=0) as first:
        link = first.sharing.scoped.issue("mat", "1")
        assert home.served_at(root) == first.url
        with home.serving(Library(root), port=0) as second:
            assert not second.sharing.scoped.given
    with home.serving(Library(root), port=0) as again:
        assert again.sharing.scoped.given == [link]
