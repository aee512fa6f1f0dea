"""A transcript, or a row that holds one, as a case."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from groundcritic.readers.text import located
from groundcritic.readers.transcripts.conversation import Conversation, unique_ids
from groundcritic.readers.transcripts.fields import get, has_safety_key, many, word
from groundcritic.readers.transcripts.finish_reasons import row_was_cut_off
from groundcritic.readers.transcripts.prompts import read_instructions
from groundcritic.readers.transcripts.resuming import read_conversation, read_messages
from groundcritic.readers.transcripts.retrieved import read_evidence
from groundcritic.text.patterns import lazy
from groundcritic.types import limits
from groundcritic.types.case import Call, Case
from groundcritic.types.checklist import Checklist, listed
from groundcritic.types.errors import InputError
from groundcritic.types.evidence import CITED_FOR, FROM_SYSTEM, Evidence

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
        chosen = system_as_evidence if asked is None else asked
        return case_from_messages(messages, system_as_evidence=chosen, **fields)
    if "evidence" in fields:
        fields["evidence"] = read_evidence(fields["evidence"])
    return Case.parse(fields)


def stand_in(given: Any, calls: Iterable[Call]) -> Case:
    """An empty case that takes the place of unreadable input.

    If the input had a policy or private evidence, it has a private item, so that observe mode still holds it.
    """
    private = [{"text": "", "private": True}] if has_safety_key(given) else []
    return Case.parse({"draft": "", "evidence": private, "pending_calls": list(calls)})


def turn_ends(messages: list[Any]) -> Iterator[int]:
    """The position of the last message of each of the assistant's turns."""
    chat = Conversation()
    for position in range(len(messages)):
        turn, was_started = chat.turn, chat.turn.started
        read_messages(chat, messages, position, position + 1)
        if was_started and chat.turn is not turn:
            yield position - 1
    if chat.turn.started:
        yield len(messages) - 1


def tool_names(tools: Any) -> set[str]:
    """The names in a request's `tools`, in OpenAI's, Anthropic's or LangChain's form."""
    return {word(get(tool, "function", "custom") or tool, "name") for tool in many(tools)} - {""}


def offered_tools(case: Case) -> set[str]:
    """The tools of a request that was given whole, with `tools` beside its `messages`."""
    return set() if case.pending_calls is None else tool_names((case.model_extra or {}).get("tools"))


def case_from_messages(messages: Any, *, system_as_evidence: bool = True, **fields: Any) -> Case:
    """The case whose draft is the transcript's last turn: its text, and the tool calls that have not run.

    `evidence` and `cited` in `fields` add to what the transcript holds. Other fields replace it.
    """
    if isinstance(messages, str):
        raise InputError("messages: expected a list of messages, not text")
    given = {key: value for key, value in fields.items() if value is not None}
    beside = (
        read_case({"draft": "", "evidence": given.pop("evidence")}).evidence if "evidence" in given else []
    )
    chat = read_conversation(beside, many(messages, limits.MAX_EVIDENCE_ITEMS))
    if "draft" not in given and not (chat.turn.started or chat.pending_calls):
        raise InputError("messages: there is no draft, because the last turn is not the assistant's")
    chat.items += chat.refused_calls.values()
    system = _system_prompt(chat, {key: given.pop(key, None) for key in ("system", "instructions")})
    with located("checklist"):
        checklist = Checklist.parse(given.pop("checklist", {}))
    if system and system_as_evidence:
        chat.add({"id": "system", "text": system, "metadata": {FROM_SYSTEM: True}})
    elif names := system and _NAME.findall(system):  # The assistant may still use them, such as its own.
        known_names = [*dict.fromkeys([*checklist.known_names, *names])]
        checklist = checklist.model_copy(update={"known_names": known_names})
    draft_words = _words(f"{given.get('draft', chat.turn.text)} {given.get('cited')}")
    evidence = _named_evidence(chat, beside, checklist, draft_words)
    cites = _attach_cites(chat, evidence)
    return Case.parse(
        {
            "question": "\n\n".join(turn.text for turn in chat.earlier_turns if turn.role == "user") or None,
            "earlier_turns": () if "question" in given else tuple(chat.earlier_turns),
            "draft": chat.turn.draft,
            "pending_calls": chat.pending_calls,
            **given,
            "evidence": evidence,
            "cited": [*many(listed(given.get("cited"))), *dict.fromkeys(cites)],
            "truncated": chat.turn.truncated or row_was_cut_off(given) or given.get("truncated", False),
            "checklist": checklist,
        }
    )


def _system_prompt(chat: Conversation, beside: Mapping[str, Any]) -> str:
    """The instructions that stand beside the messages, and then those among them."""
    among, chat.system = chat.system, []
    for key, content in beside.items():
        with located(key):
            read_instructions(chat, content)
    return "\n\n".join(dict.fromkeys([*chat.system, *among]))


def _words(text: str) -> set[str]:
    return {word for word in re.findall(r"[\w-]+", text) if not word.isdigit()}


def _named_evidence(
    chat: Conversation, beside: list[Evidence], checklist: Checklist, draft_words: set[str]
) -> list[Evidence]:
    """A result that the checklist names by its call id gets that id. The draft may cite it so in any case."""
    bounds = [[*dict(limit).values()] for limit in checklist.limits]
    in_checklist = _words(str([checklist.must_cite, checklist.must_mention, bounds]))
    items, wanted = chat.evidence()[len(beside) :], []
    call_ids = [(item.metadata or {}).get("call") for item in items]
    for item, call_id, read in zip(items, call_ids, chat.items[len(beside) :], strict=True):
        wanted.append(call_id if call_id in in_checklist else read["id"] and item.id)
    ids, cited = unique_ids(wanted, {item.id for item in beside}), draft_words - in_checklist
    evidence = [*beside]
    for item, name, call_id in zip(items, ids, call_ids, strict=True):
        evidence.append(
            item.model_copy(update={"id": name} | ({"title": call_id} if call_id in cited else {}))
        )
    return evidence


def _attach_cites(chat: Conversation, evidence: list[Evidence]) -> list[str]:
    """Notes on each item the passages that a provider cited it for, and returns the cited ids."""
    ids, passages = [], defaultdict(list)
    for cited, passage in chat.turn.cites:
        if isinstance(cited, str):
            ids.append(cited)
            continue
        if chat.items[cited]["text"].strip():  # A page whose text is not here has nothing to compare with.
            ids.append(evidence[cited].id)
        if passage:
            passages[cited].append(passage)
    for position, own in passages.items():
        item = evidence[position]
        evidence[position] = item.model_copy(update={"metadata": (item.metadata or {}) | {CITED_FOR: own}})
    return ids
