"""The one client that both sides call, so that limits, memoisation and counts are the same."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.request import Request, urlopen

ANSWER_TOKENS = 12
REFLECTION_TEMPERATURE = 0.7


@dataclass
class Usage:
    """Requests sent to the server, and the tokens that it reported for them."""

    task_calls: int = 0
    reflections: int = 0
    task_tokens: int = 0
    reflection_tokens: int = 0


@dataclass
class Provider:
    base_url: str
    model: str
    reflection_limit: int
    usage: Usage = field(default_factory=Usage)
    transcript: list[dict[str, Any]] = field(default_factory=list)
    _answers: dict[tuple[str, str], str] = field(default_factory=dict)

    def answer(self, system: str, user: str) -> str:
        """A greedy reply. A repeated call is free and does not count."""
        if (system, user) not in self._answers:
            messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
            text, _, tokens = self._post(messages, temperature=0, max_tokens=ANSWER_TOKENS)
            self._answers[system, user] = text
            self.usage.task_calls += 1
            self.usage.task_tokens += tokens
        return self._answers[system, user]

    def reflect(self, messages: Sequence[Mapping[str, object]], sample: str) -> tuple[str, bool]:
        """A sampled reply, and whether it was cut off."""
        text, cut_off, tokens = self._post(
            messages,
            temperature=REFLECTION_TEMPERATURE,
            max_tokens=self.reflection_limit,
            seed=zlib.crc32(sample.encode()),
        )
        self.usage.reflections += 1
        self.usage.reflection_tokens += tokens
        self.transcript.append({"request": messages, "reply": text, "cut_off": cut_off})
        return text, cut_off

    def _post(
        self, messages: Sequence[Mapping[str, object]], **settings: float
    ) -> tuple[str, bool, int]:
        body = json.dumps({"model": self.model, "messages": messages, **settings}).encode()
        url = f"{self.base_url.rstrip('/')}/chat/completions"
        with urlopen(Request(url, body, {"Content-Type": "application/json"})) as response:
            reply = json.load(response)
        choice, usage = reply["choices"][0], reply["usage"]
        return (
            choice["message"]["content"] or "",
            choice["finish_reason"] == "length",
            usage["prompt_tokens"] + usage["completion_tokens"],
        )
