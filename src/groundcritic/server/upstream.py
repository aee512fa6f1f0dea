"""The server behind the proxy. Each request carries its own caller's headers, and nothing is kept."""

import json
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import httpx2
from fastapi import HTTPException, Request

from groundcritic.llm.openai_chat import base_address
from groundcritic.server.admission import PROXY_TOKEN_HEADER
from groundcritic.server.completions import Json

_NOT_FORWARDED = {
    "connection",
    "keep-alive",
    "te",
    "trailer",
    "transfer-encoding",
    "upgrade",
    "expect",
    "host",
}
_NOT_FORWARDED |= {"proxy-authorization", "proxy-authenticate", "date", "server", PROXY_TOKEN_HEADER}
_NOT_FORWARDED |= {"content-length", "content-encoding", "accept-encoding"}


class UpstreamError(HTTPException):
    """An error object that the upstream sent with status 200. The caller gets it as it is, with 502."""


def forwarded(headers: httpx2.Headers) -> list[tuple[bytes, bytes]]:
    return [
        (name.lower(), value) for name, value in headers.raw if name.decode().lower() not in _NOT_FORWARDED
    ]


def read_json(data: bytes) -> Json:
    """A completion, or a chunk of one. Raises an error that stands inside it."""
    value = json.loads(data)
    choices: Any = value.get("choices") or ()
    if error := value.get("error") or next((one["error"] for one in choices if one.get("error")), None):
        raise UpstreamError(502, error)
    return dict(value)


@contextmanager
def _as_gateway_error() -> Iterator[None]:
    try:
        yield
    except httpx2.TimeoutException:
        raise HTTPException(504, "the upstream server did not answer in time") from None
    except httpx2.HTTPError as error:
        cause = "cannot be reached" if isinstance(error, httpx2.ConnectError) else "broke off its answer"
        raise HTTPException(502, f"the upstream server {cause} ({type(error).__name__})") from None


@contextmanager
def expecting_completion() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        raise HTTPException(502, "the upstream server's answer is not a chat completion") from None


class Upstream:
    def __init__(self, url: str, timeout: float) -> None:
        self._url = base_address(url, "--upstream").geturl()
        self._timeout: Mapping[str, float | None] = httpx2.Timeout(timeout).as_dict()
        no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        pool = httpx2.Limits(max_keepalive_connections=64)
        self.client = httpx2.AsyncClient(cookies=no_cookies, limits=pool)

    @asynccontextmanager
    async def ask(self, caller: Request, route: str, body: bytes) -> AsyncIterator[httpx2.Response]:
        """The answer, with its body still to be read."""
        url = httpx2.URL(f"{self._url}/{route}", query=caller.scope["query_string"] or None)
        headers = forwarded(httpx2.Headers(caller.headers.raw))
        request = httpx2.Request(
            caller.method, url, headers=headers, content=body, extensions={"timeout": self._timeout}
        )
        with _as_gateway_error():
            response = await self.client.send(request, stream=True)
            try:
                if 300 <= response.status_code < 400:  # A caller that followed it would pass the proxy by.
                    raise HTTPException(502, "the upstream server redirects; give its final address")
                yield response
            finally:
                await response.aclose()
