"""The flags that name judges, for `judges` and `panel`. Each may repeat."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Annotated, Any, TypeVar

from groundcritic.cli.prices import read_price
from groundcritic.cli.studies import option
from groundcritic.types.errors import InputError

T = TypeVar("T")


def one_each(values: Sequence[T] | None, flag: str, count: int, owner: str) -> Sequence[T | None]:
    """A flag's value for each of `count` owners: it is given once for all, or once for each in order."""
    given: list[T | None] = [*values] if values else [None]
    if values and not (count and len(given) in (1, count)):
        raise InputError(f"{len(given)} of {flag} for {count} of {owner}; give one for all, or one for each")
    return given * count if len(given) == 1 else given


@dataclass(frozen=True, slots=True)
class JudgeFlags:
    function: Annotated[list[str] | None, option("A function to test. May repeat.", "FILE.py:NAME")] = None
    model: Annotated[list[str] | None, option("A model to test. May repeat.", "NAME")] = None
    base_url: Annotated[list[str] | None, option("Its OpenAI-compatible server.", "URL")] = None
    api_key_env: Annotated[list[str] | None, option("The variable that holds its key.", "NAME")] = None
    price: Annotated[list[str] | None, option("Its dollars per million tokens.", "IN,OUT")] = None
    budget_usd: Annotated[float | None, option("Spend at most this, in all.", "DOLLARS")] = None

    def models(self, makers: list[str] | None = None) -> list[dict[str, Any]]:
        """As a design's `judges` has them."""
        names = self.model or []
        if names and not self.base_url:
            raise InputError("give both --model and --base-url; there is no default endpoint")
        rates = [asdict(price) for text in self.price or () if (price := read_price(text))]
        flags: dict[str, tuple[str, Any]] = {
            "base_url": ("--base-url", self.base_url),
            "maker": ("--maker", makers),
            "key_env": ("--api-key-env", self.api_key_env),
            "price": ("--price", rates),
        }
        own = {
            key: one_each(given, flag, len(names), "--model") for key, (flag, given) in flags.items() if given
        }
        return [{"id": m, "model": m, **{key: own[key][n] for key in own}} for n, m in enumerate(names)]
