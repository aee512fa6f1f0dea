"""The landmark gate: each fact of the source must be in both texts."""

from collections.abc import Iterable, Sequence

from groundcritic.study.formats import reviews_by
from groundcritic.study.pairing.design import Landmark, LandmarkReview
from groundcritic.study.pairing.results import Gate, LandmarkResult
from groundcritic.study.witness import Passage, Witness
from groundcritic.text.patterns import lazy
from groundcritic.text.quotes import QuoteFinder, closest
from groundcritic.types.errors import InputError
from groundcritic.types.model import Span, suggest

_CONTEXT = 60  # Characters: enough to read the sentence that a person must decide on.
_TENS = r"\b(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
_UNITS = r"(?:one|two|three|four|five|six|seven|eight|nine)\b"
# "five hours" is not in "twenty-five hours", nor "aged forty" in "aged forty-two".
_INSIDE_A_NUMBER = lazy(rf"(?i)(?<={_TENS}(?:-\s*|\s+)){_UNITS}|(?<={_TENS})-\s*{_UNITS}")


def _find(landmark: Landmark, witness: Witness) -> Span | None:
    for wording in landmark.wordings:
        matches = [
            match
            for match in witness.find(wording, max_gap=landmark.max_gap, ignore_case=True)
            if not any(_INSIDE_A_NUMBER.match(witness.text, at) for part in match.parts for at in part)
        ]
        if matches:
            return closest(matches).span
    return None


def check_landmarks(
    landmarks: Sequence[Landmark], pair: Sequence[Witness], reviews: Iterable[LandmarkReview]
) -> list[LandmarkResult]:
    reviewed = reviews_by(reviews, lambda review: (review.landmark, review.text))
    for review in reviewed.values():
        _require_valid(review, landmarks, pair)
    results = []
    for landmark in landmarks:
        places = [_find(landmark, witness) for witness in pair]
        for witness, place, other, in_other in zip(pair, places, pair[::-1], places[::-1], strict=True):
            decided = reviewed.get((landmark.id, witness.name))
            result = LandmarkResult(
                id=landmark.id,
                text=witness.name,
                found=place is not None,
                cleared=place is None and decided is not None and decided.decision == "wording",
                passage=witness.passage(place) if place else None,
                nearest=[] if place else _passages_to_review(landmark, witness, other, in_other),
                review=decided,
            )
            results.append(result)
    return results


def _require_valid(review: LandmarkReview, landmarks: Sequence[Landmark], pair: Sequence[Witness]) -> None:
    texts, ids = {witness.name: witness for witness in pair}, [landmark.id for landmark in landmarks]
    if review.landmark not in ids:
        raise InputError(f"a review names the landmark {review.landmark!r}; {suggest(review.landmark, ids)}")
    if review.text not in texts:
        raise InputError(f"a review names the text {review.text!r}; {suggest(review.text, texts)}")
    if review.quote is not None and not texts[review.text].find(review.quote, ignore_case=True):
        raise InputError(f"the review of {review.landmark!r} quotes words that are not in {review.text}")


def _passages_to_review(
    landmark: Landmark, witness: Witness, other: Witness, in_other: Span | None
) -> list[Passage]:
    """The passage where the other text has the fact, and the one most like an accepted wording."""
    spans = [_counterpart(witness, other, in_other)] if in_other else []
    near = [found for wording in landmark.wordings if (found := witness.nearest(wording, ignore_case=True))]
    best = max(near, key=lambda found: found.similarity, default=None)
    if best and (best.similarity >= 0.8 or not any(spans)):
        spans.append(best.span)
    passages: list[Passage] = []
    for span in filter(None, spans):
        if not any(abs(span[0] - shown.span[0]) < _CONTEXT for shown in passages):
            passages.append(witness.passage(span, _CONTEXT))
    return passages


def _counterpart(witness: Witness, other: Witness, in_other: Span) -> Span | None:
    """Two renderings keep the source's order, so the same fact is about as far into each."""
    around = other.passage(in_other, _CONTEXT)
    size, start = len(witness.body), witness.starts["body"]
    middle = start + size * (in_other[0] - other.starts["body"]) // len(other.body)
    reach = max(size // 20, 600)
    low = max(middle - reach, start)
    finder = QuoteFinder(witness.text[low : middle + reach], ignore_case=True)
    near = finder.nearest([around.before + around.text + around.after])
    return (low + near.span[0], low + near.span[1]) if near else None


def landmark_gate(results: Sequence[LandmarkResult]) -> Gate:
    if not results:
        return Gate(passed=None, message="none were given; list them under `landmarks` in a design")
    faults = [
        f"{result.text} {'omits' if result.review else 'seems to lack'} {result.id!r}"
        for result in results
        if (result.review.decision == "omission" if result.review else not result.found)
    ]
    cleared = sum(result.cleared for result in results)
    whole = f"all {len(results) // 2} are in both" + (f", {cleared} by review" if cleared else "")
    return Gate(passed=not faults, value=len(faults), limit=0, message="; ".join(faults) or whole)


def probe(landmarks: Sequence[Landmark], witness: Witness) -> tuple[str, bool]:
    """Takes the first landmark out of a copy of the text, and says whether the gate then misses it."""
    landmark, body = landmarks[0], witness.body
    finder = witness.finder("body", ignore_case=True)
    matches = [match for wording in landmark.wordings for match in finder.find_all(wording)]
    pieces, done = [], 0
    for start, end in sorted(part for match in matches for part in match.parts):
        pieces.append(body[done:start])
        done = max(done, end)
    copy = Witness("the copy", "\0".join([*pieces, body[done:], ""]))
    return f"{landmark.id!r} taken out", _find(landmark, copy) is None
