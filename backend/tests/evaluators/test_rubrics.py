import json

import pytest
import yaml

import promptgrove
from promptgrove.core.errors import InputError
from support.comparing import RUBRIC, levels, respond
from support.product import ok, refusal
from support.provider import last_message


def scores_of(product, rows, **definition):
    product.provider.respond = respond
    dataset = product.dataset(*rows, roles={"inputs": ["q"]})
    product.evaluator(dataset, model=product.model("rubric"), **definition)
    version = product.version(dataset, "{{q}} #")
    product.run(version)
    return [cell["scores"][0] for cell in product.cells(dataset, version)]


def test_dimensions_go_to_0_1_before_their_weights_combine_them(product):
    good, beyond = scores_of(product, [("q",), ("8 2",), ("8 4",)], rubric=RUBRIC)
    assert good["score"] == pytest.approx((3 * 0.8 + 0.5) / 4)
    assert good["dimensions"] == [
        {"name": "accuracy", "weight": 3, "score": 0.8, "value": 8, "reason": "It earns 8."},
        {"name": "tone", "weight": 1, "score": 0.5, "value": 2, "reason": "It earns 2."},
    ]
    assert beyond["score"] is None and beyond["error"].startswith("tone: ")
    assert "It earns 4." in beyond["raw_reply"]
    asked = min(map(last_message, product.provider.calls_to("rubric")), key=lambda t: "tone" in t)
    assert "accuracy: Is it true?" in asked and "5: Worth 5" in asked and "tone" not in asked


def test_a_rows_own_rubric_replaces_the_evaluators(product):
    own = {"dimensions": [{"name": "{{q}}", "levels": levels(-2, 2)}]}
    cells = ["", json.dumps(own), yaml.safe_dump(own), "Says hello.", "dimensions: [", "a.yaml"]
    rows = [("q", "Rubric"), *((f"{n} 2", cell) for n, cell in enumerate(cells))]
    found = scores_of(product, rows, rubric=RUBRIC)
    assert [score["score"] for score in found] == [0.125, 1, 1, 0.25, None, None]
    assert "not valid YAML" in found[4]["error"] and "names a file" in found[5]["error"]
    assert sum("{{q}}" in last_message(body) for body in product.provider.calls_to("rubric")) == 2


def test_pasted_text_becomes_a_rubric_or_an_error_that_names_the_place(product):
    def parse(dimension):
        text = yaml.safe_dump({"dimensions": [{"name": "a", "levels": levels(0, 1)} | dimension]})
        return product.http.post("/rubrics/parse", json={"text": text})

    assert ok(parse({"weight": 0.4}))["dimensions"][0]["weight"] == 0.4
    assert 'in dimensions[0]. Did you mean "weight"' in refusal(parse({"wieght": 1}))
    assert "same score" in refusal(parse({"levels": levels(1, 1)}))
    assert "weight above 0" in refusal(parse({"weight": 0}))


def test_a_rubric_file_beside_the_experiment(project):
    project.provider.respond = respond
    entry = {"rubric": "quality.yaml", "model": project.model("rubric")}
    path = project.write([("q", "a"), ("10 1 #", "")], evaluators=[entry])
    (project.folder / "quality.yaml").write_text(yaml.safe_dump(RUBRIC), encoding="utf-8-sig")
    result = promptgrove.evaluate(path)
    assert (result.score, result.evaluators[0].name) == (0.75, "quality")

    (project.folder / "quality.yaml").write_text("dimensions: [{name: a}]")
    with pytest.raises(InputError, match=r"In quality.yaml: dimensions\[0\].levels is missing"):
        promptgrove.evaluate(path)
    path = project.write([("q", "a"), ("1", "")], evaluators=[{"rubric_column": "rubric"}])
    with pytest.raises(InputError, match='rubric column "rubric" is not in the dataset'):
        promptgrove.evaluate(path)
