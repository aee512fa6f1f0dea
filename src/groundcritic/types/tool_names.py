"""A tool's name in a limit or a gate must be a real tool's, or its check would never run."""

from collections.abc import Collection
from difflib import get_close_matches

from groundcritic.types.errors import InputError
from groundcritic.types.model import suggest


def _is_near_miss(name: str, tools: Collection[str]) -> bool:
    name, others = name.lower(), [tool.lower() for tool in tools]
    return bool(get_close_matches(name, others, cutoff=0.8)) or any(
        name in one or one in name for one in others
    )


def refuse_unknown_tools(
    place: str, names: Collection[str], tools: Collection[str], *, all_known: bool, advice: str = ""
) -> None:
    """Raise for any of `names` that is not among `tools`.

    Without `all_known` more tools may come later, so only a name that looks like a typo is refused.
    """
    for name in sorted(set(names) - set(tools)):
        if all_known or _is_near_miss(name, set(tools) - set(names)):
            hint = suggest(name, tools) if tools else "the agent has no tools"
            raise InputError(f"{place}: there is no tool {name!r}; {hint}{advice}")
