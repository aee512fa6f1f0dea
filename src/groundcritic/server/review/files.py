"""A file of cases, checked and kept in a store so that it can take labels."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from groundcritic.evaluation.jobs import Checked
from groundcritic.evaluation.outcomes import is_unsupported
from groundcritic.server.review.labels import Given
from groundcritic.store import Store
from groundcritic.store.checks import Check, load_checks, save_check
from groundcritic.store.withheld import check_record
from groundcritic.types.errors import InputError
from groundcritic.types.report import Report


def as_record(checked: Checked) -> str:
    """What a batch's worker makes of a row. One that could not be read is listed, with an empty draft."""
    place, case, report, _ = checked
    report = report.model_copy(update={"id": report.id or place})
    if case is None:
        return json.dumps([{"id": report.id, "draft": "", "evidence": []}, report.model_dump(), False, {}])
    extra = case.model_extra or {}
    given = {key: extra[key] for key in ("spans", "group", "task") if extra.get(key) is not None}
    with suppress(InputError):
        # `trace export` leaves `label` blank, and its `expect` is only the critic's own verdict.
        if extra.get("label", "") is not None:
            given["label"] = "unsupported" if is_unsupported(case) else "supported"
    check = check_record(case, report, door="file", observed=True, stopped=False)
    return json.dumps([check.fields, check.report.model_dump(), check.whole, given], default=str)


def _digest(*values: Any) -> bytes:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).digest()


def keep_records(store: Store, records: Iterable[str]) -> dict[int, Given]:
    """The rows' ids in the store. A case is known by its content, so its labels follow it in the file."""
    # A labelled check is matched by its case alone, so that new settings do not lose its labels.
    kept: dict[bytes, list[int]] = defaultdict(list)
    for check in load_checks(store):
        kept[_digest(check.fields, None if check.labels else check.report.model_dump())].append(check.id)
    rows = {}
    for fields, report, whole, given in map(json.loads, records):
        same = kept[_digest(fields, None)] or kept[_digest(fields, report)]
        fresh = Check("file", True, False, fields, Report.parse(report), whole)
        rows[same.pop(0) if same else save_check(store, fresh)] = given
    return rows
