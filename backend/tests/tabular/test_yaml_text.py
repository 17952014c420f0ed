import pytest

from promptgrove.core.errors import InputError
from promptgrove.tabular.yaml_text import load_yaml


def test_plain_values_are_typed_as_in_json():
    loaded = load_yaml("[no, 007, 1:30, 2024-01-02, '5', 5, -0.5, 1e-3, true, ~]")
    assert loaded == ["no", "007", "1:30", "2024-01-02", "5", 5, -0.5, 0.001, True, None]
    assert load_yaml("# nothing\n") is None


def test_a_merged_key_may_be_overridden():
    loaded = load_yaml("a: &model {name: x, seed: 1}\nb: {<<: *model, seed: 2}")
    assert loaded == {"a": {"name": "x", "seed": 1}, "b": {"name": "x", "seed": 2}}


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}, *a{i}]\n" for i in range(30)
)
ALIAS_CHAIN = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}]\n" for i in range(100))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb:\n  c: 1\n  c: 2", 'Line 4: the key "c" is already on line 3'),
        ("a: 1\nuser: {{ticket}}", "Line 2: a key must be text. Put quotes"),
        ("a: 1\nb: Answer: yes", "Line 2 is not valid YAML"),
        ("a: 1\nb: \x07", "Line 2 holds a control character"),
        ("```yaml\na: 1\n```", "Remove the lines with ```"),
        ("a:\n  b:\xa01\n  c: 2", "no-break space"),
        ("a: 1\n---\nb: 2", "Line 2 is not valid YAML"),
        ("a: !!python/name:builtins.len", "Line 1 is not valid YAML"),
        ("a: !!int five", "does not fit its type"),
        ("a: &a [*a]", r"alias \*a names nothing"),
        (ALIAS_BOMB, "aliases repeat more than the limit"),
        (ALIAS_CHAIN, "nests deeper"),
        ("[" * 100_000, "nests deeper|nesting depth"),
        ("- " * 100_000, "nests deeper"),
    ],
    ids=lambda value: value[:30],
)
def test_a_problem_names_its_line_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        load_yaml(text)
