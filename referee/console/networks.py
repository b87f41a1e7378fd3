"""The networks that this computer is on, and which of them the phones are likely to share.

The default route will not do: with a VPN it is the tunnel, and a Wi-Fi with no internet has none.
"""

import ipaddress
import re
import socket
from dataclasses import dataclass

import psutil

from referee.errors import RefereeError

# Adapters' names on Linux, macOS and Windows. A MacBook's Wi-Fi is en0.
_WIRELESS = re.compile(r"^wl|^en0$|wi.?fi|wlan|wireless|беспровод|无线|ワイヤレス", re.I)
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|br-|bridge|veth|virbr|lx[cd]br|vm|vbox)"
    r"|vpn|docker|tailscale|zerotier|nordlynx|wireguard|warp|virtual",
    re.I,
)


@dataclass(frozen=True)
class Network:
    adapter: str
    address: str  # this computer's own
    kind: str  # "Wi-Fi", "Network", or "VPN or virtual"

    @property
    def label(self) -> str:
        return f"{self.kind}: {self.address} ({self.adapter})"


def networks() -> list[Network]:
    """The likeliest first."""
    states, found = psutil.net_if_stats(), []
    for adapter, addresses in psutil.net_if_addrs().items():
        if not (state := states.get(adapter)) or not state.isup:
            continue
        for one in addresses:
            if one.family == socket.AF_INET and not ipaddress.ip_address(one.address).is_loopback:
                is_tunnel = "pointopoint" in state.flags or one.netmask == "255.255.255.255"
                found.append(Network(adapter, one.address, _kind_of(adapter, is_tunnel)))
    return sorted(found, key=_unlikeliness)


def choose_network(wanted: str) -> Network:
    """By this computer's address on it, or the adapter's name. If that is empty, the likeliest."""
    if not (found := networks()):
        raise RefereeError(
            "This computer is on no network. Join the one that the phones are on.",
            "Or leave out --lan and --network.",
        )
    for network in found:
        if wanted.casefold() in ("", network.address, network.adapter.casefold()):
            return network
    choices = "; ".join(network.label for network in found)
    raise RefereeError(f"This computer is not on the network '{wanted}'. Choose from {choices}.")


def _kind_of(adapter: str, is_tunnel: bool) -> str:
    if is_tunnel or _VIRTUAL.search(adapter):
        return "VPN or virtual"
    return "Wi-Fi" if _WIRELESS.search(adapter) else "Network"


def _unlikeliness(network: Network) -> tuple[bool, ...]:
    return (
        network.kind == "VPN or virtual",
        ipaddress.ip_address(network.address).is_link_local,  # no router gave it one
        network.kind != "Wi-Fi",
        network.address.endswith(".1"),  # as on a network that it makes for virtual machines
    )
