"""Checks a file of cases with given weights, and prints a report a line: check_with WEIGHTS CASES."""

import json
import sys
from pathlib import Path

from groundcritic.critic import Setup, judge
from groundcritic.models.weights import Weights
from groundcritic.readers.transcripts import read_case

if __name__ == "__main__":
    setup = Setup(weights=Weights.load(Path(sys.argv[1])))
    with Path(sys.argv[2]).open(encoding="utf-8") as lines:
        for line in lines:
            print(judge(read_case(json.loads(line)), setup).model_dump_json())
