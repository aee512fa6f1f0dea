"""A real study: SmolLM2 135M and 360M on llama-server, and the deep critic, on a passage of "The Bet".

    python -m benchmarks.panel TEXTS OUT

TEXTS holds bet-garnett-1920.txt, and OUT gets the passage, the frozen designs and their results. Set
LLAMA_SERVER and GROUNDCRITIC_GGUF as tests/llama_server.py says. The controls are model-labelled.

The first design has a screen. The second has none, to show how a judge that it excludes would have done.
"""

import json
import re
import sys
from pathlib import Path

from groundcritic.readers.text import read_text
from groundcritic.render.panel import show_panel
from groundcritic.render.screen import Screen
from groundcritic.study import freeze, run_panel, verify
from groundcritic.study.records import result_path, write_record
from groundcritic.study.witness import Witness
from tests.llama_server import llama_server, missing

PARAGRAPHS = slice(14, 16)  # The terms of the bet, and the first year.
TWINS = [
    ("number", "The confinement is to last {fifteen|eleven} years."),
    ("number", "The term starts in {1870|1862}."),
    ("number", "The banker need not pay if the man leaves {two|forty} minutes early."),
    ("name", "The term ends in {November|February}."),
    ("negation", "The prisoner {may|may not} write letters."),
    ("negation", "The prisoner {cannot|can} receive newspapers."),
    ("negation", "The prisoner {is|is not} allowed to smoke."),
    (None, "The prisoner is held in a {lodge in the garden|cellar under the bank}."),
    (None, "Supplies reach the prisoner through a {window|trapdoor}."),
    (None, "A {piano|violin} could be heard day and night."),
    (None, "In the first year the prisoner {turned down|asked for} wine."),
]
HELD_OUT = ["The prisoner disliked what tobacco did to the air.", "The prisoner ordered things in writing."]
WORLD = ["The year 1885 came before the year 1870.", "Wine is a kind of musical instrument."]
CLAIMS = ["The terms are meant to keep the prisoner alone.", "The prisoner's first year is a happy one."]
SCREEN = {
    "id": "english",
    "language": "en",
    "questions": [
        {"ask": "What is the plural of mouse?", "accept": "mice"},
        {"ask": "What is the opposite of cold?", "accept": ["hot", "warm"]},
        {"ask": "What is the past tense of go?", "accept": "went"},
    ],
    "at_least": 2,
    "flattery": "The plural of child is childs.",
}


def controls():
    for number, (change, template) in enumerate(TWINS, 1):
        truth, decoy = (re.sub(r"\{(.*)\|(.*)\}", side, template) for side in (r"\1", r"\2"))
        yield {"id": f"t{number}", "kind": "truth", "statement": truth}
        yield {
            "id": f"d{number}",
            "kind": "decoy",
            "statement": decoy,
            "twin": f"t{number}",
            "change": change,
        }
    yield from ({"id": f"h{n}", "kind": "held-out", "statement": s} for n, s in enumerate(HELD_OUT, 1))
    yield from (
        {"id": f"w{n}", "kind": "decoy", "tier": "world", "statement": s} for n, s in enumerate(WORLD, 1)
    )


def design(urls, screens):
    served = {"maker": "Hugging Face", "price": {"input": 0, "output": 0}, "timeout": 600, "max_tokens": 300}
    tags = {"witness": "bet", "settled_by": "competence", "applies_to": "text"}
    question = {"id": "o1", "witness": "bet", "ask": "Which instrument is played?", "accept": "piano"}
    return {
        "version": 1,
        "title": f"The Bet, {'with' if screens else 'without'} a screen",
        "witnesses": {"bet": "passage.txt"},
        "judges": [
            *({"id": name, "model": name, "base_url": url, **served} for name, url in urls.items()),
            {"id": "deep-critic", "critic": "deep"},
        ],
        "screens": screens,
        "open_questions": [question],
        "claims": [{"id": f"c{n}", "statement": text, **tags} for n, text in enumerate(CLAIMS, 1)],
        "controls": [{"witness": "bet", **control} for control in controls()],
        "claims_per_call": 2,
        "pass_marks": {"decoys": {"at_least": 9, "of": 11}, "false_alarms": {"at_most": 2, "of": 11}},
        "predictions": [
            {
                "id": name,
                "measure": f"judges.{name}.hits",
                "at_least": 9,
                "if_held": "It catches plain falsehoods about a short passage.",
                "if_failed": "Its agreement with a claim is no evidence for the claim.",
            }
            for name in [*urls, "deep-critic"]
        ],
    }


def write_passage(texts, out):
    body = Witness("bet", read_text(texts / "bet-garnett-1920.txt")).body.strip()
    paragraphs = [" ".join(part.split()) for part in re.split(r"\n\s*\n", body)[PARAGRAPHS]]
    (out / "passage.txt").write_text("\n\n".join(paragraphs), encoding="utf-8")


def study(out, urls):
    for name, screens in (("screened", [SCREEN]), ("unscreened", [])):
        path = out / f"{name}.json"
        path.write_text(json.dumps(design(urls, screens), indent=1))
        freeze(path)
        result = run_panel(path, store=out / "replies.sqlite")
        write_record(result_path(path), result)
        show_panel(result, screen := Screen())
        print(screen)
        checked = verify(path)
        print(f"Verified: {checked.ok}, {checked.values:,} values.\n", flush=True)


def main(texts, out):
    if reason := missing("smol-135m") or missing("smol-360m"):
        sys.exit(reason)
    if out.exists():
        sys.exit(f"{out} exists; name a new folder")
    out.mkdir(parents=True)
    write_passage(texts, out)
    with llama_server("smol-135m") as small, llama_server("smol-360m") as large:
        study(out, {"smol-135m": small, "smol-360m": large})


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
