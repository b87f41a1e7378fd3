"""How long the console's requests keep the game's thread from the camera, late in a long round."""

import http.client
import json
import os
import random
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from referee.bots.bot import play_out
from referee.bots.virtual_table import VirtualTable
from referee.console.main_loop import MainLoop
from referee.console.server import Server
from referee.demo import demo_options, demo_plan
from referee.domain.events import End, Event
from referee.engine.round import Round
from referee.engine.setup import Setup
from referee.game.plan import Plan
from referee.runtime.live_game import LiveGame
from referee.transcript.stored_session import StoredSession

RULE = "three hearts in a row, say the running total"
REQUESTS: dict[str, dict[str, Any] | None] = {
    "the page's state": None,
    "a penalty": {"action": "penalise", "player": "Ann"},
    "undoing it": {"action": "undo"},
    "adding a rule": {"action": "add rule anyway", "sentence": RULE},
    "inventing a rule": {"action": "invent rule"},
    "a guess": {"action": "guess", "sentence": "eights skip"},
    "ending the round": {"action": "end round"},
    "starting the next": {"action": "next round", "number": 1},
}


def long_round(plan: Plan) -> Iterator[Event]:
    table = VirtualTable(Round(plan.ruleset, plan.setup), random.Random(0))
    table.deal(0)
    play_out(table)
    return (event for event in table.game.history[:-8] if not isinstance(event, End))


def ask(url: str, action: dict[str, Any] | None) -> None:
    parts = urlsplit(url)
    method, route = ("POST", "act") if action else ("GET", "state")
    with closing(http.client.HTTPConnection(parts.netloc)) as connection:
        origin = {"Origin": f"http://{parts.netloc}"}
        connection.request(method, parts.path + route, json.dumps(action), origin)
        response = connection.getresponse()
        assert response.status == 200, response.read()


def main() -> None:
    plan = Plan(demo_plan().ruleset, Setup(("Ann", "Ben", "Cy"), hand=25))
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(1) as page:
        os.environ["REFEREE_HOME"] = home
        game = LiveGame(StoredSession.new(plan), demo_options(mute=True, real_time=True), [])
        for event in long_round(plan):
            game.session.apply(event)
        game.pipeline.round_changed()
        print(f"After {len(game.session.round.history)} events, in seconds:")
        with closing(MainLoop(game)) as loop, closing(Server(loop)) as server:
            loop.step()  # the first one opens the video
            for name, action in REQUESTS.items():
                began, longest = time.monotonic(), 0.0
                answer = page.submit(ask, server.host_url, action)
                while not answer.done():
                    step_began = time.monotonic()
                    loop.step()
                    longest = max(longest, time.monotonic() - step_began)
                answer.result()
                taken = time.monotonic() - began
                print(f"{name:30} answered in {taken:4.1f}, longest hold {longest:.2f}")


if __name__ == "__main__":
    main()
