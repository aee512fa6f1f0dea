import asyncio
import json
import sys

import pytest
from mcp import Client, MCPError, StdioServerParameters

from groundcritic import check

CASE = {"draft": "It is 28C in Paris.", "evidence": [{"id": "w", "json": {"temp_c": 12}}]}


def test_the_sdks_client_checks_and_audits_over_stdio(tmp_path):
    file = tmp_path / "notice.txt"
    file.write_text("The ferry sails at dawn.")
    claims = [{"id": "q1", "quote": "sails at dawn"}]
    answer = {
        "draft": '{"temp_c": 12',
        "evidence": CASE["evidence"],
        "checklist": {"schema": {"type": "object"}},
    }
    calls = [
        ("check", CASE),
        ("check", answer),
        ("audit", {"witnesses": {"w": {"text": file.read_text()}}, "claims": claims}),
        ("audit", {"witnesses": {"w": {"path": str(file)}}, "claims": claims}),
        ("check", {**CASE, "checklst": {}}),
    ]

    async def talk():
        async with Client(
            StdioServerParameters(command=sys.executable, args=["-m", "groundcritic", "mcp"])
        ) as client:
            with pytest.raises(MCPError, match="did you mean 'check'") as raised:
                await client.call_tool("chek", CASE)
            assert raised.value.code == -32602
            return (await client.list_tools()).tools, [await client.call_tool(*call) for call in calls]

    tools, (failed, cut, audited, *refused) = asyncio.run(talk())
    assert [tool.name for tool in tools] == ["check", "audit"]
    assert not failed.is_error
    assert (
        failed.structured_content == json.loads(failed.content[0].text) == check(CASE).model_dump(mode="json")
    )
    assert cut.structured_content == check(answer).model_dump(mode="json")
    assert audited.structured_content["claims"][0]["status"] == "ATTESTED"
    for result, cause in zip(refused, ["text", "did you mean 'checklist'"], strict=True):
        assert result.is_error and cause in result.content[0].text
