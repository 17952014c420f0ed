"""Secrets in a model's headers and params reach its server, and nothing else."""

import httpx
import pytest

import promptgrove
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.chat import ChatRequest, client_arguments
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.schemas.validation import validate
from promptgrove.experiments.files import located, read_experiment
from promptgrove.llm.access import access_for
from promptgrove.llm.call_keys import call_key
from support.calls import said
from support.product import ok, refusal
from support.provider import Answer, FakeProvider, last_message
from support.site import echo_rows
from support.traces import application_token

FROM_VARIABLE, WRITTEN = "team-f00dfeed-0001", "gateway-c0ffee-0002"


def holders(home, secret):
    files = (file for file in home.rglob("*") if file.is_file())
    return [file.name for file in files if secret.encode() in file.read_bytes()]


def quoting(provider):
    """Refuses the row "bad", and quotes in both answers all that it was sent."""

    def respond(body):
        sent = f"{dict(provider.requests[-1].headers)} {body}"
        return Answer(sent, status=400 if last_message(body) == "bad" else 200)

    return respond


def test_a_files_secrets_are_sent_and_stay_out_of_records(project, monkeypatch):
    project.provider.respond = quoting(project.provider)
    headers = {"X-Team": "${TEAM}", "Helicone-Auth": f"Bearer {WRITTEN}", "X-Env": "test"}
    model = project.model(headers=headers, params={"metadata": {"team": "${TEAM}"}})
    path = project.write([("q", "a"), ("good", "x"), ("bad", "x")], model=model)
    with pytest.raises(InputError, match="variable TEAM"):
        promptgrove.evaluate(path)

    monkeypatch.setenv("TEAM", FROM_VARIABLE)
    result = promptgrove.evaluate(path)
    sent = project.provider.requests[0]
    assert sent.headers["X-Team"] == sent.body["metadata"]["team"] == FROM_VARIABLE
    assert sent.headers["Helicone-Auth"] == f"Bearer {WRITTEN}"
    assert holders(project.home, FROM_VARIABLE) == []
    assert holders(project.home, WRITTEN) == ["keys.json"]
    assert WRITTEN not in repr(result) and FROM_VARIABLE not in repr(result)


