"""Fits the sentence-kind model.

Its labels are the speech acts that people gave to the dialogues, the model-labelled sentences in
`twins/kinds.tsv`, and for the rest the rough patterns below, which the model smooths and extends.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from groundcritic.matching.claims import kind_features, read_claims
from groundcritic.models.sentence_kind import KINDS
from groundcritic.models.weights import BUCKETS
from training.rows import draw, fold_of, read_set

_ACTS = {"REQUEST": "question", "REQ_MORE": "question", "OFFER_INTENT": "question", "GOODBYE": "courtesy"}
_ACTS |= {"NOTIFY_SUCCESS": "done", "NOTIFY_FAILURE": "failure", "INFORM": "fact", "INFORM_COUNT": "fact"}
_UNABLE = r"(?:could ?n.t|could not|can.?t|cannot|unable to|n.t able to|not able to|failed to)"
_PATTERNS = {
    "question": r"\?\W*$|^(?:\w+, )?(?:please|kindly) (?:provide|confirm|tell|specify|share|give|reply"
    r"|clarify)"
    r"|\bI(?:'ll| will)? (?:also |first |just )?need (?:your|you to|the following|a few|some)",
    "abstention": rf"\b(?:I|we)\b.{{0,12}}{_UNABLE} (?:find|answer|say|tell|locate|determine|provide|help"
    rf"|share)"
    r"|(?:passages?|documents?|context|sources?|text|article|information|data)\b.{0,30}(?:not"
    r"|n't) (?:\w+ly )?"
    r"(?:mention|say|provide|contain|specify|include|state|cover)|\bno (?:\w+ )?(?:information|mention)\b"
    r"|^unable to"
    r"|\bI(?:'m| am) not (?:\w+ )?(?:sure|certain|aware)|\bI (?:do not|don't) (?:have|know|see)\b",
    "failure": rf"\b(?:I|we)\b.{{0,12}}{_UNABLE}|\b(?:timed out|went wrong|an error occurred"
    rf"|there was an? (?:error|issue|problem))",
    "courtesy": r"^\W*(?:thanks?\b|you're welcome|hello|hi\b|(?:I'm |I am )?(?:\w+ )?(?:sorry|glad|happy)"
    r"|I (?:apologi|understand"
    r"|appreciate|hope)|have a |if (?:you (?:have|need)|there(?:'s| is) anything)|safe travels|no problem"
    r"|good luck)"
    r"|^\W*(?:(?:sure|great|ok|okay|perfect|certainly|of course|excellent|good|got it|alright|understood"
    r"|done)\W*)$"
    r"|\b(?:let me know|feel free|don't hesitate|here to (?:help|assist))|\bhere(?:'s| is| are) .*:$",
    "plan": r"\b(?:let me|let's|(?:I|we)(?:'ll| will| can| could| should| need to| would|'d| am going to"
    r"|'m going to))\b",
    "done": r"\bI(?:'ve| have)? (?:\w+ly |now |also |just )?(?!found|checked|looked|noticed|reviewed"
    r"|located|identified|need)"
    r"(?:\w+ed|sent|made|set|paid|put)\b|\b(?:your|the) .{0,50}(?:has"
    r"|have) (?:now )?been (?:\w+ly )?(?:\w+ed|sent|made|set|paid)\b"
    r"|\bsuccessfully\b",
    "advice": r"^(?:(?:first|next|then|now|finally),? )?(?:please|try|make sure|be sure|go to|open|check"
    r"|turn|tap|restart|use"
    r"|consider|contact|remember|keep|avoid|ensure)\b|\b(?:you (?:should|may want|might want|could"
    r"|may need)|I (?:recommend|suggest))",
}
_COMPILED = {kind: re.compile(pattern, re.IGNORECASE) for kind, pattern in _PATTERNS.items()}
_CHATTY = re.compile(r"\b(?:I|me|my|us|we|please|if|that|this)\b|[!:]\s*$", re.IGNORECASE)
_MOST_OF_A_GROUP = 5000
Labelled = tuple[list[int], int, int, float]
"""Features, kind, fold and weight."""


def _guess(text: str, is_agent: bool) -> str:
    text = text.replace("’", "'").strip()
    kind = next((kind for kind, pattern in _COMPILED.items() if pattern.search(text)), "fact")
    # In a summary of a document, "has been sold" and "we will" report that document.
    return "fact" if not is_agent and kind in ("done", "plan", "failure") else kind


def _sentences(folder: Path) -> Iterator[tuple[str, str, str, str | None]]:
    """Each text with its set, its group, and its kind if people gave it one."""
    for run in read_set(folder, "dialogues"):
        for message in run["messages"]:
            kinds = {_ACTS.get(act) for act in message.get("acts", ())}
            if len(kinds) == 1 and None not in kinds:
                yield message["content"], f"dialogues {kinds}", run["group"], kinds.pop()
    for run in read_set(folder, "agents"):
        for message in run["messages"]:
            if message["role"] == "assistant" and message["content"]:
                yield message["content"], run["task"], run["task"], None
    for name in ("ragtruth", "recent", "begin", "expertqa"):
        for row in read_set(folder, name):
            if name != "recent" or draw(row["id"]) < 0.15:
                yield row["draft"], f"answers {name}", row["group"], None


def labelled(folder: Path) -> list[Labelled]:
    groups: dict[str, dict[str, Labelled]] = {}
    for text, name, group, kind in _sentences(folder):
        claims = [claim for claim in read_claims(text, [], []) if claim.form == "text"]
        for claim in claims if kind is None or len(claims) == 1 else ():
            is_agent = not name.startswith("answers")
            label = KINDS.index(kind or _guess(claim.text, is_agent))
            if (
                not kind
                and label == 0
                and (name == "answers begin" or (is_agent and _CHATTY.search(claim.text)))
            ):
                continue  # No pattern knows it, but it may well be no statement of fact.
            groups.setdefault(name, {})[claim.text] = (kind_features(claim), label, fold_of(group), 1.0)
    found = [group[text] for group in groups.values() for text in sorted(group, key=draw)[:_MOST_OF_A_GROUP]]
    for line in (
        (Path(__file__).with_name("twins") / "kinds.tsv").read_text(encoding="utf-8").splitlines()[1:]
    ):
        kind, *texts = line.split("\t")
        found += [
            (kind_features(read_claims(text, [], [])[0]), KINDS.index(kind), -1, 12.0) for text in texts
        ]
    return found


def fit(rows: list[Labelled], without: int | None) -> np.ndarray:
    features, kinds, _, weights = zip(*(row for row in rows if row[2] != without), strict=True)
    starts = np.cumsum([0, *map(len, features)])
    matrix = csr_matrix(
        (np.ones(starts[-1], np.float32), np.concatenate(features), starts), (len(kinds), BUCKETS)
    )
    model = LogisticRegression(C=0.5, fit_intercept=False, tol=3e-4, max_iter=300).fit(matrix, kinds, weights)
    # Rounded, and with the slightest votes dropped, the table takes a fifth of the space.
    return (np.round(model.coef_.T * 32) / 32).astype(np.float32)
