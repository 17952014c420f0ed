import pytest

MODEL = {"name": "judge", "base_url": "http://127.0.0.1:9/v1"}
SIDES = {"baseline": 1, "challenger": 2}
COMPARE = "/datasets/1/comparisons/forecast"


@pytest.mark.parametrize(
    ("route", "body", "path", "message"),
    [
        (COMPARE, SIDES | {"options": {"alpha": 2}}, "options alpha", "Must be at most 0.5."),
        (COMPARE, SIDES | {"options": {"seed": 0.5}}, "options seed", "Must be a whole number."),
        (COMPARE, SIDES | {"options": {"max_cost": 0}}, "options max_cost", "Must be more than 0."),
        (
            COMPARE,
            SIDES | {"options": {"max_trials": 10**8}},
            "options max_trials",
            "Must be at most 10,000,000.",
        ),
        (COMPARE, {"baseline": 1}, "challenger", "Fill this in."),
        (
            "/evaluators",
            {"name": "kind", "definition": {"judge": "Kind?", "model": MODEL | {"top_p": 3}}},
            "definition judge model top_p",
            "Must be at most 1.",
        ),
    ],
)
def test_a_malformed_value_is_located_and_explained_once(product, route, body, path, message):
    reply = product.http.post(route, json=body)

    assert reply.status_code == 422
    assert reply.json()["fields"] == [{"path": ["body", *path.split()], "message": message}]
    assert reply.json()["detail"].startswith(path.replace(" ", "."))
