"""Who can reach the console, and what it says when it refuses."""

import ast
import asyncio
import json
import re
import shutil
import socket
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from referee.console.main_loop import MainLoop
from referee.console.remembered import Address, Choices, LastTable
from referee.console.server import Server
from tests.support.console import console, request
from tests.support.helpers import ROOT, SAMPLES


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
            request(players_url, "act", {"action": "undo"}),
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


def test_one_connection_that_is_reset_before_it_is_accepted_leaves_the_console_open(monkeypatch):
    """On Windows the accept fails, and the event loop that uvicorn chooses closes the socket."""
    accept, resets = socket.socket.accept, [OSError(22, "WinError 64")]

    def accept_or_fail(listening):
        if resets:
            raise resets.pop()
        return accept(listening)

    monkeypatch.setattr(socket.socket, "accept", accept_or_fail)
    monkeypatch.setattr(asyncio, "ProactorEventLoop", pytest.fail, raising=False)
    monkeypatch.setattr("uvicorn.loops.asyncio.sys", SimpleNamespace(platform="win32"))
    with closing(MainLoop()) as loop, closing(Server(loop)) as server:
        assert request(server.players_url)[0] == 200 and not resets


def test_what_the_console_stored_in_format_1_opens_whole(home):
    shutil.copytree(SAMPLES / "console-1", home / "console")
    for kind in (Address, Choices, LastTable):
        assert (
            kind.load().model_dump(mode="json").items()
            >= json.loads(kind.file().read_text()).items()
        )
    Choices.file().write_text("{")
    assert Choices.load() == Choices()


def test_no_error_below_the_command_line_names_a_flag_or_command_to_the_console():
    terminal_only = ("cli", "typed_game.py")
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
