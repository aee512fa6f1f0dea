"""One function for each command's page. Each imports only what its own page needs."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from groundcritic.render.html.cases import case_view
from groundcritic.render.html.document import render
from groundcritic.types.case import Case
from groundcritic.types.report import Report

if TYPE_CHECKING:
    from groundcritic.evaluation.metrics import Evaluation
    from groundcritic.store.runs import Run

Results = Iterable[tuple[Case | None, Report]]
"""A case is None where its row could not be read."""


def check_page(results: Results) -> str:
    return render("check.html", "check.js", views=[case_view(case, report) for case, report in results])


def paste_page(*, needs_token: bool) -> str:
    """The same view, under boxes to paste a draft and evidence into."""
    return render("paste.html", "paste.js", needs_token=needs_token)


def review_page() -> str:
    """It holds no data: its script asks the server for that."""
    return render("review.html", "fixes.js", "review.js")


def eval_page(evaluation: "Evaluation", threshold: float, note: str, results: Results) -> str:
    views = [case_view(case, report) for case, report in results]
    return render("eval.html", "eval.js", result=evaluation, threshold=threshold, note=note, views=views)


def run_page(*runs: "Run") -> str:
    from groundcritic.render.html.runs import graph, run_view

    graphs = [(run, graph(run)) for run in runs]
    return render("trace.html", "trace.js", graphs=graphs, views=[*map(run_view, runs)])
