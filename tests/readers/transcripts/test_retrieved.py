import pytest
from langchain_core.documents import Document
from langchain_core.messages import ToolMessage
from llama_index.core.base.response.schema import Response
from llama_index.core.schema import MediaResource, Node, NodeWithScore, TextNode
from mcp.types import CallToolResult, ImageContent, TextContent

from groundcritic.readers.transcripts import UNREAD, read_case
from groundcritic.types.errors import InputError


def evidence(*items, as_json=True):
    found = read_case({"draft": "", "evidence": list(items)}).evidence
    if as_json:
        dumped = [item.model_dump(mode="json", by_alias=True) for item in items]
        assert read_case({"draft": "", "evidence": dumped}).evidence == found
    return found


def text(value):
    return TextContent(type="text", text=value)


def test_langchain_documents_are_named_by_id_then_source_then_position():
    found = evidence(
        Document("A", id="d1", metadata={"source": "a.md", "title": "Alpha"}),
        Document("B", metadata={"source": "b.md"}),
        Document("C", metadata={"source": "c.md", "page": 1}),
        Document("D", metadata={"source": "c.md", "page": 2}),
        Document(""),
    )
    assert [(item.id, item.text) for item in found] == [
        ("d1", "A"),
        ("b.md", "B"),
        ("3", "C"),
        ("4", "D"),
        ("5", ""),
    ]
    assert (found[0].title, found[3].url, found[3].metadata["page"]) == ("Alpha", "c.md", 2)


def test_metadata_that_is_not_json_does_not_cost_the_text():
    assert evidence(Document("A", metadata={"store": object()}), as_json=False)[0].text == "A"


def test_llamaindex_nodes_and_a_response_that_holds_them():
    nodes = [
        NodeWithScore(node=TextNode(id_="n1", text="A"), score=0.5),
        NodeWithScore(node=Node(id_="n2", text_resource=MediaResource(text="B"))),
        NodeWithScore(node=TextNode(id_="n1", text="Source 7:\nC")),
    ]
    found = evidence(*nodes)
    assert [(item.id, item.text[-1]) for item in found] == [("n1", "A"), ("n2", "B"), ("7", "C")]
    assert read_case({"draft": "", "evidence": Response("Hi", source_nodes=nodes)}).evidence == found
    assert evidence(nodes[0].node) == found[:1]


def test_mcp_results():
    same, failed, rows, image = evidence(
        CallToolResult(content=[text('{"temp_c": 12}')], structured_content={"temp_c": 12}),
        CallToolResult(content=[text("quota")], is_error=True),
        CallToolResult(content=[text('{"n": 1}'), text('{"n": 2}')]),
        CallToolResult(content=[ImageContent(type="image", data="AA==", mime_type="image/png")]),
    )
    assert (same.data, failed.error, rows.data) == ({"temp_c": 12}, "quota", [{"n": 1}, {"n": 2}])
    assert UNREAD in image.metadata


def test_an_mcp_results_prose_is_kept_beside_its_data_and_stays_private():
    result = {"content": [{"type": "text", "text": "Storm by noon."}], "structuredContent": {"temp_c": 12}}
    data, prose = evidence({"id": "w", "tool": "weather", "private": True, **result}, as_json=False)
    assert (data.id, data.tool, data.data, prose.text) == ("w", "weather", {"temp_c": 12}, "Storm by noon.")
    assert data.private and prose.private


def test_a_protocol_error_or_a_failed_tool_message_is_a_failed_tool():
    (item,) = evidence({"jsonrpc": "2.0", "id": 4, "error": {"code": -32602, "message": "no"}}, as_json=False)
    assert item.error["message"] == "no"
    assert evidence(ToolMessage("down", tool_call_id="c", status="error"))[0].error == "down"


def test_our_own_items_pass_through_with_their_errors():
    record = {"content": [{"type": "text", "text": "Pointers lead here."}]}
    found = evidence("A", {"id": "t", "json": record}, Document("B", id="1"), as_json=False)
    assert ([item.id for item in found], found[1].data) == (["1", "t", "3"], record)
    with pytest.raises(InputError, match="item 1: unknown key 'titel'"):
        evidence({"text": "A", "titel": "B"}, as_json=False)


def test_a_scored_pair_a_javascript_document_and_a_private_one():
    found = evidence(
        (Document("A"), 0.3), {"pageContent": "B"}, {"page_content": "C", "private": True}, as_json=False
    )
    assert [(item.text, item.private) for item in found] == [("A", False), ("B", False), ("C", True)]
