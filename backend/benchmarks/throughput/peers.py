"""The same evaluation in Inspect AI or DSPy. Run by a Python that has them installed.

python peers.py inspect|dspy BASE_URL [IN_FLIGHT], in a folder with rows.csv and prompt.txt
"""
# mypy: ignore-errors

import csv
import json
import os
import sys
from pathlib import Path


def with_inspect(rows, prompt, base_url, in_flight):
    from inspect_ai import Task, eval
    from inspect_ai.dataset import Sample
    from inspect_ai.scorer import exact
    from inspect_ai.solver import generate, system_message

    os.environ |= {"ARENA_BASE_URL": base_url, "ARENA_API_KEY": "none"}
    samples = [Sample(input=row["ticket"], target=row["queue"]) for row in rows]
    task = Task(dataset=samples, solver=[system_message(prompt), generate()], scorer=exact())
    (log,) = eval(task, model="openai-api/arena/task", display="none", max_connections=in_flight)
    return log.results.scores[0].metrics["mean"].value


def with_dspy(rows, prompt, base_url, in_flight):
    os.environ |= {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "DSPY_CACHEDIR": "cache"}
    import dspy

    model = dspy.LM(
        "openai/task", model_type="chat", api_base=base_url, api_key="none", cache=False
    )

    class Route(dspy.Module):
        # The bare model: the arena does not write the markers that DSPy's adapters parse.
        def forward(self, ticket):
            turns = [dspy.lm15.Message.user(ticket)]
            request = dspy.lm15.Request(model=model.model, system=prompt, messages=turns)
            return dspy.Prediction(queue=model(request).text)

    evaluate = dspy.Evaluate(
        devset=[dspy.Example(**row).with_inputs("ticket") for row in rows],
        metric=lambda example, prediction: example.queue == prediction.queue,
        num_threads=in_flight,
    )
    return evaluate(Route()).score / 100


if __name__ == "__main__":
    peer, base_url, *in_flight = sys.argv[1:]
    with Path("rows.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    limit = int(in_flight[0]) if in_flight else None
    run = {"inspect": with_inspect, "dspy": with_dspy}[peer]
    score = run(rows, Path("prompt.txt").read_text(), base_url, limit)
    print(json.dumps({"score": score}))
