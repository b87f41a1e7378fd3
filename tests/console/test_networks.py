"""Which address the phones are given, and when they get in."""

import json
import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import segno

from referee.console.networks import choose_network
from referee.console.remembered import Address
from referee.errors import RefereeError
from tests.support.console import console
from tests.support.helpers import Running, until
from tests.support.networks import fetch, ip, laptop_and_phone

WIFI, CABLE, VPN = "198.51.100", "203.0.113", "192.0.2"  # only in the test's own namespaces


def plug_in(monkeypatch, adapters):
    """Each is "name=address", and may end in "down" or "pointopoint"."""
    addresses, states = {}, {}
    for name, _, rest in (one.partition("=") for one in adapters.split(",")):
        address, _, flag = rest.partition(" ")
        addresses[name] = [SimpleNamespace(family=socket.AF_INET, address=address, netmask=None)]
        states[name] = SimpleNamespace(isup=flag != "down", flags=flag)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


@pytest.mark.parametrize(
    "others",
    [
        "lo=127.0.0.1,docker0=172.17.0.1,tun0=10.8.0.6,enp3s0=10.1.1.9,wlp2s0",
        "lo0=127.0.0.1,utun4=10.8.0.6,bridge100=192.168.64.1,en7=10.1.1.9,en0",
        "en0=10.1.1.9 down,en1",
        "Ethernet 2=10.8.0.6,vEthernet (WSL)=172.20.16.1,NordLynx=10.5.0.2,Wi-Fi",
        "vEthernet (Wi-Fi)=172.20.16.1,Ethernet=10.1.1.9,WLAN",
        "Wi-Fi=169.254.3.4,Ethernet 3=192.168.56.1,Ethernet",
        "office=10.8.0.6 pointopoint,eth0",
    ],
)
def test_the_wifi_is_chosen_or_else_a_real_network(monkeypatch, others):
    plug_in(monkeypatch, f"{others}=192.168.1.23")
    assert choose_network("").address == "192.168.1.23"


def test_another_is_chosen_by_name_or_address_and_a_wrong_one_gives_the_choices(monkeypatch):
    plug_in(monkeypatch, "Wi-Fi=192.168.1.23,Ethernet 2=10.1.1.9")
    assert choose_network("ethernet 2") == choose_network("10.1.1.9") != choose_network("")
    with pytest.raises(RefereeError, match=r"not on the network '0.0.0.0'.*Wi-Fi: 192.168.1.23"):
        choose_network("0.0.0.0")
    plug_in(monkeypatch, "lo=127.0.0.1")
    with pytest.raises(RefereeError, match="on no network"):
        choose_network("")


@pytest.fixture
def hosts():
    with laptop_and_phone(("tun0", VPN), ("eth0", CABLE), ("wlan0", WIFI)) as hosts:
        yield hosts


def link(host, url, query=None):
    answer = fetch(host, f"{url}link?{query or ''}", "GET" if query is None else "POST")
    return json.loads(answer.removeprefix("200 "))


@pytest.mark.parametrize("has_a_vpn", [True, False], ids=["vpn", "no gateway"])
def test_lan_gives_the_wifi_whatever_the_default_route(hosts, has_a_vpn):
    laptop, phone = hosts
    if has_a_vpn:
        ip(laptop, f"route add default via {VPN}.8")
    with Running("--no-browser", "--lan", within=laptop) as running:
        players_url = running.expect("Players' view").split()[-1]
        assert urlsplit(players_url).hostname == f"{WIFI}.7"
        running.expect("firewall")
        running.expect(f"--network {CABLE}.7")
        assert fetch(phone, players_url).startswith("200 <!doctype html>")
        assert fetch(phone, f"{players_url}picture.jpg").startswith("403")
        assert fetch(phone, players_url.replace(WIFI, VPN)) == "refused"
        code = segno.make(players_url).svg_data_uri(scale=5, light="#fff")
        assert link(phone, players_url) == {"url": players_url, "code": code}


def test_phones_get_in_only_where_the_host_lets_them_and_that_is_remembered(hosts):
    laptop, phone = hosts
    with console("--no-browser", "--network", "eth0", within=laptop) as (host_url, by_cable):
        assert '"host":false' in fetch(phone, f"{by_cable}state")
    with console(within=laptop):
        assert fetch(phone, by_cable) == "refused"
        by_wifi = link(laptop, host_url, "")["url"]
        assert by_wifi == by_cable.replace(CABLE, WIFI) and fetch(phone, by_wifi).startswith("200")
        assert link(laptop, host_url, f"network={CABLE}.7")["url"] == by_cable
        until(lambda: fetch(phone, by_wifi) == "refused")
    with console(within=laptop):
        assert '"host":false' in fetch(phone, f"{by_cable}state")
        link(laptop, host_url, "out")
        until(lambda: fetch(phone, by_cable) == "refused")
        assert not Address.load().network


def test_a_code_is_shown_only_while_the_laptop_has_that_address(hosts):
    laptop, phone = hosts
    with console("--no-browser", "--lan", within=laptop) as (host_url, players_url):
        ip(laptop, f"address del {WIFI}.7/24 dev wlan0")
        assert not link(laptop, host_url)["code"]
        ip(laptop, f"address add {WIFI}.7/24 dev wlan0")
        assert link(laptop, host_url)["code"] and fetch(phone, players_url).startswith("200")
        ip(laptop, f"address del {WIFI}.7/24 dev wlan0")
        ip(laptop, f"address add {WIFI}.9/24 dev wlan0")
        moved = players_url.replace(f"{WIFI}.7", f"{WIFI}.9")
        assert fetch(phone, moved) == "refused"  # it may be another place's Wi-Fi
        assert link(laptop, host_url, "")["url"] == moved and fetch(phone, moved).startswith("200")
