"""API keys, tokens and passwords, masked wherever text is reported or kept. A mask is as long as its key."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from pydantic import BaseModel

Value = TypeVar("Value")

_NAME = r"(?:(?:api|access|secret|private|subscription)[ _-]?key|secret|passw(?:or)?d|authorization|token)"
_SECRET_FIELD = re.compile(rf"(?i)(?!.*(?:page|next|continuation)).*{_NAME}")
_TOKEN = r"[\w.~+/=!@#$%^*-]"
_IN_TEXT = re.compile(
    r"(?<![A-Za-z0-9])(?:"
    # The prefixes of OpenAI and its likes, GitLab, Slack, Stripe, GitHub, AWS, Google and a JWT.
    r"(?P<shaped>(?:sk|xai|pplx|glpat|xox[a-z])-(?=[a-z-]{0,200}+[A-Z0-9_]|[a-z-]{0,9}[a-z]{20})[\w-]{12,}"
    r"|(?:[sr]k_live|[sr]k_test|gh[pousr]|github_pat|whsec)_\w{12,}|(?:hf|gsk|npm)_[A-Za-z0-9]{20,}"
    r"|A[KS]IA[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]{8,2000}+\.[\w-]{8,}+\.[\w-]*)"
    r"|(?i:bearer|authorization\W{1,6}(?:basic|token)) +(?P<sent>(?![a-z]+\b)[\w.~+/=-]{7,}[\w=])"
    r")"
    rf"|(?i:(?<!page_)(?<!page){_NAME}|[?&](?:key|sig|signature))\\?[\"']?(?: provided)? ?[:=] ?\\?[\"']?"
    rf"(?P<named>(?={_TOKEN}{{0,64}}\d|{_TOKEN}{{20}}){_TOKEN}{{7,}}[\w=!])"
    rf"|(?i:{_NAME}) [\"']?(?P<after>(?=[A-Za-z_-]{{0,64}}\d)[\w-]{{16,}})"
    r"|://[^\s/:@]{0,200}+:(?P<in_address>[^\s/@]{1,200}+)@"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?P<block>[\w\s\\+/=]+)",
    re.ASCII,
)
_HINTS = re.split(
    r"\s+",
    """key secret passw token bearer authorization sig= signature :// eyj sk- xai- pplx- glpat- xox sk_ rk_
    ghp_ gho_ ghu_ ghs_ ghr_ github_pat hf_ npm_ whsec_ akia asia aiza -----begin""",
)
"""Each match of `_IN_TEXT` starts at most `_LEAD` characters before one of these, which are quick to find."""
_LEAD = len("subscription_")
_SHORTEST = 6
"""A shorter key is not masked where it stands alone, since that would hit ordinary words and figures."""


def _key_spans(text: str) -> Iterator[tuple[int, int]]:
    # Only ASCII is lowered, which keeps every offset.
    lower = text.encode("ascii", "replace").decode().lower() if len(text) > 10 else ""
    places = (
        found.start() for hint in _HINTS if hint in lower for found in re.finditer(re.escape(hint), lower)
    )
    done = 0
    for place in sorted(places):
        for start in range(max(place - _LEAD, done), place + 1):
            if match := _IN_TEXT.match(text, start):
                yield match.span(match.lastgroup or 0)
                done = match.end()
                break
        done = max(done, place + 1)


@lru_cache(maxsize=4096)
def _names_a_secret(name: str) -> bool:
    return bool(_SECRET_FIELD.fullmatch(name[-100:]))


def _is_secret(name: str, text: str) -> bool:
    if not _names_a_secret(name) or text.count(" ") > 1:
        return False
    # A payment's authorization may be "approved", and a token may be a coin.
    is_word = len(text) < 20 and text.replace(" ", "").isalpha()
    return not (is_word and name.lower().endswith(("authorization", "token")))


def _keys_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from (value[start:end] for start, end in _key_spans(value))
    elif isinstance(value, dict):
        for name, member in value.items():
            if isinstance(member, str) and _is_secret(str(name), member):
                yield member.rpartition(" ")[2]
            yield from _keys_in(member)
    elif isinstance(value, list | tuple):
        for member in value:
            yield from _keys_in(member)


def _starred(text: str) -> str:
    pieces, done = [], 0
    for start, end in _key_spans(text):
        pieces += [text[done:start], "*" * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


@dataclass(slots=True)
class Masker:
    """Knows a key by its shape or by the name before it, and from then on also where it stands alone."""

    known: set[str] = field(default_factory=set)

    def learn(self, value: Any) -> None:
        """Remember the keys in text or a JSON value."""
        self.known.update(key for key in _keys_in(value) if len(key) >= _SHORTEST)

    def learn_parts(self, texts: set[str]) -> None:
        """Also remember those of `texts` that are part of a known key, since a finding may quote a part."""
        keys = "\n".join(self.known)
        self.known.update(text for text in texts if len(text) > 2 * _SHORTEST and text in keys)

    def __call__(self, value: Value) -> Value:
        """A copy of text, a JSON value or a model, with its keys masked."""
        result: Any = value
        if isinstance(value, str):
            result = _starred(value)
            for key in sorted((key for key in self.known if key in result), key=len, reverse=True):
                result = result.replace(key, "*" * len(key))
        elif isinstance(value, BaseModel):
            fields = ((name, member, self(member)) for name, member in value if name != "earlier_turns")
            result = value.model_copy(update={name: new for name, old, new in fields if new != old})
        elif isinstance(value, dict):
            result = {name: self(member) for name, member in value.items()}
        elif type(value) in (list, tuple):
            result = type(value)(map(self, result))  # type: ignore[call-arg]
        return result  # type: ignore[no-any-return]


def masked(value: Value) -> Value:
    """Text or a JSON value with its keys masked."""
    masker = Masker()
    masker.learn(value)
    return masker(value)
