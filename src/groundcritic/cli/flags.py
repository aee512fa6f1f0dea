"""How the commands declare their flags, and the flags that several have."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from groundcritic.types.errors import InputError

if TYPE_CHECKING:
    from groundcritic.llm import Price


def flag(usage: str, text: str, panel: str | None = None, **settings: Any) -> Any:
    """`usage` is as the help shows it, such as `--output -o FILE`. The name defaults to the parameter's."""
    names = [word for word in usage.split() if word.startswith("-")]
    metavar = next((word for word in usage.split() if word not in names), None)
    return typer.Option(*names, metavar=metavar, help=text, rich_help_panel=panel, **settings)


def argument(metavar: str, text: str, **settings: Any) -> Any:
    return typer.Argument(metavar=metavar, help=text, **settings)


def output_flag(text: str, panel: str | None = None) -> Any:
    """Its value is None for standard output, also when that is written as `-`."""
    return flag("--output -o FILE", text, panel, callback=lambda path: None if str(path) == "-" else path)


Output = Annotated[Path | None, output_flag("Write here, in the format of the extension.")]
StoreFile = Annotated[Path | None, flag("FILE", "Default: .groundcritic/store.sqlite.")]


def read_price(text: str | None) -> "Price | None":
    from groundcritic.llm import Price

    try:
        return None if text is None else Price(*map(float, text.split(",")))
    except (TypeError, ValueError):
        form = "dollars per million tokens as IN,OUT, such as 0.15,0.6"
        raise InputError(f"a price is {form}, not {text!r}") from None


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass of flags as one parameter. Typer sees each of its fields.

    A flag that the command has itself, under a field's name, serves both.
    """
    own = signature(command).parameters
    groups: dict[str, Any] = {name: p.annotation for name, p in own.items() if is_dataclass(p.annotation)}
    spread = [p for name, p in own.items() if name not in groups]
    for group in groups.values():
        spread += [p for name, p in signature(group).parameters.items() if name not in own or name in groups]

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
