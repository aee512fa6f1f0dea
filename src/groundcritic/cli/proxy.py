"""`groundcritic proxy`."""

from typing import Annotated

from groundcritic.cli import serve
from groundcritic.cli.doors import DoorFlags
from groundcritic.cli.flags import flag
from groundcritic.cli.options import CriticFlags
from groundcritic.server import make_service


def proxy(
    upstream: Annotated[str, flag("URL", "The base URL that your client has now.")],
    host: serve.Host = "127.0.0.1",
    port: serve.Port = 8100,
    fallback: Annotated[str | None, flag("TEXT", "The reply in place of one that fails.")] = None,
    max_attempts: Annotated[int, flag("", "Replies for each request, the first included.", min=1)] = 3,
    timeout: Annotated[float, flag("SECONDS", "The longest silence upstream.", min=0.001)] = 600,
    max_body_mb: serve.MaxBody = 32,
    max_pending: serve.MaxPending = 512,
    *,
    rollout: DoorFlags,
    flags: CriticFlags,
) -> None:
    """Check each reply and tool call of an OpenAI-compatible server before your client gets it.

    If GROUNDCRITIC_TOKEN is set, every request needs it as a bearer token in X-Groundcritic-Token.
    """
    service = make_service(rollout.applied(flags.settings()), extra="server,llm")
    from groundcritic.server.admission import MEGABYTE, PROXY_TOKEN_HEADER, Admission
    from groundcritic.server.proxy import Proxy, make_proxy
    from groundcritic.server.replies import Checker
    from groundcritic.server.upstream import Upstream

    server = Upstream(upstream, timeout)
    door = rollout.door("proxy", service.critic, fallback)
    checker = Checker(service.critic, door, service.system_as_evidence)
    admission = Admission(serve.token(), max_body_mb * MEGABYTE, max_pending, token_header=PROXY_TOKEN_HEADER)
    serve.run(make_proxy(Proxy(server, checker, admission, max_attempts)), host, port, "/v1")
