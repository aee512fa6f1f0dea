"""The client for OpenAI-compatible chat servers."""

import asyncio
import os
import re
from collections.abc import Mapping
from functools import cached_property
from importlib.util import find_spec
from typing import Any, Literal
from urllib.parse import SplitResult, urlsplit

from groundcritic.llm.errors import ModelError
from groundcritic.llm.messages import Price, Reply, Request, Usage
from groundcritic.llm.models import ChatModel
from groundcritic.llm.responses import read_reply, status_error
from groundcritic.types.errors import InputError, UnavailableError

TokenCap = Literal["max_tokens", "max_completion_tokens"]
# A provider's key goes to that provider alone.
_KEY_VARIABLES = {"api.openai.com": "OPENAI_API_KEY", "openrouter.ai": "OPENROUTER_API_KEY"}
_MAX_COMPLETION_TOKENS_HOSTS = ("api.openai.com", ".openai.azure.com")
_OPTIONAL = {
    "response_format": re.compile(r"response.format|schema|grammar|structured.output", re.IGNORECASE),
    "temperature": re.compile(r"\btemperature\b"),
    "seed": re.compile(r"\bseed\b"),
}
_UNKNOWN_FIELD = re.compile(r"(?i)unsupported|unrecogni|unknown|not (supported|permitted|allowed)|instead")
_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}
_OWN_FIELDS = {"model", "messages", "stream", "n", "max_tokens", "max_completion_tokens"}


def base_address(base_url: str, name: str = "base_url") -> SplitResult:
    try:
        url = urlsplit(base_url.strip().rstrip("/").removesuffix("/chat/completions"))
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError(f"{name} must be an http or https address, such as http://127.0.0.1:8080/v1")
    if url.username or url.password or url.query:
        raise InputError(f"{name} may hold no password or query, since it is logged; give the key as a key")
    return url


class OpenAIChat(ChatModel):
    """A model at OpenAI, OpenRouter, Ollama, vLLM, llama.cpp or any server like them.

    `settings` are further fields of each request's body, and win over the request's own.
    """

    def __init__(
        self,
        name: str,
        base_url: str,
        *,
        api_key: str | None = None,
        price: Price | None = None,
        timeout: float = 120.0,
        send_schema: bool = True,
        token_cap: TokenCap | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(name, price)
        if not find_spec("openai"):
            raise UnavailableError("Calling a model server needs the llm extra.", 'Run pip install ".[llm]".')
        url = base_address(base_url)
        self.base_url = url.geturl()
        self._host = url.hostname or ""
        key = api_key or os.environ.get(_KEY_VARIABLES.get(self._host, "GROUNDCRITIC_API_KEY"), "")
        self._key = key.strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError("the API key holds a character that cannot go in a header")
        self._settings = dict(settings or {})
        if taken := sorted(_OWN_FIELDS & self._settings.keys()):
            raise InputError(f"settings may not set {', '.join(taken)}: the budget relies on it")
        self._timeout = timeout
        self._send_schema = send_schema
        is_newer = self._host.endswith(_MAX_COMPLETION_TOKENS_HOSTS)
        self._cap = token_cap or ("max_completion_tokens" if is_newer else "max_tokens")

    def identity(self) -> Any:
        return ["openai", self.base_url, self.name, self._send_schema, sorted(self._settings.items())]

    def cost(self, usage: Usage) -> float | None:
        if self.price:
            return self.price.of(usage)
        import genai_prices

        tokens = genai_prices.Usage(
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cache_read_tokens=usage.cache_read_tokens,
            cache_write_tokens=usage.cache_write_tokens,
        )
        try:
            price = genai_prices.calc_price(tokens, self.name, provider_api_url=self.base_url)
        except LookupError:
            return None
        return float(price.total_price)

    async def send(self, request: Request) -> Reply:
        body = self._body(request)
        swapped = False
        try:
            while True:
                status, text, headers = await self._post(body)
                if status == 200:
                    # A placeholder such as "ollama" may well be a word of the reply.
                    return read_reply(text.replace(self._key, "[key]") if len(self._key) > 11 else text)
                if status not in (400, 422):
                    raise status_error(status, text, headers)
                # A server that refuses a field says which, and bills nothing.
                cap = "max_tokens" if "max_tokens" in body else "max_completion_tokens"
                refused = [name for name, sign in _OPTIONAL.items() if name in body and sign.search(text)]
                if not swapped and cap in text and _UNKNOWN_FIELD.search(text):
                    self._cap = "max_completion_tokens" if cap == "max_tokens" else "max_tokens"
                    body[self._cap], swapped = body.pop(cap), True
                elif refused:
                    del body[refused[0]]
                else:
                    raise status_error(status, text, headers)
        except ModelError as error:
            # Servers repeat a wrong key in their error, which would put it in the trace.
            said = str(error).replace(self._key, "[key]") if self._key else str(error)
            error.args = (f"{self.name} at {self.base_url}: {said}",)
            raise

    def _body(self, request: Request) -> dict[str, Any]:
        messages = [{"role": "system", "content": request.system}] if request.system else []
        messages.append({"role": "user", "content": request.prompt})
        body: dict[str, Any] = {"model": self.name, "messages": messages, self._cap: request.max_tokens}
        if request.temperature is not None:
            body["temperature"] = request.temperature
        if request.seed is not None:
            body["seed"] = request.seed
        if request.schema and self._send_schema:
            # Not strict: that mode refuses most schemas that people write, and we validate replies anyway.
            named = {"name": "reply", "schema": request.schema, "strict": False}
            body["response_format"] = {"type": "json_schema", "json_schema": named}
        return body | self._settings

    @cached_property
    def _tls(self) -> Any:
        import httpx2

        return httpx2.create_ssl_context()

    async def _strip_headers(self, request: Any) -> None:
        """The SDK adds headers from OPENAI_* variables, which are meant for OpenAI alone."""
        if self._host != "api.openai.com":
            for name in set(request.headers) - _PLAIN_HEADERS:
                del request.headers[name]
            if self._key:
                request.headers["authorization"] = f"Bearer {self._key}"

    async def _post(self, body: dict[str, Any]) -> tuple[int, str, Mapping[str, str]]:
        import httpx2
        import openai

        # A client for each call, because its connections belong to one event loop and a model outlives it.
        http = httpx2.AsyncClient(
            verify=self._tls, follow_redirects=False, event_hooks={"request": [self._strip_headers]}
        )
        client = openai.AsyncOpenAI(
            api_key=self._key or "none", base_url=self.base_url, max_retries=0, timeout=None, http_client=http
        )
        try:
            async with client, asyncio.timeout(self._timeout):  # The whole call: a trickle counts as a hang.
                response = await client.post("/chat/completions", cast_to=httpx2.Response, body=body)
        except openai.APIStatusError as error:
            response = error.response
        except TimeoutError:
            raise ModelError(f"no answer in {self._timeout:g} s", transient=True, billable=True) from None
        except UnicodeEncodeError:
            raise ModelError("the prompt holds half of a surrogate pair, which cannot be sent") from None
        except openai.APIConnectionError as error:
            sent = not isinstance(error.__cause__, httpx2.ConnectError)
            problem = "the connection was dropped" if sent else f"cannot connect ({error.__cause__})"
            raise ModelError(problem, transient=True, billable=sent) from None
        return response.status_code, response.text, response.headers
