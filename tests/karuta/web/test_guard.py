import socket

import httpx
import pytest
from fastapi import APIRouter, Request
from fastapi.testclient import TestClient

from karuta.errors import KarutaError
from karuta.web import guard
from karuta.web.app import ONLY_HERE, make_app
from karuta.web.guard import Sharing
from karuta.web.server import Server

SHARING = Sharing(("192.0.2.7",), 8100, "secret")
router = APIRouter()


@router.post("/length")
@router.post("/api/uploads/a")
async def length(request: Request):
    return len(await request.body())


@router.post("/private", dependencies=[ONLY_HERE])
def private():
    return "done"


def here(sharing=None):
    """No socket is opened: the client calls the app."""
    return TestClient(make_app(router, sharing=sharing), "http://127.0.0.1:8100", client=("127.0.0.1", 5000))


def phone(sharing=SHARING):
    return TestClient(make_app(router, sharing=sharing), "http://192.0.2.7:8100", client=("192.0.2.8", 5000))


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example:8100"},
        {"host": "127.0.0.1.other.example"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_other_sites_and_names_are_refused(headers):
    assert here().get("/api/basics", headers=headers).status_code == 403
    assert here(SHARING).post("/length", headers=headers).status_code == 403


def test_our_own_page_is_let_in_under_a_policy():
    answer = here().post("/length", headers={"origin": "http://127.0.0.1:8100", "sec-fetch-site": "same-origin"})
    assert answer.status_code == 200
    assert "default-src 'self'" in answer.headers["content-security-policy"]


def test_a_phone_needs_the_link_once():
    client = phone()
    for key in ("", "secre", "秘密"):
        assert client.get("/static/style.css", params={"key": key}).status_code == 403
    assert client.get("/api/basics", headers={"host": "localhost:8100"}).status_code == 403
    assert client.get("/api/basics?key=secret").json()["links"] == []
    assert client.post("/length").status_code == 200
    assert "only on the computer" in client.post("/private").json()["error"]
    assert phone(None).get("/api/basics?key=secret").status_code == 403


def test_the_computer_itself_is_shown_the_code():
    (link,) = here(SHARING).get("/api/basics").json()["links"]
    assert link["url"] == "http://192.0.2.7:8100/?key=secret"
    assert link["qr"].startswith("data:image/svg+xml")


def test_sizes_are_limited():
    big, as_file = b"x" * (guard.MAX_BYTES + 1), {"content-type": guard.FILE_TYPE}
    assert here().post("/length", content=big).status_code == 413
    assert here().post("/length", content=big, headers=as_file).status_code == 413
    assert here().post("/api/uploads/a", content=big, headers=as_file).json() == len(big)
    assert here().post("/api/uploads/a", content=bytes(guard.MAX_FILE_BYTES + 1), headers=as_file).status_code == 413
    assert here().post("/length", content=iter([b"x"])).status_code == 411


def test_only_static_files_are_static():
    assert here().get("/static/%2e%2e/app.py").status_code == 404


def test_a_refusal_is_in_the_browsers_language():
    assert "QR" in (text := phone().get("/", headers={"accept-language": "ja"}).text)
    assert "private" not in text


def test_a_server_listens_on_loopback_and_a_port_in_use_is_explained():
    with Server(router, port=0) as server:
        assert server.host == "127.0.0.1"
        assert httpx.post(f"{server.url}/private", trust_env=False).json() == "done"
        with pytest.raises(KarutaError, match="Choose another with --port"):
            Server(port=server.port)


def test_the_usual_port_gives_way(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr("karuta.web.server.USUAL_PORT", taken.getsockname()[1])
        with Server() as server:
            assert server.port != taken.getsockname()[1]
