"""Serves the console from a thread of its own: on loopback, or on the local network if asked."""

import io
import socket
import threading
import webbrowser

import segno
import uvicorn

from referee.console.main_loop import MainLoop
from referee.console.routes import Access, Routes
from referee.errors import RefereeError

LOOPBACK = "127.0.0.1"


class Server:
    def __init__(self, loop: MainLoop, lan: bool = False, port: int = 0) -> None:
        self._lan, address = lan, _own_address() if lan else LOOPBACK
        try:
            listening = socket.create_server(("" if lan else LOOPBACK, port))
        except OSError as error:
            raise RefereeError(
                f"Cannot use port {port}: {error.strerror}. Choose another with --port."
            ) from None
        port = listening.getsockname()[1]
        suffix = "" if port == 80 else f":{port}"
        access = Access(frozenset(name + suffix for name in (LOOPBACK, "localhost", address)))
        self.host_url = f"http://{LOOPBACK}:{port}/{access.host_token}/"
        self.players_url = f"http://{address}:{port}/{access.players_token}/"
        self._hosts_phone_url = f"http://{address}:{port}/{access.host_token}/"
        code = segno.make(self.players_url).svg_data_uri(scale=5, light="#fff") if lan else ""
        routes = Routes(loop, access, {"url": self.players_url, "code": code})
        config = uvicorn.Config(
            routes.app, log_level="error", lifespan="off", ws="none", timeout_graceful_shutdown=1
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listening],), daemon=True)
        self._thread.start()

    def invitation(self) -> str:
        text = io.StringIO()
        print(f"Host's console: {self.host_url}", file=text)
        if self._lan:
            print(f"On the host's phone: {self._hosts_phone_url}", file=text)
        print(f"Players' view:  {self.players_url}", file=text)
        if self._lan:
            segno.make(self.players_url).terminal(text, compact=True)
        return f"{text.getvalue()}Press Ctrl-C to stop."

    def open_in_browser(self) -> None:
        # On a thread, since a text-mode browser would not return until it was closed.
        threading.Thread(target=webbrowser.open, args=(self.host_url,), daemon=True).start()

    def close(self) -> None:
        self._server.should_exit = self._server.force_exit = True
        self._thread.join(2)


def _own_address() -> str:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # This address is reserved for examples. Connecting picks a route and sends nothing.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
        except OSError:
            raise RefereeError(
                "This computer is on no network. Join one, or leave out --lan."
            ) from None
