"""The review page's server. It answers only this machine, and only a page that holds the token."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import ValidationError, validate_call

from groundcritic.readers.documents import parse_json
from groundcritic.render.html import review_page
from groundcritic.server.admission import Admission
from groundcritic.server.review.desk import Desk
from groundcritic.types.errors import GroundcriticError
from groundcritic.types.model import explain

_HEADERS = {"X-Frame-Options": "DENY", "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def _answer(action: Callable[..., Any], body: bytes) -> str:
    try:
        arguments = parse_json(body.decode(errors="replace"))
        if not isinstance(arguments, dict):
            raise HTTPException(422, "expected a JSON object")
        return json.dumps(action(**arguments))
    except ValidationError as error:
        raise HTTPException(422, str(explain(error))) from None
    except (GroundcriticError, OSError) as error:
        raise HTTPException(422, str(error)) from None


def make_app(desk: Desk, token: str) -> FastAPI:
    """Other users of this machine can reach a loopback port too, and they lack the token."""
    app, page, one_at_a_time = FastAPI(openapi_url=None), review_page(), asyncio.Lock()
    local, invited = Admission(), Admission(token)
    methods = (
        desk.changes,
        desk.open,
        desk.label,
        desk.preview,
        desk.add_fix,
        desk.set_threshold,
        desk.export,
    )
    actions = {method.__name__: validate_call(method) for method in methods}

    @app.get("/")
    async def home(request: Request) -> HTMLResponse:
        local.authorise(request)
        return HTMLResponse(page, headers=_HEADERS)

    @app.post("/{name}")
    async def act(name: str, request: Request) -> Response:
        local.authorise(request)
        invited.authorise(request)
        if name not in actions:
            raise HTTPException(404)
        body = await invited.read(request)
        async with one_at_a_time:
            answer = await asyncio.to_thread(_answer, actions[name], body)
        return Response(answer, media_type="application/json", headers=_HEADERS)

    return app
