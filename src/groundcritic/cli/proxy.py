"""`groundcritic proxy`."""

from typing import Annotated

import typer

from groundcritic.cli import options, serve
from groundcritic.cli.doors import DoorFlags
from groundcritic.server import make_service

app = typer.Typer()


@app.command()
@options.with_groups
def proxy(
    upstream: Annotated[str, typer.Option(metavar="URL", help="The base URL that your client has now.")],
    host: serve.Host = "127.0.0.1",
    port: serve.Port = 8100,
    fallback: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The reply in place of one that fails.")
    ] = None,
    max_attempts: Annotated[
        int, typer.Option(min=1, help="Replies for each request, the first included.")
    ] = 3,
    timeout: Annotated[
        float, typer.Option(min=0.001, metavar="SECONDS", help="The longest silence upstream.")
    ] = 600,
    max_body_mb: serve.MaxBody = 32,
    max_pending: serve.MaxPending = 512,
    *,
    rollout: DoorFlags,
    flags: options.CriticFlags,
) -> None:
    """Check each reply and tool call of an OpenAI-compatible server before your client gets it.

    If GROUNDCRITIC_TOKEN is set, every request needs it as a bearer token in X-Groundcritic-Token.
    """
    service = make_service(flags.settings(), extra="server,llm")
    from groundcritic.server.admission import MEGABYTE, PROXY_TOKEN_HEADER, Admission
    from groundcritic.server.proxy import Proxy, make_proxy
    from groundcritic.server.replies import Checker
    from groundcritic.server.upstream import Upstream

    server = Upstream(upstream, timeout)
    checker = Checker(
        service.critic, rollout.door("proxy", service.critic, fallback), service.system_as_evidence
    )
    admission = Admission(serve.token(), max_body_mb * MEGABYTE, max_pending, token_header=PROXY_TOKEN_HEADER)
    serve.run(make_proxy(Proxy(server, checker, admission, max_attempts)), host, port, "/v1")
