"""The review page's server. It answers only this machine, and only a page that holds the token."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import ValidationError, validate_call

from groundcritic.render.html import review_page
from groundcritic.server.admission import Admission
from groundcritic.server.http import answer_json
from groundcritic.server.review.desk import Desk
from groundcritic.types.errors import GroundcriticError, InputError
from groundcritic.types.model import explain

_ACTIONS = ("changes", "open", "label", "preview", "add_fix", "set_threshold", "export")
_HEADERS = {"X-Frame-Options": "DENY", "Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def _run(action: Callable[..., Any], arguments: Any) -> Any:
    if not isinstance(arguments, dict):
        raise InputError("expected a JSON object")
    try:
        return action(**arguments)
    except ValidationError as error:
        raise explain(error) from None
    except (GroundcriticError, OSError) as error:
        raise InputError(str(error)) from None


def make_app(desk: Desk, token: str) -> FastAPI:
    """Other users of this machine can reach a loopback port too, and they lack the token."""
    app, page, one_at_a_time = FastAPI(openapi_url=None), review_page(), asyncio.Lock()
    local, with_token = Admission(), Admission(token)
    actions = {name: partial(_run, validate_call(getattr(desk, name))) for name in _ACTIONS}

    @app.get("/")
    async def home(request: Request) -> HTMLResponse:
        local.authorise(request)
        return HTMLResponse(page, headers=_HEADERS)

    @app.post("/{name}")
    async def act(name: str, request: Request) -> Response:
        local.authorise(request)
        with_token.authorise(request)
        if name not in actions:
            raise HTTPException(404)
        body = await with_token.read(request)
        async with one_at_a_time:
            answer = await asyncio.to_thread(answer_json, actions[name], body)
        return Response(answer, media_type="application/json", headers=_HEADERS)

    return app
