from support.provider import Answer, last_message
from support.site import echo_rows


def test_judging_goes_on_beside_generating_at_one_endpoint(site):
    verdict = '{"reason": "Fine.", "score": "pass"}'
    # Instant replies could all be in before the judge's first call has been set up.
    site.answer = lambda body: Answer(
        verdict if body["model"] == "judge" else last_message(body), delay=0.05
    )
    task, judge = (site.project.model(name, max_concurrency=4) for name in ("task", "judge"))
    evaluators = [{"judge": "Is it fine?", "model": judge}]
    file = site.project.write(echo_rows(100), model=task, evaluators=evaluators)

    assert site.run("eval", file, "--json").json["scored"] == 100

    first_half = [request.body["model"] for request in site.provider.requests[:100]]
    assert first_half.count("judge") > 25
