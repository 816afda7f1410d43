"""Serves an app on a thread of its own, and tells the user where."""

import os
import socket
import sys
import time
import webbrowser
from contextlib import suppress
from ipaddress import IPv4Address
from threading import Event, Lock, Thread
from typing import Self

import ifaddr
import segno
import uvicorn
from fastapi import APIRouter
from starlette.types import ASGIApp, Receive, Scope, Send

from karuta.errors import KarutaError
from karuta.languages import say
from karuta.store.locks import introduce
from karuta.web.app import make_app
from karuta.web.guard import Sharing
from karuta.web.links import Links, new_key
from karuta.web.phones import phone_routes

USUAL_PORT = 8100
LOOK_EVERY_S = 3.0  # for a network that has been joined or left
GRACE_S = 1  # a browser keeps a video's connection open for as long as it likes


class _Listener:
    """Answers at one address."""

    def __init__(self, app: ASGIApp, listening: socket.socket) -> None:
        config = uvicorn.Config(
            app,
            interface="asgi3",
            log_config=None,
            log_level="error",
            access_log=False,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=GRACE_S,
        )
        self.socket, self.server = listening, uvicorn.Server(config)
        self.thread = Thread(target=self.server.run, args=([listening],), name="pages", daemon=True)

    def close(self) -> None:
        self.server.should_exit = True
        self.thread.join(2 * GRACE_S)
        self.socket.close()


class Server:
    """Listens at once, and answers while it is entered. With no `port`, it takes the usual one or any that is free.

    It is on loopback alone, until phones are let in: by `share`, on the page, or for `links` that were lately in use.
    """

    def __init__(
        self, *routers: APIRouter, port: int | None = None, share: bool = False, links: Links | None = None
    ) -> None:
        if share and not _addresses():
            raise KarutaError(
                "This computer is on no network. Join the phone's Wi-Fi or hotspot, or leave out --share."
            )
        self._here = _Listener(self._answer, _listen("127.0.0.1", port))
        self.host: str = self._here.socket.getsockname()[0]
        self.port: int = self._here.socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        introduce(page=self.url)
        self.sharing = Sharing((), self.port, new_key(), links or Links())
        self._wanted = share or self.sharing.scoped.were_in_use
        self._beyond: dict[str, _Listener] = {}
        self._changing, self._closed, self._announced = Lock(), Event(), False
        self.show(*routers)

    def __enter__(self) -> Self:
        self._here.thread.start()
        self._listen_beyond()
        Thread(target=self._follow_networks, name="networks", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        self._listen_beyond()
        self._here.close()

    def show(self, *routers: APIRouter) -> None:
        """In place of what it showed. The address and the links stay as they are."""
        self._app = make_app(phone_routes(self.sharing, self.connect), *routers, sharing=self.sharing)

    def connect(self, on: bool) -> None:
        """Lets phones in, or shuts them out. The shared link is then a new one, and the scoped ones stay."""
        self._wanted = on
        self._listen_beyond()
        if not on:
            self.sharing.key = new_key()
        elif not self.sharing.addresses:
            self._wanted = False
            raise KarutaError("This computer is on no network. Join the phones' Wi-Fi, or one phone's hotspot.")
        self.sharing.scoped.note_connected(on)

    def _follow_networks(self) -> None:
        """A laptop that has been restarted may join the Wi-Fi only after this has begun."""
        while not self._closed.wait(LOOK_EVERY_S):
            self._listen_beyond()

    def _listen_beyond(self) -> None:
        with self._changing:
            wanted = _addresses() if self._wanted and not self._closed.is_set() else ()
            for address in self._beyond.keys() - wanted:
                self._beyond.pop(address).close()
            for address in wanted - self._beyond.keys():
                with suppress(OSError):  # an adapter that is down may still list its address
                    self._beyond[address] = _Listener(self._answer, socket.create_server((address, self.port)))
                    self._beyond[address].thread.start()
            self.sharing.addresses = tuple(address for address in wanted if address in self._beyond)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    def announce(self, path: str = "/", *, browser: bool = True) -> None:
        if self._announced:
            return
        self._announced = True
        say("The page is at {url} (Ctrl-C stops it).", url=self.url + path)
        if shared := self.sharing.links:
            say("On a phone on the same network, scan this code. Anyone who has it can watch and make corrections.")
            with suppress(UnicodeEncodeError):  # the page shows it too
                segno.make(shared[0]).terminal(sys.stdout, compact=True, border=2)
            say("\n".join(shared))
        if browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(self.url + path,), daemon=True).start()

    def stop(self) -> None:
        self._here.server.should_exit = True

    def wait(self) -> None:
        """Until Ctrl-C or `stop`."""
        with suppress(KeyboardInterrupt):
            while self._here.thread.is_alive():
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
    # Routers and hotspots mostly give out 192.168, and VPNs the lower private ranges.
    return tuple(map(str, sorted(usable, key=lambda address: (address.is_private, address), reverse=True)))
