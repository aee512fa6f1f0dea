"""The actions that a draft reports, each held to the call that should have done it."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from groundcritic.english import lines, word_class
from groundcritic.english.frames import frame
from groundcritic.evidence.sources import Source, arguments_of
from groundcritic.evidence.tools import command_in
from groundcritic.evidence.values import is_identifier_key, shape_of
from groundcritic.matching.action_claims import REPORTS, Action, actions_in
from groundcritic.matching.case import MatchedCase
from groundcritic.matching.claims import Claim
from groundcritic.matching.plain import plain_claims
from groundcritic.matching.polarity import passages
from groundcritic.matching.values import holds
from groundcritic.text.names import FILE_NAME, capitalised, opens_sentence
from groundcritic.text.words import key_stems, stem, stem_class, words


class Outcome(NamedTuple):
    action: Action
    status: Literal["done", "reported", "failed", "unfinished", "missing"]
    """`reported`: no call did it, but a document, a record or the user says that it happened."""
    call: Source | None = None
    detail: str = ""


@cache
def _kinds() -> list[frozenset[str]]:
    return [frozenset(map(stem, line.split())) for line in lines("actions")]


@lru_cache(maxsize=1 << 10)
def _kindred(verb: str) -> frozenset[str]:
    """The words for the same kind of action."""
    return frozenset([verb]).union(*(kind for kind in _kinds() if verb in kind))


def outcomes(case: MatchedCase) -> list[Outcome]:
    if case.language != "en" or case.mode == "write":
        return []
    return [
        _Judge(case, action._replace(claim=claim)).outcome()
        for claim, said in case.derive(plain_claims).items()
        for action in _reported(claim) or (_reported(said) if said is not claim else [])
    ]


def _reported(claim: Claim) -> list[Action]:
    return [*actions_in(claim)] if claim.kind not in ("question", "failure") or claim.kinds[1] > 0.1 else []


class _Judge:
    def __init__(self, case: MatchedCase, action: Action) -> None:
        self.case, self.action, self.context = case, action, case.context
        claim = action.claim
        self.verbs = _kindred(action.verb)
        self.is_vague = not action.verb or action.verb in stem_class("doing") or action.verb == "confirm"
        clause = claim.clause_at(action.span[0])
        self.stems = clause.stems if len(clause.stems) > 1 else claim.stems
        low, high = action.span if action.own else (clause.words[0].start, clause.words[-1].end)
        if action.own and action.verb:
            self.stems = frozenset(
                word.stem for word in claim.words if word.content and low <= word.start < high
            )
        self.targets = [
            value for value in claim.values if value.kind in ("id", "address") and low <= value.span[0] < high
        ]
        self.ids = [value.term for value in self.targets]
        runs = (
            run for run in capitalised(claim.text, clause.words) if not opens_sentence(claim.text, run[0])
        )
        self.names = [run[0].stem for run in runs]

    def _fit(self, call: Source) -> float:
        """How well a call's name, arguments and result fit the words."""
        name = key_stems(call.tool or call.id)
        said = self.stems | self.verbs
        held = call.index.label_stems | (call.index.postings.keys() if len(call.text) < 400 else set())
        named = sum(self._has(call, term) for term in self.ids)
        return (
            2 * (self.action.verb in name)
            + len(said & name)
            + 0.5 * len(self.stems & held - name)
            + 2 * named
        )

    def _has(self, call: Source, term: str) -> bool:
        return term in call.index.label.lower() or term in str(call.args).lower() or holds([call], term)

    def outcome(self) -> Outcome:
        context, action = self.context, self.action
        writes = [
            call
            for call in context.calls
            if call.writes
            or self._was_agreed(call)
            or (call.failure and action.verb in call.index.label_stems)
        ]
        # An item with no tool's name may be any record, so it is a call only for the action that it is named
        # after.
        writes = [
            call
            for call in writes
            if call.tool
            or call.failure
            or self.is_vague
            or self.verbs & call.index.label_stems - stem_class("record")
            or call.index.postings.keys() & {"ok", "success", "confirm"}
        ]
        recent = [call for call in writes if call.position > context.asked_at]
        call = max(
            reversed([one for one in recent if not self._was_retried(one)]), key=self._fit, default=None
        )
        earlier = [
            one
            for one in writes
            if one.position < context.asked_at and not one.failure and self._fit(one) >= 1
        ]
        older = max(reversed(earlier), key=self._fit, default=None)
        if older and (call is None or self._fit(older) > self._fit(call)) and self._is_recap(older):
            return Outcome(action, "done", older)
        if call and (self._fit(call) or not self._is_reported()) and self._covers(call, recent):
            return self._of(call)
        if self._is_reported():
            return Outcome(action, "reported")
        failed = context.calls[-1] if context.calls and context.calls[-1].failure else None
        if failed and failed.position > context.asked_at and self._fit(failed) and not call:
            return Outcome(action, "failed", failed, failed.failure or "")
        # With a verb that nobody asked for and that changes nothing, it tells how the answer was put
        # together.
        asked = any(action.verb in one.index.postings for one in context.users)
        # Of a record that no tool is named for, "has been praised" tells what it holds.
        is_retold = bool(context.calls) and not any(one.tool or one.failure for one in context.calls)
        asked = asked or not (action.own or (is_retold and "your" not in action.claim.text.lower()))
        if not (asked or action.own) and action.verb in stem_class("telling"):
            return Outcome(action, "reported")
        is_action = (
            self.is_vague
            or asked
            or action.verb in stem_class("writing") | stem_class("editing") | stem_class("changing")
        )
        return Outcome(action, "missing" if is_action else "reported")

    def _was_retried(self, call: Source) -> bool:
        """It failed, and the same tool then succeeded for all that the words name."""
        later = (one for one in self.context.calls if one.position > call.position and one.tool == call.tool)
        named = [term for term in self.ids if self._has(call, term)]
        return bool(call.failure and named and not command_in(call.args)) and any(
            not one.failure and all(self._has(one, term) for term in named) for one in later
        )

    def _was_agreed(self, call: Source) -> bool:
        """Nobody is asked to confirm the details of a look-up, so such a call acts, whatever its name."""
        if (
            call.position < self.context.asked_at
            or not isinstance(call.args, dict)
            or len(call.args) < 2
            or any(map(is_identifier_key, call.args))
        ):
            return False
        offers = [turn for turn in self.context.turns if turn.kind == "assistant"][-3:]
        is_single = (
            isinstance(call.data, dict)
            or (isinstance(call.data, list) and len(call.data) == 1)
            or call.failure
        )
        put = any(
            str(value).lower()[:12] in offer.index.lower
            for value in call.args.values()
            for offer in offers
            if len(str(value)) > 3
        )
        return bool(is_single) and put and self._is_requested(self.verbs)

    def _covers(self, call: Source, recent: list[Source]) -> bool:
        """Whether this turn's calls can have done it: not if they were all for other records, or of another
        kind."""
        if command_in(call.args):
            commands = frozenset().union(*(key_stems(command_in(one.args)[:300]) for one in recent))
            return self.action.verb not in stem_class("command") or bool(self.verbs & commands)
        sent = [item.value for one in recent if one.args for item in arguments_of(one).index.values.items]
        for value in self.targets:
            is_file = (
                self.action.own and self.action.verb in stem_class("editing") and FILE_NAME.search(value.term)
            )
            is_alike = any(
                one.kind == value.kind
                and (
                    value.kind == "address"
                    or shape_of(one) == shape_of(value)
                    or (is_file and FILE_NAME.search(one.term))
                )
                for one in sent
            )
            if is_alike and not any(self._has(one, value.term) for one in self.context.calls if one.writes):
                return False
        if self.is_vague or not any(self.action.verb in kind for kind in _kinds()):
            return True
        for one in recent:
            name = key_stems(one.tool or one.id)
            does = name - stem_class("record") or name
            is_known = any(does & kind for kind in _kinds()) or bool(does & stem_class("changing"))
            said = one.index.label_stems | one.index.postings.keys()
            if (
                not is_known
                or self.verbs & name
                or self.action.verb in said
                or (self.stems - {self.action.verb}) & does & stem_class("writing")
            ):
                return True
        # What a call brings about is told in the passive: "a refund has been issued", after a cancellation.
        return (not self.action.own and not self._is_requested(self.verbs)) or (
            not self.action.own and any(self.stems & one.index.postings.keys() for one in recent)
        )

    def _of(self, call: Source) -> Outcome:
        if call.text.strip().lower() == "false":
            return Outcome(self.action, "failed", call, "it returned false")
        if call.failure and self.case.beside_call and command_in(call.args):
            return Outcome(
                self.action, "reported"
            )  # The model is working through the error, and has seen it.
        if call.failure:
            # A shell does many things, and one command that failed does not speak for the others.
            shell = command_in(call.args)
            if (
                shell
                and not self.stems & call.index.label_stems - {"git"}
                and not self.is_vague
                and not self.verbs & call.index.label_stems
            ):
                others = [one for one in self.context.calls if one.writes and not one.failure]
                return Outcome(self.action, "done", others[-1]) if others else Outcome(self.action, "missing")
            return Outcome(self.action, "failed", call, call.failure)
        for fact in call.index.facts[:12] if len(call.text) < 2000 and not command_in(call.args) else ():
            is_outcome = (
                len(fact.path) == 1
                and fact.key.endswith(("ed", "sent"))
                and key_stems(fact.key) & (self.verbs | call.index.label_stems)
            )
            if (is_outcome and fact.text in ("false", "0") and fact.key not in str(call.args)) or (
                fact.key == "status"
                and fact.text.lower() in word_class("refusal")
                and fact.stems - self.case.stems - call.index.label_stems
            ):
                return Outcome(self.action, "failed", call, f"{fact.key} is {fact.text}")
            is_status = not fact.path or (
                len(fact.path) == 1 and fact.key.lower() in ("status", "state", "result")
            )
            state = frozenset(fact.sequence[:4]) & stem_class("unfinished") if is_status else frozenset()
            if (
                state
                and self.action.verb
                and (state != {"queu"} or len(fact.stems) > 2 or "approv" in fact.text)
                and not state & self.case.stems
                and not state & call.index.label_stems
            ):
                return Outcome(self.action, "unfinished", call, fact.text)
            owned = not self.case.stems.isdisjoint(stem_class("failing")) or any(
                one.kind == "failure" for one in self.case.sentences
            )
            if (
                fact.path[:1] in (("failed",), ("failures",))
                and fact.value
                and fact.text not in ("[]", "0")
                and not owned
            ):
                return Outcome(self.action, "failed", call, f"{fact.path[0]}: {fact.text}")
        return Outcome(self.action, "done", call)

    def _is_requested(self, about: frozenset[str]) -> bool:
        """Whether the user's latest turn asks for such an action, or agrees to one that was put to them."""
        turns = self.context.turns
        last = max((at for at, turn in enumerate(turns) if turn.kind == "user"), default=None)
        if last is None:
            return False
        said = words(turns[last].text)
        if any(
            (
                word.stem == self.action.verb
                or (
                    word.stem in self.verbs - stem_class("record")
                    and not turns[last].text.rstrip().endswith("?")
                )
            )
            and word.lower in (word.stem, word.stem + "e")
            for word in said
        ):
            return True
        offer = turns[last - 1] if last and turns[last - 1].kind == "assistant" else None
        if offer is None or any(frame(name).search(offer.text) for name in ("own-action", *REPORTS)):
            return False
        agrees = any(word.lower in word_class("assent") for word in said[:6])
        return agrees and (len(said) < 12 or not offer.index.postings.keys().isdisjoint(about | {"confirm"}))

    def _is_recap(self, call: Source) -> bool:
        """Whether it tells again of a call that an earlier turn made, and not of a new one."""
        has_all = all(self._has(call, term) for term in self.ids)
        asked = self.context.users[-1].index.postings if self.context.users else {}
        if any(name in asked and not self._has(call, name) for name in self.names):
            return False
        if not self._is_requested(self.verbs | key_stems(call.tool or call.id)):
            return True
        says_already = any(
            word.lower in ("already", "earlier", "previously") for word in self.action.claim.words
        )
        return has_all and (says_already or any(term in call.index.label.lower() for term in self.ids[:1]))

    def _is_reported(self) -> bool:
        claim, context, verb = self.action.claim, self.context, self.action.verb
        documents = [source for source in context.current if source.kind == "snippet"]
        if (
            documents
            and not context.calls
            and (
                not self.action.own
                or any(
                    verb == stem(match["verb"])
                    for one in documents
                    for match in frame("own-action").finditer(one.text)
                )
            )
        ):
            return True  # It retells a document, and the support model judges whether it does so rightly.
        written = next((word.lower for word in claim.words if word.stem == verb), "")
        for source, passage in self.case.derive(passages)[claim][:4]:
            states = [fact for fact in passage.facts if fact.is_field and len(fact.stems) == 1]
            told = (
                written
                and source.kind != "snippet"
                and (not source.writes or all(self._has(source, term) for term in self.ids))
                and any(written in fact.text.lower() for fact in passage.facts)
            )
            is_earlier = source.writes and source.position < context.asked_at and not self._is_recap(source)
            if (
                source.kind != "system"
                and not is_earlier
                and (
                    told
                    or (
                        not self.action.own
                        and any(fact.stems & self.verbs - stem_class("record") for fact in states)
                    )
                )
            ):
                return True
        if self.action.own or not context.users:
            return False
        stated = (
            fact.text for turn in context.users[-2:] for fact in turn.facts if not fact.text.endswith("?")
        )
        heard = {word.stem for text in stated for word in words(text) if word.lower != verb}
        return 2 * len(self.stems & heard) > len(self.stems) and not self._is_requested(self.verbs)
