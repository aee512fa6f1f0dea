"""The MCP server. It uses the SDK's low-level class, whose handlers get the arguments as they were sent."""

import asyncio
import json
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from groundcritic.server.schemas import case_schema, claims_schema
from groundcritic.server.service import Service
from groundcritic.study.auditing.results import AuditResult
from groundcritic.types.errors import InputError
from groundcritic.types.model import suggest
from groundcritic.types.report import Report


def _tools() -> list[types.Tool]:
    harmless = types.ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)
    return [
        types.Tool(
            name="check",
            description="Check a draft reply, or an action's arguments, against the evidence that it should "
            "rest on. Give the evidence word for word. Use the draft only if `ok` is true; otherwise each "
            "finding names the words at fault and how to mend them.",
            input_schema=case_schema(),
            output_schema=Report.model_json_schema(),
            annotations=harmless,
        ),
        types.Tool(
            name="audit",
            description="Check quotations and counts against texts that are given in full. Only a claim "
            "with the status ATTESTED may be relied on.",
            input_schema=claims_schema(),
            output_schema=AuditResult.model_json_schema(),
            annotations=harmless,
        ),
    ]


def _text(text: str) -> list[types.ContentBlock]:
    return [types.TextContent(type="text", text=text)]


def make_server(service: Service) -> Server[Any]:
    tools = _tools()
    work = {"check": service.check, "audit": service.audit}

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in work:  # The specification counts this among the protocol's errors.
            problem = f"there is no tool {params.name!r}; {suggest(params.name, work)}"
            raise MCPError(types.INVALID_PARAMS, problem)
        try:
            result = await asyncio.to_thread(work[params.name], params.arguments or {})
        except InputError as error:
            return types.CallToolResult(content=_text(str(error)), is_error=True)
        # A draft that fails is a result, and not an error of the tool.
        value = result.model_dump(mode="json")
        text = _text(json.dumps(value, ensure_ascii=False))
        return types.CallToolResult(content=text, structured_content=value)

    return Server(
        "groundcritic", version=version("groundcritic"), on_list_tools=list_tools, on_call_tool=call_tool
    )


def serve_stdio(service: Service) -> None:
    async def serve() -> None:
        server = make_server(service)
        async with stdio_server() as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    asyncio.run(serve())
