"""The output formats of `check`: what a worker makes of each report, and how those texts are put together."""

import json
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TextIO

from groundcritic.cli.batches import printing_problems
from groundcritic.cli.output import STATUS, json_line
from groundcritic.evaluation.jobs import Checked, Result


@dataclass(frozen=True, slots=True)
class View:
    """Turns a report into text. It runs in the workers, and imports only the renderer that it uses."""

    format: str
    width: int = 100
    colour: bool = False

    def __call__(self, checked: Checked) -> str:
        place, case, report, _ = checked
        if self.format == "json":
            return json_line(report)
        if self.format == "html":
            from groundcritic.render.html import case_view

            return json.dumps(case_view(case, report.model_copy(update={"id": report.id or place})))
        if self.format == "junit":
            from groundcritic.render.junit import case_element

            return case_element(case, report, place)
        from groundcritic.render.terminal import concise_text, report_text

        if case is None:
            return ""  # Standard error has the place and the cause.
        if self.format == "concise":
            return concise_text(case, report, place)
        return report_text(case, report, place=place, width=self.width, colour=self.colour) + "\n"


@dataclass(slots=True)
class Writer:
    """Puts the texts of a `View` together, and counts the verdicts."""

    format: str
    file: TextIO | None
    every_turn: bool = False
    rules: Counter[str] = field(default_factory=Counter)
    verdicts: Counter[str] = field(default_factory=Counter)
    incomplete: bool = False
    """Something could not be checked, even if in a case that failed for another reason."""

    def _write(self, text: str) -> None:
        stream = self.file or sys.stdout  # Looked up each time: a progress bar swaps it.
        stream.write(text + "\n")
        stream.flush()

    def _texts(self, results: Iterator[Result]) -> Iterator[str]:
        for result in printing_problems(
            results, skip_shown=self.format in ("text", "concise") and not self.file
        ):
            self.verdicts[result.verdict] += 1
            self.rules.update(result.rules.split())
            self.incomplete |= bool(result.problem)
            if result.text:
                yield result.text

    def _junit(self, texts: Iterator[str]) -> None:
        from groundcritic.render import junit

        with tempfile.SpooledTemporaryFile(2**20, "w+", encoding="utf-8") as tests:
            for text in texts:
                tests.write(text + "\n")
            tests.seek(0)
            self._write(junit.opening(self.verdicts))
            shutil.copyfileobj(tests, self.file or sys.stdout)
        self._write(junit.CLOSING)

    def write(self, results: Iterator[Result]) -> None:
        texts = self._texts(results)
        if self.format == "junit":
            self._junit(texts)
        elif self.format == "html":
            from groundcritic.render.html import check_page

            self._write(check_page(map(json.loads, texts)))
        else:
            for text in texts:
                self._write(text)
        if self.format in ("text", "concise"):
            self._write(self.summary())

    def summary(self) -> str:
        words = {"pass": "passed", "fail": "failed", "unchecked": "not checked"}
        counts = ", ".join(f"{self.verdicts[v]:,} {word}" for v, word in words.items() if self.verdicts[v])
        total = self.verdicts.total()
        line = f"{total:,} {'turn' if self.every_turn else 'case'}{'' if total == 1 else 's'}: {counts}."
        if not self.every_turn or not self.rules:
            return line
        rows = [*self.rules.most_common(), ("any rule", self.verdicts["fail"])]
        rates = (f"  {rule:<20}{count:>7,}{count / total:>8.1%}" for rule, count in rows)
        return "\n".join([line, f"{'Stopped by':<22}{'turns':>7}{'rate':>8}", *rates])

    def status(self) -> int:
        if self.incomplete:
            return STATUS["unchecked"]
        return max(STATUS[verdict] for verdict in self.verdicts or ["unchecked"])
