"""A design with its texts loaded and audited, and each claim sent where it can be settled."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from groundcritic.readers.documents import read_document
from groundcritic.readers.text import located
from groundcritic.study.auditing import claims as auditing
from groundcritic.study.auditing.checking import audit_claims, check_claim
from groundcritic.study.auditing.counts import enumerate_matches, rule_fault
from groundcritic.study.auditing.results import AuditResult
from groundcritic.study.formats import File, design_path, read_format
from groundcritic.study.pairing import run as pairing
from groundcritic.study.panel.design import Claim, Comparison, Control, Design, Screen
from groundcritic.study.panel.measures import measure_names
from groundcritic.study.panel.results import Routed
from groundcritic.study.panel.sources import Source, primary_language, read_case_sources
from groundcritic.study.predictions import require_measures
from groundcritic.study.witness import Witness, load_witness, load_witnesses, witness_files
from groundcritic.text.quotes import QuoteFinder
from groundcritic.types.errors import InputError
from groundcritic.types.model import Span

Arm = Literal["claim", "decoy", "world", "truth", "held-out"]
"""An item's part in the study. It takes the text to refute a `decoy`, and general knowledge a `world` one."""


@dataclass(frozen=True, slots=True)
class RequiredList:
    """What a judge must enumerate to support a claim of absence."""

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
    """What goes to the judges."""
    routed: list[Routed]
    """What does not."""
    unqualified_pairs: dict[str, str]
    """For each comparison whose pair cannot serve as the chance arm, why not."""

    def arm(self, arm: Arm) -> list[Item]:
        return [item for item in self.items.values() if item.arm == arm]

    def is_chance_arm(self, comparison: str) -> bool:
        """Whether it is between the texts of a qualified pair, so that no preference is expected."""
        paired = any(c.id == comparison and c.pair for c in self.design.comparisons)
        return paired and comparison not in self.unqualified_pairs

    @property
    def texts_shown(self) -> list[str]:
        """The texts that judges will read."""
        names = [name for item in self.items.values() for name in item.sources]
        names += [question.witness for question in self.design.open_questions]
        names += [name for comparison in self.design.comparisons for name in comparison.between]
        return list(dict.fromkeys(names))

    @property
    def screens(self) -> list[Screen]:
        texts = [self.sources[name] for name in self.texts_shown]
        return [
            screen for screen in self.design.screens if any(applies_to_text(screen, text) for text in texts)
        ]


def applies_to_text(screen: Screen, source: Source) -> bool:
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
    files += [design_path(folder, design.cases)] if design.cases else []
    for pair in (design_path(folder, c.pair) for c in design.comparisons if c.pair):
        files += [pair, *pairing.design_files(pair)]
    return files


def load_study(file: File) -> Study:
    path = Path(file)
    design = read_design(path)
    sources = read_case_sources(design_path(path.parent, design.cases)) if design.cases else {}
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


def _set_aside(id: str, text: str, status: str | None, sources: Iterable[Source]) -> Routed | None:
    """For an item whose quotation, or whose own words, touch a passage that is listed as corrupt."""
    finder = QuoteFinder(text, ignore_case=True)
    passages = (one.witness.text[start:end] for one in sources for start, end in one.witness.corrupt)
    if status == "WITNESS-ARTEFACT" or any(map(finder.find, passages)):
        return Routed(id=id, text=text, route="set-aside", detail="it is about a passage listed as corrupt")
    return None


def _routed_claims(design: Design, audit: AuditResult, sources: dict[str, Source]) -> Iterator[Routed]:
    """The claims that do not go to the judges."""
    results, withheld = {result.id: result for result in audit.claims}, set(audit.withheld)
    predicted = {prediction.measure.rpartition(".")[0] for prediction in design.predictions}
    for claim in design.claims:
        result = results.get(claim.id)
        text, status = claim.statement or (result.claim if result else ""), result.status if result else None
        routed = audited = partial(Routed, id=claim.id, text=text)
        if result:
            audited = partial(routed, outcome=status, detail=result.explanation or None, quote=result.claim)
        if claim.settled_by == "audit":
            yield audited(route="audit")
        elif aside := _set_aside(claim.id, text, status, (sources[name] for name in claim.sources)):
            yield aside
        elif status not in (None, "ATTESTED"):
            yield audited(route="withheld")
        elif claim.id in withheld:
            failed = ", ".join(sorted(withheld & set(claim.rests_on)))
            yield routed(route="withheld", detail=f"it rests on {failed}, which failed")
        elif claim.settled_by == "reference":
            yield routed(route="look-up")
        elif claim.settled_by == "taste" and f"claims.{claim.id}" not in predicted:
            yield routed(route="dropped", detail="a matter of taste that no prediction uses")


def _routed_controls(controls: list[Control], sources: dict[str, Source]) -> Iterator[Routed]:
    for control in controls:
        source, status = sources[control.witness], "ATTESTED"
        if control.quote is not None:
            claim = auditing.Claim(id=control.id, quote=control.quote)
            status = check_claim(claim, {control.witness: source.witness}).status
        if aside := _set_aside(control.id, control.statement, status, [source]):
            yield aside
        elif status != "ATTESTED":
            routed = partial(Routed, id=control.id, text=control.statement, quote=control.quote)
            yield routed(route="withheld", outcome=status, detail="its quote is not in the text")


def _families(controls: list[Control]) -> dict[str, str]:
    """For each id, one id that stands for it and all that `twin` links it to."""
    members: dict[str, list[str]] = {}
    for control in controls:
        own = members.setdefault(control.id, [control.id])
        if control.twin and (other := members.setdefault(control.twin, [control.twin])) is not own:
            other.extend(own)
            members.update(dict.fromkeys(own, other))
    return {name: family[0] for name, family in members.items()}


def _listing(entry: Claim | Control, witnesses: list[Witness]) -> RequiredList | None:
    if entry.enumerate is None:
        return None
    if entry.count is None or rule_fault(entry.count):
        return RequiredList(entry.enumerate, None)
    with located(repr(entry.id)):
        found = [(w, span) for w in witnesses for span in enumerate_matches(entry.count, w)[0]]
    return RequiredList(entry.enumerate, tuple((w.name, span) for w, span in found if not w.is_corrupt(span)))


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
        family, listing = (
            families.get(entry.id, entry.id),
            _listing(entry, [sources[n].witness for n in names]),
        )
        yield Item(entry.id, entry.statement or "", names, arm, family, entry.call, listing, change)


def _pair_fault(comparison: Comparison, folder: Path, sources: dict[str, Source]) -> str | None:
    path = design_path(folder, comparison.pair or "")
    texts = load_witnesses(read_format(pairing.FORMAT, path).texts, path.parent).values()
    if {text.body for text in texts} != {sources[name].witness.body for name in comparison.between}:
        return f"{comparison.pair} is about other texts"
    result = pairing.pair(design=path)
    return None if result.qualified else f"{comparison.pair}: {result.summary}"
