"""The HTTP service."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from importlib.metadata import version
from typing import Any, Literal

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from groundcritic.api import Critic, has_judge
from groundcritic.readers.documents import parse_json
from groundcritic.render.html import paste_page
from groundcritic.server.admission import Admission, is_loopback
from groundcritic.server.schemas import Schema, case_schema, claims_schema
from groundcritic.server.service import MAX_BATCH, Service
from groundcritic.study.auditing.results import AuditResult
from groundcritic.types.errors import InputError, UnavailableError
from groundcritic.types.report import Report

_SCHEMAS = "#/components/schemas/"
_REFUSALS = {
    400: "The body is not JSON.",
    401: "The bearer token is missing or wrong.",
    403: "No token is set, and the request was not made to localhost.",
    408: "The body came too slowly.",
    413: "The body is too large.",
    415: "The body is compressed.",
    422: "The input cannot be used; `detail` names the place and the cause.",
    503: "The service is busy; see Retry-After.",
}


class Refusal(BaseModel):
    detail: str


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    version: str


def answer_json(work: Callable[[Any], Any], body: bytes) -> bytes:
    """Runs in a worker thread, parsing and writing included, since both grow with the body."""
    try:
        data = parse_json(body.decode(json.detect_encoding(body)))
    except (InputError, UnicodeDecodeError) as error:
        raise HTTPException(400, _sendable(f"body: {error}")) from None
    try:
        result = work(data)
    except InputError as error:
        raise HTTPException(422, _sendable(str(error))) from None
    return json.dumps(result, default=BaseModel.model_dump, separators=(",", ":"), allow_nan=False).encode()


def _sendable(message: str) -> str:
    return message.encode(errors="backslashreplace").decode()


@contextmanager
def check_threads(critic: Critic) -> Iterator[None]:
    """Sets the threads of `asyncio.to_thread`. They share one interpreter, so more would not be faster.

    A few let short checks pass a long one. With a judge, most of them only wait for its server.
    """
    with ThreadPoolExecutor(64 if has_judge(critic) else 4, "groundcritic") as threads:
        asyncio.get_running_loop().set_default_executor(threads)
        yield


def make_app(service: Service, admission: Admission) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with check_threads(service.critic):
            yield

    # FastAPI's own documentation pages load their scripts from another host.
    release = version("groundcritic")
    app = FastAPI(title="groundcritic", version=release, lifespan=lifespan, docs_url=None, redoc_url=None)

    def post(path: str, work: Callable[[Any], Any], takes: Schema | None = None, **details: Any) -> None:
        async def endpoint(request: Request) -> Response:
            admission.authorise(request)
            with admission.slot():
                body = await admission.read(request)
                answer = await asyncio.to_thread(answer_json, work, body)
            return Response(answer, media_type="application/json")

        content = {"application/json": {"schema": takes}}
        extra: Schema = {"requestBody": {"required": True, "content": content}}
        app.post(
            path,
            operation_id=work.__name__,
            include_in_schema=takes is not None,
            responses={status: {"model": Refusal, "description": why} for status, why in _REFUSALS.items()},
            openapi_extra=extra | ({"security": [{"token": []}]} if admission.token else {}),
            **details,
        )(endpoint)

    case, claims = {"$ref": f"{_SCHEMAS}Case"}, {"$ref": f"{_SCHEMAS}Claims"}
    cases = {"type": "array", "items": case, "maxItems": MAX_BATCH}
    post("/v1/check", service.check, case, response_model=Report, summary="Check one case")
    post(
        "/v1/check/batch", service.check_many, cases, response_model=list[Report], summary="Check many cases"
    )
    post(
        "/v1/audit", service.audit, claims, response_model=AuditResult, summary="Audit claims on posted text"
    )
    post("/view", service.view)
    page = paste_page(needs_token=bool(admission.token))

    @app.get("/health", operation_id="health", summary="Whether the service is up")
    async def health() -> Health:
        return Health(version=release)

    @app.get("/", include_in_schema=False)
    async def home() -> HTMLResponse:
        return HTMLResponse(page, headers={"X-Frame-Options": "DENY"})

    _describe_bodies(app.openapi()["components"])
    return app


def _describe_bodies(components: Schema) -> None:
    """Bodies are read by hand, to limit them as they stream, so FastAPI does not know their types."""
    for name, schema in (("Case", case_schema(_SCHEMAS)), ("Claims", claims_schema(_SCHEMAS))):
        components["schemas"] = {**schema.pop("$defs"), name: schema, **components["schemas"]}
    components["schemas"]["Case"]["anyOf"] = [{"required": ["draft", "evidence"]}, {"required": ["messages"]}]
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}


def listen(host: str, port: int, token: str | None) -> socket.socket:
    """Bind the address, which must be loopback unless there is a token."""
    if not token and not is_loopback(host):
        raise InputError(
            f"other machines could reach {host or 'this address'}, so it needs a bearer token: "
            "set GROUNDCRITIC_TOKEN"
        )
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise UnavailableError(f"cannot listen on {host}:{port}: {error.strerror}.") from None
    # Connections inherit this. Without it, each reply's body waits 40 ms for its headers' acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def make_server(app: FastAPI) -> uvicorn.Server:
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, ws="none"))
