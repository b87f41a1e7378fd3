"""Serves the console from threads of its own: on loopback, and on the local network if asked."""

import io
import socket
import threading
import webbrowser
from contextlib import suppress

import segno
import uvicorn

from referee.console.access import Access
from referee.console.main_loop import MainLoop
from referee.console.remembered import Address
from referee.console.routes import Routes
from referee.errors import RefereeError

LOOPBACK = "127.0.0.1"


class Server:
    def __init__(self, loop: MainLoop, lan: bool = False, port: int = 0) -> None:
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
        if lan:
            self._serve_the_network()
        elif address.network:
            with suppress(RefereeError):
                if address.network == _own_address():  # not on a network that is new to it
                    self._serve_the_network()

    @property
    def host_url(self) -> str:
        return self._url(LOOPBACK, self._address.host_token)

    @property
    def players_url(self) -> str:
        return self._url(self._network or LOOPBACK, self._address.players_token)

    def link(self) -> dict[str, str]:
        """The players' address, and its QR code if a phone can reach it."""
        code = segno.make(self.players_url).svg_data_uri(scale=5, light="#fff")
        return {"url": self.players_url, "code": code if self._network else ""}

    def let_phones_in(self, wanted: bool) -> None:
        if wanted and not self._network:
            self._serve_the_network()
        elif self._network and not wanted:
            server, _ = self._running.pop(self._network)
            server.should_exit, self._network = True, ""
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
        return f"{text.getvalue()}Press Ctrl-C to stop."

    def open_in_browser(self) -> None:
        # On a thread, since a text-mode browser would not return until it was closed.
        threading.Thread(target=webbrowser.open, args=(self.host_url,), daemon=True).start()

    def close(self) -> None:
        for server, _ in self._running.values():
            server.should_exit = server.force_exit = True
        for _, thread in self._running.values():
            thread.join(2)
        self._routes.close()

    def _url(self, name: str, token: str) -> str:
        return f"http://{name}:{self._access.port}/{token}/"

    def _serve_the_network(self) -> None:
        network = _own_address()
        self._serve(_listen(network, self._access.port))
        self._network = network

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
        thread = threading.Thread(target=server.run, args=([listening],), daemon=True)
        self._running[name] = server, thread
        thread.start()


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


def _own_address() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # This address is reserved for examples. Connecting picks a route and sends nothing.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
        except OSError:
            raise RefereeError(
                "This computer is on no network. Join the one that the phones are on.",
                "Or leave out --lan.",
            ) from None
