"""Serves an app on a thread of its own, and tells the user where."""

import os
import secrets
import socket
import sys
import time
import webbrowser
from contextlib import suppress
from ipaddress import IPv4Address
from threading import Thread
from typing import Self

import ifaddr
import segno
import uvicorn
from fastapi import APIRouter
from starlette.types import Receive, Scope, Send

from karuta.errors import KarutaError
from karuta.languages import say
from karuta.store.locks import introduce
from karuta.web.app import make_app
from karuta.web.guard import Sharing

USUAL_PORT = 8100
GRACE_S = 1  # a browser keeps a video's connection open for as long as it likes


class Server:
    """Listens at once, and answers while it is entered. With no `port`, it takes the usual one or any that is free."""

    def __init__(self, *routers: APIRouter, port: int | None = None, share: bool = False) -> None:
        addresses = _addresses() if share else ()
        self._socket = _listen("0.0.0.0" if share else "127.0.0.1", port)
        self.host: str = self._socket.getsockname()[0]
        self.port: int = self._socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        introduce(page=self.url)
        self.sharing = Sharing(addresses, self.port, secrets.token_urlsafe(16)) if share else None
        self._announced = False
        self.show(*routers)
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            log_config=None,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=GRACE_S,
        )
        self._server = uvicorn.Server(config)
        self._thread = Thread(target=self._server.run, args=([self._socket],), name="pages", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.should_exit = True
        self._thread.join(2 * GRACE_S)
        self._socket.close()

    def show(self, *routers: APIRouter) -> None:
        """In place of what it showed. The address and the shared link stay as they are."""
        self._app = make_app(*routers, sharing=self.sharing)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    def announce(self, path: str = "/", *, browser: bool = True) -> None:
        if self._announced:
            return
        self._announced = True
        say("The page is at {url} (Ctrl-C stops it).", url=self.url + path)
        if self.sharing:
            say("On a phone on the same network, scan this code. Anyone who has it can watch and make corrections.")
            with suppress(UnicodeEncodeError):  # the page shows it too
                segno.make(self.sharing.links[0]).terminal(sys.stdout, compact=True, border=2)
            say("\n".join(self.sharing.links))
        if browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(self.url + path,), daemon=True).start()

    def stop(self) -> None:
        self._server.should_exit = True

    def wait(self) -> None:
        """Until Ctrl-C or `stop`."""
        with suppress(KeyboardInterrupt):
            while self._thread.is_alive():
                time.sleep(0.2)  # on Windows, Ctrl-C does not interrupt a join


def _listen(host: str, port: int | None) -> socket.socket:
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        why = os.strerror(error.errno or 0)
        raise KarutaError(
            "Port {port} cannot be used ({why}). Choose another with --port, or leave it out.", port=port, why=why
        ) from None


def _addresses() -> tuple[str, ...]:
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    if not usable:
        raise KarutaError("This computer is on no network. Join the phone's Wi-Fi or hotspot, or leave out --share.")
    # Routers and hotspots mostly give out 192.168, and VPNs the lower private ranges.
    return tuple(map(str, sorted(usable, key=lambda address: (address.is_private, address), reverse=True)))
