"""A pair test from its files."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from groundcritic.readers.text import read_text
from groundcritic.study.faults import Fault, blocker
from groundcritic.study.formats import (
    File,
    design_path,
    read_format,
    read_items,
    require_unique,
    stored_reviews,
)
from groundcritic.study.pairing.design import Landmark, LandmarkReview, PairDesign
from groundcritic.study.pairing.lists import WordLists
from groundcritic.study.pairing.qualifying import MEASURES, PairInputs, qualify
from groundcritic.study.pairing.results import PairResult
from groundcritic.study.predictions import require_measures
from groundcritic.study.records import Inputs, hash_files, run_inputs
from groundcritic.study.witness import WitnessSpec, load_witness, load_witnesses, specs_for, witness_files
from groundcritic.types.errors import InputError

FORMAT = PairDesign


def pair(
    a: File | None = None,
    b: File | None = None,
    *,
    design: File | Mapping[str, Any] | None = None,
    reviews: File | Iterable[Mapping[str, Any]] | None = None,
) -> PairResult:
    """Test whether two renderings of one source are matched well enough to serve as a held-out control.

    Name the two files as `a` and `b`, or as `texts` in the design (a file, or its content as a mapping).
    It takes a design's landmarks and negative controls to qualify. `reviews` decide missed landmarks.
    A frozen design is refused if it, or a file that it names, has changed.
    """
    return _run([Path(file) for file in (a, b) if file is not None], design, reviews, need_controls=True)


def _run(
    given: list[Path], design: File | Mapping[str, Any] | None, reviews: Any, need_controls: bool
) -> PairResult:
    path = None if design is None or isinstance(design, Mapping) else Path(design)
    folder = path.parent if path else Path()
    spec = read_format(PairDesign, {} if design is None else design)
    spec = spec.model_copy(update={"texts": _texts(spec, given, folder)})
    files = _files(spec, folder)
    inputs = run_inputs(path, files) if path else Inputs(hashes=hash_files(files, folder))
    decided = [*read_items(LandmarkReview, reviews, "reviews"), *spec.reviews]
    return qualify(spec, _load(spec, folder), decided, need_controls).model_copy(update={"inputs": inputs})


def design_files(design: Path) -> list[Path]:
    """The files that a design names, once it is known to be fit to run."""
    spec = read_format(PairDesign, design)
    if not spec.texts:
        raise InputError(f"{design}: name the two `texts`, so that they are frozen with the design")
    require_measures(spec.predictions, MEASURES)
    _load(spec, design.parent)
    return _files(spec, design.parent)


def lint(design: Path) -> Iterator[Fault]:
    spec, message = read_format(PairDesign, design), "Without them the pair cannot qualify."
    if spec.texts:
        design_files(design)  # Refuses a missing file or an unknown measure.
    if not spec.landmarks:
        yield blocker("no-landmarks", "landmarks", message, "List facts of the source.")
    if not spec.negative_controls:
        yield blocker("no-negative-controls", "negative_controls", message, "Name two unlike texts.")


def recompute(design: Path, stored: Mapping[str, Any]) -> PairResult:
    # A result without `controlled` was stored when a pair could qualify with no negative control.
    return _run([], design, stored_reviews(stored, "landmarks"), need_controls="controlled" in stored)


def _texts(spec: PairDesign, given: list[Path], folder: Path) -> dict[str, WitnessSpec]:
    if len(given) == 1 or not (given or spec.texts):
        raise InputError("a pair is two texts: give both files, or a design that has `texts`")
    if not spec.texts:
        # Files on the command line are relative to the working directory, and not to the design.
        moved = folder != Path()
        specs = zip(specs_for(given), given, strict=True)
        return {name: WitnessSpec(path=str(file.absolute() if moved else file)) for name, file in specs}
    named = {file.resolve() for file in witness_files(spec.texts.values(), folder)}
    if given and named != {file.resolve() for file in given}:
        raise InputError("the design has other `texts` than the two files given; leave out one or the other")
    return spec.texts


def _files(spec: PairDesign, folder: Path) -> list[Path]:
    texts = [*spec.texts.values(), *spec.negative_controls.values(), *filter(None, [spec.other_period])]
    lists = [spec.landmarks, *(getattr(spec, field.name) for field in fields(WordLists))]
    return witness_files(texts, folder) + [
        design_path(folder, name) for name in lists if isinstance(name, str)
    ]


def _load(spec: PairDesign, folder: Path) -> PairInputs:
    source = design_path(folder, spec.landmarks) if isinstance(spec.landmarks, str) else spec.landmarks
    landmarks = read_items(Landmark, source, "landmarks")
    require_unique((landmark.id for landmark in landmarks), "landmarks")
    own = {field.name: getattr(spec, field.name) for field in fields(WordLists)}
    lists = {key: _entries(key, value, folder) for key, value in own.items() if value is not None}
    third = spec.other_period
    return PairInputs(
        texts=list(load_witnesses(spec.texts, folder).values()),
        landmarks=landmarks,
        lists=WordLists(**lists),
        other_period=load_witness(Path(third.path or "other_period").name, third, folder) if third else None,
        controls=list(load_witnesses(spec.negative_controls, folder).values()),
    )


def _entries(key: str, source: list[str] | str, folder: Path) -> frozenset[str]:
    lines = read_text(design_path(folder, source)).splitlines() if isinstance(source, str) else source
    entries = frozenset(line.strip() for line in lines if line.strip(" \t-") and not line.startswith("#"))
    if not entries:
        raise InputError(f"{key}: the list is empty, so nothing could be counted")
    return entries
