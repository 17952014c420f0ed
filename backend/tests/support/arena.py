"""The simulated world behind a FakeProvider."""

from benchmarks.arena.world import WORLDS, World
from support.provider import last_message


def play(provider, rows=200, name="rules"):
    """Have `provider` answer as the world does. Gives the world, and its rows under q and a."""
    world = World(WORLDS[name], 0)

    def respond(body):
        texts = [message["content"] for message in body["messages"]]
        if body["model"] == "reflect":
            return world.reflect("\n\n".join(texts))
        if body["model"] == "judge":
            return '{"reason": "It names a queue.", "score": "pass"}'
        return world.answer("\n".join(texts[:-1]), last_message(body))

    provider.respond = respond
    return world, [("q", "a"), *((row["ticket"], row["queue"]) for row in world.rows(rows))]
