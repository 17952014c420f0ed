import json
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from promptgrove.cli.main import app
from promptgrove.optimizer.cases.cases import Brief, read_cases
from support.product import ok, refusal
from support.provider import last_message

ROWS = [
    ["q", "expected", "split"],
    *([f"search-{n}", "yes" if n % 2 else "no", "train"] for n in range(20)),
    *([f"held-out-{n}", "yes", "test"] for n in range(6)),
]


def writer(column="q"):
    """Each reply has a stored row's twin, a case that every reply has, a broken one and two new."""
    numbers = count()

    def respond(_body):
        inputs = [
            "HELD-OUT-1",
            "The same",
            "<the q>",
            f"new-{next(numbers)}",
            f"new-{next(numbers)}",
        ]
        parts = {"expected": "Yes", "category": "plain", "rubric": "Says yes."}
        return (
            f"Sure!\n```json\n{json.dumps({'cases': [{column: q, **parts} for q in inputs]})}\n```"
        )

    return respond


def generate(product, **body):
    body = {"model": product.model("writer"), "task": "Answer yes or no.", **body}
    return product.http.post("/cases/generate", json=body)


def test_cases_for_a_dataset_are_distinct_marked_and_never_test_rows(product):
    dataset = product.dataset(*ROWS)
    product.provider.respond = writer()

    written = ok(generate(product, dataset_id=dataset, count=12))

    cases = written["cases"]
    assert len({case["inputs"]["q"] for case in cases}) == 12
    assert [case["difficulty"] for case in cases[::3]] == ["easy", "medium", "hard", "adversarial"]
    assert {case["expected"] for case in cases} == {"yes"}
    assert written["duplicates"] and written["unusable"]
    assert "held-out" not in str([r.body for r in product.provider.requests]).lower()
    assert ok(product.http.get(f"/datasets/{dataset}"))["row_count"] == 26

    saved = ok(product.http.post("/cases/save", json={"dataset_id": dataset, "cases": cases[1:]}))

    assert (saved["row_count"], saved["test_count"]) == (37, 6)
    rows = product.read(dataset, "table")["rows"]
    assert [row["cells"]["row_origin"] for row in rows] == [""] * 26 + ["generated"] * 11
    assert rows[-1]["cells"]["rubric"] == "Says yes."
    ok(product.upload("q,expected,split\nlater,no,train\n", path=f"/datasets/{dataset}/rows"))

    version = product.version(dataset)
    product.evaluator(dataset)
    for kind, size in (("generated", 11), ("stored", 21), ("all", 32)):
        new = {"versions": [version], "options": {"use_rows": kind}}
        forecast = ok(product.http.post(f"/datasets/{dataset}/optimizations/forecast", json=new))
        assert forecast["search_rows"] == size


def test_inputs_named_like_a_cases_parts_displace_no_reviewed_value(product):
    inputs = {"Category": "shoes", "rubric": "R-7", "expected": "Monday", "difficulty": "5a"}
    parts = {"category": "sizes", "rubric": "Is kind.", "expected": "Yes", "difficulty": "easy"}
    reply = inputs | {f"case_{part}": text for part, text in parts.items()}
    product.provider.respond = lambda _: json.dumps(reply)
    (case,) = ok(generate(product, inputs=list(inputs), expected=True, count=1))["cases"]
    assert '"case_rubric": "<one sentence' in last_message(product.provider.requests[0].body)
    parts["difficulty"] = case["difficulty"]
    assert case == {"inputs": inputs, **parts}

    saved = ok(product.http.post("/cases/save", json={"cases": [case]}))
    other = case | {"inputs": inputs | {"Category": "hats"}}
    ok(product.http.post("/cases/save", json={"cases": [other], "dataset_id": saved["id"]}))

    kept = {f"case_{part}": text for part, text in parts.items()} | {"row_origin": "generated"}
    rows = product.read(saved["id"], "table")["rows"]
    assert [row["cells"] for row in rows] == [inputs | kept, other["inputs"] | kept]
    assert (rows[0]["category"], saved["roles"]["expected"]) == ("sizes", "case_expected")


def test_unusable_replies_give_the_cause(product):
    product.provider.respond = lambda _: "Here are some ideas for you."

    assert "Here are some ideas" in refusal(generate(product), 424)
    assert len(product.provider.requests) == 4


def test_the_command_saves_only_what_was_kept_in_the_review(project):
    project.provider.respond = writer("ticket")
    (project.folder / "prompt.txt").write_text("Route this: {{ticket}}")
    model = f"--model writer --base-url {project.provider.base_url}"
    words = f"generate --prompt-file prompt.txt --count 4 {model}"

    abandoned = CliRunner().invoke(app, words.split(), input="")
    assert abandoned.exit_code and not (project.folder / "cases.csv").exists()
    CliRunner().invoke(app, words.split(), input="9\n1, 2\n", catch_exceptions=False)

    header, *lines = (project.folder / "cases.csv").read_text("utf-8-sig").splitlines()
    assert header == "ticket,category,difficulty,rubric,row_origin"
    assert [line.split(",")[2::2] for line in lines] == [
        ["hard", "generated"],
        ["adversarial", "generated"],
    ]


def test_cases_added_during_a_search_are_run_but_never_tested_on(product):
    dataset = product.dataset(*ROWS)
    product.evaluator(dataset)
    write, edits = writer(), count()

    def respond(body):
        if body["model"] == "task":
            return "no"
        if "You write test cases" in last_message(body):
            return write(body)
        return f"<new_prompt>Answer in way {next(edits)}.</new_prompt>"

    product.provider.respond = respond
    options = {"reflection_model": product.model("reflect"), "max_calls": 200, "add_cases": 8}
    new = {"versions": [product.version(dataset, system="Answer.")], "options": options}
    started = ok(product.http.post(f"/datasets/{dataset}/optimizations", json=new))
    assert product.finish(started["job"])["error"] is None

    view = ok(product.http.get(f"/optimizations/{started['id']}"))
    assert (len(view["added_cases"]), view["test"]["rows"]) == (8, 6)
    assert min(ok(product.http.get(f"/optimizations/{view['id']}/grid"))["positions"]) < 0
    assert ok(product.http.get(f"/datasets/{dataset}"))["row_count"] == 26
    assert "held-out" not in str(product.provider.calls_to("reflect")).lower()
    assert len(product.provider.calls_to("task")) <= 200


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=9), st.fixed_dictionaries(dict.fromkeys(("q", "category", "rubric"), JSON)))
def test_whatever_a_model_replies_a_case_is_whole_and_can_be_stored(talk, parts):
    for case in filter(None, read_cases(talk + json.dumps(parts), Brief(["q"]), "easy")):
        for text in (case.inputs["q"], case.category, case.rubric):
            assert text.strip() and b"\0" not in text.encode()
