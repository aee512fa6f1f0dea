"""Where the false words of a false draft are, for the sets that give no spans."""

import json
import re
from collections import Counter
from itertools import pairwise

from rapidfuzz import fuzz

from training.rows import Row

_QUOTED = re.compile(r'["“]([^"“”]{6,400})["”]')
_OMISSION = re.compile(r"\.\.\.|…|\[.*?\]")
_WORD = re.compile(r"\w+")


def quoted_spans(row: Row) -> list[list[int]]:
    """The words that the labeller's reason quotes from the draft and that the evidence lacks."""
    evidence, draft = json.dumps(row["evidence"], ensure_ascii=False).lower(), row["draft"].lower()
    quotes = (
        part.strip(" .,;").lower()
        for quote in _QUOTED.findall(row.get("reason") or "")
        for part in _OMISSION.split(quote)
    )
    found = (
        fuzz.partial_ratio_alignment(quote, draft, score_cutoff=90)
        for quote in quotes
        if 6 <= len(quote) < len(draft) and quote not in evidence
    )
    return [[one.dest_start, one.dest_end] for one in found if one]


def edited_spans(draft: str, siblings: list[str]) -> list[list[int]]:
    """Where a draft departs from the text of which it and its siblings are all small edits."""
    counts = Counter(pair for text in siblings for pair in set(pairwise(["", *_WORD.findall(text), ""])))
    found = list(_WORD.finditer(draft))
    rare = [counts[pair] < 0.4 * len(siblings) for pair in pairwise(["", *(one[0] for one in found), ""])]
    both = [list(one.span()) for at, one in enumerate(found) if rare[at] and rare[at + 1]]
    return both or [list(one.span()) for at, one in enumerate(found) if rare[at] or rare[at + 1]]
