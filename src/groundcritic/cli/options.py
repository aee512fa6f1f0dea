"""The flags that set up the critic, for every command that has one."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated

from groundcritic.cli.flags import flag, read_price
from groundcritic.cli.output import print_error
from groundcritic.critic import Strictness
from groundcritic.settings import (
    OWN_FILE,
    JudgeSettings,
    Settings,
    find_settings,
    read_checklist,
    read_settings,
)
from groundcritic.types.errors import InputError

_critic = partial(flag, panel="Critic")
_opinion = partial(flag, panel="Second opinion")
_OF_THE_JUDGE = ("base_url", "api_key_env", "price", "judge_base_url", "judge_api_key_env", "judge_price")


@dataclass(frozen=True, slots=True)
class CriticFlags:
    checklist: Annotated[
        Path | None, _critic("FILE", "A checklist for every case; a case's own keys win.")
    ] = None
    select: Annotated[list[str] | None, _critic("RULES", "Run only these rules, comma-separated.")] = None
    ignore: Annotated[list[str] | None, _critic("RULES", "Leave out these rules, comma-separated.")] = None
    deep: Annotated[
        bool | None, _critic("--deep/--fast", "Add an entailment model (extra 'deep'), or do not.")
    ] = None
    deep_model: Annotated[
        str | None, _critic("MODEL", "The entailment model's name or folder. Implies --deep.")
    ] = None
    strictness: Annotated[
        Strictness | None, _critic("LEVEL", "lenient, balanced (the default) or strict.")
    ] = None
    threshold: Annotated[
        float | None, _critic("RISK", "Fail a claim at this risk, in place of --strictness.")
    ] = None
    system_as_evidence: Annotated[
        bool | None, _critic("", "Count a system prompt as evidence (the default), or do not.")
    ] = None
    config: Annotated[
        Path | None, _critic("FILE", "Settings. Default: the nearest groundcritic.toml or pyproject.toml.")
    ] = None
    judge_model: Annotated[str | None, _opinion("NAME", "A model to ask about doubtful claims.")] = None
    base_url: Annotated[str | None, _opinion("URL", "Its OpenAI-compatible server.")] = None
    api_key_env: Annotated[str | None, _opinion("NAME", "The variable that holds its key.")] = None
    price: Annotated[str | None, _opinion("IN,OUT", "Dollars per million tokens.")] = None
    judge_base_url: Annotated[str | None, _opinion("URL", "Its server, if --base-url is another's.")] = None
    judge_api_key_env: Annotated[str | None, _opinion("NAME", "The same for its key.")] = None
    judge_price: Annotated[str | None, _opinion("IN,OUT", "The same for its price.")] = None
    budget_usd: Annotated[float | None, _opinion("USD", "Spend at most this much.")] = None
    budget_tokens: Annotated[int | None, _opinion("N", "Use at most so many tokens.")] = None

    def _judge(self, base: JudgeSettings | None) -> JudgeSettings | None:
        """--judge-model replaces the settings' model, server, key and price. Their budget and store stay."""
        budget = {"budget_usd": self.budget_usd, "budget_tokens": self.budget_tokens}
        caps = {key: cap for key, cap in budget.items() if cap is not None}
        if self.judge_model is None:
            for name in _OF_THE_JUDGE:
                if getattr(self, name):
                    raise InputError(f"--{name.replace('_', '-')} needs --judge-model")
            return base and base.model_copy(update=caps)
        if (url := self.judge_base_url or self.base_url) is None:
            raise InputError(f"give --base-url for {self.judge_model}; there is no default endpoint")
        price = read_price(self.judge_price or self.price)
        # The key of --base-url must not be sent to another server.
        key = self.judge_api_key_env or (None if self.judge_base_url else self.api_key_env)
        server = {"model": self.judge_model, "base_url": url, "api_key_env": key}
        rates = price and (price.input, price.output)
        return JudgeSettings.parse({**dict(base or {}), **server, "price": rates, **caps})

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
        base, system = read_settings(path) if path else Settings(), self.system_as_evidence
        return Settings(
            checklist=read_checklist(self.checklist) if self.checklist else base.checklist,
            select=self.select or base.select,
            ignore=[*(base.ignore or ()), *(self.ignore or ())] or None,
            deep=self._scorer(base),
            strictness=self.strictness or base.strictness,
            threshold=self._threshold(base, path),
            judge=self._judge(base.judge),
            system_as_evidence=base.system_as_evidence if system is None else system,
        )

    def settings_to_edit(self) -> tuple[Settings, Path]:
        """The settings, and the file that a change to them goes into. It need not exist yet."""
        is_new = self.config and not self.config.exists()
        settings = (replace(self, config=None) if is_new else self).settings()
        return settings, self.config or find_settings(Path.cwd()) or Path(OWN_FILE)
