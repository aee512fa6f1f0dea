"""Which requests the HTTP service takes on: who may ask, how much they may send, and how many at once."""

import asyncio
import hmac
import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from fastapi import HTTPException, Request
from starlette.requests import ClientDisconnect

MEGABYTE = 1024 * 1024
PROXY_TOKEN_HEADER = "x-groundcritic-token"
"""At the proxy, `Authorization` holds the caller's key for the upstream server."""


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


@dataclass(slots=True)
class Admission:
    token: str | None = field(default=None, repr=False)
    max_body: int = 32 * MEGABYTE
    max_pending: int = 64
    """Requests being read, waiting or being checked. One more is refused at once."""
    body_seconds: float = 60
    token_header: str = "authorization"
    _pending: int = 0

    def authorise(self, request: Request) -> None:
        if self.token:
            scheme, _, given = request.headers.get(self.token_header, "").partition(" ")
            matches = hmac.compare_digest(given.strip().encode("latin-1"), self.token.encode())
            if scheme.lower() != "bearer" or not matches:
                needed = f"a valid bearer token is needed in {self.token_header}"
                raise HTTPException(401, needed, {"WWW-Authenticate": "Bearer"})
            return
        # Any web page open in the user's browser can reach a loopback port, so host and origin are checked.
        host, origin = request.headers.get("host", "localhost"), request.headers.get("origin")
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if not is_loopback(name.lower()) or origin not in (None, f"http://{host}"):
            raise HTTPException(403, "without GROUNDCRITIC_TOKEN, only requests made to localhost are served")

    @contextmanager
    def slot(self) -> Iterator[None]:
        if self._pending >= self.max_pending:
            raise HTTPException(503, "the service is busy; try again shortly", {"Retry-After": "1"})
        self._pending += 1
        try:
            yield
        finally:
            self._pending -= 1

    async def read(self, request: Request) -> bytes:
        """The body, refused as soon as it passes the limit, whatever length it declared."""
        too_large = HTTPException(413, f"the body is larger than {self.max_body:,} bytes")
        if int(request.headers.get("content-length", 0)) > self.max_body:
            raise too_large
        if request.headers.get("content-encoding", "identity").lower() != "identity":
            raise HTTPException(415, "send the body uncompressed")
        body = bytearray()
        try:
            async with asyncio.timeout(self.body_seconds):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > self.max_body:
                        raise too_large
        except (TimeoutError, ClientDisconnect):
            raise HTTPException(408, f"the body did not arrive within {self.body_seconds:g} s") from None
        return bytes(body)
