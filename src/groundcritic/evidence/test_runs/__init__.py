"""Test runs, read from the reports and the plain output of test runners. Nothing is ever executed."""

from groundcritic.evidence.test_runs.detect import EXIT_LINE, command_of, read_result, read_run
from groundcritic.evidence.test_runs.run import Outcome, Run, Status, UnreadableError

__all__ = [
    "EXIT_LINE",
    "Outcome",
    "Run",
    "Status",
    "UnreadableError",
    "command_of",
    "read_result",
    "read_run",
]
