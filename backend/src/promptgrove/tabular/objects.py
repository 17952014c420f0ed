"""JSON, JSON Lines and YAML: rows as objects, whose keys are the columns."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import TypeAlias

from promptgrove.core.errors import InputError
from promptgrove.tabular.table import MAX_NESTING, Format, Table, check_cells, check_size

JSON_RULES = "JSON needs double quotes, and has no comments and no comma after the last item."
_LIST_KEY = "test_cases"
_NOT_SPACE = re.compile(r"\S")
_JSON_LITERAL = re.compile(r"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?")


class _Bare(str):
    """A number or a truth value as it was spelled. It takes no quotes inside JSON text."""


# An object is a tuple of pairs, so that a repeated key survives until its row is known.
_Value: TypeAlias = "str | bool | list[_Value] | tuple[tuple[str, _Value], ...] | None"
_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple, parse_int=_Bare, parse_float=_Bare, parse_constant=_Bare, strict=False
)


def read_json(text: str, named_as_lines: bool) -> Table:
    """Reads JSON and JSON Lines alike, since files of each are often named as the other."""
    values = _json_values(text)
    first = list(islice(values, 2))
    if len(first) == 1:
        document = first[0][1]
        if isinstance(document, tuple):
            document = dict(document).get(_LIST_KEY, document)
        if isinstance(document, list):
            return _build_table(enumerate(document, 1), "Row", "json")
        if isinstance(document, tuple) and not named_as_lines:
            _refuse_wrapper(document)
    return _build_table(chain(first, values), "Line", "jsonl")


def _json_values(text: str) -> Iterator[tuple[int, _Value]]:
    line, start, end = 1, 0, 0
    while found := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            origin = f", in the value that starts on line {line}" if error.lineno > line else ""
            raise InputError(
                f"Line {error.lineno} is not valid JSON at character {error.colno}{origin}: "
                f"{error.msg.removesuffix(' at')}. {JSON_RULES}"
            ) from None
        except RecursionError:
            raise InputError(f"Line {line} nests deeper than the limit of {MAX_NESTING}.") from None
        yield line, value


def _refuse_wrapper(document: tuple[tuple[str, _Value], ...]) -> None:
    """A lone object is one row, unless it looks like a whole table in some other shape."""
    for key, value in document:
        if isinstance(value, list) and any(isinstance(item, tuple | list) for item in value):
            raise InputError(
                f'The file is one object, with a list under "{key}". If that list holds the rows, '
                f'rename it "{_LIST_KEY}". If the object is one row, put it in [ ].'
            )
    if all(isinstance(value, tuple | list) for _, value in document):
        raise _not_a_list()


def _not_a_list() -> InputError:
    return InputError(
        f'The file must be a list of objects, one for each row, bare or under "{_LIST_KEY}".'
    )


def read_yaml(text: str) -> Table:
    import yaml

    from promptgrove.tabular.yaml_text import TAG, compose_yaml, line_of, mapping_items

    def spelled(node: yaml.Node) -> _Value:
        if isinstance(node, yaml.MappingNode):
            return tuple((key.value, spelled(value)) for key, value in mapping_items(node))
        if isinstance(node, yaml.SequenceNode):
            return [spelled(item) for item in node.value]
        if node.tag == TAG + "null":
            return None
        is_bare = node.tag != TAG + "str" and _JSON_LITERAL.fullmatch(node.value)
        return _Bare(node.value) if is_bare else str(node.value)

    root = compose_yaml(text)
    if isinstance(root, yaml.MappingNode):
        root = next((value for key, value in mapping_items(root) if key.value == _LIST_KEY), None)
    if not isinstance(root, yaml.SequenceNode):
        raise _not_a_list()
    return _build_table(((line_of(item), spelled(item)) for item in root.value), "Line", "yaml")


def _build_table(objects: Iterable[tuple[int, _Value]], unit: str, format: Format) -> Table:
    positions: dict[str, int] = {}
    rows: list[list[str]] = []
    for number, pairs in objects:
        if not isinstance(pairs, tuple):
            raise InputError(f'{unit} {number} is not an object, such as {{"input": "Hello"}}.')
        try:
            cells = {_column(key): _cell(value) for key, value in pairs}
        except _TooDeepError:
            raise InputError(
                f"{unit} {number} nests deeper than the limit of {MAX_NESTING}."
            ) from None
        if len(cells) < len(pairs):
            keys = sorted(_column(key) for key, _ in pairs)
            twice = next(key for key, after in pairwise(keys) if key == after)
            raise InputError(f'{unit} {number} has the key "{twice}" twice. Remove or rename one.')
        if not cells.keys() <= positions.keys():
            check_cells(list(cells), unit, number)
            for key in cells:
                positions.setdefault(key, len(positions))
        row = [cells.get(key, "") for key in positions]
        check_cells(row, unit, number)
        if any(map(str.strip, row)):
            rows.append(row)
        check_size(len(rows), len(positions))

    for row in rows:
        row += [""] * (len(positions) - len(row))
    return Table(list(positions), rows, format)


class _TooDeepError(Exception):
    pass


def _column(key: str) -> str:
    return key.strip() or "unnamed"


def _cell(value: _Value) -> str:
    if value is None:
        return ""
    return str(value) if isinstance(value, str) else _json_text(value, 1)


def _json_text(value: _Value, depth: int) -> str:
    """Like json.dumps, which cannot keep the spelling of 1.50."""
    if depth > MAX_NESTING:
        raise _TooDeepError
    if isinstance(value, list):
        return f"[{', '.join(_json_text(item, depth + 1) for item in value)}]"
    if isinstance(value, tuple):
        pairs = (f"{_json_text(key, depth)}: {_json_text(item, depth + 1)}" for key, item in value)
        return f"{{{', '.join(pairs)}}}"
    return str(value) if isinstance(value, _Bare) else json.dumps(value, ensure_ascii=False)
