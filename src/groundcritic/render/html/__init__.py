"""Results as one self-contained page that uses no network."""

from groundcritic.render.html.cases import case_view
from groundcritic.render.html.pages import (
    audit_page,
    check_page,
    eval_page,
    pair_page,
    panel_page,
    paste_page,
    review_page,
    run_page,
)

__all__ = [
    "audit_page",
    "case_view",
    "check_page",
    "eval_page",
    "pair_page",
    "panel_page",
    "paste_page",
    "review_page",
    "run_page",
]
