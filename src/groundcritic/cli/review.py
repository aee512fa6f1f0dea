"""`groundcritic review`."""

import secrets
import sys
from pathlib import Path
from typing import Annotated

from groundcritic.cli import batches, serve
from groundcritic.cli.flags import StoreFile, argument, flag
from groundcritic.cli.options import CriticFlags
from groundcritic.cli.output import print_error
from groundcritic.evaluation.jobs import Job
from groundcritic.server import make_service
from groundcritic.server.review.desk import Desk
from groundcritic.server.review.files import as_record, keep_records
from groundcritic.store import Store
from groundcritic.store.database import DEFAULT_STORE
from groundcritic.types.errors import InputError


def _export(desk: Desk) -> None:
    exported = desk.export()
    if left_out := exported["left_out"]:
        print_error(f"drafts left out because their verdict rests on private evidence: {left_out:,}", "note")
    if not exported["text"]:
        raise InputError("no draft has a label to export; give some on the page of groundcritic review")
    sys.stdout.write(exported["text"])


def review(
    file: Annotated[
        Path | None, argument("FILE", "Cases to review, in place of a store.", exists=True)
    ] = None,
    store: StoreFile = None,
    every_turn: Annotated[bool, flag("--every-turn", "Each turn of a transcript.")] = False,
    export: Annotated[bool, flag("--export", "Print the labelled cases, and stop.")] = False,
    port: serve.Port = 8200,
    *,
    flags: CriticFlags,
) -> None:
    """Label recorded checks on a local page, silence false alarms, and choose a threshold."""
    if file and (store or file.suffix in (".sqlite", ".db")):
        raise InputError("give a file of cases, or a store after --store")
    if every_turn and not file:
        raise InputError("--every-turn goes with a file of transcripts")
    settings, settings_file = flags.settings_to_edit()
    if not export:
        make_service(settings, extra="server")
    path = DEFAULT_STORE.with_name(f"review-{file.name}.sqlite") if file else store or DEFAULT_STORE
    if not file and not path.exists():
        raise InputError(f"{path}: there is no such store; name a file of cases, or run proxy --observe")
    with Store(path) as opened:
        desk = Desk(opened, settings, settings_file, flags.checklist)
        if file:
            job = Job([str(file)], settings, as_record, every_turn=every_turn)
            with batches.Batch().running(job) as (results, _):
                desk.rows = keep_records(
                    opened, (result.text for result in batches.printing_problems(results))
                )
        if export:
            _export(desk)
        else:
            from groundcritic.server.review.app import make_app

            token = secrets.token_urlsafe(24)
            serve.run(make_app(desk, token), "127.0.0.1", port, f"/#token={token}")
