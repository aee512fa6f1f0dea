"""A report as OpenTelemetry's event `gen_ai.evaluation.result`."""

import os
from functools import cache
from typing import Any

from groundcritic.types.report import Report

_CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"


@cache
def _logger() -> Any:
    try:
        from opentelemetry.logs import get_logger
    except ImportError:
        return None
    return get_logger("groundcritic")


def emit(report: Report, *, door: str, observed: bool, stopped: bool) -> None:
    """The explanation names the rules. The findings' messages quote the draft, so they must be asked for."""
    if (logger := _logger()) is None:
        return
    faults = [finding for finding in report.findings if finding.blocking]
    causes = [finding.rule for finding in faults]
    wanted = os.environ.get(_CAPTURE, "").lower() in ("true", "event_only", "span_and_event")
    if wanted and all(finding.rule != "private-evidence" for finding in report.findings):
        causes = [f"{finding.rule}: {finding.message}" for finding in faults]
    causes += [f"not checked: {item.check}" for item in report.not_checked if item.blocking]
    attributes = {
        "gen_ai.evaluation.name": "groundcritic",
        "gen_ai.evaluation.score.label": report.verdict,
        "gen_ai.evaluation.score.value": report.risk,
        "gen_ai.evaluation.explanation": "; ".join(dict.fromkeys(causes)) or None,
        "gen_ai.response.id": report.id,
        "groundcritic.door": door,
        "groundcritic.observed": observed,
        "groundcritic.stopped": stopped,
    }
    given = {key: value for key, value in attributes.items() if value is not None}
    logger.emit(event_name="gen_ai.evaluation.result", attributes=given)
