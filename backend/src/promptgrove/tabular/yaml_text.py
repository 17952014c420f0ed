"""YAML that is safe to load from anyone, with errors that name the line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

import yaml

from promptgrove.core.errors import InputError
from promptgrove.tabular.table import MAX_NESTING, MAX_YAML_ALIAS_CHARACTERS, MAX_YAML_ALIAS_VALUES

if TYPE_CHECKING or not yaml.__with_libyaml__:
    from yaml import SafeLoader
else:
    from yaml import CSafeLoader as SafeLoader

TAG = "tag:yaml.org,2002:"


class _Loader(SafeLoader):
    """Types plain values much as JSON does.

    PyYAML follows YAML 1.1, where `no` is false, `010` is 8, `1:30` is 90 and `1e-3` is text.
    """

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {}  # type: ignore[misc]

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        return {
            self.construct_object(key): self.construct_object(value, deep=deep)
            for key, value in mapping_items(node)
        }


class _Spelled(float):
    """A number such as 1.50, whose `str` is its spelling, for a setting that takes it as text."""

    spelling = ""

    def __str__(self) -> str:
        return self.spelling


def _number(loader: _Loader, node: yaml.ScalarNode) -> float:
    is_whole = node.tag == TAG + "int"
    value = loader.construct_yaml_int(node) if is_whole else loader.construct_yaml_float(node)
    if str(value) == node.value or (is_whole and abs(value) > 2**53):
        return value
    spelled = _Spelled(value)
    spelled.spelling = node.value
    return spelled


_Loader.add_constructor(TAG + "int", _number)
_Loader.add_constructor(TAG + "float", _number)
for _name, _pattern, _first in (
    ("null", r"~|null|Null|NULL|", ["~", "n", "N", ""]),
    ("bool", r"true|True|TRUE|false|False|FALSE", "tTfF"),
    ("int", r"[-+]?(0|[1-9][0-9]*)", "-+0123456789"),
    ("float", r"[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?", "-+.0123456789"),
    ("merge", r"<<", "<"),
):
    _Loader.add_implicit_resolver(TAG + _name, re.compile(rf"(?:{_pattern})\Z"), list(_first))


def load_yaml(text: str) -> Any:
    """One document as plain Python values; None if it is empty."""
    node = compose_yaml(text)
    if node is None:
        return None
    with _explained(text):
        try:
            return _Loader("").construct_document(node)
        except (ValueError, KeyError, AttributeError, TypeError, IndexError) as error:
            raise InputError(f"A YAML value does not fit its type: {error}.") from None


def compose_yaml(text: str) -> yaml.Node | None:
    """One document as nodes, which keep each value's spelling and line."""
    with _explained(text):
        # Composing recurses in C, where deep nesting ends the process, so measure first.
        _check_limits(yaml.parse(text, _Loader))
        node: yaml.Node | None = yaml.compose(text, _Loader)
        return node


def mapping_items(node: yaml.Node) -> list[tuple[yaml.Node, yaml.Node]]:
    """A mapping's keys and values, with `<<` merged in. A key may be written only once."""
    if not isinstance(node, yaml.MappingNode):
        raise InputError(f"Line {line_of(node)}: expected keys with values.")
    merged: dict[str, tuple[yaml.Node, yaml.Node]] = {}
    own: dict[str, tuple[yaml.Node, yaml.Node]] = {}
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise InputError(
                f"Line {line_of(key)}: a key must be text. Put quotes around a value that starts "
                'with a brace, as in "{{column}}".'
            )
        if key.tag == TAG + "merge":
            for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
                for item in mapping_items(source):
                    merged.setdefault(item[0].value, item)
        elif key.value in own:
            raise InputError(
                f'Line {line_of(key)}: the key "{key.value}" is already on line '
                f"{line_of(own[key.value][0])}. Remove or rename one."
            )
        else:
            own[key.value] = key, value
    return list((merged | own).values())


def line_of(item: yaml.Node | yaml.Event) -> int:
    return item.start_mark.line + 1 if item.start_mark else 1


@dataclass(slots=True)
class _Size:
    """How big a value is with its aliases written out."""

    anchor: str | None = None
    values: int = 1
    characters: int = 0
    depth: int = 0

    def add(self, child: "_Size") -> None:
        self.values += child.values
        self.characters += child.characters
        self.depth = max(self.depth, child.depth + 1)


def _check_limits(events: Iterator[yaml.Event]) -> None:
    anchors: dict[str | None, _Size] = {}
    repeated = _Size()
    parents = [_Size()]
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            size = _Size(event.anchor, characters=len(event.value))
        elif isinstance(event, yaml.CollectionStartEvent):
            _check_depth(len(parents), event)
            parents.append(_Size(event.anchor))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            size = parents.pop()
        elif isinstance(event, yaml.AliasEvent):
            size = _follow(event, anchors, repeated)
            _check_depth(len(parents) - 1 + size.depth, event)
        else:
            continue
        anchors[size.anchor] = size
        parents[-1].add(size)


def _follow(alias: yaml.AliasEvent, anchors: dict[str | None, _Size], repeated: _Size) -> _Size:
    if alias.anchor not in anchors:
        raise InputError(
            f"Line {line_of(alias)}: the alias *{alias.anchor} names nothing that ends above it. "
            "Put quotes around text that starts with *."
        )
    repeated.add(anchors[alias.anchor])
    if repeated.values > MAX_YAML_ALIAS_VALUES or repeated.characters > MAX_YAML_ALIAS_CHARACTERS:
        raise InputError(
            f"Line {line_of(alias)}: aliases repeat more than the limit of "
            f"{MAX_YAML_ALIAS_VALUES:,} values or {MAX_YAML_ALIAS_CHARACTERS:,} characters."
        )
    return anchors[alias.anchor]


def _check_depth(depth: int, event: yaml.Event) -> None:
    if depth > MAX_NESTING:
        raise InputError(f"Line {line_of(event)} nests deeper than the limit of {MAX_NESTING}.")


def _advice(text: str, line: int) -> str:
    """Text that was copied from a chat or a web page has faults that are hard to see."""
    nearby = text.split("\n", line)[max(line - 2, 0) : line]
    if any(own.startswith("```") for own in nearby):
        return "Remove the lines with ```, which belong to a chat's code block."
    if any(":\xa0" in own or own.lstrip(" ").startswith("\xa0") for own in nearby):
        return "It or the line above has a no-break space. Type an ordinary space in its place."
    return 'Indent with spaces, and put quotes around text that holds ": " or starts with a symbol.'


@contextmanager
def _explained(text: str) -> Iterator[None]:
    try:
        yield
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        context = ""
        if error.context and error.context_mark:
            context = f" ({error.context} from line {error.context_mark.line + 1})"
        problem = f"{error.problem}{context}. {_advice(text, line)}"
        raise InputError(f"Line {line} is not valid YAML: {problem}") from None
    except (yaml.YAMLError, UnicodeError):
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, found.start() if found else 0) + 1
        raise InputError(f"Line {line} holds a control character, which YAML forbids.") from None
