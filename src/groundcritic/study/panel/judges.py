"""A judge as a design names it, and the model or function that it stands for."""

import importlib.util
import os
import posixpath
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from groundcritic.llm import ChatModel, OpenAIChat, Price
from groundcritic.study.formats import design_path
from groundcritic.types.errors import InputError
from groundcritic.types.model import Model, suggest
from groundcritic.types.values import JsonObject


@dataclass(frozen=True, slots=True)
class Question:
    """What a function judge is asked, one at a time."""

    kind: Literal["screen", "open", "claim", "comparison"]
    ask: str
    """The claim or the question."""
    texts: tuple[str, ...] = ()
    """Empty in a screen; A and B in a comparison."""
    options: tuple[str, ...] = ()
    """The answers allowed, in the order shown; empty where any answer is."""
    enumerate: str | None = None
    """What to list under `enumeration`, for a claim of absence."""

    @property
    def text(self) -> str:
        return "\n\n".join(self.texts)


JudgeFunction = Callable[[Question], Any]
JudgeLike = ChatModel | JudgeFunction


class Rates(Model):
    """US dollars per million tokens."""

    input: float = Field(ge=0, allow_inf_nan=False)
    output: float = Field(ge=0, allow_inf_nan=False)


class Judge(Model):
    """Give `model` with `base_url`, `function` or `critic`; with none, the judge is passed in Python."""

    id: str
    maker: str | None = None
    model: str | None = None
    function: str | None = Field(None, pattern=r"^.+\.py:\w+$", description="FILE.py:NAME. It is run.")
    critic: Literal["fast", "deep"] | None = None
    quotes: bool = Field(
        True, description="False for a judge that cannot quote; a false quotation still fails."
    )
    screened: bool = Field(True, description="False for a judge that can only rule on claims.")
    base_url: str | None = None
    key_env: str | None = Field(None, description="The environment variable that holds the API key.")
    price: Rates | None = Field(None, description="Zero for a local model; else looked up if left out.")
    max_tokens: PositiveInt | None = Field(
        None, description="For each reply; by default it follows the call."
    )
    temperature: float = Field(0, ge=0, allow_inf_nan=False)
    timeout: float = Field(120, gt=0, allow_inf_nan=False)
    settings: JsonObject = Field(default_factory=dict, description="Further fields of each request.")

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(kind is not None for kind in (self.model, self.function, self.critic)) > 1:
            raise ValueError("give one of `model`, `function` and `critic`")
        if (self.model is None) != (self.base_url is None):
            raise ValueError("`model` and `base_url` go together; there is no default endpoint")
        return self

    @property
    def made_by(self) -> str | None:
        return self.maker or ("groundcritic" if self.critic else None)

    @property
    def only_claims(self) -> bool:
        """Whether it skips screens, open questions and comparisons."""
        return self.critic is not None or not self.screened

    @property
    def identity(self) -> str | None:
        """Its model, function or critic in one spelling, to find copies. None if it is passed in Python."""
        if self.base_url:
            address = self.base_url.strip().lower().rstrip("/").removesuffix("/chat/completions")
            return f"{self.model} at {address.replace('//localhost', '//127.0.0.1')}"
        return posixpath.normpath(self.function.replace("\\", "/")) if self.function else self.critic

    def file(self, folder: Path) -> Path | None:
        return design_path(folder, self.function.rpartition(":")[0]) if self.function else None

    def chat_model(self, *, need_key: bool) -> ChatModel | None:
        """Calls nothing. Pricing a run needs no key."""
        if self.model is None or self.base_url is None:
            return None
        key = os.environ.get(self.key_env) if self.key_env else None
        if need_key and self.key_env and not key:
            raise InputError(f"judge {self.id!r}: the environment variable {self.key_env} is not set")
        price = Price(self.price.input, self.price.output) if self.price else None
        return OpenAIChat(
            self.model, self.base_url, api_key=key, price=price, timeout=self.timeout, settings=self.settings
        )

    def load_function(self, folder: Path) -> Callable[[Any], Any]:
        path, name = self.file(folder), (self.function or "").rpartition(":")[2]
        spec = path and importlib.util.spec_from_file_location(f"_groundcritic_judge_{path.stem}", path)
        if not path or not spec:
            raise InputError(
                f"judge {self.id!r} has no `model`, `function` or `critic`; give one, or pass it in `judges`"
            )
        module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)  # For its dataclasses.
        home = str(path.parent.resolve())
        sys.path.insert(0, home)  # As for a script: it may import its neighbours.
        try:
            # From the source that was hashed: cached bytecode can be stale.
            exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
        except Exception as error:
            raise InputError(f"{path}: cannot be loaded: {type(error).__name__}: {error}") from None
        finally:
            sys.path.remove(home)
        function: Callable[[Any], Any] | None = getattr(module, name, None)
        if not callable(function):
            raise InputError(f"{path}: has no function {name!r}")
        return function


def chat_models(
    judges: Sequence[Judge], given: Mapping[str, JudgeLike], *, need_keys: bool = False
) -> dict[str, ChatModel]:
    """The judges that are models, by id, whether the design names them or `given` does."""
    by_id = {judge.id: judge for judge in judges}
    for name, impl in given.items():
        if name not in by_id:
            raise InputError(f"the design has no judge {name!r}; {suggest(name, by_id)}")
        if by_id[name].identity:  # The report would credit the frozen judge with another's answers.
            raise InputError(f"the design already says what judge {name!r} is, so it cannot be passed in")
        if not isinstance(impl, ChatModel) and not callable(impl):
            raise InputError(f"judge {name!r} must be a groundcritic.llm model or a function of a Question")
    implementations = {
        judge.id: given.get(judge.id) or judge.chat_model(need_key=need_keys) for judge in judges
    }
    for (first, one), (second, other) in combinations(implementations.items(), 2):
        if (first in given or second in given) and _is_copy(one, other):  # Lint checks the others.
            raise InputError(f"judges {first!r} and {second!r} are the same, so one would vote twice")
    return {name: impl for name, impl in implementations.items() if isinstance(impl, ChatModel)}


def _is_copy(one: JudgeLike | None, other: JudgeLike | None) -> bool:
    """Models with one identity would also get each other's replies from the cache."""
    if isinstance(one, ChatModel) and isinstance(other, ChatModel) and one.identity() is not None:
        return bool(one.identity() == other.identity())
    return one == other
