"""`groundcritic serve`."""

import os
from typing import Annotated, Any

from groundcritic.cli.flags import flag
from groundcritic.cli.options import CriticFlags
from groundcritic.cli.output import print_error
from groundcritic.server import make_service

Host = Annotated[str, flag("", "Any but a loopback address needs a token.")]
Port = Annotated[int, flag("", "0 picks a free one.", min=0, max=65535)]
MaxBody = Annotated[int, flag("", "A larger body gets 413.", min=1, max=256)]
MaxPending = Annotated[int, flag("", "Requests held at once; more get 503.", min=1)]


def token() -> str | None:
    return os.environ.get("GROUNDCRITIC_TOKEN", "").strip() or None


def run(application: Any, host: str, port: int, path: str = "") -> None:
    from groundcritic.server import http

    with http.listen(host, port, token()) as listener:
        address = f"[{host}]" if ":" in host else host
        print_error(f"http://{address}:{listener.getsockname()[1]}{path}", "serving")
        http.make_server(application).run([listener])


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    max_body_mb: MaxBody = 32,
    max_pending: MaxPending = 64,
    *,
    flags: CriticFlags,
) -> None:
    """Run the HTTP service, with a page at / to paste a draft into.

    If GROUNDCRITIC_TOKEN is set, every check and audit needs it as a bearer token.
    """
    service = make_service(flags.settings(), extra="server")
    from groundcritic.server.admission import MEGABYTE, Admission
    from groundcritic.server.http import make_app

    run(make_app(service, Admission(token(), max_body_mb * MEGABYTE, max_pending)), host, port)
