"""How the commands set up the critic: `groundcritic.toml`, or `[tool.groundcritic]` in `pyproject.toml`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Field, StrictBool

from groundcritic.api import Critic
from groundcritic.critic import Strictness
from groundcritic.readers.documents import read_document
from groundcritic.readers.text import located, read_text
from groundcritic.store.database import DEFAULT_STORE
from groundcritic.types.checklist import Checklist, listed
from groundcritic.types.errors import InputError
from groundcritic.types.model import Model

if TYPE_CHECKING:
    from groundcritic.llm import Budget

__all__ = ["read_settings"]

OWN_FILE, PROJECT_FILE = "groundcritic.toml", "pyproject.toml"


def _split(value: Any) -> Any:
    names = listed(value)
    if not isinstance(names, list):
        return names
    return [part.strip() for name in names for part in str(name).split(",") if part.strip()]


RuleNames = Annotated[list[str], BeforeValidator(_split)]


class JudgeSettings(Model):
    """A model on an OpenAI-compatible server, for a second opinion."""

    model: str
    base_url: str
    api_key_env: str | None = None
    """The name of the variable that holds the key. The key itself is never in a setting."""
    price: tuple[float, float] | None = None
    budget_usd: float | None = None
    budget_tokens: int | None = None
    store: str | None = str(DEFAULT_STORE)
    """Where replies are cached; empty for nowhere."""

    def budget(self) -> "Budget":
        from groundcritic.llm import Budget  # Late, for a quick start without a judge.

        return Budget(usd=self.budget_usd, tokens=self.budget_tokens)

    def arguments(self, budget: "Budget | None") -> dict[str, Any]:
        from groundcritic.llm import OpenAIChat, Price

        key = os.environ.get(self.api_key_env or "")
        if self.api_key_env and not key:
            raise InputError("the variable named for the judge's key is not set; give its name, not the key")
        model = OpenAIChat(self.model, self.base_url, api_key=key, price=self.price and Price(*self.price))
        return {"judge": model, "budget": budget or self.budget(), "store": self.store or None}


class Settings(Model):
    checklist: Checklist | None = None
    select: RuleNames | None = None
    ignore: RuleNames | None = None
    deep: StrictBool | str = False
    """True for the default entailment model, or a model's name or folder."""
    strictness: Strictness = "balanced"
    threshold: float | None = Field(default=None, ge=0, le=1)
    system_as_evidence: bool = True
    judge: JudgeSettings | None = None

    def critic(self, budget: "Budget | None" = None) -> Critic:
        """`budget` takes the place of the judge's own, where a command has other calls to pay for."""
        return Critic(
            self.checklist,
            deep=self.deep,
            strictness=self.strictness,
            threshold=self.threshold,
            select=self.select,
            ignore=self.ignore,
            **(self.judge.arguments(budget) if self.judge else {}),
        )


def read_checklist(path: Path) -> Checklist:
    data = read_document(path)
    if isinstance(data, dict) and data.keys() == {"checklist"}:
        data = data["checklist"]
    with located(str(path)):
        return Checklist.parse(data)


def _table(path: Path) -> Any:
    """What the file says about groundcritic; None for a `pyproject.toml` that says nothing."""
    # Another project's broken file, somewhere above, is no reason to refuse.
    if path.name == PROJECT_FILE and "groundcritic" not in read_text(path):
        return None
    data = read_document(path)
    tools = data.get("tool") if isinstance(data, dict) else None
    if isinstance(tools, dict) and "groundcritic" in tools:
        return tools["groundcritic"]
    return None if path.name == PROJECT_FILE else data


def find_settings(start: Path) -> Path | None:
    """The nearest file with settings, in `start` or above it."""
    for folder in (start, *start.parents):
        for path in (folder / OWN_FILE, folder / PROJECT_FILE):
            if os.path.isfile(path) and _table(path) is not None:  # noqa: PTH113 (Path's raises if unreadable)
                return path
    return None


def read_settings(path: Path) -> Settings:
    """Paths in the file are relative to it."""
    table = _table(path)
    with located(str(path)):
        if not isinstance(table, dict):
            raise InputError("has no table of settings for groundcritic")
        fields = {key.replace("-", "_"): value for key, value in table.items()}
        if isinstance(fields.get("checklist"), str):
            fields["checklist"] = read_checklist(path.parent / fields["checklist"])
        if isinstance(deep := fields.get("deep"), str) and deep and (path.parent / deep).is_dir():
            fields["deep"] = str((path.parent / deep).resolve())
        if isinstance(judge := fields.get("judge"), dict):
            fields["judge"] = {key.replace("-", "_"): value for key, value in judge.items()}
            if isinstance(store := judge.get("store"), str) and store:
                fields["judge"]["store"] = str(path.parent / store)
        return Settings.parse(fields)
