"""Shows images and PDFs to a judge or a reflection, as far as its model can read them."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import Literal

from promptgrove.core.prompting.chat import Message, media_of
from promptgrove.core.prompting.media import is_pdf
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.prompting.row_views import without_files
from promptgrove.llm.calls import CallFailed, Reply
from promptgrove.llm.catalog import sees

Kind = Literal["vision", "pdf_input"]
Ask = Callable[[Sequence[Message]], Awaitable[Reply]]

# A broken or oversized picture is one row's error, and says nothing of the model.
_TAKES_NONE = re.compile(
    r"(not|n't|only) support|unsupported (content|part|type)|not a multi-?modal|mmproj"
    r"|missing data required|must be a string|unknown variant|unknown part type",
    re.IGNORECASE,
)


def _kinds_in(messages: Sequence[Message]) -> set[Kind]:
    return {"pdf_input" if is_pdf(part) else "vision" for part in media_of(messages[-1])}


class Sight:
    """A model that no catalog lists is tried, and is blind if its first answer says so."""

    def __init__(self) -> None:
        self._sees: dict[tuple[ModelSpec, Kind], bool | None] = {}
        self._trying: defaultdict[ModelSpec, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def ask(self, spec: ModelSpec, messages: Sequence[Message], ask: Ask) -> Reply:
        kinds = _kinds_in(messages)
        if not kinds:
            return await ask(messages)
        for kind in kinds:
            if (spec, kind) not in self._sees:
                self._sees.setdefault((spec, kind), await asyncio.to_thread(sees, spec, kind))
        # One at a time, or a burst of refusals would have the model given up on.
        async with self._trying[spec]:
            # PDFs first: more models refuse those.
            while untried := sorted(kind for kind in kinds if self._sees[spec, kind] is None):
                try:
                    reply = await ask(self._readable(spec, messages))
                except CallFailed as error:
                    if not _TAKES_NONE.search(str(error)):
                        raise
                    self._sees[spec, untried[0]] = False
                else:
                    self._sees |= {(spec, kind): True for kind in untried}
                    return reply
        return await ask(self._readable(spec, messages))

    def missed_files(self, spec: ModelSpec, messages: Sequence[Message]) -> bool:
        """Whether `ask` had to leave some out."""
        return any(self._sees.get((spec, kind)) is False for kind in _kinds_in(messages))

    def _readable(self, spec: ModelSpec, messages: Sequence[Message]) -> list[Message]:
        images, pdfs = self._sees.get((spec, "vision")), self._sees.get((spec, "pdf_input"))
        return without_files(messages, images=images is False, pdfs=pdfs is False)
