"""What to tell a model whose turn was held back."""

from groundcritic.readers.transcripts import FEEDBACK_MARK
from groundcritic.types.report import Finding, Report


def _line(finding: Finding) -> str:
    """A call gets no fix, since the model must not change a write's values to pass. A leak is not quoted."""
    named = not finding.text or finding.text in finding.message or finding.rule == "private-evidence"
    words = "" if named else f'"{finding.text}": '
    return f"{words}{finding.message} {'' if finding.call else finding.fix or ''}"


def feedback(report: Report) -> str:
    """What stopped a turn, a line each."""
    lines = [_line(finding) for finding in report.findings if finding.blocking]
    lines += [f"{item.reason} {item.remedy}" for item in report.not_checked if item.blocking]
    return "\n".join(f"- {line.rstrip()}" for line in dict.fromkeys(lines))


def retry_prompt(report: Report, *, calling: bool) -> str:
    """`calling` says that the turn has tool calls, which do not run if the text beside them fails."""
    if any(finding.call for finding in report.findings if finding.blocking):
        opening = "The call was not run."
        closing = (
            "Never change a value just to pass. Look up what is missing, or tell the user what is wrong."
        )
    elif calling:
        opening = "The call was not run, because the evidence does not back the text beside it."
        closing = "Make the call again, and say only what the evidence already shows."
    else:
        opening = "Your reply was not sent, because the evidence does not back it."
        closing = "Write the whole reply again from the evidence, or say what you could not find."
    return f"{FEEDBACK_MARK} {opening}\n{feedback(report)}\n{closing}"
