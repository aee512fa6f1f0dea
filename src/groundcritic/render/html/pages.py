"""One function for each command's page: a template filled in, with its styles and script inside it."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

if TYPE_CHECKING:
    from groundcritic.evaluation.metrics import Evaluation
    from groundcritic.store.runs import Run

View = dict[str, Any]
"""What `case_view` makes of a case and its report."""
_SCRIPTS = ("marks.js", "case.js", "cases.js", "rates.js")
_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}


def _asset(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


def render(template: str, *scripts: str, **values: Any) -> str:
    """`scripts` are the page's own, and run after the shared ones."""
    script = "\n".join(['"use strict";', *map(_asset, (*_SCRIPTS, *scripts))])
    values |= {
        "style": Markup(_asset("page.css")),
        "script": Markup(script),
        # The page's policy lets this script run and no other, should escaping ever fail.
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    page = _TEMPLATES.get_template(template).render(**values)
    return page.encode(errors="backslashreplace").decode()  # A lone surrogate cannot be written as UTF-8.


def check_page(views: Iterable[View]) -> str:
    return render("check.html", "check.js", views=[*views])


def paste_page(*, needs_token: bool) -> str:
    """The same view, under boxes to paste a draft and evidence into."""
    return render("paste.html", "paste.js", needs_token=needs_token)


def review_page() -> str:
    """It holds no data: its script asks the server for that."""
    return render("review.html", "fixes.js", "review.js")


def eval_page(evaluation: "Evaluation", threshold: float, note: str, views: Iterable[View]) -> str:
    return render("eval.html", "eval.js", result=evaluation, threshold=threshold, note=note, views=[*views])


def run_page(*runs: "Run") -> str:
    from groundcritic.render.html.runs import graph, run_view

    graphs = [(run, graph(run)) for run in runs]
    return render("trace.html", "trace.js", graphs=graphs, views=[*map(run_view, runs)])
