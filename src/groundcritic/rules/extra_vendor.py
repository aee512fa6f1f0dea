"""The rule `extra-vendor`."""

from collections.abc import Iterator

from groundcritic.english.frames import frame
from groundcritic.evidence.sources import Search
from groundcritic.matching.case import MatchedCase
from groundcritic.rules.rule import Result, Rule
from groundcritic.text.names import capitalised, opens_sentence
from groundcritic.text.pointers import leaves
from groundcritic.text.quotes import QuoteFinder
from groundcritic.text.words import Word, content_stems, key_phrase, key_stems, stem_class, stems_of, words
from groundcritic.types.model import Span
from groundcritic.types.report import Finding, NotChecked


def check(case: MatchedCase) -> Iterator[Result]:
    vendors = case.checklist.vendors
    assert vendors is not None
    if vendors.allow is not None and case.language != "en":
        reason = "Vendors outside an allow list are recognised in English only, and the draft is not English."
        yield NotChecked(
            check="vendors", reason=reason, remedy="Use vendors.deny, which works in any language."
        )
    texts: list[tuple[str | None, str, str]] = [(None, case.texts[None], "")] if case.mode == "prose" else []
    for leaf in leaves(case.value) if case.value is not None else ():
        if isinstance(leaf.value, str):
            texts.append((leaf.pointer, leaf.value, key_phrase(leaf.path[-1]) if leaf.path else ""))
    for pointer, text, key in texts:
        finder = QuoteFinder(text, ignore_case=True)
        spans = {span: "is on the deny list" for name in vendors.deny for span in finder.occurrences(name)[0]}
        if vendors.allow is not None:
            fine = [*vendors.allow, *case.checklist.known_names]
            allowed = [span for name in fine for span in finder.occurrences(name)[0]]
            if stems_of(key) & stem_class("vendor") and text.strip() and not allowed:
                spans.setdefault((0, len(text)), "is not on the allow list")
            for span in _other_vendors(case, text, allowed):
                spans.setdefault(span, "is not on the allow list")
        for span, reason in spans.items():
            name = text[slice(*span)]
            fix = f"Name only {', '.join(vendors.allow)}." if vendors.allow else f"Do not mention {name}."
            message = f"The vendor {name} {reason}."
            yield Finding(
                rule="extra-vendor", span=span, pointer=pointer, text=name, message=message, fix=fix
            )


def _other_vendors(case: MatchedCase, text: str, allowed: list[Span]) -> Iterator[Span]:
    for run in capitalised(text, words(text)):
        start, end = run[0].start, run[-1].end
        if any(low < end and start < high for low, high in allowed):
            continue
        beside = any(
            frame("coordination").fullmatch(text, high, start)
            if high <= start
            else frame("coordination").fullmatch(text, end, low)
            for low, high in allowed
        )
        if (beside and not opens_sentence(text, run[0])) or _framed(text, run) or _known_vendor(case, run):
            yield start, end


def _framed(text: str, run: list[Word]) -> bool:
    """Whether the words around a name treat it as a vendor."""
    start, end = run[0].start, run[-1].end
    plural = opens_sentence(text, run[0]) and run[-1].lower.endswith("s")
    return bool(
        frame("before-vendor").search(text, max(0, start - 80), start)
        or (not plural and frame("after-vendor").match(text, end))
    )


def _known_vendor(case: MatchedCase, run: list[Word]) -> bool:
    stems = content_stems(run)
    return any(
        (key_stems(fact.key) & stem_class("vendor") and fact.stems == stems)
        or any(
            content_stems(other) == stems and _framed(fact.text, other)
            for other in capitalised(fact.text, words(fact.text))
        )
        for _, passage in Search(case.context.current, stems).best(stems, 10)
        for fact in passage.facts
    )


_EXAMPLE = {
    "evidence": [{"id": "s1", "text": "We deliver with Larkpost. Returns can also go with Quickcrate."}],
    "checklist": {"vendors": {"allow": ["Larkpost"]}},
}
RULE = Rule(
    name="extra-vendor",
    summary="The draft names a vendor that the checklist does not allow.",
    explanation=(
        "A name under vendors.deny fails wherever it stands. With vendors.allow, any other name fails where"
        " the draft or the evidence treats it as a vendor: after words such as 'ship with' or 'buy from', "
        "beside an allowed vendor, with a company suffix, or under a key such as carrier or supplier."
    ),
    failing={"draft": "Returns can go with Quickcrate.", **_EXAMPLE},
    passing={"draft": "We deliver with Larkpost.", **_EXAMPLE},
    family="vendors",
    check=check,
    applies=lambda case: case.checklist.vendors is not None,
)
