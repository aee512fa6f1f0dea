"""One quotation against its witnesses: where it stands, or what stands there instead."""

from collections.abc import Iterator, Sequence

import regex
from rapidfuzz.distance import Levenshtein

from groundcritic.study.auditing.claims import Claim
from groundcritic.study.auditing.conventions import Wording, wordings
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


def check_quote(claim: Claim, quote: str | list[str], witnesses: Sequence[Witness]) -> ClaimResult:
    parts = [quote] if isinstance(quote, str) else quote
    if not parts or not all(map(_WORDING.search, parts)):
        raise InputError("the quotation, or a part of it, is empty")
    options = {"ignore_case": claim.case == "ignore", "typography": claim.typography}
    damaged = None
    for wording in wordings(quote):
        for witness in witnesses:
            matches, sound = _matches(wording, witness, claim.max_gap, options)
            if sound:
                return _found(claim, wording, witness, sound, "ATTESTED", options)
            if matches and not damaged:
                damaged = _found(claim, wording, witness, matches, "WITNESS-ARTEFACT", options)
    return damaged or _missing(claim, quote, witnesses, options)


def _matches(
    wording: Wording, witness: Witness, max_gap: int | None, options: dict[str, bool]
) -> tuple[list[Match], list[Match]]:
    """The matches, and those that touch no corrupt passage. The first few will do if all are sound."""
    for limit in (_LISTED + 1, None):
        found = witness.find(wording.quote, max_gap=max_gap, limit=limit, **options)
        if not (witness.corrupt or wording.line_breaks):
            return found, found
        matches = [match for match in found if wording.fits(witness.text[slice(*match.span)])]
        sound = [match for match in matches if not any(map(witness.is_corrupt, match.parts))]
        if len(sound) == len(found):
            break
    return matches, sound


def quotation_text(quote: str | list[str]) -> str:
    return quote if isinstance(quote, str) else " […] ".join(quote)


def _found(
    claim: Claim,
    wording: Wording,
    witness: Witness,
    matches: list[Match],
    status: Status,
    options: dict[str, bool],
) -> ClaimResult:
    best = closest(matches)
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
        id=claim.id,
        status=status,
        witness=witness.name,
        claim=quotation_text(claim.quote or ""),
        message="; ".join(notes),
        spans=spans,
        passages=[witness.passage(span) for span in shown],
        folds=sorted([*witness.finder("body", **options).needed(wording.quote, passages), *wording.strips]),
    )


def _missing(
    claim: Claim, quote: str | list[str], witnesses: Sequence[Witness], options: dict[str, bool]
) -> ClaimResult:
    candidates = [_near_miss(claim, quote, witness, options) for witness in witnesses]
    witness, sought, near, message = max(candidates, key=lambda found: found[2].similarity if found[2] else 0)
    status: Status = "NOT-FOUND"
    nearest = None
    if near:
        changes = list(_changes(sought, near, witness, options))
        # If the claim differs only where this copy is damaged, the copy is at fault and not the claim.
        if near.similarity >= _SAME_PASSAGE and changes and all(witness.is_corrupt(s) for s, _ in changes):
            status, message = "WITNESS-ARTEFACT", "it differs only in a passage listed as corrupt"
        difference = [change for _, change in changes]
        passage = witness.passage(near.span)
        nearest = Nearest(passage=passage, similarity=round(near.similarity, 3), difference=difference)
    return ClaimResult(
        id=claim.id,
        status=status,
        witness=witness.name if near or len(witnesses) == 1 else None,
        claim=quotation_text(quote),
        message=message,
        nearest=nearest,
    )


def _near_miss(
    claim: Claim, quote: str | list[str], witness: Witness, options: dict[str, bool]
) -> tuple[Witness, str, Near | None, str]:
    """The words that could not be placed, the passage most like them, and the cause."""
    parts = witness.finder("body", **options).parts(quote)
    if len(parts) == 1:
        near = witness.nearest(parts[0], **options)
        return witness, parts[0], near, "not in the text" if near else "nothing like it is in the text"
    for number, part in enumerate(parts, 1):
        if not witness.find([part], limit=1, **options):
            return witness, part, witness.nearest(part, **options), f"part {number} is not in the text"
    if loose := witness.find(parts, **options):
        gap = min(max(end - start for start, end in match.gaps) for match in loose)
        return witness, "", None, f"an elision hides {gap} characters, and `max_gap` is {claim.max_gap}"
    return witness, "", None, "every part is in the text, but not in this order"


def _changes(
    quote: str, near: Near, witness: Witness, options: dict[str, bool]
) -> Iterator[tuple[Span, Change]]:
    """Each run of words that differs, and where in the witness it is."""
    sides = []
    for text in (quote, near.text):
        folded = fold(text, tight=True, emphasis="*`" if options["typography"] else "*_`")
        tokens = list(_TOKEN.finditer(folded.text))
        keys = [token[0].lower() if options["ignore_case"] else token[0] for token in tokens]
        sides.append((keys, [folded.span(*token.span()) for token in tokens]))
    (claimed, claimed_at), (stored, stored_at) = sides
    runs: list[list[int]] = []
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
