"""Studies: audit quotations and counts, qualify a control pair, measure judges, and freeze a design."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from groundcritic.study.auditing.results import AuditResult
    from groundcritic.study.auditing.run import audit
    from groundcritic.study.freezing import freeze
    from groundcritic.study.linting import lint
    from groundcritic.study.pairing.results import PairResult
    from groundcritic.study.pairing.run import pair
    from groundcritic.study.panel.generating import generate_design
    from groundcritic.study.panel.judges import Question
    from groundcritic.study.panel.results import PanelResult
    from groundcritic.study.panel.run import estimate_panel, run_panel
    from groundcritic.study.reviewing import resolve_objection, review
    from groundcritic.study.verifying import Verification, verify

__all__ = [
    "AuditResult",
    "PairResult",
    "PanelResult",
    "Question",
    "Verification",
    "audit",
    "estimate_panel",
    "freeze",
    "generate_design",
    "lint",
    "pair",
    "resolve_objection",
    "review",
    "run_panel",
    "verify",
]

_MODULES = {
    "AuditResult": "auditing.results",
    "PairResult": "pairing.results",
    "Verification": "verifying",
    "audit": "auditing.run",
    "freeze": "freezing",
    "pair": "pairing.run",
    "verify": "verifying",
    "PanelResult": "panel.results",
    "Question": "panel.judges",
    "estimate_panel": "panel.run",
    "generate_design": "panel.generating",
    "lint": "linting",
    "resolve_objection": "reviewing",
    "review": "reviewing",
    "run_panel": "panel.run",
}


def __getattr__(name: str) -> Any:
    # Each tool loads on first use, so an audit does not wait for the panel's model client.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
