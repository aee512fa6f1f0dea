"""All that stays the same from one run of the loop to the next."""

from dataclasses import dataclass, field
from random import Random

from groundcritic.api import Critic
from groundcritic.llm import ChatModel
from groundcritic.llm.client import Client
from groundcritic.loop.model_critic import ModelCritic
from groundcritic.loop.recorder import Redact
from groundcritic.store import Store
from groundcritic.types.errors import InputError


@dataclass(frozen=True, slots=True)
class Plan:
    critic: Critic = field(default_factory=Critic)
    model: ChatModel | None = None
    large_model: ChatModel | None = None
    drafter: ChatModel | None = None
    """Writes first drafts in place of `model`."""
    model_critic: ModelCritic | None = None
    escalate: bool = True
    patch: bool = True
    max_attempts: int = 4
    max_tokens: int = 1024
    pattern: str | None = None
    client: Client = field(default_factory=Client)
    store: Store | None = None
    redact: Redact | None = None
    chance: Random = field(default_factory=Random)

    def __post_init__(self) -> None:
        if self.max_attempts < 1:
            raise InputError("max_attempts counts the first draft, so it must be at least 1")
        if self.max_tokens < 1:
            raise InputError("max_tokens must be at least 1")
        if self.pattern is not None and not self.pattern.isprintable():
            raise InputError("pattern must be a name of printable characters")
        critic = self.model_critic.model if self.model_critic else None
        for model in filter(None, [*self.repairers.values(), self.drafter, critic]):
            self.client.budget.require_price(model)

    @property
    def repairers(self) -> dict[str, ChatModel]:
        """The models by chain, cheapest first. The large one is left out unless `escalate` is on."""
        models = {"repair": self.model, "large": self.large_model if self.escalate else None}
        return {chain: model for chain, model in models.items() if model}
