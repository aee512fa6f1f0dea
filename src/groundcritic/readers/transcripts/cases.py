"""A transcript, or a row that holds one, as a case."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from groundcritic.readers.text import located
from groundcritic.readers.transcripts.documents import read_evidence
from groundcritic.readers.transcripts.endings import row_was_cut_off
from groundcritic.readers.transcripts.fields import get, has_safety_key, many, word
from groundcritic.readers.transcripts.log import Item, Log
from groundcritic.readers.transcripts.messages import read_message
from groundcritic.readers.transcripts.prompts import read_instructions
from groundcritic.text.patterns import lazy
from groundcritic.types import limits
from groundcritic.types.case import Call, Case
from groundcritic.types.checklist import Checklist, listed
from groundcritic.types.errors import InputError, LimitError
from groundcritic.types.evidence import CITED_FOR, FROM_SYSTEM, Evidence, Snippet

_NAME = lazy(
    r"https?://[^\s<>\"')\]]*[\w/]|(?<![\w.+-])[\w.+-]++@[\w.-]*\w"
    r"|\b\p{Ll}?\p{Lu}[\w&-]*+(?: (?:(?:of|&) )?\p{Lu}[\w&-]*+)*+"
)


def read_case(data: Any, *, system_as_evidence: bool = True) -> Case:
    """A case from its JSON form, in which `messages` or other libraries' evidence may stand."""
    if not isinstance(data, Mapping):
        return Case.parse(data)
    fields = {str(key): value for key, value in data.items()}
    messages = fields.pop("messages", None)
    asked = fields.pop("system_as_evidence", None)
    if not isinstance(asked, bool | None):
        raise InputError("system_as_evidence: expected true or false")
    if messages is not None:
        return _from_transcript(messages, fields, system_as_evidence if asked is None else asked)
    if "evidence" in fields:
        fields["evidence"] = read_evidence(fields["evidence"])
    return Case.parse(fields)


def case_from_messages(messages: Any, *, system_as_evidence: bool = True, **case_fields: Any) -> Case:
    """The case whose draft is the transcript's last turn: its text, and the tool calls that have not run.

    `evidence` and `cited` in `case_fields` add to what the transcript holds. Other fields replace it.
    """
    return _from_transcript(messages, case_fields, system_as_evidence)


def stand_in(given: Any, calls: Iterable[Call]) -> Case:
    """An empty case for unreadable input, with a private item if the input had anything to enforce."""
    private = [{"text": "", "private": True}] if has_safety_key(given) else []
    return Case.parse({"draft": "", "evidence": private, "pending_calls": list(calls)})


def turn_ends(messages: list[Any]) -> Iterator[int]:
    """The position of the last message of each of the assistant's turns."""
    log = Log()
    for position, message in enumerate(messages):
        turn = log.turn
        had_spoken = turn.spoke
        with located(f"messages[{position}]"):
            read_message(log, message)
        if had_spoken and log.turn is not turn:
            yield position - 1
    if log.turn.spoke:
        yield len(messages) - 1


def tool_names(tools: Any) -> set[str]:
    """The names in a request's `tools`, in OpenAI's, Anthropic's or LangChain's form."""
    return {word(get(tool, "function", "custom") or tool, "name") for tool in many(tools)} - {""}


def offered_tools(case: Case) -> set[str]:
    """The tools of a request that was given whole, with `tools` beside its `messages`."""
    return set() if case.pending_calls is None else tool_names((case.model_extra or {}).get("tools"))


def _from_transcript(messages: Any, fields: dict[str, Any], system_as_evidence: bool) -> Case:
    given = {key: value for key, value in fields.items() if value is not None}
    evidence = Case.parse({"draft": "", "evidence": read_evidence(given.pop("evidence", []))}).evidence
    log = Log()
    stand_ins = {item.id: _citable(log, item) for item in evidence if isinstance(item, Snippet)}
    _read(log, messages)
    if "draft" not in given and not (log.turn.spoke or log.pending):
        raise InputError("messages: there is no draft, because the last turn is not the assistant's")
    inner, log.system = log.system, []
    for key in ("system", "instructions"):
        with located(key):
            read_instructions(log, given.pop(key, None))
    system = "\n\n".join(dict.fromkeys([*log.system, *inner]))
    if system and system_as_evidence:
        log.items.append({"id": "system", "text": system, "metadata": {FROM_SYSTEM: True}})
    checklist = _with_names(given.pop("checklist", {}), "" if system_as_evidence else system)
    references = str(
        [checklist.must_cite, checklist.must_mention, [[*dict(one).values()] for one in checklist.limits]]
    )
    log.name_items(
        {item.id for item in evidence},
        references,
        f"{given.get('draft', log.turn.text)} {given.get('cited')}",
    )
    # A cite of a page whose text is not here is not unknown, and there is nothing to compare it with.
    readable = [cite for cite in log.turn.cites if isinstance(cite, str) or cite["text"].strip()]
    cites = [cite if isinstance(cite, str) else cite["id"] for cite in readable]
    for item, passage in log.turn.passages:
        item.setdefault("metadata", {}).setdefault(CITED_FOR, []).append(passage)
    evidence = [_with_passages(item, stand_ins.get(item.id, {})) for item in evidence]
    turns = [turn._replace(after=turn.after + len(evidence)) for turn in log.said] if evidence else log.said
    return Case.parse(
        {
            "question": "\n\n".join(turn.text for turn in turns if turn.role == "user") or None,
            "earlier_turns": () if "question" in given else tuple(turns),
            "draft": log.turn.draft,
            "pending_calls": [{"id": call.id, "tool": call.tool, "args": call.args} for call in log.pending],
            **given,
            "evidence": [*evidence, *log.items],
            "cited": [*many(listed(given.get("cited"))), *dict.fromkeys(cites)],
            "truncated": log.turn.truncated or row_was_cut_off(given) or given.get("truncated", False),
            "checklist": checklist,
        }
    )


def _citable(log: Log, item: Snippet) -> Item:
    """Lets a provider's citation name a snippet that was given beside the transcript."""
    stand_in: Item = {"id": item.id, "text": item.text}
    for name in {item.id, item.url, item.title}:
        if name:
            log.sources.setdefault(name, []).append(stand_in)
    return stand_in


def _with_passages(item: Evidence, stand_in: Item) -> Evidence:
    added = stand_in.get("metadata")
    return item.model_copy(update={"metadata": (item.metadata or {}) | added}) if added else item


def _read(log: Log, messages: Any) -> None:
    if isinstance(messages, str):
        raise InputError("messages: expected a list of messages, not text")
    for position, message in enumerate(many(messages, limits.MAX_EVIDENCE_ITEMS)):
        try:
            read_message(log, message)
        except InputError as error:
            raise type(error)(f"messages[{position}]: {error}") from None
        except RecursionError:
            raise LimitError(f"messages[{position}]: is nested too deeply") from None
    log.items += log.stopped.values()


def _with_names(given: Any, system: str) -> Checklist:
    """Where a system prompt is not evidence, the assistant may still use the names in it, such as its own."""
    try:
        checklist = Checklist.parse(given)
    except InputError as error:
        raise type(error)(f"checklist: {error}") from None
    if system and (names := _NAME.findall(system)):
        return checklist.model_copy(
            update={"known_names": [*dict.fromkeys([*checklist.known_names, *names])]}
        )
    return checklist
