"""`study lint`: the faults that a design shows before it is run."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from groundcritic.study.auditing.run import audit
from groundcritic.study.formats import File, read_format
from groundcritic.study.kinds import kind_of
from groundcritic.study.pairing.design import PairDesign
from groundcritic.study.pairing.run import design_files
from groundcritic.study.panel.costs import cost_faults, estimate
from groundcritic.study.panel.faults import by_severity, design_faults
from groundcritic.study.panel.judges import JudgeLike, chat_models
from groundcritic.study.panel.loading import load_study
from groundcritic.study.panel.results import Fault
from groundcritic.study.reviewing import open_objections


def _audit_faults(path: Path) -> Iterator[Fault]:
    for claim in audit(path).claims:
        if claim.status == "SPEC-ERROR":
            message = f"It cannot be checked as written: {claim.message}."
            yield Fault.of(
                "no-counting-rule", "blocker", claim.id, message, "Complete its `count` or `quote`."
            )


def _pair_faults(path: Path) -> Iterator[Fault]:
    spec = read_format(PairDesign, path)
    if spec.texts:
        design_files(path)  # Refuses a missing file or an unknown measure.
    for key, fix in (
        ("landmarks", "List facts of the source."),
        ("negative_controls", "Name two unlike texts."),
    ):
        if not getattr(spec, key):
            name = f"no-{key.replace('_', '-')}"
            yield Fault.of(name, "blocker", key, "Without them the pair cannot qualify.", fix)


def lint(design: File, *, judges: Mapping[str, JudgeLike] | None = None) -> list[Fault]:
    """The faults of a design and its open objections, blockers first. No judge is called or loaded."""
    path = Path(design)
    if (kind := kind_of(path)) == "panel":
        study = load_study(path)
        cost = estimate(study, chat_models(study.design.judges, judges or {}))
        faults = [*design_faults(study), *cost_faults(cost)]
    else:
        faults = list(_audit_faults(path) if kind == "audit" else _pair_faults(path))
    return by_severity([*faults, *open_objections(path)])
