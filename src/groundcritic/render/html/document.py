"""A template filled in, with its styles and script inside it."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

_SCRIPTS = ("marks.js", "case.js", "cases.js", "rates.js")


def _asset(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def render(template: str, *scripts: str, **values: Any) -> str:
    """`scripts` are the page's own, and run after the shared ones."""
    script = "\n".join(['"use strict";', *map(_asset, (*_SCRIPTS, *scripts))])
    values |= {
        "style": Markup(_asset("page.css")),
        "script": Markup(script),
        # The page's policy lets this script run and no other, should escaping ever fail.
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    page = _environment().get_template(template).render(**values)
    return page.encode(errors="backslashreplace").decode()  # A lone surrogate cannot be written as UTF-8.
