import pytest

from promptgrove.core.errors import InputError
from promptgrove.tabular.reading import read_table

FIRST, SECOND = '{"q": "007", "a": 1.50}', '{"a": true, "more": {"n": [1.0, null, "é"]}, "q": null}'
YAML = "- q: 007\n  a: 1.50\n- a: true\n  more: {n: [1.0, ~, é]}\n  q:\n"


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("a.jsonl", f"{FIRST}\r\n\r\n{SECOND}\r\n", "jsonl"),
        ("a.json", f"{FIRST}\n{SECOND}", "jsonl"),
        ("a.txt", f"{FIRST}\n{SECOND}", "jsonl"),
        ("a.json", f"\ufeff[{FIRST},\n{SECOND}]", "json"),
        ("a.jsonl", f"[{FIRST}, {SECOND}]", "json"),
        ("A.JSON", f'{{"name": "x", "test_cases": [{FIRST}, {SECOND}]}}', "json"),
        ("a.yaml", YAML, "yaml"),
        ("a.yml", f"name: x\ntest_cases:\n{YAML}", "yaml"),
    ],
)
def test_every_shape_gives_the_same_text(name, text, format):
    table = read_table(text.encode(), name)
    assert (table.format, table.columns) == (format, ["q", "a", "more"])
    assert table.rows == [["007", "1.50", ""], ["", "true", '{"n": [1.0, null, "é"]}']]


def test_yaml_keeps_spelling_and_follows_merges():
    text = b"- &first {a: no, b: 1:30, c: 2024-01-02, d: ['1', 010]}\n- {<<: *first, a: None}"
    rest = ["1:30", "2024-01-02", '["1", "010"]']
    assert read_table(text, "a.yaml").rows == [["no", *rest], ["None", *rest]]


def test_one_json_line_is_one_row():
    table = read_table(b'{"messages": [{"role": "user"}]}', "a.jsonl")
    assert table.rows == [['[{"role": "user"}]']]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", '{"a": 1}\n\n{"a": }\n', "Line 3 is not valid JSON"),
        ("a.jsonl", '{"a": 1\n{"a": 2}\n', "starts on line 1"),
        ("a.jsonl", '{"a": 1}\n[1]\n', "Line 2 is not an object"),
        ("a.jsonl", '{"a": 1}\n{"a": 1, "a": 2}', 'Line 2 has the key "a" twice'),
        ("a.jsonl", '{"a": "\\ud83d"}', "Line 1 holds half of a character"),
        ("a.json", '[{"a": 1}, {"a": "\\u0000"}]', "Row 2 holds a NUL"),
        ("a.json", '{"data": [{"a": 1}]}', 'list under "data"'),
        ("a.json", '{"a": {"0": "x"}, "b": {"0": "y"}}', "list of objects"),
        ("a.json", "[]", "no rows"),
        ("a.json", '[{"a": ' + "[" * 70 + "]" * 70 + "}]", "Row 1 nests deeper"),
        ("a.json", "[" * 100_000, "nests deeper"),
        ("a.yaml", "rows: []", "list of objects"),
        ("a.yaml", "- a: 1\n- text\n", "Line 2 is not an object"),
        ("a.yaml", "- a: 1\n  a: 2\n", 'Line 2: the key "a" is already on line 1'),
    ],
    ids=lambda value: value[:30],
)
def test_a_problem_names_its_place_and_cause(name, text, message):
    with pytest.raises(InputError, match=message):
        read_table(text.encode(), name)
