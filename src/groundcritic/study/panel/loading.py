"""A design with its texts loaded and audited, and each claim sent where it can be settled."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from groundcritic.readers.documents import read_document
from groundcritic.readers.text import located
from groundcritic.study.auditing import claims as auditing
from groundcritic.study.auditing.checking import audit_claims, check_claim
from groundcritic.study.auditing.counts import enumerate_matches, rule_fault
from groundcritic.study.auditing.results import AuditResult
from groundcritic.study.formats import File, beside, read_format
from groundcritic.study.panel.design import Claim, Comparison, Control, Design, Screen
from groundcritic.study.panel.measures import measure_names
from groundcritic.study.panel.results import Routed
from groundcritic.study.panel.sources import Source, primary_language, read_case_sources
from groundcritic.study.predictions import require_measures
from groundcritic.study.witness import load_witness, load_witnesses, witness_files
from groundcritic.text.quotes import QuoteFinder
from groundcritic.types.errors import InputError
from groundcritic.types.model import Span

Arm = Literal["claim", "decoy", "world", "truth", "held-out"]
"""`decoy` is the text-only tier, and `world` the other."""


@dataclass(frozen=True, slots=True)
class RequiredList:
    what: str
    matches: tuple[tuple[str, Span], ...] | None
    """The witness and span of all that a full list must cover; None without a counting rule."""


@dataclass(frozen=True, slots=True)
class Item:
    """A claim or control that goes to the judges."""

    id: str
    text: str
    sources: tuple[str, ...]
    arm: Arm
    family: str
    """Shared by twins, and by twins of twins."""
    call: str | None
    listing: RequiredList | None
    change: str | None


@dataclass(frozen=True)
class Study:
    path: Path
    design: Design
    sources: dict[str, Source]
    audit: AuditResult
    items: dict[str, Item]
    routed: list[Routed]
    unqualified: dict[str, str]
    """For each comparison whose pair cannot serve as the chance arm, why not."""

    def arm(self, arm: Arm) -> list[Item]:
        return [item for item in self.items.values() if item.arm == arm]

    def is_chance_arm(self, comparison: str) -> bool:
        paired = any(c.id == comparison and c.pair for c in self.design.comparisons)
        return paired and comparison not in self.unqualified

    @property
    def shown(self) -> list[str]:
        """The texts that judges will read."""
        names = [name for item in self.items.values() for name in item.sources]
        names += [question.witness for question in self.design.open_questions]
        names += [name for comparison in self.design.comparisons for name in comparison.between]
        return list(dict.fromkeys(names))

    @property
    def screens(self) -> list[Screen]:
        texts = [self.sources[name] for name in self.shown]
        return [screen for screen in self.design.screens if any(covers(screen, text) for text in texts)]


def covers(screen: Screen, source: Source) -> bool:
    domain = screen.domain is None or screen.domain.casefold() == (source.domain or "").casefold()
    return domain and primary_language(screen.language or source.language) == source.language


def plain_form(statement: str) -> str:
    """Equal for statements that differ only in case, spacing or the closing stop."""
    return " ".join(statement.casefold().split()).rstrip(".!。 ")


def read_design(path: Path) -> Design:
    hint = "To make one from a text or from cases, use `groundcritic panel --from FILE`"
    if path.suffix.lower() in (".txt", ".md", ".jsonl", ".csv"):
        raise InputError(f"{path} is no panel design. {hint}")
    data = read_document(path)
    if not isinstance(data, Mapping) or not data.keys() & {"judges", "judge", "controls"}:
        raise InputError(f"{path} is no panel design: it has no `judges`. {hint}")
    with located(str(path)):
        return Design.parse(data)


def design_files(path: Path) -> list[Path]:
    """Every file that the design names."""
    design, folder = read_design(path), path.parent
    files = witness_files(design.witnesses.values(), folder)
    files += [file for judge in design.judges if (file := judge.file(folder))]
    files += [beside(folder, design.cases)] if design.cases else []
    for pair in (beside(folder, c.pair) for c in design.comparisons if c.pair):
        from groundcritic.study.pairing.run import design_files as pair_files

        files += [pair, *pair_files(pair)]
    return files


def load_study(file: File) -> Study:
    path = Path(file)
    design = read_design(path)
    sources = read_case_sources(beside(path.parent, design.cases)) if design.cases else {}
    for name, spec in design.witnesses.items():
        if name in sources:
            raise InputError(f"{path}: {name!r} names both a witness and a case")
        sources[name] = Source(load_witness(name, spec, path.parent), spec.language, spec.domain)
    with located(str(path)):
        design.require_witnesses(sources)
        require_measures(design.predictions, measure_names(design))
        audit = _audit(design, sources)
        routed = [*_routed_claims(design, audit, sources), *_routed_controls(design.controls, sources)]
        items = {item.id: item for item in _items(design, sources, {entry.id for entry in routed})}
    faults = ((c.id, _pair_fault(c, path.parent, sources)) for c in design.comparisons if c.pair)
    return Study(path, design, sources, audit, items, routed, {name: why for name, why in faults if why})


def _audit(design: Design, sources: dict[str, Source]) -> AuditResult:
    checked: list[Claim] = []
    readings: list[Claim] = []
    for claim in design.claims:
        # In an enumeration the count is the rule for the judge's list, and no claim of its own.
        listing = claim.enumerate is not None and claim.expect is None
        own = claim.model_copy(update={"count": None}) if listing else claim
        auditable = claim.settled_by == "audit" or own.quote is not None or own.count is not None
        (checked if auditable else readings).append(own)
    witnesses = {name: source.witness for name, source in sources.items()}
    return audit_claims(checked, witnesses, readings=readings, min_attestation=design.min_attestation)


def _on_corrupt_passage(statement: str, names: Iterable[str], sources: dict[str, Source]) -> bool:
    finder = QuoteFinder(statement, ignore_case=True)
    witnesses = [sources[name].witness for name in names]
    return any(finder.find(w.text[start:end]) for w in witnesses for start, end in w.corrupt)


def _routed_claims(design: Design, audit: AuditResult, sources: dict[str, Source]) -> Iterator[Routed]:
    results, withheld = {result.id: result for result in audit.claims}, set(audit.withheld)
    predicted = {prediction.measure.rpartition(".")[0] for prediction in design.predictions}
    for claim in design.claims:
        result = results.get(claim.id)
        entry = {"id": claim.id, "text": claim.statement or (result.claim if result else "")}
        found = (
            {"outcome": result.status, "detail": result.explanation or None, "quote": result.claim}
            if result
            else {}
        )
        if claim.settled_by == "audit":
            yield Routed.parse({**entry, **found, "route": "audit"})
        elif found.get("outcome") == "WITNESS-ARTEFACT" or _on_corrupt_passage(
            entry["text"], claim.sources, sources
        ):
            yield Routed(**entry, route="set-aside", detail="it is about a passage listed as corrupt")
        elif claim.id in withheld:
            rests = {
                "detail": f"it rests on {', '.join(sorted(withheld & set(claim.rests_on)))}, which failed"
            }
            own = found if result and result.status != "ATTESTED" else rests
            yield Routed.parse({**entry, **own, "route": "withheld"})
        elif claim.settled_by == "reference":
            yield Routed(**entry, route="look-up")
        elif claim.settled_by == "taste" and f"claims.{claim.id}" not in predicted:
            yield Routed(**entry, route="dropped", detail="a matter of taste that no prediction uses")


def _routed_controls(controls: list[Control], sources: dict[str, Source]) -> Iterator[Routed]:
    for control in controls:
        entry, status = {"id": control.id, "text": control.statement}, "ATTESTED"
        if control.quote is not None:
            claim = auditing.Claim(id=control.id, quote=control.quote)
            status = check_claim(claim, {control.witness: sources[control.witness].witness}).status
        if status == "WITNESS-ARTEFACT" or _on_corrupt_passage(control.statement, [control.witness], sources):
            yield Routed(**entry, route="set-aside", detail="it is about a passage listed as corrupt")
        elif status != "ATTESTED":
            detail = "its quote is not in the text"
            yield Routed(**entry, route="withheld", outcome=status, detail=detail, quote=control.quote)


def _families(controls: list[Control]) -> dict[str, str]:
    members: dict[str, list[str]] = {}
    for control in controls:
        own = members.setdefault(control.id, [control.id])
        if control.twin and (other := members.setdefault(control.twin, [control.twin])) is not own:
            other.extend(own)
            members.update(dict.fromkeys(own, other))
    return {name: family[0] for name, family in members.items()}


def _listing(
    entry: Claim | Control, names: tuple[str, ...], sources: dict[str, Source]
) -> RequiredList | None:
    if entry.enumerate is None:
        return None
    if entry.count is None or rule_fault(entry.count):
        return RequiredList(entry.enumerate, None)
    with located(repr(entry.id)):
        found = [
            (n, span) for n in names for span in enumerate_matches(entry.count, sources[n].witness).spans
        ]
    return RequiredList(
        entry.enumerate, tuple((n, s) for n, s in found if not sources[n].witness.is_corrupt(s))
    )


def _items(design: Design, sources: dict[str, Source], routed: set[str]) -> Iterator[Item]:
    families = _families(design.controls)
    entries: list[Claim | Control] = [*design.claims, *design.controls]
    for entry in entries:
        if entry.id in routed:
            continue
        arm: Arm
        if isinstance(entry, Claim):
            names, arm, change = entry.sources, "claim", None
        else:
            arm = "world" if (entry.kind, entry.tier) == ("decoy", "world") else entry.kind
            names, change = (entry.witness,), entry.change
        family, listing = families.get(entry.id, entry.id), _listing(entry, names, sources)
        yield Item(entry.id, entry.statement or "", names, arm, family, entry.call, listing, change)


def _pair_fault(comparison: Comparison, folder: Path, sources: dict[str, Source]) -> str | None:
    from groundcritic.study.pairing.design import PairDesign
    from groundcritic.study.pairing.run import pair

    path = beside(folder, comparison.pair or "")
    texts = load_witnesses(read_format(PairDesign, path).texts, path.parent).values()
    if {text.body for text in texts} != {sources[name].witness.body for name in comparison.between}:
        return f"{comparison.pair} is about other texts"
    result = pair(design=path)
    return None if result.qualified else f"{comparison.pair}: {result.summary}"
