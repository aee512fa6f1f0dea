"""The proxy in front of an OpenAI-compatible server."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import httpx2
from fastapi import FastAPI, HTTPException, Request
from starlette.types import Receive, Scope, Send

from groundcritic.doors.door import log
from groundcritic.server.admission import Admission
from groundcritic.server.completions import DONE, Json, as_stream, assembled, event, events, summed_usage
from groundcritic.server.http import check_threads
from groundcritic.server.replies import Checked, Checker, calls_in
from groundcritic.server.upstream import Upstream, UpstreamError, expecting_completion, forwarded, read_json

_CHAT = "chat/completions"
_PASSED_ON = re.compile(r"GET models(?:/\w[\w.:@-]*)*|POST (?:embeddings|moderations|rerank)")
"""Any other route may generate text or calls in a form that is not checked."""
Headers = list[tuple[bytes, bytes]]


@dataclass(frozen=True, slots=True)
class Proxy:
    upstream: Upstream
    checker: Checker
    admission: Admission
    max_attempts: int = 3

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        exchange = _Exchange(self, Request(scope, receive), send)
        try:
            self.admission.authorise(exchange.caller)
            with self.admission.slot():
                body = await self.admission.read(exchange.caller)
                # After the body, the next message says that the caller has left. The upstream call then ends.
                work, left = asyncio.create_task(exchange.serve(body)), asyncio.ensure_future(receive())
                left.add_done_callback(lambda _: work.cancel())
                await asyncio.wait([work])
                left.cancel()
                if not work.cancelled():
                    work.result()
        except HTTPException as refusal:
            await exchange.fail(refusal)
        await send({"type": "http.response.body"})


@dataclass(frozen=True, slots=True)
class _Answer:
    reply: Json
    unsent: bytes
    """What the upstream sent and the caller has not got, without a stream's closing event."""
    headers: Headers
    streamed: bool


