"""`groundcritic json`: the JSON value in a model's reply."""

from typing import Annotated, Any, Literal

import typer

from groundcritic.cli.flags import argument, flag
from groundcritic.cli.output import FAILED, PASSED, print_json
from groundcritic.readers.text import read_text
from groundcritic.text.json_recovery import recover_json


def json(
    file: Annotated[str, argument("FILE", "The reply; - is standard input.")],
    _format: Annotated[Literal["json"], flag("--format", "The output is always JSON.")] = "json",
) -> None:
    """Recover JSON from a model's reply.

    Prints {"value", "repairs", "truncated"}, or {"error"}. Exits with 1 if the reply is cut off or its value
    would have to be guessed.
    """
    found = recover_json(read_text(file))
    result: dict[str, Any] = {"value": found.value, "repairs": found.repairs, "truncated": found.truncated}
    if found.error:
        result = {"error": found.error, **({"truncated": True} if found.truncated else {})}
    print_json(result)
    raise typer.Exit(FAILED if found.error or found.truncated else PASSED)
