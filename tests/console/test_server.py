"""Who can reach the console, and what it says when it refuses."""

import ast
import json
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import segno

from referee.console.remembered import Address, Choices
from tests.support.console import console, request
from tests.support.helpers import ROOT, SAMPLES, until

LAPTOP, PHONE = "198.51.100.1", "198.51.100.2"  # these exist only in the test's own namespaces
FETCH = """
import http.client, sys, urllib.parse
method, url = sys.argv[1], urllib.parse.urlsplit(sys.argv[2])
connection = http.client.HTTPConnection(url.netloc, timeout=30)
try:
    connection.request(method, f"{url.path}?{url.query}", headers={"Origin": f"http://{url.netloc}"})
    response = connection.getresponse()
    print(response.status, response.read().decode())
except ConnectionError:
    print("refused")
"""


def test_strangers_and_other_sites_are_refused_and_a_dropped_request_is_let_go():
    with console() as (host_url, players_url):
        root, stop = re.match("http://[^/]+/", host_url)[0], {"action": "stop"}
        assert root.startswith("http://127.0.0.1:")
        assert request(root) == (
            403,
            "Open the address that the referee printed, or scan its QR code.",
        )
        assert request(host_url, "act", stop)[0] == request(players_url, "state")[0] == 200
        refused = [
            request(root, "guess/state"),
            request(host_url, "state", Host="elsewhere.example"),
            request(host_url, "act", stop, Origin="http://elsewhere.example"),
            request(players_url, "act", stop),
            request(players_url, "act", {"action": "line", "line": "reveal"}),
            request(players_url, "act", {"action": "reveal"}),
            request(players_url, "act", {"action": "add rule anyway", "sentence": "8s skip"}),
            request(players_url, "link", {"open": True}),
            request(players_url, "picture.jpg"),
            request(players_url, "transcript.html"),
        ]
        assert [status for status, _ in refused] == [403] * len(refused)
        assert request(host_url, "../server.py")[0] == 404
        assert request(host_url, "evidence/..%2Fjournal.jsonl")[0] == 404
        assert request(host_url, "transcript.md?evening=..")[0] == 400
        status, body = request(host_url, "act", {"action": "play", "players": "Ann"})
        assert (status, json.loads(body)) == (400, {"error": "Mao takes 2 to 20 players."})

        with console() as (second_url, _):
            assert second_url != host_url and Address.load().port == urlsplit(host_url).port

        url = urlsplit(players_url)
        with socket.create_connection((url.hostname, url.port)) as phone:
            head = f"POST {url.path}act HTTP/1.1\r\nHost: {url.netloc}\r\n"
            phone.sendall(f"{head}Origin: {root[:-1]}\r\nContent-Length: 99\r\n\r\n{{".encode())
        assert request(players_url, "state")[0] == 200  # and `console` finds no traceback


@contextmanager
def namespace(*unshare):
    """Gives the words that run a command inside a new network namespace, and its process id."""
    with subprocess.Popen([*unshare, "cat"], stdin=subprocess.PIPE) as holder:
        until(lambda: holder.poll() or Path(f"/proc/{holder.pid}/comm").read_text() == "cat\n")
        assert holder.returncode is None, "this needs unprivileged user namespaces"
        yield (
            ["nsenter", "--user", "--net", "--preserve-credentials", "-t", str(holder.pid)],
            holder.pid,
        )


@pytest.fixture
def network():
    """A laptop and a phone, joined by a cable and to nothing else."""
    ip = shutil.which("ip", path="/usr/sbin:/sbin:/usr/bin:/bin")
    with (
        namespace("unshare", "--map-root-user", "--net") as (laptop, _),
        namespace(*laptop, "unshare", "--net") as (phone, phones_id),
    ):
        commands = [
            (laptop, f"link add wifi type veth peer name wifi netns {phones_id}"),
            (laptop, f"address add {LAPTOP}/24 dev wifi"),
            (phone, f"address add {PHONE}/24 dev wifi"),
            *((host, f"link set {link} up") for host in (laptop, phone) for link in ("lo", "wifi")),
            (laptop, f"route add default via {PHONE}"),
        ]
        for host, words in commands:
            subprocess.run([*host, ip, *words.split()], check=True)
        yield laptop, phone


def fetch(host, url, method="GET"):
    command = [*host, sys.executable, "-c", FETCH, method, url]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def test_a_phone_on_the_network_gets_in_only_when_it_is_let_in(network):
    laptop, phone = network
    with console("--no-browser", "--lan", within=laptop) as (host_url, players_url):
        assert urlsplit(players_url).hostname == LAPTOP
        assert fetch(phone, players_url).startswith("200 <!doctype html>")
        assert fetch(phone, f"{players_url}picture.jpg").startswith("403")
        code = segno.make(players_url).svg_data_uri(scale=5, light="#fff")
        assert json.loads(fetch(laptop, f"{host_url}link")[4:]) == {
            "url": players_url,
            "code": code,
        }
    with console(within=laptop):
        assert fetch(phone, players_url) == "refused"
        assert players_url in fetch(laptop, f"{host_url}link", "POST")
        assert '"host":false' in fetch(phone, f"{players_url}state")
    with console(within=laptop):  # what the host chose on the page is remembered
        assert '"host":false' in fetch(phone, f"{players_url}state")
        fetch(laptop, f"{host_url}link?out", "POST")
        until(lambda: fetch(phone, players_url) == "refused")
        assert not Address.load().network


def test_what_the_console_stored_in_format_1_opens_whole(home):
    shutil.copytree(SAMPLES / "console-1", home / "console")
    for kind in (Address, Choices):
        assert (
            kind.load().model_dump(mode="json").items()
            >= json.loads(kind.file().read_text()).items()
        )
    Choices.file().write_text("{")
    assert Choices.load() == Choices()


def test_no_error_below_the_command_line_names_a_flag_or_command_to_the_console():
    terminal_only = ("cli", "simulator", "typed_game.py")
    sources = [
        file for file in ROOT.glob("referee/**/*.py") if not {*file.parts} & {*terminal_only}
    ]
    messages = [
        ast.unparse(node.args[0])
        for file in sources
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and re.search("Error$|notify", ast.unparse(node.func))
        and node.args
    ]
    commands = (
        r" --[a-z]|referee (play|train|doctor|devices|group|calibrate|teach|rules|transcript)"
    )
    assert len(messages) > 100
    assert [message for message in messages if re.search(commands, message)] == []
