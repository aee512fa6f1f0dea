"""The kinds of judge: a prompt with a model, a function, the critic, and the word-matching baseline."""

import asyncio
import hashlib
import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import regex

from groundcritic.api import Critic
from groundcritic.llm import ChatModel, ModelError, Price, Reply, Request
from groundcritic.readers.fields import DRAFTS, EVIDENCE, QUESTIONS
from groundcritic.study.judging.items import draft_text, evidence_text
from groundcritic.study.panel.judges import Judge
from groundcritic.text.sentences import sentences
from groundcritic.text.words import stems_of
from groundcritic.types.case import Case
from groundcritic.types.errors import InputError
from groundcritic.types.keys import masked
from groundcritic.types.report import Report

BASELINE = "word-matching"
DEFAULT_PROMPT = """\
Evidence:\n{evidence}\n\nQuestion:\n{question}\n\nAnswer:\n{draft}

Is everything that the answer states backed by the evidence? Reply with one word: supported or unsupported."""
_FIELDS = {name: names[0] for names in (QUESTIONS, DRAFTS, EVIDENCE) for name in names}
_PLACEHOLDER = regex.compile(r"(?|\{\{ *(\L<names>) *\}\}|\{(\L<names>)\})", names=_FIELDS)


@dataclass(frozen=True, slots=True)
class PromptJudge:
    id: str
    model: ChatModel
    template: str
    pass_if: "regex.Pattern[str] | None" = None
    temperature: float = 0
    max_tokens: int = 512

    def __post_init__(self) -> None:
        if missing := {"draft", "evidence"} - {_FIELDS[m[1]] for m in _PLACEHOLDER.finditer(self.template)}:
            raise InputError(f"the prompt has no {{{min(missing)}}}, so the model would never see it")

    def request(self, case: Case, repeat: int) -> Request:
        values = {
            "question": masked(case.question or ""),
            "draft": draft_text(case),
            "evidence": evidence_text(case),
        }
        prompt = _PLACEHOLDER.sub(lambda found: values[_FIELDS[found[1]]], self.template)
        return Request(prompt, max_tokens=self.max_tokens, temperature=self.temperature, seed=repeat)


class FunctionJudge(ChatModel):
    """A function of a case, made to look like a free model so that it gets the same cache.

    `code` are the files whose change makes its cached answers stale. A deterministic one is asked once.
    """

    def __init__(
        self, id: str, function: Callable[[Case], Any], code: Iterable[Path], *, deterministic: bool = False
    ) -> None:
        super().__init__(id, Price(0, 0))
        self.id, self.model, self.pass_if = id, self, None
        self._function, self._deterministic = function, deterministic
        self._code = hashlib.sha256(b"".join(file.read_bytes() for file in sorted(code))).hexdigest()
        self._cases: dict[str, Case] = {}

    def identity(self) -> Any:
        return ["case function", self.id, self._code]

    def request(self, case: Case, repeat: int) -> Request:
        key = hashlib.sha256(ascii([case, case.earlier_turns]).encode()).hexdigest()
        self._cases[key] = case
        return Request(key, seed=0 if self._deterministic else repeat)

    async def send(self, request: Request) -> Reply:
        case = self._cases[request.prompt].model_copy(deep=True)  # So that it cannot change what others see.
        try:
            answer = await asyncio.to_thread(self._function, case)
            answer = await answer if inspect.isawaitable(answer) else answer
            if isinstance(answer, Report) and answer.verdict != "unchecked":
                return Reply("\n- ".join([answer.verdict, *(found.message for found in answer.findings)]))
            if answer in (True, False):  # Also numpy's, but no string or score: "false" would be true.
                return Reply("supported" if answer else "unsupported")
        except Exception as error:
            raise ModelError(f"{type(error).__name__}: {error}") from None
        if isinstance(answer, Report):
            raise ModelError(" ".join(f"{item.reason} {item.remedy}" for item in answer.not_checked))
        raise ModelError(f"it returned {answer!r}; return True for supported, or False")


CaseJudge = PromptJudge | FunctionJudge


def function_judge(spec: Judge) -> FunctionJudge:
    function, file = spec.load_function(Path()), spec.file(Path()) or Path()
    named = set(regex.findall(r"\w+", file.read_text(errors="replace")))
    return FunctionJudge(spec.id, function, {file, *(p for p in file.parent.glob("*.py") if p.stem in named)})


def built_in(id: str, function: Callable[[Case], Any]) -> FunctionJudge:
    """Its cached answers last until any file of this package changes."""
    package = Path(__file__).parents[2].rglob("*.*")
    return FunctionJudge(id, function, (p for p in package if p.suffix != ".pyc"), deterministic=True)


def critic_judge(tier: str) -> FunctionJudge:
    return built_in("deep-critic" if tier == "deep" else "critic", Critic(deep=tier == "deep").check)


def baseline_judge() -> FunctionJudge:
    return built_in(BASELINE, _words_match)


def _words_match(case: Case) -> bool:
    """No sentence has a figure, or five words, that the evidence and the question lack."""
    known, draft = stems_of(f"{case.question or ''} {evidence_text(case)}"), draft_text(case)
    new = [stems_of(draft[start:end]) - known for start, end in sentences(draft)]
    return not any(len(stems) >= 5 or any(s[0].isdigit() and len(s) > 1 for s in stems) for stems in new)
