from concurrent.futures import ThreadPoolExecutor

import pytest

from support.product import ok, refusal


@pytest.fixture
def dataset(product):
    return product.dataset(("q", "name", "expected"), ("Why?", "Ann", "Because"))


def history(product, dataset):
    return ok(product.http.get(f"/datasets/{dataset}/versions"))


def test_every_save_is_a_version_with_a_diff_and_a_revert_is_a_new_one(product, dataset):
    first = product.version(dataset, system="Be kind.", note="first")
    second = product.version(dataset, system="Be brief.", model=product.model(temperature=0))
    diff = ok(product.http.get(f"/versions/{second}/diff"))["diff"].splitlines()
    assert {"-Be kind.", "+Be brief.", "+temperature: 0.0"} <= set(diff)

    ok(product.http.post(f"/versions/{first}/revert"))
    assert [(v["name"], v["system"], v["note"]) for v in history(product, dataset)] == [
        ("v1", "Be kind.", "first"),
        ("v2", "Be brief.", ""),
        ("v3", "Be kind.", "Revert to v1"),
    ]


def test_saves_at_the_same_moment_each_get_a_version(product, dataset):
    with ThreadPoolExecutor(12) as tabs:
        list(tabs.map(lambda n: product.version(dataset, system=str(n)), range(12)))
    assert [version["number"] for version in history(product, dataset)] == list(range(1, 13))


@pytest.mark.parametrize(
    ("user", "cause"),
    [
        ("{{nmae}}", '"name"'),
        ("{{expected}}", "expected"),
        ("{{}}", "{{}}"),
        ("{{> file}}", "file"),
        ("{{.}}", "{{.}}"),
        (" ", "empty"),
        ("a\0b", "NUL"),
    ],
)
def test_an_unusable_template_is_refused_with_the_cause(product, dataset, user, cause):
    assert cause in refusal(product.save(dataset, user))
    assert history(product, dataset) == []


def test_the_api_cannot_name_an_environment_variable(product, dataset):
    assert "api_key_env" in refusal(product.save(dataset, model=product.model(api_key_env="HOME")))


def test_a_promoted_name_follows_promotions_and_guards_its_dataset(product, dataset):
    def promote(version, **request):
        return product.http.post(f"/versions/{version}/promote", json={"name": "router", **request})

    ok(promote(product.version(dataset)))
    ok(promote(product.version(dataset, "{{name}}: {{q}}")))
    fetched = ok(product.http.get("/prompts/router"))
    assert (fetched["version"], fetched["variables"]) == (2, ["name", "q"])
    assert 'mean "router"' in refusal(product.http.get("/prompts/ruoter"), 404)
    assert "router" in refusal(product.http.delete(f"/datasets/{dataset}"), 409)

    other = product.version(product.dataset(("q",), ("x",)))
    assert "in use" in refusal(promote(other), 409)
    ok(promote(other, replace=True))
    ok(product.http.delete(f"/datasets/{dataset}"))
