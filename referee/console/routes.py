"""The console's addresses, and who may open them. Each view lives under its own random token."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import cv2
from pydantic import TypeAdapter, ValidationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from referee.console.action import ForPlayers
from referee.console.actions import AnyAction
from referee.console.main_loop import MainLoop
from referee.console.views import current_view
from referee.errors import RefereeError
from referee.runtime.live_game import LiveGame
from referee.transcript.archive import evidence_file
from referee.vision.overlay import as_jpeg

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
_ACTIONS: TypeAdapter[AnyAction] = TypeAdapter(AnyAction)

Handler = Callable[[Request, bool], Awaitable[Response]]


@dataclass(frozen=True)
class Access:
    hosts: frozenset[str]  # the names, with the port, by which the console may be called
    host_token: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    players_token: str = field(default_factory=lambda: secrets.token_urlsafe(16))

    def is_host(self, request: Request) -> bool | None:
        """True for the host's token, False for the players', and None to refuse the request."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # Another site's page could reach us through the browser, or by rebinding its name.
        foreign = origin != f"http://{host}" and (origin is not None or request.method == "POST")
        if host not in self.hosts or foreign:
            return None
        token = request.path_params.get("token", "").encode()
        for known, is_host in ((self.host_token, True), (self.players_token, False)):
            if secrets.compare_digest(token, known.encode()):
                return is_host
        return None


class Routes:
    def __init__(self, loop: MainLoop, access: Access, players_link: dict[str, str]) -> None:
        self._loop, self._access, self._players_link = loop, access, players_link
        self.app = Starlette(
            routes=[
                Route("/{token}/state", self._guarded(self._state)),
                Route("/{token}/act", self._guarded(self._act), methods=["POST"]),
                Route("/{token}/link", self._guarded(self._link)),
                Route("/{token}/picture.jpg", self._guarded(self._picture)),
                Route("/{token}/evidence/{name}", self._guarded(self._evidence)),
                Route("/{token}/{name:path}", self._guarded(self._static)),
                Route("/", self._guarded(self._static)),
            ]
        )

    def _guarded(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def guarded(request: Request) -> Response:
            is_host = self._access.is_host(request)
            try:
                response = _refusal() if is_host is None else await handler(request, is_host)
            except RefereeError as error:
                response = JSONResponse({"error": str(error)}, 400)
            except asyncio.CancelledError:  # stopped while it waited for the main thread
                response = PlainTextResponse("The referee has stopped.", 503)
            response.headers.update(HEADERS)
            return response

        return guarded

    async def _on_main_thread(self, work: Callable[[], Any]) -> Any:
        return await asyncio.wrap_future(self._loop.submit(work))

    async def _static(self, request: Request, _is_host: bool) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in {file.name for file in STATIC.iterdir()}:
            return _missing()
        return FileResponse(STATIC / name, media_type=_TYPES[Path(name).suffix])

    async def _state(self, _request: Request, is_host: bool) -> Response:
        return JSONResponse(await self._on_main_thread(lambda: current_view(self._loop, is_host)))

    async def _link(self, _request: Request, _is_host: bool) -> Response:
        return JSONResponse(self._players_link)

    async def _act(self, request: Request, is_host: bool) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > LARGEST_REQUEST:
                raise RefereeError("That is too long. Shorten it.")
        try:
            action = _ACTIONS.validate_json(body)
        except ValidationError as error:
            problem = error.errors()[0]
            raise RefereeError(f"{(problem['loc'] or ['request'])[-1]}: {problem['msg']}") from None
        if not (is_host or isinstance(action, ForPlayers)):
            return _refusal()
        return JSONResponse({"answer": await self._on_main_thread(lambda: action.do(self._loop))})

    async def _picture(self, request: Request, is_host: bool) -> Response:
        if not is_host:  # the camera may see the cards in a player's hand
            return _refusal()
        activity = self._loop.activity
        picture = activity.picture if isinstance(activity, LiveGame) else self._loop.preview.picture
        if picture is None:
            return _missing()
        flipped = cv2.flip(picture, 1) if request.query_params.get("mirrored") else picture
        return Response(as_jpeg(flipped), media_type="image/jpeg")

    async def _evidence(self, request: Request, is_host: bool) -> Response:
        name = f"evidence/{request.path_params['name']}"
        view = await self._on_main_thread(lambda: current_view(self._loop, is_host))
        rulings = (*view.get("calls", []), *view.get("suspicions", []))
        offered = [ruling["evidence"] or {} for ruling in rulings]
        if not any(name in (one.get("picture"), one.get("sound")) for one in offered):
            return _missing()
        file = evidence_file(self._loop.current_game().stored_session.folder, name)
        return FileResponse(file) if file else _missing()


def _refusal() -> Response:
    return PlainTextResponse(REFUSED, 403)


def _missing() -> Response:
    return PlainTextResponse("There is no such thing here.", 404)
