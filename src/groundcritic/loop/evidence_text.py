"""The evidence as a prompt shows it: what the user can see, and nothing else."""

from collections import defaultdict

from groundcritic.evidence.index import Passage
from groundcritic.evidence.records import Fact
from groundcritic.evidence.sources import Search, Source, read_sources
from groundcritic.loop.patch import as_text
from groundcritic.text.words import stems_of
from groundcritic.types.case import Case
from groundcritic.types.keys import masked

_FAILED = "(this call failed, and has no result)"
_LONGEST = 24_000
"""Characters. Longer evidence reaches a repair model as excerpts; the critic always reads all of it."""


def _heading(source: Source) -> str:
    call = f"{source.tool or ''}({as_text(masked(source.args))})" if source.args is not None else source.tool
    about = ", ".join(filter(None, [source.item.title, source.item.url, call]))
    return f"[{source.id}] {about}:" if about else f"[{source.id}]"


def visible_evidence(case: Case) -> dict[str, str]:
    """Each current, visible item by its id."""
    sources = [s for s in read_sources(case.evidence) if s.is_shown and not s.replaced]
    return {
        source.id: f"{_heading(source)} {_FAILED if source.failure else source.text}" for source in sources
    }


def evidence_for_repair(case: Case, subjects: list[str]) -> str:
    """All the evidence or, if it is too long, the facts that best match the question and `subjects`."""
    whole = "\n".join(visible_evidence(case).values())
    if len(whole) <= _LONGEST:
        return whole
    queries = list(map(stems_of, [*subjects, case.question or ""]))
    sources = [source for source in read_sources(case.evidence) if source.is_shown and source.is_current]
    search = Search(sources, frozenset().union(*queries))
    rankings = [search.best(query, 20) for query in queries]
    chosen: dict[tuple[Source, Passage], str] = {}
    room = _LONGEST
    for rank in range(20):
        for found in [ranking[rank] for ranking in rankings if rank < len(ranking)]:
            text = "\n".join(map(_line, found[1].facts))  # A cell means nothing without the rest of its row.
            if found not in chosen and len(text) < room:
                chosen[found] = text
                room -= len(text) + 1
    excerpts = defaultdict(list)
    for found in sorted(chosen, key=lambda found: (found[0].position, found[1].position)):
        excerpts[found[0]].append(chosen[found])
    return "\n".join(f"{_heading(s)} (excerpts)\n" + "\n".join(lines) for s, lines in excerpts.items())


def _line(fact: Fact) -> str:
    name = fact.pointer or " ".join(fact.path)
    return f"{name}: {fact.text}" if name else fact.text
