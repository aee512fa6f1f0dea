"""An audit from its files: a claims file, or a Markdown page and its witnesses."""

from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from groundcritic.readers.text import name_of, read_text, suffix_of
from groundcritic.study.auditing.checking import audit_claims, measure_names, measures
from groundcritic.study.auditing.claims import Claims, Review
from groundcritic.study.auditing.results import AuditResult
from groundcritic.study.faults import Fault, uncheckable
from groundcritic.study.formats import File, read_format, read_items, stored_reviews
from groundcritic.study.predictions import require_measures, score_predictions
from groundcritic.study.records import Inputs, hash_files, run_inputs
from groundcritic.study.witness import load_witnesses, specs_for, witness_files
from groundcritic.types.errors import InputError

FORMAT = Claims


def audit(
    claims: File | Mapping[str, Any],
    witnesses: Iterable[File] = (),
    *,
    reviews: File | Iterable[Mapping[str, Any]] | None = None,
) -> AuditResult:
    """Check quotations and counts against stored texts.

    `claims` is a claims file, or its content as a mapping. With `witnesses` it is a Markdown page,
    whose quotations are sought in those files. `reviews` are shown beside the results that they name.
    A frozen claims file is refused if it, or a witness, has changed.
    """
    added = read_items(Review, reviews, "reviews")
    paths = [Path(path) for path in ([witnesses] if isinstance(witnesses, str | PathLike) else witnesses)]
    spec = _from_notes(claims, paths) if paths else _from_claims(claims)
    named = [] if isinstance(claims, Mapping) or fspath(claims) == "-" else [Path(claims)]
    design = named[0] if named and not paths else None
    folder = design.parent if design else Path()
    files = witness_files(spec.witnesses.values(), folder)
    inputs = run_inputs(design, files) if design else Inputs(hashes=hash_files([*named, *files], folder))
    return _run(spec, folder, added).model_copy(update={"inputs": inputs})


def audit_posted(claims: Claims | Mapping[str, Any]) -> AuditResult:
    """An audit that touches no file: each witness must be given as `text`, and a `path` is refused."""
    return _run(Claims.parse(claims), None, [])


def design_files(design: Path) -> list[Path]:
    """The files that a claims file names, once it is known to be fit to run."""
    spec = read_format(Claims, design)
    require_measures(spec.predictions, measure_names(spec.claims))
    load_witnesses(spec.witnesses, design.parent)
    return witness_files(spec.witnesses.values(), design.parent)


def lint(design: Path) -> list[Fault]:
    return [uncheckable(one.id, one.message) for one in audit(design).claims if one.status == "SPEC-ERROR"]


def recompute(design: Path, stored: Mapping[str, Any]) -> AuditResult:
    return audit(design, reviews=stored_reviews(stored, "claims"))


def _from_claims(source: File | Mapping[str, Any]) -> Claims:
    if not isinstance(source, Mapping) and suffix_of(source) in (".md", ".markdown"):
        raise InputError(f"{name_of(source)}: to audit a page of notes, name its texts with --witness FILE")
    return read_format(Claims, source)


def _from_notes(page: File | Mapping[str, Any], witnesses: list[Path]) -> Claims:
    from groundcritic.study.auditing.notes import claims_in_notes

    if isinstance(page, Mapping) or suffix_of(page) in (".yaml", ".yml", ".json", ".toml"):
        raise InputError("a claims file names its own witnesses; give others only with a Markdown page")
    if not (claims := claims_in_notes(read_text(page))):
        raise InputError(f'{name_of(page)}: has no quotations; put them in "marks" or in > block quotations')
    return Claims(witnesses=specs_for(witnesses), claims=claims)


def _run(spec: Claims, folder: Path | None, reviews: list[Review]) -> AuditResult:
    result = audit_claims(
        spec.claims,
        load_witnesses(spec.witnesses, folder),
        readings=spec.readings,
        min_attestation=spec.min_attestation,
        reviews=[*reviews, *spec.reviews],
    )
    return result.model_copy(update={"predictions": score_predictions(spec.predictions, measures(result))})
