"""Studies: audit quotations and counts, qualify a control pair, measure judges, and freeze a design."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from groundcritic.study.auditing.results import AuditResult as AuditResult
    from groundcritic.study.auditing.run import audit as audit
    from groundcritic.study.freezing import freeze as freeze
    from groundcritic.study.freezing import lint as lint
    from groundcritic.study.pairing.results import PairResult as PairResult
    from groundcritic.study.pairing.run import pair as pair
    from groundcritic.study.panel.generating import generate_design as generate_design
    from groundcritic.study.panel.judges import Question as Question
    from groundcritic.study.panel.results import PanelResult as PanelResult
    from groundcritic.study.panel.run import estimate_panel as estimate_panel
    from groundcritic.study.panel.run import run_panel as run_panel
    from groundcritic.study.reviewing import resolve_objection as resolve_objection
    from groundcritic.study.reviewing import review as review
    from groundcritic.study.verifying import Verification as Verification
    from groundcritic.study.verifying import verify as verify

_MODULES = {
    "AuditResult": "auditing.results",
    "PairResult": "pairing.results",
    "PanelResult": "panel.results",
    "Question": "panel.judges",
    "Verification": "verifying",
    "audit": "auditing.run",
    "estimate_panel": "panel.run",
    "freeze": "freezing",
    "generate_design": "panel.generating",
    "lint": "freezing",
    "pair": "pairing.run",
    "resolve_objection": "reviewing",
    "review": "reviewing",
    "run_panel": "panel.run",
    "verify": "verifying",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    # Each tool loads on first use, so an audit does not wait for the panel's model client.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
