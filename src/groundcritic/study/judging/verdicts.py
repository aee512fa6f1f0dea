"""Reads the verdict in a reply to a user's own prompt. One that could mean either is unreadable."""

import regex

from groundcritic.llm import Reply
from groundcritic.text.json_recovery import recover_json
from groundcritic.text.words import key_phrase

_GOOD = r"supported|faithful(?:ness)?|grounded|consistent|pass(?:ed)?|correct|yes|true"
_BAD = r"un(?:supported|faithful|grounded)|in(?:consistent|correct)|hallucinat\w+|fail(?:ed)?|no|false"
_WORD = rf"(?P<not>not[ _-](?:fully )?)?(?:{_GOOD}|(?P<bad>{_BAD}))\b"
_LINE = regex.compile(rf"(?im)^\W*?(?:(?P<label>\w[\w ]{{0,30}})[^\w\n]*?:\W*?)?{_WORD} *(?:[^\w\s]|$)")
_ENDING = regex.compile(rf"(?i)\b(?:answer|response|draft) is (?:fully )?{_WORD}\W*\Z")
_DECIDES = regex.compile(rf"(?i)\b(?:verdict|final|overall|label|{_GOOD}|{_BAD})\b")


def read_verdict(reply: Reply, pass_if: "regex.Pattern[str] | None" = None) -> bool | None:
    """True for supported."""
    if reply.unfinished or not (text := reply.text.strip()):
        return None
    if pass_if:
        return bool(pass_if.search(text))
    if isinstance(value := recover_json(text).value, dict):
        text = "\n".join(f"{key_phrase(k)}: {v}" for k, v in value.items() if isinstance(v, str | bool))
    text = regex.sub(r"<(\w+)>\s*", r"\n\1: ", text)
    lines = list(_LINE.finditer(text))
    deciding = [line for line in lines if _DECIDES.search(line["label"] or "")]
    verdicts = {_means_supported(found) for found in deciding or lines or _ENDING.finditer(text)}
    return verdicts.pop() if len(verdicts) == 1 else None


def _means_supported(found: "regex.Match[str]") -> bool:
    # Under a label such as "Hallucinated", a yes is the bad answer.
    label = found.groupdict().get("label") or ""
    is_yes_or_no = regex.search("(?i):.*(yes|no|true|false)", found[0])
    inverted = is_yes_or_no and regex.search(rf"(?i)\b(?:{_BAD})\b", label)
    return (bool(found["bad"]) + bool(found["not"]) + bool(inverted)) % 2 == 0
