"""The console's addresses. Whatever touches the game is handed to the main thread."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from referee.console import past_evenings
from referee.console.access import Access
from referee.console.action import ForPlayers, Slow
from referee.console.actions import do_for_a_phone, parse_action
from referee.console.main_loop import Activity, MainLoop
from referee.console.phones import phone_id
from referee.console.timeline_views import evidence_offered
from referee.console.views import current_view
from referee.console.workers import Asker, Workers
from referee.errors import RefereeError
from referee.runtime.live_game import LiveGame
from referee.transcript.exports import Format
from referee.transcript.folders import evidence_file
from referee.vision.overlay import as_jpeg, draw_table

STATIC = Path(__file__).parent / "static"
LARGEST_REQUEST = 50_000  # bytes
REFUSED = "Open the address that the referee printed, or scan its QR code."
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# Not from the system's registry, which on Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}

Handler = Callable[[Request, bool], Awaitable[Response]]


class Routes:
    def __init__(
        self,
        loop: MainLoop,
        access: Access,
        link: Callable[[bool], dict[str, Any]],
        let_phones_in: Callable[[str | None], None],
    ) -> None:
        self._loop, self._access = loop, access
        self._workers = Workers()  # a thread would take Python's lock from the camera's thread
        self._players_link, self._let_phones_in = link, let_phones_in
        self.app = Starlette(
            routes=[
                Route("/{token}/state", self._guarded(self._state)),
                Route("/{token}/act", self._guarded(self._act), methods=["POST"]),
                Route("/{token}/link", self._guarded(self._link), methods=["GET", "POST"]),
                Route("/{token}/picture.jpg", self._guarded(self._picture)),
                Route("/{token}/evidence/{name}", self._guarded(self._evidence)),
                Route("/{token}/transcript.{format}", self._guarded(self._transcript)),
                Route("/{token}/{name:path}", self._guarded(self._static)),
                Route("/", self._guarded(self._static)),
            ]
        )

    def close(self) -> None:
        self._workers.close()

    def _guarded(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def guarded(request: Request) -> Response:
            is_host = self._access.is_host(request)
            try:
                response = _refusal() if is_host is None else await handler(request, is_host)
            except RefereeError as error:
                response = JSONResponse({"error": error.message}, 400)
            except (asyncio.CancelledError, ClientDisconnect):  # one end or the other has gone
                response = PlainTextResponse("The referee has stopped.", 503)
            for name, value in HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return guarded

    async def _on_main_thread(self, work: Callable[..., Any], *arguments: Any) -> Any:
        return await asyncio.wrap_future(self._loop.submit(partial(work, *arguments)))

    async def _in_a_worker(self, asker: Asker, work: Callable[[], Any]) -> Any:
        return await asyncio.wrap_future(self._workers.submit(asker, work))

    async def _static(self, request: Request, _is_host: bool) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in {file.name for file in STATIC.iterdir()}:
            return _missing()
        return FileResponse(STATIC / name, media_type=_TYPES[Path(name).suffix])

    async def _state(self, request: Request, is_host: bool) -> Response:
        asker = _asker(request, is_host)
        view = await self._on_main_thread(current_view, self._loop, is_host, asker or "")
        # By this, a page tells a request that is slow from one that was lost.
        return JSONResponse(view | {"working": self._workers.is_working_for(asker)})

    async def _link(self, request: Request, is_host: bool) -> Response:
        if request.method == "POST":
            if not is_host:
                return _refusal()
            query = request.query_params
            network = None if "out" in query else query.get("network", "")
            await self._on_main_thread(self._let_phones_in, network)
        return JSONResponse(self._players_link(is_host))

    async def _act(self, request: Request, is_host: bool) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > LARGEST_REQUEST:
                raise RefereeError("That is too long. Shorten it.")
        action, asker = parse_action(body), _asker(request, is_host)
        if asker is None:
            answer = await self._on_main_thread(action.do, self._loop)
        elif isinstance(action, ForPlayers):
            answer = await self._on_main_thread(do_for_a_phone, action, asker, self._loop)
        else:
            return _refusal()
        if isinstance(answer, Slow):
            activity, result = self._loop.activity, await self._in_a_worker(asker, answer.work)
            answer = await self._on_main_thread(self._finish, answer, result, activity)
        return JSONResponse({"answer": answer})

    def _finish(self, slow: Slow, result: Any, activity: Activity | None) -> Any:
        if self._loop.activity is not activity:
            raise RefereeError("That game has ended meanwhile.")
        return slow.finish(result)

    async def _picture(self, _request: Request, is_host: bool) -> Response:
        if not is_host:  # the camera may see the cards in a player's hand
            return _refusal()
        picture = await self._on_main_thread(self._drawn_picture)
        if picture is None:
            return _missing()
        return Response(as_jpeg(picture), media_type="image/jpeg")

    def _drawn_picture(self) -> Any:
        if not isinstance(game := self._loop.activity, LiveGame):
            return self._loop.preview.drawn_picture()
        if game.picture is None or self._loop.is_demo:
            return game.picture
        seats = game.pipeline.interpreter.beam.best.seating.bearings
        return draw_table(game.picture, game.pipeline.watcher, seats, [])

    async def _evidence(self, request: Request, is_host: bool) -> Response:
        name, table = f"evidence/{request.path_params['name']}", self._loop.activity
        if not isinstance(table, LiveGame):
            return _missing()
        offered = await self._on_main_thread(evidence_offered, table.session, is_host)
        file = name in offered and evidence_file(table.stored_session.folder, offered[name])
        return FileResponse(file) if file else _missing()

    async def _transcript(self, request: Request, is_host: bool) -> Response:
        if not is_host:  # it holds whole pictures, and all that was said
            return _refusal()
        kind, query = request.path_params["format"], request.query_params
        if kind not in tuple(Format):
            return _missing()
        folder = self._loop.folder_of(query.get("evening", ""))
        number = int(query["round"][:6]) if query.get("round", "").isdecimal() else None
        work = partial(past_evenings.transcript, folder, Format(kind), number, "reveal" in query)
        text = await self._in_a_worker(None, work)
        if kind == Format.HTML:  # the page brings a stricter policy of its own
            policy = {"Content-Security-Policy": "frame-ancestors 'none'"}
            return Response(text, media_type="text/html", headers=policy)
        return Response(text, media_type="text/plain")


def _asker(request: Request, is_host: bool) -> Asker:
    return None if is_host else phone_id(request.headers.get("phone-key", ""))


def _refusal() -> Response:
    return PlainTextResponse(REFUSED, 403)


def _missing() -> Response:
    return PlainTextResponse("There is no such thing here.", 404)
