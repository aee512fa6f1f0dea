"""`groundcritic check`."""

from functools import partial
from typing import Annotated, Literal

import typer

from groundcritic.cli import batches
from groundcritic.cli.flags import argument, flag
from groundcritic.cli.formats import View, Writer
from groundcritic.cli.options import CriticFlags
from groundcritic.cli.output import format_of, print_error, terminal_style
from groundcritic.evaluation.jobs import Job
from groundcritic.readers.rows import Row
from groundcritic.readers.text import name_of
from groundcritic.types.errors import InputError

_draft = partial(flag, panel="One draft")


def _draft_row(draft: str, evidence: list[str], **fields: str | None) -> Row:
    from groundcritic.readers.evidence import read_draft, read_evidence_files

    if [draft, *evidence].count("-") > 1:
        raise InputError("standard input can be only one of the files")
    try:
        case = {"draft": read_draft(draft), "evidence": read_evidence_files(evidence), **fields}
    except InputError as error:
        return Row(name_of(draft), "error", str(error).removeprefix(f"{name_of(draft)}: "))
    return Row(name_of(draft), "value", case)


def check(
    files: Annotated[
        list[str] | None,
        argument(
            "FILE", "Cases as JSON, JSON Lines, YAML, CSV or Parquet, gzipped or not; - is standard input."
        ),
    ] = None,
    format: Annotated[
        Literal["text", "concise", "json", "junit", "html"] | None,
        flag("FORMAT", "text (the default), concise, json, junit or html."),
    ] = None,
    every_turn: Annotated[
        bool, flag("--every-turn", "Check each assistant turn of a transcript, and give stop rates by rule.")
    ] = False,
    draft: Annotated[str | None, _draft("FILE", "Check this file's text, in place of cases.")] = None,
    evidence: Annotated[
        list[str] | None, _draft("FILE", "Text, JSON, CSV or a test report. One or more.")
    ] = None,
    question: Annotated[str | None, _draft("TEXT", "What the user asked.")] = None,
    now: Annotated[str | None, _draft("TIME", "The clock for time windows, in ISO 8601.")] = None,
    *,
    flags: CriticFlags,
    batch: batches.Batch,
) -> None:
    """Check drafts against their evidence.

    Exit status: 0 all passed, 1 something failed, 2 something could not be read or checked.
    """
    files, evidence = files or [], evidence or []
    if draft is None and (evidence or question or now):
        raise InputError("--evidence, --question and --now go with --draft; a file of cases holds its own")
    if draft is None and not files:
        raise InputError("nothing to check: name a file of cases, - for standard input, or use --draft")
    if draft is not None and files and not evidence:
        raise InputError("give files of cases or --draft, not both; evidence files go after --evidence")
    if draft is not None and every_turn:
        raise InputError("--every-turn goes with files of transcripts, not with --draft")
    settings = flags.settings()
    chosen = format or format_of(batch.output, ("json", "junit", "html"))
    view = View(chosen, *terminal_style(to_file=batch.output is not None))
    if draft is None:
        job = Job(files, settings, view, every_turn=every_turn)
    else:  # `--evidence docs/*.md` gives the flag one file, and leaves the others as arguments.
        job = Job([], settings, view, [_draft_row(draft, evidence + files, question=question, now=now)])
    with batch.running(job, [draft, *evidence, *files, flags.checklist, flags.config]) as (results, file):
        writer = Writer(chosen, file, every_turn)
        writer.write(results)
    if every_turn and (batch.output or chosen not in ("text", "concise")):
        typer.echo(writer.summary(), err=True)
    elif batch.output:
        print_error(writer.summary(), str(batch.output))
    raise typer.Exit(writer.status())
