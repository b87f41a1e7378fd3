"""Serves the console from threads of its own: on loopback, and on the local network if asked."""

import asyncio
import io
import socket
import threading
import webbrowser
from contextlib import suppress
from typing import Any

import segno
import uvicorn

from referee.console.access import Access
from referee.console.main_loop import MainLoop
from referee.console.networks import choose_network, networks
from referee.console.remembered import Address
from referee.console.routes import Routes
from referee.errors import RefereeError

LOOPBACK = "127.0.0.1"
FIREWALL = "If this computer's firewall asks about Python, allow it, or phones cannot connect."


class Server:
    def __init__(self, loop: MainLoop, port: int = 0) -> None:
        """With no port it takes last time's if it can, so that the phones' address still works."""
        self._address = address = Address.load()
        self._access, self._network = Access(address), ""
        self._routes = Routes(loop, self._access, self.link, self.let_phones_in)
        self._running: dict[str, tuple[uvicorn.Server, threading.Thread]] = {}
        listening = _listen(LOOPBACK, port) if port else _listen_near(address.port)
        self._access.port = listening.getsockname()[1]
        address.port = port or address.port or self._access.port
        address.save()
        self._access.allow("localhost")
        self._serve(listening)

    @property
    def host_url(self) -> str:
        return self._url(LOOPBACK, self._address.host_token)

    @property
    def players_url(self) -> str:
        return self._url(self._network or LOOPBACK, self._address.players_token)

    def link(self, is_host: bool) -> dict[str, Any]:
        """The players' address, its QR code if a phone can reach it, and the host's choices."""
        labels = {network.address: network.label for network in networks()}
        code = segno.make(self.players_url).svg_data_uri(scale=5, light="#fff")
        link = {"url": self.players_url, "code": code if self._network in labels else ""}
        return link | ({"network": self._network, "networks": labels} if is_host else {})

    def admit_phones_at_the_start(self, network: str | None) -> None:
        """As `let_phones_in`, for this start alone. None leaves it as the host last chose."""
        if network is not None:
            self._serve_the_network(network)
        elif self._address.network:
            with suppress(RefereeError):  # it is on a network that is new to it
                self._serve_the_network(self._address.network)

    def let_phones_in(self, network: str | None) -> None:
        """On the network with this address or adapter, or if it is empty the likeliest, or none."""
        if network is None:
            self._leave_the_network()
        else:
            self._serve_the_network(network)
        self._address.network = self._network
        self._address.save()

    def invitation(self) -> str:
        text = io.StringIO()
        print(f"Host's console: {self.host_url}", file=text)
        if self._network:
            on_a_phone = self._url(self._network, self._address.host_token)
            print(f"On the host's phone: {on_a_phone}", file=text)
        print(f"Players' view:  {self.players_url}", file=text)
        if self._network:
            segno.make(self.players_url).terminal(text, compact=True)
            print(FIREWALL, file=text)
            for other in networks():
                if other.address != self._network:
                    print(f"For phones on {other.label}, give --network {other.address}", file=text)
        return f"{text.getvalue()}Press Ctrl-C to stop."

    def open_in_browser(self) -> None:
        # On a thread, since a text-mode browser would not return until it was closed.
        threading.Thread(target=webbrowser.open, args=(self.host_url,), daemon=True).start()

    def close(self) -> None:
        for server, _ in self._running.values():
            server.should_exit = server.force_exit = True
        self._routes.close()
        for _, thread in self._running.values():
            thread.join(2)

    def _url(self, name: str, token: str) -> str:
        return f"http://{name}:{self._access.port}/{token}/"

    def _serve_the_network(self, wanted: str) -> None:
        if (address := choose_network(wanted).address) != self._network:
            listening = _listen(address, self._access.port)
            self._leave_the_network()
            self._serve(listening)
            self._network = address

    def _leave_the_network(self) -> None:
        if self._network:
            server, _ = self._running.pop(self._network)
            server.should_exit, self._network = True, ""

    def _serve(self, listening: socket.socket) -> None:
        self._access.allow(name := listening.getsockname()[0])
        server = uvicorn.Server(
            uvicorn.Config(
                self._routes.app,
                log_level="error",
                lifespan="off",
                ws="none",
                timeout_graceful_shutdown=1,
            )
        )
        thread = threading.Thread(target=_run, args=(server, listening), daemon=True)
        self._running[name] = server, thread
        thread.start()


def _run(server: uvicorn.Server, listening: socket.socket) -> None:
    # Windows' usual loop closes the socket for good if a phone drops a connection that has not
    # been accepted yet: python/cpython#93821.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listening]))
        # One that was accepted at the last moment could start a request as the loop closes.
        for connection in list(server.server_state.connections):
            connection.transport.abort()


def _listen_near(usual: int) -> socket.socket:
    """If the usual port is taken, the same stand-in is found each time."""
    for port in range(usual, min(usual + 10, 65536)):
        with suppress(RefereeError):
            return _listen(LOOPBACK, port)
    return _listen(LOOPBACK, 0)


def _listen(name: str, port: int) -> socket.socket:
    try:
        return socket.create_server((name, port))
    except OSError as error:
        raise RefereeError(
            f"Cannot use port {port}: {error.strerror}. Close the program that has it.",
            "Or choose another with --port.",
        ) from None
