"""The critic and the audit as services: over HTTP, over MCP, and as a proxy."""

from importlib.util import find_spec

from groundcritic.server.service import Service
from groundcritic.settings import Settings
from groundcritic.types.errors import UnavailableError

_NEEDS = {"server": ("fastapi", "uvicorn"), "mcp": ("mcp",), "server,llm": ("fastapi", "uvicorn", "httpx2")}


def make_service(settings: Settings, *, extra: str) -> Service:
    """A service that is ready to answer, once the extra that will carry it is known to be installed."""
    for name in _NEEDS[extra]:
        if not find_spec(name):
            raise UnavailableError(f"{name} is not installed.", f'Run: pip install ".[{extra}]"')
    service = Service(settings.critic(), settings.system_as_evidence)
    service.warm_up()
    return service
