"""YAML as JSON values. Only what JSON would read as a number, flag or null is one; the rest is text."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from ruamel.yaml import YAML, MappingNode, ScalarNode
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import Reader
from ruamel.yaml.resolver import VersionedResolver

from groundcritic.types import limits
from groundcritic.types.errors import InputError, LimitError

_TAG = "tag:yaml.org,2002:"
_PLAIN = {
    "null": re.compile(r"(?i)(?:~|null|)\Z"),
    "bool": re.compile(r"(?i)(?:true|false)\Z"),
    "int": re.compile(r"-?(?:0|[1-9][0-9]{0,299})\Z"),
    "float": re.compile(r"-?(?:(?:0|[1-9][0-9]{0,299})(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+][0-9]+)?\Z"),
    "merge": re.compile(r"<<\Z"),
}
_NUMBER_SIGN = re.compile(r" (#[A-Za-z-]{0,10}[0-9][\w-]{0,20})")
_DOCUMENT = re.compile(r"^(?:%.*\n){0,20}+---(?=\s|\Z)", re.MULTILINE)
_HINTS = {
    "mapping values": "; quote text that has ': ' in it",
    "undefined alias": "; quote text that starts with '*'",
}


class _Resolver(VersionedResolver):
    @property
    def versioned_resolver(self) -> Any:
        return {None: [(_TAG + name, pattern) for name, pattern in _PLAIN.items()]}


class _Reader(Reader):
    before = 0

    def reset_reader(self) -> None:
        super().reset_reader()
        self.line = self.before


class _MappingAtLine(dict[str, Any]):
    line = 0


class _Constructor(SafeConstructor):
    def construct_document(self, node: Any) -> Any:
        @cache
        def size(node: Any) -> int:
            pairs = isinstance(node, MappingNode)
            inner = [one for pair in node.value for one in pair] if pairs else node.value
            return 1 if isinstance(node, ScalarNode) else 1 + sum(map(size, inner))

        # Before anything is built, since a few aliases can stand for billions of values.
        expanded, written = size(node), size.cache_info().currsize
        if expanded - written > limits.MAX_YAML_ALIAS_NODES:
            raise LimitError(f"aliases expand to more than {limits.MAX_YAML_ALIAS_NODES:,} nodes")
        return super().construct_document(node)

    def text(self, node: Any) -> Any:
        """In `Order #4411 has shipped`, YAML takes all but the first word for a comment."""
        end = node.end_mark
        if not node.style and (number := _NUMBER_SIGN.match(end.buffer, end.pointer)):
            raise InputError(
                f"line {end.line + 1}: YAML would drop the text from {number[1]} on as a comment; "
                "quote the text, or put a space after the '#' of a comment"
            )
        return self.construct_scalar(node)

    def mapping(self, node: Any) -> _MappingAtLine:
        keys = set()
        for key, _ in node.value:
            place = f"line {key.start_mark.line + 1}"
            if not isinstance(key, ScalarNode):
                raise InputError(f"{place}: a key must be text; quote text that starts with '{{' or '['")
            if key.value in keys and node.merge is None:
                raise InputError(f"{place}: the key {key.value!r} appears twice; keep one")
            keys.add(key.value)
        self.flatten_mapping(node)
        value = _MappingAtLine(
            (key.value, self.construct_object(item, deep=True)) for key, item in node.value
        )
        value.line = node.start_mark.line + 1
        return value

    def unknown(self, node: Any) -> None:
        line = node.start_mark.line + 1
        raise InputError(f"line {line}: unknown tag {node.tag}; quote text that starts with '!'")


_AS_USUAL = ("null", "bool", "int", "float", "seq")
_Constructor.yaml_constructors = {
    **{_TAG + name: SafeConstructor.yaml_constructors[_TAG + name] for name in _AS_USUAL},
    **{_TAG + name: _Constructor.text for name in ("str", "timestamp", "merge")},
    _TAG + "map": _Constructor.mapping,
    None: _Constructor.unknown,
}


def split_documents(text: str) -> Iterator[tuple[int, str]]:
    """Each document with the number of lines before it. No scalar may hold `---` at the start of a line."""
    starts = [0, *(found.start() for found in _DOCUMENT.finditer(text)), len(text)]
    before = 0
    for start, end in pairwise(starts):
        yield before, text[start:end]
        before += text.count("\n", start, end)


def parse_yaml(text: str, before: int = 0) -> list[Any]:
    """Every document in `text`, which starts after `before` lines of its file."""
    # The loader written in C has no limit on depth, and a deep document would crash the process.
    yaml = YAML(typ="safe", pure=True)
    yaml.Resolver, yaml.Constructor, yaml.max_depth = _Resolver, _Constructor, limits.MAX_DEPTH + 1
    yaml.Reader = type("Reader", (_Reader,), {"before": before})
    yaml.composer.warn_double_anchors = False
    try:
        return [value for value in yaml.load_all(text) if value is not None]
    except (MaxDepthExceededError, RecursionError):
        raise LimitError(f"is nested more than {limits.MAX_DEPTH} levels deep") from None
    except MarkedYAMLError as error:
        place = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        hint = next((hint for sign, hint in _HINTS.items() if sign in str(error.problem)), "")
        raise InputError(f"{place}not valid YAML: {error.problem}{hint}") from None
    except InputError:
        raise
    except (YAMLError, AssertionError, ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"not valid YAML: {' '.join(str(error).split())}") from None
