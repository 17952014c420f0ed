"""A support desk whose expert rejects replies that shout, and models that play their parts."""

import json
import re

from support.product import ok
from support.server import wait_until

RULE = "Never shout."
OBJECTION = "It shouts at the customer"
ROLES = {"inputs": ["q"], "split": "split"}
FILE_ROLES = {"inputs": ["q"], "output": "reply", "label": "label"}


def tickets(search, test):
    sides = ["train"] * search + ["test"] * test
    return [("q", "split"), *((f"ticket {n}", side) for n, side in enumerate(sides, 1))]


def shouts(reply):
    return reply.isupper()


def desk(body):
    """The task model shouts on odd tickets, and the judge misses that, until either is told."""
    text = "\n".join(message["content"] for message in body["messages"])
    if body["model"] == "task":
        number = int(body["messages"][-1]["content"].split()[-1])
        reply = f"we will see to number {number}"
        return reply.upper() if number % 2 and RULE not in text else reply
    if body["model"] == "judge":
        output = re.search(r"<output-\w+>\n(.*)\n</output", text)[1]
        fails = shouts(output) and "shout" in text.partition("Criteria:")[2].lower()
        reason = "All in capitals." if fails else "Fine."
        return json.dumps({"reason": reason, "verdict": "fail" if fails else "pass"})
    current = re.search(r"<current_prompt>\n(.*?)\n</current_prompt>", text, re.DOTALL)
    lesson = RULE if OBJECTION in text else "Be helpful."
    return f"<new_prompt>{current[1] if current else ''}\n{lesson}</new_prompt>"


def sent_to(provider, model):
    return [json.dumps(r.body["messages"]) for r in provider.requests if r.body["model"] == model]


def queue(product, dataset, author="ann", **query):
    return ok(product.http.get(f"/datasets/{dataset}/queue", params={"author": author, **query}))


def vote(product, item, thumb, author="ann", **more):
    body = {"author": author, "thumb": thumb, **more}
    return ok(product.http.put(f"/outputs/{item['output_id']}/vote", json=body))


def start_tuning(product, dataset, **body):
    return product.http.post(f"/datasets/{dataset}/tunings", json=body)


def finished(product, tuning):
    def ended():
        now = ok(product.http.get(f"/tunings/{tuning['id']}"))
        return now["job"]["status"] in ("completed", "failed") and now

    tuning = wait_until(ended)
    assert tuning["job"]["status"] == "completed", tuning["job"]["error"]
    return tuning
