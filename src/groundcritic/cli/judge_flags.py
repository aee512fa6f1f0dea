"""The flags that name judges, for `judges` and `panel`. Each may repeat."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any, TypeVar

from groundcritic.cli.flags import flag, read_price
from groundcritic.types.errors import InputError

T = TypeVar("T")


def for_each(values: Sequence[T] | None, flag: str, count: int, owner: str) -> Sequence[T | None]:
    """A flag's value for each of `count` owners: it is given once for all, or once for each in order."""
    given: list[T | None] = [*values] if values else [None]
    if values and not (count and len(given) in (1, count)):
        raise InputError(f"{len(given)} of {flag} for {count} of {owner}; give one for all, or one for each")
    return given * count if len(given) == 1 else given


@dataclass(frozen=True, slots=True)
class JudgeFlags:
    function: Annotated[list[str] | None, flag("FILE.py:NAME", "A function to test. May repeat.")] = None
    model: Annotated[list[str] | None, flag("NAME", "A model to test. May repeat.")] = None
    base_url: Annotated[list[str] | None, flag("URL", "Its OpenAI-compatible server.")] = None
    api_key_env: Annotated[list[str] | None, flag("NAME", "The variable that holds its key.")] = None
    price: Annotated[list[str] | None, flag("IN,OUT", "Its dollars per million tokens.")] = None
    budget_usd: Annotated[float | None, flag("DOLLARS", "Spend at most this, in all.")] = None

    def models(self, makers: list[str] | None = None) -> list[dict[str, Any]]:
        """As a design's `judges` has them."""
        names = self.model or []
        if names and not self.base_url:
            raise InputError("give both --model and --base-url; there is no default endpoint")
        if not all(name.isidentifier() for name in self.api_key_env or ()):  # It is printed, and stored.
            raise InputError("--api-key-env takes the name of a variable, not the key")
        rates = [asdict(price) for text in self.price or () if (price := read_price(text))]
        flags: dict[str, tuple[str, Any]] = {
            "base_url": ("--base-url", self.base_url),
            "maker": ("--maker", makers),
            "key_env": ("--api-key-env", self.api_key_env),
            "price": ("--price", rates),
        }
        own = {
            key: for_each(given, flag, len(names), "--model") for key, (flag, given) in flags.items() if given
        }
        return [{"id": m, "model": m, **{key: own[key][n] for key in own}} for n, m in enumerate(names)]
