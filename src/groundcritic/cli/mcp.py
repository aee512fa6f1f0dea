"""`groundcritic mcp`."""

from groundcritic.cli.options import CriticFlags
from groundcritic.server import make_service


def mcp(flags: CriticFlags) -> None:
    """Offer the tools check and audit to an MCP client, on standard input and output."""
    service = make_service(flags.settings(), extra="mcp")
    from groundcritic.server.mcp import serve_stdio

    serve_stdio(service)
