"""The flags that set up the critic, for every command that has one."""

from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from groundcritic import critic
from groundcritic.cli.output import print_error
from groundcritic.settings import JudgeSettings, Settings, find_settings, read_checklist, read_settings
from groundcritic.types.errors import InputError


def _flag(name: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(name, help=text, metavar=metavar, rich_help_panel="Critic", show_default=False)


ChecklistFile = Annotated[
    Path | None, _flag("--checklist", "A checklist for every case; a case's own keys win.", "FILE")
]
Select = Annotated[list[str] | None, _flag("--select", "Run only these rules, comma-separated.", "RULES")]
Ignore = Annotated[list[str] | None, _flag("--ignore", "Leave out these rules, comma-separated.", "RULES")]
Deep = Annotated[bool | None, _flag("--deep/--fast", "Add an entailment model (extra 'deep'), or do not.")]
DeepModel = Annotated[
    str | None, _flag("--deep-model", "The entailment model's name or folder. Implies --deep.", "MODEL")
]
Strictness = Annotated[
    critic.Strictness | None, _flag("--strictness", "lenient, balanced (the default) or strict.", "LEVEL")
]
Threshold = Annotated[
    float | None, _flag("--threshold", "Fail a claim at this risk, in place of --strictness.", "RISK")
]
SystemAsEvidence = Annotated[
    bool | None,
    _flag(
        "--system-as-evidence/--no-system-as-evidence",
        "Count a system prompt as evidence (the default), or do not.",
    ),
]
Config = Annotated[
    Path | None,
    _flag("--config", "Settings. Default: the nearest groundcritic.toml or pyproject.toml.", "FILE"),
]


def _judge_flag(name: str, text: str, metavar: str) -> Any:
    return typer.Option(
        name, help=text, metavar=metavar, rich_help_panel="Second opinion", show_default=False
    )


JudgeModel = Annotated[
    str | None, _judge_flag("--judge-model", "A model to ask about doubtful claims.", "NAME")
]
BaseUrl = Annotated[str | None, _judge_flag("--base-url", "Its OpenAI-compatible server.", "URL")]
KeyVariable = Annotated[str | None, _judge_flag("--api-key-env", "The variable that holds its key.", "NAME")]
JudgePrice = Annotated[str | None, _judge_flag("--price", "Dollars per million tokens.", "IN,OUT")]
OwnUrl = Annotated[
    str | None, _judge_flag("--judge-base-url", "Its server, if --base-url is another's.", "URL")
]
OwnKey = Annotated[str | None, _judge_flag("--judge-api-key-env", "The same for its key.", "NAME")]
OwnPrice = Annotated[str | None, _judge_flag("--judge-price", "The same for its price.", "IN,OUT")]
BudgetUsd = Annotated[float | None, _judge_flag("--budget-usd", "Spend at most this much.", "USD")]
BudgetTokens = Annotated[int | None, _judge_flag("--budget-tokens", "Use at most so many tokens.", "N")]


@dataclass(frozen=True, slots=True)
class CriticFlags:
    checklist: ChecklistFile = None
    select: Select = None
    ignore: Ignore = None
    deep: Deep = None
    deep_model: DeepModel = None
    strictness: Strictness = None
    threshold: Threshold = None
    system_as_evidence: SystemAsEvidence = None
    config: Config = None
    judge_model: JudgeModel = None
    base_url: BaseUrl = None
    api_key_env: KeyVariable = None
    price: JudgePrice = None
    judge_base_url: OwnUrl = None
    judge_api_key_env: OwnKey = None
    judge_price: OwnPrice = None
    budget_usd: BudgetUsd = None
    budget_tokens: BudgetTokens = None

    def _judge(self, base: JudgeSettings | None) -> JudgeSettings | None:
        """A judge in the settings file keeps its own server, key and price, unless a flag names another."""
        budget = {"budget_usd": self.budget_usd, "budget_tokens": self.budget_tokens}
        if self.judge_model is None:
            return base and base.model_copy(
                update={key: cap for key, cap in budget.items() if cap is not None}
            )
        if (url := self.judge_base_url or self.base_url) is None:
            raise InputError(f"give --base-url for {self.judge_model}; there is no default endpoint")
        from groundcritic.cli.prices import read_price

        price = read_price(self.judge_price or self.price)
        # A key stays with its server.
        key = self.judge_api_key_env or (None if self.judge_base_url else self.api_key_env)
        server = {"model": self.judge_model, "base_url": url, "api_key_env": key}
        return JudgeSettings.parse({**server, **budget, "price": price and (price.input, price.output)})

    def _scorer(self, base: Settings) -> bool | str:
        if self.deep is False and self.deep_model:
            raise InputError("give --fast or --deep-model, not both")
        return self.deep_model or (base.deep if self.deep is None else self.deep and (base.deep or True))

    def _threshold(self, base: Settings, path: Path | None) -> float | None:
        if self.strictness and self.threshold is not None:
            raise InputError("give --strictness or --threshold, not both: each sets when a claim fails")
        if self.strictness or self.threshold is not None or base.threshold is None:
            return self.threshold
        if self._scorer(base) == base.deep:
            return base.threshold
        print_error(f"{path}: its threshold is for another scorer, and is not used", "note")
        return None

    def settings(self) -> Settings:
        """The settings file, with the flags over it."""
        path = self.config or find_settings(Path.cwd())
        base = read_settings(path) if path else Settings()
        return Settings(
            checklist=read_checklist(self.checklist) if self.checklist else base.checklist,
            select=self.select or base.select,
            ignore=[*(base.ignore or ()), *(self.ignore or ())] or None,
            deep=self._scorer(base),
            strictness=self.strictness or base.strictness,
            threshold=self._threshold(base, path),
            judge=self._judge(base.judge),
            system_as_evidence=base.system_as_evidence
            if self.system_as_evidence is None
            else self.system_as_evidence,
        )


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass of flags as one parameter. Typer sees each of its fields.

    A flag that the command has itself, under a field's name, serves both.
    """
    own = signature(command).parameters
    groups: dict[str, Any] = {name: p.annotation for name, p in own.items() if is_dataclass(p.annotation)}
    spread = [p for name, p in own.items() if name not in groups]
    spread += [
        p
        for group in groups.values()
        for p in signature(group).parameters.values()
        if p.name not in own or p.name in groups
    ]

    def run(**given: Any) -> None:
        made = {
            name: group(**{field.name: given[field.name] for field in fields(group)})
            for name, group in groups.items()
        }
        command(**{name: made[name] if name in made else given[name] for name in own})

    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in spread}
    run.__signature__ = Signature([p.replace(kind=p.KEYWORD_ONLY) for p in spread])  # type: ignore[attr-defined]
    return run
