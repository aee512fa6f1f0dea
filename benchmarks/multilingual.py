"""Both tiers in six other languages: python benchmarks/multilingual.py

Each line of multilingual.tsv has a language, a sentence of evidence, a true paraphrase and a false near copy.
They are model-written and model-labelled, and nothing was fitted on them.
"""

from pathlib import Path

from groundcritic import Critic
from groundcritic.models.entailment.checkpoint import MULTILINGUAL_MODEL


def main() -> None:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    for name, critic in {"fast": Critic(), "multilingual": Critic(deep=MULTILINGUAL_MODEL)}.items():
        stopped, caught = (sum(not critic.check(row[at], [row[1]]).ok for row in rows) for at in (2, 3))
        print(f"{name}: of {len(rows)}, {stopped} true stopped and {caught} false caught")


if __name__ == "__main__":
    main()
