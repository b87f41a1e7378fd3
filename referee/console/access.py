"""Who may open the console. Each view lives under its own random token."""

import secrets
from dataclasses import dataclass, field

from starlette.requests import Request

from referee.console.remembered import Address


@dataclass
class Access:
    address: Address
    port: int = 0
    hosts: set[str] = field(default_factory=set)  # the names by which it may be called

    def allow(self, name: str) -> None:
        self.hosts.add(name if self.port == 80 else f"{name}:{self.port}")

    def is_host(self, request: Request) -> bool | None:
        """True for the host's token, False for the players', and None to refuse the request."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # Another site's page could reach us through the browser, or by rebinding its name.
        foreign = origin != f"http://{host}" and (origin is not None or request.method == "POST")
        if host not in self.hosts or foreign:
            return None
        token = request.path_params.get("token", "").encode()
        for known, is_host in (
            (self.address.host_token, True),
            (self.address.players_token, False),
        ):
            if secrets.compare_digest(token, known.encode()):
                return is_host
        return None
