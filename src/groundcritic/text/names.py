"""Finding names, ids, links, e-mail addresses and phone numbers in text."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from groundcritic.english import word_set
from groundcritic.text.patterns import lazy_re
from groundcritic.text.words import Word, singular
from groundcritic.types.model import Span

LiteralKind = Literal["link", "address", "phone", "id"]

_DOMAIN = r"(?:[a-z0-9-]{1,63}+\.){1,6}(?:com|org|net|edu|gov|io|dev|app|ai|info|example|co\.uk|de|fr|eu)\b"
_LITERAL = lazy_re(
    rf"""(?<![A-Za-z0-9_@./-])(?:
      (?P<address>[\w.+-]{{1,64}}+@[\w-]++(?:\.[\w-]++)++)
    | (?P<link>(?:[a-z]{{2,10}}://|www\.|{_DOMAIN})(?:[^\s<>()\[\]"'`“”*|\0\u3000-\u303f\uff00-\uffef]|
        \([^\s()]*+\))*+)
    | (?P<phone>\+\d[\d ().-]{{6,18}}\d | (?:1[ .-])?(?:\(\d{{2,5}}\)\ ?|
        \d{{3}}[ .-])\d{{3,4}}[ .-]\d{{4}}(?!\d)
        | 0\d{{2,4}}[ /-]\d{{3,8}}(?:[ -]\d{{2,4}}){{0,2}}(?![\d,])
        | 0\d(?:[ .]\d\d){{4}} | \d{{3}}-\d{{4}}(?![\d-]))
    | (?P<id>(?:\#|[~.]?/)?[A-Za-z0-9_]++(?:(?:[-./]|::)[A-Za-z0-9_]++)*+)
    )""",
    re.VERBOSE | re.ASCII,
)
_MAY_HOLD_LITERAL = lazy_re(r"[\d_@]|[./]\w")
_CURRENCIES = "USD|EUR|GBP|JPY|INR|CHF|CAD|AUD|CNY|SEK|NOK|DKK|PLN|BRL|MXN|ZAR|NZD|SGD|HKD|KRW"
_QUANTITY = lazy_re(
    rf"(?:{_CURRENCIES}|Rs\.?)?"
    r"[\d.,/:T-]+(?:[A-Za-z]{1,6}[23]?(?:[/.][A-Za-z]{1,3})*)?(?:-[\d.:]+[A-Za-z]{1,3})?(?:-[A-Za-z]+)*"
    r"|(?:[A-Za-z][a-z]+-)+[\d.]+(?:s|st|nd|rd|th|[ap]m)?(?:-[a-z]+)*|[\d.]+(?:-[a-z]+)+-[\d.]+.*"
    r"|[\d.]+x[\d.]+\w*|[\d.]+[A-Za-z]{0,3}(?:/[a-z]+)+"
    r"|[QH][1-4]|FY\d+|[kcm]?m[23]|\d+h\d+\w*|\d+-[A-Z][a-z]{2}-\d+|\d+[a-z]+[-/.]\d.*"
)
_CODE = lazy_re(
    r"(?=.*\d)(?=.*[A-Za-z]).{2,}|#\d{2,}|[~.]?/\w+/.+|\d+\.\d+\.\d{1,2}(?:\.\d+)?|.*[A-Za-z]_[A-Za-z].*"
    r"|[\w./-]{2,}\.(?:py|ts|tsx|jsx|go|rs|rb|java|json|ya?ml|toml|md|txt|csv|pdf|docx?|xlsx?|sql|sh|html"
    r"|css|cfg|ini|log)"
)
_CODE_FIRST = lazy_re(r"0\d{4,}|\d+[A-Z]+\d+\w*|\d{1,2}(?!MBPS|GBPS|KBPS)[A-Z]{4,5}|\d{1,3}(?:\.\d{1,3}){3}")
FILE_NAME = lazy_re(r"\.[a-z]{1,4}$")
_JOINER = lazy_re(r"[ \u00a0]|\. |-| & | (?:of|de|del|da|van|von|der|la|al|bin) ")
_PARTICLES = word_set("de del da van von der la al bin")
_NOT_NAMES = word_set("""
    monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays
    saturdays sundays mon tue tues wed thu thur thurs fri sat sun january february march april may june july
    august september october november december jan feb mar apr jun jul aug sep sept oct nov dec am pm utc gmt
    celsius fahrenheit kelvin usd eur gbp jpy euro euros ok okay id json api url faq pdf mr mrs ms dr prof sir
    tv step steps note passage passages source sources gb mb kb tb ghz mhz kwh mph
""")


class Found(NamedTuple):
    span: Span
    kind: LiteralKind
    key: str
    """Equal for two ways of writing the same thing."""


def literals(text: str) -> Iterator[Found]:
    """What has to be copied exactly."""
    if not _MAY_HOLD_LITERAL.search(text):
        return
    for match in _LITERAL.finditer(text.replace("\u2011", "-").replace("\u2010", "-")):
        token, start = match[0], match.start()
        if match["id"]:
            if not token.isalpha() and is_code(token):
                yield Found(match.span(), "id", singular(token).lower().lstrip("#"))
        elif match["link"]:
            token = token.rstrip(".,;:!?")
            host, slash, path = re.sub(r"^(?:https?://)?(?:www\.)?", "", token).partition("/")
            yield Found((start, start + len(token)), "link", (host.lower() + slash + path).rstrip("/"))
        elif match["address"]:
            yield Found(match.span(), "address", token.lower())
        elif not re.fullmatch(r"\d{2}0-\d{3}0|\+[\d.]+|\d+-(?:19|20)\d\d", token) or re.fullmatch(
            r"\+\d{8,}", token
        ):
            yield Found(match.span(), "phone", re.sub(r"\D", "", token.replace("(0)", "")))


def is_code(token: str) -> bool:
    """`A-1182`, `v2.1.0` and `max_retries` are; `12kg`, `3rd` and `30-day` are quantities."""
    if re.fullmatch(r"\d+\.\d+\.\d{1,2}", token):
        return not re.fullmatch(r"\d\d\.\d\d\.\d\d", token)
    return bool(_CODE_FIRST.fullmatch(token) or (_CODE.fullmatch(token) and not _QUANTITY.fullmatch(token)))


def capitalised(text: str, items: list[Word]) -> list[list[Word]]:
    """Runs of capitalised words. One that has its capital only for opening a sentence is among them."""
    runs: list[list[Word]] = []
    for word in items:
        written = text[word.start : word.end]
        if written.islower() or not written[0].isalpha() or written == written.swapcase():
            continue
        if word.lower in _NOT_NAMES or not (word.content or (written.isupper() and len(written) > 1)):
            continue
        last = runs[-1][-1] if runs else None
        gap = text[last.end : word.start] if last else ""
        if last and _JOINER.fullmatch(gap) and (gap != ". " or len(last.lower) <= 2):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [run for run in runs if any(len(word.lower) > 1 and word.lower not in _PARTICLES for word in run)]


def opens_sentence(text: str, word: Word) -> bool:
    """Whether a capital here says nothing, since any word would have one."""
    before = text[max(0, word.start - 40) : word.start].rstrip()
    return not before or not (before[-1].isalnum() or before[-1] in ",;&")
