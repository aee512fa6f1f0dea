"""The drafts that the judges are tested on: labelled cases as they are, and the others with their decoys."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, get_args

from groundcritic.evaluation.outcomes import has_label, is_unsupported
from groundcritic.readers.rows import Row
from groundcritic.readers.text import located
from groundcritic.study.decoys.editing import DecoyKind, Editor
from groundcritic.study.decoys.mentions import Mentions
from groundcritic.study.decoys.wording import reworded
from groundcritic.study.panel.sources import language_of, visible_evidence
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.keys import masked
from groundcritic.types.model import Span

_ANSWER_KEY = {"label", "expect", "spans"}
_OUTSIDE_CASES = 30  # Other cases in which one case's outside claim is sought.


@dataclass(frozen=True, slots=True)
class Item:
    name: str
    """The case's id, or its place in the file."""
    case: Case
    """Without its label."""
    group: str
    supported: bool
    kind: str = "labelled"
    """Or `as-written`, `reworded`, or the kind of decoy."""
    changed: Span | None = None
    was: str | None = None


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def draft_text(case: Case) -> str:
    calls = (f"{call.tool}({_as_text(call.args)})" for call in case.pending_calls or ())
    return masked("\n".join([_as_text(case.draft), *calls]))


def evidence_text(case: Case) -> str:
    return "\n\n".join(f"[{name}] {_as_text(content)}" for name, content in visible_evidence(case).items())


def _read(row: Row) -> Item:
    case = row.case()
    extra = case.model_extra or {}
    labelled = has_label(case)
    with located(row.place):
        supported = not (labelled and is_unsupported(case))
    group = evidence_text(case) if extra.get("group") in (None, "") else str(extra["group"])
    blind = Case.model_construct(**{key: value for key, value in case if key not in _ANSWER_KEY})
    return Item(case.id or row.place, blind, group, supported, "labelled" if labelled else "as-written")


def _with_decoys(items: Sequence[Item], seed: int) -> Iterator[Item]:
    """Each true draft is followed by a decoy made from it, so that the two sides differ in nothing else."""
    rng, used = Random(seed), Counter[DecoyKind](dict.fromkeys(get_args(DecoyKind), 0))
    evidence = [Mentions(visible_evidence(i.case).values(), language_of(str(i.case.draft))) for i in items]
    claims = [
        [text for _, text in Editor(found, rng).claims(str(item.case.draft))]
        for item, found in zip(items, evidence, strict=True)
    ]
    for item, found in zip(items, evidence, strict=True):
        others = rng.sample(range(len(items)), min(len(items), _OUTSIDE_CASES))
        outside = [text for n in others if items[n].group != item.group for text in claims[n]]
        editor, draft = Editor(found, rng, outside), str(item.case.draft)
        versions = {draft: item.kind}
        versions.setdefault(reworded(draft) if found.language == "en" else draft, "reworded")
        for text, kind in versions.items():
            if made := editor.next_decoy(text, used):
                change, edit = made
                true, false = (item.case.model_copy(update={"draft": t}) for t in (text, edit.apply(text)))
                changed, was = (edit.start, edit.start + len(edit.text)), text[edit.start : edit.end]
                yield Item(item.name, true, item.group, True, kind)
                yield Item(item.name, false, item.group, False, change, changed, was)


def drafts_to_judge(rows: Iterable[Row], seed: int) -> tuple[list[Item], list[str]]:
    """The items, and notes on where they came from."""
    cases = list(map(_read, rows))
    # Labels that are all `supported` cannot show a miss, but make the best originals for decoys.
    any_false = not all(item.supported for item in cases)
    kept = [item for item in cases if any_false and item.kind == "labelled"]
    originals = [item for item in cases if not any_false or item.kind != "labelled"]
    made = list(_with_decoys([item for item in originals if isinstance(item.case.draft, str)], seed))
    if len({item.supported for item in kept + made}) < 2:
        raise InputError(
            "a test needs true drafts and false ones: label some `supported` and some `unsupported`, or give "
            "unlabelled drafts in prose that repeat facts of their evidence, from which decoys can be made"
        )
    used = sum(item.supported and item.kind != "reworded" for item in made)
    notes = [f"{len(kept):,} cases are judged against their labels."] if kept else []
    if made:
        notes.append(
            f"{used:,} cases gave {len(made) // 2:,} decoys, each beside a draft that is taken to be true. "
            "Real errors in those count as false alarms, so trust the order more than the rates."
        )
    if used < len(originals):
        notes.append(f"{len(originals) - used:,} cases gave no decoy, and are left out.")
    return kept + made, notes
