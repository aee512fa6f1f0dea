"""Results as one self-contained page that uses no network."""

from groundcritic.render.html.cases import case_view
from groundcritic.render.html.pages import check_page, eval_page, paste_page, review_page, run_page

__all__ = ["case_view", "check_page", "eval_page", "paste_page", "review_page", "run_page"]
