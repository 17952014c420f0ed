"""A library's help desk. It looks up the passage that best fits the question, and uses no model."""

import re

import yaml

UNKNOWN = "I am not sure about that. Please ask at the front desk."


def reply(messages, context):
    settings = yaml.safe_load(context["files"]["settings.yaml"])
    passages = [
        line[2:] for line in context["files"]["answers.md"].splitlines() if line[:2] == "- "
    ]
    questions = [turn["content"] for turn in messages if turn["role"] == "user"]
    remembered = questions[-1 - settings["remembered_turns"] :]

    ignored, synonyms = set(settings["ignored_words"]), settings["synonyms"]
    query = {synonyms.get(word, word) for word in words(" ".join(remembered))} - ignored
    best = max(passages, key=lambda passage: len(query & words(passage)))
    shared = sorted(query & words(best))
    return {
        "content": best if shared else UNKNOWN,
        "trace": {"turns_read": len(remembered), "query": sorted(query), "matched": shared},
    }


def words(text):
    return set(re.findall(r"[a-z]+", text.lower()))