def test_a_changed_variable_is_asked_again_unless_it_is_a_secret(project, monkeypatch):
    def evaluated(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        result = promptgrove.evaluate(path)
        return result.version, result.spend.task_calls

    headers = {"X-Config": "${CONFIG}", "X-Gate": "${GATE_KEY}", "X-Pass": "Bearer ${PASS}"}
    path = project.write(echo_rows(2), model=project.model(headers=headers))
    assert evaluated(CONFIG="blue", GATE_KEY="one", PASS="one") == ("v1", 2)
    assert evaluated(GATE_KEY="two", PASS="two") == ("v1", 0)
    saved = located(file := read_experiment(path), file.experiment.model)
    assert evaluated(CONFIG="green") == ("v2", 2)
    with pytest.raises(InputError, match="CONFIG has another value"):
        access_for(saved, None)
    assert evaluated(CONFIG="blue") == ("v1", 0)


def test_the_server_runs_a_version_that_a_file_stored(site):
    model = site.project.model(headers={"X-Team": "${TEAM}", "X-Api-Key": WRITTEN})
    path = site.project.write(echo_rows(2), model=model)
    site.variables["TEAM"] = FROM_VARIABLE
    site.answer = lambda _: Answer("No credit", status=402)
    assert site.run("eval", path).code != 0
    site.answer = last_message
    with site.serving() as (product, _):
        (version,) = ok(product.http.get("/datasets/1/versions"))
        assert version["model"]["headers"]["X-Team"] == "${TEAM}"
        assert product.run(version["id"])["status"] == "completed"
    sent = site.provider.requests[-1].headers
    assert (sent["X-Team"], sent["X-Api-Key"]) == (FROM_VARIABLE, WRITTEN)


def test_a_secret_sent_over_http_is_kept_for_its_own_server_only(product):
    product.provider.respond = quoting(product.provider)
    dataset = product.dataset(("q",), ("good",), ("bad",))
    settings = {"headers": {"X-Api-Key": WRITTEN}, "params": {"gateway_token": WRITTEN}}
    saved = ok(product.save(dataset, model=product.model(**settings)))
    assert saved["model"]["headers"]["X-Api-Key"].startswith("[secret ")
    edited = product.version(dataset, "{{q}}", system="Be brief.", model=saved["model"])
    product.run(edited)
    sent = product.provider.requests[0]
    assert sent.headers["X-Api-Key"] == sent.body["gateway_token"] == WRITTEN
    assert holders(product.home, WRITTEN) == ["keys.json"]

    with FakeProvider() as other:
        moved = saved["model"] | {"base_url": other.base_url}
        assert "Enter it again" in ok(product.http.post("/models/test", json=moved))["message"]
    assert not other.requests


@pytest.mark.parametrize(
    "settings",
    [
        {"headers": {"X-Team": "${HOME}"}},
        {"headers": {"X-Team": "${ÉQUIPE}"}},
        {"params": {"metadata": [{"team": "a ${HOME}"}]}},
        {"name": "anthropic/claude-haiku-4-5", "base_url": None, "params": {"api_base": "x"}},
    ],
)
def test_http_cannot_reach_the_servers_variables_or_move_its_keys(product, settings):
    dataset = product.dataset(("q",), ("hi",))
    response = product.save(dataset, model=product.model() | settings)
    assert "only in experiment files" in refusal(response)


def test_a_new_secret_costs_no_call_and_an_application_gets_none():
    def model(secret, env="test"):
        headers = {"Authorization": secret, "X-Team": "${TEAM}", "X-Env": env}
        return ModelSpec(name="a/b", headers=headers, params={"top_k": 1, "api_key": secret})

    keys = [call_key(m, said("hi")) for m in (model("one"), model("two"), model("one", "live"))]
    assert keys[0] == keys[1] != keys[2]
    assert client_arguments(model(WRITTEN), ChatRequest(said("hi"))) == {
        "model": "b",
        "messages": said("hi"),
        "extra_body": {"top_k": 1},
        "extra_headers": {"X-Env": "test"},
    }
    assert WRITTEN not in repr(model(WRITTEN)) + model(WRITTEN).model_dump_json()


def test_a_judge_inherits_the_way_to_the_model_but_not_the_form_of_its_replies():
    params = {"provider": {"zdr": True}, "guided_choice": ["a"], "max_tokens": 5}
    task = ModelSpec(name="a/b", stop="\n", params=params, headers={"X-Env": "test"})
    assert task.sampling() == {"max_tokens": 5, "stop": ["\n"]}
    assert task.without_sampling().reply_settings() == {
        "params": {"provider": {"zdr": True}},
        "headers": {"X-Env": "test"},
    }


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"headers": {"X-Key": f"{WRITTEN}\nHost: x"}}, "one line"),
        ({"headers": {"Host": "x"}}, "not Host"),
        ({"params": {"stream": True}}, "stream cannot"),
        ({"params": {"n": 3}}, "repeats"),
        ({"params": {"x": float("nan")}}, "JSON"),
        ({"params": {"x": "y" * 200_000}}, "100 kB"),
        ({"region": "evil.example/"}, "region"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(settings, words):
    with pytest.raises(InputError, match=words) as caught:
        validate(ModelSpec, {"name": "a/b"} | settings)
    assert WRITTEN not in str(caught.value)


def test_only_an_admins_request_adds_to_the_keys(product):
    keys = product.home / "keys.json"
    before = keys.exists() and keys.read_bytes()
    body = {"model": product.model(headers={"X-Api-Key": "from-a-stranger-0003"})}
    httpx.post(f"{product.url}/api/session", json=body)
    token = {"Authorization": f"Bearer {application_token(product.http)}"}
    assert httpx.post(f"{product.url}/api/feedback", json=body, headers=token).status_code == 422
    assert (keys.exists() and keys.read_bytes()) == before


def test_a_secret_inside_a_list_is_left_out_like_any_other():
    def model(secret):
        return ModelSpec(name="a/b", params={"sources": [{"index": "faq", "key": secret}, 7]})

    assert call_key(model("one"), said("hi")) == call_key(model("two"), said("hi"))
    arguments = client_arguments(model(WRITTEN), ChatRequest(said("hi")))
    assert arguments["extra_body"] == {"sources": [{"index": "faq"}, 7]}
