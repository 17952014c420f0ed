"""Each kind of failure, as an optimization and its final test meet it."""

from collections import Counter

import pytest
import yaml

import promptgrove
from promptgrove.core.errors import PromptgroveError
from support.provider import DOWN, TOO_LONG, Answer, last_message


def searching(project, task, **keys):
    """Its reflection proposes a longer prompt, and `task(is_longer, number)` replies."""

    def provider(body):
        if body["model"] == "reflect":
            return "<new_prompt>Answer.\nTake care.</new_prompt>"
        return task("care" in body["messages"][0]["content"], int(last_message(body)))

    project.provider.respond = provider
    options = {"reflection_model": project.model("reflect"), "max_calls": 600, "max_rounds": 1}
    return project.write(
        [("q", "a", "split"), *((n, "yes", "test" if n < 50 else "train") for n in range(80))],
        prompt={"system": "Answer.", "user": "{{q}}"},
        model=project.model(retries=0),
        optimize=options | {"test_rows": 50},
        **keys,
    )


@pytest.mark.parametrize("refused_below", [50, 80], ids=["in the test", "in the search too"])
def test_rows_on_which_a_longer_prompt_is_refused_count_against_it(project, refused_below):
    def task(is_longer, n):
        if is_longer:
            return TOO_LONG if n % 5 < 3 and n < refused_below else "yes"
        return "no" if n % 10 in (3, 4) else "yes"

    path = searching(project, task, compare={"challenger": {"system": "Answer.\nTake care."}})
    result = promptgrove.optimize(path)
    if refused_below == 50:
        assert (result.verdict, result.test.candidate, result.test.rows) == ("worse", 0.4, 50)
    else:
        assert result.verdict == "not_established" and "Take care" not in str(result.candidate)
    assert promptgrove.compare(path).verdict == "worse"


def test_an_outage_stops_the_final_test_and_resuming_asks_for_the_rest(project):
    down = set(range(35, 50))
    path = searching(
        project, lambda longer, n: DOWN if longer and n in down else "yes" if longer else "no"
    )
    with pytest.raises(PromptgroveError, match=r"15 of 50 .* final test.*Down"):
        promptgrove.optimize(path)
    down.clear()
    calls = len(project.provider.requests)
    result = promptgrove.optimize(path)
    assert (result.verdict, result.test.rows, result.test.looks) == ("better", 50, 1)
    assert len(project.provider.requests) == calls + 15


@pytest.mark.parametrize("fresh_start", [False, True], ids=["resumed", "as a new run"])
def test_unreadable_reflections_are_asked_for_again(project, fresh_start):
    path = searching(project, lambda is_longer, n: "yes" if is_longer else "no")
    well, content = project.provider.respond, yaml.safe_load(path.read_text())
    content["optimize"]["worked_examples"] = False
    path.write_text(yaml.safe_dump(content))
    project.provider.respond = lambda body: "Hm." if body["model"] == "reflect" else well(body)
    with pytest.raises(PromptgroveError, match="holds no new prompt"):
        promptgrove.optimize(path)

    project.provider.respond = well
    if fresh_start:
        content["optimize"]["test_rows"] = 40
        path.write_text(yaml.safe_dump(content))
    result = promptgrove.optimize(path)
    assert (result.verdict, result.optimization_id) == ("better", 1 + fresh_start)


def test_unreadable_cases_are_asked_for_again(project):
    path = searching(project, lambda is_longer, n: "yes" if is_longer and n % 2 else "no")
    asked = []
    for test_rows in (50, 40):
        project.provider.requests.clear()
        promptgrove.optimize(path, add_cases=1, test_rows=test_rows)
        asked.append(
            [b for b in project.provider.calls_to("reflect") if "new_prompt" not in str(b)]
        )
    assert asked[0] and asked[0] == asked[1]


@pytest.mark.parametrize("blanks", [1, 2], ids=["it passes", "it outlasts the run"])
def test_a_final_test_keeps_no_gain_from_a_spell_of_the_baseline(project, blanks):
    asked = Counter()

    def task(is_longer, n):
        if n >= 50:
            return "yes" if is_longer else "no"
        asked[is_longer, n] += 1
        return Answer(None) if not is_longer and n < 10 and asked[False, n] <= blanks else "yes"

    result = promptgrove.optimize(path := searching(project, task))
    if blanks == 2:
        assert result.verdict == "better" and "no answer for 10" in " ".join(result.test.caveats)
        result = promptgrove.optimize(path)
    assert (result.verdict, result.test.baseline, result.optimization_id) == (
        "not_established",
        1,
        1,
    )


def test_the_final_test_uses_the_repeats(project):
    path = searching(project, lambda is_longer, n: "yes" if is_longer else "no", repeats=3)
    result = promptgrove.optimize(path)
    on_test_rows = [b for b in project.provider.calls_to("task") if int(last_message(b)) < 50]
    assert (len(on_test_rows), result.test.rows) == (2 * 3 * 50, 50)
    assert result.spend.task_calls <= 600
