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
    return render("check.html", views=[case_view(case, report) for case, report in results])


def paste_page(*, needs_token: bool) -> str:
    """The same view, under boxes to paste a draft and evidence into."""
    return render("paste.html", needs_token=needs_token)


def eval_page(evaluation: "Evaluation", results: Results = ()) -> str:
    return render("eval.html", result=evaluation, views=[case_view(case, report) for case, report in results])


def run_page(run: "Run") -> str:
    from groundcritic.render.html.runs import checked_drafts, graph

    return render("trace.html", run=run, nodes=graph(run), views=checked_drafts(run))
