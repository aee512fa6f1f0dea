"""One quotation against its witnesses: where it stands, or what stands there instead."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from groundcritic.study.auditing.claims import Claim
from groundcritic.study.auditing.results import Change, ClaimResult, Nearest, Status
from groundcritic.study.witness import Witness
from groundcritic.text.folding import UNSPACED, fold
from groundcritic.text.quotes import Match, Near, closest
from groundcritic.types.errors import InputError
from groundcritic.types.model import Span

_TOKEN = regex.compile(rf"{UNSPACED.pattern}|[\w--{UNSPACED.pattern}]++|\.{{3}}|\S", regex.V1)
_WORDING = regex.compile(r"[^\s*_`\p{Quotation_Mark}]")
_SHOWN = 3  # Matches shown in context.
_LISTED = 10  # Matches in `spans`. A text that repeats itself may have thousands.
_SAME_PASSAGE = 0.8  # From this similarity on, a near miss is taken to aim at that passage.
_INITIAL = regex.compile(r"(?<!\w)\[([\p{Lu}\p{Ll}])\](?=\p{L})")
_SLASH = regex.compile(r" //? ")
_BREAK = regex.compile(r"[\r\n]\s*+")


class Wording(NamedTuple):
    """A quotation as the witness may have it."""

    quote: str | list[str]
    folds: tuple[str, ...] = ()
    line_breaks: int = 0

    def fits(self, passage: str) -> bool:
        """A slash stands for a line break, and never for a mere space."""
        return not self.line_breaks or len(_BREAK.findall(passage)) >= self.line_breaks


def wordings(quote: str | list[str]) -> Iterator[Wording]:
    """The quotation as written, and then with `[T]he` as "the" and ` / ` as a line break."""
    yield Wording(quote)
    parts = [quote] if isinstance(quote, str) else quote
    slashes = sum(len(_SLASH.findall(part)) for part in parts)
    initials = any(map(_INITIAL.search, parts))
    used = {"bracketed-initial": initials, "verse-slash": slashes}
    if folds := tuple(name for name in used if used[name]):
        plain = [_INITIAL.sub(lambda found: found[1].swapcase(), _SLASH.sub(" ", part)) for part in parts]
        yield Wording(plain[0] if isinstance(quote, str) else plain, folds, slashes)


def quotation_text(quote: str | list[str]) -> str:
    return quote if isinstance(quote, str) else " […] ".join(quote)


def check_quote(claim: Claim, quote: str | list[str], witnesses: Sequence[Witness]) -> ClaimResult:
    parts = [quote] if isinstance(quote, str) else quote
    if not parts or not all(map(_WORDING.search, parts)):
        raise InputError("the quotation, or a part of it, is empty")
    searches = [_Search(claim, quote, witness) for witness in witnesses]
    on_corrupt = None
    for wording, search in product(wordings(quote), searches):
        matches, sound = search.matches(wording)
        if sound:
            return search.found(wording, sound, "ATTESTED")
        if matches and not on_corrupt:
            on_corrupt = search.found(wording, matches, "WITNESS-ARTEFACT")
    if on_corrupt:
        return on_corrupt
    misses = [(search, search.near_miss()) for search in searches]
    search, miss = max(misses, key=lambda pair: pair[1].near.similarity if pair[1].near else 0)
    return search.missing(miss, name_witness=len(witnesses) == 1)


class _Miss(NamedTuple):
    message: str
    sought: str = ""
    """The words that could not be placed."""
    near: Near | None = None


class _Search:
    """One claim in one witness."""

    def __init__(self, claim: Claim, quote: str | list[str], witness: Witness) -> None:
        self.claim, self.quote, self.witness = claim, quote, witness
        self.options: dict[str, Any] = {"ignore_case": claim.case == "ignore", "typography": claim.typography}

    def matches(self, wording: Wording) -> tuple[list[Match], list[Match]]:
        """The matches, and those that touch no corrupt passage. The first few will do if all are sound."""
        witness = self.witness
        for limit in (_LISTED + 1, None):
            found = witness.find(wording.quote, max_gap=self.claim.max_gap, limit=limit, **self.options)
            matches = [match for match in found if wording.fits(witness.text[slice(*match.span)])]
            sound = [match for match in matches if not any(map(witness.is_corrupt, match.parts))]
            if len(sound) == len(found):
                break
        return matches, sound

    def found(self, wording: Wording, matches: list[Match], status: Status) -> ClaimResult:
        witness, best = self.witness, closest(matches)
        spans = list(best.parts) if best.gaps else [match.span for match in matches[:_LISTED]]
        notes = ["it stands in a passage listed as corrupt"] if status == "WITNESS-ARTEFACT" else []
        shown = spans[:_SHOWN]
        if best.gaps:
            shown = spans
            notes.append(f"characters left out: {', '.join(str(end - start) for start, end in best.gaps)}")
        elif len(matches) > _LISTED:
            shown = spans[:1]
            notes.append(f"found more than {_LISTED} times; a count lists every one")
        elif len(matches) > 1:
            notes.append(f"found {len(matches)} times")
        passages = [witness.text[start:end] for start, end in best.parts]
        return ClaimResult(
            id=self.claim.id,
            status=status,
            witness=witness.name,
            claim=quotation_text(self.quote),
            message="; ".join(notes),
            spans=spans,
            passages=[witness.passage(span) for span in shown],
            folds=sorted([*witness.finder(**self.options).needed(wording.quote, passages), *wording.folds]),
        )

    def near_miss(self) -> _Miss:
        witness, options = self.witness, self.options
        parts = witness.finder(**options).parts(self.quote)
        if len(parts) == 1:
            near = witness.nearest(parts[0], **options)
            return _Miss("not in the text" if near else "nothing like it is in the text", parts[0], near)
        for number, part in enumerate(parts, 1):
            if not witness.find([part], limit=1, **options):
                return _Miss(f"part {number} is not in the text", part, witness.nearest(part, **options))
        if loose := witness.find(parts, **options):
            gap = min(max(end - start for start, end in match.gaps) for match in loose)
            return _Miss(f"an elision hides {gap} characters, and `max_gap` is {self.claim.max_gap}")
        return _Miss("every part is in the text, but not in this order")

    def missing(self, miss: _Miss, name_witness: bool) -> ClaimResult:
        status: Status = "NOT-FOUND"
        (message, sought, near), nearest = miss, None
        if near:
            changes = list(_changes(sought, near, **self.options))
            # If the claim differs only where this copy is damaged, the copy is at fault and not the claim.
            only_corrupt = changes and all(self.witness.is_corrupt(span) for span, _ in changes)
            if only_corrupt and near.similarity >= _SAME_PASSAGE:
                status, message = "WITNESS-ARTEFACT", "it differs only in a passage listed as corrupt"
            passage, difference = self.witness.passage(near.span), [change for _, change in changes]
            nearest = Nearest(passage=passage, similarity=round(near.similarity, 3), difference=difference)
        return ClaimResult(
            id=self.claim.id,
            status=status,
            witness=self.witness.name if near or name_witness else None,
            claim=quotation_text(self.quote),
            message=message,
            nearest=nearest,
        )


def _changes(quote: str, near: Near, ignore_case: bool, typography: bool) -> Iterator[tuple[Span, Change]]:
    """Each run of words that differs, and where in the witness it is."""
    sides = []
    for text in (quote, near.text):
        folded = fold(text, tight=True, emphasis="*`" if typography else "*_`")
        tokens = list(_TOKEN.finditer(folded.text))
        keys = [token[0].lower() if ignore_case else token[0] for token in tokens]
        sides.append((keys, [folded.span(*token.span()) for token in tokens]))
    (claimed, claimed_at), (stored, stored_at) = sides
    runs: list[list[int]] = []  # Tokens a to b of the claim stand for c to d of the witness.
    for tag, a, b, c, d in Levenshtein.opcodes(claimed, stored, score_hint=8).as_list():
        if tag != "equal" and runs and runs[-1][1::2] == [a, c]:
            runs[-1][1::2] = b, d
        elif tag != "equal":
            runs.append([a, b, c, d])
    for a, b, c, d in runs:
        point = stored_at[c - 1][1] if c else 0
        start, end = (stored_at[c][0], stored_at[d - 1][1]) if d > c else (point, point)
        words = quote[claimed_at[a][0] : claimed_at[b - 1][1]] if b > a else ""
        change = Change(claim=" ".join(words.split()), witness=" ".join(near.text[start:end].split()))
        yield (near.span[0] + start, near.span[0] + end), change