@dataclass(slots=True)
class _Exchange:
    """One caller's request and its answer. `started` is set once the answer's headers have gone out."""

    proxy: Proxy
    caller: Request
    send: Send
    started: bool = False

    async def serve(self, body: bytes) -> None:
        route = self.caller.scope["path"].strip("/").removeprefix("v1/")
        asked = f"{self.caller.method} {route}"
        if asked == f"POST {_CHAT}":
            return await self._chat(body)
        if not _PASSED_ON.fullmatch(asked):
            raise HTTPException(404, f"{asked!a} cannot be checked, so it is not passed on; use {_CHAT}")
        async with self.proxy.upstream.ask(self.caller, route, body) as response:
            return await self._pass_on(response)

    async def fail(self, refusal: HTTPException) -> None:
        own = {"message": f"groundcritic: {refusal.detail}", "type": "groundcritic_error"}
        body = {"error": refusal.detail if isinstance(refusal, UpstreamError) else own}
        headers = forwarded(httpx2.Headers({"content-type": "application/json", **(refusal.headers or {})}))
        data = event(body) if self.started else json.dumps(body).encode()
        await self._write(data, headers, refusal.status_code)

    async def _write(self, data: bytes, headers: Headers, status: int = 200) -> None:
        if not self.started:
            self.started = True
            await self.send({"type": "http.response.start", "status": status, "headers": headers})
        await self.send({"type": "http.response.body", "body": data, "more_body": True})

    async def _pass_on(self, response: httpx2.Response) -> None:
        await self._write(await response.aread(), forwarded(response.headers), response.status_code)

    async def _chat(self, body: bytes) -> None:
        request, checker = _request(body), self.proxy.checker
        live = bool(request.get("stream")) and await asyncio.to_thread(checker.may_stream, request)
        async with self.proxy.upstream.ask(self.caller, _CHAT, body) as response:
            if not response.is_success:
                return await self._pass_on(response)
            answer = await self._read(response, live=live)
        checked = await asyncio.to_thread(checker.check, request, answer.reply, may_patch=not self.started)
        usage, attempts = answer.reply.get("usage"), 1
        while not self.started and attempts < self.proxy.max_attempts and len(checked) == 1:
            if not (checked[0].held and checked[0].can_retry):
                break
            request = request | {"messages": [*request["messages"], *checked[0].retry_messages()]}
            if (again := await self._retry(request)) is None:
                break
            answer, usage, attempts = again, summed_usage(usage, again.reply.get("usage")), attempts + 1
            checked = await asyncio.to_thread(checker.check, request, answer.reply, may_patch=True)
        return await self._deliver(request, answer, checked, usage, attempts)

    async def _retry(self, request: Json) -> _Answer | None:
        """None if it fails. The caller did not make this request, so it gets the fallback and no error."""
        try:
            async with self.proxy.upstream.ask(self.caller, _CHAT, json.dumps(request).encode()) as response:
                if response.is_success:
                    return await self._read(response, live=False)
                status = response.status_code
        except HTTPException as error:
            status = error.status_code
        log.warning("a request to repair a reply failed with status %d", status)
        return None

    async def _read(self, response: httpx2.Response, *, live: bool) -> _Answer:
        """With `live`, a stream's events go out as they come, up to any call that a limit may stop."""
        headers = forwarded(response.headers)
        if "text/event-stream" not in response.headers.get("content-type", ""):
            body = await response.aread()
            with expecting_completion():
                return _Answer(_with_choices(read_json(body)), body, headers, streamed=False)
        unsent, chunks, ended = [], [], False
        with expecting_completion():
            async for raw, data in events(response.aiter_bytes()):
                if ended := ended or data == b"[DONE]":
                    continue
                chunks.append(read_json(data) if data else {})
                deltas = (choice.get("delta") for choice in chunks[-1].get("choices") or ())
                if live := live and not (any(map(calls_in, deltas)) and self.proxy.checker.door.limits):
                    await self._write(raw, [*headers, (b"x-groundcritic-verdict", b"pending")])
                else:
                    unsent.append(raw)
            reply = _with_choices(assembled(chunks))
        if not ended and not all(one.get("finish_reason") for one in reply["choices"]):
            raise HTTPException(502, "the upstream server broke off its answer")
        return _Answer(reply, b"".join(unsent), headers, streamed=True)

    async def _deliver(
        self, request: Json, answer: _Answer, checked: list[Checked], usage: Any, attempts: int
    ) -> None:
        held, repaired = any(one.held for one in checked), attempts > 1 or any(one.patched for one in checked)
        body = answer.unsent
        if held or repaired:
            shown = [self.proxy.checker.delivered(request, one) for one in checked]
            reply = answer.reply | {"choices": shown} | ({"usage": usage} if usage else {})
            body = as_stream(reply) if answer.streamed else json.dumps(reply).encode()
        verdicts = {one.report.verdict for one in checked}
        rules = {finding.rule for one in checked for finding in one.report.findings if finding.blocking}
        facts = {
            "x-groundcritic-verdict": next(one for one in ("fail", "unchecked", "pass") if one in verdicts),
            "x-groundcritic-action": "replaced" if held else "repaired" if repaired else "delivered",
            "x-groundcritic-attempts": str(attempts),
        } | ({"x-groundcritic-rules": ",".join(sorted(rules))} if rules else {})
        if self.started:  # Too late for headers. Clients pass over a stream's comments.
            body += "".join(f": {name}: {value}\n" for name, value in facts.items()).encode()
        await self._write(body + DONE * answer.streamed, answer.headers + forwarded(httpx2.Headers(facts)))


def _with_choices(reply: Json) -> Json:
    if not reply["choices"] or not all(isinstance(one["message"], dict) for one in reply["choices"]):
        raise ValueError("there is no message")
    return reply


def _request(body: bytes) -> Json:
    try:
        request = json.loads(body)
    except (ValueError, RecursionError):
        raise HTTPException(400, "the body is not JSON") from None
    if not isinstance(request, dict) or not isinstance(request.get("messages"), list):
        raise HTTPException(400, "the body needs a list of 'messages'")
    return request


def make_proxy(proxy: Proxy) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with check_threads(proxy.checker.critic):
            async with proxy.upstream.client:
                yield
        proxy.checker.door.flush()  # After a signal, uvicorn ends the process without waiting for threads.

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.mount("/", proxy)
    return app
